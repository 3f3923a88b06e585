"""Kata 14: a strategy kept as data. The tasks are in tasks/14_strategy_chart.md."""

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
    raise NotImplementedError  # Tasks 1 and 2: replace this line with your code.


def load_chart(text: str) -> Chart:
    """Return every cell of a chart. Raise ChartError if a row is wrong, repeated or missing."""
    raise NotImplementedError  # Task 3


def choose(chart: Chart, cards: list[str], up: str, legal: tuple[str, ...]) -> str:
    """Return the legal move that the chart likes best for this hand against this up card."""
    raise NotImplementedError  # Tasks 4 and 5
