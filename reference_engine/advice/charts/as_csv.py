"""Charts as CSV, the way people save them: a grid with a column an up card, or a cell a line."""

import csv
import io
import re
from collections.abc import Iterator
from typing import NamedTuple

from reference_engine.advice.charts.chart import ROWS, Chart, Kind, Row
from reference_engine.advice.charts.draft import on_line
from reference_engine.advice.charts.parts import Entry, Part
from reference_engine.advice.charts.spellings import (
    Section,
    read_cell,
    read_column,
    read_heading,
    read_number,
    read_rows,
    tidy,
)
from reference_engine.advice.errors import ChartError
from reference_engine.advice.totals import CARD_WORTH
from reference_engine.errors import quoted

SEPARATORS = ",;\t|"
MOST_LINES = 2_000  # A chart with a cell to a line, and 13 columns, has about 500.
MOST_TITLE_LINES = 100
MOST_COLUMNS = 50

# In a file with a cell to a line, a column's job is told by a word in its name. First fit wins.
_JOBS = {
    "play": "action|play$|move|decision|strategy|advice",
    "up": r"dealer|\bup",
    "kind": "group|type|kind|category|section",
    "pair": "pair",
    "hand": "total|hand|player|row",
}

# What a grid's two sides are called, in a cell of its own above or beside them.
_CAPTION = r"(?:dealer|player|your)(?:'?s)?(?: (?:up[ -]?)?cards?| hands?| totals?| shows)?:?"


class Line(NamedTuple):
    """A line that has something on it, without the empty cells at its end."""

    number: int
    cells: list[str]

    def cell(self, place: int | None) -> str:
        return self.cells[place] if place is not None and place < len(self.cells) else ""


def read_csv(text: str) -> Part:
    """Read a chart in either layout. Titles and notes around it are passed over."""
    separators = sorted(SEPARATORS, key=text.count, reverse=True)
    for separator in separators:
        lines = _split(text, separator)
        for place, line in enumerate(lines[:MOST_TITLE_LINES]):
            if _up_cards(line):
                return Part(_read_grid(lines))
            if jobs := _jobs(line):
                return Part(list(_read_list(lines[place + 1 :], jobs)))
    lines = _split(text, separators[0])
    start = f" Line {lines[0].number} starts with {quoted(lines[0].cells[0])}." if lines else ""
    raise ChartError(
        f"No line names the dealer's up cards, so the columns cannot be told apart.{start} "
        "Begin with hand,2,3,4,5,6,7,8,9,10,A, and label each row, like hard 16."
    )


def write_csv(chart: Chart) -> str:
    """Write the grid. It holds only labels and codes: nothing that a spreadsheet would run."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(["hand", *CARD_WORTH.values()])
    writer.writerows([str(row), *(chart.cells[row, up] for up in CARD_WORTH)] for row in ROWS)
    return text.getvalue()


def _split(text: str, separator: str) -> list[Line]:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    lines = []
    try:
        for cells in reader:
            while cells and not cells[-1].strip():
                cells.pop()
            if cells:
                lines.append(Line(reader.line_num, [cell.strip() for cell in cells[:MOST_COLUMNS]]))
            if len(lines) > MOST_LINES:
                raise ChartError(f"This is too long for a chart: over {MOST_LINES:,} lines.")
    except csv.Error as error:
        raise ChartError(f"Line {reader.line_num} is not CSV: {error}.") from None
    return lines


# A grid.


def _read_grid(lines: list[Line]) -> list[Entry]:
    section, ups = Section(), dict[int, int]()
    entries: list[Entry] = []
    seen: set[tuple[Row, bool]] = set()  # Each row so far, and whether it was about surrender.
    for line in map(_without_captions, lines):
        with on_line(line.number):
            if found := _up_cards(line):
                ups = _check_columns(line, found)
                section = read_heading(" ".join(line.cells[: min(found)])) or section
            elif heading := read_heading(" ".join(line.cells)):
                section = heading
            elif ups:
                # A cell that is merged down a section is saved beside its first row only.
                beside = [read_heading(cell) for cell in line.cells[: min(ups) - 1]]
                section = next(filter(None, beside), section)
                entries += _read_grid_row(line, ups, section, seen)
            elif _looks_like_plays(line.cells):
                raise ChartError("This row comes before the line that names the up cards.")
    return entries


def _without_captions(line: Line) -> Line:
    cells = ["" if re.fullmatch(_CAPTION, tidy(cell)) else cell for cell in line.cells]
    return Line(line.number, cells)


def _up_cards(line: Line) -> dict[int, int]:
    """If this line heads a grid, the up card in each of its places."""
    if len(line.cells) < 7:
        return {}
    ups = {place: up for place, cell in enumerate(line.cells) if (up := read_column(cell))}
    return ups if len(set(ups.values())) >= 7 else {}


def _check_columns(line: Line, ups: dict[int, int]) -> dict[int, int]:
    if len(ups) >= 2 * len(CARD_WORTH):
        raise ChartError("These sections are side by side. Put each one under the last.")
    for place, name in list(enumerate(line.cells))[min(ups) :]:
        # A word after the last up card heads a column of remarks.
        if name and place not in ups and (place < max(ups) or name.isdigit()):
            raise ChartError(
                f"The column {quoted(name)} is not an up card. The columns are 2 to 10 and A."
            )
    # Some files have no cell in the corner, above the rows' labels.
    return {place + 1: up for place, up in ups.items()} if 0 in ups else ups


def _read_grid_row(
    line: Line, ups: dict[int, int], section: Section, seen: set[tuple[Row, bool]]
) -> list[Entry]:
    first, last = min(ups), max(ups)
    label = " ".join(line.cells[:first]).strip()
    # A label such as A,7 falls into two cells if it was saved without quotes.
    both_cards = f"{label},{line.cell(first)}"
    if read_column(line.cell(first)) and read_rows(both_cards, section):
        label, line = both_cards, Line(line.number, line.cells[1:])
    cells = [line.cell(place) for place in ups]
    rows, named = read_rows(label, section) or ([], section)
    if not (rows or _looks_like_plays(cells) or (read_number(label, section) and all(cells))):
        return []  # A title or a note.
    these = {(row, named.surrender) for row in rows}
    if these <= seen and not (read_cell(cells[0]) or any(cells[1:])):
        return []  # A note that starts like a row: "H17", or "Soft 17, dealer stands".
    seen |= these
    if any(read_cell(line.cell(place)) for place in range(first, last + 2) if place not in ups):
        raise ChartError(f"The row {quoted(label)} has more plays than there are up cards.")
    return [Entry(label, section, up, line.cell(place), line.number) for place, up in ups.items()]


def _looks_like_plays(cells: list[str]) -> bool:
    """Nearly a whole row of them, which is more than a key to the codes would have."""
    return sum(read_cell(cell) is not None or cell.isdigit() for cell in cells) >= 9


# A cell to a line.


def _jobs(line: Line) -> dict[str, int]:
    """If this line heads a list of cells, the place of each column that has a job."""
    jobs: dict[str, int] = {}
    for place, cell in enumerate(line.cells if len(line.cells) >= 3 else []):
        fits = [job for job, words in _JOBS.items() if re.search(words, tidy(cell))]
        if fits and len(tidy(cell).split()) <= 3:  # Anything longer is prose.
            jobs.setdefault(fits[0], place)
    return jobs if jobs.keys() >= {"play", "up", "hand"} else {}


def _read_list(lines: list[Line], jobs: dict[str, int]) -> Iterator[Entry]:
    for line in lines:
        kind, hand, pair, column, play = (
            line.cell(jobs.get(job)) for job in ("kind", "hand", "pair", "up", "play")
        )
        up = read_column(column)
        if read_heading(kind) == Section(Kind.PAIR) and read_column(pair):
            hand = pair
        label = f"{kind} {hand}".strip()
        if up is None and read_cell(play) is None:
            continue  # A title, a note, or the line of names again.
        with on_line(line.number):
            if up is None:
                raise ChartError(f"{quoted(column)} in row {quoted(label)} is not an up card.")
        yield Entry(label, Section(), up, play, line.number)
