"""Marking one student's work at a time, with one checker."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock

from katas.checking import CAN_FORK, GARBLED, Checker, CheckerError
from katas.files.errors import UsageError
from katas.grading.assignment import Assignment
from katas.grading.intake.attempts import attempts_to_grade
from katas.grading.intake.submission import Submission
from katas.grading.intake.work import Work
from katas.grading.marking.copying import Sample, sample
from katas.grading.marking.flags import tampering_flags
from katas.grading.marking.store import Store, key_for
from katas.grading.marks import Mark, Rubric, Student, mark, private_failure
from katas.pack.course import Kata
from katas.pack.folder import CodeFolder
from katas.pack.program import Program
from katas.pack.source import Source
from katas.verdict.data import Cause, Failure, Status, Verdict
from katas.verdict.text import message

# A grader's thread holds this except while it waits for its worker. Parsing is not safe in
# threads: it changes the warning filters, and Python 3.11 keeps one count of its depth for all.
ONE_THREAD_AT_A_TIME = Lock()


class Grader:
    """Its `rubric` and `grade` are called with `ONE_THREAD_AT_A_TIME` held."""

    def __init__(self, assignment: Assignment, store: Store, *, confined: bool) -> None:
        self._assignment = assignment
        self._store = store
        self._conditions = assignment.conditions(confined=confined)
        self.checker = Checker(self._conditions)
        self._means: list[str] | None = None
        self._keys: set[str] = set()  # Of the present student's verdicts.
        self._files: dict[str, bytes] = {}  # The present code folder.
        self._digest = ""  # Of its files that are no kata's.

    def confinement(self) -> list[str] | None:
        with _scratch({}) as folder:
            self._means = self.checker.confinement(folder)
        if CAN_FORK and not self._store.earlier:
            self.checker.prepare(self._assignment.katas[0])
        return self._means

    def rubric(self, kata: Kata) -> Rubric:
        """Find a kata's rules, and prove on any worked solution that they can all be met."""
        code = kata.solution.content if kata.solution else kata.touched_starter
        modules = kata.unsolved_starters | {kata.name: code}
        self._use({f"{name}.py": content for name, content in modules.items()})
        program = Program(CodeFolder(Path(os.devnull), modules), kata)
        verdict = self._verdict(program)
        if kata.is_solved and not verdict.passed:
            raise UsageError(
                f"Even the worked solution does not pass {kata} here, so nobody was graded. If "
                "the assignment sets limits, raise them. If the pack is your own, run "
                f"`kata pack check`.\n\n{message(verdict)}"
            )
        private = {}
        for suite in self._assignment.private.get(kata, ()):
            extra = self._verdict(program, suite)
            if kata.is_solved and not extra.passed:
                raise UsageError(
                    f"The worked solution of {kata} does not pass your private tests, so nobody "
                    f"was graded. In {private_failure(suite, extra)}"
                )
            if extra.status is Status.ERROR:
                raise UsageError(
                    f"Your private tests do not load. In {private_failure(suite, extra)}"
                )
            if not extra.rules:
                raise UsageError(f"{suite.path} has no tests. Their names must start with test_.")
            if not all(rule.points > 0 for rule in extra.rules):
                raise UsageError(f"In {suite.path}, each rule's points must be a number above 0.")
            private[suite] = extra.rules
        return Rubric(kata, verdict.rules, private, self._assignment.weights.get(kata))

    def grade(
        self, submission: Submission, rubrics: tuple[Rubric, ...]
    ) -> tuple[Student, dict[Kata, Sample]]:
        """The attempt that counts, with its code for comparing. A tie goes to the later attempt."""
        self._keys = set()
        scores: list[float] = []
        for work in attempts_to_grade(submission, self._assignment):
            student = self._student(submission, work, rubrics)
            if not scores or student.score > max(scores):
                best, folder = student, work.folder
            scores.insert(0, student.score)
        if len(scores) > 1:
            note = (
                f"Graded the best of {len(scores)} attempts. Oldest first, and after any late "
                f"penalty, they score {', '.join(map(str, scores))}."
            )
            best = replace(best, notes=(note, *best.notes))
        started = (mark.kata for mark in best.marks if mark.status is not Status.NOT_STARTED)
        is_unchanged = bool(self._keys) and self._keys <= self._store.earlier
        return replace(best, is_unchanged=is_unchanged), {k: sample(folder, k) for k in started}

    def _student(self, submission: Submission, work: Work, rubrics: tuple[Rubric, ...]) -> Student:
        marks, deadline = self._marks(work, rubrics), self._assignment.deadline
        flagged = tuple(tampering_flags(work.folder, self._assignment.katas))
        shortcuts = [
            f"{mark.kata.filename} takes its answers from the worked solutions, the reference "
            "engine or the checker, so it earns nothing."
            for mark in marks
            if mark.failure and mark.failure.cause is Cause.SHORTCUT
        ]
        return Student(
            submission,
            marks,
            notes=(*work.problems, *shortcuts, *submission.notes, *work.notes),
            flags=flagged,
            concerns=(*work.problems, *shortcuts, *flagged),
            used=tuple(work.used),
            unused=tuple(work.unused),
            lateness=deadline.lateness(submission, work.time) if deadline and work.used else None,
        )

    def _marks(self, work: Work, rubrics: tuple[Rubric, ...]) -> tuple[Mark, ...]:
        """Mark each kata. A worked solution stands in for any earlier kata that does not pass."""
        self._use(work.files)
        marks: dict[Kata, Mark] = {}

        def passes(program: Program) -> bool:
            if program.kata in marks:
                return marks[program.kata].status is Status.PASSED
            return bool(program.source) and self._verdict(program).passed  # It was not set.

        for rubric in rubrics:
            program = Program.trusting(work.folder, rubric.kata, passes)
            marks[rubric.kata] = self._mark(work, rubric, program)
        return tuple(marks.values())

    def _mark(self, work: Work, rubric: Rubric, program: Program) -> Mark:
        def no_mark(status: Status, why: str) -> Mark:
            unrun = program.verdict(status, rubric.public)
            return mark(rubric, unrun.lost_to(Failure(why), status), {})

        if rubric.kata in work.obstacles:
            return no_mark(Status.ERROR, work.obstacles[rubric.kata])
        if program.source is None:
            return no_mark(Status.NOT_STARTED, f"No {rubric.kata.filename} was handed in.")
        verdict = self._verdict(program)
        suites = rubric.private if verdict.status in (Status.PASSED, Status.FAILED) else {}
        private = {suite: self._verdict(program, suite) for suite in suites}
        try:
            return mark(rubric, verdict, private)
        except LookupError:  # A verdict comes from the student's process, so it may name any task.
            return no_mark(Status.ERROR, GARBLED)

    def _use(self, files: dict[str, bytes]) -> None:
        katas = {kata.filename for kata in self._assignment.course}
        others = [(path, sha256(files[path]).digest()) for path in sorted(files.keys() - katas)]
        self._files, self._digest = files, sha256(ascii(others).encode()).hexdigest()

    def _verdict(self, program: Program, suite: Source | None = None) -> Verdict:
        code = (program.kata, program.trusted, program.fingerprint, self._digest)
        tests = suite and (suite.path.name, suite.content)
        key = key_for(program.kata.course, self._conditions, self._means, code, tests)
        self._keys.add(key)
        verdict = self._store.get(key)
        if verdict is None:
            try:
                verdict = self._run(program, suite)
            except CheckerError:  # Unconfined, the last student's code may have ended the worker.
                verdict = self._run(program, suite)
            self._store.put(key, verdict)
        return verdict

    def _run(self, program: Program, suite: Source | None) -> Verdict:
        contents = program.contents
        ONE_THREAD_AT_A_TIME.release()
        try:
            if CAN_FORK:
                self.checker.prepare(program.kata)
            with _scratch(self._files) as path:
                return self.checker.run(replace(program, folder=CodeFolder(path, contents)), suite)
        finally:
            ONE_THREAD_AT_A_TIME.acquire()


@contextmanager
def _scratch(files: dict[str, bytes]) -> Iterator[Path]:
    """A folder for one run, with only these files in it."""
    folder = TemporaryDirectory(prefix="katas-scratch-", ignore_cleanup_errors=True)
    try:
        path = Path(folder.name).resolve()
        for name, content in files.items():
            try:
                (path / name).parent.mkdir(parents=True, exist_ok=True)
                (path / name).write_bytes(content)
            except OSError as error:
                # A zip can hold a name that this disk does not take. A full disk is another matter.
                if error.errno in (errno.ENOSPC, errno.EDQUOT):
                    raise
        yield path
    finally:
        with suppress(RecursionError):  # The code made folders too deep for Python to remove.
            folder.cleanup()
