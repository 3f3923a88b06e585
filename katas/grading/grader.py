"""Marking one student's work at a time, with one checker."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from katas.checking import CAN_FORK, GARBLED, Checker, CheckerError
from katas.errors import UsageError
from katas.grading.assignment import Assignment
from katas.grading.intake.repairs import Work
from katas.grading.marks import Mark, Rubric, mark, private_failure
from katas.grading.store import Store, key_for
from katas.pack.course import Kata
from katas.pack.folder import CodeFolder
from katas.pack.program import Program
from katas.pack.source import Source
from katas.verdict.data import Failure, Status, Verdict
from katas.verdict.text import message


class Grader:
    """`all_from_earlier_runs` says whether the last student's verdicts were all in the store."""

    def __init__(self, assignment: Assignment, store: Store, *, confined: bool) -> None:
        self._assignment = assignment
        self._store = store
        self._conditions = assignment.conditions(confined=confined)
        self.checker = Checker(self._conditions)
        self.all_from_earlier_runs = False
        self._keys: list[str] = []
        self._means: list[str] | None = None

    def confinement(self) -> list[str] | None:
        with _scratch({}) as folder:
            self._means = self.checker.confinement(folder)
        return self._means

    def rubric(self, kata: Kata) -> Rubric:
        """Find a kata's rules, and prove on any worked solution that they can all be met."""
        work = Work({kata.name: kata.solution or kata.starter})
        program = Program(_InMemory(work), kata)
        verdict = self._verdict(work, program)
        if kata.solution and not verdict.passed:
            raise UsageError(
                f"Even the worked solution does not pass {kata} here, so nobody was graded. If "
                f"the assignment sets limits, raise them.\n\n{message(verdict)}"
            )
        private = {}
        for suite in self._assignment.private.get(kata, ()):
            extra = self._verdict(work, program, suite)
            if kata.solution and not extra.passed:
                raise UsageError(
                    f"The worked solution of {kata} does not pass your private tests, so nobody "
                    f"was graded. In {private_failure(suite, extra)}"
                )
            if not extra.rules:
                raise UsageError(f"{suite.path} has no tests. Their names must start with test_.")
            if not all(rule.points > 0 for rule in extra.rules):
                raise UsageError(f"In {suite.path}, each rule's points must be a number above 0.")
            private[suite] = extra.rules
        return Rubric(kata, verdict.rules, private, self._assignment.weights.get(kata))

    def marks(self, work: Work, rubrics: tuple[Rubric, ...]) -> tuple[Mark, ...]:
        """Mark each kata. A worked solution stands in for any earlier kata that does not pass."""
        folder, self._keys = _InMemory(work), []
        marks: dict[Kata, Mark] = {}

        def passes(program: Program) -> bool:
            if program.kata in marks:
                return marks[program.kata].status is Status.PASSED
            return bool(program.source) and self._verdict(work, program).passed  # It was not set.

        for rubric in rubrics:
            program = Program.trusting(folder, rubric.kata, passes)
            marks[rubric.kata] = self._mark(work, rubric, program)
        self.all_from_earlier_runs = bool(self._keys) and self._store.earlier.issuperset(self._keys)
        return tuple(marks.values())

    def _mark(self, work: Work, rubric: Rubric, program: Program) -> Mark:
        def no_mark(status: Status, why: str) -> Mark:
            unrun = program.verdict(status, rubric.public)
            return mark(rubric, unrun.lost_to(Failure(why), status), {})

        if rubric.kata in work.obstacles:
            return no_mark(Status.ERROR, work.obstacles[rubric.kata])
        if program.source is None:
            return no_mark(Status.NOT_STARTED, f"No {rubric.kata.filename} was handed in.")
        verdict = self._verdict(work, program)
        suites = rubric.private if verdict.status in (Status.PASSED, Status.FAILED) else {}
        private = {suite: self._verdict(work, program, suite) for suite in suites}
        try:
            return mark(rubric, verdict, private)
        except LookupError:  # A verdict comes from the student's process, so it may name any task.
            return no_mark(Status.ERROR, GARBLED)

    def _verdict(self, work: Work, program: Program, suite: Source | None = None) -> Verdict:
        facts = (self._conditions, self._means, program.kata, program.trusted, program.fingerprint)
        key = key_for(
            program.kata.course, *facts, work.data, suite and (suite.path.name, suite.content)
        )
        self._keys.append(key)
        verdict = self._store.get(key)
        if verdict is None:
            try:
                verdict = self._run(program, work.data, suite)
            except CheckerError:  # Unconfined, the last student's code may have ended the worker.
                verdict = self._run(program, work.data, suite)
            self._store.put(key, verdict)
        return verdict

    def _run(self, program: Program, data: dict[str, bytes], suite: Source | None) -> Verdict:
        if CAN_FORK:
            self.checker.prepare(program.kata)
        modules = {name: code for name, code in program.contents.items() if code is not None}
        with _scratch(data | {f"{name}.py": code for name, code in modules.items()}) as scratch:
            return self.checker.run(replace(program, folder=CodeFolder(scratch, modules)), suite)


class _InMemory(CodeFolder):
    """A student's modules, which have been parsed already and are in no folder yet."""

    def __init__(self, work: Work) -> None:
        super().__init__(Path())
        self._modules = work.modules

    def source(self, module: str) -> Source | None:
        return self._modules.get(module)


@contextmanager
def _scratch(files: dict[str, bytes]) -> Iterator[Path]:
    """A folder for one run, with only these files in it."""
    folder = TemporaryDirectory(prefix="katas-scratch-", ignore_cleanup_errors=True)
    try:
        path = Path(folder.name).resolve()
        for name, content in files.items():
            (path / name).write_bytes(content)
        yield path
    finally:
        with suppress(RecursionError):  # The code made folders too deep for Python to remove.
            folder.cleanup()
