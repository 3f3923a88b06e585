"""Kata 08: dealing, for any game. The tasks are in tasks/08_dealing.md."""

from typing import TypeVar

from shoe import OutOfCardsError

# T stands for whatever kind of card the caller uses: numbers, words or Card values.
T = TypeVar("T")


def deal_in_turn(deck: list[T], players: int, each: int) -> tuple[list[list[T]], list[T]]:
    """Go round the players a card at a time. Return their hands and the rest of the deck."""
    raise NotImplementedError  # Tasks 1 and 4: replace this line with your code.


def deal_by_hand(deck: list[T], players: int, each: int) -> tuple[list[list[T]], list[T]]:
    """Give each player a whole hand at once. Return their hands and the rest of the deck."""
    raise NotImplementedError  # Tasks 2 and 4


def deal_all(deck: list[T], players: int) -> list[list[T]]:
    """Go round the players a card at a time until no card is left. Return their hands."""
    raise NotImplementedError  # Tasks 3 and 4


def opening_deal(deck: list[T], seats: int) -> tuple[list[list[T]], list[T], list[T]]:
    """Start a round of blackjack. Return the seats' hands, the dealer's hand and the rest."""
    raise NotImplementedError  # Task 5
