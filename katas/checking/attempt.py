"""An attempt: one program on its way through a suite, rule by rule."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from types import ModuleType

from katas.checking.feedback.experiment import Experiment
from katas.checking.feedback.explanation import explain
from katas.checking.feedback.lints import lints_in
from katas.checking.feedback.survey import MOST_STEPS
from katas.checking.feedback.wrong_answers import describe
from katas.checking.running.runner import CaseError, Runner
from katas.checking.tips import tips_for
from katas.pack.course import Kata
from katas.pack.program import Program
from katas.suite.cases import Arguments, Case, Function
from katas.suite.expectations import Raised
from katas.verdict.data import Cause, Failure, Rule, Status, Verdict

NOT_RUN = Failure("This rule was not run, because your code had to be stopped in an earlier one.")
BREAKPOINT = (
    "This case reaches your `breakpoint()`. In a terminal, `kata` and `kata check` open Python's "
    "debugger there."
)
NO_BREAKPOINT = (
    "Your `breakpoint()` was passed over. It opens the debugger only if a failing case reaches it."
)


class _PlainTest(Function):
    """The subject while an ordinary test is running, which makes its own calls."""

    def source(self, arguments: Arguments) -> str:
        return self.name


class Attempt:
    """Remembers how each rule went, and gives the verdict so far."""

    def __init__(
        self, program: Program, rules: list[Rule], on_case: Callable[[str], None] | None = None
    ) -> None:
        self.program = program
        self.rules = {rule.name: rule for rule in sorted(rules, key=lambda rule: rule.task)}
        self.failures: dict[str, Failure] = {}
        self._runner = Runner(program, on_case=on_case)
        self._broken: dict[str, CaseError] = {}
        self._halted_in: str | None = None
        self._status, self._obstacle = self._first_look()

    @contextmanager
    def running_a_rule(self) -> Iterator[None]:
        if self._obstacle or self._halted_in:
            raise AssertionError("The code cannot be run.")
        with self._runner.active():
            self._runner.load()
            yield

    @contextmanager
    def running_a_plain_test(self, name: str) -> Iterator[None]:
        """A test that calls the learner's code itself counts as one call towards the limits."""
        runner = self._runner
        with self.running_a_rule():
            if runner.on_case:
                runner.on_case(name)
            runner.running = _PlainTest(name), ()
            try:
                yield
            finally:
                runner.running = None
                swallowed, runner.io.interruption = runner.io.interruption, None
            if swallowed:
                raise swallowed

    def record(self, name: str, error: BaseException | None) -> None:
        """Note how a rule went."""
        held: bool | None = False
        if shortcut := self._runner.guard.shortcut:
            self._status, self._obstacle, self._broken = Status.ERROR, shortcut, {}
            self.failures = dict.fromkeys(self.rules, shortcut)
            self.rules = {each: replace(rule, held=False) for each, rule in self.rules.items()}
        if self._obstacle:
            self.failures[name] = self._obstacle
        elif self._halted_in:
            self.failures[name], held = NOT_RUN, None
        elif error or self._runner.halt:
            self.failures[name] = self._describe(name, error)
        else:
            held = True
        self.rules[name] = replace(self.rules[name], held=held)

    @property
    def was_stopped(self) -> bool:
        return self._runner.halt is not None

    @property
    def broken(self) -> CaseError | None:
        """The case of the first broken rule, if the code has been written and gets it wrong."""
        return self._broken.get(self._first_broken or "")

    @property
    def prints(self) -> dict[str, str]:
        return self._runner.prints

    def explain(self, suite: ModuleType) -> Iterator[Verdict]:
        """Look further into that case, which takes many more runs of the code."""
        if (name := self._first_broken) and self.broken:
            rule, failure = self.rules[name], self.failures[name]
            for fuller in explain(failure, self.broken, rule, suite, self.program):
                self.failures[name] = fuller
                yield self.verdict()

    def verdict(self) -> Verdict:
        first, rules = self._first_broken, tuple(self.rules.values())
        failure = self.failures[first] if first else None
        stood_in = self._runner.importer.stood_in
        # A rule may use other worked solutions too, which replace nothing of the learner's.
        stand_ins = [kata for kata in self.program.earlier_katas if kata.name in stood_in]
        notes = [*self.program.folder.notes, _stand_in_note(self.program, stand_ins)]
        if self._runner.io.met_a_breakpoint:
            notes.insert(0, BREAKPOINT if failure and failure.at_breakpoint else NO_BREAKPOINT)
        if failure and failure.cause is not Cause.UNWRITTEN:
            notes.insert(0, _lint_note(self.program, failure))
        if failure and stood_in:
            names = ", ".join(
                str(k.number) for k in self.program.kata.earlier if k.name in stood_in
            )
            failure = replace(
                failure, setup=f"from katas.your_engine import stand_in\nstand_in({names})"
            )
        if self._halted_in and self._halted_in != first:
            notes.insert(0, self.failures[self._halted_in].aside)
        passed = all(rule.held for rule in rules)
        return replace(
            self.program.verdict(
                self._status or (Status.PASSED if passed else Status.FAILED), rules
            ),
            failure=failure,
            stand_ins=tuple(sorted(kata.name for kata in stand_ins)),
            notes=tuple(filter(None, notes)),
            tips=tips_for(self.program) if passed else (),
        )

    @property
    def _first_broken(self) -> str | None:
        return next((name for name in self.rules if name in self.failures), None)

    def _first_look(self) -> tuple[Status | None, Failure | None]:
        """What is plain without running anything."""
        kata, source = self.program.kata, self.program.source
        if kata.is_started(source):
            return None, None
        if source is None:
            return Status.NOT_STARTED, Failure(f"There is no {kata.filename} in this folder.")
        if source.is_empty:
            advice = (
                f"{kata.filename} is empty: it has no code. Did you save it? In a workspace, "
                f"`kata undo {kata.name}` brings back your last version, and "
                f"`kata reset {kata.name}` the starter."
            )
            return Status.ERROR, Failure(advice, place=source.place(1))
        advice = f"Write your code in {kata.filename}, line {source.first_gap}, and save."
        task = kata.tasks[min((rule.task for rule in self.rules.values()), default=1) - 1]
        return Status.NOT_STARTED, Failure(advice, Cause.UNWRITTEN, task=task.text)

    def _meets_a_breakpoint(self, case: Case) -> bool:
        if not self._runner.io.met_a_breakpoint:
            return False
        with (again := Experiment(self.program)).active():
            again.run(case, MOST_STEPS)
        return again.runner.io.met_a_breakpoint

    def _describe(self, name: str, error: BaseException | None) -> Failure:
        halt = self._runner.halt
        if not isinstance(error, CaseError):
            failure = halt or Failure(f"This rule did not hold: {type(error).__name__}: {error}")
        else:
            failure = halt or describe(error, self._runner)
            if error.case is None:
                self._status, self._obstacle = Status.ERROR, failure
            elif failure.cause is not Cause.UNWRITTEN:
                self._broken[name] = error
                failure = replace(failure, at_breakpoint=self._meets_a_breakpoint(error.case))
            if isinstance(error.result, Raised) and isinstance(error.result.error, MemoryError):
                halt = failure
        if halt:
            self._halted_in = name
        return failure


def _lint_note(program: Program, failure: Failure) -> str:
    """The lint on a suspect line, or with no suspect, the first."""
    suspects = {place.line for place in failure.suspects}
    lints = (lint for lint in lints_in(program) if lint[0] in suspects or not suspects)
    return next((f"Line {line}: {says}" for line, says in lints), "")


def _stand_in_note(program: Program, stand_ins: list[Kata]) -> str:
    if len(stand_ins) > 1:
        listed = ", ".join(f"{earlier.number:02}" for earlier in stand_ins)
        return (
            f"This kata builds on katas {listed}, directly or through others. Yours do not pass "
            "yet, so the worked solutions stood in for them."
        )
    for earlier in stand_ins:
        route = _route(program.kata, earlier)
        is_there = program.folder.source(earlier.name)
        why = (
            f"Your {earlier.name} does not pass yet"
            if is_there
            else f"There is no {earlier.filename} here"
        )
        note = f"{why}, so the worked solution stood in for it."
        return f"{note} This kata uses it through {' and '.join(route)}." if route else note
    return ""


def _route(kata: Kata, earlier: Kata) -> list[str]:
    """The fewest katas by way of which the course has `kata` import `earlier`."""
    routes: dict[Kata, list[str]] = {kata: []}
    waiting = [kata]
    for each in waiting:
        imports = (each.solution or each.starter).imports
        if earlier.name in imports:
            return routes[each]
        for other in kata.earlier:
            if other.name in imports and other not in routes:
                routes[other] = [*routes[each], other.name]
                waiting.append(other)
    return []
