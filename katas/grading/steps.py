"""`kata grade` from start to end. All of its input is checked before any report is written."""

from pathlib import Path

from katas.files.errors import naming
from katas.grading.adjustments import kept_adjustments, read_adjustments
from katas.grading.assignment import Assignment
from katas.grading.earlier_runs import earlier_runs
from katas.grading.gradebooks.filling import fill
from katas.grading.gradebooks.matching import Matching
from katas.grading.gradebooks.moodle import add_times
from katas.grading.gradebooks.reading import read_gradebook
from katas.grading.intake.attempts import require_a_list_of_katas
from katas.grading.intake.download import open_download
from katas.grading.marking.adjusting import adjusted, by_student
from katas.grading.marking.run import grade_class
from katas.grading.marking.store import Store
from katas.grading.reports import folder
from katas.grading.reports.summary import summary
from katas.terminal.progress_bar import progress_bar
from katas.terminal.screen import Screen


def grade_download(
    downloads: list[Path],
    assignment: Assignment,
    out: Path,
    gradebook: Path | None,
    column: str | None,
    sheet: Path | None,
    *,
    jobs: int | None,
    confined: bool,
) -> None:
    """`sheet` has the instructor's adjustments."""
    course, deadline = assignment.course, assignment.deadline
    own = [suite.path for suites in assignment.private.values() for suite in suites]
    own += filter(None, [assignment.path, gradebook, sheet])
    last = next(earlier_runs(out), None)
    folder.check_before_grading(out, [*downloads, *own], last)
    rows = read_adjustments(sheet, assignment) if sheet else kept_adjustments(last, assignment)
    own += [out, course.path]
    with open_download(downloads, course, own, assignment.needs_history) as download:
        matching = None
        if gradebook:
            require_a_list_of_katas(download, assignment)
            book = read_gradebook(gradebook, column, assignment, last)
            matching = Matching(book, download)
            for student in download.submissions if deadline else ():
                if student.id in matching.rows:
                    add_times(student, matching.rows[student.id])
        adjustments = by_student(rows, download, matching)
        if deadline:
            deadline.give_extensions(download)
        with naming(out):
            out.mkdir(parents=True, exist_ok=True)
            (out / folder.VERDICTS).touch()
        store = Store(out / folder.VERDICTS)
        with progress_bar("Grading", len(download.submissions), "students") as show:
            grades = grade_class(
                download, assignment, store, jobs=jobs, confined=confined, on_graded=show
            )
    grades = adjusted(grades, rows, adjustments)
    filling = fill(matching, grades, earlier_runs(out)) if matching else None
    files = folder.reports(grades, matching.book if matching else None, filling)
    notes = folder.write_reports(out, files, last)
    if rows and not sheet:
        notes.append("Kept your adjustments. To change them, give --adjustments again.")
    screen = Screen()
    screen.draw(summary(grades, filling, out, notes, screen.width))
