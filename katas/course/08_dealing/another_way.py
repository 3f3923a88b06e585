"""Kata 08: dealing, for any game, another way."""

from typing import TypeVar

from shoe import OutOfCardsError

# T stands for whatever kind of card the caller uses: numbers, words or Card values.
T = TypeVar("T")


def hand_out(cards: list[T], players: int, at_a_time: int) -> list[list[T]]:
    """Go round giving so many cards at a time. A card's position says whose it is."""
    if players < 1:
        raise ValueError("there must be at least one player")
    hands: list[list[T]] = [[] for _ in range(players)]
    for position, card in enumerate(cards):
        hands[position // at_a_time % players].append(card)
    return hands


def cut(deck: list[T], players: int, each: int) -> tuple[list[T], list[T]]:
    """Return the cards that a deal needs, and the rest."""
    if players < 1 or each < 1:
        raise ValueError("a deal needs at least one player and one card each")
    needed = players * each
    if needed > len(deck):
        raise OutOfCardsError(f"the deal needs {needed} cards")
    return deck[:needed], deck[needed:]


def deal_in_turn(deck: list[T], players: int, each: int) -> tuple[list[list[T]], list[T]]:
    """Go round the players a card at a time. Return their hands and the rest of the deck."""
    cards, rest = cut(deck, players, each)
    return hand_out(cards, players, 1), rest


def deal_by_hand(deck: list[T], players: int, each: int) -> tuple[list[list[T]], list[T]]:
    """Give each player a whole hand at once. Return their hands and the rest of the deck."""
    cards, rest = cut(deck, players, each)
    return hand_out(cards, players, each), rest


def deal_all(deck: list[T], players: int) -> list[list[T]]:
    """Go round the players a card at a time until no card is left. Return their hands."""
    return hand_out(deck, players, 1)


def opening_deal(deck: list[T], seats: int) -> tuple[list[list[T]], list[T], list[T]]:
    """Start a round of blackjack. Return the seats' hands, the dealer's hand and the rest."""
    if seats < 1:
        raise ValueError("there must be at least one seat")
    cards, rest = cut(deck, seats + 1, 2)
    firsts, seconds = cards[: seats + 1], cards[seats + 1 :]
    hands = [[firsts[seat], seconds[seat]] for seat in range(seats)]
    return hands, [firsts[-1], seconds[-1]], rest
