"""Putting each student's score in their own row. Cells that are not ours go back as they came."""

from collections.abc import Callable
from dataclasses import dataclass, field

from katas.grading.gradebooks.gradebook import Gradebook
from katas.grading.gradebooks.matching import Matching
from katas.grading.intake.submission import listed
from katas.grading.marks import Grades, Student, rounded
from katas.grading.spreadsheets import as_text, csv_bytes


@dataclass
class Filling:
    """How it went. Students and rows that found no partner are listed, and left as they were."""

    system: str
    column: str
    filled: int = 0
    replaced: list[dict[str, str]] = field(default_factory=list)
    not_in_gradebook: list[str] = field(default_factory=list)
    no_submission: list[str] = field(default_factory=list)
    maybe_in_groups: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def summary(self, listing: Callable[[list[str], str], str] | None = None) -> list[str]:
        """`listing` may shorten a long list of names."""
        rows = f"{self.filled} row{'s' * (self.filled != 1)}"
        lines = [f"Filled in {rows} of {self.column}, for {self.system}.", *self.notes]
        replaced = [
            "{name} ({id}) had {before} and now has {after}".format(**r) for r in self.replaced
        ]
        for what, names in [
            ("Grades that were replaced", replaced),
            ("Graded, but with no certain row in the gradebook", self.not_in_gradebook),
            ("In the gradebook with no submission, and left as they were", self.no_submission),
            ("Left as they were, and perhaps members of those groups", self.maybe_in_groups),
        ]:
            if names:
                lines.append(f"{what}: {listing(names, '; ') if listing else '; '.join(names)}.")
        return lines


def fill(matching: Matching, grades: Grades, comment: Callable[[Student], str]) -> Filling:
    """Write the scores into the gradebook, scaled to the points that its column is out of."""
    book = matching.book
    out_of = book.out_of or grades.max_score
    filling = Filling(book.system, book.heading, notes=list(matching.notes))
    excused, commented = [], []
    for student in grades.students:
        if not (row := matching.rows.get(student.id)):
            filling.not_in_gradebook.append(student.label)
            continue
        before = row.cells[book.column].strip()
        if before.upper() == "EX":
            excused.append(student.label)
            continue
        filling.filled += 1
        after = str(rounded(student.score * out_of / student.max_score))
        if not _is_the_same_number(before, after):
            row.cells[book.column] = after
            if before.strip("-"):
                change = {"id": student.id, "name": student.name, "before": before, "after": after}
                filling.replaced.append(change)
        if book.comment_column is not None and row.cells[book.comment_column].strip():
            commented.append(student.label)
        elif book.comment_column is not None:
            row.cells[book.comment_column] = comment(student)

    if book.out_of is None:
        filling.notes.append(f"The export gives no maximum, so the scores are out of {out_of}.")
        if book.points_row:  # Canvas takes an assignment's points from here.
            book.points_row[book.column] = str(out_of)
    elif out_of != grades.max_score:
        filling.notes.append(f"Scores were scaled from {grades.max_score} to {out_of:g}.")
    if excused:
        filling.notes.append(f"Left as excused: {', '.join(excused)}.")
    if commented:
        filling.notes.append(
            f"Kept the feedback comment that was there: {listed(commented, '; ')}."
        )
    taken = set(matching.rows.values())
    left = filling.maybe_in_groups if matching.has_unknown_members else filling.no_submission
    if not any(s.submission.is_anonymous and s.id not in matching.rows for s in grades.students):
        left += [row.label for row in book.rows if row not in taken]  # Or any could be theirs.
    return filling


def gradebook_csv(book: Gradebook) -> bytes:
    """Both systems import any cell that differs, so only students' own text is kept from being a
    formula. Neither imports that."""
    return csv_bytes(
        [
            as_text(cell) if place in book.students_columns else cell
            for place, cell in enumerate(row)
        ]
        for row in book.table
    )


def _is_the_same_number(cell: str, score: str) -> bool:
    try:
        return float(cell.replace(",", ".")) == float(score)
    except ValueError:
        return False
