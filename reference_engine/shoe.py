"""The shoe: an order of cards that never changes, and how far down it the dealer has got.

Drawing gives a new shoe that shares the same tuple of cards, so no move ever copies them.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import floor
from random import Random

from reference_engine.cards import DECK, Card, parse_card, parse_hand
from reference_engine.errors import OutOfCardsError, ShoeError, quoted
from reference_engine.rules import Rules
from reference_engine.settings import MOST_DECKS, is_whole

LARGEST_SEED = 2**256
MOST_STACKED = 10_000


@dataclass(frozen=True, slots=True)
class Shoe:
    """Cards waiting to be dealt. Make one with `Shoe.shuffled` or `Shoe.stacked`."""

    cards: tuple[Card, ...]
    position: int = 0
    decks: int | None = None
    seed: int | None = None  # None for a stacked shoe.
    shuffle: int = 0  # Which of its seed's shuffles this is.

    @staticmethod
    def shuffled(decks: int | None, seed: int, shuffle: int = 0) -> "Shoe":
        """Shuffle one to eight decks. A seed gives the same order on every Python.

        With `decks=None` the deck is infinite: each card is any of the 52, whatever came before.

        >>> Shoe.shuffled(6, seed=7)
        <Shoe: 312 cards left>
        """
        if decks is not None and not is_whole(decks, 1, MOST_DECKS):
            raise ShoeError(f"A shoe holds 1 to {MOST_DECKS} decks, not {quoted(decks)}.")
        if not is_whole(seed, -LARGEST_SEED, LARGEST_SEED):
            raise ShoeError(f"A seed is a whole number of up to 77 digits, not {quoted(seed)}.")
        random = Random(f"{seed}/{shuffle}")
        cards = _any_cards(random) if decks is None else _fisher_yates(DECK * decks, random)
        return Shoe(cards, 0, decks, seed, shuffle)

    @staticmethod
    def stacked(cards: str | Iterable[Card | str]) -> "Shoe":
        """Put these cards in this order, top card first. They are never shuffled.

        >>> cards, rest = Shoe.stacked("A K 5").draw(2)
        >>> cards, rest.cards_left
        ((A, K), 1)
        """
        stack = []
        for card in parse_hand(cards) if isinstance(cards, str) else cards:
            stack.append(card if isinstance(card, Card) else parse_card(str(card)))
            if len(stack) > MOST_STACKED:
                raise ShoeError(f"A stacked shoe holds at most {MOST_STACKED:,} cards.")
        return Shoe(tuple(stack))

    def __repr__(self) -> str:
        return "<Shoe: infinite>" if self.is_infinite else f"<Shoe: {self.cards_left} cards left>"

    @property
    def is_infinite(self) -> bool:
        return self.seed is not None and self.decks is None

    @property
    def cards_left(self) -> int | None:
        """How many cards have not been drawn, or None if the deck is infinite."""
        return None if self.is_infinite else len(self.cards) - self.position

    @property
    def penetration(self) -> float:
        """The share of the shoe that has been dealt, from 0 to 1. An infinite deck stays at 0."""
        if self.is_infinite:
            return 0.0
        size = len(DECK) * self.decks if self.decks else len(self.cards)
        return min(self.position / size, 1.0) if size else 1.0

    def draw(self, count: int = 1) -> tuple[tuple[Card, ...], "Shoe"]:
        """Return the top cards and the shoe without them, or raise `OutOfCardsError`."""
        if not is_whole(count, 0, MOST_STACKED):
            raise ShoeError(f"Draw 0 to {MOST_STACKED:,} cards, not {quoted(count)}.")
        if self.cards_left is not None and count > self.cards_left:
            raise self._out_of_cards(count, self.cards_left)
        return self.upcoming(count), self.after(count)

    def reshuffled(self) -> "Shoe":
        """Put every card back and take the seed's next shuffle."""
        if self.seed is None:
            raise ShoeError("A stacked shoe has no seed, so it cannot be shuffled.")
        return Shoe.shuffled(self.decks, self.seed, self.shuffle + 1)

    def ready_for(self, rules: Rules) -> "Shoe":
        """The shoe to start a round from: this one, unless the rules call for a shuffle."""
        if self.seed is None:
            return self
        if self.decks != rules.decks:
            raise ShoeError(
                f"The rules have decks = {rules.decks or 'inf'} but the shoe has "
                f"{self.decks or 'inf'}. Make it with Shoe.shuffled(rules.decks, seed)."
            )
        if self.decks is None:
            spent = self.position >= len(self.cards) // 2
        elif rules.fresh_shoe:
            spent = self.position > 0
        else:
            dealt, out_of = rules.cut_card.as_integer_ratio()
            spent = self.position * out_of >= len(DECK) * self.decks * dealt
        return self.reshuffled() if spent else self

    def upcoming(self, count: int) -> tuple[Card, ...]:
        """The first `count` cards of a round that starts here.

        If a shuffled shoe runs out, the discards of earlier rounds are reshuffled and play goes
        on. A stacked shoe raises `OutOfCardsError`, as does one with no discards to turn to.
        """
        end = self.position + count
        cards = self.cards if end <= len(self.cards) else self._refilled(end)
        return cards[self.position : end]

    def after(self, count: int) -> "Shoe":
        """The shoe that is left when a round that starts here has taken `count` cards."""
        end = self.position + count
        cards = self.cards if end <= len(self.cards) else self._refilled(end)
        return Shoe(cards, end, self.decks, self.seed, self.shuffle)

    def _refilled(self, end: int) -> tuple[Card, ...]:
        """The cards, with enough put behind them to reach `end`."""
        cards = self.cards
        while self.is_infinite and len(cards) < end:
            cards += _any_cards(Random(f"{self.seed}/{self.shuffle}/{len(cards)}"))
        if self.decks and len(cards) == len(DECK) * self.decks:
            discards = cards[: self.position]
            cards += _fisher_yates(discards, Random(f"{self.seed}/{self.shuffle}/discards"))
        if end > len(cards):
            raise self._out_of_cards(end - self.position, len(cards) - self.position)
        return cards

    def _out_of_cards(self, needed: int, held: int) -> OutOfCardsError:
        advice = "Stack more cards." if self.seed is None else "Use more decks."
        return OutOfCardsError(
            f"The shoe ran out of cards: {needed} needed, {held} there. {advice}"
        )


# Python promises that `Random.random` repeats across versions, but not that `Random.shuffle` or
# `Random.choices` will. So these two are written out, on `random` alone.


def _fisher_yates(cards: Sequence[Card], random: Random) -> tuple[Card, ...]:
    """Fill each place, from the last down, with any one of the cards not yet placed."""
    order = list(cards)
    for place in range(len(order) - 1, 0, -1):
        pick = floor(random.random() * (place + 1))
        order[place], order[pick] = order[pick], order[place]
    return tuple(order)


def _any_cards(random: Random) -> tuple[Card, ...]:
    """The next stretch of an infinite deck."""
    return tuple(DECK[floor(random.random() * len(DECK))] for _ in range(256))
