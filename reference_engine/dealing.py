"""Dealing cards to players, for any game. Nothing here knows what a card is."""

from collections.abc import Callable, Sequence
from enum import StrEnum
from typing import Any, Generic, NamedTuple, TypeVar

from reference_engine.errors import DealingError, OutOfCardsError, quoted

AnyCard = TypeVar("AnyCard")

MOST_PLAYERS = 10_000


class DealMode(StrEnum):
    """The ways to go round the table."""

    CARD_AT_A_TIME = "card_at_a_time"
    HAND_AT_A_TIME = "hand_at_a_time"
    UNTIL_EMPTY = "until_empty"


class Dealt(NamedTuple, Generic[AnyCard]):
    """One hand for each player, in order, and the rest of the deck."""

    hands: tuple[tuple[AnyCard, ...], ...]
    rest: tuple[AnyCard, ...]

    @property
    def players(self) -> int:
        return len(self.hands)

    @property
    def cards_dealt(self) -> int:
        return sum(len(hand) for hand in self.hands)

    @property
    def cards_left(self) -> int:
        return len(self.rest)


def deal_cards(
    deck: Sequence[AnyCard],
    players: int,
    cards_each: int | None = None,
    mode: DealMode | str = DealMode.CARD_AT_A_TIME,
    sort_by: Callable[[AnyCard], Any] | None = None,
) -> Dealt[AnyCard]:
    """Deal from the front of the deck, which is left as it was.

    `until_empty` goes a card at a time and ignores `cards_each`. `sort_by` is a key to sort each
    hand by. Too short a deck raises `OutOfCardsError`, and a senseless setting `DealingError`.

    >>> deal_cards([1, 2, 3, 4, 5], players=2, cards_each=2)
    Dealt(hands=((1, 3), (2, 4)), rest=(5,))
    >>> deal_cards([1, 2, 3, 4, 5], players=2, cards_each=2, mode="hand_at_a_time").hands
    ((1, 2), (3, 4))
    >>> deal_cards([1, 2, 3, 4, 5], players=2, mode="until_empty").hands
    ((1, 3, 5), (2, 4))
    """
    if type(players) is not int or not 1 <= players <= MOST_PLAYERS:
        raise DealingError(f"Deal to 1 to {MOST_PLAYERS:,} players, not {quoted(players)}.")
    cards = tuple(deck)
    if mode == "until_empty":
        needed = len(cards)
    elif mode not in ("card_at_a_time", "hand_at_a_time"):
        raise DealingError(f"{quoted(mode)} is not a way to deal. Use {', '.join(DealMode)}.")
    elif type(cards_each) is not int or cards_each < 1:
        raise DealingError(f"cards_each must be a whole number from 1, not {quoted(cards_each)}.")
    else:
        needed = players * cards_each
    if needed > len(cards):
        raise OutOfCardsError(f"This deal needs {needed} cards, and the deck has {len(cards)}.")

    if mode == "hand_at_a_time":
        size = needed // players
        hands = [cards[first : first + size] for first in range(0, needed, size)]
    else:
        hands = [cards[first:needed:players] for first in range(players)]
    if sort_by is not None:
        hands = [tuple(sorted(hand, key=sort_by)) for hand in hands]
    return Dealt(tuple(hands), cards[needed:])
