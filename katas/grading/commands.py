"""The instructor's commands. Every `kata` command loads this, so the rest is imported late."""

import gc
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from katas.files.errors import UsageError
from katas.pack.course import Course, chosen_course
from katas.terminal.options import CourseFolder, TestsFile
from katas.terminal.screen import Screen

if TYPE_CHECKING:
    from katas.grading.assignment import Assignment

Katas = Annotated[
    str | None, typer.Option(metavar="A,B", help="The katas that count, if not all of them.")
]
AssignmentFile = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="A TOML file of katas, weights, a deadline and more."),
]


def grade(
    paths: Annotated[list[Path], typer.Argument(metavar="PATH...", hidden=True)],
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder for the results.")],
    katas: Katas = None,
    assignment: AssignmentFile = None,
    pack: CourseFolder = None,
    tests: TestsFile = None,
    gradebook: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Your Canvas or Moodle export, to fill in.")
    ] = None,
    column: Annotated[
        str | None, typer.Option(metavar="TITLE", help="The gradebook's column for the scores.")
    ] = None,
    adjustments: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Your own sheet of id,kata,score,comment.")
    ] = None,
    jobs: Annotated[
        int | None, typer.Option(metavar="N", min=1, max=256, help="Students to grade at once.")
    ] = None,
    confinement: Annotated[bool, typer.Option(help="Keep students' code from your files.")] = True,
) -> None:
    """Grade a whole class.

    PATH is a folder or a zip that has a folder or a zip for each student, or the download from
    Canvas, Moodle, Blackboard, Brightspace or Gradescope. For a class in sections, give one
    PATH for each section.
    """
    from katas.grading.steps import grade_download

    gc.set_threshold(50_000)  # A class's syntax trees would set the collector off all the time.
    if column and not gradebook:
        raise UsageError("--column is a column of your gradebook. Add --gradebook FILE.")
    chosen = _assignment(assignment, katas, chosen_course(pack, tests))
    try:
        grade_download(
            paths, chosen, out, gradebook, column, adjustments, jobs=jobs, confined=confinement
        )
    except KeyboardInterrupt:
        print("Stopped. Run the same command again to go on from here.", file=sys.stderr)
        raise typer.Exit(130) from None


def gradescope(
    out: Annotated[Path, typer.Option(metavar="FILE", help="The zip to write.")] = Path(
        "autograder.zip"
    ),
    katas: Katas = None,
    assignment: AssignmentFile = None,
    pack: CourseFolder = None,
) -> None:
    """Write an autograder zip to upload to Gradescope."""
    from katas.grading.gradescope.bundle import write_bundle

    chosen = _assignment(assignment, katas, chosen_course(pack))
    path, max_score = write_bundle(out, chosen)
    Screen().say(
        f"Wrote {path}. In Gradescope, make a programming assignment with\n"
        f"{max_score} autograder points, and upload the zip under Configure Autograder."
    )


def sample_class(folder: Annotated[Path, typer.Argument(metavar="DIR", hidden=True)]) -> None:
    """Write a made-up class in DIR, to try grading on."""
    from katas.grading.sample import write_sample

    Screen().say(f"Wrote a made-up class. Grade it with:\n\n{write_sample(folder)}")


def _assignment(file: Path | None, katas: str | None, course: Course) -> "Assignment":
    from katas.grading.assignment import Assignment, read_assignment

    assignment = read_assignment(file, course) if file else Assignment.of_all(course)
    return assignment if katas is None else assignment.only(katas)
