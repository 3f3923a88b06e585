"""Helpers for suites. A suite is an ordinary pytest file, and needs none of them.

`rule` gives a test its task and points, `run_program` runs a whole program, and `forbid` rules out
a short cut. `function` and `script` do two things better than a plain `assert`: they compare types
strictly, and they sweep thousands of rows quickly.

    parse_card = function("parse_card")

    @rule(task=1)
    def test_a_number_card_is_worth_its_number():
        assert parse_card("two") == 2
        assert parse_card.agrees_with([(("three",), 3), (("four",), 4)])

They expect a plain value, in which `ANY`, `About` and `Such` may stand for a part, or `Raises`.
"""

import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING

from katas.suite.cases import Function, required_handler
from katas.suite.expectations import ANY, About, Raises, Such
from katas.suite.programs import ProgramRun
from katas.suite.scripts import script

if TYPE_CHECKING:
    import pytest

__all__ = ["ANY", "About", "Raises", "Such", "forbid", "function", "rule", "run_program", "script"]

FORBIDDEN = "__forbidden__"  # The name under which a suite's module holds what it forbids.


def rule(*, task: int = 1, points: float = 1) -> "pytest.MarkDecorator":
    """Give a test the task that it belongs to, and its points."""
    import pytest  # Late, since `kata play` runs cases with no pytest.

    return pytest.mark.rule(task=task, points=points)


def function(name: str) -> Function:
    """The learner's function of this name, in the module that the suite is named after."""
    return Function(name)


def run_program(
    typed: Iterable[object] = (), args: Iterable[object] = (), *, seed: int = 0
) -> ProgramRun:
    """Run the kata's file as `python` would, typing one line each time that it asks for one.

    `seed` decides its random numbers. It does not wait in `time.sleep`.
    """
    lines = typed.splitlines() if isinstance(typed, str) else map(str, typed)
    words = args.split() if isinstance(args, str) else map(str, args)
    return required_handler().run_program(list(lines), list(words), seed)


def forbid(*names: str) -> None:
    """At the top of a suite: code that uses one of these earns nothing.

    Each is a function, a method or a module, or else `for`, `while` or `lambda`.
    """
    sys._getframe(1).f_globals.setdefault(FORBIDDEN, []).extend(names)
