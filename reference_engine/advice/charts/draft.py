"""A chart while it is being read, whatever the file's layout: cells go in, a `Chart` comes out."""

from reference_engine.advice.charts.chart import ROWS, Chart, Kind, Play, Row, cell_name
from reference_engine.advice.charts.spellings import Answer, Section, read_cell, read_rows, tidy
from reference_engine.advice.errors import ChartError
from reference_engine.advice.totals import CARD_VALUES, TEN
from reference_engine.errors import quoted
from reference_engine.rules import Rules

# Rows that charts leave out because nobody needs telling. Any other missing row is a hole.
OBVIOUS: dict[Row, Play | Answer] = {
    **{Row(Kind.HARD, total): Play.HIT for total in range(4, 8)},
    **{Row(Kind.HARD, total): Play.STAND for total in range(18, 22)},
    Row(Kind.SOFT, 12): Play.HIT,
    Row(Kind.SOFT, 20): Play.STAND,
    Row(Kind.SOFT, 21): Play.STAND,
    Row(Kind.PAIR, 5): Answer.NO,
    Row(Kind.PAIR, TEN): Answer.NO,
}

_CODES = "H, S, D, Ds, P, Pd, Rh, Rs or Rp"


class Draft:
    """The cells read so far. Whatever cannot be read raises `ChartError`, saying where it is."""

    def __init__(self) -> None:
        self.notes: list[str] = []
        self._cells: dict[tuple[Row, int], Play | Answer] = {}
        self._surrenders: dict[tuple[Row, int], Play | Answer] = {}

    def add(self, label: str, under: Section, up: int, text: str) -> None:
        """Take one cell, in the row or rows that `label` stands for."""
        found = read_rows(label, under)
        if found is None:
            raise ChartError(
                f"The row {quoted(label)} does not name a hand clearly. "
                "Write it like hard 16, soft 18 or pair 8."
            )
        rows, section = found
        cells = self._surrenders if section.surrender else self._cells
        for row in rows:
            where = cell_name(row, up)
            cell = (
                _read_surrender(text, where) if section.surrender else _read_play(text, row, where)
            )
            if cells.setdefault((row, up), cell) != cell:
                raise ChartError(
                    f"The chart gives two plays for {where}: {cells[row, up].value.title()} "
                    f"and then {quoted(text)}. Keep one, or label the rows hard, soft and pair."
                )

    def has(self, label: str, under: Section) -> bool:
        """Have the rows that `label` stands for been read already?"""
        rows, section = read_rows(label, under) or ([], under)
        cells = self._surrenders if section.surrender else self._cells
        return bool(rows) and all((row, TEN) in cells for row in rows)

    def finish(self, name: str, rules: Rules | None = None, description: str = "") -> Chart:
        """Fill in the obvious rows, settle the cells that lean on others, and look for holes."""
        if not self._cells:
            raise ChartError("The chart has no rows.")
        self._fill_obvious_rows()
        cells: dict[tuple[Row, int], Play] = {}
        for row in ROWS:  # Totals come before pairs, which may lean on them.
            for up in CARD_VALUES:
                if (row, up) not in self._cells:
                    raise _hole(cell_name(row, up))
                play = _settle(self._cells[row, up], row, cells.get((row.as_total, up)))
                surrenders = self._surrenders.get((row, up)) is Answer.YES
                cells[row, up] = play.with_surrender if surrenders else play
        return Chart(name, cells, rules, description, tuple(self.notes))

    def _fill_obvious_rows(self) -> None:
        given = {row for row, _ in self._cells}
        filled: dict[str, list[str]] = {}
        for row, cell in OBVIOUS.items():
            if row not in given:
                self._cells.update({(row, up): cell for up in CARD_VALUES})
                meaning = cell.meaning if isinstance(cell, Play) else "play the total"
                filled.setdefault(meaning, []).append(str(row))
        if filled:
            groups = [f"{', '.join(rows)} ({meaning})" for meaning, rows in filled.items()]
            self.notes.append(f"Filled in rows that the chart leaves out: {'; '.join(groups)}.")


def _read_play(text: str, row: Row, where: str) -> Play | Answer:
    cell = read_cell(text)
    if not tidy(text):
        raise _hole(where)
    if cell is None:
        raise ChartError(f"{quoted(text)} at {where} is not a play. Write {_CODES}.")
    if cell in (Answer.YES, Answer.NO) and row.kind is not Kind.PAIR:
        raise ChartError(f"{quoted(text)} at {where} fits only a pair's row. Write {_CODES}.")
    return Play.SPLIT if cell is Answer.YES else cell


def _read_surrender(text: str, where: str) -> Answer:
    cell = read_cell(text)
    if cell is Answer.NO or tidy(text) in ("", "-"):
        return Answer.NO
    if isinstance(cell, Answer) or (cell is not None and cell is cell.with_surrender):
        return Answer.YES
    raise ChartError(f"{quoted(text)} at surrender {where} is not an answer. Write Y or N.")


def _settle(cell: Play | Answer, row: Row, total: Play | None) -> Play:
    """Turn a cell into a play. For a pair, `total` is the play for its total."""
    if cell is Play.SPLIT_IF_DAS_OR_HIT and total is Play.HIT:
        return Play.SPLIT_IF_DAS  # It says the same, in a code that more programs read.
    if isinstance(cell, Play):
        return cell
    if total is None:  # A bare "surrender" on a total, which is otherwise played as usual.
        stands = row.kind is Kind.HARD and row.number >= 17
        return Play.SURRENDER_OR_STAND if stands else Play.SURRENDER_OR_HIT
    if cell is Answer.NO:
        return total
    return Play.SURRENDER_OR_SPLIT if row.number == 8 else total.with_surrender


def _hole(where: str) -> ChartError:
    return ChartError(f"The chart has a hole at {where}. Fill it in with {_CODES}.")
