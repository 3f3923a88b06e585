"""What a kata's suite is written with.

    parse_card = function("parse_card")

    @rule(task=1)
    def test_a_number_card_is_worth_its_number():
        assert parse_card("two") == 2
        assert parse_card.agrees_with([(("three",), 3), (("four",), 4)])

`function` stands for the learner's function, which is looked up only when a rule runs. So a suite
can be collected whatever state the learner's file is in, and every call can be told to the
learner, tried again, and tried on a known mistake.

`script` does the same for a case of several lines. A rule expects a plain value, in which `ANY`,
`About` and `Such` may stand for a part, or else `Raises`.
"""

from typing import TYPE_CHECKING

from katas.suite.cases import Function
from katas.suite.expectations import ANY, About, Raises, Such
from katas.suite.scripts import script

if TYPE_CHECKING:
    import pytest

__all__ = ["ANY", "About", "Raises", "Such", "function", "rule", "script"]


def rule(*, task: int, points: int = 1) -> "pytest.MarkDecorator":
    """Mark a test as one rule of the game, which belongs to a task and carries points."""
    import pytest  # Late, since `kata play` runs cases with no pytest.

    return pytest.mark.rule(task=task, points=points)


def function(name: str) -> Function:
    """The learner's function of this name, in the module that the suite is named after."""
    return Function(name)
