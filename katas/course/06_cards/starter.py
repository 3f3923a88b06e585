"""Kata 06: cards as values of their own. The tasks are in tasks/06_cards.md."""

from dataclasses import dataclass
from enum import Enum

from card_parsing import parse_card


class Rank(Enum):
    """The thirteen ranks, each with the mark in a card's corner."""

    ACE = "A"
    TWO = "2"
    THREE = "3"
    FOUR = "4"
    FIVE = "5"
    SIX = "6"
    SEVEN = "7"
    EIGHT = "8"
    NINE = "9"
    TEN = "10"
    JACK = "J"
    QUEEN = "Q"
    KING = "K"


class Suit(Enum):
    """The four suits, each with its letter."""

    SPADES = "S"
    HEARTS = "H"
    DIAMONDS = "D"
    CLUBS = "C"


SUIT_SYMBOLS = {"♠": Suit.SPADES, "♥": Suit.HEARTS, "♦": Suit.DIAMONDS, "♣": Suit.CLUBS}

# What each mark in a card's text stands for, such as "Q" for Rank.QUEEN and "H" for Suit.HEARTS.
RANK_MARKS = {rank.value: rank for rank in Rank} | {"T": Rank.TEN}
SUIT_MARKS = {suit.value: suit for suit in Suit} | SUIT_SYMBOLS


@dataclass  # Task 3 changes this line.
class Card:
    """One card. The suit may be left out, since no rule of blackjack looks at it."""

    rank: Rank
    suit: Suit | None = None

    def __repr__(self) -> str:
        """How Python shows a card, such as 10H."""
        if self.suit is None:
            return self.rank.value
        return self.rank.value + self.suit.value

    @property
    def name(self) -> str:
        """The word that katas 01 to 05 use for this card, such as "ten"."""
        raise NotImplementedError  # Task 1: replace this line with your code.

    @property
    def value(self) -> int:
        """What the card is worth, with an ace as 11."""
        raise NotImplementedError  # Task 1


def names(cards: list[Card] | tuple[Card, ...]) -> list[str]:
    """Return the cards' names, ready for the functions of katas 03 to 05."""
    raise NotImplementedError  # Task 2


def new_deck() -> list[Card]:
    """Return the 52 cards in order: ace to king of spades, then hearts, diamonds and clubs."""
    raise NotImplementedError  # Task 2


def read_card(text: str) -> Card:
    """Return the card that the text spells. Raise ValueError if it spells none."""
    raise NotImplementedError  # Task 4


def read_cards(text: str) -> list[Card]:
    """Return the cards in a text such as "AS 10h K". Raise ValueError if a word is not a card."""
    raise NotImplementedError  # Task 5
