"""The learner's own shoe, chips, table and chart, one action at a time."""

from importlib import import_module
from random import Random
from typing import Any

from katas.files.errors import UsageError
from katas.playing.answers import Scene
from katas.playing.entry import ENGINE
from katas.playing.rounds import Settings, settings_of
from katas.playing.validate_reports import InvalidReportError, validate_scene
from reference_engine import Rules, Shoe


def opening_arguments(rules: Rules, shoe: Shoe) -> tuple[Settings, int, int, int, str]:
    """Those of the action `open`. `shoe` gives only the seed, or the cards to put on top."""
    if rules.decks is None or (rules.cut_card * 100).denominator != 1:
        raise UsageError(
            "Kata 07's shoe needs a number of decks, and a cut card at a whole percent."
        )
    limits = {name: rules.to_dict()[name] for name in ("min_bet", "max_bet")}
    cut_percent = 0 if rules.fresh_shoe else int(rules.cut_card * 100)
    top = " ".join(map(str, shoe.cards)) if shoe.seed is None else ""
    return settings_of(rules) | limits, rules.decks, cut_percent, shoe.seed or 0, top


class OwnTable:
    """The first action is `open`. Then come `join`, `leave`, `remove_broke_players`, `deal` and
    `play`, with the arguments of kata 13's methods. `join` also takes the chips to deposit."""

    def __init__(self) -> None:
        self._table: Any = None
        self._chart: object = None
        self._guests: list[str] = []

    def act(self, action: str, *arguments: Any) -> Scene:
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
        if action == "deal" and self._table.round is None:
            raise InvalidReportError("after `deal`, the table's `round`", None, "the new round")
        return self._scene(shuffles)

    def _open(self, settings: Settings, decks: int, cut_percent: int, seed: int, top: str) -> None:
        shoe = import_module("shoe").Shoe(decks, Random(seed), cut_percent)
        if top:
            shoe.stack(import_module("cards").read_cards(top))
        rules, bank = import_module(ENGINE).read_rules(settings), import_module("chips").Bank()
        self._table = import_module("table").Table(rules, shoe, bank)
        chart = import_module("strategy_chart")
        self._chart = chart.load_chart(chart.BASIC_STRATEGY)

    def _scene(self, shuffled: bool) -> Scene:
        table, report, legal, advice = self._table, None, [], None
        if table.round is not None:
            report = import_module(ENGINE).report(table.rules, table.round)
            legal = list(table.legal_moves())
        if table.to_play is not None:
            cards, up = import_module("cards").names(table.round.hand.cards), table.round.dealer[0]
            choose = import_module("strategy_chart").choose
            advice = choose(self._chart, cards, up.name, table.legal_moves())
        balances = {player: table.store.balance(player) for player in self._guests}
        scene = Scene(table.players, balances, table.playing, report, legal, shuffled, advice)
        validate_scene(scene)
        return scene
