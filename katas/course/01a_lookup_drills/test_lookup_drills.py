"""The rules of kata 01a."""

from katas.suite import rule
from lookup_drills import bill, in_full, medal_points, stock_of


@rule(task=1)
def test_each_medal_has_its_points():
    assert medal_points("gold") == 5
    assert medal_points("silver") == 3
    assert medal_points("bronze") == 1


@rule(task=1)
def test_other_text_is_worth_0():
    assert medal_points("wood") == 0
    assert medal_points("") == 0


@rule(task=2)
def test_a_short_day_is_written_in_full():
    assert in_full("Mon") == "Monday"
    assert in_full("Tue") == "Tuesday"
    assert in_full("Wed") == "Wednesday"


@rule(task=2)
def test_any_other_word_is_returned_as_it_is():
    assert in_full("soon") == "soon"
    assert in_full("Money") == "Money"


@rule(task=3)
def test_an_item_is_looked_up_on_the_shelf_that_is_given():
    assert stock_of({"pen": 4, "ink": 1}, "pen") == 4
    assert stock_of({"pen": 9, "tape": 2}, "tape") == 2


@rule(task=3)
def test_there_are_0_of_an_item_that_is_not_on_the_shelf():
    assert stock_of({"pen": 4, "ink": 1}, "glue") == 0
    assert stock_of({}, "pen") == 0


@rule(task=4)
def test_the_bill_is_the_price_times_the_cups():
    assert bill("tea", 3) == 6
    assert bill("coffee", 5) == 15
