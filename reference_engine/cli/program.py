"""What a program of several commands needs: a list of them, its help, and `--version`."""

from collections.abc import Callable, Mapping
from typing import Annotated

import typer


def make_program(commands: Mapping[str, Callable[..., None]]) -> typer.Typer:
    program = typer.Typer(
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    for name, command in commands.items():
        # Left to itself, Typer cuts a summary short on a narrow screen, rather than wrapping it.
        program.command(name, short_help=(command.__doc__ or "").partition("\n")[0])(command)
    return program


def describe_os_error(error: OSError) -> str:
    cause = f"{error.strerror}." if error.strerror else str(error)
    return f"{error.filename}: {cause}" if error.filename else cause


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print("blackjack-katas", version("blackjack-katas"))
        raise typer.Exit


ShowVersion = Annotated[
    bool,
    typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
]
