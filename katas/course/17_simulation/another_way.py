"""Kata 17: what a strategy costs, measured by playing it.

The tasks are in tasks/17_simulation.md.
"""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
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
    cards = names(seen.hand.cards)
    wishes = ["decline"]
    if len(cards) == 2:
        letter = first_turn(cards[0], cards[1], seen.dealer[0].name)
        wishes.append({"H": "hit", "P": "split"}.get(letter, "stand"))
    if dealer_hits(cards, False):
        wishes.append("hit")
    return next((move for move in wishes if move in legal), "stand")


def follow(chart: Chart, seen: Round, legal: tuple[str, ...]) -> str:
    """Return the chart's move. With the chart filled in, this is a strategy."""
    return choose(chart, names(seen.hand.cards), seen.dealer[0].name, legal)


def chart_player(chart: Chart) -> Strategy:
    """Return a strategy that follows this chart."""
    return partial(follow, chart)


def hi_lo(cards: list[Card]) -> int:
    """Return the count of these cards: 1 for each from 2 to 6, and -1 for each ten or ace."""
    values = [card.value for card in cards]
    return sum(value <= 6 for value in values) - sum(value >= 10 for value in values)


def play_out(table: Table, strategy: Strategy) -> Round | None:
    """Play the table's round to its end. Return it, or None if it was called off."""
    while table.round is not None and table.to_play is not None:
        table.play(table.to_play, strategy(view(table.round), table.legal_moves()))
    return table.round


def rounds(
    rules: Rules, shoe: Shoe, strategy: Strategy, bet_for: Callable[[int], int]
) -> Iterator[Round]:
    """Play one seat for ever, and yield each finished round. `bet_for` is given the count."""
    table = Table(rules, shoe, Bank({"player": PLENTY}))
    table.join("player")
    while True:  # Once for each shuffle, so that a count never outlives its cards.
        count = 0
        while True:  # Once for each round.
            table.deal({"player": bet_for(count)})
            state = play_out(table, strategy)
            if state is None:  # Called off, and the table has shuffled.
                break
            count += hi_lo([shown.card for shown in state.shown])
            yield state
            if table.will_shuffle(1):
                break


def estimate(samples: Iterable[float]) -> Estimate:
    """Return the mean of the samples and its standard error. Raise ValueError for under two."""
    # Welford's method: one pass, and no sample is kept. Each one corrects the mean so far, and
    # the sum of squared distances from it.
    n, mean, squares = 0, 0.0, 0.0
    for sample in samples:
        n += 1
        surprise = sample - mean
        mean += surprise / n
        squares += surprise * (sample - mean)
    if n < 2:
        raise ValueError("an error needs at least two samples")
    return Estimate(mean, math.sqrt(squares / (n - 1) / n))


def simulate(rules: Rules, strategy: Strategy, how_many: int, seed: int) -> Estimate:
    """Return a strategy's profit for each chip of the first bet, measured over many rounds."""
    played = rounds(rules, Shoe(DECKS, Random(seed)), strategy, lambda count: BET)
    return estimate(state.net / BET for state in islice(played, how_many))


def difference(first: Estimate, second: Estimate) -> Estimate:
    """Return how much higher the first is than the second, if they were measured apart."""
    return Estimate(first.mean - second.mean, math.hypot(first.error, second.error))
