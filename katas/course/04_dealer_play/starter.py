"""Kata 04: the dealer's rule. The tasks are in tasks/04_dealer_play.md."""

from hand_values import hand_value


def dealer_hits(cards: list[str], hits_soft_17: bool) -> bool:
    """Return whether a dealer holding these cards must take another."""
    raise NotImplementedError  # Tasks 1 and 2: replace this line with your code.


def play_dealer(cards: list[str], shoe: list[str], hits_soft_17: bool) -> list[str]:
    """Return the dealer's final hand. Raise ValueError if the shoe runs out first."""
    raise NotImplementedError  # Tasks 3 and 4
