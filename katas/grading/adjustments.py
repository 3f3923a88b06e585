"""Adjustments: the instructor's own scores and comments, from their sheet or from the last run."""

from dataclasses import dataclass
from pathlib import Path

from katas.files.errors import FileError, UsageError, naming, quoted, shown
from katas.grading.assignment import Assignment
from katas.grading.earlier_runs import Run
from katas.grading.spreadsheets import Table, narrow, number_in, plain_heading, plain_id, tables_in
from katas.pack.course import Kata

COLUMNS = ("id", "kata", "score", "comment")


@dataclass(frozen=True)
class Adjustment:
    """One row. With no `kata` it is about the total, and with no `score` it is only a comment."""

    place: str  # The file and the row, for a message.
    id: str
    kata: Kata | None
    score: float | None
    comment: str
    made_for: dict[str, float] | None = None  # If it is kept: the katas' maximums at the time.


def read_adjustments(path: Path, assignment: Assignment) -> list[Adjustment]:
    for top, table in tables_in(path):
        headings = [plain_heading(cell).removesuffix("s") for cell in table[0]]
        if "id" in headings and {"score", "comment"} & set(headings):
            with naming(path):
                _check_headings(headings, table)
            return [
                _adjustment(f"{shown(path)}, row {number}", headings, cells, assignment)
                for number, cells in enumerate(table[1:], start=top + 2)
                if any(map(str.strip, cells))
            ]
    with naming(path):
        raise FileError(f"The first row must have the headings {','.join(COLUMNS)}.")


def kept_adjustments(last: Run | None, assignment: Assignment) -> list[Adjustment]:
    if last is None:
        return []
    saved = [(student.id, row) for student in last.students for row in student.adjustments]
    kept = []
    for id_, row in saved + [(row.id, row) for row in last.waiting_adjustments]:
        kata = assignment.course.named(row.kata or "")
        made_for = {name: most for name, most in last.maximums.items() if row.kata in (None, name)}
        kept.append(Adjustment("The last run", id_, kata, row.score, row.comment, made_for))
    return kept


def _check_headings(headings: list[str], table: Table) -> None:
    """A column of the instructor's own is welcome, unless it could be one of ours, misspelt."""
    others = [cell for cell, name in zip(table[0], headings, strict=True) if name not in COLUMNS]
    for name in COLUMNS:
        if headings.count(name) > 1:
            raise FileError(f"Two columns have the heading {name}. Keep one.")
        if name not in headings and any(map(str.strip, others)):
            raise FileError(f"There is no {name} column. The headings are {','.join(COLUMNS)}.")


def _adjustment(
    place: str, headings: list[str], cells: list[str], assignment: Assignment
) -> Adjustment:
    row = dict(zip(headings, cells, strict=False))
    id_, name, score, comment = (row.get(column, "").strip() for column in COLUMNS)
    try:
        named = max(index for index, heading in enumerate(headings) if heading)
        if any(map(str.strip, cells[named + 1 :])):
            raise UsageError(
                "It has more cells than headings. Put a comment with a comma in quotes."
            )
        if not id_:
            raise UsageError("It has no id.")
        kata = assignment.course.find(plain_id(narrow(name)).replace(" ", "_")) if name else None
        if kata and kata not in assignment.katas:
            raise UsageError(f"{kata.name} is not one of the katas that are being graded.")
        if score and number_in(score) is None:
            raise UsageError(
                f"The score must be a number of points, such as 8 or 7.5, not {quoted(score)}. "
                "Write the new score itself, and not the change."
            )
        return Adjustment(place, id_, kata, number_in(score), "\n".join(comment.splitlines()))
    except UsageError as error:
        raise UsageError(f"{place}: {error}") from None
