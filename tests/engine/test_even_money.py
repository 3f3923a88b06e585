"""With even money, a seat that holds a natural is offered insurance too."""

import json

import pytest

from reference_engine import Move, Question, Rules, round_from_json, round_to_json
from reference_engine.advice import review_move
from tests.engine.playing import play


@pytest.mark.parametrize("peek", ["--peek", "--no-peek"])
@pytest.mark.parametrize(
    ("shoe", "move", "net"),
    [
        ("A A K K", "insure", 10),
        ("A A K 5", "insure", 10),
        ("A A K K", "decline", 0),
        ("A A K 5", "decline", 15),
    ],
)
def test_an_insured_natural_wins_its_bet_whatever_the_hole_card(blackjack, peek, shoe, move, net):
    ran = blackjack("round", "--shoe", shoe, "--moves", move, "--even-money", peek, "--json")
    assert json.loads(ran.out)["net"] == net


@pytest.mark.parametrize(
    ("shoe", "settings"),
    [
        ("A A K 5", {}),
        ("A K K 5", {"even_money": True}),
        ("A K K 5", {"even_money": True, "surrender": "early"}),
        ("A A K 5", {"even_money": True, "insurance": False}),
    ],
)
def test_a_natural_is_asked_nothing_else(shoe, settings):
    assert play(shoe, **settings).net == 15


def test_each_seat_is_asked_in_turn_after_early_surrender():
    state = play("A 10 A K 6 K", "decline", bets=[10, 10], even_money=True, surrender="early")
    assert (state.question, state.hand.seat) == (Question.INSURANCE, 0)
    state = play("A 10 A K 6 K", "insure decline", bets=[10, 10], even_money=True)
    assert (state.net_for(0), state.net_for(1)) == (10, -10)


def test_the_rule_and_its_open_question_survive_a_save():
    state = play("A A K 5", even_money=True)
    assert round_from_json(round_to_json(state)) == state
    assert (state.rules, state.legal_moves) == (Rules(even_money=True), (Move.INSURE, Move.DECLINE))


def test_taking_it_costs_what_declining_wins_above_one_bet():
    tens = 95 / 309  # Of the cards that are not on the table.
    review = review_move(play("A A K 5", even_money=True).view(), "insure")
    assert review.cost == pytest.approx(1.5 * (1 - tens) - 1)


def test_the_console_offers_it_by_name(blackjack):
    out = blackjack("play", "--shoe", "A A K 5", "--even-money", typed=["10", "y"]).out
    assert "take insurance for 5 (even money), (y)es or (n)o?" in out
    assert "has 1010 chips" in out
