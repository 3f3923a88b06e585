"""A case: one call to try on a learner's module, and the result that a rule expects of it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from types import ModuleType
from typing import NamedTuple, Protocol, Self

from katas.verdict.values import literal

Arguments = tuple[object, ...]
Table = Sequence[tuple[Arguments, object]]  # Rows of arguments and the expected result.


class MissingError(Exception):
    """The learner's module does not define something that the task asks for."""

    def __init__(self, name: str, module: ModuleType) -> None:
        super().__init__(name)
        self.wanted = name
        self.module = module


@dataclass(frozen=True)
class Function:
    """A function of the learner's, which is looked up only when a rule runs."""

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
        _required_handler().sweep(self, table, patience)
        return True

    def when_slow(self, advice: str) -> Self:
        """The same, with a sentence for the verdict if one of its cases has to be stopped."""
        return replace(self, slow_advice=advice)

    def bind(self, module: ModuleType) -> Callable[..., object]:
        """What to call with a case's arguments."""
        found: object = vars(module).get(self.name)
        if not callable(found):
            raise MissingError(self.name, module)
        return found

    def source(self, arguments: Arguments) -> str:
        """A case as Python that the learner can paste."""
        return f"{self.name}({', '.join(map(literal, arguments))})"


class Case(NamedTuple):
    subject: Function
    arguments: Arguments
    expected: object

    @property
    def source(self) -> str:
        return self.subject.source(self.arguments)

    @property
    def is_script(self) -> bool:
        """Whether it takes several lines, so that no single call of the learner's is to blame."""
        return "\n" in self.source


class Call:
    """A call that is made when it is compared with the result expected of it."""

    def __init__(self, subject: Function, arguments: Arguments) -> None:
        self._subject = subject
        self._arguments = arguments

    def __eq__(self, expected: object) -> bool:
        _required_handler().example(Case(self._subject, self._arguments, expected))
        return True

    def __ne__(self, other: object) -> bool:
        return bool(self)

    def __bool__(self) -> bool:
        raise TypeError(f"Compare {self._subject.source(self._arguments)} with its result: use ==.")


class CaseHandler(Protocol):
    """Whoever receives the cases of the rule that is running, to run them or to note them."""

    def example(self, case: Case) -> None: ...

    def sweep(self, subject: Function, table: Table, patience: float | None) -> None: ...


# A rule is a plain function with no arguments, so it can find its handler only here.
_handlers: list[CaseHandler] = []


@contextmanager
def handled_by(handler: CaseHandler) -> Iterator[None]:
    _handlers.append(handler)
    try:
        yield
    finally:
        _handlers.pop()


def current_handler() -> CaseHandler | None:
    return next(reversed(_handlers), None)


def _required_handler() -> CaseHandler:
    handler = current_handler()
    if handler is None:
        import pytest

        pytest.fail("Say whose code to check: pytest --code-folder DIR", pytrace=False)
    return handler
