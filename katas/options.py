"""The `--course` option, which learners' and instructors' commands share."""

from pathlib import Path
from typing import Annotated

import typer

from katas.pack.course import Course, built_in_course, load_course

CourseFolder = Annotated[
    Path | None,
    typer.Option("--course", metavar="DIR", help="A pack or a handout, in place of our katas."),
]


def chosen_course(folder: Path | None) -> Course:
    return load_course(folder) if folder else built_in_course()
