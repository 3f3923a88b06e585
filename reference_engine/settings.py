"""Reading one rule setting the way people write it: `6`, `"inf"`, `"6:5"`, `"5%"`.

Each reader returns the exact value, or raises `ValueError` saying what it expected. `Rules` adds
the name of the setting.
"""

import math
import re
from decimal import Decimal
from enum import StrEnum
from fractions import Fraction
from typing import TypeVar

Choice = TypeVar("Choice", bound=StrEnum)

MOST_DECKS = 8
MOST_HANDS = 8
MOST_CHIPS = 10**15

# The digits are limited so that a number such as 1e999999999 is refused, not worked out.
_NUMBER = r"(\d{1,18}(?:\.\d{1,18})?|\.\d{1,18})"
_RATE = rf"{_NUMBER} ?(?:(%)|(?::|/|to) ?{_NUMBER})?"


def is_whole(value: object, least: int, most: int) -> bool:
    """Is this an `int` in the range? Python counts `True` as one; we do not."""
    return type(value) is int and least <= value <= most


def read_switch(value: object) -> bool:
    if not isinstance(value, bool):
        raise ValueError("true or false")
    return value


def read_choice(choices: type[Choice], value: object) -> Choice:
    for choice in choices:
        if isinstance(value, str) and value.strip().lower() == choice:
            return choice
    raise ValueError(f"one of {', '.join(choices)}")


def read_count(value: object, most: int, expected: str = "") -> int:
    if isinstance(value, str) and re.fullmatch(r"\d{1,18}", value.strip()):
        value = int(value)
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if not (isinstance(value, int) and is_whole(value, 1, most)):
        raise ValueError(expected or f"a whole number from 1 to {most:,}")
    return value


def read_decks(value: object) -> int | None:
    if _means_no_limit(value):
        return None
    return read_count(value, MOST_DECKS, f"a whole number from 1 to {MOST_DECKS}, or inf")


def read_limit(value: object) -> int | None:
    return None if _means_no_limit(value) else read_count(value, MOST_CHIPS)


def read_payout(value: object) -> Fraction:
    rate = _read_rate(value)
    if rate is None or not 0 < rate <= 1000:
        raise ValueError("a ratio such as 3:2 or 6:5, up to 1000:1")
    return rate


def read_rake(value: object) -> Fraction:
    rate = _read_rate(value)
    if rate is None or not 0 <= rate < 1:
        raise ValueError("a share below 100%, such as 5% or 0.05")
    return rate


def read_cut_card(value: object) -> Fraction:
    rate = _read_rate(value)
    if rate is None or not 0 < rate <= 1:
        raise ValueError("a share above 0% and up to 100%, such as 75% or 0.75")
    return rate


def write_ratio(rate: Fraction) -> str:
    """
    >>> write_ratio(Fraction(6, 5))
    '6:5'
    """
    return f"{rate.numerator}:{rate.denominator}"


def write_share(rate: Fraction) -> str:
    """Write a percentage if a short one is exact, and a fraction if not.

    >>> write_share(Fraction(1, 40)), write_share(Fraction(2, 3))
    ('2.5%', '2/3')
    """
    percent = f"{float(rate * 100):g}%"
    return percent if _read_rate(percent) == rate else str(rate)


def _means_no_limit(value: object) -> bool:
    if isinstance(value, str):
        return value.strip().lower() in ("inf", "infinite")
    return value is None or value == math.inf


def _read_rate(value: object) -> Fraction | None:
    """Go by way of text, so that the float 1.4 means 7/5 and not its nearest binary fraction."""
    if isinstance(value, float):
        value = format(Decimal(repr(value)), "f")
    if not (isinstance(value, str | Fraction | Decimal) or is_whole(value, 0, MOST_CHIPS)):
        return None
    match = re.fullmatch(_RATE, str(value).strip())
    if match is None:
        return None
    top, percent, bottom = match.groups()
    divisor = Fraction(100 if percent else bottom or 1)
    if divisor == 0:
        return None
    rate = Fraction(top) / divisor
    # Longer terms than these could be read but never read back from a save.
    return rate if max(rate.numerator, rate.denominator) < 10**18 else None
