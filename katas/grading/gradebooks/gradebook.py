"""A gradebook: the instructor's export as a table, and what its rows and columns mean."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field

from katas.files.errors import FileError, quoted
from katas.grading.spreadsheets import Table, number_in


@dataclass(eq=False)
class Row:
    """One student's row. Under blind marking it has no `name`."""

    cells: list[str]
    id: str
    name: str
    other_ids: tuple[str, ...]  # Such as a login, by which the school knows them too.
    groups: tuple[str, ...] = ()  # The cells that may name their group.
    submitted: str = ""  # When, in the words of the export.
    deadlines: list[str] = field(default_factory=list)  # Their own, likewise.
    is_draft: bool = False

    @property
    def label(self) -> str:
        name = self.name or "Participant"
        return f"{name} ({self.id})" if self.id else name


@dataclass(frozen=True)
class Gradebook:
    """`table` starts with the header, and shares its lists with `rows`."""

    system: str
    table: Table
    rows: list[Row]
    column: int  # For the scores.
    out_of: float | None
    students_columns: Collection[int]  # Those whose text a student can choose.
    points_row: list[str] | None = None
    comment_column: int | None = None

    @property
    def heading(self) -> str:
        return self.table[0][self.column]


def maximum_in(cell: str, heading: str) -> float | None:
    """The points that a column is out of. Both systems write two decimal places."""
    if not cell.strip():
        return None
    if (number := number_in(cell)) is not None and not re.fullmatch(r"\d+\.\d{3}", cell.strip()):
        return number or None
    raise FileError(
        f"{quoted(heading)} is out of {quoted(cell)}, which is not a clear number of points. "
        "Write it like 100 or 12.5."
    )
