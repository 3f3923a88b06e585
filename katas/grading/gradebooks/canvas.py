"""Canvas's gradebook export: a row a student, and a column an assignment."""

import re

from katas.files.errors import FileError, quoted
from katas.grading.gradebooks.gradebook import Gradebook, Row, maximum_in
from katas.grading.intake.submission import listed
from katas.grading.spreadsheets import Table, narrow, plain_heading, plain_id

NAMES = ("Student", "LastName", "FirstName")
HEADINGS = (*NAMES, "ID", "SIS User ID", "SIS Login ID", "Section", "Group")
ASSIGNMENT = re.compile(r"(.*?)\s*\((\d+)\)", re.DOTALL)


def read(table: Table, column: str | None, title: str) -> Gradebook | None:
    # Canvas insists on these spellings, whatever was done to them since.
    proper = {plain_heading(name): name for name in HEADINGS}
    header = table[0] = [proper.get(plain_heading(cell), cell) for cell in table[0]]
    if "ID" not in header or not {"Student", "LastName"} & set(header):
        return None
    if "Section" not in header:
        raise FileError("Canvas will not import a file with no Section column. Export it again.")
    # The instructor adds this column for us. Canvas would take it for a new assignment.
    place = header.index("Group") if "Group" in header else None
    groups = ["" if place is None else row.pop(place).strip() for row in table]
    points = next((row for row in table if "pointspossible" in map(plain_heading, row)), None)

    def cells(row: list[str], *names: str) -> tuple[str, ...]:
        return tuple(row[header.index(name)].strip() for name in names if name in header)

    rows = []
    for row, group in zip(table[1:], groups[1:], strict=True):
        name, id_ = " ".join(cells(row, *NAMES)).strip(), plain_id(*cells(row, "ID"))
        if row is not points and (name or id_):
            row[header.index("ID")] = id_
            rows.append(Row(row, id_, name, cells(row, "SIS User ID", "SIS Login ID"), (group,)))
    chosen = _column(table, rows, column, title)
    out_of = maximum_in(points[chosen], header[chosen]) if points else None
    names = [header.index(name) for name in NAMES if name in header]
    return Gradebook("Canvas", table, rows, chosen, out_of, names, points_row=points)


def _column(table: Table, rows: list[Row], column: str | None, title: str) -> int:
    """The column to fill in. It is a new one if the export has no assignment."""
    header, wanted = table[0], plain_heading(column or title)
    assignments = [i for i, cell in enumerate(header) if ASSIGNMENT.fullmatch(narrow(cell))]
    later = {*assignments, *range(header.index("Section") + 1, len(header))}
    found = [i for i in sorted(later) if wanted in _names_of(header[i])]
    if not (found or column) and len(assignments) == 1:
        is_graded = any(re.search(r"\d", row.cells[assignments[0]]) for row in rows)
        found = [] if is_graded else assignments
    if len(found) == 1:
        return found[0]
    if assignments:
        problem = f"{quoted(column)} is not just one column." if column else "Which column is it?"
        raise FileError(
            f"{problem} Add --column with the title or number of one of these: "
            f"{listed(header[i] for i in found or assignments)}."
        )
    for row in table:
        row.append("")
    header[-1] = column or title
    return len(header) - 1


def _names_of(heading: str) -> set[str]:
    """`Week 2 (301)` can be asked for whole, by its title or by its number."""
    match = ASSIGNMENT.fullmatch(narrow(heading))
    return {plain_heading(name) for name in (heading, *(match.groups() if match else ()))}
