"""Kata 07: the shoe that the cards are dealt from. The tasks are in tasks/07_shoe.md."""

from random import Random

from cards import Card, new_deck


class OutOfCardsError(ValueError):
    """A card was needed, and none was left."""


def shuffled(cards: list[Card], rng: Random) -> list[Card]:
    """Return the cards in a new list, with every order equally likely."""
    raise NotImplementedError  # Task 1: replace this line with your code.


class Shoe:
    """Several decks shuffled together. All of its luck comes from `rng`."""

    def __init__(self, decks: int, rng: Random, cut_percent: int = 75) -> None:
        """Start full and shuffled. Raise ValueError for an impossible setting."""
        raise NotImplementedError  # Task 2

    def __len__(self) -> int:
        """Return how many cards are left. `len(shoe)` calls this."""
        raise NotImplementedError  # Task 2

    def remaining(self) -> list[Card]:
        """Return a new list of the cards that are left, top card first."""
        raise NotImplementedError  # Task 2

    def draw(self) -> Card:
        """Take the top card out. Raise OutOfCardsError if there is none."""
        raise NotImplementedError  # Task 3

    def stack(self, cards: list[Card]) -> None:
        """Put extra cards on top, so that a test can choose what is dealt next."""
        raise NotImplementedError  # Task 3

    def needs_shuffle(self) -> bool:
        """Return whether the cut card has been reached."""
        raise NotImplementedError  # Task 4

    def shuffle(self) -> None:
        """Go back to the full decks, in a new order."""
        raise NotImplementedError  # Task 4
