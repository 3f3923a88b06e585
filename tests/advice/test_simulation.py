"""Simulations repeat exactly, agree with the exact values, and show a strategy no secrets."""

import multiprocessing
import os
import random
import statistics
import sys

import numpy as np
import pytest

from reference_engine import Rules, Shoe, apply, deal
from reference_engine.advice import Advisor, load_chart, player_edge, simulate
from reference_engine.advice.errors import SimulationError
from reference_engine.advice.simulation import BATCH, LOCKSTEP_BATCH
from reference_engine.rules import PRESETS
from tests.advice.charts import PAIRS, chart_with

S17 = load_chart("s17")
ONE_DECK = Rules(decks=1)


def always_stand(situation, legal_moves):
    return "stand"


class Moody:
    """A strategy with a memory and a coin."""

    def __init__(self):
        self.moves = 0

    def __call__(self, situation, legal_moves):
        self.moves += 1
        return random.choice(legal_moves) if self.moves % 3 else "stand"


def leave_at_once(situation, legal_moves):
    os._exit(1)


@pytest.mark.parametrize(
    ("strategy", "rounds"),
    [(S17, LOCKSTEP_BATCH + 7), (Moody(), 2 * BATCH + 7)],
    ids=["chart", "function"],
)
def test_one_seed_gives_one_result_whatever_the_number_of_workers(strategy, rounds):
    alone, shared = (simulate(strategy, rounds=rounds, seed=3, workers=n) for n in (1, 3))
    assert alone == shared
    assert alone.rounds == rounds
    assert multiprocessing.active_children() == []


def test_another_seed_deals_other_cards():
    assert simulate(S17, rounds=300, seed=1) != simulate(S17, rounds=300, seed=2)


def test_the_random_module_is_left_as_it_was():
    before = random.getstate()
    simulate(Moody(), rounds=10, seed=1)
    assert random.getstate() == before


def test_the_mean_and_its_error_are_those_of_the_rounds_played():
    rules, shoe, nets = Rules(insurance=False), Shoe.shuffled(6, seed=5), []
    for _ in range(200):
        state, _ = deal(rules, [100], shoe)
        state = state if state.is_over else apply(state, "stand")[0]
        shoe = state.shoe
        nets.append(state.net / 100)
    result = simulate(always_stand, rules, rounds=200, seed=5)
    assert result.mean == pytest.approx(statistics.mean(nets))
    assert result.stderr == pytest.approx(statistics.stdev(nets) / 200**0.5)


@pytest.mark.slow
@pytest.mark.parametrize("preset", PRESETS)
def test_simulated_and_exact_values_agree_for_every_preset(preset):
    """The chart is bad enough for a slip to stand out. The benchmark plays far more rounds."""
    rules = PRESETS[preset].change(fresh_shoe=True)
    chart = chart_with(dict.fromkeys(PAIRS, "P") | {"hard 13": "D", "hard 14": "Rs"})
    result = simulate(chart, rules, rounds=3_000_000, seed=1)
    assert abs(result.mean - player_edge(rules, chart)) < 3 * result.stderr


def test_a_function_that_follows_a_chart_does_exactly_as_the_chart_does():
    rules = Rules(decks="inf", surrender="early", surrender_after_split=True)
    chart = Advisor(rules).chart
    by_function = simulate(lambda hand, _: chart.lookup(hand), rules, rounds=1500, seed=2)
    assert by_function == simulate(chart, rounds=1500, seed=2, betting=lambda seen: 1)


def test_a_chart_with_a_flat_bet_has_the_spread_that_it_has_on_the_round_engine():
    at_once = simulate(S17, rounds=5000, seed=1)
    one_by_one = simulate(S17, rounds=5000, seed=1, betting=lambda seen: 1, workers=1)
    assert at_once.stderr == pytest.approx(one_by_one.stderr, rel=0.06)


def test_no_fraction_of_a_small_bet_is_rounded_away():
    raked, free = (simulate(S17, Rules(rake=rake), rounds=300, seed=1) for rake in ("1%", 0))
    assert 0.003 < free.mean - raked.mean < 0.007


def test_the_bet_is_sized_before_the_round_s_cards_are_seen():
    counted, shown = [], []

    def betting(seen):
        counted.append(seen)
        return 1

    def strategy(situation, legal_moves):
        shown.append((counted[-1], situation))
        return "stand"

    simulate(strategy, ONE_DECK, rounds=5, seed=1, betting=betting)
    cards = Shoe.shuffled(1, seed=1).cards
    assert counted[0] == ()
    assert len(shown) >= 3
    for seen, situation in shown:
        assert seen == cards[: len(seen)]
        assert situation.cards[0] == cards[len(seen)]


def test_a_strategy_sees_the_up_card_and_never_the_hole_card():
    shown = []
    simulate(lambda hand, _: shown.append(hand) or "stand", ONE_DECK, rounds=5, seed=1)
    cards = Shoe.shuffled(1, seed=1).cards
    assert len(shown) >= 3
    for situation in shown:
        _, up, _, hole = cards[len(situation.seen) :][:4]
        assert situation.up == up
        assert hole not in (*situation.seen, *situation.cards)


def test_a_shuffle_wipes_out_what_was_seen():
    counted = []
    simulate(S17, ONE_DECK, rounds=40, seed=1, betting=lambda seen: counted.append(len(seen)) or 1)
    assert counted.count(0) > 3
    assert max(counted) < 39


def test_results_grow_with_the_bet():
    flat = simulate(S17, rounds=200, seed=1, betting=lambda seen: 1)
    assert simulate(S17, rounds=200, seed=1, betting=lambda seen: 4).mean == 4 * flat.mean


def test_progress_counts_up_to_the_last_round():
    done = []
    simulate(always_stand, rounds=BATCH + 1, seed=1, workers=1, progress=done.append)
    assert done == [BATCH, BATCH + 1]


@pytest.mark.parametrize(
    ("strategy", "options", "message"),
    [
        (lambda *_: "split", {}, "against .* chose to split. The legal moves were hit, stand"),
        (lambda *_: None, {}, "None is not a move"),
        (lambda *_: 1 / 0, {}, "ZeroDivisionError at test_simulation.py, line"),
        (lambda hand: "hit", {}, "failed: TypeError: '.*takes 1 positional"),
        (lambda hand, _: hand.legal_moves(None), {}, "AttributeError at test_simulation.py, line"),
        (lambda *_: sys.exit(0), {"workers": 1}, "SystemExit at test_simulation.py, line"),
        (S17, {"betting": lambda seen: sys.exit(0), "workers": 1}, "betting function failed"),
        (leave_at_once, {}, "worker stopped"),
        ("s17", {}, "a chart or a function"),
        (S17, {"betting": lambda seen: 1.5}, "whole number, not 1.5"),
        (S17, {"betting": lambda seen: 9, "rules": Rules(min_bet=5, max_bet=40)}, "maximum of 40"),
        (S17, {"rounds": 0}, "Play 1 to"),
        (S17, {"rounds": 10**30}, "Play 1 to"),
        (S17, {"workers": 0}, "Use 1 to"),
    ],
)
def test_a_run_that_goes_wrong_says_why_and_leaves_no_worker(strategy, options, message):
    with pytest.raises(SimulationError, match=message):
        simulate(strategy, **{"rounds": 2 * BATCH, "seed": 1, "workers": 2} | options)
    assert multiprocessing.active_children() == []


def test_a_bet_may_be_a_numpy_integer():
    plain = simulate(S17, rounds=50, seed=1, betting=lambda seen: 100)
    assert simulate(S17, rounds=50, seed=1, betting=lambda seen: np.int8(100)) == plain


def test_an_interruption_ends_every_worker():
    def interrupt(done):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        simulate(S17, rounds=10**9, seed=1, workers=2, progress=interrupt)
    assert multiprocessing.active_children() == []
