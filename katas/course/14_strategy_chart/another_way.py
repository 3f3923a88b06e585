"""Kata 14: a strategy kept as data. The tasks are in tasks/14_strategy_chart.md."""

import re
from collections import Counter
from itertools import product

from card_parsing import parse_card
from hand_values import hand_value

# The best play with six decks under the default rules of kata 12. It still loses, slowly.
BASIC_STRATEGY = """
# up card:  2  3  4  5  6  7  8  9  10 A
hard 4-8    H  H  H  H  H  H  H  H  H  H
hard 9      H  D  D  D  D  H  H  H  H  H
hard 10     D  D  D  D  D  D  D  D  H  H
hard 11     D  D  D  D  D  D  D  D  D  H
hard 12     H  H  S  S  S  H  H  H  H  H
hard 13-14  S  S  S  S  S  H  H  H  H  H
hard 15     S  S  S  S  S  H  H  H  R  H
hard 16     S  S  S  S  S  H  H  R  R  R
hard 17-21  S  S  S  S  S  S  S  S  S  S

soft 12     H  H  H  H  D  H  H  H  H  H
soft 13-14  H  H  H  D  D  H  H  H  H  H
soft 15-16  H  H  D  D  D  H  H  H  H  H
soft 17     H  D  D  D  D  H  H  H  H  H
soft 18     S  Ds Ds Ds Ds S  S  H  H  H
soft 19-21  S  S  S  S  S  S  S  S  S  S

pair 2-3    P  P  P  P  P  P  -  -  -  -
pair 4      -  -  -  P  P  -  -  -  -  -
pair 5      -  -  -  -  -  -  -  -  -  -
pair 6      P  P  P  P  P  -  -  -  -  -
pair 7      P  P  P  P  P  P  -  -  -  -
pair 8      P  P  P  P  P  P  P  P  P  P
pair 9      P  P  P  P  P  -  P  P  -  -
pair 10     -  -  -  -  -  -  -  -  -  -
pair 11     P  P  P  P  P  P  P  P  P  P
"""

# What each code asks for, first choice first.
TOTAL_CODES = {
    "H": ["hit"],
    "S": ["stand"],
    "D": ["double", "hit"],
    "Ds": ["double", "stand"],
    "R": ["surrender", "hit"],
    "Rs": ["surrender", "stand"],
}
PAIR_CODES = {"P": ["split"], "Rp": ["surrender", "split"], "-": []}

ROWS = {"hard": range(4, 22), "soft": range(12, 22), "pair": range(2, 12)}
UP_CARDS = range(2, 12)

Chart = dict[tuple[str, int, int], str]  # From (kind, number, up card's value) to a code.


class ChartError(ValueError):
    """The text is not a complete and sensible chart."""


# A kind, a number, perhaps a dash and another number, and ten more words.
ROW_SHAPE = re.compile(r"(hard|soft|pair)\s+([0-9]+)(?:-([0-9]+))?((?:\s+\S+){10})")


def read_row(line: str) -> Chart:
    """Return the cells of one line of a chart. Raise ChartError if it makes no sense."""
    found = ROW_SHAPE.fullmatch(line.strip())
    if found is None:
        raise ChartError(f"not a row: {line!r}")
    kind, codes = found[1], found[4].split()
    low, high = int(found[2]), int(found[3] or found[2])
    if not min(ROWS[kind]) <= low <= high <= max(ROWS[kind]):
        raise ChartError(f"there is no such row: {line!r}")
    if unknown := set(codes).difference(PAIR_CODES if kind == "pair" else TOTAL_CODES):
        raise ChartError(f"unknown codes {sorted(unknown)} in {line!r}")
    return {
        (kind, number, up): code
        for number, (up, code) in product(range(low, high + 1), zip(UP_CARDS, codes, strict=True))
    }


def load_chart(text: str) -> Chart:
    """Return every cell of a chart. Raise ChartError if a row is wrong, repeated or missing."""
    lines = [line.strip() for line in text.splitlines()]
    rows = [read_row(line) for line in lines if line and not line.startswith("#")]
    # Missing and repeated are one fault: a cell that is not given exactly once.
    times = Counter(cell for row in rows for cell in row)
    for kind, numbers in ROWS.items():
        for number, up in product(numbers, UP_CARDS):
            if times[kind, number, up] != 1:
                raise ChartError(f"{kind} {number} is given {times[kind, number, up]} times")
    return {cell: code for row in rows for cell, code in row.items()}


def choose(chart: Chart, cards: list[str], up: str, legal: tuple[str, ...]) -> str:
    """Return the legal move that the chart likes best for this hand against this up card."""
    if "decline" in legal:
        return "decline"
    # Write down every wish, best first, and then grant the first that is legal.
    column = parse_card(up)
    total, soft = hand_value(cards)
    wishes: list[str] = []
    if "split" in legal:
        wishes += PAIR_CODES[chart["pair", parse_card(cards[0]), column]]
    wishes += TOTAL_CODES[chart["soft" if soft else "hard", total, column]]
    return next((move for move in wishes if move in legal), "stand")
