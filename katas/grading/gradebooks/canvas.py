"""Canvas's gradebook export: a row a student, and a column an assignment."""

import re
from collections.abc import Sequence

from katas.files.errors import FileError, quoted
from katas.grading.gradebooks.gradebook import Gradebook, Row, maximum_in
from katas.grading.intake.submission import listed
from katas.grading.spreadsheets import Table, narrow, plain_heading, plain_id

NAMES = ("Student", "LastName", "FirstName")
HEADINGS = (*NAMES, "ID", "SIS User ID", "SIS Login ID", "Section", "Group")
ASSIGNMENT = re.compile(r"(.*?)\s*\((\d+)\)", re.DOTALL)


def read(table: Table, column: str | None, titles: Sequence[str]) -> Gradebook | None:
    # Canvas insists on these spellings, whatever was done to them since.
    proper = {plain_heading(name): name for name in HEADINGS}
    header = table[0] = [proper.get(plain_heading(cell), cell) for cell in table[0]]
    if "ID" not in header or not {"Student", "LastName"} & set(header):
        return None
    if "Section" not in header:
        raise FileError("Canvas will not import a file with no Section column. Export it again.")
    chosen = _column(table, column, titles)

    def cells(row: list[str], *names: str) -> tuple[str, ...]:
        return tuple(row[header.index(name)].strip() for name in names if name in header)

    points = next(filter(_is_points_row, table), None)
    rows = []
    for row in table[1:]:
        name, id_ = " ".join(cells(row, *NAMES)).strip(), plain_id(*cells(row, "ID"))
        if row is not points and (name or id_):
            row[header.index("ID")] = id_
            other_ids = cells(row, "SIS User ID", "SIS Login ID")
            rows.append(Row(row, id_, name, other_ids, cells(row, "Group")))
    return Gradebook(
        "Canvas",
        table,
        rows,
        chosen,
        out_of=maximum_in(points[chosen], header[chosen]) if points else None,
        students_columns=[header.index(name) for name in (*NAMES, "Group") if name in header],
        points_row=points,
    )


def _column(table: Table, column: str | None, titles: Sequence[str]) -> int:
    """The column to fill in. It is a new one if the export has no assignment."""
    header = table[0]
    matches = {i: ASSIGNMENT.fullmatch(narrow(cell)) for i, cell in enumerate(header)}
    assignments = {i: match[1] for i, match in matches.items() if match}
    wanted = plain_heading(column or titles[0])
    found = [i for i in range(len(header)) if wanted in _names_of(header[i])]
    found = [i for i in found if i > header.index("Section") or i in assignments]
    if not found and not column:
        words = {"kata", *re.findall(r"\w{5,}", " ".join(titles[1:]).casefold())}
        found = [i for i in assignments if any(word in assignments[i].casefold() for word in words)]
        # The only assignment is the one that was meant, unless it has been graded already.
        if len(assignments) == 1 and not any(_has_grade(row, *assignments) for row in table[1:]):
            found = list(assignments)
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
    header[-1] = column or titles[0]
    return len(header) - 1


def _names_of(heading: str) -> set[str]:
    """`Week 2 (301)` can be asked for whole, by its title or by its number."""
    match = ASSIGNMENT.fullmatch(narrow(heading))
    return {plain_heading(name) for name in (heading, *(match.groups() if match else ()))}


def _has_grade(row: list[str], column: int) -> bool:
    return bool(re.search(r"\d", row[column])) and not _is_points_row(row)


def _is_points_row(row: list[str]) -> bool:
    return "pointspossible" in map(plain_heading, row)
