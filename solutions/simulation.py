"""Kata 17: what a strategy costs, measured by playing it."""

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
FRIENDS_MOVES = {"H": "hit", "S": "stand", "P": "split"}

Strategy = Callable[[Round, tuple[str, ...]], str]  # Given a view and the legal moves.


@dataclass(frozen=True)
class Estimate:
    """A measured average, and its standard error: how far off it typically is."""

    mean: float
    error: float


def friend(seen: Round, legal: tuple[str, ...]) -> str:
    """Return the move of the friend from kata 02."""
    if "decline" in legal:
        return "decline"
    cards = names(seen.hand.cards)
    if len(cards) == 2:
        move = FRIENDS_MOVES[first_turn(cards[0], cards[1], seen.dealer[0].name)]
        if move in legal:
            return move
    return "hit" if dealer_hits(cards, hits_soft_17=False) else "stand"


def chart_player(chart: Chart) -> Strategy:
    """Return a strategy that follows this chart."""

    def strategy(seen: Round, legal: tuple[str, ...]) -> str:
        return choose(chart, names(seen.hand.cards), seen.dealer[0].name, legal)

    return strategy


def hi_lo(cards: list[Card]) -> int:
    """Return the count of these cards: 1 for each from 2 to 6, and -1 for each ten or ace."""
    low = sum(card.value <= 6 for card in cards)
    high = sum(card.value >= 10 for card in cards)
    return low - high


def rounds(
    rules: Rules, shoe: Shoe, strategy: Strategy, bet_for: Callable[[int], int]
) -> Iterator[Round]:
    """Play one seat for ever, and yield each finished round. `bet_for` is given the count."""
    table = Table(rules, shoe, Bank({"player": PLENTY}))
    table.join("player")
    count = 0
    while True:
        if table.will_shuffle(1):
            count = 0
        table.deal({"player": bet_for(count)})
        while table.round is not None and table.to_play is not None:
            table.play("player", strategy(view(table.round), table.legal_moves()))
        if table.round is None:
            count = 0  # The round was called off, and the shoe shuffled.
        else:
            count += hi_lo([shown.card for shown in table.round.shown])
            yield table.round


def estimate(samples: Iterable[float]) -> Estimate:
    """Return the mean of the samples and its standard error. Raise ValueError for under two."""
    numbers = list(samples)
    if len(numbers) < 2:
        raise ValueError("an estimate needs at least two samples")
    mean = sum(numbers) / len(numbers)
    variance = sum((number - mean) ** 2 for number in numbers) / (len(numbers) - 1)
    return Estimate(mean, math.sqrt(variance / len(numbers)))


def simulate(rules: Rules, strategy: Strategy, how_many: int, seed: int) -> Estimate:
    """Return a strategy's profit for each chip of the first bet, measured over many rounds."""
    played = rounds(rules, Shoe(DECKS, Random(seed)), strategy, lambda count: BET)
    return estimate(state.net / BET for state in islice(played, how_many))


def difference(first: Estimate, second: Estimate) -> Estimate:
    """Return how much higher the first is than the second, if they were measured apart."""
    return Estimate(first.mean - second.mean, math.hypot(first.error, second.error))
