"""A case: one thing to try on a learner's module, and the result that a rule expects."""

from collections.abc import Callable, Sequence
from types import ModuleType
from typing import NamedTuple, Protocol

SEED_VARIABLE = "KATAS_SEED"  # In the environment, this changes every sample of cases.

Arguments = tuple[object, ...]
Table = Sequence[tuple[Arguments, object]]  # Rows of arguments and the expected result.


class Subject(Protocol):
    """What the cases of a rule exercise, such as one function."""

    @property
    def name(self) -> str: ...

    @property
    def slow_advice(self) -> str:
        """What to tell the learner if a case has to be stopped. It may be empty."""

    def bind(self, module: ModuleType) -> Callable[..., object]:
        """What to call with a case's arguments. Raises `MissingError` if the module lacks it."""

    def source(self, arguments: Arguments) -> str:
        """The case as Python that the learner can paste."""


class PlainTest(NamedTuple):
    """The subject while an ordinary test is running, which makes its own calls."""

    name: str
    slow_advice: str = ""

    def bind(self, module: ModuleType) -> Callable[..., object]:
        raise TypeError(f"{self.name} is run by pytest, and has no cases to try.")

    def source(self, arguments: Arguments) -> str:
        return self.name


class Case(NamedTuple):
    subject: Subject
    arguments: Arguments
    expected: object

    @property
    def source(self) -> str:
        return self.subject.source(self.arguments)

    @property
    def is_script(self) -> bool:
        """Whether it takes several lines, so that no single call of the learner's is to blame."""
        return "\n" in self.source


class MissingError(Exception):
    """The learner's module does not define something that the task asks for."""

    def __init__(self, name: str, module: ModuleType) -> None:
        super().__init__(name)
        self.wanted = name
        self.module = module


class Judge(Protocol):
    """Whoever receives the cases of the rule that is running."""

    def example(self, case: Case) -> None: ...

    def sweep(self, subject: Subject, table: Table, patience: float | None) -> None: ...


judges: list[Judge] = []  # The last one is in charge.
