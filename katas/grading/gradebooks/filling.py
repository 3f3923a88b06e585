"""Putting each student's score in their own row. Cells that are not ours go back as they came.

A grade is ours if an earlier run gave it, or if our comment beside it says so.
"""

import html
import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from katas.grading.earlier_runs import Run
from katas.grading.gradebooks.gradebook import Gradebook
from katas.grading.gradebooks.matching import Matching
from katas.grading.intake.submission import counted
from katas.grading.marks import Grades, Student, rounded
from katas.grading.reports.feedback import OUR_LINE, comment_lines
from katas.grading.spreadsheets import as_text, csv_bytes, number_in

Change = dict[str, str]  # A student's `id` and `name`, and the grade `before` and `after`.


@dataclass
class Filling:
    """How it went. Students and rows that found no partner are listed, and left as they were."""

    system: str
    column: str
    filled: int = 0
    replaced: list[Change] = field(default_factory=list)
    kept: list[Change] = field(default_factory=list)
    kept_comments: list[str] = field(default_factory=list)
    not_in_gradebook: list[str] = field(default_factory=list)
    no_submission: list[str] = field(default_factory=list)
    maybe_in_groups: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def sentences(self, listing: Callable[[list[str], str], str] | None = None) -> list[str]:
        """`listing` may shorten a long list of names."""
        lines = [f"Filled in {counted(self.filled, 'row')} of {self.column}, for {self.system}."]
        kept = map("{name} ({id}) has {before} and would get {after}".format_map, self.kept)
        replaced = map("{name} ({id}) had {before} and now has {after}".format_map, self.replaced)
        for what, names in [
            ("Kept a grade that is not ours. To have it filled, empty its cell", list(kept)),
            ("Replaced the grade of an earlier run", list(replaced)),
            ("Kept the feedback comment that was there", self.kept_comments),
            ("Graded, but with no certain row in the gradebook", self.not_in_gradebook),
            ("In the gradebook with no submission, and left as they were", self.no_submission),
            ("Left as they were, and perhaps members of those groups", self.maybe_in_groups),
        ]:
            if names:
                lines.append(f"{what}: {listing(names, '; ') if listing else '; '.join(names)}.")
        return lines + self.notes


class Ours:
    """The grades and the comments that earlier runs gave for the same work, in the same column."""

    def __init__(self, runs: Iterable[Run], column: str, grades: Grades) -> None:
        self.scores: dict[str, list[tuple[float, float]]] = defaultdict(list)  # With each maximum.
        self._comments: set[str] = set()
        titles = (column, column.rpartition(" (")[0])  # Canvas adds a number to a new column's.
        katas = {rubric.kata.name for rubric in grades.rubrics}
        for run in runs:
            is_the_same = (
                run.gradebook and run.gradebook.column in titles and katas & {*run.maximums}
            )
            for each in run.students if is_the_same else ():
                if each.score is not None:
                    self.scores[each.id].append((each.score, run.max_score))
                for row in each.adjustments:
                    self._comments.update(row.comment.split("\n"))

    def has_line(self, line: str) -> bool:
        text = re.sub(r"^From your instructor.*?: ", "", html.unescape(line))
        return text in self._comments or bool(OUR_LINE.fullmatch(line))


def fill(matching: Matching, grades: Grades, runs: Iterable[Run] = ()) -> Filling:
    """Write the scores into the gradebook, scaled to the points that its column is out of."""
    book, ours = matching.book, Ours(runs, matching.book.heading, grades)
    filling = Filling(book.system, book.heading, notes=list(matching.notes))
    for student in grades.students:
        if not (row := matching.rows.get(student.id)):
            filling.not_in_gradebook.append(student.label)
        elif not student.held:
            _fill_row(book, row.cells, student, ours, filling)
    if book.out_of is None:
        filling.notes.append(
            f"The export gives no maximum, so scores are out of {grades.max_score}."
        )
        if book.points_row:  # Canvas takes an assignment's points from here.
            book.points_row[book.column] = str(grades.max_score)
    elif book.out_of != grades.max_score:
        filling.notes.append(f"Scores were scaled from {grades.max_score} to {book.out_of:g}.")
    taken = set(matching.rows.values())
    left = filling.maybe_in_groups if matching.groups else filling.no_submission
    if not any(s.submission.is_anonymous and s.id not in matching.rows for s in grades.students):
        left += [row.label for row in book.rows if row not in taken]  # Or any could be theirs.
    return filling


def gradebook_csv(book: Gradebook) -> bytes:
    """Both systems import any cell that differs, so only students' own text is kept from being a
    formula. Neither imports that."""
    own = book.students_columns
    return csv_bytes([as_text(c) if i in own else c for i, c in enumerate(r)] for r in book.table)


def _fill_row(book: Gradebook, row: list[str], student: Student, ours: Ours, done: Filling) -> None:
    def scaled(score: float, most: float) -> float:
        return rounded(score * (book.out_of or most) / most)

    comment = "" if book.comment_column is None else row[book.comment_column].strip()
    lines = list(filter(None, re.split(r"\s*(?:<br ?/?>|</?p>|\n)\s*", comment)))
    total = re.fullmatch(r"Score: (\d+\.?\d*) of ((?=.*[1-9])\d+\.?\d*)", "".join(lines[:1]))
    earlier = ours.scores[student.id] + ([(float(total[1]), float(total[2]))] if total else [])
    before, grade = row[book.column].strip(), scaled(student.score or 0, student.max_score)
    if number_in(before) != grade:
        name = student.submission.shown_name
        change = {"id": student.id, "name": name, "before": before, "after": str(grade)}
        if number_in(before) in [scaled(*each) for each in earlier]:
            done.replaced.append(change)
        elif before.strip("-'"):
            done.kept.append(change)
            return
        row[book.column] = str(grade)
    done.filled += 1
    if comment and not total:
        done.kept_comments.append(student.label)
    elif book.comment_column is not None:
        fresh = comment_lines(student)
        added = [line for line in lines if line not in fresh and not ours.has_line(line)]
        row[book.comment_column] = "<br>".join(fresh + added)
