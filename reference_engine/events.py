"""What happened during a deal or a move, in order.

An event holds only what everyone at the table can see, so events are safe to show to any player.
"""

from dataclasses import dataclass

from reference_engine.cards import Card
from reference_engine.moves import Move
from reference_engine.seats import Hand, HandResult, InsuranceResult


@dataclass(frozen=True, slots=True)
class Shuffled:
    """The round is dealt from a newly shuffled shoe."""


@dataclass(frozen=True, slots=True)
class DiscardsReshuffled:
    """The shoe ran out in the middle of the round, which goes on with the discards."""


@dataclass(frozen=True, slots=True)
class RoundDealt:
    """Each seat got two cards. So did the dealer, one of them face down."""

    hands: tuple[Hand, ...]
    up_card: Card


@dataclass(frozen=True, slots=True)
class CardDealt:
    """One more card went to a hand: on a hit, on a double or after a split."""

    seat: int
    hand: int
    card: Card


@dataclass(frozen=True, slots=True)
class DealerDrew:
    """The dealer took a third or later card."""

    card: Card


@dataclass(frozen=True, slots=True)
class DealerPeeked:
    """The dealer, showing an ace or a ten, checked for a natural."""

    natural: bool


@dataclass(frozen=True, slots=True)
class MoveMade:
    """A player played a hand or answered a question."""

    seat: int
    hand: int
    move: Move


@dataclass(frozen=True, slots=True)
class HoleCardTurned:
    """Nobody has a move left, and the dealer showed the second card."""

    card: Card


# A round ends with its results: one for each insurance bet, then one for each hand.
Event = (
    Shuffled
    | DiscardsReshuffled
    | RoundDealt
    | CardDealt
    | DealerDrew
    | DealerPeeked
    | MoveMade
    | HoleCardTurned
    | InsuranceResult
    | HandResult
)
