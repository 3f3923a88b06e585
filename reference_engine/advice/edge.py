"""The value of a whole round: every deal, weighted by its chance."""

from collections.abc import Iterable, Iterator
from itertools import combinations_with_replacement
from math import fsum

from reference_engine.advice.charts.chart import Chart
from reference_engine.advice.errors import HandError
from reference_engine.advice.infinite import InfiniteDeck
from reference_engine.advice.situation import Cards, Situation, read_cards
from reference_engine.advice.totals import CARD_VALUES, CARD_WORTH, TEN
from reference_engine.advice.unseen import Unseen
from reference_engine.advice.values import ExactCalculator
from reference_engine.cards import Card, Rank
from reference_engine.rules import Rules, SplitBy


def calculator_for(
    rules: Rules, chart: Chart | None = None, *, every_hand: bool = False
) -> ExactCalculator:
    """The exact calculator for the rules' shoe."""
    if rules.decks is None:
        return InfiniteDeck(rules, chart)
    from reference_engine.advice.finite.shoe import FiniteShoe  # It needs NumPy.

    return FiniteShoe(rules, chart, every_hand=every_hand)


def player_edge(rules: Rules | None = None, chart: Chart | None = None, seen: Cards = ()) -> float:
    """The value of one round off a fresh shoe less the `seen` cards. Below 0, the house wins.

    Play follows the chart, or else is the best for the exact cards held. With no rules given,
    the chart's own apply.

    >>> round(player_edge(Rules(decks="inf", surrender="none")), 8)
    -0.00511734
    """
    rules = rules or (chart and chart.rules) or Rules()
    calculator = calculator_for(rules, chart, every_hand=True)
    return fsum(chance * calculator.worth(deal) for deal, chance in deals(rules, read_cards(seen)))


def deals(
    rules: Rules, seen: tuple[Card, ...] = (), ups: Iterable[int] = CARD_VALUES
) -> Iterator[tuple[Situation, float]]:
    """Every two cards against each up card, with the chance of being dealt them."""
    unseen = Unseen(rules, seen)
    unseen.check()
    counts = _kinds_of_card(unseen)
    size = sum(counts.values())
    if size < 4:
        raise HandError(f"A round starts with four cards, and only {size} have not been seen.")
    taken = 0 if rules.decks is None else 1  # What dealing a card takes from the shoe.
    for up in [card for card in counts if card.value in ups]:
        for first, second in combinations_with_replacement(counts, 2):
            ways = counts[up] * (counts[first] - taken * (first is up))
            ways *= counts[second] - taken * ((second is up) + (second is first))
            if ways > 0:
                orders = 1 if first is second else 2
                chance = orders * ways / (size * (size - taken) * (size - 2 * taken))
                yield Situation(cards=(first, second), up=up, seen=seen, before_peek=True), chance


def _kinds_of_card(unseen: Unseen) -> dict[Card, int]:
    """One card of each kind that the rules tell apart, and how many of that kind are left."""
    counts = {CARD_WORTH[value]: count for value, count in unseen.counts.items()}
    if unseen.rules.split_by is SplitBy.RANK:
        for rank in (Rank.JACK, Rank.QUEEN, Rank.KING):
            counts[Card(rank)] = min(unseen.count_rank(rank), counts[CARD_WORTH[TEN]])
            counts[CARD_WORTH[TEN]] -= counts[Card(rank)]
    return {card: count for card, count in counts.items() if count > 0}
