"""What a hand of cards is worth."""

from collections.abc import Sequence
from typing import NamedTuple

from reference_engine.cards import Card


class HandValue(NamedTuple):
    """A hand's best total. It is soft while an ace still counts 11."""

    total: int
    soft: bool


def hand_value(cards: Sequence[Card]) -> HandValue:
    """Add up the cards, dropping aces from 11 to 1 for as long as the hand would be bust.

    >>> from reference_engine import parse_hand
    >>> hand_value(parse_hand("A 6"))
    HandValue(total=17, soft=True)
    >>> hand_value(parse_hand("K A A"))
    HandValue(total=12, soft=False)
    """
    total = 0
    high_aces = 0
    for card in cards:
        value = card.value
        total += value
        if value == 11:
            high_aces += 1
    while total > 21 and high_aces > 0:
        total -= 10
        high_aces -= 1
    return HandValue(total, high_aces > 0)


def is_natural(cards: Sequence[Card]) -> bool:
    """Is this a blackjack: 21 in two cards?"""
    return len(cards) == 2 and cards[0].value + cards[1].value == 21


def is_bust(cards: Sequence[Card]) -> bool:
    """Is this over 21, even with every ace counted as 1?"""
    return hand_value(cards).total > 21
