"""Many shoes at once: on the same cards, every round ends as it does on the round engine."""

from collections import Counter, defaultdict
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from reference_engine import Rules, Shoe, apply, deal
from reference_engine.advice import load_chart
from reference_engine.advice.charts.chart import Kind, Play
from reference_engine.advice.lockstep.hands import CARDS
from reference_engine.advice.lockstep.machine import make_machine
from reference_engine.advice.lockstep.play import cut_card_place, play_shoes
from reference_engine.advice.lockstep.shoes import Shoes
from reference_engine.advice.strategies import ask_chart
from reference_engine.rules import PRESETS

S17 = load_chart("s17")
BET = 1000
SETTINGS = {
    "decks": (1, 1, 2, "inf"),
    "blackjack_pays": ("3:2", "6:5", "1000:1"),
    "double_on": ("any", "any", "9-11", "10-11"),
    "split_by": ("value", "rank"),
    "max_hands": (1, 2, 3, 4, 8),
    "surrender": ("none", "late", "early"),
    "rake": (0, "5%", "1/3"),
    "cut_card": ("50%", "75%", "100%"),
    "fresh_shoe": (False, False, False, True),
    "min_bet": (1, 5),
    "max_bet": ("inf", BET),
}


class RecordedShoes(Shoes):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.dealt = defaultdict(list)

    def deal(self, place, shoes, below):
        cards = super().deal(place, shoes, below)
        for shoe, card in zip(shoes, cards, strict=True):
            self.dealt[shoe].append(CARDS[card])
        return cards


def on_the_engine(chart, rules, cards):
    """The rounds that use up exactly these cards."""
    shoe = Shoe.stacked(cards)
    while shoe.cards_left:
        state, _ = deal(rules, [BET], shoe)
        while not state.is_over:
            state, _ = apply(state, ask_chart(chart, state))
        shoe = state.shoe
        yield state


def assert_agreement(chart, rules, rounds):
    cut = cut_card_place(rules)
    shoes = RecordedShoes(rules.decks, count := rounds // (cut // 5 + 1), f"{rules}")
    nets = play_shoes(make_machine(chart, rules, BET), shoes, count, cut)
    played = [list(on_the_engine(chart, rules, shoes.dealt[shoe])) for shoe in range(count)]
    assert nets.tolist() == [state.net for states in played for state in states]
    assert all(last.opening_shoe.position < cut <= last.shoe.position for *_, last in played)
    return played


@pytest.mark.parametrize("preset", PRESETS)
def test_basic_strategy_agrees_round_for_round(preset):
    assert_agreement(S17, PRESETS[preset], rounds=1000)


@pytest.mark.parametrize(
    "seed", [*range(12), *(pytest.param(n, marks=pytest.mark.slow) for n in range(12, 60))]
)
def test_any_chart_agrees_round_for_round_under_any_rules(seed):
    chance = Random(seed)
    rules = Rules(**{n: chance.choice(SETTINGS.get(n, (False, True))) for n in Rules().to_dict()})
    plays = [play for play in Play if "split" not in play.moves]
    cells = {
        (row, up): chance.choice([*Play, *[Play.SPLIT] * 20] if row.kind is Kind.PAIR else plays)
        for row, up in S17.cells
    }
    assert_agreement(replace(S17, cells=cells), rules, rounds=1000)


@pytest.mark.parametrize(
    ("rules", "place"),
    [(Rules(), 234), (Rules(decks=1, cut_card="2/3"), 35), (Rules(fresh_shoe=True), 1)],
)
def test_the_cut_card_is_where_the_engine_has_it(rules, place):
    assert cut_card_place(rules) == place


def test_a_shoe_that_runs_out_goes_on_with_its_discards_alone():
    played = assert_agreement(S17, Rules(decks=1, cut_card="100%"), rounds=2000)
    ran_out = [last for *_, last in played if last.shoe.position > 52]
    assert len(ran_out) > 100
    for last in ran_out:
        cards, discards = last.shoe.cards, last.opening_shoe.position
        assert Counter(cards[:52]) == dict.fromkeys(CARDS, 4)
        assert Counter(cards[52:]) <= Counter(cards[:discards])


@pytest.mark.parametrize("decks", [1, None])
def test_every_card_is_as_likely_in_every_place(decks):
    shoes = Shoes(decks, 13_000, "any seed")
    dealt = [shoes.deal(place, np.arange(13_000), 52) for place in range(52)]
    counts = np.array([np.bincount(cards) for cards in dealt])
    # This is chi-squared with about 620 degrees of freedom, whose deviation is 35.
    assert 480 < ((counts - 1000) ** 2 / 1000).sum() < 770
