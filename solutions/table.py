"""Kata 13: players, their chips and one shoe, over many rounds."""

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
        if player in self.players:
            raise TableError(f"{player} is already at the table")
        if len(self.players) == MOST_SEATS:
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
        for player in broke:
            self.leave(player)
        return broke

    def deal(self, bets: dict[str, int]) -> tuple[Event, ...]:
        """Take the bets and start a round. Return what happened."""
        self._check_between_rounds()
        if not bets:
            raise TableError("nobody has bet")
        for player, bet in bets.items():
            self._check_seated(player)
            too_high = self.rules.max_bet is not None and bet > self.rules.max_bet
            if bet < self.rules.min_bet or too_high:
                raise TableError(f"a bet of {bet} is outside the table's limits")
        take_bets(self.store, bets)

        if self.will_shuffle(len(bets)):
            self.shoe.shuffle()
        self.playing = [player for player in self.players if player in bets]
        stakes = [bets[player] for player in self.playing]
        state, events = deal(self.rules, stakes, self.shoe.remaining())
        self._keep(state)
        return events

    def legal_moves(self) -> tuple[str, ...]:
        """Return the moves that the rules allow and the player can pay for."""
        if self.round is None or self.to_play is None:
            return ()
        chips = self.store.balance(self.to_play)
        moves = legal_moves(self.rules, self.round)
        return tuple(move for move in moves if _price(self.round, move) <= chips)

    def play(self, player: str, move: str) -> tuple[Event, ...]:
        """Make a move for the player whose turn it is. Return what happened."""
        if self.round is None or player != self.to_play:
            raise TableError(f"it is not {player}'s turn")
        if move in legal_moves(self.rules, self.round) and move not in self.legal_moves():
            raise NotEnoughChipsError(f"{player} has too few chips to {move}")
        try:
            state, events = apply(self.rules, self.round, move)
        except OutOfCardsError:
            self._call_off(self.round)
            return ()
        self.store.withdraw(player, _price(self.round, move))
        self._keep(state)
        return events

    def will_shuffle(self, seats: int) -> bool:
        """Return whether a deal to this many seats would start with a shuffle."""
        return self.shoe.needs_shuffle() or len(self.shoe) < CARDS_A_HAND * (seats + 1)

    def _keep(self, state: Round) -> None:
        """Make this the latest round: use up its cards, and pay it if it is over."""
        self.round = state
        while len(self.shoe) > len(state.shoe):
            self.shoe.draw()
        for result in state.results:
            self.store.deposit(self.playing[result.seat], result.paid)

    def _call_off(self, state: Round) -> None:
        for hand in state.hands:
            self.store.deposit(self.playing[hand.seat], hand.bet)
        for seat, stake in state.insurance:
            self.store.deposit(self.playing[seat], stake)
        self.round = None
        self.shoe.shuffle()

    def _check_between_rounds(self) -> None:
        if self.to_play is not None:
            raise TableError("finish this round first")

    def _check_seated(self, player: str) -> None:
        if player not in self.players:
            raise TableError(f"{player} is not at the table")


def _price(state: Round, move: str) -> int:
    """Return the extra chips that a move puts on the table."""
    if move in ("double", "split"):
        return state.hand.bet
    if move == "insure":
        return state.hand.bet // 2
    return 0


def stacked_table(cards: str, balances: dict[str, int], **settings: Any) -> Table:
    """Return a table to try things on, with these players seated and these cards on top."""
    table = Table(Rules(**settings), Shoe(1, Random(1)), Bank(balances))
    table.shoe.stack(read_cards(cards))
    table.players.extend(balances)
    return table
