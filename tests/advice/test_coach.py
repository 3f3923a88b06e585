"""The coach prices each mistake by the cards on the table, and is quiet otherwise."""

import pytest

from reference_engine import Move, Rules, Shoe, apply, deal
from reference_engine.advice import Situation, calculator_for, review_move
from reference_engine.advice.errors import HandError


def view_after(shoe, moves="", bets=(10,), **settings):
    state, _ = deal(Rules(**settings), bets, Shoe.stacked(shoe))
    for move in moves.split():
        state, _ = apply(state, move)
    return state.view()


def test_a_mistake_costs_the_gap_to_the_best_move():
    values = calculator_for(Rules()).values(Situation.of("6 5", "6"))
    assert review_move(view_after("6 6 5 K"), "hit").cost == values["double"] - values["hit"]
    assert review_move(view_after("6 6 5 K"), "double").cost == 0


def test_other_hands_count_as_seen_and_the_hole_card_does_not():
    view = view_after("8 2 10 8 3 9 4", "split", bets=[10, 10])
    assert Situation.at_table(view) == Situation.of(
        "8 4",
        "10",
        seen="8 2 3",
        hands=2,
        can_double=True,
        can_split=False,
        can_surrender=False,
        before_peek=False,
    )


def test_insurance_is_priced_as_the_side_bet_it_is():
    review = review_move(view_after("9 A 7 5", decks="inf"), "insure")
    assert (review.values.best_move, review.cost) == (Move.DECLINE, pytest.approx(1 / 26))


def test_declining_early_surrender_is_priced_with_the_natural_it_risks():
    review = review_move(view_after("10 A 6 5", decks="inf", surrender="early"), "decline")
    assert review.chart_move is review.values.best_move is Move.SURRENDER
    assert review.cost == pytest.approx(4 / 13 / 2)  # At best, it surrenders after the peek.


def test_a_move_that_was_not_legal_has_no_price():
    with pytest.raises(HandError, match="not a legal move"):
        review_move(view_after("6 6 5 K"), "split")


def test_the_coach_prices_mistakes_in_chips_and_adds_them_up(blackjack):
    shoe = "6 6 5 K 9 K  10 9 10 9"
    typed = ["100", "hit", "stand", "100", "stand"]
    out = blackjack("play", "--coach", "--decks", "inf", "--shoe", shoe, typed=typed).out
    assert [line for line in out.splitlines() if line.startswith("Coach")] == [
        "Coach: it was better to double. To hit costs 33.37 chips on average.",
        "Coach: 1 of 3 moves could have been better, by 33.37 chips in all.",
    ]


def test_following_the_chart_is_never_counted_as_a_mistake(blackjack):
    out = blackjack("play", "--coach", "--shoe", "10 4 2 K K", typed=["100", "stand"]).out
    assert "no mistake, since the chart agrees. With exactly these cards, hit" in out
    assert "Coach: no mistakes." in out


def test_cards_that_no_shoe_holds_do_not_end_the_game(blackjack):
    shoe = "5s 5s 5s K K"
    run = blackjack("play", "--coach", "--decks", "1", "--shoe", shoe, typed=["10", "stand"])
    assert (run.status, "Coach: I cannot price that move." in run.out) == (0, True)


def test_there_is_no_coach_unless_one_is_asked_for(blackjack):
    assert "Coach" not in blackjack("play", "--shoe", "6 6 5 K K", typed=["10", "stand"]).out
