"""`kata grade` from start to end. All of its input is checked before anything is written."""

from dataclasses import dataclass
from pathlib import Path

from katas.grading.adjustments import read_adjustments
from katas.grading.assignment import Assignment
from katas.grading.gradebooks.filling import fill
from katas.grading.gradebooks.matching import Matching
from katas.grading.gradebooks.reading import read_gradebook
from katas.grading.intake.download import open_download
from katas.grading.marking.adjusting import adjusted, by_student
from katas.grading.marking.run import grade_class
from katas.grading.marking.store import Store
from katas.grading.reports import folder
from katas.grading.reports.feedback import short_feedback
from katas.grading.reports.summary import summary
from katas.terminal.progress_bar import progress_bar
from katas.terminal.screen import Screen


@dataclass(frozen=True)
class Inputs:
    """The instructor's files."""

    download: Path
    assignment: Path | None
    gradebook: Path | None
    column: str | None
    adjustments: Path | None


def grade_download(
    inputs: Inputs, assignment: Assignment, out: Path, *, jobs: int | None, confined: bool
) -> None:
    course, deadline = assignment.course, assignment.deadline
    book = None
    if inputs.gradebook:
        book = read_gradebook(inputs.gradebook, inputs.column, assignment.title, course.title)
    rows = read_adjustments(inputs.adjustments, assignment) if inputs.adjustments else []
    own = [suite.path for suites in assignment.private.values() for suite in suites]
    own += filter(None, [inputs.assignment, inputs.gradebook, inputs.adjustments])
    with_history = assignment.needs_history
    with open_download(inputs.download, course, [out, *own], with_history=with_history) as download:
        matching = Matching(book, download) if book else None
        adjustments = by_student(rows, download, matching)
        if deadline:
            deadline.give_extensions(download)
        if deadline and matching and matching.book.system == download.system == "Moodle":
            from katas.grading.gradebooks.times import add_times  # Its library is slow to load.

            add_times(download, matching)
        folder.check_before_grading(out, inputs.download, own)
        out.mkdir(parents=True, exist_ok=True)
        (out / folder.VERDICTS).touch()
        store = Store(out / folder.VERDICTS)
        with progress_bar("Grading", len(download.submissions), "students") as show:
            grades = grade_class(
                download, assignment, store, jobs=jobs, confined=confined, on_graded=show
            )
    grades = adjusted(grades, adjustments)
    filling = fill(matching, grades, short_feedback) if matching else None
    earlier = []
    if not inputs.adjustments and folder.had_adjustments(out):
        earlier.append("The last run had --adjustments and this one has not, so none was applied.")
    earlier += folder.write_reports(out, folder.reports(grades, book, filling))
    screen = Screen()
    screen.draw(summary(grades, filling, out, earlier, screen.width))
