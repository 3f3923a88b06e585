"""Marks: verdicts turned into scores. Every report is drawn from these."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import compress

from katas.grading.adjustments import Adjustment
from katas.grading.assignment import Assignment
from katas.grading.deadlines import Lateness
from katas.grading.intake.submission import Submission
from katas.pack.course import Kata
from katas.pack.source import Source
from katas.verdict.blocks import Block, Heading, Sentence, broken_rule_blocks, verdict_blocks
from katas.verdict.data import NOTHING_COUNTS, Rule, Status, Verdict
from katas.verdict.text import as_text

HELD = "held"
OUTCOMES: dict[str, str] = {
    Status.PASSED: "passed",
    Status.FAILED: "wrong",
    Status.ERROR: "could not run",
    Status.NOT_STARTED: "not handed in",
    HELD: HELD,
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


@dataclass(frozen=True)
class Mark:
    """One student's result on one kata. `results` go with the rubric's rules."""

    rubric: Rubric
    verdict: Verdict  # Of the kata's own suite.
    results: tuple[bool | None, ...]
    private_failures: tuple[str, ...] = ()  # For the instructor alone.
    held: str = ""  # Why the rules could not give it a score.
    given: float | None = None  # The instructor's score, in place of what the rules earned.

    @property
    def kata(self) -> Kata:
        return self.rubric.kata

    @property
    def status(self) -> str:
        """A key of `OUTCOMES`."""
        if self.held:
            return HELD
        return Status.FAILED if self.verdict.passed and self.broken else self.verdict.status

    @property
    def outcome(self) -> str:
        return OUTCOMES[self.status]

    @property
    def blocks(self) -> list[Block]:
        if self.held:
            return [Heading(str(self.kata), HELD, Status.ERROR), Sentence(self.held)]
        if not (self.verdict.passed and self.broken):
            return verdict_blocks(self.verdict)
        score = f"{self.results.count(True)} of {len(self.results)} rules hold"
        text = (
            "Every rule that `kata check` tries holds. Your instructor has "
            f"{len(self.results) - len(self.rubric.public)} more, and your code breaks "
            f"{len(self.broken)}. Read the tasks again for a case that you missed."
        )
        return [Heading(f"{self.kata} · private tests", score, Status.FAILED), Sentence(text)]

    @cached_property
    def message(self) -> str:
        return as_text(self.blocks)

    @cached_property
    def share(self) -> float:
        """How much of the kata the rules earned, from 0 to 1."""
        points = [rule.points for rule in self.rubric.rules]
        return sum(compress(points, self.results)) / sum(points)

    @property
    def earned(self) -> float | None:
        return None if self.held else rounded(self.share * self.rubric.max_score)

    @cached_property
    def score(self) -> float | None:
        return self.earned if self.given is None else rounded(self.given)

    @property
    def broken(self) -> list[str]:
        """The titles of the rules that did not hold."""
        return [t for t, won in zip(self.rubric.titles, self.results, strict=False) if not won]


@dataclass(frozen=True)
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
    code: dict[str, str] = field(default_factory=dict)  # By the student's own paths.
    is_unchanged: bool = False  # Since an earlier run, so that none of the code was run again.
    lateness: Lateness | None = None
    adjustments: tuple[Adjustment, ...] = ()
    given: float | None = None  # The instructor's total, in place of any other.

    @property
    def id(self) -> str:
        return self.submission.id

    @property
    def label(self) -> str:
        return self.submission.label

    @property
    def doubts(self) -> list[str]:
        """Why a total cannot be worked out."""
        causes = [mark.held for mark in self.marks if mark.score is None]
        if self.lateness and self.lateness.doubt and self.earned:  # A 0 has nothing to lose.
            causes.append(self.lateness.doubt)
        return causes

    @cached_property
    def held(self) -> str | None:
        """Why there is no mark, until the instructor mends the cause or gives a score."""
        return " ".join(dict.fromkeys(self.doubts)) if self.doubts and self.given is None else None

    @property
    def earned(self) -> float:
        return rounded(sum(mark.score or 0 for mark in self.marks))

    @property
    def penalty(self) -> float:
        return rounded(self.earned * self.lateness.percent / 100) if self.lateness else 0

    @cached_property
    def score(self) -> float | None:
        if self.held:
            return None
        return rounded(self.earned - self.penalty if self.given is None else self.given)

    @property
    def max_score(self) -> float:
        return rounded(sum(mark.rubric.max_score for mark in self.marks))

    @property
    def percent(self) -> float | None:
        return None if self.score is None else rounded(100 * self.score / self.max_score)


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
    compared: str = ""  # What was searched for copies, and what was found.
    waiting_adjustments: tuple[Adjustment, ...] = ()  # Kept, for students who are not in this run.

    @cached_property
    def percents(self) -> list[float]:
        return [student.percent for student in self.students if student.percent is not None]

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
    shortcut = next((v for v in (verdict, *private.values()) if v.cause in NOTHING_COUNTS), None)
    if shortcut:
        verdict, private = verdict.lost_to(shortcut.failure), {}
    results = _results(rubric.public, verdict)
    for suite, rules in rubric.private.items():
        results += _results(rules, private.get(suite))
    failed = ((suite.path.name, v) for suite, v in private.items() if not v.passed)
    failures = tuple(f"{name}\n\n{as_text(broken_rule_blocks(v))}" for name, v in failed)
    return Mark(rubric, verdict, results, failures)


def _results(rules: Sequence[Rule], verdict: Verdict | None) -> tuple[bool | None, ...]:
    found = {rule.name: rule.held for rule in verdict.rules} if verdict else {}
    return tuple(found.get(rule.name, False) for rule in rules)
