"""Marks: verdicts turned into scores. Every report is drawn from these."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from katas.checking.catalog import Kata
from katas.checking.message import WIDTH, message, prose_lines
from katas.checking.source import Source
from katas.checking.verdict import Rule, Status, Verdict
from katas.grading.assignment import Assignment

OUTCOMES = {
    Status.PASSED: "passed",
    Status.FAILED: "wrong",
    Status.ERROR: "could not run",
    Status.NOT_STARTED: "not handed in",
}


@dataclass(frozen=True)
class Rubric:
    """A kata's rules, as found by running the worked solution. It is the same for everyone."""

    kata: Kata
    public: tuple[Rule, ...]
    private: dict[Source, tuple[Rule, ...]]
    weight: float | None

    @cached_property
    def rules(self) -> list[Rule]:
        return [*self.public, *(rule for rules in self.private.values() for rule in rules)]

    @cached_property
    def titles(self) -> list[str]:
        """What students are told. A private test's parameters would give its cases away."""
        private = (rule.name.partition("[")[0] for rule in self.rules[len(self.public) :])
        names = (re.sub(r".*::|\btest_?", "", name).replace("_", " ") for name in private)
        return [*(rule.title for rule in self.public), *(f"private test: {n}" for n in names)]

    @cached_property
    def max_score(self) -> float:
        points = sum(rule.points for rule in self.rules)
        return rounded(points if self.weight is None else self.weight)

    def share(self, held: Sequence[bool | None]) -> float:
        """How much of the kata these results earn, from 0 to 1."""
        earned = sum(rule.points for rule, won in zip(self.rules, held, strict=True) if won)
        return earned / sum(rule.points for rule in self.rules)


@dataclass(frozen=True, slots=True)
class Mark:
    """One student's result on one kata. `held` goes with the rubric's rules."""

    rubric: Rubric
    status: Status
    held: tuple[bool | None, ...]
    share: float
    message: str
    mistake: str | None
    task: int | None
    stand_ins: tuple[str, ...]
    took_shortcut: bool
    private_failures: tuple[str, ...]  # For the instructor alone.

    @property
    def kata(self) -> Kata:
        return self.rubric.kata

    @property
    def outcome(self) -> str:
        return OUTCOMES[self.status]

    @property
    def score(self) -> float:
        return rounded(self.share * self.rubric.max_score)

    @property
    def broken(self) -> list[str]:
        """The titles of the rules that did not hold."""
        return [t for t, won in zip(self.rubric.titles, self.held, strict=True) if not won]


@dataclass(frozen=True, slots=True)
class Student:
    """`notes` are told to the student too, and `flags` only to the instructor.

    `concerns` are those of either kind that call for the instructor's judgement.
    """

    id: str
    name: str
    email: str
    marks: tuple[Mark, ...]
    notes: tuple[str, ...]
    flags: tuple[str, ...]
    concerns: tuple[str, ...]
    used: tuple[str, ...]
    unused: tuple[str, ...]
    is_unchanged: bool  # Since an earlier run, so that none of the code was run again.

    @property
    def score(self) -> float:
        return rounded(sum(mark.score for mark in self.marks))

    @property
    def max_score(self) -> float:
        return rounded(sum(mark.rubric.max_score for mark in self.marks))

    @property
    def percent(self) -> float:
        return 100 * self.score / self.max_score


@dataclass(frozen=True)
class Grades:
    """A whole class. `notes` are about the download and the gradebook, and no one student."""

    assignment: Assignment
    system: str
    confinement: str
    rubrics: tuple[Rubric, ...]
    students: tuple[Student, ...]
    notes: list[str] = field(default_factory=list)

    @property
    def max_score(self) -> float:
        return rounded(sum(rubric.max_score for rubric in self.rubrics))


def rounded(score: float) -> float:
    """To two places, as gradebooks keep them, and with no needless ".0".

    >>> rounded(20 / 3), rounded(12.0)
    (6.67, 12)
    """
    score = round(score, 2)
    return int(score) if score == int(score) else score


def mark(rubric: Rubric, verdict: Verdict, private: dict[Source, Verdict]) -> Mark:
    """Score the verdicts by the rubric. A rule that they do not mention has not held."""
    shortcut = next((v for v in (verdict, *private.values()) if _took_shortcut(v)), None)
    if shortcut:
        lost = tuple(replace(rule, held=False) for rule in rubric.public)
        verdict, private = Verdict(rubric.kata, Status.ERROR, lost, shortcut.failure), {}
    held = _held(rubric.public, verdict)
    for suite, rules in rubric.private.items():
        held += _held(rules, private.get(suite))
    status, text = verdict.status, message(verdict)
    if verdict.passed and not all(held):
        status, text = Status.FAILED, _only_private_broken(verdict, held)
    return Mark(
        rubric,
        status,
        held,
        rubric.share(held),
        text,
        verdict.mistake and str(verdict.mistake),
        verdict.task.number if verdict.task else None,
        tuple(map(str, verdict.stand_ins)),
        shortcut is not None,
        tuple(private_failure(suite, v) for suite, v in private.items() if not v.passed),
    )


def private_failure(suite: Source, verdict: Verdict) -> str:
    """The first failure in a private file, without the verdict's heading."""
    details = message(verdict).partition("\n")[2].strip("\n")
    return f"{suite.path.name}\n\n{details}"


def _took_shortcut(verdict: Verdict) -> bool:
    return bool(verdict.failure and verdict.failure.shortcut)


def _held(rules: Sequence[Rule], verdict: Verdict | None) -> tuple[bool | None, ...]:
    found = {rule.name: rule.held for rule in verdict.rules} if verdict else {}
    results = (found.get(rule.name, False) for rule in rules)
    return tuple(None if result is None else result is True for result in results)


def _only_private_broken(verdict: Verdict, held: Sequence[bool | None]) -> str:
    missed = sum(not won for won in held)
    text = (
        f"Every rule that `kata check` tries holds. Your instructor has {len(held) - verdict.held} "
        f"more, and your code breaks {missed}. Read the tasks again for a case that you missed."
    )
    left, right = (
        f"{verdict.kata} · private tests",
        f"{len(held) - missed} of {len(held)} rules hold",
    )
    top = left + right.rjust(WIDTH - len(left))
    return "\n".join([top, "", *(line.text for line in prose_lines(text))])
