"""Marks: verdicts turned into scores. Every report is drawn from these."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from katas.grading.adjustments import Adjustment
from katas.grading.assignment import Assignment
from katas.grading.deadlines import Lateness
from katas.grading.intake.submission import Submission
from katas.pack.course import Kata
from katas.pack.source import Source
from katas.verdict.blocks import Block, Heading, Sentence, broken_rule_blocks, verdict_blocks
from katas.verdict.data import Cause, Failure, Rule, Status, Tip, Verdict
from katas.verdict.text import as_text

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
        private = (f"private test: {rule.title}" for rule in self.rules[len(self.public) :])
        return [*(rule.title for rule in self.public), *private]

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
    blocks: tuple[Block, ...]
    failure: Failure | None
    task: int | None
    stand_ins: tuple[str, ...]
    private_failures: tuple[str, ...]  # For the instructor alone.
    given: float | None = None  # The instructor's score, in place of what the rules earned.
    tips: tuple[Tip, ...] = ()

    @property
    def kata(self) -> Kata:
        return self.rubric.kata

    @property
    def message(self) -> str:
        return as_text(self.blocks)

    @property
    def mistake(self) -> str | None:
        return self.failure.mistake if self.failure else None

    @property
    def outcome(self) -> str:
        return OUTCOMES[self.status]

    @property
    def earned(self) -> float:
        return rounded(self.share * self.rubric.max_score)

    @property
    def score(self) -> float:
        return self.earned if self.given is None else rounded(self.given)

    @property
    def broken(self) -> list[str]:
        """The titles of the rules that did not hold."""
        return [t for t, won in zip(self.rubric.titles, self.held, strict=True) if not won]


@dataclass(frozen=True, slots=True)
class Student:
    """`notes` are told to the student too, and `flags` only to the instructor.

    `concerns` are those of either kind that call for the instructor's judgement.
    """

    submission: Submission
    marks: tuple[Mark, ...]
    notes: tuple[str, ...] = ()
    flags: tuple[str, ...] = ()
    concerns: tuple[str, ...] = ()
    used: tuple[str, ...] = ()
    unused: tuple[str, ...] = ()
    is_unchanged: bool = False  # Since an earlier run, so that none of the code was run again.
    lateness: Lateness | None = None
    adjustments: tuple[Adjustment, ...] = ()
    given: float | None = None  # The instructor's total, in place of any other.

    @property
    def id(self) -> str:
        return self.submission.id

    @property
    def name(self) -> str:
        """As the gradebook spells it, if there is one."""
        return self.submission.shown_name

    @property
    def label(self) -> str:
        return self.submission.label

    @property
    def earned(self) -> float:
        return rounded(sum(mark.score for mark in self.marks))

    @property
    def penalty(self) -> float:
        return rounded(self.earned * self.lateness.percent / 100) if self.lateness else 0

    @property
    def after_penalty(self) -> float:
        return rounded(self.earned - self.penalty)

    @property
    def score(self) -> float:
        return self.after_penalty if self.given is None else rounded(self.given)

    @property
    def max_score(self) -> float:
        return rounded(sum(mark.rubric.max_score for mark in self.marks))

    @property
    def percent(self) -> float:
        return 100 * self.score / self.max_score


@dataclass(frozen=True)
class Excerpt:
    """Someone's code. Each line says whether the code beside it has the same."""

    title: str
    lines: tuple[tuple[str, bool], ...]


@dataclass(frozen=True)
class Alike:
    """Students whose work on a kata is much like each other's, or like a `published` solution."""

    kata: Kata
    students: tuple[str, ...]  # Their ids.
    published: str | None
    excerpts: tuple[Excerpt, ...]


@dataclass(frozen=True)
class Grades:
    """A whole class. `notes` are about the download and the gradebook, and no one student."""

    assignment: Assignment
    system: str
    confinement: str
    rubrics: tuple[Rubric, ...]
    students: tuple[Student, ...]
    notes: list[str] = field(default_factory=list)
    alike: tuple[Alike, ...] = ()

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
    shortcut = next((v for v in (verdict, *private.values()) if v.cause is Cause.SHORTCUT), None)
    if shortcut:
        verdict, private = verdict.lost_to(shortcut.failure), {}
    held = _held(rubric.public, verdict)
    for suite, rules in rubric.private.items():
        held += _held(rules, private.get(suite))
    status, blocks = verdict.status, verdict_blocks(verdict)
    if verdict.passed and not all(held):
        status, blocks = Status.FAILED, _only_private_broken(verdict, held)
    return Mark(
        rubric,
        status,
        held,
        rubric.share(held),
        tuple(blocks),
        verdict.failure,
        verdict.task,
        verdict.stand_ins,
        tuple(private_failure(suite, v) for suite, v in private.items() if not v.passed),
        tips=verdict.tips if status is Status.PASSED else (),
    )


def private_failure(suite: Source, verdict: Verdict) -> str:
    """The first failure in a private file."""
    return f"{suite.path.name}\n\n{as_text(broken_rule_blocks(verdict))}"


def _held(rules: Sequence[Rule], verdict: Verdict | None) -> tuple[bool | None, ...]:
    found = {rule.name: rule.held for rule in verdict.rules} if verdict else {}
    return tuple(found.get(rule.name, False) for rule in rules)


def _only_private_broken(verdict: Verdict, held: Sequence[bool | None]) -> list[Block]:
    missed = sum(not won for won in held)
    score = f"{len(held) - missed} of {len(held)} rules hold"
    text = (
        f"Every rule that `kata check` tries holds. Your instructor has {len(held) - verdict.held} "
        f"more, and your code breaks {missed}. Read the tasks again for a case that you missed."
    )
    return [Heading(f"{verdict.title} · private tests", score, Status.FAILED), Sentence(text)]
