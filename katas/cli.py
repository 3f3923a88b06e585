"""The `kata` command: its list of subcommands, and how it ends."""

import signal
import sys
from collections.abc import Callable
from importlib import import_module
from types import FrameType
from typing import Annotated, NoReturn

import typer

from katas.files.errors import UsageError
from katas.terminal.lines import printable
from katas.terminal.screen import tolerate_any_encoding

# Each command's module, and its line in `kata --help`. A module is imported only to run a command.
COMMANDS = {
    "watch": (
        "learning.commands.checks",
        "Check your code on every save. Plain `kata` does this too.",
    ),
    "init": (
        "learning.commands.setting_up",
        "Make a workspace. Files that are already there stay as they are.",
    ),
    "check": (
        "learning.commands.checks",
        "Check once: the katas named, or the one that you are working on.",
    ),
    "list": ("learning.commands.checks", "Show how each kata stands."),
    "trace": ("learning.commands.checks", "Step through the failing case, line by line."),
    "hunt": (
        "learning.commands.checks",
        "Run your own tests against planted bugs, and see how many they catch.",
    ),
    "hint": ("learning.commands.reading", "Show one more hint for the task that you are on."),
    "solution": (
        "learning.commands.reading",
        "Show the worked solution. Before your own passes, this asks first.",
    ),
    "docs": (
        "learning.commands.reading",
        "Open the walkthroughs. A pack's are shown here, unless you give --browser.",
    ),
    "reset": (
        "learning.commands.versions",
        "Go back to the starter of each KATA. Your code stays in the history.",
    ),
    "undo": (
        "learning.commands.versions",
        "Bring back the previous version of a KATA, or its deleted file.",
    ),
    "history": ("learning.commands.versions", "List the versions of your code that were kept."),
    "update": (
        "learning.commands.setting_up",
        "Take the course's new katas, suites and solutions. Nothing that you wrote is changed.",
    ),
    "play": (
        "playing.commands",
        "Play blackjack on your own code. Worked solutions stand in for the rest.",
    ),
    "duel": (
        "playing.commands",
        "Play many rounds on your code and on the reference engine, and show the first difference.",
    ),
    "grade": ("grading.commands", "Grade a whole class."),
    "gradescope": ("grading.commands", "Write an autograder zip to upload to Gradescope."),
    "sample-class": ("grading.commands", "Write a made-up class in DIR, to try grading on."),
    "site": (
        "publishing.command",
        "Build the course as static files, with an editor and Python on every kata's page.",
    ),
    "pack": ("authoring.commands", "Write, prove and hand out katas of your own."),
}


def _program() -> typer.Typer:
    return typer.Typer(
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )


def _add(program: typer.Typer, name: str, command: Callable[..., None], summary: str = "") -> None:
    # Left to itself, Typer cuts a summary short on a narrow screen, rather than wrapping it.
    summary = summary or (command.__doc__ or "").partition("\n")[0]
    program.command(name, short_help=summary)(command)


def app(wanted: str) -> typer.Typer:
    """The program, in which only the `wanted` command does anything."""
    program = _program()
    program.callback(invoke_without_command=True)(_start)
    for name, (module, summary) in COMMANDS.items():
        if name != wanted:
            _add(program, name, lambda: None, summary)
        elif name == "pack":
            program.add_typer(pack := _program(), name=name, help=summary, no_args_is_help=True)
            for command in import_module(f"katas.{module}").COMMANDS:
                _add(pack, command.__name__, command)
        else:
            function = "list_" if name == "list" else name.replace("-", "_")
            _add(program, name, getattr(import_module(f"katas.{module}"), function))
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


def _start(context: typer.Context, version: ShowVersion = False) -> None:
    """Learn Python by building blackjack.

    With no command, find or make your workspace and check your code on every save.
    KATA is a kata's name, its number, or the start of its name.
    """
    if context.invoked_subcommand is None:
        from katas.learning.commands.checks import watch

        watch()


def run() -> None:
    tolerate_any_encoding()
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), _leave)
    try:
        app(next((word for word in sys.argv[1:] if word != "--"), ""))(prog_name="kata")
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
