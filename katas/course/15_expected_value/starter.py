"""Kata 15: what each move is worth, with an infinite deck.

The tasks are in tasks/15_expected_value.md.
"""

from functools import cache

from cards import Rank
from dealer_play import dealer_hits
from hand_values import hand_value, is_blackjack
from player_options import Rules

NAMES = [rank.name.lower() for rank in Rank]  # The next card is any of these, equally often.
BUST = 22  # Stands for every total over 21.


def example_hand(total: int, soft: bool) -> list[str]:
    """Return some cards with this best total, to give to katas 03 and 04."""
    if soft:
        return ["ace"] * (total - 10)
    if total % 2 == 1:
        return ["three", *example_hand(total - 3, soft)]
    return ["two"] * (total // 2)


def next_totals(total: int, soft: bool) -> dict[tuple[int, bool], float]:
    """Return the chance of each (total, soft) that one more card can make."""
    raise NotImplementedError  # Task 1: replace this line with your code.


def dealer_odds(up: str, hits_soft_17: bool) -> dict[int, float]:
    """Return the chance of each final total, given that the dealer has no blackjack."""
    raise NotImplementedError  # Task 2


def stand_value(total: int, up: str, hits_soft_17: bool) -> float:
    """Return the average profit of standing on this total, for each chip bet."""
    raise NotImplementedError  # Task 3


def double_value(total: int, soft: bool, up: str, hits_soft_17: bool) -> float:
    """Return the average profit of doubling, for each chip of the first bet."""
    raise NotImplementedError  # Task 3


def hit_value(total: int, soft: bool, up: str, hits_soft_17: bool) -> float:
    """Return the average profit of taking a card, and then hitting or standing as is best."""
    raise NotImplementedError  # Task 4


def split_value(card: str, up: str, rules: Rules) -> float:
    """Return the average profit of splitting a pair of this card, once."""
    raise NotImplementedError  # Task 5


def move_values(
    cards: list[str], up: str, legal: tuple[str, ...], rules: Rules
) -> dict[str, float]:
    """Return the value of each legal move for this hand."""
    raise NotImplementedError  # Task 5
