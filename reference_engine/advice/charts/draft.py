"""A chart while it is read, from any files in any layout: cells go in, a `Chart` comes out."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import PurePath
from typing import TypeVar

from reference_engine.advice.charts.chart import ROWS, Chart, Kind, Play, Row, cell_name
from reference_engine.advice.charts.parts import (
    Entry,
    Part,
    under_file_name,
    with_pairs_by_card,
    with_s_for_soft,
    with_unsplit_aces_as_soft_12,
    without_impossible_rows,
)
from reference_engine.advice.charts.spellings import Answer, read_cell, read_rows, tidy
from reference_engine.advice.errors import ChartError
from reference_engine.advice.totals import CARD_VALUES, CARD_WORTH, TEN
from reference_engine.errors import quoted

Value = TypeVar("Value")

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


Given = dict[tuple[Row, int], dict[str, Play | Answer]]  # By row and up card, and then by file.

_SECTION_NAMES = {Kind.PAIR: "pairs", Kind.SOFT: "soft hands", Kind.HARD: "hard hands"}


class Draft:
    """The cells read so far. Whatever cannot be read raises `ChartError`, saying where it is."""

    def __init__(self) -> None:
        self._parts: dict[str, Part] = {}
        self._cells: Given = {}
        self._surrenders: Given = {}
        self._impossible: list[str] = []

    def add(self, part: Part, file: str = "") -> None:
        """Take all that one file says."""
        self._parts[file] = part
        entries = under_file_name(with_s_for_soft(part.entries), PurePath(file).stem)
        entries, impossible = without_impossible_rows(with_unsplit_aces_as_soft_12(entries))
        self._impossible += impossible
        if not entries and not impossible:
            raise ChartError("The chart has no rows.")
        for entry in with_pairs_by_card(entries):
            with on_line(entry.line):
                self._add_entry(entry, file)

    def finish(self, name: str) -> Chart:
        """Fill in the obvious rows, settle the cells that lean on others, and look for holes."""
        parts = self._parts.values()
        notes = [note for part in parts for note in part.notes]
        if self._impossible:
            rows = ", ".join(dict.fromkeys(self._impossible))
            notes.append(f"Passed over rows for hands that cannot arise: {rows}.")
        notes += self._fill_in()
        cells: dict[tuple[Row, int], Play] = {}
        for row in ROWS:  # Totals come before pairs, which may lean on them.
            for up in CARD_VALUES:
                cells[row, up] = self._play(row, up, cells.get((row.as_total, up)))
        rules = {file: part.rules for file, part in self._parts.items() if part.rules}
        return Chart(
            next((part.name for part in parts if part.name), name),
            cells,
            _agreed(rules, "the rules") if rules else None,
            next((part.description for part in parts if part.description), ""),
            tuple(notes),
        )

    def _add_entry(self, entry: Entry, file: str) -> None:
        """Take one cell, in the row or rows that its label stands for."""
        found, text = read_rows(entry.label, entry.under), entry.text
        if found is None:
            raise ChartError(
                f"The row {quoted(entry.label)} does not name a hand clearly. "
                "Write it like hard 16, soft 18 or pair 8."
            )
        rows, section = found
        cells = self._surrenders if section.surrender else self._cells
        for row in rows:
            where = cell_name(row, entry.up)
            cell = (
                _read_surrender(text, where) if section.surrender else _read_play(text, row, where)
            )
            first = cells.setdefault((row, entry.up), {}).setdefault(file, cell)
            if first != cell:
                raise ChartError(
                    f"The chart gives two plays for {where}: {first.value.title()} "
                    f"and then {quoted(text)}. Keep one, or label the rows hard, soft and pair."
                )

    def _fill_in(self) -> list[str]:
        """Fill in what may be left out, and say so. Anything else that is missing is refused."""
        given = {row for row, _ in self._cells}
        absent = [kind for kind in _SECTION_NAMES if all(row.kind is not kind for row in given)]
        if absent not in ([], [Kind.PAIR]):
            sections = ", ".join(f"no {_SECTION_NAMES[kind]}" for kind in absent)
            raise self._incomplete(
                f"The chart is incomplete: it has {sections}. "
                "If the rest is in other files, name them all, or their folder."
            )
        unsplit = [row for row in ROWS if row.kind in absent]
        obvious = {row: cell for row, cell in OBVIOUS.items() if row not in {*given, *unsplit}}
        ups = {up for _, up in self._cells}
        for row, cell in (dict.fromkeys(unsplit, Answer.NO) | obvious).items():
            self._cells.update({(row, up): {"": cell} for up in CARD_VALUES})
        self._check_for_holes(given, ups)

        notes = ["The chart has no pairs, so it never splits."] if unsplit else []
        filled: dict[str, list[str]] = {}
        for row, cell in obvious.items():
            meaning = cell.meaning if isinstance(cell, Play) else "play the total"
            filled.setdefault(meaning, []).append(str(row))
        if filled:
            groups = [f"{', '.join(rows)} ({meaning})" for meaning, rows in filled.items()]
            notes.append(f"Filled in rows that the chart leaves out: {'; '.join(groups)}.")
        return notes

    def _check_for_holes(self, rows: set[Row], ups: set[int]) -> None:
        """Name the first hole, and every row and column that the files do not have at all."""
        holes = [(row, up) for row in ROWS for up in CARD_VALUES if (row, up) not in self._cells]
        if holes:
            lacks = [f"no {row}" for row in dict(holes) if row not in rows]
            lacks += [f"no column {CARD_WORTH[up]}" for up in CARD_VALUES if up not in ups]
            whole = f": it has {', '.join(lacks)}" if lacks else ""
            raise self._incomplete(_hole(cell_name(*holes[0]) + whole))

    def _incomplete(self, message: str) -> ChartError:
        if self._impossible:  # One of them may be the missing row, under a wrong label.
            message += f" {quoted(self._impossible[0])} does not name a hand that can be played."
        return ChartError(message)

    def _play(self, row: Row, up: int, total: Play | None) -> Play:
        """The play that the files agree on, however each of them spells it."""
        plays = {file: _settle(cell, row, total) for file, cell in self._cells[row, up].items()}
        answers = self._surrenders.get((row, up))
        if answers and _agreed(answers, f"surrender {cell_name(row, up)}") is Answer.YES:
            plays = {file: play.with_surrender for file, play in plays.items()}
        return _agreed(plays, cell_name(row, up))


@contextmanager
def on_line(number: int | None) -> Iterator[None]:
    """Put the line's number, if there is one, in front of any `ChartError`."""
    try:
        yield
    except ChartError as error:
        raise ChartError(f"Line {number}: {error}" if number else str(error)) from None


def _agreed(by_file: Mapping[str, Value], what: str) -> Value:
    (first_file, first), *others = by_file.items()
    for file, other in others:
        if other != first:
            says = [v.value.title() if isinstance(v, Play | Answer) else v for v in (first, other)]
            raise ChartError(
                f"Two files differ on {what}: {first_file} has {says[0]}, "
                f"and {file} has {says[1]}. Keep one, or name each file after its section."
            )
    return first


def _read_play(text: str, row: Row, where: str) -> Play | Answer:
    cell = read_cell(text)
    if not tidy(text):
        raise ChartError(_hole(where))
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


def _hole(where: str) -> str:
    return f"The chart has a hole at {where}. Fill it in with {_CODES}."
