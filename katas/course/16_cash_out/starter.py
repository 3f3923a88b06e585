"""Kata 16: whether to sell a hand. The tasks are in tasks/16_cash_out.md."""

from collections.abc import Callable
from dataclasses import dataclass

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
    raise NotImplementedError  # Task 1: replace this line with your code.


def expected_return(values: Values) -> float:
    """Return what comes back on average for each chip bet, stake included, with the best move."""
    raise NotImplementedError  # Task 1


def takes_offer(values: Values, bet: int, offer: int) -> bool:
    """Return whether the offer is worth more than playing on."""
    raise NotImplementedError  # Task 2


def exact_valuer(rules: Rules) -> Valuer:
    """Return a valuer that gives kata 15's values under these rules."""
    raise NotImplementedError  # Task 3


def by_the_chart(chart: Chart, valuer: Valuer) -> Valuer:
    """Return a valuer that knows only the chart's move, and asks `valuer` what it is worth."""
    raise NotImplementedError  # Task 3


def advise(valuer: Valuer, state: Round, legal: tuple[str, ...], offer: int) -> Advice:
    """Return advice for the hand whose turn it is, given an offer of this many chips for it."""
    raise NotImplementedError  # Task 4
