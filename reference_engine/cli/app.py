"""The list of commands, and the one place where the engine's errors become messages."""

import io
import sys
from collections.abc import Sequence

import typer

from reference_engine.cli.advise import advise
from reference_engine.cli.chart import show_chart
from reference_engine.cli.edge import edge
from reference_engine.cli.play import play
from reference_engine.cli.rounds import play_round, replay_round
from reference_engine.cli.show_rules import show_rules
from reference_engine.cli.simulate import simulate
from reference_engine.errors import BlackjackError

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)


@app.callback()
def blackjack() -> None:
    """Play blackjack, and study it, under any table's rules."""


COMMANDS = {
    "play": play,
    "round": play_round,
    "replay": replay_round,
    "advise": advise,
    "edge": edge,
    "chart": show_chart,
    "simulate": simulate,
    "rules": show_rules,
}
for name, command in COMMANDS.items():
    # Left to itself, Typer cuts a summary short on a narrow screen, rather than wrapping it.
    app.command(name, short_help=(command.__doc__ or "").partition("\n")[0])(command)


def main(arguments: Sequence[str] | None = None) -> None:
    """Run a command and exit: 0 when it is done, 2 with one message if its input was bad."""
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper) and stream.errors != "replace":
            # A name that the terminal cannot spell is no reason to end a game.
            stream.reconfigure(errors="replace")
    try:
        app(arguments, prog_name="blackjack")
    except BlackjackError as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(2)
