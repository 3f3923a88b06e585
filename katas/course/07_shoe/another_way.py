"""Kata 07: the shoe that the cards are dealt from, another way."""

from random import Random

from cards import Card, new_deck


class OutOfCardsError(ValueError):
    """A card was needed, and none was left."""


def shuffled(cards: list[Card], rng: Random) -> list[Card]:
    """Return the cards in a new list, with every order equally likely."""
    # Each card takes a random place, perhaps the new one at the end. The card that was there
    # moves to the end. If the pile was fairly shuffled before, it still is.
    pile: list[Card] = []
    for card in cards:
        pile.append(card)
        place = rng.randrange(len(pile))
        pile[place], pile[-1] = pile[-1], pile[place]
    return pile


class Shoe:
    """Several decks shuffled together. All of its luck comes from `rng`."""

    def __init__(self, decks: int, rng: Random, cut_percent: int = 75) -> None:
        """Start full and shuffled. Raise ValueError for an impossible setting."""
        if decks < 1:
            raise ValueError("a shoe needs at least one deck")
        if not 0 <= cut_percent <= 100:
            raise ValueError("the cut must be from 0 to 100 percent")
        self._full = new_deck() * decks
        self._rng = rng
        self._cut_percent = cut_percent
        self._cards = shuffled(self._full, rng)
        self._top = 0  # Drawing removes nothing. It only moves this position along.

    def __len__(self) -> int:
        """Return how many cards are left. `len(shoe)` calls this."""
        return len(self._cards) - self._top

    def remaining(self) -> list[Card]:
        """Return a new list of the cards that are left, top card first."""
        return self._cards[self._top :]

    def draw(self) -> Card:
        """Take the top card out. Raise OutOfCardsError if there is none."""
        if len(self) == 0:
            raise OutOfCardsError("the shoe is empty")
        self._top += 1
        return self._cards[self._top - 1]

    def stack(self, cards: list[Card]) -> None:
        """Put extra cards on top, so that a test can choose what is dealt next."""
        self._cards = cards + self.remaining()
        self._top = 0

    def needs_shuffle(self) -> bool:
        """Return whether the cut card has been reached."""
        return 100 * len(self) <= (100 - self._cut_percent) * len(self._full)

    def shuffle(self) -> None:
        """Go back to the full decks, in a new order."""
        self._cards = shuffled(self._full, self._rng)
        self._top = 0
