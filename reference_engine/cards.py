"""Playing cards, and reading them the way people type them."""

import re
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cache

from reference_engine.errors import CardError, quoted


class Rank(StrEnum):
    """The thirteen ranks, each with the symbol printed in a card's corner."""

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


class Suit(StrEnum):
    """The four suits. No rule of blackjack depends on them."""

    SPADES = "S"
    HEARTS = "H"
    DIAMONDS = "D"
    CLUBS = "C"


LONGEST_TEXT = 50_000
LETTER_VALUES = {Rank.ACE: 11, Rank.JACK: 10, Rank.QUEEN: 10, Rank.KING: 10}
SUIT_SYMBOLS = {Suit.SPADES: "♠♤", Suit.HEARTS: "♥♡", Suit.DIAMONDS: "♦♢", Suit.CLUBS: "♣♧"}
_RANKS, _SUITS = tuple(Rank), (None, *Suit)


@dataclass(frozen=True, slots=True)
class Card:
    """One card. The suit may be left out, since play never needs it."""

    rank: Rank
    suit: Suit | None = None
    # An ace is 11, a picture card 10, and any other card its number.
    value: int = field(init=False, compare=False)

    def __post_init__(self) -> None:
        if self.rank not in _RANKS or self.suit not in _SUITS:
            given = self.rank if self.suit is None else (self.rank, self.suit)
            raise CardError(f"{quoted(given)} is not a card. Use Rank and Suit, or parse_card.")
        # The class is frozen, so this is the one moment at which a field can be set.
        object.__setattr__(self, "rank", Rank(self.rank))  # It may have come as its text, "A".
        object.__setattr__(self, "suit", self.suit and Suit(self.suit))
        object.__setattr__(self, "value", LETTER_VALUES.get(self.rank) or int(self.rank))

    def __repr__(self) -> str:
        return f"{self.rank}{self.suit or ''}"


DECK = tuple(Card(rank, suit) for suit in Suit for rank in Rank)


def parse_card(text: str) -> Card:
    """Read one card, in upper or lower case, or raise `CardError`.

    >>> parse_card("king").value
    10
    >>> parse_card("10"), parse_card("Th"), parse_card("♠A"), parse_card("Ace of Hearts")
    (10, 10H, AS, AH)
    """
    card = _spellings().get(_tidy(text).lower())
    if card is None:
        raise CardError(f"{quoted(text)} is not a card. Write one like A, 10, king, 10h or QD.")
    return card


def parse_hand(text: str) -> tuple[Card, ...]:
    """Read any number of cards, or raise `CardError` naming the word that is not one.

    >>> parse_hand("A 7"), parse_hand("A,7"), parse_hand("A7"), parse_hand("AsKs")
    ((A, 7), (A, 7), (A, 7), (AS, KS))
    """
    if len(text) > LONGEST_TEXT:
        raise CardError(f"That is too many cards: the limit is {LONGEST_TEXT:,} characters.")
    if not text.strip():
        return ()
    # Cut at each comma, colon, dash or space, but not at the spaces in "ace of hearts".
    words = re.split(r" ?[,:-] ?|(?<! of) (?!of )", _tidy(text), flags=re.IGNORECASE)
    if "" in words:
        raise CardError(f"A card is missing in {quoted(text)}. Write a hand like A 7 or A,7.")
    return tuple(card for word in words for card in _cards_in(word))


def _cards_in(word: str) -> list[Card]:
    """Read cards typed with nothing between them, taking the longest spelling each time."""
    cards = []
    start = 0
    while start < len(word):
        for end in range(start + len("queen of diamonds"), start, -1):
            if word[start:end].lower() in _spellings():
                break
        else:
            return [parse_card(word)]  # No card starts here, so this raises the usual error.
        cards.append(parse_card(word[start:end]))
        start = end
    return cards


def _tidy(text: str) -> str:
    """Drop spare spaces, and the invisible marks that phones put after a suit symbol."""
    return " ".join(text.replace("\ufe0f", "").replace("\ufe0e", "").split())


@cache
def _spellings() -> dict[str, Card]:
    """Every way to write every card, in lower case. Whatever is not here is not a card."""
    spellings = {}
    for place, rank in enumerate(Rank):
        symbols = ["10", "T"] if rank is Rank.TEN else [rank.value]
        for name in [rank.name, *symbols]:
            spellings[name] = Card(rank)
        for row, suit in enumerate(Suit):
            names = [f"{name} of {suit.name}" for name in [rank.name, *symbols]]
            for mark in suit + SUIT_SYMBOLS[suit]:
                names += [symbol + mark for symbol in symbols]
                if rank is Rank.TEN:
                    names.append("0" + mark)
            names += [mark + symbol for mark in SUIT_SYMBOLS[suit] for symbol in symbols]
            # Unicode has a row of 16 for each suit, with a knight between the jack and the queen.
            knight = 1 if rank in (Rank.QUEEN, Rank.KING) else 0
            names.append(chr(ord("🂡") + 16 * row + place + knight))
            spellings.update(dict.fromkeys(names, Card(rank, suit)))
    return {name.lower(): card for name, card in spellings.items()}
