"""The rules of this kata. Each test gives examples first, and then tries many more cases."""

import calendar

from katas.suite import function, rule

is_leap = function("is_leap")


@rule(task=1)
def test_every_fourth_year_is_a_leap_year():
    assert is_leap(2024) == True
    assert is_leap(2025) == False
    assert is_leap.agrees_with(table(range(1901, 2000)))


@rule(task=2, points=2)
def test_only_every_fourth_century_is_a_leap_year():
    assert is_leap(1900) == False
    assert is_leap(2000) == True
    assert is_leap.agrees_with(table(range(1600, 3000)))


def table(years):
    """Rows of the arguments and the result that is expected."""
    return [((year,), calendar.isleap(year)) for year in years]
