"""One program on its way through a suite, rule by rule."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import replace

from katas.checking.describing.failures import describe, fault_of_the_test, not_started
from katas.checking.describing.notes import with_notes
from katas.checking.describing.shown import Shown
from katas.checking.explanation import explain
from katas.checking.forbidden import forbidden_use
from katas.checking.running.meter import Meter
from katas.checking.running.runner import CaseError, Runner, Test
from katas.checking.running.sample import sample_of
from katas.checking.running.scratch import Scratch
from katas.checking.running.suite import Skipped, outline, suite_of
from katas.checking.tips import checked_tips, suggestions_for
from katas.pack.program import Program
from katas.pack.source import Source
from katas.suite.cases import Example
from katas.suite.expectations import Raised, fits
from katas.verdict.data import Cause, Failure, Rule, Status, Tip, Verdict

LOADING = Rule("loading the tests", task=1, points=0)  # Until another suite's rules are known.
NOT_RUN = Failure("This rule was not run, because your code had to be stopped in an earlier one.")
ALL_SKIPPED = Failure("Every test set itself aside, so nothing was checked.")
MOST_FILES = 200
MOST_RULES_TO_CHOOSE_FROM, MOST_CASES_TO_CHOOSE_FROM, MOST_STEPS = 4, 20, 5_000


class SuiteRun:
    """Runs the kata's suite or another `source`, or `only` some of its rules."""

    def __init__(
        self,
        program: Program,
        source: Source | None = None,
        on_case: Callable[[str], None] | None = None,
        only: Collection[str] | None = None,
    ) -> None:
        self.program = program
        self.runner = Runner(program, on_case=on_case, tests=source)
        self.runner.io.muted = {kata.name for kata in program.kata.earlier}
        self.skipped: list[str] = []
        self.errors: dict[str, CaseError] = {}  # By each rule that did not hold.
        self.failures: dict[str, Failure] = {}  # Those that have been described.
        self.shown: dict[str, Shown] = {}
        self._only = only
        self._set_rules([LOADING] if source else outline(program.kata).rules)
        self._halted_in: str | None = None
        self._chosen = ""
        self._tips: tuple[Tip, ...] = ()
        self._faults: list[str] = []
        # With an obstacle, no rule can hold.
        self._status, self._obstacle = not_started(program, list(self.rules.values()))

    def steps(self) -> Iterator[Verdict]:
        """The verdict so far: at the start, once the tests are loaded, and after each rule."""
        yield self.verdict()
        self.load()
        for name in list(self.rules):
            yield self.verdict()
            self.run(name)
        self._choose_an_ordinary_case()
        yield self.verdict()

    def load(self) -> None:
        """Collect the tests, which may import the code."""
        runner = self.runner
        if self._obstacle or runner.suite:
            return
        kata = self.program.kata
        is_for_helpers = runner.tests == kata.suite and outline(kata).uses_no_files
        runner.scratch = runner.scratch or Scratch(self.program, is_for_helpers=is_for_helpers)
        try:
            with runner.active():
                suite = suite_of(runner)
        except CaseError as broken:
            self._lose_all(runner.guard.shortcut or describe(broken, runner, runner.halt)[0])
            self.errors[LOADING.name] = broken
            return
        self._set_rules(suite.rules)
        self.skipped += suite.set_aside
        runs_main = "run_program" in runner.tests.text
        if use := forbidden_use(self.program, suite.forbidden, runs_main=runs_main):
            self._lose_all(use)

    def up_to_the_first_failure(self) -> None:
        """Run the rules, and describe nothing yet."""
        self.load()
        for name in list(self.rules):
            self.run(name)
            if self.first_broken:
                break

    def run(self, name: str) -> None:
        runner = self.runner
        if self._obstacle or self._halted_in:
            self.rules[name] = replace(self.rules[name], held=False if self._obstacle else None)
            return
        assert runner.suite
        if runner.on_case:
            runner.on_case(name)
        with runner.active():
            result = runner.suite.run(name, runner, self._after(name))
        self.rules[name] = replace(self.rules[name], held=result is True and not runner.halt)
        if runner.guard.shortcut:
            self._lose_all(runner.guard.shortcut)
        elif isinstance(result, Skipped):
            del self.rules[name]
            self.skipped.append(name)
        elif not self.rules[name].held:
            self._note_error(name, result)

    def failure_of(self, name: str) -> Failure:
        """Why a rule did not hold. Finding out runs its case again, so it is done on request."""
        if self._obstacle or name not in self.errors:
            return self._obstacle or NOT_RUN
        if name not in self.failures:
            halt = self.runner.halt if name == self._halted_in else None
            self.failures[name], self.shown[name] = describe(self.errors[name], self.runner, halt)
        return self.failures[name]

    def explained(self, before_edits: Callable[[], object] = lambda: None) -> Iterator[Verdict]:
        """Look further into the case that is shown, or for tips, which takes more runs of the code.

        All but the last verdict are `explaining`. With nothing to look into, there are none.
        """
        verdict, broken, name = self.verdict(), self.broken, self.first_broken
        suggestions = suggestions_for(self.program) if verdict.passed else []
        if not (broken or suggestions):
            return
        yield replace(verdict, explaining=True)
        before_edits()
        if broken and name:
            about = self.shown[name], self.rules[name], self.runner
            for fuller in explain(self.failures[name], broken, *about):
                self.failures[name] = fuller
                yield replace(self.verdict(), explaining=True)
        self._tips = checked_tips(self.program, suggestions, passes)
        yield self.verdict()

    @property
    def first_broken(self) -> str | None:
        """The rule that the verdict is about."""
        broken = (name for name, rule in self.rules.items() if rule.held is False)
        return self._chosen or next(broken, None)

    @property
    def broken(self) -> CaseError | None:
        """The case of the first broken rule, if the code has been written and gets it wrong."""
        name = self.first_broken
        if name is None or self._obstacle:
            return None
        is_open = self.failure_of(name).cause not in (Cause.UNWRITTEN, Cause.FAULTY_TEST)
        return self.errors[name] if is_open else None

    def verdict(self) -> Verdict:
        rules, first = tuple(self.rules.values()), self.first_broken
        failure = self.failure_of(first) if first else None
        passed = all(rule.held for rule in rules)
        if not rules and self.skipped and self._only is None:
            passed, failure = False, ALL_SKIPPED
        status = self._status or (Status.PASSED if passed else Status.FAILED)
        verdict = replace(self.program.verdict(status, rules), failure=failure)
        stopped = self.failure_of(self._halted_in) if self._halted_in not in (None, first) else None
        verdict = replace(
            verdict,
            faults=tuple(self._faults),
            files=self._files_used(),
            shown_rule=self._chosen,
            tips=self._tips,
        )
        return with_notes(verdict, self.runner, stopped, len(self.skipped))

    def _choose_an_ordinary_case(self) -> None:
        """A case with an empty list would hide the main fault, if others go wrong too.

        `unittest` runs tests in the order of their names, but their author put the simplest first.
        """
        if not (self.broken and (first := self.first_broken) and self.runner.suite):
            return
        tests, task = self.runner.suite.tests, self.rules[first].task
        names = [n for n in self.errors if self.rules[n].task == task and n != self._halted_in]
        names.sort(key=lambda name: tests[name].reportinfo()[1] or 0)
        for name in names[:MOST_RULES_TO_CHOOSE_FROM] if first != self._halted_in else ():
            self.failure_of(name)
            if self.shown[name].has_an_empty_argument and (other := self._ordinary_case(name)):
                self.errors[name] = other
                del self.failures[name]
                self.failure_of(name)
            if not self.shown[name].has_an_empty_argument:
                self._chosen = (
                    name
                    if name == names[0] or self.failures[name].cause is not Cause.UNWRITTEN
                    else first
                )
                return

    def _ordinary_case(self, name: str) -> CaseError | None:
        """Another of this rule's examples that goes wrong."""
        sample = (
            sample_of(self.program.kata) if self.runner.tests == self.program.kata.suite else {}
        )
        cases = next((each for rule, each in sample.items() if rule.name == name), [])
        with (runner := self.runner.again()).active():
            for case in cases[:MOST_CASES_TO_CHOOSE_FROM]:
                if isinstance(case, Example) and not Shown.of(case, None).has_an_empty_argument:
                    with (meter := Meter(runner.importer.own, MOST_STEPS)).counting():
                        result = runner.result_or_error(case)
                    if not (meter.ran_out or runner.halt or fits(result, case.expected)):
                        return CaseError(case, result, runner.io.printed)
        return None

    def _after(self, name: str) -> str | None:
        names = list(self.rules)
        return next(iter(names[names.index(name) + 1 :]), None)

    def _set_rules(self, rules: list[Rule]) -> None:
        is_wanted = (lambda _: True) if self._only is None else self._only.__contains__
        self.rules = {rule.name: rule for rule in rules if rule is LOADING or is_wanted(rule.name)}

    def _note_error(self, name: str, result: object) -> None:
        error = result.error if isinstance(result, Raised) else None
        if not isinstance(error, CaseError):
            error = CaseError(Test(name), result, self.runner.io.printed)
        self.errors[name] = error
        raised = error.result.error if isinstance(error.result, Raised) else None
        if error.case is None:
            self._lose_all(describe(error, self.runner, self.runner.halt)[0])
        elif self.runner.halt or isinstance(raised, MemoryError):
            self._halted_in = name
        elif fault := fault_of_the_test(error, self.runner):
            self._faults.append(fault)

    def _lose_all(self, obstacle: Failure) -> None:
        self._status, self._obstacle, self._halted_in = Status.ERROR, obstacle, None
        self.rules = {name: replace(rule, held=False) for name, rule in self.rules.items()}

    def _files_used(self) -> tuple[str, ...]:
        """Those that the code opened, and modules that it imported by a name worked out."""
        scratch, folder = self.runner.scratch, self.program.folder
        known = {str(folder.file(name)) for name in self.program.contents}
        imported = (s.path for file, s in self.runner.importer.own.items() if file not in known)
        names = {str(path.relative_to(folder.path)) for path in imported}
        return tuple(sorted(names | (scratch.opened if scratch else set()))[:MOST_FILES])


def passes(program: Program) -> bool:
    (run := SuiteRun(program)).up_to_the_first_failure()
    return run.first_broken is None
