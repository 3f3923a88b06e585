"""Kata 14: a strategy kept as data."""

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


def read_row(line: str) -> Chart:
    """Return the cells of one line of a chart. Raise ChartError if it makes no sense."""
    words = line.split()
    if len(words) != 2 + len(UP_CARDS) or words[0] not in ROWS:
        raise ChartError(f"a row is hard, soft or pair, a number and ten codes: {line!r}")
    kind, span, *codes = words
    for code in codes:
        if code not in (PAIR_CODES if kind == "pair" else TOTAL_CODES):
            raise ChartError(f"{code!r} is not a code for a {kind} row: {line!r}")
    return {
        (kind, number, up): codes[column]
        for number in _numbers(kind, span)
        for column, up in enumerate(UP_CARDS)
    }


def _numbers(kind: str, span: str) -> range:
    """Return the numbers that "9" or "13-16" stands for."""
    ends = span.split("-")
    if len(ends) <= 2 and all(end.isdecimal() and int(end) in ROWS[kind] for end in ends):
        numbers = range(int(ends[0]), int(ends[-1]) + 1)
        if numbers:
            return numbers
    raise ChartError(f"a chart has no row {kind} {span}")


def load_chart(text: str) -> Chart:
    """Return every cell of a chart. Raise ChartError if a row is wrong, repeated or missing."""
    chart: Chart = {}
    for line in text.splitlines():
        if line.strip() and not line.strip().startswith("#"):
            row = read_row(line)
            if any(cell in chart for cell in row):
                raise ChartError(f"this repeats an earlier row: {line!r}")
            chart |= row
    for kind, numbers in ROWS.items():
        for number in numbers:
            if (kind, number, UP_CARDS[0]) not in chart:
                raise ChartError(f"the row {kind} {number} is missing")
    return chart


def choose(chart: Chart, cards: list[str], up: str, legal: tuple[str, ...]) -> str:
    """Return the legal move that the chart likes best for this hand against this up card."""
    if "decline" in legal:
        return "decline"
    total, soft = hand_value(cards)
    wishes = TOTAL_CODES[chart["soft" if soft else "hard", total, parse_card(up)]]
    if "split" in legal:
        wishes = PAIR_CODES[chart["pair", parse_card(cards[0]), parse_card(up)]] + wishes
    for move in wishes:
        if move in legal:
            return move
    return "stand"
