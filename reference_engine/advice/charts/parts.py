"""One file's part of a chart, as it was written, and the labels that only a whole file explains.

Alone, `pair 8` may be two eights or two fours, and `18` may be hard or soft.
"""

import re
from itertools import groupby
from typing import NamedTuple

from reference_engine.advice.charts.chart import ROWS, Kind, Play, Row
from reference_engine.advice.charts.spellings import (
    Answer,
    Section,
    read_cell,
    read_file_name,
    read_number,
    read_rows,
    tidy,
)
from reference_engine.advice.errors import ChartError
from reference_engine.advice.totals import ACE
from reference_engine.rules import Rules

_SPLITS = {Answer.YES, *(play for play in Play if "p" in play.lower())}


class Entry(NamedTuple):
    """One cell, with its row's label and the heading above that."""

    label: str
    under: Section
    up: int
    text: str
    line: int | None = None

    @property
    def rows(self) -> list[Row]:
        found = read_rows(self.label, self.under)
        return found[0] if found else []

    @property
    def number(self) -> Row | None:
        return read_number(self.label, self.under)


class Part(NamedTuple):
    """All that one file says."""

    entries: list[Entry]
    name: str = ""
    rules: Rules | None = None
    description: str = ""
    notes: tuple[str, ...] = ()


def under_file_name(entries: list[Entry], stem: str) -> list[Entry]:
    """Take a name such as `soft_totals` as the first heading, unless the file is a whole chart."""
    named = read_file_name(stem)
    rows = {row for entry in entries for row in entry.rows}
    if named is None or {Row(Kind.HARD, 9), Row(Kind.SOFT, 18)} <= rows:
        return entries
    return [each._replace(under=named) if each.under == Section() else each for each in entries]


def with_s_for_soft(entries: list[Entry]) -> list[Entry]:
    """Spell out the labels such as `S18`, if one is `S13`: no pair makes 13."""
    if not any(re.match(r"s ?13\b", tidy(entry.label)) for entry in entries):
        return entries
    split = [re.subn(r"\bs ?(?=\d)", "", tidy(entry.label)) for entry in entries]
    return [
        entry._replace(label=f"soft {rest}") if has_s else entry
        for entry, (rest, has_s) in zip(entries, split, strict=True)
    ]


def with_unsplit_aces_as_soft_12(entries: list[Entry]) -> list[Entry]:
    """`A,A` is a total if it is the only pair among the soft hands, and never splits there."""
    soft = [entry for entry in entries if entry.under == Section(Kind.SOFT)]
    pairs = {entry for entry in soft if any(row.kind is Kind.PAIR for row in entry.rows)}
    if any(each.rows != [Row(Kind.PAIR, ACE)] or read_cell(each.text) in _SPLITS for each in pairs):
        return entries
    return [entry._replace(label="soft 12") if entry in pairs else entry for entry in entries]


def without_impossible_rows(entries: list[Entry]) -> tuple[list[Entry], list[str]]:
    """Set aside the totals that no player decides on, such as hard 3, and name them."""
    twos = "22" if any(tidy(entry.label) == "33" for entry in entries) else None
    kept, impossible = [], []
    for entry in entries:
        row = entry.number
        if row and row.kind is not Kind.PAIR and row not in ROWS and tidy(entry.label) != twos:
            impossible.append(str(row))
        else:
            kept.append(entry)
    return kept, impossible


def with_pairs_by_card(entries: list[Entry]) -> list[Entry]:
    """Label each numbered pair by its card. The numbers are totals if any is from 14 to 20."""
    numbers = [_pair_number(entry) for entry in entries]
    cards: dict[int | None, int] = {}
    if totals := {14, 16, 18, 20}.intersection(numbers):
        if odd := {3, 5, 7, 9, 13}.intersection(numbers):
            raise ChartError(
                f"The pairs are numbered both by a card (pair {min(odd)}) and by their total "
                f"(pair {max(totals)}). Write each with both its cards, like 8,8."
            )
        cards = {total: total // 2 for total in range(2, 23, 2) if total != 12}
    entries = [
        entry._replace(label=f"pair {cards[number]}") if number in cards else entry
        for entry, number in zip(entries, numbers, strict=True)
    ]
    return _with_twelves_told_apart(entries, numbers) if 12 in numbers else entries


def _with_twelves_told_apart(entries: list[Entry], numbers: list[int | None]) -> list[Entry]:
    """Sixes and aces both make 12. It is the one with no other row, or else sixes beside 14."""
    given = {row for entry in entries for row in entry.rows}
    wanted = {card for card in (6, ACE) if Row(Kind.PAIR, card) not in given}
    runs = [(number, len(list(run))) for number, run in groupby(numbers)]
    cards: list[int | None] = []
    for place, (number, length) in enumerate(runs):
        beside = [other for other, _ in runs[max(place - 1, 0) : place + 2]]
        card = min(wanted) if len(wanted) == 1 else 6 if 14 in beside else ACE
        cards += [card if number == 12 else None] * length
    twelves = [card for entry, card in zip(entries, cards, strict=True) if card and entry.up == 2]
    if len(twelves) > len(wanted.intersection(twelves)):
        raise ChartError("Pair 12 could be sixes or aces. Write those rows as 6,6 and A,A.")
    return [
        entry._replace(label=f"pair {card}") if card else entry
        for entry, card in zip(entries, cards, strict=True)
    ]


def _pair_number(entry: Entry) -> int | None:
    row = entry.number
    return row.number if row and row.kind is Kind.PAIR else None
