"""Putting each student's score in their own row. Cells that are not ours go back as they came.

A grade is ours if an earlier run gave it, or if our comment beside it says so.
"""

import html
import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from katas.grading.earlier_runs import Run
from katas.grading.gradebooks.gradebook import Gradebook, Row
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


def fill(matching: Matching, grades: Grades, runs: Iterable[Run] = ()) -> Filling:
    """Write the scores into the gradebook, scaled to the points that its column is out of."""
    book = matching.book
    filler = _Filler(book, book.out_of or grades.max_score, runs)
    filling, out_of = filler.filling, filler.out_of
    for student in grades.students:
        if not (row := matching.rows.get(student.id)):
            filling.not_in_gradebook.append(student.label)
        elif student.score is not None:
            filler.fill(row, student, rounded(student.score * out_of / student.max_score))

    filling.notes += matching.notes
    if book.out_of is None:
        filling.notes.append(f"The export gives no maximum, so the scores are out of {out_of}.")
        if book.points_row:  # Canvas takes an assignment's points from here.
            book.points_row[book.column] = str(out_of)
    elif out_of != grades.max_score:
        filling.notes.append(f"Scores were scaled from {grades.max_score} to {out_of:g}.")
    taken = set(matching.rows.values())
    left = filling.maybe_in_groups if matching.groups else filling.no_submission
    if not any(s.submission.is_anonymous and s.id not in matching.rows for s in grades.students):
        left += [row.label for row in book.rows if row not in taken]  # Or any could be theirs.
    return filling


def gradebook_csv(book: Gradebook) -> bytes:
    """Both systems import any cell that differs, so only students' own text is kept from being a
    formula. Neither imports that."""
    own = book.students_columns
    return csv_bytes(
        [as_text(c) if i in own else c for i, c in enumerate(row)] for row in book.table
    )


class _Filler:
    def __init__(self, book: Gradebook, out_of: float, runs: Iterable[Run]) -> None:
        self.filling = Filling(book.system, book.heading)
        self.out_of = out_of
        self._book = book
        self._our_grades: dict[str, list[float]] = defaultdict(list)
        self._our_comments: set[str] = set()
        for run in runs:
            # Canvas adds a number to the title of a column that is new.
            if run.gradebook and run.gradebook.column in (
                book.heading,
                book.heading.rpartition(" (")[0],
            ):
                for each in run.students:
                    if each.score is not None:
                        self._our_grades[each.id].append(
                            rounded(each.score * out_of / run.max_score)
                        )
                    self._our_comments.update(
                        *(row.comment.split("\n") for row in each.adjustments)
                    )

    def fill(self, row: Row, student: Student, grade: float) -> None:
        place, ours = self._book.comment_column, self._our_grades[student.id]
        comment = "" if place is None else row.cells[place].strip()
        lines = list(filter(None, re.split(r"\s*(?:<br ?/?>|</?p>|\n)\s*", comment)))
        total = re.fullmatch(r"Score: (\d+\.?\d*) of (\d+\.?\d*)", "".join(lines[:1]))
        if total and float(total[2]):
            ours.append(rounded(float(total[1]) * self.out_of / float(total[2])))

        before = row.cells[self._book.column].strip()
        if number_in(before) != grade:
            name = student.submission.shown_name
            change = {"id": student.id, "name": name, "before": before, "after": str(grade)}
            if number_in(before) in ours:
                self.filling.replaced.append(change)
            elif before.strip("-'"):
                self.filling.kept.append(change)
                return
            row.cells[self._book.column] = str(grade)
        self.filling.filled += 1
        if comment and not total:
            self.filling.kept_comments.append(student.label)
        elif place is not None:
            fresh = comment_lines(student)
            added = [line for line in lines if line not in fresh and not self._is_ours(line)]
            row.cells[place] = "<br>".join(fresh + added)

    def _is_ours(self, line: str) -> bool:
        text = re.sub(r"^From your instructor.*?: ", "", html.unescape(line))
        return text in self._our_comments or bool(OUR_LINE.fullmatch(line))
