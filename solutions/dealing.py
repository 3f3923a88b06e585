"""Kata 08: dealing, for any game."""

from typing import TypeVar

from shoe import OutOfCardsError

# T stands for whatever kind of card the caller uses: numbers, words or Card values.
T = TypeVar("T")


def deal_in_turn(deck: list[T], players: int, each: int) -> tuple[list[list[T]], list[T]]:
    """Go round the players a card at a time. Return their hands and the rest of the deck."""
    needed = _cards_needed(deck, players, each)
    return deal_all(deck[:needed], players), deck[needed:]


def deal_by_hand(deck: list[T], players: int, each: int) -> tuple[list[list[T]], list[T]]:
    """Give each player a whole hand at once. Return their hands and the rest of the deck."""
    needed = _cards_needed(deck, players, each)
    hands = [deck[start : start + each] for start in range(0, needed, each)]
    return hands, deck[needed:]


def deal_all(deck: list[T], players: int) -> list[list[T]]:
    """Go round the players a card at a time until no card is left. Return their hands."""
    if players < 1:
        raise ValueError(f"a deal needs at least one player, not {players}")
    return [deck[player::players] for player in range(players)]


def opening_deal(deck: list[T], seats: int) -> tuple[list[list[T]], list[T], list[T]]:
    """Start a round of blackjack. Return the seats' hands, the dealer's hand and the rest."""
    if seats < 1:
        raise ValueError(f"a round needs at least one seat, not {seats}")
    hands, rest = deal_in_turn(deck, seats + 1, 2)
    return hands[:-1], hands[-1], rest


def _cards_needed(deck: list[T], players: int, each: int) -> int:
    """Return how many cards a deal takes, or raise if it cannot be done."""
    if players < 1 or each < 1:
        raise ValueError(f"cannot deal {each} cards each to {players} players")
    needed = players * each
    if needed > len(deck):
        raise OutOfCardsError(f"this deal takes {needed} cards, and the deck has {len(deck)}")
    return needed
