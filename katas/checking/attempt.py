"""One kata of one code folder, on its way through the suite."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from types import ModuleType

from katas.checking.cases import Case, PlainTest, Subject, Table, judges
from katas.checking.catalog import Kata
from katas.checking.diagnosis import diagnose
from katas.checking.explanation import explain
from katas.checking.folder import CodeFolder, packaged
from katas.checking.results import Raised
from katas.checking.slips import first_slip
from katas.checking.trial import BrokenError, Trial
from katas.checking.verdict import Failure, Rule, Status, Verdict

NOT_RUN = Failure("This rule was not run, because your code had to be stopped in an earlier one.")


class Attempt:
    """Judges each rule's cases, remembers how the rules went, and gives the verdict so far.

    `on_case` hears of each example before it runs, so that someone can tell which it was if the
    process does not survive it.
    """

    def __init__(
        self, folder: CodeFolder, kata: Kata, trusted: Collection[str], rules: list[Rule]
    ) -> None:
        self.kata = kata
        self.folder = folder
        self.rules = {rule.name: rule for rule in sorted(rules, key=lambda rule: rule.task)}
        self.failures: dict[str, Failure] = {}
        self.mistake: str | None = None
        self.on_case: Callable[[str], None] = lambda source: None
        self._trial = Trial(folder, kata, trusted)
        self._broken: dict[str, BrokenError] = {}
        self._halted_in: str | None = None
        self._slow_advice = ""
        self._status, self._obstacle = self._first_look()

    @property
    def was_stopped(self) -> bool:
        return self._halted_in is not None

    def example(self, case: Case) -> None:
        self.on_case(case.source)
        self._slow_advice = case.subject.slow_advice
        self._trial.example(case)

    def sweep(self, subject: Subject, table: Table, patience: float | None) -> None:
        self.on_case(f"{subject.name}(...)")
        self._slow_advice = subject.slow_advice
        self._trial.sweep(subject, table, patience)

    @contextmanager
    def judging(self) -> Iterator[None]:
        """The setting in which a rule runs."""
        if self._obstacle or self._halted_in:
            raise AssertionError("The code cannot be run.")
        judges.append(self)
        try:
            with self._trial.under_way():
                self._trial.load()
                yield
        finally:
            judges.pop()

    @contextmanager
    def as_one_call(self, name: str) -> Iterator[None]:
        """The setting for a test that calls the learner's code itself, and not through cases."""
        with self.judging():
            self.on_case(name)
            self._trial.running = PlainTest(name), ()
            try:
                yield
            finally:
                self._trial.running = None
                surroundings = self._trial.surroundings
                swallowed, surroundings.interruption = surroundings.interruption, None
            if swallowed:
                raise swallowed

    def record(self, name: str, error: BaseException | None) -> None:
        """Note how a rule went."""
        held: bool | None = False
        if shortcut := self._trial.surroundings.shortcut:
            self._status, self._obstacle = Status.ERROR, shortcut
            self._broken, self.mistake = {}, None
            self.failures = dict.fromkeys(self.rules, shortcut)
            self.rules = {each: replace(rule, held=False) for each, rule in self.rules.items()}
        if self._obstacle:
            self.failures[name] = self._obstacle
        elif self._halted_in:
            self.failures[name], held = NOT_RUN, None
        elif error or self._trial.halt:
            self.failures[name] = self._explain(name, error)
        else:
            held = True
        self.rules[name] = replace(self.rules[name], held=held)

    def diagnose(self, suite: ModuleType) -> None:
        """Look for a known mistake behind the first broken rule."""
        rule = self.verdict().broken_rule
        if rule and (broken := self._broken.pop(rule.name, None)) and not self._halted_in:
            mistake = diagnose(broken, rule, suite, self._trial)
            self.mistake = mistake.sentence if mistake else None

    def verdict(self) -> Verdict:
        rules = tuple(self.rules.values())
        first = next((rule.name for rule in rules if rule.name in self.failures), None)
        notes = self.folder.notes
        if first and not self.failures[first].unwritten:
            notes = (*self._slips, *notes)
        if self._halted_in and self._halted_in != first:
            notes = (self.failures[self._halted_in].aside, *notes)
        passed = all(rule.held for rule in rules)
        return Verdict(
            self.kata,
            self._status or (Status.PASSED if passed else Status.FAILED),
            rules,
            self.failures[first] if first else None,
            self.mistake,
            tuple(sorted(name for name in self._trial.modules.stand_ins if name in self._imported)),
            notes,
        )

    @cached_property
    def _imported(self) -> set[str]:
        """What the code builds on. A rule may use other worked solutions, which replace nothing."""
        return set(self.folder.contents(self.kata))

    @cached_property
    def _slips(self) -> tuple[str, ...]:
        source = self.folder.source(self.kata.name)
        slip = first_slip(source) if source and source.nodes else None
        return (slip,) if slip else ()

    def _first_look(self) -> tuple[Status | None, Failure | None]:
        """What is plain without running anything."""
        name, file = self.kata.name, self.kata.filename
        source = self.folder.source(name)
        if source is None:
            return Status.NOT_STARTED, Failure(f"There is no {file} in this folder.")
        if source.nodes and not source.tree.body:
            advice = (
                f"{file} is empty: it has no code. Did you save it? In a workspace, "
                f"`kata undo {name}` brings back your last version, and `kata reset {name}` "
                "the starter."
            )
            return Status.ERROR, Failure(advice, place=source.place(1))
        if source.does_the_same_as(packaged(self.kata.starter)):
            gap = source.text[: source.text.find("    raise NotImplementedError")].count("\n") + 1
            advice = f"Write your code in {file}, line {gap}, and save."
            return Status.NOT_STARTED, Failure(advice, unwritten=True)
        return None, None

    def _explain(self, name: str, error: BaseException | None) -> Failure:
        halt = self._trial.halt
        if halt and halt.case and self._slow_advice:
            halt = replace(halt, explanation=f"{halt.explanation} {self._slow_advice}")
        if not isinstance(error, BrokenError):
            failure = halt or Failure(f"This rule did not hold: {type(error).__name__}: {error}")
        else:
            failure = halt or explain(error, self._trial)
            if error.case is None:
                self._status, self._obstacle = Status.ERROR, failure
            elif not failure.unwritten:
                self._broken[name] = error
            if isinstance(error.result, Raised) and isinstance(error.result.error, MemoryError):
                halt = failure
        if halt:
            self._halted_in = name
        return failure
