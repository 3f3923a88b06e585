"""Hand values, the dealer's rule and settlement, each on its own."""

from fractions import Fraction
from itertools import combinations_with_replacement, product

import pytest

from reference_engine import Outcome, dealer_hits, hand_value, is_bust, is_natural, parse_hand
from reference_engine.settlement import outcome, payout


def test_a_hand_is_worth_the_best_of_all_ways_to_count_its_aces():
    for size in range(6):
        for cards in combinations_with_replacement(parse_hand("A 2 3 4 5 6 7 8 9 K"), size):
            choices = [(1, 11) if card.value == 11 else (card.value,) for card in cards]
            totals = {sum(choice) for choice in product(*choices)}
            best = max((total for total in totals if total <= 21), default=min(totals))
            assert hand_value(cards) == (best, best != min(totals))
            assert is_bust(cards) == (best > 21)
            assert is_natural(cards) == (best == 21 and size == 2)


@pytest.mark.parametrize(
    ("cards", "under_s17", "under_h17"),
    [
        ("10 6", True, True),
        ("A 5", True, True),
        ("A 6", False, True),
        ("A A 5", False, True),
        ("10 7", False, False),
        ("A 7", False, False),
        ("10 6 K", False, False),
    ],
)
def test_the_dealer_draws_to_17(cards, under_s17, under_h17):
    assert dealer_hits(parse_hand(cards), hits_soft_17=False) == under_s17
    assert dealer_hits(parse_hand(cards), hits_soft_17=True) == under_h17


@pytest.mark.parametrize(
    ("player", "dealer", "result", "paid"),
    [
        ("A K", "7 7 7", "blackjack", 25),
        ("A K", "A Q", "push", 10),
        ("K Q", "K 9", "win", 20),
        ("K 2", "K 6 K", "dealer_bust", 20),
        ("K 8", "9 9", "push", 10),
        ("K 8", "K 9", "lose", 0),
        ("K 6 K", "K 6 K", "bust", 0),
    ],
)
def test_each_outcome_has_its_payout(player, dealer, result, paid):
    assert outcome(parse_hand(player), parse_hand(dealer)) == result
    assert payout(Outcome(result), 10) == paid


def test_a_fraction_of_a_chip_is_rounded_down():
    assert payout(Outcome.BLACKJACK, 5) == 5 + 7
    assert payout(Outcome.SURRENDER, 5) == 2
    assert payout(Outcome.WIN, 39, rake=Fraction(5, 100)) == 39 + 39 - 1


def test_seven_to_five_is_paid_exactly():
    assert payout(Outcome.BLACKJACK, 45, Fraction(7, 5)) == 45 + 63


@pytest.mark.parametrize("result", [Outcome.PUSH, Outcome.SURRENDER, Outcome.LOSE])
def test_the_rake_never_touches_a_stake(result):
    assert payout(result, 100, rake=Fraction(1, 2)) == payout(result, 100)
