"""An offer is taken exactly when it is more than the hand returns."""

from decimal import Decimal

import pytest

from reference_engine import Move, Rules
from reference_engine.advice import Advisor, Situation, Values, weigh_offer
from reference_engine.advice.errors import OfferError
from reference_engine.errors import BetError
from tests.advice.charts import chart_with


def cash_out(cards, up, bet, offer, **settings):
    return Advisor(Rules(**settings)).advise(Situation.of(cards, up), bet, offer).cash_out


@pytest.mark.parametrize(
    ("offer", "verdict"), [(0, "continue"), (89, "continue"), (90, "cash_out")]
)
def test_an_offer_is_held_against_the_return_stake_included(offer, verdict):
    assert cash_out("A 7", "9", 100, offer, decks="inf").recommendation == verdict


@pytest.mark.parametrize(
    ("cards", "bet", "offer", "settings"),
    [
        ("10 6", 100, 50, {}),
        ("10 6", 0.3, 0.15, {}),
        ("A K", 100, 220, {"blackjack_pays": "6:5"}),
        ("A K", 45, 108, {"blackjack_pays": "7:5"}),
        ("A K", 100, "233", {"blackjack_pays": "7:5", "rake": "5%", "decks": "inf"}),
    ],
)
def test_a_tie_plays_on_and_a_hair_more_cashes_out(cards, bet, offer, settings):
    assert cash_out(cards, "10", bet, offer, **settings).recommendation == "continue"
    more = Decimal(str(offer)) + Decimal("0.000001")
    assert cash_out(cards, "10", bet, more, **settings).recommendation == "cash_out"


def test_the_move_shown_is_the_one_that_earns_the_value_shown():
    stands_on_17 = Advisor(chart=chart_with({"hard 17": "S"}, "h17"))
    advice = stands_on_17.advise(Situation.of("10 7", "A"), offer=0.49)
    assert advice.chart_move is Move.STAND
    assert 1 + advice.values["stand"] < 0.49
    verdict = advice.cash_out
    assert (verdict.recommendation, verdict.move, verdict.expected_return) == (
        "continue",
        Move.SURRENDER,
        0.5,
    )


def test_any_calculator_can_stand_behind_the_advisor():
    class Pessimist:
        def values(self, situation):
            return Values({Move.STAND: -1.0})

    advice = Advisor(calculator=Pessimist()).advise(Situation.of("K Q", "6"), bet=100, offer=1)
    assert advice.cash_out.recommendation == "cash_out"


@pytest.mark.parametrize(
    ("bet", "offer", "message"),
    [
        (0, 5, "bet must be more than zero"),
        (-1, 5, "bet must be more than zero"),
        (10, -0.01, "offer cannot be negative"),
        (10, float("nan"), "offer must be a number"),
        ("1e999999999", 5, "bet must be a number"),
        (True, 5, "bet must be a number"),
    ],
)
def test_an_impossible_amount_is_refused(bet, offer, message):
    with pytest.raises(OfferError, match=message):
        weigh_offer(Values({Move.STAND: 0.0}), bet, offer)


def test_a_bet_must_be_within_the_table_s_limits():
    with pytest.raises(BetError, match="maximum of 50"):
        cash_out("A 7", "9", 100, 82, max_bet=50)
