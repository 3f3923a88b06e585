"""Kata 05: who won, and how much."""

from hand_values import hand_value, is_blackjack, is_bust


def outcome(player: list[str], dealer: list[str]) -> str:
    """Return "blackjack", "win", "dealer_bust", "push", "lose" or "bust"."""
    if is_bust(player):
        return "bust"
    if is_blackjack(player) and is_blackjack(dealer):
        return "push"
    if is_blackjack(player):
        return "blackjack"
    if is_blackjack(dealer):
        return "lose"
    if is_bust(dealer):
        return "dealer_bust"

    player_total, _ = hand_value(player)
    dealer_total, _ = hand_value(dealer)
    if player_total > dealer_total:
        return "win"
    if player_total < dealer_total:
        return "lose"
    return "push"


def payout(outcome: str, bet: int, rake_percent: int = 0) -> int:
    """Return the chips that come back to the player, stake included."""
    if outcome == "lose" or outcome == "bust":
        return 0
    if outcome == "push":
        return bet

    winnings = bet
    if outcome == "blackjack":
        winnings = bet * 3 // 2
    rake = winnings * rake_percent // 100
    return bet + winnings - rake
