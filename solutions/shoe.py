"""Kata 07: the shoe that the cards are dealt from."""

from random import Random

from cards import Card, new_deck


class OutOfCardsError(ValueError):
    """A card was needed, and none was left."""


def shuffled(cards: list[Card], rng: Random) -> list[Card]:
    """Return the cards in a new list, with every order equally likely."""
    left = list(cards)
    order = []
    while left:
        order.append(left.pop(rng.randrange(len(left))))
    return order


class Shoe:
    """Several decks shuffled together. All of its luck comes from `rng`."""

    def __init__(self, decks: int, rng: Random, cut_percent: int = 75) -> None:
        """Start full and shuffled. Raise ValueError for an impossible setting."""
        if decks < 1:
            raise ValueError(f"a shoe needs at least one deck, not {decks}")
        if not 0 <= cut_percent <= 100:
            raise ValueError(f"the cut card goes from 0 to 100 percent deep, not {cut_percent}")
        self._every_card = new_deck() * decks
        self._rng = rng
        self._cut_percent = cut_percent
        self._cards = shuffled(self._every_card, rng)

    def __len__(self) -> int:
        """Return how many cards are left. `len(shoe)` calls this."""
        return len(self._cards)

    def remaining(self) -> list[Card]:
        """Return a new list of the cards that are left, top card first."""
        return list(self._cards)

    def draw(self) -> Card:
        """Take the top card out. Raise OutOfCardsError if there is none."""
        if not self._cards:
            raise OutOfCardsError("the shoe is empty")
        return self._cards.pop(0)

    def stack(self, cards: list[Card]) -> None:
        """Put extra cards on top, so that a test can choose what is dealt next."""
        self._cards = cards + self._cards

    def needs_shuffle(self) -> bool:
        """Return whether the cut card has been reached."""
        size = len(self._every_card)
        return (size - len(self)) * 100 >= size * self._cut_percent

    def shuffle(self) -> None:
        """Go back to the full decks, in a new order."""
        self._cards = shuffled(self._every_card, self._rng)
