"""The options that learners' and instructors' commands share."""

from pathlib import Path
from typing import Annotated

import typer

CourseFolder = Annotated[
    Path | None,
    typer.Option("--course", metavar="DIR", help="A pack or a handout, in place of our katas."),
]
TestsFile = Annotated[
    Path | None,
    typer.Option("--tests", metavar="FILE", help="Any pytest file, in place of our katas."),
]
