"""Kata 16: whether to sell a hand. The tasks are in tasks/16_cash_out.md."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from cards import names
from expected_value import move_values
from player_options import Rules
from round_engine import Round
from strategy_chart import Chart, choose

ROUNDING = 1e-9  # Floats this close together count as equal.

Values = dict[str, float]  # Each move's average profit, for each chip bet.
Valuer = Callable[[list[str], str, tuple[str, ...]], Values]  # Given cards, up card, legal moves.


@dataclass(frozen=True)
class Advice:
    """How to play on, what that returns for each chip bet, and what to do about the offer."""

    move: str
    expected_return: float
    recommendation: str  # "cash_out" or "continue".


def best_move(values: Values) -> str:
    """Return the move with the highest value. Of equal moves, return the first."""
    # Sorting is stable: moves of equal value stay in the order that they came in.
    ranking = sorted(values, key=lambda move: -values[move])
    return ranking[0]


def expected_return(values: Values) -> float:
    """Return what comes back on average for each chip bet, stake included, with the best move."""
    return 1 + values[best_move(values)]


def takes_offer(values: Values, bet: int, offer: int) -> bool:
    """Return whether the offer is worth more than playing on."""
    if bet < 1 or offer < 0:
        raise ValueError("the bet must be 1 or more, and the offer 0 or more")
    # Cashing out is one more move, with a profit of its own. It has to beat all of the others.
    profit = (offer - bet) / bet
    return all(profit - value > ROUNDING for value in values.values())


def exact_valuer(rules: Rules) -> Valuer:
    """Return a valuer that gives kata 15's values under these rules."""
    return partial(move_values, rules=rules)


@dataclass(frozen=True)
class ChartValuer:
    """A valuer as an object: `__call__` lets it be called like a function."""

    chart: Chart
    valuer: Valuer

    def __call__(self, cards: list[str], up: str, legal: tuple[str, ...]) -> Values:
        move = choose(self.chart, cards, up, legal)
        return {move: self.valuer(cards, up, legal)[move]}


def by_the_chart(chart: Chart, valuer: Valuer) -> Valuer:
    """Return a valuer that knows only the chart's move, and asks `valuer` what it is worth."""
    return ChartValuer(chart, valuer)


def advise(valuer: Valuer, state: Round, legal: tuple[str, ...], offer: int) -> Advice:
    """Return advice for the hand whose turn it is, given an offer of this many chips for it."""
    if state.turn is None or state.questions:
        raise ValueError("no hand is being played")
    values = valuer(names(state.hand.cards), state.dealer[0].name, legal)
    recommendation = "cash_out" if takes_offer(values, state.hand.bet, offer) else "continue"
    return Advice(best_move(values), expected_return(values), recommendation)
