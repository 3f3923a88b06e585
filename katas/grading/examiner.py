"""Marking one student's work at a time, with one checker."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from katas.checking.catalog import Kata
from katas.checking.checker import Checker, CheckerError
from katas.checking.folder import CodeFolder, packaged
from katas.checking.message import message
from katas.checking.source import Source
from katas.checking.verdict import Failure, Status, Verdict
from katas.checking.worker_process import CAN_FORK
from katas.errors import UsageError
from katas.grading.assignment import Assignment
from katas.grading.intake.repairs import Work
from katas.grading.marks import Mark, Rubric, mark, private_failure
from katas.grading.store import Store, key_for

GARBLED = "Your code interfered with the checker, so there is no verdict."


class Examiner:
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
        """Find a kata's rules, and prove that they can all be met under these conditions."""
        work = Work({kata.name: packaged(kata.solution)})
        verdict = self._verdict(work, kata, [])
        if not verdict.passed:
            raise UsageError(
                f"Even the worked solution does not pass {kata} here, so nobody was graded. If "
                f"the assignment sets limits, raise them.\n\n{message(verdict)}"
            )
        private = {}
        for suite in self._assignment.private.get(kata, ()):
            extra = self._verdict(work, kata, [], suite)
            if not extra.passed:
                raise UsageError(
                    f"The worked solution of {kata} does not pass your private tests, so nobody "
                    f"was graded. In {private_failure(suite, extra)}"
                )
            if not extra.rules:
                raise UsageError(f"{suite.path} has no tests. Their names must start with test_.")
            if not all(
                type(rule.points) in (int, float) and rule.points > 0 for rule in extra.rules
            ):
                raise UsageError(f"In {suite.path}, each rule's points must be a number above 0.")
            private[suite] = extra.rules
        return Rubric(kata, verdict.rules, private, self._assignment.weights.get(kata))

    def marks(self, work: Work, rubrics: tuple[Rubric, ...]) -> tuple[Mark, ...]:
        """Mark each kata. A worked solution stands in for any earlier kata that does not pass."""
        marks: dict[Kata, Mark] = {}
        passes: dict[Kata, bool] = {}

        def trusted_by(kata: Kata) -> list[str]:
            earlier = _InMemory(work).earlier_katas(kata)
            for each in earlier:
                if each not in passes:  # It was not set, so it is checked but not marked.
                    handed_in = each.name in work.modules
                    passes[each] = handed_in and self._verdict(work, each, trusted_by(each)).passed
            return [each.name for each in earlier if passes[each]]

        self._keys = []
        for rubric in rubrics:
            marks[rubric.kata] = self._mark(work, rubric, trusted_by(rubric.kata))
            passes[rubric.kata] = marks[rubric.kata].status is Status.PASSED
        self.all_from_earlier_runs = bool(self._keys) and self._store.earlier.issuperset(self._keys)
        return tuple(marks.values())

    def _mark(self, work: Work, rubric: Rubric, trusted: list[str]) -> Mark:
        kata = rubric.kata
        if kata in work.obstacles:
            return _no_mark(rubric, Status.ERROR, work.obstacles[kata])
        if kata.name not in work.modules:
            return _no_mark(rubric, Status.NOT_STARTED, f"No {kata.filename} was handed in.")
        verdict = self._verdict(work, kata, trusted)
        suites = rubric.private if verdict.status in (Status.PASSED, Status.FAILED) else {}
        private = {suite: self._verdict(work, kata, trusted, suite) for suite in suites}
        try:
            return mark(rubric, verdict, private)
        except Exception:  # A verdict comes from the student's process, so it may hold anything.
            return _no_mark(rubric, Status.ERROR, GARBLED)

    def _verdict(
        self, work: Work, kata: Kata, trusted: list[str], suite: Source | None = None
    ) -> Verdict:
        found = _InMemory(work).contents(kata)
        contents = {name: code for name in sorted(found) if (code := found[name]) is not None}
        facts = (self._conditions, self._means, kata, trusted, contents, work.data)
        key = key_for(*facts, suite and (suite.path.name, suite.content))
        self._keys.append(key)
        verdict = self._store.get(key)
        if verdict is None:
            try:
                verdict = self._run(kata, trusted, contents, work.data, suite)
            except CheckerError:  # Unconfined, the last student's code may have ended the worker.
                verdict = self._run(kata, trusted, contents, work.data, suite)
            self._store.put(key, verdict)
        return verdict

    def _run(
        self,
        kata: Kata,
        trusted: list[str],
        contents: dict[str, bytes],
        data: dict[str, bytes],
        suite: Source | None,
    ) -> Verdict:
        if CAN_FORK:
            self.checker.prepare(kata)
        with _scratch(data | {f"{name}.py": code for name, code in contents.items()}) as scratch:
            try:
                folder = CodeFolder(scratch, dict(contents))
                return replace(self.checker.run(folder, kata, trusted, suite), kata=kata)
            except (TypeError, ValueError, KeyError, AttributeError):
                return Verdict(kata, Status.ERROR, (), Failure(GARBLED))


def _no_mark(rubric: Rubric, status: Status, why: str) -> Mark:
    rules = tuple(replace(rule, held=False) for rule in rubric.public)
    return mark(rubric, Verdict(rubric.kata, status, rules, Failure(why)), {})


class _InMemory(CodeFolder):
    """A student's modules, which have been parsed already and are in no folder yet."""

    def __init__(self, work: Work) -> None:
        super().__init__(Path())
        self._modules = work.modules

    def source(self, name: str) -> Source | None:
        return self._modules.get(name)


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
