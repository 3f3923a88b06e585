"""The rules of kata 02. Between them, they try all 2,197 first turns."""

from functools import cache

from katas.suite import function, rule
from katas.suite.hands import CARDS, fresh, real, short_hands

first_turn = function("first_turn")


@rule(task=1)
def test_11_or_less_hits():
    assert first_turn("two", "three", "six") == "H"
    assert first_turn("five", "six", "ace") == "H"
    assert first_turn.agrees_with(turns(4, 11, against=ANY_CARD, answer="H"))


@rule(task=1)
def test_17_to_20_stands():
    assert first_turn("ten", "seven", "ace") == "S"
    assert first_turn("king", "queen", "six") == "S"
    assert first_turn("ace", "six", "nine") == "S"
    assert first_turn.agrees_with(turns(17, 20, against=ANY_CARD, answer="S"))


@rule(task=2)
def test_12_to_16_hits_against_7_or_more():
    assert first_turn("ten", "four", "nine") == "H"
    assert first_turn("ten", "six", "seven") == "H"
    assert first_turn("ten", "two", "ace") == "H"
    assert first_turn.agrees_with(turns(12, 16, against=SEVEN_TO_ACE, answer="H"))


@rule(task=2)
def test_12_to_16_stands_against_2_to_6():
    assert first_turn("ten", "two", "two") == "S"
    assert first_turn("ten", "six", "six") == "S"
    assert first_turn.agrees_with(turns(12, 16, against=TWO_TO_SIX, answer="S"))


@rule(task=3)
def test_21_wins_at_once_against_2_to_9():
    assert first_turn("ace", "king", "two") == "W"
    assert first_turn("ten", "ace", "nine") == "W"
    assert first_turn.agrees_with(turns(21, 21, against=TWO_TO_NINE, answer="W"))


@rule(task=3)
def test_21_stands_against_a_card_worth_10_or_an_ace():
    assert first_turn("ace", "king", "ten") == "S"
    assert first_turn("ace", "king", "ace") == "S"
    assert first_turn.agrees_with(turns(21, 21, against=TEN_TO_ACE, answer="S"))


@rule(task=4)
def test_two_aces_split():
    assert first_turn("ace", "ace", "five") == "P"
    assert first_turn.agrees_with(turns(22, 22, against=ANY_CARD, answer="P"))


@rule(task=4)
def test_no_other_pair_splits():
    assert first_turn("two", "two", "five") == "H"
    assert first_turn("eight", "eight", "six") == "S"
    assert first_turn("eight", "eight", "ten") == "H"
    assert first_turn("king", "king", "six") == "S"


# The tables that the rules above sweep.

ANY_CARD = tuple(CARDS)
TWO_TO_SIX, SEVEN_TO_ACE = ANY_CARD[:5], ANY_CARD[5:]
TWO_TO_NINE, TEN_TO_ACE = ANY_CARD[:8], ANY_CARD[8:]


@cache
def turns(lowest, highest, against, answer):
    """Every two cards with a total in this range, against each of these dealer's cards."""
    hands = [hand for total, hand in two_card_hands() if lowest <= total <= highest]
    return [(tuple(map(fresh, [*hand, up])), answer) for hand in hands for up in against]


@cache
def two_card_hands():
    return [(sum(card.value for card in real(hand)), hand) for hand in short_hands(2)]
