"""The rules of kata 04. Every case also checks that the lists given are left as they were."""

from functools import cache

from katas.suite import Raises, function, rule, script
from katas.suite.hands import (
    ACE,
    CARDS,
    bust_hands,
    in_both_orders,
    live_hands,
    named,
    random_hands,
    real,
    short_hands,
    split_by_aces,
)
from reference_engine import dealer, hand_value

dealer_hits = function("dealer_hits")
play_dealer = function("play_dealer")
hits_with_the_rule_named = script("""
    from dealer_play import dealer_hits
    dealer_hits(["ace", "six"], hits_soft_17=True)
""")


@rule(task=1)
def test_the_dealer_hits_16_or_less():
    assert dealer_hits(["two", "three"], False) == True
    assert dealer_hits(["ten", "six"], False) == True
    assert dealer_hits(["ace", "five"], False) == True
    assert dealer_hits(["ace", "five", "king"], False) == True
    assert every_hand(0, 16, hits_soft_17=False, answer=True)


@rule(task=1)
def test_the_dealer_stands_on_17_to_21():
    assert dealer_hits(["ten", "seven"], False) == False
    assert dealer_hits(["ace", "six"], False) == False
    assert dealer_hits(["ace", "king"], False) == False
    assert every_hand(17, 21, hits_soft_17=False, answer=False)


@rule(task=1)
def test_a_bust_dealer_takes_no_more():
    assert dealer_hits(["ten", "six", "king"], False) == False
    assert every_hand(22, 99, hits_soft_17=False, answer=False)


@rule(task=2)
def test_a_soft_17_hits_where_the_table_says_so():
    assert dealer_hits(["ace", "six"], True) == True
    assert hits_with_the_rule_named() == True
    assert dealer_hits(["ace", "ace", "five"], True) == True
    assert every_hand(17, 17, soft=True, hits_soft_17=True, answer=True)


@rule(task=2, points=2)
def test_the_soft_17_rule_changes_no_other_hand():
    assert dealer_hits(["ten", "seven"], True) == False
    assert dealer_hits(["ten", "six", "ace"], True) == False
    assert dealer_hits(["ace", "seven"], True) == False
    assert dealer_hits(["ten", "six"], True) == True
    assert every_hand(0, 16, hits_soft_17=True, answer=True)
    assert every_hand(17, 17, soft=False, hits_soft_17=True, answer=False)
    assert every_hand(18, 99, hits_soft_17=True, answer=False)


@rule(task=3)
def test_a_dealer_who_stands_draws_nothing():
    assert play_dealer(["king", "nine"], ["two"], False) == ["king", "nine"]
    assert play_dealer(["ace", "six"], ["two"], False) == ["ace", "six"]


@rule(task=3, points=2)
def test_the_dealer_draws_from_the_front_until_the_rule_says_stand():
    assert play_dealer(["ten", "six"], ["two", "nine"], False) == ["ten", "six", "two"]
    assert play_dealer(["two", "three"], ["four", "king", "five"], False) == [
        "two",
        "three",
        "four",
        "king",
    ]
    assert play_dealer.agrees_with(rounds(hits_soft_17=False))


@rule(task=3)
def test_the_dealer_plays_on_from_soft_17_where_the_table_says_so():
    assert play_dealer(["ace", "six"], ["two", "nine"], True) == ["ace", "six", "two"]
    assert play_dealer(["ace", "two"], ["four", "ten", "two"], True) == [
        "ace",
        "two",
        "four",
        "ten",
    ]
    assert play_dealer.agrees_with(rounds(hits_soft_17=True))


@rule(task=4)
def test_a_shoe_that_runs_out_is_an_error():
    assert play_dealer(["ten", "six"], [], False) == Raises(ValueError)
    assert play_dealer(["two", "three"], ["four"], False) == Raises(ValueError)
    assert play_dealer(["ace", "six"], [], True) == Raises(ValueError)
    assert play_dealer.agrees_with(tight_shoes(short_by=1))


@rule(task=4)
def test_a_shoe_with_just_enough_cards_is_no_error():
    assert play_dealer(["ten", "six"], ["five"], False) == ["ten", "six", "five"]
    assert play_dealer(["king", "nine"], [], False) == ["king", "nine"]
    assert play_dealer.agrees_with(tight_shoes(short_by=0))


# The tables that the rules above sweep. The reference engine gives the answers.


def every_hand(lowest, highest, hits_soft_17, answer, soft=None):
    """Whether `dealer_hits` gives this answer for every hand with a total in this range."""
    usual, many_aces = decisions(lowest, highest, soft, hits_soft_17, answer)
    return dealer_hits.agrees_with(usual) and dealer_hits.agrees_with(many_aces, patience=0.1)


@cache
def decisions(lowest, highest, soft, hits_soft_17, answer):
    chosen = [
        hand
        for hand, value in valued_hands()
        if lowest <= value.total <= highest and soft in (None, value.soft)
    ]
    return [[((hand, hits_soft_17), answer) for hand in part] for part in split_by_aces(chosen)]


@cache
def valued_hands():
    # A dealer's hand was 17 or less before its last card. A sample goes beyond that.
    reachable = [hand for hand in bust_hands() if hand_value(real(hand[:-1])).total <= 17]
    every = short_hands(0, 1, 2) + in_both_orders(live_hands()) + reachable
    return [(hand, hand_value(real(hand))) for hand in every + random_hands(500, range(3, 12))]


@cache
def rounds(hits_soft_17):
    """Every start of up to two cards with every next card, and some long runs of low cards."""
    shoes = iter(random_hands(2600, range(17, 18)))
    deals = [(start, [card, *next(shoes)]) for start in short_hands(2, 1, 0) for card in CARDS]
    deals += [(hand, next(shoes)) for hand in random_hands(200, range(3, 6))]
    deals += [([], [CARDS[0]] * twos + [ACE] * 6 + [CARDS[0]] * 9) for twos in range(9)]
    deals += [([], [ACE] * aces + [card] + [ACE] * 9) for aces in range(2, 8) for card in CARDS]
    table = []
    for start, shoe in deals:
        final = dealer.play_dealer(real(start), iter(real(shoe)).__next__, hits_soft_17)
        table.append(((start, shoe[: len(final) - len(start) + 2], hits_soft_17), named(final)))
    return sorted(table, key=lambda row: (len(row[0][0]) < 2, len(row[1])))


@cache
def tight_shoes(short_by):
    table = []
    for (start, _, hits_soft_17), final in rounds(False)[::5] + rounds(True)[::5]:
        drawn = final[len(start) :]
        if len(drawn) >= short_by:
            shoe = drawn[: len(drawn) - short_by]
            table.append(((start, shoe, hits_soft_17), Raises(ValueError) if short_by else final))
    return table
