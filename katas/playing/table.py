"""A game on a learner's code, in the shape of the reference engine's `Table`.

So whatever draws the one can draw the other. Seats, cards, chips and legal moves all come from the
scenes that `act` gives, right or wrong.
"""

from collections.abc import Callable
from typing import Any

from katas.playing.answers import Answer, Report, Scene
from katas.playing.composition import Composition
from katas.playing.own_table import opening_arguments
from katas.playing.rounds import card
from katas.playing.states import empty_round, events_between, state_from
from reference_engine import Move, Round, Rules, Shoe, Table, View, commentary, hand_value
from reference_engine.errors import IllegalMoveError, NotEnoughChipsError, OutOfCardsError
from reference_engine.events import Event, Shuffled
from reference_engine.moves import parse_move
from reference_engine.round import check_bet
from reference_engine.table import extra_stake

Action = tuple[Any, ...]  # Its name, and then its arguments.


class EngineError(Exception):
    """The learner's code failed, so the game cannot go on. The message says at which step."""

    def __init__(self, actions: list[Action], answer: Answer) -> None:
        name, *arguments = actions[-1]
        moment = {"open": "to start", "deal": "on the deal"}.get(name, f"on `{name}`")
        super().__init__(f'on the move "{arguments[1]}"' if name == "play" else moment)
        assert answer.failure
        self.answer, self.failure = answer, answer.failure
        self._actions = actions

    def happens_again(self, act: Callable[..., Answer]) -> Answer | None:
        """The same failure, if the whole game leads to it again at a new table."""
        answers = (act(*action) for action in self._actions)
        failed = next((answer for answer in answers if answer.failure), None)
        return failed if failed and failed.fails_like(self.answer) else None


class LearnersTable(Table):
    """`act` is that of a `House` or of an `OwnTable`. `echo` is given whatever the code prints.

    A bet or a move that is not allowed is refused here, so any failure in `act` is a fault.
    """

    def __init__(
        self, rules: Rules, shoe: Shoe, act: Callable[..., Answer], echo: Callable[[str], None]
    ) -> None:
        super().__init__(rules, shoe)
        self.chart_name = "The worked solution's chart"
        self.scene = self._before_the_deal = self._before_the_move = Scene([], {}, [], None, [])
        self._act, self._echo = act, echo
        self._actions: list[Action] = []
        self._report: Report = {}

    def open(self, composition: Composition) -> None:
        """The first action at an `OwnTable`."""
        if "strategy_chart" in composition.selection:
            self.chart_name = "Your chart"
        self.do("open", *opening_arguments(self.rules, self.shoe))

    def do(self, action: str, *arguments: object) -> None:
        self._actions.append((action, *arguments))
        answer = self._act(action, *arguments)
        if answer.scene is None:
            raise EngineError(self._actions, answer)
        self.scene = answer.scene
        self._echo(answer.printed)

    def coach(self, view: View, move: Move) -> str | None:
        """A remark on the move that has just been made."""
        advice = self._before_the_move.advice
        if len(view.legal_moves) == 1 or advice is None:
            return None
        return (
            f"{self.chart_name} agrees." if move == advice else f"{self.chart_name} says {advice}."
        )

    def describe_dealer(self, view: View) -> str:
        """The dealer's total, as the learner's code counts it."""
        total = self._report["dealer_total"]
        if total == hand_value(view.dealer).total:
            return commentary.describe_dealer(view.dealer)
        return commentary.describe_total(total, soft=False)

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(self.scene.players)

    def balance(self, player: str) -> int:
        return self.scene.balances.get(player, 0)

    def join(self, player: str, chips: int = 0, seat: int | None = None) -> None:
        super().join(player)
        self.do("join", player, chips)

    def leave(self, player: str) -> None:
        super().leave(player)
        self.do("leave", player)

    def remove_broke_players(self) -> tuple[str, ...]:
        before = self.players
        self.do("remove_broke_players")
        self.seats = {name: seat for name, seat in self.seats.items() if name in self.players}
        return tuple(player for player in before if player not in self.players)

    def bet(self, player: str, chips: int) -> None:
        """Every bet is taken at once, at the deal."""
        check_bet(self.rules, chips)
        self._check_can_pay(player, chips)
        self.bets[player] = chips

    def take_back_bet(self, player: str) -> None:
        self.bets.pop(player, None)

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        return tuple(map(Move, self.scene.legal_moves)) if self.in_round else ()

    def view(self) -> View:
        """Hiding the hole card is kata 11's job, so whatever the engine reports is shown."""
        return super().view()._replace(dealer=tuple(map(card, self._report["dealer"])))

    def deal(self) -> tuple[Event, ...]:
        bets, self.bets, self._before_the_deal = self.bets, {}, self.scene
        self.do("deal", bets)
        self.playing, self.round_number = tuple(self.scene.playing), self.round_number + 1
        stakes = [bets.get(player, 0) for player in self.playing]
        events = self._advance(empty_round(self.rules, stakes), None)
        return (Shuffled(), *events) if self.scene.shuffled else events

    def play(self, player: str, move: Move | str) -> tuple[Event, ...]:
        before, made = self._open_round(), parse_move(move)
        if made not in self.legal_moves:
            if made in self._report["legal_moves"]:
                self._check_can_pay(player, extra_stake(made, before.hand.bet))
            allowed = ", ".join(self.legal_moves)
            raise IllegalMoveError(f"Cannot {made} now. The legal moves are {allowed}.")
        self._before_the_move = self.scene
        self.do("play", player, made.value)
        return self._advance(before, made)

    def call_off(self) -> None:
        """For the last word on everyone's chips, when the players stop in the middle of a round."""
        self.round, self.playing, self.scene = None, (), self._before_the_deal

    def _check_can_pay(self, player: str, chips: int) -> None:
        if chips > (balance := self.balance(player)):
            raise NotEnoughChipsError(f"{player} has {balance} chips, and this takes {chips}.")

    def _advance(self, before: Round, move: Move | None) -> tuple[Event, ...]:
        if self.scene.report is None:
            self.round, self.playing = None, ()
            raise OutOfCardsError("The shoe ran out of cards.")
        self._report = self.scene.report
        self.round = state = state_from(self._report, before, move)
        for seat, player in enumerate(self.playing if state.is_over else ()):
            self.statistics[player].add(state, seat)
        return tuple(events_between(before, state, self._report))
