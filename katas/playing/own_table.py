"""Running the learner's own shoe, chips, table and chart in this process, one action at a time.

Each action gives a `Scene` of plain data, so it can come from a worker or from a page's Python.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from importlib import import_module
from random import Random
from types import ModuleType
from typing import Any

from katas.checking import CaseError, Runner, describe_error
from katas.pack.program import Program
from katas.playing.entry import ENGINE
from katas.playing.round_runner import UNUSABLE
from katas.playing.rounds import Report, Settings
from katas.playing.stand_ins import EngineImporter
from katas.playing.validate_reports import InvalidReportError, validate_scene
from katas.suite.cases import Arguments, Case, Function
from katas.suite.expectations import ANY, Raised
from katas.verdict.data import Failure


@dataclass(frozen=True)
class Scene:
    """The table after an action. With a `failure`, it says nothing else."""

    players: list[str] = field(default_factory=list)
    balances: dict[str, int] = field(default_factory=dict)  # Of those who have left, too.
    playing: list[str] = field(default_factory=list)
    report: Report | None = None  # Of the latest round, with the table's own legal moves.
    advice: str | None = None  # The chart's move for the hand whose turn it is.
    shuffles: bool = False  # Whether the latest deal began with a shuffle.
    printed: str = ""
    failure: Failure | None = None


@dataclass(frozen=True)
class _Action(Function):
    do: Callable[..., object]

    def bind(self, module: ModuleType) -> Callable[..., object]:
        return self.do

    def source(self, arguments: Arguments) -> str:
        return self.name


class OwnTable:
    """The first action is `open`. Then come `join`, `leave`, `remove_broke_players`, `deal` and
    `play`, with the arguments of kata 13's methods. `join` also takes the chips to deposit."""

    def __init__(self, importer: EngineImporter) -> None:
        self._runner = Runner(Program(importer.folder, importer.course.find(ENGINE)), importer)
        self._table: Any = None
        self._chart: object = None
        self._guests: list[str] = []

    def act(self, action: str, *arguments: object) -> Scene:
        runner = self._runner
        case = Case(_Action(action, lambda: self._scene_after(action, *arguments)), (), ANY)
        with runner.active():
            try:
                result = runner.observe(case)
            except CaseError as broken:
                result = broken.result
            printed = runner.io.printed
        if isinstance(result, Scene):
            return replace(result, printed=printed)
        assert isinstance(result, Raised)
        if isinstance(result.error, InvalidReportError):
            return Scene(failure=replace(result.error.failure, printed=printed))
        failure = runner.halt or describe_error(result.error, case, runner)
        if failure.place is None and failure.value("raised"):
            failure = replace(failure, explanation=UNUSABLE)
        return Scene(failure=replace(failure, printed=printed))

    def _scene_after(self, action: str, *arguments: Any) -> Scene:
        shuffles = action == "deal" and bool(self._table.will_shuffle(len(arguments[0])))
        if action == "open":
            self._open(*arguments)
        elif action == "join":
            player, chips = arguments
            self._table.join(player)
            self._table.store.deposit(player, chips)
            self._guests.append(player)
        else:
            getattr(self._table, action)(*arguments)
        table, report, advice = self._table, None, None
        if table.round is not None:
            report = import_module(ENGINE).report(table.rules, table.round)
            report |= {"legal_moves": list(table.legal_moves())}
        if table.to_play is not None:
            cards, up = import_module("cards").names(table.round.hand.cards), table.round.dealer[0]
            choose = import_module("strategy_chart").choose
            advice = choose(self._chart, cards, up.name, table.legal_moves())
        balances = {player: table.store.balance(player) for player in self._guests}
        validate_scene(table.players, table.playing, balances, report, advice)
        return Scene(list(table.players), balances, list(table.playing), report, advice, shuffles)

    def _open(self, settings: Settings, decks: int, cut_percent: int, seed: int, top: str) -> None:
        shoe = import_module("shoe").Shoe(decks, Random(seed), cut_percent)
        if top:
            shoe.stack(import_module("cards").read_cards(top))
        rules, bank = import_module(ENGINE).read_rules(settings), import_module("chips").Bank()
        self._table = import_module("table").Table(rules, shoe, bank)
        chart = import_module("strategy_chart")
        self._chart = chart.load_chart(chart.BASIC_STRATEGY)
