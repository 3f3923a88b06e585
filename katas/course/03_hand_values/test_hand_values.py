"""The rules of kata 03. `ANY` stands for a part of the answer that a rule does not look at."""

from functools import cache

import reference_engine as engine
from katas.suite import ANY, function, rule
from katas.suite.hands import (
    ACE,
    bust_hands,
    in_both_orders,
    live_hands,
    random_hands,
    real,
    short_hands,
    split_by_aces,
)

hand_value = function("hand_value")
is_blackjack = function("is_blackjack")
is_bust = function("is_bust")


@rule(task=1)
def test_the_total_is_the_sum_of_the_cards():
    assert hand_value(["two", "three"]) == (5, False)
    assert hand_value(["king", "seven"]) == (17, False)
    assert hand_value(["two", "three", "four", "five"]) == (14, False)
    assert hand_value(["king", "queen", "five"]) == (25, False)
    assert hand_value.agrees_with(totals(aces=0))


@rule(task=1)
def test_no_cards_add_up_to_0():
    assert hand_value([]) == (0, False)


@rule(task=1)
def test_an_ace_counts_11_when_it_fits():
    assert hand_value(["ace", "six"]) == (17, ANY)
    assert hand_value(["king", "ace"]) == (21, ANY)
    assert hand_value(["ace"]) == (11, ANY)


@rule(task=2)
def test_an_ace_drops_to_1_when_11_would_bust_the_hand():
    assert hand_value(["king", "five", "ace"]) == (16, ANY)
    assert hand_value(["ace", "five", "king"]) == (16, ANY)
    assert hand_value(["ace", "king", "queen", "five"]) == (26, ANY)
    assert hand_value.agrees_with(totals(aces=1))


@rule(task=2, points=2)
def test_as_many_aces_drop_as_have_to():
    assert hand_value(["ace", "ace"]) == (12, ANY)
    assert hand_value(["king", "ace", "ace"]) == (12, ANY)
    assert hand_value(["ace", "ace", "nine"]) == (21, ANY)
    assert hand_value(["ace", "ace", "ace", "ace"]) == (14, ANY)
    assert hand_value.agrees_with(totals(aces=2) + totals(aces=3) + totals(aces=4))


@rule(task=3)
def test_a_hand_is_soft_while_an_ace_counts_11():
    assert hand_value(["ace", "six"]) == (17, True)
    assert hand_value(["ace", "king"]) == (21, True)
    assert hand_value(["ace", "ace"]) == (12, True)
    assert hand_value.agrees_with(short_hands_that_are(soft=True))


@rule(task=3)
def test_a_hand_is_hard_when_no_ace_counts_11():
    assert hand_value(["ten", "seven"]) == (17, False)
    assert hand_value(["ace", "six", "king"]) == (17, False)
    assert hand_value.agrees_with(short_hands_that_are(soft=False))


@rule(task=3, points=2)
def test_total_and_softness_are_right_for_any_hand_in_any_order():
    usual, many_aces = long_hands()
    assert hand_value.agrees_with(usual)
    assert hand_value.agrees_with(many_aces, patience=0.3)


@rule(task=4)
def test_an_ace_and_a_card_worth_10_is_a_blackjack():
    assert is_blackjack(["ace", "king"]) == True
    assert is_blackjack(["ten", "ace"]) == True
    assert is_blackjack.agrees_with(blackjacks())


@rule(task=4)
def test_nothing_else_is_a_blackjack():
    assert is_blackjack(["king", "queen"]) == False
    assert is_blackjack(["four", "seven"]) == False
    assert is_blackjack(["seven", "seven", "seven"]) == False
    assert is_blackjack(["ace", "king", "queen"]) == False
    assert is_blackjack([]) == False
    usual, many_aces = not_blackjacks()
    assert is_blackjack.agrees_with(usual)
    assert is_blackjack.agrees_with(many_aces, patience=0.1)


@rule(task=4)
def test_a_hand_is_bust_when_its_best_total_is_over_21():
    assert is_bust(["king", "queen", "two"]) == True
    assert is_bust(["king", "five", "six"]) == False
    assert is_bust(["king", "queen", "ace"]) == False
    assert is_bust([]) == False
    usual, many_aces = busts_or_not()
    assert is_bust.agrees_with(usual)
    assert is_bust.agrees_with(many_aces, patience=0.1)


# The tables that the rules above sweep. The reference engine gives the answers.


def value(hand):
    return tuple(engine.hand_value(real(hand)))


def tables(hands, answer):
    return [[((hand,), answer(hand)) for hand in part] for part in split_by_aces(hands)]


@cache
def valued_short_hands():
    hands = short_hands(1, 2, 3) + random_hands(400, range(4, 8))
    return [(hand, *value(hand)) for hand in hands]


@cache
def totals(aces):
    return [((h,), (total, ANY)) for h, total, _ in valued_short_hands() if h.count(ACE) == aces]


@cache
def short_hands_that_are(soft):
    rows = valued_short_hands()
    return [
        ((hand,), (total, soft)) for hand, total, is_soft in rows if is_soft == soft and ACE in hand
    ]


@cache
def long_hands():
    every_mix = in_both_orders(live_hands() + bust_hands())
    return tables(every_mix + random_hands(1000, range(5, 16)), value)


@cache
def blackjacks():
    return [((hand,), True) for hand in short_hands(2) if engine.is_natural(real(hand))]


@cache
def not_blackjacks():
    hands = short_hands(1, 2, 3) + live_hands()[::3] + random_hands(200, range(4, 9))
    return tables([hand for hand in hands if not engine.is_natural(real(hand))], lambda _: False)


@cache
def busts_or_not():
    hands = short_hands(1, 2) + live_hands() + bust_hands()[::7] + random_hands(400, range(3, 16))
    return tables(hands, lambda hand: engine.is_bust(real(hand)))
