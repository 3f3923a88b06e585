"""Kata 02: a friend's opening strategy. The tasks are in tasks/02_first_turn.md."""

from card_parsing import parse_card


def first_turn(card1: str, card2: str, dealer_card: str) -> str:
    """Return "H" (hit), "S" (stand), "P" (split) or "W" (win at once)."""
    raise NotImplementedError  # Replace this line with your code.
