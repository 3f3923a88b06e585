"""A session on the learner's own table, in the shape of the reference engine's `Table`.

So whatever draws the one can draw the other. Seats, cards, chips and legal moves are all taken from
the learner's code as they stand, right or wrong. With no processes, as in a page:

    composition = Composition.of(course, folder, with_table=True)
    own_table = OwnTable(EngineImporter(course, folder, composition.selection))
    table = OwnSession(Rules(), Shoe.shuffled(6, seed), own_table.act, echo=print)
"""

from collections.abc import Callable

from katas.files.errors import UsageError
from katas.playing.own_table import Scene
from katas.playing.rounds import Report, card, settings_of
from katas.playing.states import empty_round, events_between, state_from
from katas.verdict.data import Failure
from reference_engine import Move, Round, Rules, Shoe, Table, View
from reference_engine.errors import IllegalMoveError, NotEnoughChipsError, OutOfCardsError
from reference_engine.events import Event
from reference_engine.moves import parse_move
from reference_engine.round import check_bet

NOT_DEALT = "After `deal`, the table's `round` is still None."


class OwnTableError(Exception):
    """The learner's code failed in this action, so the session cannot go on."""

    def __init__(self, action: str, failure: Failure) -> None:
        super().__init__(action)
        self.action = action
        self.failure = failure


class OwnSession(Table):
    """`shoe` gives only the seed, or the cards to put on top. `act` is `OwnTable.act`.

    A bet or a move that is not allowed is refused here, so any error from `act` is a fault.
    """

    def __init__(
        self, rules: Rules, shoe: Shoe, act: Callable[..., Scene], echo: Callable[[str], None]
    ) -> None:
        super().__init__(rules, shoe)
        written = rules.to_dict()
        if rules.decks is None or (rules.cut_card * 100).denominator != 1:
            raise UsageError(
                "Kata 07's shoe needs a number of decks, and a cut card at a whole percent."
            )
        self._act, self._echo = act, echo
        self._advice: Move | None = None  # For the move that was made last.
        self._returned: dict[str, int] = {}
        settings = settings_of(rules) | {name: written[name] for name in ("min_bet", "max_bet")}
        cut_percent = 0 if rules.fresh_shoe else int(rules.cut_card * 100)
        top = " ".join(map(str, shoe.cards)) if shoe.seed is None else ""
        self._do("open", settings, rules.decks, cut_percent, shoe.seed or 0, top)

    @property
    def report(self) -> Report:
        return self._scene.report or {}

    @property
    def advice(self) -> Move | None:
        """The move that the learner's chart gives for the hand whose turn it is."""
        return Move(self._scene.advice) if self._scene.advice else None

    def coach(self, view: View, move: Move) -> str | None:
        """A remark on the move that has just been made."""
        if len(view.legal_moves) == 1 or self._advice is None:
            return None
        return "Your chart agrees." if move is self._advice else f"Your chart says {self._advice}."

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(self._scene.players)

    def balance(self, player: str) -> int:
        return self._scene.balances.get(player, 0) + self._returned.get(player, 0)

    def join(self, player: str, chips: int = 0, seat: int | None = None) -> None:
        super().join(player)
        self._do("join", player, chips)

    def leave(self, player: str) -> None:
        super().leave(player)
        self._do("leave", player)

    def remove_broke_players(self) -> tuple[str, ...]:
        before = self.players
        self._do("remove_broke_players")
        self.seats = {name: seat for name, seat in self.seats.items() if name in self.players}
        return tuple(player for player in before if player not in self.players)

    def bet(self, player: str, chips: int) -> None:
        """The learner's table takes every bet at once, at the deal."""
        check_bet(self.rules, chips)
        if chips > (balance := self.balance(player)):
            raise NotEnoughChipsError(f"{player} has {balance} chips, and this takes {chips}.")
        self.bets[player] = chips

    def take_back_bet(self, player: str) -> None:
        self.bets.pop(player, None)

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        return tuple(map(Move, self.report["legal_moves"])) if self.in_round else ()

    def view(self) -> View:
        return super().view()._replace(dealer=tuple(map(card, self.report["dealer"])))

    def deal(self) -> tuple[Event, ...]:
        bets, self.bets = self.bets, {}
        self._do("deal", bets)
        if not self.report:
            raise OwnTableError("deal", Failure(NOT_DEALT))
        self.playing, self.round_number = tuple(self._scene.playing), self.round_number + 1
        # To the events, a shoe from which no card has been drawn has just been shuffled.
        shoe = Shoe.shuffled(1, 0).after(0 if self._scene.shuffles else 1)
        stakes = [bets.get(player, 0) for player in self.playing]
        return self._advance(empty_round(self.rules, stakes, shoe), None)

    def play(self, player: str, move: Move | str) -> tuple[Event, ...]:
        before, made = self._open_round(), parse_move(move)
        if made not in self.legal_moves:
            allowed = ", ".join(self.legal_moves)
            raise IllegalMoveError(f"Cannot {made} now. The legal moves are {allowed}.")
        self._advice = self.advice
        self._do("play", player, made.value)
        if not self.report:
            self.round, self.playing = None, ()
            raise OutOfCardsError("The shoe ran out of cards.")
        return self._advance(before, made)

    def call_off(self) -> None:
        """For the last word on everyone's chips, when the players stop in the middle of a round."""
        state = self._open_round()
        for seat, player in enumerate(self.playing):
            staked = sum(hand.bet for hand in state.hands if hand.seat == seat)
            self._returned[player] = staked + (state.bets[seat] // 2) * (seat in state.insured)
        self.round, self.playing = None, ()

    def _do(self, action: str, *arguments: object) -> None:
        scene = self._act(action, *arguments)
        if scene.failure:
            raise OwnTableError(action, scene.failure)
        self._scene: Scene = scene
        self._echo(scene.printed)

    def _advance(self, before: Round, move: Move | None) -> tuple[Event, ...]:
        self.round = state = state_from(self.report, before, move)
        for seat, player in enumerate(self.playing if state.is_over else ()):
            self.statistics[player].add(state, seat)
        return tuple(events_between(before, state, self.report))
