"""Cards as the numbers 2 to 11, which is all that the odds depend on. An ace is 11."""

from functools import cache

from reference_engine.cards import Card, Rank
from reference_engine.hands import HandValue

TEN = 10
ACE = 11
CARD_VALUES = range(2, ACE + 1)
NO_CARDS = HandValue(0, soft=False)

# One card to stand for each value.
CARD_WORTH = {value: Card(Rank.ACE if value == ACE else Rank(str(value))) for value in CARD_VALUES}


@cache
def add_card(hand: HandValue, card: int) -> HandValue:
    """The total after one more card.

    >>> add_card(HandValue(18, soft=True), 5)
    HandValue(total=13, soft=False)
    """
    total = hand.total + card
    high_aces = hand.soft + (card == ACE)
    while total > 21 and high_aces > 0:
        total -= 10
        high_aces -= 1
    return HandValue(total, high_aces > 0)


def dealer_stands(hand: HandValue, hits_soft_17: bool) -> bool:
    """The dealer's rule, for a total. A bust dealer draws no more either."""
    return hand.total > 17 or (hand.total == 17 and not (hand.soft and hits_soft_17))
