"""Finding, inside a round, the one call of a kata's function that gives a wrong answer.

A beginner can do more with `hand_value(["ace", "ace"])` than with a whole round. So each call is
also made on the worked solution, as long as its arguments are plain enough to paste.
"""

from collections.abc import Callable
from copy import deepcopy
from typing import Any

from katas.playing.answers import WrongCall
from katas.suite.expectations import fits
from katas.verdict.values import show

Function = Callable[..., Any]


def watched(name: str, theirs: Function, worked: Function, wrong: list[WrongCall]) -> Function:
    """`theirs`, noting the first wrong call to return. So an inner one comes before its caller."""

    def watching(*arguments: object, **keywords: object) -> object:
        if wrong or keywords or not _is_plain(arguments):
            return theirs(*arguments, **keywords)
        given = deepcopy(arguments)
        returned = theirs(*arguments)
        try:
            expected = worked(*deepcopy(given))
        except Exception:  # The task promises nothing about a call like this one.
            return returned
        if _is_plain(expected) and not fits(returned, expected):
            source = f"{name}({', '.join(map(show, given))})"
            wrong.append(WrongCall(name, source, show(returned), show(expected)))
        return returned

    return watching


def _is_plain(value: Any) -> bool:
    if type(value) in (list, tuple):
        return len(value) <= 20 and all(map(_is_plain, value))
    return type(value) in (str, int, bool)
