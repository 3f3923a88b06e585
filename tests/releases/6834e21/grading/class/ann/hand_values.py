"""Kata 03: what a hand is worth."""

from card_parsing import parse_card


def hand_value(cards: list[str]) -> tuple[int, bool]:
    """Return the hand's best total, and whether an ace still counts 11."""
    total = 0
    high_aces = 0
    for card in cards:
        total += parse_card(card)
        if card == "ace":
            high_aces += 1

    for _ in range(high_aces):
        if total > 21:
            total -= 10
            high_aces -= 1
    return total, high_aces > 0


def is_blackjack(cards: list[str]) -> bool:
    """Return whether the hand is 21 in exactly two cards."""
    total, _ = hand_value(cards)
    return total == 21 and len(cards) == 2


def is_bust(cards: list[str]) -> bool:
    """Return whether even the hand's best total is over 21."""
    total, _ = hand_value(cards)
    return total > 21
