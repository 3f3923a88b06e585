"""The `kata` command: its list of subcommands, and how it ends."""

import signal
import sys
from collections.abc import Callable
from types import FrameType
from typing import Annotated, NoReturn

import typer

from katas.authoring import commands as authoring
from katas.files.errors import UsageError
from katas.grading import commands as grading
from katas.learning import commands as learning
from katas.learning.commands.checks import watch
from katas.playing import commands as playing
from katas.publishing.command import site
from katas.terminal.lines import printable
from katas.terminal.screen import tolerate_any_encoding


def _program(*commands: Callable[..., None]) -> typer.Typer:
    program = typer.Typer(
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    for command in commands:
        name = command.__name__.removesuffix("_").replace("_", "-")
        # Left to itself, Typer cuts a summary short on a narrow screen, rather than wrapping it.
        program.command(name, short_help=(command.__doc__ or "").partition("\n")[0])(command)
    return program


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print("blackjack-katas", version("blackjack-katas"))
        raise typer.Exit


ShowVersion = Annotated[
    bool,
    typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
]

app = _program(*learning.COMMANDS, *playing.COMMANDS, *grading.COMMANDS, site)
app.add_typer(
    _program(*authoring.COMMANDS),
    name="pack",
    help=(about := "Write, prove and hand out katas of your own."),
    short_help=about,  # Or the list of commands would cut it off.
    no_args_is_help=True,
)


@app.callback(invoke_without_command=True)
def start(context: typer.Context, version: ShowVersion = False) -> None:
    """Learn Python by building blackjack.

    With no command, find or make your workspace and check your code on every save.
    KATA is a kata's name, its number, or the start of its name.
    """
    if context.invoked_subcommand is None:
        watch()


def run() -> None:
    tolerate_any_encoding()
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), _leave)
    try:
        app(prog_name="kata")
    except OSError as error:
        cause = f"{error.strerror}." if error.strerror else str(error)
        _refuse(f"{error.filename}: {cause}" if error.filename else cause)
    except UsageError as error:
        _refuse(str(error))


def _leave(number: int, frame: FrameType | None) -> NoReturn:
    """Unwind, so that the workers end and the terminal is put back."""
    sys.exit(128 + number)


def _refuse(text: str) -> NoReturn:
    print(f"kata: {printable(text)}", file=sys.stderr)
    sys.exit(2)
