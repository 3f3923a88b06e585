"""The list of commands, and the one place where the engine's errors become messages."""

import io
import sys
from collections.abc import Sequence

from reference_engine.cli.advise import advise
from reference_engine.cli.chart import show_chart
from reference_engine.cli.edge import edge
from reference_engine.cli.play import play
from reference_engine.cli.program import ShowVersion, describe_os_error, make_program
from reference_engine.cli.rounds import play_round, replay_round
from reference_engine.cli.show_rules import show_rules
from reference_engine.cli.simulate import simulate
from reference_engine.errors import BlackjackError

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
app = make_program(COMMANDS)


@app.callback(no_args_is_help=True)
def blackjack(version: ShowVersion = False) -> None:
    """Play blackjack, and study it, under any table's rules."""


def main(arguments: Sequence[str] | None = None) -> None:
    """Run a command and exit: 0 when it is done, 2 with one message if its input was bad."""
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper) and stream.errors != "replace":
            # A name that the terminal cannot spell is no reason to end a game.
            stream.reconfigure(errors="replace")
    try:
        app(arguments, prog_name="blackjack")
    except (BlackjackError, OSError) as error:
        cause = describe_os_error(error) if isinstance(error, OSError) else error
        print(f"Error: {cause}", file=sys.stderr)
        sys.exit(2)
