"""The `kata` command: its list of subcommands, and how it ends."""

import signal
import sys
from types import FrameType
from typing import NoReturn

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
from reference_engine import BlackjackError
from reference_engine.cli.program import ShowVersion, describe_os_error, make_program

COMMANDS = {
    command.__name__.removesuffix("_").replace("_", "-"): command
    for command in (*learning.COMMANDS, *playing.COMMANDS, *grading.COMMANDS, site)
}
app = make_program(COMMANDS)
app.add_typer(
    make_program({command.__name__: command for command in authoring.COMMANDS}),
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
        _refuse(describe_os_error(error))
    except (UsageError, BlackjackError) as error:
        _refuse(str(error))


def _leave(number: int, frame: FrameType | None) -> NoReturn:
    """Unwind, so that the workers end and the terminal is put back."""
    sys.exit(128 + number)


def _refuse(text: str) -> NoReturn:
    print(f"kata: {printable(text)}", file=sys.stderr)
    sys.exit(2)
