"""The table: named players, their chips, and one shoe over many rounds.

This is the part that changes, wrapped round the pure `deal` and `apply`. It always works in one
order: find the next state, take the stake, and only then keep the state. So a refused move or a
failing chip store leaves the table as it was. Ctrl-C strikes only at a call or in a loop, so
changes that belong together are plain assignments, with neither between them.
"""

import unicodedata
from functools import partial

from reference_engine.cashier import Cashier
from reference_engine.chips import Bank, ChipStore, Transfer, check_chips
from reference_engine.errors import OutOfTurnError, RoundOverError, TableError, quoted
from reference_engine.events import Event
from reference_engine.moves import Move, parse_move
from reference_engine.records import Action, History, Statistics
from reference_engine.round import apply, check_bet, deal
from reference_engine.rules import Rules
from reference_engine.seats import MOST_SEATS
from reference_engine.settings import is_whole
from reference_engine.shoe import Shoe
from reference_engine.state import Round, View

LONGEST_NAME = 60


class Table:
    """Seven seats, numbered from 0 at first base.

    >>> table = Table(Rules(), Shoe.stacked("10 9 6 7 5 K"))
    >>> table.join("Ann", chips=100)
    >>> table.bet("Ann", 10)
    >>> events = table.deal()
    >>> events = table.play("Ann", Move.HIT)
    >>> table.balance("Ann")
    110
    """

    def __init__(
        self,
        rules: Rules,
        shoe: Shoe,
        store: ChipStore | None = None,
        history: History | None = None,
    ) -> None:
        self.rules = rules
        self.shoe = shoe.ready_for(rules)  # As it stood after the last finished round.
        self.history = history
        self.seats: dict[str, int] = {}
        self.bets: dict[str, int] = {}  # Taken from the store, for the next round.
        self.statistics: dict[str, Statistics] = {}  # Kept for players who have left, too.
        self.round_number = 0
        self.round: Round | None = None  # The latest, finished or not.
        self.playing: tuple[str, ...] = ()  # Who holds each seat of that round.
        self._cashier = Cashier(Bank() if store is None else store)

    # Players.

    @property
    def players(self) -> tuple[str, ...]:
        """Everyone seated, from first base round to third."""
        return tuple(sorted(self.seats, key=self.seats.__getitem__))

    def balance(self, player: str) -> int:
        """The player's chips in the store, which leaves out any that are on the table."""
        return self._cashier.balance(player)

    def join(self, player: str, chips: int = 0, seat: int | None = None) -> None:
        """Seat a player, in the first free seat unless one is named, and buy them `chips`."""
        check_name(player)
        check_chips(chips)
        if player in self.seats:
            raise TableError(f"{player} is already at the table. Choose another name.")
        free = [each for each in range(MOST_SEATS) if each not in self.seats.values()]
        if not free:
            raise TableError(f"The table is full: it has {MOST_SEATS} seats.")
        if seat is not None and not (is_whole(seat, 0, MOST_SEATS) and seat in free):
            raise TableError(f"Seat {quoted(seat)} is not free. The free seats are {free}.")
        sit_down = partial(self._seat, player, free[0] if seat is None else seat)
        if chips:
            self._cashier.give(player, chips, "buy-in", sit_down)
        else:
            sit_down()

    def leave(self, player: str) -> None:
        """Free the player's seat and return any waiting bet. Their chips stay in the store."""
        self._check_seated(player)
        if self.in_round and player in self.playing:
            raise TableError(f"{player} has cards on the table. Finish the round first.")
        self.take_back_bet(player)
        del self.seats[player]

    def remove_broke_players(self) -> tuple[str, ...]:
        """Unseat everyone who cannot make the smallest bet, and return their names."""
        self._check_between_rounds()
        broke = tuple(
            player
            for player in self.players
            if player not in self.bets and self.balance(player) < self.rules.min_bet
        )
        for player in broke:
            self.leave(player)
        return broke

    # Chips.

    def bet(self, player: str, chips: int) -> None:
        """Place or change a bet for the next round. A player with no bet sits it out."""
        self._check_seated(player)
        check_bet(self.rules, chips)
        self._check_between_rounds()
        more = chips - self.bets.get(player, 0)
        note = partial(self.bets.update, {player: chips})
        if more > 0:
            self._cashier.take(player, more, "bet", note)
        elif more < 0:
            self._cashier.give(player, -more, "bet returned", note)

    def take_back_bet(self, player: str) -> None:
        """Return the player's bet on the next round, if there is one."""
        if player in self.bets:
            note = partial(self.bets.pop, player, None)
            self._cashier.give(player, self.bets[player], "bet returned", note)

    def owed(self, player: str) -> int:
        """Chips that are the player's, but that a failing store has not yet accepted."""
        return sum(debt.chips for debt in self._cashier.debts if debt.player == player)

    def pay_owed(self) -> None:
        """Try those payments again. The next bet or deal does so too, and waits until they work."""
        self._cashier.pay_debts()

    # The round.

    @property
    def in_round(self) -> bool:
        return self.round is not None and not self.round.is_over

    @property
    def to_play(self) -> str | None:
        """Whose turn it is, or None between rounds."""
        return self.playing[self._open_round().hand.seat] if self.in_round else None

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        """The moves that the rules allow and the player can pay for."""
        if self.to_play is None:
            return ()
        state, balance = self._open_round(), self.balance(self.to_play)
        bet = state.hand.bet
        return tuple(move for move in state.legal_moves if extra_stake(move, bet) <= balance)

    def view(self) -> View:
        """What the players can see of the latest round, with only the moves they can pay for."""
        if self.round is None:
            raise TableError("There is no round to see. Place a bet and deal.")
        return self.round.view()._replace(legal_moves=self.legal_moves)

    def deal(self) -> tuple[Event, ...]:
        """Start the next round, for everyone who has bet."""
        self._check_between_rounds()
        if not self.bets:
            raise TableError("Nobody has bet. Place a bet before dealing.")
        playing = tuple(player for player in self.players if player in self.bets)
        state, events = deal(self.rules, [self.bets[player] for player in playing], self.shoe)
        if self.history is not None:
            self.history.begin_round()
        self._keep(state, playing, self.round_number + 1)
        self._close_if_over(state)
        return events

    def play(self, player: str, move: Move | str) -> tuple[Event, ...]:
        """Make a move for the player whose turn it is, taking any extra stake.

        If the move ends the round and the store then fails, the round stands: see `owed`.
        """
        before = self._open_round()
        if player != self.to_play:
            raise OutOfTurnError(f"It is {self.to_play}'s turn, so {quoted(player)} must wait.")
        hand, made = before.hand, parse_move(move)
        stake = extra_stake(made, hand.bet)
        if stake and made in before.legal_moves:
            self._cashier.check_can_pay(player, stake)  # Before the move can reach for a card.
        state, events = apply(before, made)
        # The clock is someone else's code too, so it is read before anything changes.
        time = 0.0 if self.history is None else self.history.clock()
        if stake:
            keep = partial(self._keep, state, self.playing, self.round_number)
            self._cashier.take(player, stake, made.value, keep)
        else:
            self._keep(state, self.playing, self.round_number)
        if self.history is not None:
            self.history.add_action(hand.seat, hand.number, Action(made, time))
        self._close_if_over(state)
        return events

    def call_off(self) -> None:
        """Abandon the round and return every stake: for when the cards have run out."""
        state = self._open_round()
        stakes = [(hand.seat, hand.bet) for hand in state.hands]
        stakes += [(seat, state.bets[seat] // 2) for seat in state.insured]
        debts = [Transfer(self.playing[seat], chips, "round called off") for seat, chips in stakes]
        shoe = state.shoe if state.shoe.seed is None else state.shoe.reshuffled()
        self.round, self.playing, self.shoe, self._cashier.debts = None, (), shoe, debts
        self.pay_owed()

    def _seat(self, player: str, seat: int) -> None:
        totals = self.statistics.get(player, Statistics())
        self.seats[player], self.statistics[player] = seat, totals

    def _keep(self, state: Round, playing: tuple[str, ...], number: int) -> None:
        """Make this the latest round and, if it is over, owe what it pays."""
        if state.is_over:
            self.shoe, self._cashier.debts = state.shoe, _payouts(state, playing)
        self.round, self.playing, self.round_number, self.bets = state, playing, number, {}

    def _close_if_over(self, state: Round) -> None:
        if not state.is_over:
            return
        for seat, player in enumerate(self.playing):
            self.statistics[player].add(state, seat)
        if self.history is not None:
            self.history.end_round(self.round_number, self.playing, state)
        self.pay_owed()

    def _open_round(self) -> Round:
        if self.round is None or self.round.is_over:
            raise RoundOverError("No round is being played. Place a bet and deal.")
        return self.round

    def _check_between_rounds(self) -> None:
        if self.in_round:
            raise TableError(f"Round {self.round_number} is being played. Finish it first.")
        self.pay_owed()

    def _check_seated(self, player: str) -> None:
        if player not in self.seats:
            raise TableError(f"{quoted(player)} is not at the table. Join it first.")


def check_name(name: str) -> None:
    """Raise `TableError` unless the name is short, and safe to print on one line."""
    if not isinstance(name, str) or not name.strip() or len(name) > LONGEST_NAME:
        raise TableError(f"A name has 1 to {LONGEST_NAME} characters, unlike {quoted(name)}.")
    for letter in name:
        is_control = unicodedata.category(letter) in ("Cc", "Cs", "Zl", "Zp")
        turns_text_round = "\u202a" <= letter <= "\u202e" or "\u2066" <= letter <= "\u2069"
        if is_control or turns_text_round:
            raise TableError(f"The name {quoted(name)} has a control character. Leave it out.")


def _payouts(state: Round, playing: tuple[str, ...]) -> list[Transfer]:
    """What a finished round pays back, stakes included."""
    due = [(each, "insurance") for each in state.insurance_results]
    return [
        Transfer(playing[result.seat], result.payout, reason)
        for result, reason in due + [(each, each.outcome.value) for each in state.results]
        if result.payout
    ]


def extra_stake(move: Move, bet: int) -> int:
    """The extra chips that a move puts on the table, beside a hand's bet."""
    if move is Move.INSURE:
        return bet // 2
    return bet if move in (Move.DOUBLE, Move.SPLIT) else 0
