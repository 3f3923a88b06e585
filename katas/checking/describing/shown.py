"""A case as the learner is shown it, whichever kind of test it came from."""

from typing import NamedTuple, Self

from katas.checking.describing.kinds import is_empty
from katas.suite.cases import Example
from katas.suite.expectations import ANY
from katas.verdict.values import literal


class Shown(NamedTuple):
    """`source` is Python whose last line gave `result`. With `ANY`, nobody said what to expect."""

    source: str = ""
    result: object = None
    expected: object = ANY
    function: str = ""  # The learner's function that the last line calls, if that is all it does.
    arguments: str = ""
    has_an_empty_argument: bool = False
    is_a_program: bool = False
    made_from: str = ""  # What went into the last line, if it does more than call a function.

    @classmethod
    def of(cls, example: Example, result: object) -> Self:
        function = "" if example.subject.is_script else example.subject.name
        arguments = literal(example.arguments), any(map(is_empty, example.arguments))
        return cls(example.source, result, example.expected, function, *arguments)

    @property
    def is_script(self) -> bool:
        """Whether the result is something other than what one function returned."""
        return not self.function
