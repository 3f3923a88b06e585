"""A table whose rounds are played by the learner's engine.

The seats, the shoe and the chips are the reference table's. Every card, total, legal move and
payment is taken from the engine's reports as it stands, right or wrong.
"""

from collections import Counter
from collections.abc import Callable

from katas.playing.engine import Engine
from katas.playing.rounds import (
    RAN_OUT,
    REFUSED,
    Answer,
    Report,
    StackedRound,
    card,
    reference_answer,
    settings_of,
)
from katas.playing.states import cards_on_offer, empty_round, events_between, state_from
from reference_engine import Move, Round, Rules, Shoe, Table, View
from reference_engine.errors import IllegalMoveError, OutOfCardsError
from reference_engine.events import Event
from reference_engine.moves import parse_move


class EngineError(Exception):
    """The learner's engine could not play this round."""

    def __init__(self, stacked: StackedRound, answer: Answer) -> None:
        super().__init__(answer.failure)
        self.stacked = stacked
        self.answer = answer


class LearnersTable(Table):
    """`echo` is given whatever the learner's code prints."""

    def __init__(
        self, rules: Rules, shoe: Shoe, engine: Engine, echo: Callable[[str], None]
    ) -> None:
        super().__init__(rules, shoe)
        self.report: Report = {}  # The latest.
        self._engine = engine
        self._echo = echo
        self._stacked = StackedRound(settings_of(rules), [], [], [])
        self._printed = ""
        self._taken = Counter[int]()  # By seat: the chips that are on the table.

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        if self.to_play is None:
            return ()
        offered, chips = map(Move, self.report["legal_moves"]), self.balance(self.to_play)
        return tuple(move for move in offered if self._price(move) <= chips)

    def view(self) -> View:
        """Hiding the hole card is kata 11's job, so whatever the engine reports is shown."""
        return super().view()._replace(dealer=tuple(map(card, self.report["dealer"])))

    def deal(self) -> tuple[Event, ...]:
        playing = tuple(player for player in self.players if player in self.bets)
        bets, shoe = [self.bets[player] for player in playing], self.shoe.ready_for(self.rules)
        cards = shoe.upcoming(cards_on_offer(shoe))
        self._printed = ""
        self._ask(StackedRound(self._stacked.settings, [str(card) for card in cards], bets, []))
        self.playing, self.bets, self._taken = playing, {}, Counter(dict(enumerate(bets)))
        self.round_number += 1
        return self._advance(empty_round(self.rules, bets, shoe), None)

    def play(self, player: str, move: Move | str) -> tuple[Event, ...]:
        before, made = self._open_round(), parse_move(move)
        if made in self.report["legal_moves"]:
            self._cashier.check_can_pay(player, self._price(made))
        self._ask(self._stacked._replace(moves=[*self._stacked.moves, made.value]))
        return self._advance(before, made)

    def call_off(self) -> None:
        shoe = self._open_round().shoe
        for seat in range(len(self.playing)):
            self._leave_on_table(seat, 0)
        self.shoe = shoe if shoe.seed is None else shoe.reshuffled()
        self.round, self.playing = None, ()

    def _price(self, move: Move) -> int:
        bet = self._open_round().hand.bet
        return {Move.DOUBLE: bet, Move.SPLIT: bet, Move.INSURE: bet // 2}.get(move, 0)

    def _ask(self, stacked: StackedRound) -> None:
        """Have the round played again, with its newest move, and keep the last report."""
        answer = self._engine.play(stacked)
        if answer.reports:
            self._stacked, self.report = stacked, answer.reports[-1]
            self._echo(answer.printed.removeprefix(self._printed))
            self._printed = answer.printed
            return
        move = stacked.moves[-1] if stacked.moves else None
        if answer.raised == REFUSED and move and move not in self.report["legal_moves"]:
            allowed = ", ".join(self.report["legal_moves"])
            raise IllegalMoveError(f"Cannot {move} now. The legal moves are {allowed}.")
        # An engine that gets through a whole shuffled shoe in one round has a fault.
        if answer.raised == RAN_OUT and (
            self.shoe.seed is None or reference_answer(stacked).raised == RAN_OUT
        ):
            raise OutOfCardsError("The shoe ran out of cards.")
        raise EngineError(stacked, answer)

    def _advance(self, before: Round, move: Move | None) -> tuple[Event, ...]:
        """Bring the round and the chips up to the latest report."""
        self.round = state = state_from(self.report, before, move)
        for seat, player in enumerate(self.playing):
            if state.is_over:
                self._leave_on_table(seat, -state.net_for(seat))
                self.statistics[player].add(state, seat)
            else:
                staked = sum(hand.bet for hand in state.hands if hand.seat == seat)
                insurance = state.bets[seat] // 2 if seat in state.insured else 0
                self._leave_on_table(seat, staked + insurance)
        if state.is_over:
            self.shoe = state.shoe
        return tuple(events_between(before, state, self.report))

    def _leave_on_table(self, seat: int, chips: int) -> None:
        """Move chips until the seat is down by this many, or until the player has none left."""
        player = self.playing[seat]
        more = min(chips - self._taken[seat], self.balance(player))
        if more > 0:
            self._cashier.take(player, more, "bet")
        elif more < 0:
            self._cashier.give(player, -more, "paid")
        self._taken[seat] += more
