"""The dealer's rule. The dealer has no choices, and never looks at the players' cards."""

from collections.abc import Callable, Sequence

from reference_engine.cards import Card
from reference_engine.hands import hand_value


def dealer_hits(cards: Sequence[Card], hits_soft_17: bool) -> bool:
    """The dealer draws below 17, and at some tables on a soft 17 too.

    >>> from reference_engine import parse_hand
    >>> dealer_hits(parse_hand("A 6"), hits_soft_17=True)
    True
    >>> dealer_hits(parse_hand("10 6 A"), hits_soft_17=True)
    False
    """
    total, soft = hand_value(cards)
    return total < 17 or (total == 17 and soft and hits_soft_17)


def play_dealer(
    cards: Sequence[Card], draw: Callable[[], Card], hits_soft_17: bool
) -> tuple[Card, ...]:
    """Return the dealer's final hand, calling `draw` for each new card.

    If the cards run out, the error from `draw` gets through: the dealer never stops short.
    """
    hand = tuple(cards)
    while dealer_hits(hand, hits_soft_17):
        hand += (draw(),)
    return hand
