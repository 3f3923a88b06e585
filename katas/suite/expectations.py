"""What a case can give, what a rule can expect, and how the two are compared."""

import marshal
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeGuard

from katas.suite.programs import ProgramRun
from katas.verdict.values import show, unpacked

_TYPE_NAME = re.compile(r"\b(?:NoneType|bool|int|float|str|list|tuple|dict|set)\b")


class Anything:
    """A part of a result that this rule does not look at."""

    def __repr__(self) -> str:
        return "..."


ANY = Anything()


@dataclass(frozen=True)
class Raises:
    """The expectation that a case raises this error, or a kind of it.

    An error that the learner's code defines is given by its name: `Raises("TableError")`.
    `but_not` names a kind of it that the task keeps for something else.
    """

    kind: type[Exception] | str
    but_not: str = field(default="", kw_only=True)

    def __repr__(self) -> str:
        return f"it to raise {self.name}" + (f", but not {self.but_not}" if self.but_not else "")

    @property
    def name(self) -> str:
        return self.kind if isinstance(self.kind, str) else self.kind.__name__

    def accepts(self, result: object) -> bool:
        if not isinstance(result, Raised):
            return False
        names = [kind.__name__ for kind in type(result.error).__mro__]
        if self.but_not in names:
            return False
        if isinstance(self.kind, str):
            return self.kind in names
        return isinstance(result.error, self.kind)


@dataclass(frozen=True)
class About:
    """The expectation of a number no further than `within` from this one."""

    value: float
    within: float = 1e-9

    def __repr__(self) -> str:
        return f"about {self.value:.10g}"

    def accepts(self, result: object) -> bool:
        return _is_number(result) and self.value - self.within <= result <= self.value + self.within

    def gist(self, result: object) -> object:
        """Two programs with one mistake may still add their floats up in different orders."""
        return round(result, 6) + 0.0 if _is_number(result) and abs(result) < 1e15 else result


@dataclass(frozen=True)
class Such:
    """The expectation of anything that passes `test`, for when correct programs differ.

    `wanted` says it in words. Given a wrong result, `gist` gives the part that every program with
    the same mistake would share. Without one, all wrong results count as the same.
    """

    wanted: str
    test: Callable[[Any], bool]
    gist: Callable[[Any], object] = lambda result: "something else"
    type_name: str = ""  # Of what it wants, so that a verdict can say when the type is wrong.

    def __repr__(self) -> str:
        return self.wanted

    def accepts(self, result: object) -> bool:
        try:
            return not isinstance(result, Raised | Changed) and bool(self.test(result))
        except Exception:  # The result is not even of the right shape.
            return False


def _is_number(value: object) -> TypeGuard[float]:
    return isinstance(value, int | float) and not isinstance(value, bool)


@dataclass(frozen=True)
class Raised:
    """The result of a case that ended in an exception."""

    error: BaseException

    @property
    def is_grave(self) -> bool:
        """Whether it would be costly to go on to another case that may end the same way."""
        return isinstance(self.error, MemoryError | RecursionError)


class Comparison(NamedTuple):
    """The two sides of an assertion. Its sign is Python's, or "true" or "false" for one side."""

    sign: str
    left: object
    right: object


@dataclass(frozen=True)
class Failed(Raised):
    """The result of a test that failed, with what it was comparing and the program it last ran."""

    comparison: Comparison | None = None
    program_run: ProgramRun | None = None


class DoctestError(AssertionError):
    """A doctest's last line showed `got`, and not `want`."""

    def __init__(self, source: str, got: str, want: str) -> None:
        super().__init__(got)
        self.source, self.got, self.want = source, got, want


@dataclass(frozen=True)
class Changed:
    """The result of a call that changed a list, a dict or a set that it was given."""

    position: int
    before: object
    after: object


def fits(result: Any, expected: Any) -> bool:
    """Whether `result` is what was expected. Unlike `==`, this tells 1 from 1.0 and True.

    >>> fits((12, False), (12, ANY)), fits((12, 0), (12, False)), fits(25.0, 25)
    (True, False, False)
    """
    kind = type(expected)
    if kind is tuple or kind is list:
        # A subclass is judged by what it holds, whatever its own methods say.
        alike = issubclass(type(result), kind) and kind.__len__(result) == len(expected)
        return alike and all(map(fits, kind.__iter__(result), expected))
    if kind is dict:
        alike = issubclass(type(result), dict) and dict.keys(result) == expected.keys()
        return alike and all(fits(dict.get(result, key), expected[key]) for key in expected)
    if kind is Raises or kind is About or kind is Such:
        return bool(expected.accepts(result))
    if type(result) is kind:
        is_a_table = getattr(expected, "shape", ()) != ()  # Its `==` compares item by item.
        return (
            fits(unpacked(result), unpacked(expected)) if is_a_table else bool(result == expected)
        )
    if kind is Anything:
        return True
    # A subclass, such as a member of a StrEnum, is judged as the plain value that it holds.
    subclass = issubclass(type(result), kind) and not isinstance(result, bool)
    return subclass and expected.__eq__(result) is True


def first_misfit(results: Sequence[Any], expected: Sequence[Any]) -> int | None:
    """The position of the first result that does not fit, if there is one."""
    with suppress(ValueError):  # Only plain values can be marshalled.
        # Equal bytes mean equal values of equal types, and this is far quicker than `fits`.
        if marshal.dumps(tuple(results), 2) == marshal.dumps(tuple(expected), 2):
            return None
    return next((i for i, fit in enumerate(map(fits, results, expected)) if not fit), None)


def behaviour(result: Any, expected: Any) -> str:
    """The part of a result that a rule looks at, in a form that compares across two programs."""
    if isinstance(result, Failed) and (run := result.program_run):
        return behaviour(Raised(run.error), None) if run.error else run.printed[:2_000]
    if isinstance(result, Failed) and isinstance(result.error, AssertionError):
        return show(result.comparison or result.error.args)
    if isinstance(result, Raised):
        return f"raised {type(result.error).__name__}{_types_at_odds(result.error)}"
    if isinstance(result, Changed):
        return f"changed argument {result.position}"
    if isinstance(expected, About | Such):
        with suppress(Exception):
            return "as expected" if expected.accepts(result) else show(expected.gist(result))
    if type(expected) in (tuple, list) and isinstance(result, type(expected)):
        if len(result) == len(expected):
            pairs = zip(result, expected, strict=True)
            return str([behaviour(part, wanted) for part, wanted in pairs if wanted is not ANY])
    elif isinstance(result, dict) and type(expected) is dict:
        parts = (f"{show(key)}: {behaviour(result[key], expected.get(key))}" for key in result)
        return str(sorted(parts))
    return show(result)


def _types_at_odds(error: BaseException) -> str:
    """Very different faults raise TypeError. The types that it names tell most of them apart."""
    if type(error) is not TypeError:
        return ""
    named = set(_TYPE_NAME.findall(show(error.args)))
    return str(sorted(named & {"NoneType"} or named))
