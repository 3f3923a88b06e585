"""What a rule can try: a function of the learner's, with the calls that are made on it."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from types import ModuleType
from typing import Self

import pytest

from katas.checking.cases import Arguments, Case, Judge, MissingError, Subject, Table, judges
from katas.checking.results import show


@dataclass(frozen=True)
class Function:
    name: str
    slow_advice: str = field(default="", kw_only=True)

    def __call__(self, *arguments: object) -> "Call":
        return Call(self, arguments)

    def agrees_with(self, table: Table, *, patience: float | None = None) -> bool:
        """Try every row of `(arguments, expected)`, in order.

        With `patience`, the rows left after that many seconds of work are let go. It is for
        extreme cases that a correct but plain solution may be unable to reach in time.
        """
        if not table:
            raise ValueError(f"The table for {self.name} is empty, so it would check nothing.")
        _judge().sweep(self, table, patience)
        return True

    def when_slow(self, advice: str) -> Self:
        """The same, with a sentence for the verdict if one of its cases has to be stopped."""
        return replace(self, slow_advice=advice)

    def bind(self, module: ModuleType) -> Callable[..., object]:
        found: object = vars(module).get(self.name)
        if not callable(found):
            raise MissingError(self.name, module)
        return found

    def source(self, arguments: Arguments) -> str:
        return f"{self.name}({', '.join(map(show, arguments))})"


class Call:
    """A call that is made when it is compared with the result expected of it."""

    def __init__(self, subject: Subject, arguments: Arguments) -> None:
        self._subject = subject
        self._arguments = arguments

    def __eq__(self, expected: object) -> bool:
        _judge().example(Case(self._subject, self._arguments, expected))
        return True

    def __ne__(self, other: object) -> bool:
        return bool(self)

    def __bool__(self) -> bool:
        raise TypeError(f"Compare {self._subject.source(self._arguments)} with its result: use ==.")


def _judge() -> Judge:
    if not judges:
        pytest.fail("Say whose code to check: pytest --code-folder DIR", pytrace=False)
    return judges[-1]
