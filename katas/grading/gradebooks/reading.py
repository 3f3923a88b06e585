"""The instructor's own export from Canvas or Moodle: finding its header, students and column."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from katas.grading.intake.submission import listed
from katas.grading.spreadsheets import Rows, readings
from reference_engine.errors import FileError, quoted
from reference_engine.files import naming

MOST_ROWS_ABOVE_THE_HEADER = 20

CANVAS_HEADERS = (
    "Student",
    "LastName",
    "FirstName",
    "ID",
    "SIS User ID",
    "SIS Login ID",
    "Section",
)
CANVAS_ASSIGNMENT = re.compile(r"(.*?)\s*\((\d+)\)", re.DOTALL)
PARTICIPANT = re.compile(r"[^\W\d_][^\d@]*?(\d+)")  # "Participant 12", in any language.


@dataclass(frozen=True)
class Seat:
    """One student's row. `aliases` are the other ids by which a school knows them."""

    row: list[str]
    id: str
    name: str
    aliases: tuple[str, ...]


@dataclass(frozen=True)
class Gradebook:
    """`rows` start with the header, and share their lists with `seats`."""

    system: str
    rows: Rows
    column: int
    out_of: float | None
    seats: list[Seat]
    points_row: list[str] | None = None

    @property
    def heading(self) -> str:
        return self.rows[0][self.column]


def read_gradebook(path: Path, column: str | None, title: str) -> Gradebook:
    """`column` is the instructor's choice of heading, and `title` is the assignment's."""
    for table in readings(path):
        rows = [row for row in table if any(cell.strip() for cell in row)]
        for top in range(min(len(rows), MOST_ROWS_ABOVE_THE_HEADER)):
            if sum(map(bool, rows[top])) < 3:
                continue  # A title, or a line that was split at the wrong separator.
            book = _squared(rows[top:])
            headers = [_plain(cell) for cell in book[0]]
            with naming(path):
                if "id" in headers and {"student", "lastname"} & set(headers):
                    return _canvas(book, column, title)
                if _is_moodle(headers, book[1:]):
                    return _moodle(book, column)
    with naming(path):
        raise FileError(
            "This is not a Canvas gradebook, with the columns Student and ID, or a Moodle grading "
            'worksheet, whose rows start like "Participant 12". Export it again, with its header.'
        )


def plain_id(cell: str) -> str:
    """An id without what a spreadsheet does to one that looks like a number.

    >>> [plain_id(cell) for cell in ("1,024", "1024.0", "'001024", '="1024"', "ab.12")]
    ['1024', '1024', '1024', '1024', 'ab.12']
    """
    text = cell.strip().lstrip("'=").strip('"')
    text = re.sub(r"(?<=\d)[.,]00?$", "", text)
    if re.fullmatch(r"\d{1,3}([,.'\s]\d{3})+|\d+", text):
        return re.sub(r"\D", "", text).lstrip("0") or "0"
    return text


def _canvas(rows: Rows, column: str | None, title: str) -> Gradebook:
    header = rows[0]
    # Canvas insists on these spellings, whatever was done to them since.
    proper = {_plain(name): name for name in CANVAS_HEADERS}
    header[:] = [proper.get(_plain(cell), cell) for cell in header]
    if "Section" not in header:
        raise FileError("Canvas will not import a file with no Section column. Export it again.")
    chosen = _canvas_column(rows, column, title)

    def cell(row: list[str], *names: str) -> str:
        return " ".join(row[header.index(name)].strip() for name in names if name in header)

    points = next((row for row in rows if "pointspossible" in map(_plain, row)), None)
    out_of = _maximum(points[chosen], header[chosen]) if points else None
    seats = []
    for row in rows[1:]:
        name = cell(row, "Student", "LastName", "FirstName").strip()
        if row is not points and (name or cell(row, "ID")):
            row[header.index("ID")] = id_ = plain_id(cell(row, "ID"))
            aliases = (cell(row, "SIS User ID"), cell(row, "SIS Login ID"))
            seats.append(Seat(row, id_, name, aliases))
    return Gradebook("Canvas", rows, chosen, out_of, seats, points)


def _canvas_column(rows: Rows, column: str | None, title: str) -> int:
    """The column to fill in. It is a new one if the export has no assignment, or none was meant."""
    header = rows[0]
    matches = {i: CANVAS_ASSIGNMENT.fullmatch(_narrow(cell)) for i, cell in enumerate(header)}
    titles = {i: match[1] for i, match in matches.items() if match}
    wanted = _plain(column or title)
    found = [i for i in range(len(header)) if wanted in _names_of(header[i])]
    found = [i for i in found if i > header.index("Section") or i in titles]
    if not found and not column:
        found = [i for i in titles if re.search("kata|blackjack", titles[i], re.IGNORECASE)]
        # The only assignment is the one that was meant, unless it has been graded already.
        if len(titles) == 1 and not any(_has_grade(row, *titles) for row in rows[1:]):
            found = list(titles)
    if len(found) == 1:
        return found[0]
    if titles:
        problem = f"{quoted(column)} is not just one column" if column else "Which column is it?"
        raise FileError(
            f"{problem}{'.' if column else ''} Add --column with the title or number of one of "
            f"these: {listed(header[i] for i in found or titles)}."
        )
    for row in rows:
        row.append("")
    header[-1] = column or title
    return len(header) - 1


def _names_of(heading: str) -> set[str]:
    """`Week 2 (301)` can be asked for whole, by its title or by its number."""
    match = CANVAS_ASSIGNMENT.fullmatch(_narrow(heading))
    return {_plain(name) for name in (heading, *(match.groups() if match else ()))}


def _has_grade(row: list[str], column: int) -> bool:
    return bool(re.search(r"\d", row[column])) and "pointspossible" not in map(_plain, row)


def _is_moodle(headers: list[str], body: Rows) -> bool:
    if len(headers) < 3 or not body:
        return False
    in_english = {"identifier", "grade"} <= set(headers)
    return in_english or (not re.search(r"\d", headers[0]) and _are_participants(body))


def _are_participants(body: Rows) -> bool:
    """Whether every row starts with one and the same word, and then a number."""
    cells = [row[0].strip() for row in body]
    words = {cell.rstrip("0123456789") for cell in cells}
    return len(words) == 1 and all(map(PARTICIPANT.fullmatch, cells))


def _moodle(rows: Rows, column: str | None) -> Gradebook:
    """Moodle translates its headers, but always puts the grade just before the maximum grade."""
    headers, body = [_plain(cell) for cell in rows[0]], rows[1:]

    def place(name: str, otherwise: int | None = None) -> int | None:
        return headers.index(name) if name in headers else otherwise

    constant = [i for i in range(2, len(headers)) if _is_one_number(row[i] for row in body)]
    # If everyone has one grade already, that is constant too, and the maximum is the later one.
    maximum = place("maximumgrade", next((i for i in constant if i + 1 not in constant), None))
    chosen = place(_plain(column)) if column else place("grade", maximum and maximum - 1)
    if chosen is None:
        raise FileError(f"Add --column with the heading of the grades: one of {listed(rows[0])}.")
    if "scale" in headers:
        raise FileError("This assignment is graded on a scale. In Moodle, set it to use points.")
    cells = [] if maximum is None else [row[maximum] for row in body if row[maximum].strip()]
    out_of = _maximum(cells[0], rows[0][chosen]) if cells else None
    identifier, name = place("identifier") or 0, place("fullname", 1) or 0
    seats = []
    for row in body:
        if participant := PARTICIPANT.fullmatch(row[identifier].strip()):
            emails = [cell.strip() for cell in row if re.fullmatch(r"\s*\S+@\S+\s*", cell)]
            others = [row[i] for i, key in enumerate(headers) if key in ("idnumber", "username")]
            seats.append(Seat(row, participant[1], row[name].strip(), (*emails, *others)))
    return Gradebook("Moodle", rows, chosen, out_of, seats)


def _is_one_number(cells: Iterable[str]) -> bool:
    values = {cell.strip() for cell in cells}
    return len(values) == 1 and bool(re.fullmatch(r"\d{1,6}([.,]\d+)?", values.pop()))


def _maximum(cell: str, heading: str) -> float | None:
    """The points that a column is out of. Both systems write two decimal places."""
    text = re.sub(r"[\s']", "", _narrow(cell))
    if not text:
        return None
    if re.fullmatch(r"\d[.,]\d+E\+0?\d", text, re.IGNORECASE):
        return float(text.replace(",", ".")) or None
    if match := re.fullmatch(
        r"(\d{1,9}|\d{1,3}(?:[.,]\d{3})+(?=[.,]))(?:[.,](\d{1,2}|\d{4,}))?", text
    ):
        whole = re.sub(r"\D", "", match[1])
        return float(f"{whole}.{match[2] or 0}") or None
    raise FileError(
        f"{quoted(heading)} is out of {quoted(cell)}, which is not a clear number of points. "
        "Write it like 100 or 12.5."
    )


def _squared(rows: Rows) -> Rows:
    """Rows of one length, without the empty columns that a spreadsheet adds on either side."""
    width = max(map(len, rows))
    rows = [row + [""] * (width - len(row)) for row in rows]
    filled = [i for i in range(width) if any(row[i].strip() for row in rows)]
    return [[row[i] for i in filled] for row in rows]


def _narrow(cell: str) -> str:
    """Without spaces around it, and with ordinary digits and brackets for full-width ones."""
    return unicodedata.normalize("NFKC", cell).strip()


def _plain(heading: str) -> str:
    return re.sub(r"[\W_]", "", _narrow(heading).casefold())
