"""Telling which system's export a file is."""

from pathlib import Path

from katas.files.errors import FileError, naming
from katas.grading.gradebooks import canvas, moodle
from katas.grading.gradebooks.gradebook import Gradebook
from katas.grading.spreadsheets import Table, tables_in

# Each returns None for a table that is not its own.
READERS = (canvas.read, moodle.read)


def read_gradebook(path: Path, column: str | None, *titles: str) -> Gradebook:
    """`column` is the instructor's choice. `titles` are the assignment's and the course's."""
    for _, table in tables_in(path):
        # With fewer cells, it is a title, or a line that was split at the wrong separator.
        for reader in READERS if sum(map(bool, table[0])) >= 3 else ():
            with naming(path):
                if book := reader(_squared(table), column, titles):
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
