"""Kata 03: what a hand is worth. The tasks are in tasks/03_hand_values.md."""

from card_parsing import parse_card


def hand_value(cards: list[str]) -> tuple[int, bool]:
    """Return the hand's best total, and whether an ace still counts 11."""
    raise NotImplementedError  # Tasks 1 to 3: replace this line with your code.


def is_blackjack(cards: list[str]) -> bool:
    """Return whether the hand is 21 in exactly two cards."""
    raise NotImplementedError  # Task 4


def is_bust(cards: list[str]) -> bool:
    """Return whether even the hand's best total is over 21."""
    raise NotImplementedError  # Task 4
