"""An attempt: one program on its way through a suite, rule by rule."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from types import ModuleType

from katas.checking.feedback.known_mistakes import find_mistake
from katas.checking.feedback.lints import first_lint
from katas.checking.feedback.wrong_answers import describe
from katas.checking.running.runner import CaseError, Runner
from katas.pack.course import Kata
from katas.pack.program import Program
from katas.suite.cases import Arguments, Function
from katas.suite.expectations import Raised
from katas.verdict.data import Cause, Failure, Rule, Status, Verdict

NOT_RUN = Failure("This rule was not run, because your code had to be stopped in an earlier one.")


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
        self._unexplained: dict[str, CaseError] = {}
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
            self._status, self._obstacle, self._unexplained = Status.ERROR, shortcut, {}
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
    def can_be_explained(self) -> bool:
        return self._first_broken in self._unexplained and not self._halted_in

    def explain(self, suite: ModuleType) -> None:
        """Look further into the first broken rule, which takes many more runs of the code."""
        name = self._first_broken
        if name and self.can_be_explained:
            mistake = find_mistake(
                self._unexplained.pop(name), self.rules[name], suite, self.program
            )
            self.failures[name] = replace(
                self.failures[name], mistake=mistake.sentence if mistake else None
            )

    def verdict(self) -> Verdict:
        first, rules = self._first_broken, tuple(self.rules.values())
        failure = self.failures[first] if first else None
        stood_in = self._runner.importer.stood_in
        # A rule may use other worked solutions too, which replace nothing of the learner's.
        stand_ins = [kata for kata in self.program.earlier_katas if kata.name in stood_in]
        notes = [*self.program.folder.notes, _stand_in_note(self.program.kata, stand_ins)]
        if failure and failure.cause is not Cause.UNWRITTEN:
            notes.insert(0, self._lint)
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
        )

    @property
    def _first_broken(self) -> str | None:
        return next((name for name in self.rules if name in self.failures), None)

    @cached_property
    def _lint(self) -> str:
        source = self.program.source
        return (first_lint(source) if source and source.nodes else None) or ""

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
        gap = source.text[: source.text.find("    raise NotImplementedError")].count("\n") + 1
        advice = f"Write your code in {kata.filename}, line {gap}, and save."
        task = kata.tasks[min((rule.task for rule in self.rules.values()), default=1) - 1]
        return Status.NOT_STARTED, Failure(advice, Cause.UNWRITTEN, task=task.text)

    def _describe(self, name: str, error: BaseException | None) -> Failure:
        halt = self._runner.halt
        if not isinstance(error, CaseError):
            failure = halt or Failure(f"This rule did not hold: {type(error).__name__}: {error}")
        else:
            failure = halt or describe(error, self._runner)
            if error.case is None:
                self._status, self._obstacle = Status.ERROR, failure
            elif failure.cause is not Cause.UNWRITTEN:
                self._unexplained[name] = error
            if isinstance(error.result, Raised) and isinstance(error.result.error, MemoryError):
                halt = failure
        if halt:
            self._halted_in = name
        return failure


def _stand_in_note(kata: Kata, stand_ins: list[Kata]) -> str:
    if len(stand_ins) > 1:
        listed = ", ".join(f"{earlier.number:02}" for earlier in stand_ins)
        return (
            f"This kata builds on katas {listed}, directly or through others. Yours do not pass "
            "yet, so the worked solutions stood in for them."
        )
    for earlier in stand_ins:
        route = _route(kata, earlier)
        note = f"Your {earlier.name} does not pass yet, so the worked solution stood in for it."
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
