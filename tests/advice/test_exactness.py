"""The calculators against every possible deal of a small shoe, played on the real engine."""

from collections import Counter
from itertools import permutations

import pytest

from reference_engine import Rules
from reference_engine.advice import Situation, calculator_for, player_edge
from tests.advice import brute_force
from tests.advice.charts import PAIRS, chart_with

SPLITS_EVERYTHING = chart_with(dict.fromkeys(PAIRS, "P"))
SMALL_SHOE = "A A 4 6 6 9 10 10 10 10"


def facing(cards, up, left, rules, **options):
    seen = brute_force.all_but(f"{cards} {up} {left}", rules.decks)
    return Situation.of(cards, up, seen=seen, **options)


@pytest.mark.parametrize(("cards", "up"), [("10 5", "A"), ("A 7", "10"), ("9 2", "6")])
@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"hits_soft_17": True, "rake": "5%"},
        {"peek": False},
        {"peek": False, "surrender": "early", "double_on": "10-11"},
    ],
    ids=str,
)
def test_each_move_is_worth_what_the_engine_pays_for_it(cards, up, settings):
    rules = Rules(decks=2, **settings)
    values = calculator_for(rules).values(facing(cards, up, SMALL_SHOE, rules))
    expected = brute_force.move_values(rules, cards, up, SMALL_SHOE)
    assert values.moves == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize("cards", ["10 6", "10 9", "A 10"])
@pytest.mark.parametrize("left", ["A 5 6 8 9 9 10 10", "5 6 9 10 10 10 10 10"])
@pytest.mark.parametrize(
    "settings",
    [
        {"rake": "5%", "blackjack_pays": "6:5"},
        {"surrender": "early"},
        {"surrender": "early", "insurance": False},
        {"surrender": "early", "peek": False},
        {"peek": False},
        {"even_money": True, "surrender": "early"},
        {"even_money": True, "peek": False, "rake": "5%", "blackjack_pays": "6:5"},
        {"even_money": True, "insurance": False},
    ],
    ids=str,
)
def test_the_questions_before_the_peek_are_answered_at_their_best(cards, left, settings):
    rules = Rules(decks=2, **settings)
    values = calculator_for(rules).values(facing(cards, "A", left, rules, before_peek=True))
    expected = brute_force.at_best(brute_force.opening(rules, cards, "A", left))
    assert values.value == pytest.approx(expected, abs=1e-12)


EIGHTS = "8 8 8 9 9 9 9 9 10 10 10 10 10 10"
ACES = "A A A 9 9 9 9 10 10 10 10 10 10 10"


@pytest.mark.parametrize(
    ("cards", "up", "left", "settings"),
    [
        ("8 8", "9", EIGHTS, {"max_hands": 2}),
        ("8 8", "8", EIGHTS, {"max_hands": 3, "rake": "10%"}),
        ("8 8", "A", EIGHTS, {}),
        ("8 8", "A", EIGHTS, {"peek": False, "max_hands": 5}),
        ("A A", "10", ACES, {}),
        ("A A", "10", ACES, {"resplit_aces": True}),
        ("A A", "A", ACES, {"resplit_aces": True, "peek": False}),
        ("A A", "9", "A A 6 6 9 9 10 10 10 10 10 10 10 10", {"hit_split_aces": True}),
        ("K K", "K", "K K K Q Q Q Q A A A 9 9 9", {"split_by": "rank"}),
        ("K K", "Q", "K K K Q Q Q Q A A A 9 9 9", {"split_by": "rank", "peek": False}),
        ("K Q", "9", "K K K Q Q Q Q A A A 9 9 9", {"max_hands": 3}),
        ("2 2", "9", "9 9 9 9 9 8 8 8 8 10 10 10", {"double_after_split": True}),
        ("2 2", "9", "9 9 9 9 9 8 8 8 8 10 10 10", {"double_after_split": False}),
        ("6 6", "A", "6 9 9 9 9 9 9 10 10 10 10 10", {"surrender_after_split": True}),
        (
            "6 6",
            "A",
            "6 9 9 9 9 9 9 10 10 10 10 10",
            {"surrender_after_split": True, "peek": False},
        ),
    ],
    ids=str,
)
def test_a_chart_s_splits_are_worth_what_the_engine_pays(cards, up, left, settings):
    rules = Rules(decks=2, **settings)
    hand = facing(cards, up, left, rules, before_peek=True)
    value = calculator_for(rules, SPLITS_EVERYTHING).values(hand)["split"]
    expected = brute_force.by_chart(brute_force.opening(rules, cards, up, left), SPLITS_EVERYTHING)
    assert value == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize(
    "settings",
    [
        {"split_by": "rank", "max_hands": 3, "surrender_after_split": True},
        pytest.param({"surrender": "early", "max_hands": 2, "rake": "5%"}, marks=pytest.mark.slow),
    ],
    ids=str,
)
def test_the_edge_is_the_mean_of_every_deal(settings):
    rules, chart = Rules(decks=2, **settings), chart_with({"pair 10": "P", "pair 8": "Rp"})
    shoe = "A A 8 8 8 8 K K K K K Q Q Q Q"
    deals = Counter(permutations(shoe.split(), 3))
    expected = 0
    for (first, up, second), count in deals.items():
        left = Counter(shoe.split()) - Counter([first, up, second])
        worlds = brute_force.opening(rules, f"{first} {second}", up, " ".join(left.elements()))
        expected += count / deals.total() * brute_force.by_chart(worlds, chart)
    seen = brute_force.all_but(shoe, rules.decks)
    assert player_edge(rules, chart, seen) == pytest.approx(expected, abs=1e-12)
