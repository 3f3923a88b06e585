"""The rules of this kata. This is an ordinary pytest file: `@rule` only adds a task and points."""

import pytest
from leap_years import is_leap

from katas.suite import rule


@rule(task=1)
@pytest.mark.parametrize("year", [2024, 1996])
def test_every_fourth_year_is_a_leap_year(year):
    assert is_leap(year) is True


@rule(task=1)
def test_the_years_between_are_not_leap_years():
    for year in (2025, 2026, 2027):
        assert is_leap(year) is False


@rule(task=2, points=2)
def test_most_centuries_are_not_leap_years():
    assert is_leap(1900) is False
    assert is_leap(2200) is False


@rule(task=2, points=2)
def test_every_fourth_century_is_a_leap_year():
    assert is_leap(2000) is True
    assert is_leap(1600) is True
