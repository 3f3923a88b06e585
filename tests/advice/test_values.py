"""What a value means, which rules move it, and which hands have none."""

import subprocess
import sys
from dataclasses import fields

import pytest

from reference_engine import Move, Rules
from reference_engine.advice import Situation, calculator_for, dealer_odds, load_chart, player_edge
from reference_engine.advice.charts.chart import OUTSIDE_THE_HAND
from reference_engine.advice.errors import HandError
from tests.advice.brute_force import all_but

INFINITE = Rules(decks="inf")


def values(cards, up, rules=INFINITE, **options):
    return calculator_for(rules).values(Situation.of(cards, up, **options))


def test_the_peek_has_ruled_out_a_natural():
    assert round(values("K Q", "A")["stand"], 3) == 0.655
    assert round(values("K Q", "A", before_peek=True)["stand"], 3) == 0.146


def test_a_hit_is_worth_all_the_choices_that_follow_it():
    soft_18 = values("A 7", "A")
    assert (round(soft_18["hit"], 3), round(soft_18["stand"], 3)) == (-0.093, -0.1)
    assert soft_18.best_move is Move.HIT


def test_a_double_can_bust():
    assert round(values("K Q", "6")["double"], 3) == -1.707


def test_a_split_ace_and_a_ten_are_not_paid_as_a_natural():
    assert round(values("A A", "6")["split"], 3) == 0.667


@pytest.mark.parametrize("rules", [INFINITE, Rules()])
def test_only_legal_moves_have_values(rules):
    assert set(values("8 8", "9", rules).moves) == {"hit", "stand", "double", "split", "surrender"}
    assert set(values("8 4 4", "9", rules).moves) == {"hit", "stand"}
    assert set(values("8 3", "9", rules, hands=2).moves) == {"hit", "stand", "double"}
    assert set(values("A 5", "9", rules, hands=2).moves) == {"stand"}
    assert set(values("7 7 7", "9", rules).moves) == {"stand"}
    assert values("A K", "A", rules).moves == {"stand": 1.5}


def test_three_cards_double_like_two_where_that_is_allowed():
    assert values("2 4 5", "6", can_double=True)["double"] == values("6 5", "6")["double"]
    assert 0.6 < values("2 4 5", "6", Rules(), can_double=True)["double"] < 0.75


def test_a_card_that_was_seen_is_out_of_the_shoe_like_one_that_is_held():
    one_deck = Rules(decks=1)
    held = values("10 4 2", "10", one_deck, seen="6 5 5")
    assert held.moves == pytest.approx(
        values("6 5 5", "10", one_deck, seen="10 4 2").moves, abs=1e-12
    )
    assert held["hit"] < values("10 4 2", "10", one_deck)["hit"]


def test_early_surrender_is_weighed_against_the_natural_it_escapes():
    early = Rules(surrender="early")
    assert values("10 4", "10", early).best_move is Move.SURRENDER
    assert values("10 4", "10", early, before_peek=False).best_move is Move.HIT
    assert values("10 4", "10", Rules()).best_move is Move.HIT


def test_insurance_pays_only_when_a_third_of_the_unseen_cards_are_tens():
    assert values("9 7", "A", Rules(decks=1)).insurance == pytest.approx(16 / 49 - 33 / 98)
    assert values("9 7", "A", Rules(decks=1), seen="2").insurance == pytest.approx(0)
    assert values("9 7", "K", Rules(decks=1)).insurance is None


CHANGES = {
    "decks": 2,
    "hits_soft_17": True,
    "blackjack_pays": "6:5",
    "double_on": "10-11",
    "double_after_split": False,
    "split_by": "rank",
    "max_hands": 3,
    "resplit_aces": True,
    "hit_split_aces": True,
    "surrender": "early",
    "surrender_after_split": True,
    "peek": False,
    "insurance": False,
    "even_money": True,
    "rake": "5%",
}
TELLING_HANDS = [("A A", "A"), ("K K", "6"), ("8 8", "10"), ("A K", "A"), ("9 9", "6")]


def test_every_rule_is_either_valued_or_known_to_have_no_bearing_on_a_hand():
    assert {field.name for field in fields(Rules)} == {*CHANGES, *OUTSIDE_THE_HAND}


@pytest.mark.parametrize("name", CHANGES)
def test_each_rule_changes_some_value(name):
    usual, changed = Rules(), Rules(**{name: CHANGES[name]})
    assert any(values(*hand, usual) != values(*hand, changed) for hand in TELLING_HANDS)


@pytest.mark.parametrize("chart", [None, load_chart("h17")])
@pytest.mark.parametrize(
    "settings",
    [
        {"peek": False, "surrender_after_split": True, "split_by": "rank", "rake": "5%"},
        {"surrender": "early", "resplit_aces": True, "hit_split_aces": True, "max_hands": 3},
    ],
    ids=str,
)
def test_the_infinite_deck_is_the_limit_of_ever_larger_shoes(settings, chart):
    vast = Rules(**settings)
    object.__setattr__(vast, "decks", 10**8)  # Far more than a table may have.
    for cards, up in [*TELLING_HANDS, ("A 6", "10"), ("10 6", "A")]:
        hand = Situation.of(cards, up)
        infinite = calculator_for(vast.change(decks="inf"), chart).values(hand)
        assert calculator_for(vast, chart).values(hand).moves == pytest.approx(
            infinite.moves, abs=1e-7
        )


def test_one_hand_alone_is_worth_the_same_as_among_every_hand():
    rules = Rules(decks=3, peek=False)
    together = calculator_for(rules, every_hand=True)
    for cards, up in [*TELLING_HANDS, ("5 4 3", "10")]:
        hand = Situation.of(cards, up, seen="5 K")
        alone = calculator_for(rules).values(hand)
        assert together.values(hand).moves == pytest.approx(alone.moves, abs=1e-12)


@pytest.mark.slow
def test_a_chart_does_a_little_worse_than_play_for_the_exact_cards():
    assert 0 < player_edge() - player_edge(chart=load_chart("s17")) < 1e-4


@pytest.mark.parametrize(
    ("cards", "up", "options", "message"),
    [
        ("A A A A A", "9", {}, "5 cards of rank A, and one deck has only 4"),
        ("A A", "A", {"seen": "A A"}, "5 cards of rank A"),
        ("K K", "K", {"seen": "K K"}, "5 cards of rank K"),
        ("As 5", "As", {}, "2 copies of AS"),
        ("10 10", "10", {"seen": "10 " * 14}, "17 cards worth 10"),
        ("K Q 5", "9", {}, "bust, at 25"),
        ("K", "9", {}, "at least two cards"),
        ("K 5", "9", {"can_split": True}, "Only a pair"),
        ("K 5", "9", {"hands": 5}, "max_hands is 4"),
        ("K 5", "9", {"hands": 0}, "1 to 8 hands"),
        ("A 2 3", "9", {"hands": 2}, "split ace gets only one card"),
        ("K 3 2", "A", {"before_peek": True}, "first two cards"),
        ("K 5", "9", {"seen": all_but("K 5 9", 1)}, "no hole card"),
        ("K 5", "2", {"seen": all_but("K 5 2 3 4", 1)}, "could run out"),
        ("K 5", "9", {"seen": all_but("K 5 9 9", 1)}, "could run out"),
        ("K 5", "A", {"seen": all_but("K 5 A Q Q Q", 1)}, "peek would have ended the round"),
    ],
)
def test_a_hand_that_cannot_be_valued_is_refused_with_the_reason(cards, up, options, message):
    with pytest.raises(HandError, match=message):
        values(cards, up, Rules(decks=1), **options)


def test_a_10_with_no_suit_stands_for_any_card_worth_ten():
    one_deck = Rules(decks=1)
    tens, pictures = "10 10 10 10 10", "J J Q Q K"
    assert values("9 7", "5", one_deck, seen=tens) == values("9 7", "5", one_deck, seen=pictures)


def test_a_shoe_too_short_for_a_round_has_no_edge_and_no_odds():
    with pytest.raises(HandError, match="only 2 have not been seen"):
        player_edge(Rules(decks=1), seen=all_but("2 3", 1))
    with pytest.raises(HandError, match="could run out"):
        dealer_odds("2", Rules(decks=1), seen=all_but("2 3 4", 1))


def test_only_a_finite_shoe_and_lockstep_need_numpy():
    program = """
import sys
sys.modules["numpy"] = sys.modules["multiprocessing"] = None
import reference_engine.cli
from reference_engine import Rules
from reference_engine.advice import *
rules = Rules(decks="inf")
format_chart(derive_chart(rules), "svg")
simulate(load_chart("s17"), rounds=10, seed=1, betting=lambda seen: 1)
dealer_odds("6", Rules())
print(Advisor(rules).advise(Situation.of("8 8", "9")).values.best_move)
"""
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (run.stdout, run.stderr) == ("split\n", "")


def test_values_say_which_moves_they_hold():
    values = calculator_for(Rules(decks="inf")).values(Situation.of("A 2 5", up="9"))
    assert list(values) == ["hit", "stand"]
    assert "hit" in values
    assert "split" not in values
