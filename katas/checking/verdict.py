"""The verdict: plain data that says how one kata went."""

from dataclasses import asdict, dataclass, field, replace
from enum import StrEnum
from typing import Any, Self

from katas.checking.catalog import Kata, Task

LATER_RULES = " Later rules were not run."


class Status(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    ERROR = "error"  # The file could not run at all.
    NOT_STARTED = "not_started"


@dataclass(frozen=True)
class Place:
    """A line of the learner's code."""

    file: str
    line: int
    code: str = ""
    column: int | None = None

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}"


@dataclass(frozen=True)
class Failure:
    """What went wrong, in pieces that each front end lays out in its own way."""

    explanation: str = ""
    case: str = ""  # Python that the learner can paste.
    facts: dict[str, str] = field(default_factory=dict)  # Such as "returned" and "expected".
    place: Place | None = None
    printed: str = ""
    unwritten: bool = False  # The code reached a starter's `raise NotImplementedError`.
    shortcut: bool = False  # The code took its answers from the course, so no rule counts.

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Self:
        fields: dict[str, Any] = data | {"place": data["place"] and Place(**data["place"])}
        return cls(**fields)

    @property
    def aside(self) -> str:
        """This failure in brief, for a verdict that is showing an earlier one."""
        case = f" on {self.case}" if self.case and "\n" not in self.case else ""
        place = f" at {self.place}" if self.place else ""
        return f"Your code also had to be stopped{case}{place}.{LATER_RULES}"


@dataclass(frozen=True)
class Rule:
    """One test of a suite. `held` is None if it was not run."""

    name: str
    task: int
    points: int
    held: bool | None = None

    @property
    def title(self) -> str:
        return self.name.removeprefix("test_").replace("_", " ")


@dataclass(frozen=True)
class Verdict:
    """How one kata went. `failure` and `mistake` are about the first rule that did not hold."""

    kata: Kata
    status: Status
    rules: tuple[Rule, ...]
    failure: Failure | None = None
    mistake: str | None = None
    stand_ins: tuple[str, ...] = ()  # Earlier katas whose worked solution was used.
    notes: tuple[str, ...] = ()

    @property
    def passed(self) -> bool:
        return self.status is Status.PASSED

    @property
    def held(self) -> int:
        return sum(rule.held is True for rule in self.rules)

    @property
    def broken_rule(self) -> Rule | None:
        return next((rule for rule in self.rules if not rule.held), None)

    @property
    def task(self) -> Task | None:
        """The task to work on now."""
        rule = self.broken_rule
        return self.kata.tasks[rule.task - 1] if rule else None

    @property
    def not_run(self) -> list[str]:
        return [rule.name for rule in self.rules if rule.held is None]

    def cut_short(self, failure: Failure) -> Self:
        """The verdict of a run that `failure` ended here. An earlier failure is still shown."""
        ended = self._with_results(dict.fromkeys(self.not_run[:1], False))
        if self.failure:
            return replace(ended, notes=(failure.aside, *self.notes))
        return replace(
            ended, status=Status.FAILED if failure.case else Status.ERROR, failure=failure
        )

    def continued_by(self, rest: "Verdict") -> Self:
        """This verdict with the results of a fresh run of the rules that were not run."""
        if rest.failure and rest.failure.shortcut:
            lost = self._with_results({rule.name: False for rule in self.rules})
            return replace(lost, status=rest.status, failure=rest.failure, mistake=None, notes=())
        results: dict[str, bool | None] = dict.fromkeys(self.not_run, False)
        if rest.status is not Status.ERROR:
            results |= {rule.name: rule.held for rule in rest.rules if rule.name in results}
        notes = tuple(note.removesuffix(LATER_RULES) for note in self.notes)
        return replace(self._with_results(results), notes=notes)

    def _with_results(self, held: dict[str, bool | None]) -> Self:
        rules = (replace(rule, held=held.get(rule.name, rule.held)) for rule in self.rules)
        return replace(self, rules=tuple(rules))

    def to_dict(self) -> dict[str, Any]:
        # The rules are many and flat, and `asdict` would copy each of them deeply.
        return asdict(replace(self, rules=())) | {"rules": [vars(rule) for rule in self.rules]}

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Self:
        return cls(
            Kata(**data["kata"]),
            Status(data["status"]),
            tuple(Rule(**rule) for rule in data["rules"]),
            data["failure"] and Failure.from_dict(data["failure"]),
            data["mistake"],
            tuple(data["stand_ins"]),
            tuple(data["notes"]),
        )
