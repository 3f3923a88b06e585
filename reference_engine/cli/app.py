"""The list of commands, and the one place where the engine's errors become messages."""

import io
import sys
from collections.abc import Iterable, Sequence
from pkgutil import resolve_name
from typing import Annotated, NoReturn

import typer

from reference_engine.errors import BlackjackError

# Only the one that is asked for is imported.
COMMANDS = {
    "play": "play:play",
    "round": "rounds:play_round",
    "replay": "rounds:replay_round",
    "advise": "advise:advise",
    "edge": "edge:edge",
    "chart": "chart:show_chart",
    "simulate": "simulate:simulate",
    "rules": "show_rules:show_rules",
}


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print("blackjack-katas", version("blackjack-katas"))
        raise typer.Exit


def blackjack(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Play blackjack, and study it, under any table's rules."""


def make_program(names: Iterable[str] = COMMANDS) -> typer.Typer:
    program = typer.Typer(
        callback=blackjack,
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    for name in names:
        command = resolve_name(f"{__package__}.{COMMANDS[name]}")
        # Left to itself, Typer cuts a summary short on a narrow screen, rather than wrapping it.
        program.command(name, short_help=command.__doc__.partition("\n")[0])(command)
    return program


def main(arguments: Sequence[str] | None = None) -> None:
    """Run a command and exit: 0 when it is done, 2 with one message if its input was bad."""
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper) and stream.errors != "replace":
            # A name that the terminal cannot spell is no reason to end a game.
            stream.reconfigure(errors="replace")
    words = sys.argv[1:] if arguments is None else arguments
    try:
        make_program(COMMANDS.keys() & words[:1] or COMMANDS)(arguments, prog_name="blackjack")
    except BlackjackError as error:
        _refuse(str(error))
    except OSError as error:
        cause = f"{error.strerror}." if error.strerror else str(error)
        _refuse(f"{error.filename}: {cause}" if error.filename else cause)


def _refuse(text: str) -> NoReturn:
    print(f"Error: {text}", file=sys.stderr)
    sys.exit(2)
