"""Kata 13: players, their chips and one shoe, over many rounds.

The tasks are in tasks/13_table.md.
"""

from collections import Counter
from collections.abc import Iterable
from random import Random
from typing import Any

from cards import read_cards
from chips import Bank, ChipStore, NotEnoughChipsError, take_bets
from player_options import Rules, apply, deal, legal_moves
from round_engine import Event, IllegalMoveError, Round
from shoe import OutOfCardsError, Shoe

MOST_SEATS = 7
CARDS_A_HAND = 6  # Kept in reserve for each hand, so that a round very seldom runs out.


class TableError(ValueError):
    """The table does not allow that now."""


def price_list(rules: Rules, state: Round) -> dict[str, int]:
    """Return each move that the rules allow, in order, with what it costs."""
    bet = state.hand.bet
    prices = {"double": bet, "split": bet, "insure": bet // 2}
    return {move: prices.get(move, 0) for move in legal_moves(rules, state)}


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
        if player in self.players:
            raise TableError(f"{player} is already seated")
        if len(self.players) >= MOST_SEATS:
            raise TableError("the table is full")
        self.players.append(player)

    def leave(self, player: str) -> None:
        """Free a player's seat. Their chips stay in the store."""
        self._check_between_rounds()
        self._check_seated(player)
        self.players.remove(player)

    def remove_broke_players(self) -> list[str]:
        """Unseat everyone who cannot make the smallest bet, and return their names."""
        self._check_between_rounds()
        broke = [name for name in self.players if self.store.balance(name) < self.rules.min_bet]
        for name in broke:
            self.leave(name)
        return broke

    def deal(self, bets: dict[str, int]) -> tuple[Event, ...]:
        """Take the bets and start a round. Return what happened."""
        self._check_between_rounds()
        if not bets:
            raise TableError("nobody has bet")
        least, most = max(self.rules.min_bet, 1), self.rules.max_bet
        for player, bet in bets.items():
            self._check_seated(player)
            if bet < least or (most is not None and bet > most):
                raise TableError(f"a bet of {bet} is outside the table's limits")
        take_bets(self.store, bets)

        if self.will_shuffle(len(bets)):
            self.shoe.shuffle()
        self.playing = sorted(bets, key=self.players.index)
        stakes = [bets[player] for player in self.playing]
        state, events = deal(self.rules, stakes, self.shoe.remaining())
        self._keep(state, len(self.shoe))
        return events

    def legal_moves(self) -> tuple[str, ...]:
        """Return the moves that the rules allow and the player can pay for."""
        if self.round is None or self.to_play is None:
            return ()
        chips = self.store.balance(self.to_play)
        prices = price_list(self.rules, self.round)
        return tuple(move for move in prices if prices[move] <= chips)

    def play(self, player: str, move: str) -> tuple[Event, ...]:
        """Make a move for the player whose turn it is. Return what happened."""
        before = self.round
        if before is None or player != self.to_play:
            raise TableError(f"it is not {player}'s turn")
        prices = price_list(self.rules, before)
        if move not in prices:
            raise IllegalMoveError(f"cannot {move} now")
        if prices[move] > self.store.balance(player):
            raise NotEnoughChipsError(f"{player} cannot pay to {move}")

        # The round is pure, so try the move first. Then there is never a charge to undo.
        try:
            after, events = apply(self.rules, before, move)
        except OutOfCardsError:
            self._pay([*((hand.seat, hand.bet) for hand in before.hands), *before.insurance])
            self.round = None
            self.shoe.shuffle()
            return ()
        self.store.withdraw(player, prices[move])
        self._keep(after, len(before.shoe))
        return events

    def will_shuffle(self, seats: int) -> bool:
        """Return whether a deal to this many seats would start with a shuffle."""
        return self.shoe.needs_shuffle() or len(self.shoe) // CARDS_A_HAND <= seats

    def _check_between_rounds(self) -> None:
        if self.to_play is not None:
            raise TableError("a round is going on")

    def _check_seated(self, player: str) -> None:
        if player not in self.players:
            raise TableError(f"{player} is not seated")

    def _keep(self, state: Round, cards_before: int) -> None:
        """Bring the table into line with a new state, which has no results until it is over."""
        self.round = state
        for _ in range(cards_before - len(state.shoe)):
            self.shoe.draw()
        self._pay((result.seat, result.paid) for result in state.results)

    def _pay(self, amounts: Iterable[tuple[int, int]]) -> None:
        """Add up these (seat, chips) pairs, and make one deposit for each player."""
        owed: Counter[str] = Counter()
        for seat, chips in amounts:
            owed[self.playing[seat]] += chips
        for player, chips in owed.items():
            self.store.deposit(player, chips)


def stacked_table(cards: str, balances: dict[str, int], **settings: Any) -> Table:
    """Return a table to try things on, with these players seated and these cards on top."""
    table = Table(Rules(**settings), Shoe(1, Random(1)), Bank(balances))
    table.shoe.stack(read_cards(cards))
    table.players.extend(balances)
    return table
