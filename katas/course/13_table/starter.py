"""Kata 13: players, their chips and one shoe, over many rounds.

The tasks are in tasks/13_table.md.
"""

from random import Random
from typing import Any

from cards import read_cards
from chips import Bank, ChipStore, NotEnoughChipsError, take_bets
from player_options import Rules, apply, deal, legal_moves
from round_engine import Event, Round
from shoe import OutOfCardsError, Shoe

MOST_SEATS = 7
CARDS_A_HAND = 6  # Kept in reserve for each hand, so that a round very seldom runs out.


class TableError(ValueError):
    """The table does not allow that now."""


class Table:
    """The part of the game that changes. Every rule of play stays in kata 12."""

    def __init__(self, rules: Rules, shoe: Shoe, store: ChipStore) -> None:
        self.rules = rules
        self.shoe = shoe
        self.store = store
        self.players: list[str] = []  # Everyone seated, in the order they play.
        self.playing: list[str] = []  # Who holds seat 0, seat 1 and so on in the latest round.
        self.round: Round | None = None  # The latest round, finished or not.

    @property
    def to_play(self) -> str | None:
        """The player whose turn it is, or None between rounds."""
        if self.round is None or self.round.turn is None:
            return None
        return self.playing[self.round.hand.seat]

    def join(self, player: str) -> None:
        """Seat a player after the others."""
        raise NotImplementedError  # Task 1: replace this line with your code.

    def leave(self, player: str) -> None:
        """Free a player's seat. Their chips stay in the store."""
        raise NotImplementedError  # Tasks 1 and 9

    def remove_broke_players(self) -> list[str]:
        """Unseat everyone who cannot make the smallest bet, and return their names."""
        raise NotImplementedError  # Tasks 2 and 9

    def deal(self, bets: dict[str, int]) -> tuple[Event, ...]:
        """Take the bets and start a round. Return what happened."""
        raise NotImplementedError  # Tasks 3 to 5, and 10

    def legal_moves(self) -> tuple[str, ...]:
        """Return the moves that the rules allow and the player can pay for."""
        raise NotImplementedError  # Task 8

    def play(self, player: str, move: str) -> tuple[Event, ...]:
        """Make a move for the player whose turn it is. Return what happened."""
        raise NotImplementedError  # Tasks 6, 7, 9 and 11

    def will_shuffle(self, seats: int) -> bool:
        """Return whether a deal to this many seats would start with a shuffle."""
        raise NotImplementedError  # Task 10


def stacked_table(cards: str, balances: dict[str, int], **settings: Any) -> Table:
    """Return a table to try things on, with these players seated and these cards on top."""
    table = Table(Rules(**settings), Shoe(1, Random(1)), Bank(balances))
    table.shoe.stack(read_cards(cards))
    table.players.extend(balances)
    return table
