"""Kata 06: cards as values of their own, another way."""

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


@dataclass(frozen=True)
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
        return self.rank.name.lower()

    @property
    def value(self) -> int:
        """What the card is worth, with an ace as 11."""
        return parse_card(self.name)


def names(cards: list[Card] | tuple[Card, ...]) -> list[str]:
    """Return the cards' names, ready for the functions of katas 03 to 05."""
    return [card.name for card in cards]


def new_deck() -> list[Card]:
    """Return the 52 cards in order: ace to king of spades, then hearts, diamonds and clubs."""
    return [Card(rank, suit) for suit in Suit for rank in Rank]


def every_spelling() -> dict[str, Card]:
    """Return every way to write a card. There are few enough to list, so nothing is parsed."""
    ranks = {"T": Rank.TEN, "t": Rank.TEN}
    for rank in Rank:
        ranks[rank.value] = rank
        ranks[rank.value.lower()] = rank

    suits: dict[str, Suit | None] = {"": None}
    suits.update(SUIT_SYMBOLS)
    for suit in Suit:
        suits[suit.value] = suit
        suits[suit.value.lower()] = suit

    spellings = {}
    for mark in ranks:
        for letter in suits:
            spellings[mark + letter] = Card(ranks[mark], suits[letter])

    # The stretch: Unicode's pictures of cards are in the order of a new deck, with gaps.
    picture = 0x1F0A1
    for card in new_deck():
        spellings[chr(picture)] = card
        picture += 1
        if card.rank == Rank.JACK:
            picture += 1  # Step over the knight.
        if card.rank == Rank.KING:
            picture += 2  # Step over the end of the row.
    return spellings


SPELLINGS = every_spelling()


def read_card(text: str) -> Card:
    """Return the card that the text spells. Raise ValueError if it spells none."""
    word = text.strip()
    if word not in SPELLINGS:
        raise ValueError(f"not a card: {text!r}")
    return SPELLINGS[word]


def read_cards(text: str) -> list[Card]:
    """Return the cards in a text such as "AS 10h K". Raise ValueError if a word is not a card."""
    return [read_card(word) for word in text.split()]
