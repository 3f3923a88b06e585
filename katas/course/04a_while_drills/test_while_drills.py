"""The rules of kata 04a."""

import pytest

from katas.suite import function, rule
from while_drills import countdown, days_to_cover, with_score


@rule(task=1)
def test_a_countdown_goes_from_the_start_down_to_1():
    assert countdown(3) == [3, 2, 1]
    assert countdown(1) == [1]
    assert countdown(0) == []


@rule(task=2)
def test_the_weed_doubles_until_it_covers_the_pond():
    assert days_to_cover(3, 20) == 3
    assert days_to_cover(1, 1000) == 10


@rule(task=2)
def test_exactly_as_large_as_the_pond_is_enough():
    assert days_to_cover(5, 20) == 2
    assert days_to_cover(20, 20) == 0
    assert days_to_cover(30, 20) == 0


@rule(task=3)
def test_no_weed_is_an_error():
    with pytest.raises(ValueError):  # The line below must raise this error.
        days_to_cover(0, 20)
    with pytest.raises(ValueError):
        days_to_cover(-1, 20)


@rule(task=4)
def test_the_new_score_takes_its_place_in_order():
    assert with_score([40, 10], 25) == [10, 25, 40]
    assert with_score([7], 7) == [7, 7]
    assert with_score([], 5) == [5]


@rule(task=4)
def test_the_list_that_is_given_is_not_changed():
    # Unlike a plain call, `function` also looks at the list afterwards.
    assert function("with_score")([40, 10], 25) == [10, 25, 40]
