"""Kata 05: who won, and how much. The tasks are in tasks/05_settlement.md."""

from hand_values import hand_value, is_blackjack, is_bust


def outcome(player: list[str], dealer: list[str]) -> str:
    """Return "blackjack", "win", "dealer_bust", "push", "lose" or "bust"."""
    raise NotImplementedError  # Tasks 1 to 3: replace this line with your code.


def payout(outcome: str, bet: int, rake_percent: int = 0) -> int:
    """Return the chips that come back to the player, stake included."""
    raise NotImplementedError  # Tasks 4 and 5
