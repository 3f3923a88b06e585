"""Kata 17: what a strategy costs, measured by playing it.

The tasks are in tasks/17_simulation.md.
"""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from random import Random

from cards import Card, names
from chips import Bank
from dealer_play import dealer_hits
from first_turn import first_turn
from player_options import Rules
from replay import view
from round_engine import Round
from shoe import Shoe
from strategy_chart import Chart, choose
from table import Table

DECKS = 6
BET = 100
PLENTY = 10**15  # More chips than any simulation can lose.

Strategy = Callable[[Round, tuple[str, ...]], str]  # Given a view and the legal moves.


@dataclass(frozen=True)
class Estimate:
    """A measured average, and its standard error: how far off it typically is."""

    mean: float
    error: float


def friend(seen: Round, legal: tuple[str, ...]) -> str:
    """Return the move of the friend from kata 02."""
    raise NotImplementedError  # Task 1: replace this line with your code.


def chart_player(chart: Chart) -> Strategy:
    """Return a strategy that follows this chart."""
    raise NotImplementedError  # Task 2


def hi_lo(cards: list[Card]) -> int:
    """Return the count of these cards: 1 for each from 2 to 6, and -1 for each ten or ace."""
    raise NotImplementedError  # Task 2


def rounds(
    rules: Rules, shoe: Shoe, strategy: Strategy, bet_for: Callable[[int], int]
) -> Iterator[Round]:
    """Play one seat for ever, and yield each finished round. `bet_for` is given the count."""
    raise NotImplementedError  # Task 3


def estimate(samples: Iterable[float]) -> Estimate:
    """Return the mean of the samples and its standard error. Raise ValueError for under two."""
    raise NotImplementedError  # Task 4


def simulate(rules: Rules, strategy: Strategy, how_many: int, seed: int) -> Estimate:
    """Return a strategy's profit for each chip of the first bet, measured over many rounds."""
    raise NotImplementedError  # Task 5


def difference(first: Estimate, second: Estimate) -> Estimate:
    """Return how much higher the first is than the second, if they were measured apart."""
    raise NotImplementedError  # Task 5
