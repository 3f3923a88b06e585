"""The verdict: plain data that says how one kata went."""

import re
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from typing import Self

LATER_RULES = " Later rules were not run."
CRASHED = "Python itself ended while it was running your code, before there was an answer."


class Status(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    ERROR = "error"  # The file could not run at all.
    NOT_STARTED = "not_started"


class Cause(StrEnum):
    """The kind of a failure, for whoever treats one kind differently or counts them."""

    OTHER = auto()
    UNWRITTEN = auto()  # The code reached a starter's `raise NotImplementedError`.
    SHORTCUT = auto()  # The code took its answers from the course, so no rule counts.
    FORBIDDEN = auto()  # It uses something that the suite forbids, so no rule counts.
    FAULTY_TEST = auto()  # The test could not judge any code. This is its author's to mend.
    STOPPED = auto()  # It passed a limit.
    EXITS = auto()
    ASKS_FOR_INPUT = auto()
    PRINTS = auto()  # In place of returning.
    RETURNS_NOTHING = auto()
    MISNAMED = auto()  # A function or a class that the task asks for is not there.


NOTHING_COUNTS = (Cause.SHORTCUT, Cause.FORBIDDEN)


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
class Value:
    """A value as text, such as what was `returned`. `mark` is the span that differs."""

    label: str
    text: str
    mark: tuple[int, int] | None = None
    is_right: bool = False
    of: str = ""  # The expression that gave it, where a case looks at several.


@dataclass(frozen=True)
class Failure:
    """What went wrong in one rule."""

    explanation: str = ""
    cause: Cause = Cause.OTHER
    case: str = ""  # Python that the learner can paste.
    values: tuple[Value, ...] = ()
    setup: str = ""  # What to paste first, where worked solutions stood in.
    place: Place | None = None  # Where the fault is, or else where it showed.
    happened: str = ""  # What happened there, as in "It returned here".
    variables: tuple[Value, ...] = ()  # Those on that line.
    is_suspect: bool = False  # There is evidence that the fault is at `place`.
    function: str | None = None  # The function at fault.
    topic: str = ""  # The kind of fault in a few words, by which a class's failures are grouped.
    difference: str = ""  # How the two values differ, and on which cases.
    hint_task: int | None = None  # The task of the function at fault.
    at_breakpoint: bool = False  # The case reaches a `breakpoint()`.
    printed: str = ""
    remark: str = ""  # The message that the test's author gave.
    conversation: tuple[str, ...] = ()  # What a whole program showed, with what was typed.
    differs_at: int | None = None  # The position in that of the first line that is wrong.
    mistake: str | None = None  # The sentence of a known mistake that the code behaves like.
    task: str = ""  # The task's text in Markdown, for a kata that is not started.

    def with_certain_place(self) -> Self:
        """The same, where the fault can be seen on the very line that it happened."""
        return replace(self, is_suspect=self.place is not None, happened="Look at")

    def lines_of(self, file: str) -> list[int]:
        place = self.place if self.is_suspect else None
        return [place.line] if place and place.file == file else []

    def value(self, label: str) -> str | None:
        return next((value.text for value in self.values if value.label == label), None)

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
    points: int | float
    held: bool | None = None

    @property
    def title(self) -> str:
        """The test's name as words. Its parameters are left out, since they may be secret."""
        name = self.name.partition("[")[0].rpartition("::")[2]
        words = re.sub(r"(?<=[a-z])[A-Z]", lambda letter: f" {letter[0].lower()}", name)
        return words.removeprefix("test").replace("_", " ").strip() or name


@dataclass(frozen=True, order=True)
class Tip:
    """A way to write one line of a passing kata better."""

    line: int
    says: str


@dataclass(frozen=True)
class Verdict:
    """How one kata went. `failure` is about the first rule that did not hold."""

    number: int
    name: str
    tasks: tuple[str, ...]  # Their titles.
    status: Status
    rules: tuple[Rule, ...]
    failure: Failure | None = None
    stand_ins: tuple[str, ...] = ()  # Earlier katas whose worked solution was used.
    notes: tuple[str, ...] = ()
    explaining: bool = False  # Every rule has been run, and a fuller explanation is on its way.
    tips: tuple[Tip, ...] = ()  # The most useful first. There are none until it passes.
    shown_rule: str = ""  # The rule that `failure` is about, if that is not the first broken one.
    letter: str = ""  # Of a side kata.
    faults: tuple[str, ...] = ()  # What is wrong with the tests themselves.
    files: tuple[str, ...] = ()  # Those of the code folder that the run opened, or tried to.

    @property
    def title(self) -> str:
        return f"{self.number:02}{self.letter} {self.name}"

    @property
    def passed(self) -> bool:
        return self.status is Status.PASSED

    @property
    def held(self) -> int:
        return sum(rule.held is True for rule in self.rules)

    @property
    def broken_rule(self) -> Rule | None:
        broken = [rule for rule in self.rules if not rule.held]
        return min(broken, key=lambda rule: rule.name != self.shown_rule, default=None)

    @property
    def task(self) -> int | None:
        """The number of the task to work on now."""
        return self.broken_rule.task if self.broken_rule else None

    @property
    def hint_task(self) -> int | None:
        return (self.failure and self.failure.hint_task) or self.task

    @property
    def lines(self) -> list[int]:
        """The suspect lines of the kata's own file."""
        return self.failure.lines_of(f"{self.name}.py") if self.failure else []

    @property
    def cause(self) -> Cause | None:
        return self.failure.cause if self.failure else None

    @property
    def mistake(self) -> str | None:
        return self.failure.mistake if self.failure else None

    @property
    def not_run(self) -> list[str]:
        return [rule.name for rule in self.rules if rule.held is None]

    def cut_short(self, failure: Failure) -> Self:
        """The verdict of a run that `failure` ended here. An earlier failure is still shown."""
        if self.explaining:  # Then only the explanation was lost.
            return replace(self, explaining=False)
        ended = self._with_results(dict.fromkeys(self.not_run[:1], False))
        if self.failure:
            return replace(ended, notes=(failure.aside, *self.notes))
        status = Status.FAILED if failure.case else Status.ERROR
        return replace(ended, status=status, failure=failure)

    def continued_by(self, rest: "Verdict") -> Self:
        """This verdict with the results of a fresh run of the rules that were not run."""
        if rest.cause in NOTHING_COUNTS:
            return self.lost_to(rest.failure)
        results: dict[str, bool | None] = dict.fromkeys(self.not_run, False)
        if rest.status is not Status.ERROR:
            results |= {rule.name: rule.held for rule in rest.rules if rule.name in results}
        notes = tuple(note.removesuffix(LATER_RULES) for note in self.notes)
        return replace(self._with_results(results), notes=notes)

    def lost_to(self, failure: Failure | None, status: Status = Status.ERROR) -> Self:
        """This verdict if no rule counts."""
        lost = self._with_results({rule.name: False for rule in self.rules})
        return replace(lost, status=status, failure=failure, stand_ins=(), notes=(), tips=())

    def _with_results(self, held: dict[str, bool | None]) -> Self:
        rules = (replace(rule, held=held.get(rule.name, rule.held)) for rule in self.rules)
        return replace(self, rules=tuple(rules))
