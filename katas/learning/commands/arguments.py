"""The arguments that several commands take, and the question that `--yes` skips."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from katas.files.errors import UsageError

SeveralKatas = Annotated[list[str] | None, typer.Argument(metavar="KATA", hidden=True)]
OptionalKata = Annotated[str | None, typer.Argument(metavar="KATA", hidden=True)]
Folder = Annotated[
    Path | None, typer.Option("--dir", metavar="DIR", help="The folder, if it is not this one.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
Port = Annotated[int | None, typer.Option(metavar="N", min=0, max=65535, help="The port to use.")]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")]


def confirm(question: str) -> bool:
    print(f"{question} [y/N] ", end="", file=sys.stderr, flush=True)
    answer = sys.stdin.readline() if sys.stdin else ""
    if not answer:
        print(file=sys.stderr)
        raise UsageError("There was no answer. Add --yes to go ahead without the question.")
    return answer.strip().lower() in ("y", "yes")
