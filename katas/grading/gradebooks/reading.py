"""Telling which system's export a file is."""

from pathlib import Path

from katas.files.errors import FileError, naming
from katas.grading.assignment import Assignment
from katas.grading.earlier_runs import Run
from katas.grading.gradebooks import canvas, moodle
from katas.grading.gradebooks.gradebook import Gradebook
from katas.grading.spreadsheets import Table, tables_in


def read_gradebook(
    path: Path, column: str | None, assignment: Assignment, last: Run | None = None
) -> Gradebook:
    """With no `column`, the same katas go where the `last` run put them."""
    is_a_regrade = last and list(last.maximums) == [kata.name for kata in assignment.katas]
    for _, table in tables_in(path):
        # With fewer cells, it is a title, or a line that was split at the wrong separator.
        if sum(map(bool, table[0])) >= 3:
            filled = last.gradebook.column if is_a_regrade and last and last.gradebook else None
            title = filled if filled and filled in table[0] else assignment.title
            with naming(path):
                table = _squared(table)
                if book := canvas.read(table.copy(), column, title) or moodle.read(table, column):
                    return book
    with naming(path):
        raise FileError(
            "This is not a Canvas gradebook, with the columns Student and ID, or a Moodle grading "
            'worksheet, whose rows start like "Participant 12". Export it again, with its header.'
        )


def _squared(table: Table) -> Table:
    """Rows of one length, without the empty rows and columns that a spreadsheet adds."""
    width = max(map(len, table))
    rows = [row + [""] * (width - len(row)) for row in table if any(map(str.strip, row))]
    filled = [i for i in range(width) if any(row[i].strip() for row in rows)]
    return [[row[i] for i in filled] for row in rows]
