"""`function`: calls of a learner's code that are compared strictly, singly or in sweeps."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from types import ModuleType
from typing import ClassVar, NamedTuple, Protocol, Self

from katas.suite.programs import ProgramRun
from katas.verdict.values import literal

Arguments = tuple[object, ...]
Table = Sequence[tuple[Arguments, object]]  # Rows of arguments and the expected result.


class MissingError(Exception):
    """The learner's module does not define something that the task asks for."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.wanted = name


@dataclass(frozen=True)
class Function:
    """A function of the learner's, which is looked up only when a rule runs."""

    is_script: ClassVar[bool] = False
    name: str
    slow_advice: str = field(default="", kw_only=True)

    def __call__(self, *arguments: object) -> "Call":
        required_handler().unchecked.append(call := Call(self, arguments))
        return call

    def agrees_with(self, table: Table, *, patience: float | None = None) -> bool:
        """Try every row of `(arguments, expected)`, in order.

        `patience` marks rows that are extreme, or that depend on chance. Each may take that many
        seconds more than the limit, and none is used to compare one program with another.
        """
        if not table:
            raise ValueError(f"The table for {self.name} is empty, so it would check nothing.")
        required_handler().sweep(self, table, patience)
        return True

    def when_slow(self, advice: str) -> Self:
        """The same, with a sentence for the verdict if one of its cases has to be stopped."""
        return replace(self, slow_advice=advice)

    def bind(self, module: ModuleType) -> Callable[..., object]:
        """What to call with a case's arguments."""
        found: object = vars(module).get(self.name)
        if not callable(found):
            raise MissingError(self.name)
        return found

    def source(self, arguments: Arguments) -> str:
        """A case as Python that the learner can paste."""
        return f"{self.name}({', '.join(map(literal, arguments))})"


class Example(NamedTuple):
    """One call, and what a rule expects of it."""

    subject: Function
    arguments: Arguments
    expected: object

    @property
    def source(self) -> str:
        return self.subject.source(self.arguments)


@dataclass(eq=False)
class Call:
    """A call that is made once it is known what to expect, which may be an error.

    `== expected` is that moment. Anywhere else in an `assert`, it stands for what the call returns.
    """

    subject: Function
    arguments: Arguments

    def expecting(self, expected: object) -> Example:
        unchecked = required_handler().unchecked
        unchecked[:] = [call for call in unchecked if call is not self]
        return Example(self.subject, self.arguments, expected)

    def value(self) -> object:
        return required_handler().result_of(self.expecting(None), may_raise=False)

    def __eq__(self, expected: object) -> bool:
        required_handler().example(self.expecting(plain(expected)))
        return True

    def __ne__(self, other: object) -> bool:
        return self.value() != plain(other)

    def __bool__(self) -> bool:
        return bool(self.value())


def plain(value: object) -> object:
    return value.value() if isinstance(value, Call) else value


class CaseHandler(Protocol):
    """Whoever receives the cases of the rule that is running, to run them or to note them."""

    unchecked: list[Call]  # Calls whose results nothing has looked at yet.

    def example(self, case: Example) -> None: ...

    def sweep(self, subject: Function, table: Table, patience: float | None) -> None: ...

    def result_of(self, case: Example, *, may_raise: bool) -> object: ...

    def run_program(self, typed: Sequence[str], args: Sequence[str], seed: int) -> ProgramRun: ...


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
    return _handlers[-1] if _handlers else None


def required_handler() -> CaseHandler:
    if (handler := current_handler()) is None:
        import pytest

        pytest.fail("Say whose code to check: pytest --code-folder DIR", pytrace=False)
    return handler
