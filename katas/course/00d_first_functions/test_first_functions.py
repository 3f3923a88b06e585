"""The rules of kata 00d. `assert` means "this must be true"."""

from katas.suite import function, rule

win_pays = function("win_pays")
card_name = function("card_name")
describe = function("describe")
chips_left = function("chips_left")


@rule(task=1)
def test_a_win_pays_twice_the_bet():
    assert win_pays(10) == 20
    assert win_pays(7) == 14


@rule(task=2)
def test_the_name_of_a_card_is_its_rank_and_its_suit():
    assert card_name("ace", "spades") == "ace of spades"
    assert card_name("ten", "hearts") == "ten of hearts"


@rule(task=3)
def test_a_total_over_21_is_bust():
    assert describe(25) == "Bust"
    assert describe(22) == "Bust"


@rule(task=3)
def test_exactly_21_has_its_own_answer():
    assert describe(21) == "Twenty-one"


@rule(task=3)
def test_a_total_under_21_is_still_in():
    assert describe(18) == "Still in"
    assert describe(20) == "Still in"


@rule(task=4)
def test_the_chips_that_are_left_are_returned():
    assert chips_left(100, 30) == 70
    assert chips_left(8, 8) == 0
