"""The rules of kata 03a."""

from katas.suite import rule
from loop_drills import frosty_days, letters_in, longest, rises


@rule(task=1)
def test_the_temperatures_below_0_are_counted():
    assert frosty_days([3, -1, -4]) == 2
    assert frosty_days([-2, -2, 5, -7]) == 3
    assert frosty_days([]) == 0


@rule(task=1)
def test_0_is_not_below_0():
    assert frosty_days([0, -1, 0]) == 1


@rule(task=2)
def test_the_longest_word_is_found_wherever_it_is():
    assert longest(["fig", "banana", "pear"]) == "banana"
    assert longest(["banana", "fig", "pear"]) == "banana"
    assert longest(["fig", "pear", "banana"]) == "banana"


@rule(task=2)
def test_the_first_of_equally_long_words_wins():
    assert longest(["fig", "melon", "lemon", "peach"]) == "melon"


@rule(task=2)
def test_no_words_give_the_empty_string():
    assert longest([]) == ""


@rule(task=3)
def test_a_price_higher_than_the_one_before_is_a_rise():
    assert rises([10, 12, 15]) == 2
    assert rises([10, 12, 12, 9, 11]) == 2
    assert rises([5, 6, 5, 6, 5, 6]) == 3


@rule(task=3)
def test_the_first_price_is_never_a_rise():
    assert rises([30, 20, 10]) == 0
    assert rises([10]) == 0
    assert rises([]) == 0


@rule(task=4)
def test_the_letters_of_every_word_are_counted():
    assert letters_in(["to", "the", "sea"]) == 8
    assert letters_in(["harbour"]) == 7
    assert letters_in([]) == 0
