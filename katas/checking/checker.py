"""The checker: it gives verdicts from worker processes, so that no learner's code can reach us."""

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Self

from katas.checking import jobs
from katas.checking.jobs import CheckJob, HuntJob, TraceJob
from katas.checking.look_ahead import LookAhead
from katas.checking.workers.launch import CAN_FORK, run_in_the_terminal
from katas.checking.workers.process import JobError, WorkerProcess
from katas.checking.workers.protocol import Conditions, Confinement, Job, Report
from katas.pack.course import Kata
from katas.pack.folder import CodeFolder
from katas.pack.mistakes import require_bugs_to_plant
from katas.pack.program import Program
from katas.pack.source import Source
from katas.verdict.data import Status, Verdict
from katas.verdict.hunt import Hunt
from katas.verdict.trace import Trace

# Code that hangs in every rule must not cost every rule's limit.
MOST_STOPS = 30
WORTH_A_SECOND_WORKER = 4  # Katas.


class CheckerError(RuntimeError):
    """The checker itself failed or was closed. This says nothing about the code."""


class UnsupportedError(CheckerError):
    """The code failed, but it needs something that the worker's Python lacks, such as threads."""


class Checker:
    """Use it in a `with` block, which ends its processes.

    Where there is no fork a worker serves one job, and a spare is started as soon as it is done.
    """

    def __init__(self, conditions: Conditions | None = None, *, fork: bool = CAN_FORK) -> None:
        self.conditions = conditions or Conditions()
        self._worker = WorkerProcess(self.conditions, fork=fork)
        self._is_reusable = fork or self.conditions.confinement is Confinement.WEBASSEMBLY
        self._closed = False
        self._second: Checker | None = None
        self._ahead: LookAhead | None = None
        # The earlier katas that have passed, each with the files that it opened and their checksum.
        self._passed: dict[object, tuple[tuple[str, ...], int]] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """End the processes. A check under way in another thread raises `CheckerError`."""
        self._closed = True
        self._worker.close()
        if self._second:
            self._second.close()

    def prepare(self, kata: Kata) -> None:
        """Get ready, in the background, to check this kata many times."""
        self._worker.prepare(partial(jobs.prepare, kata))

    def expect(self, folder: CodeFolder, katas: Sequence[Kata]) -> None:
        """These katas are about to be checked in order, so a second worker may begin at the end."""
        started = [kata for kata in katas if kata.is_started(folder.source(kata.name))]
        if len(started) >= WORTH_A_SECOND_WORKER and CAN_FORK and not self._second:
            guesses = [
                Program.trusting(folder, k, lambda p: p.kata.is_started(p.source)) for k in started
            ]
            self._second = Checker(self.conditions)
            self._ahead = LookAhead(guesses, self._second.verdicts)

    def check(self, folder: CodeFolder, kata: Kata, *, explain: bool = True) -> Verdict:
        """Check one kata, after the earlier ones that it imports."""
        return _last(self.verdicts(self.program(folder, kata), explain=explain))

    def verdicts(self, program: Program, *, explain: bool = True) -> Iterator[Verdict]:
        """A verdict as soon as the rules have been run, and then fuller ones.

        The latest is repeated for as long as it is `explaining`. Any other use of the checker in
        that time cancels the explanation.
        """
        known = self._ahead.passed(program) if self._ahead else None
        return iter([known]) if known else self._stages(CheckJob(program.folder, program, explain))

    def trace(self, folder: CodeFolder, kata: Kata) -> Trace | None:
        """The steps of the case that the verdict shows, if it has one that can be followed."""
        job = TraceJob(folder, self.program(folder, kata))
        with suppress(JobError):
            return next(iter([trace for trace in self._reports(job) if trace]), None)
        return None

    def hunt(self, folder: CodeFolder, kata: Kata) -> Hunt:
        """Run the learner's own tests of a kata on right code, and then on planted bugs."""
        require_bugs_to_plant(kata)
        hunt = None
        try:
            for report in self._reports(HuntJob(folder, kata)):
                hunt = report or hunt
        except JobError as error:
            if hunt is None or error.fault:
                raise CheckerError(f"The checker failed:\n{error}") from None
            return hunt.cut_short(error.failure.case)
        assert hunt
        return hunt

    def debug(self, folder: CodeFolder, kata: Kata) -> None:
        """Hand the terminal to Python's debugger, at the failing case's `breakpoint()`."""
        run_in_the_terminal("katas.checking.debugger", self.program(folder, kata), folder.path)

    def program(self, folder: CodeFolder, kata: Kata) -> Program:
        """The kata with those of its earlier katas that pass."""
        return Program.trusting(folder, kata, self._passes)

    def run(self, program: Program, suite: Source | None = None, explain: bool = True) -> Verdict:
        """Run one kata's suite, or another `suite` on it, whether or not it was run before."""
        job = CheckJob(program.folder, program, explain, suite)
        verdict = _last(self._stages(job))
        for _ in range(1, MOST_STOPS if self.conditions.thorough else 0):
            if not verdict.not_run or verdict.status is not Status.FAILED:
                break
            rest = replace(job, explain=False, only=verdict.not_run)
            verdict = verdict.continued_by(_last(self._stages(rest)))
        return verdict

    def _passes(self, program: Program) -> bool:
        folder = program.folder
        key = (program.kata, folder.path, program.fingerprint, program.trusted)
        files, checksum = self._passed.get(key, ((), None))
        if checksum == folder.checksum(files):
            return True
        verdict = _last(self.verdicts(program, explain=False))
        if verdict.passed:
            self._passed[key] = verdict.files, folder.checksum(verdict.files)
        return verdict.passed

    def _stages(self, job: CheckJob) -> Iterator[Verdict]:
        """Any verdicts that are `explaining`, and then the final one."""
        verdict = None
        try:
            for report in self._reports(job):
                verdict = report or verdict
                if verdict and verdict.explaining:
                    yield verdict
        except JobError as error:
            # Code can break the checker from inside, and a thorough run holds that against it.
            is_ours = error.fault and not self.conditions.thorough
            if verdict is None or (is_ours and not verdict.explaining):
                raise CheckerError(f"The checker failed:\n{error}") from None
            verdict = verdict.cut_short(error.failure)
        assert verdict
        if self._worker.missing and not verdict.passed:
            raise UnsupportedError(self._worker.missing)
        yield verdict

    def _reports(self, job: Job[Report]) -> Iterator[Report | None]:
        try:
            yield from self._worker.run(job)
        except JobError:
            self._finish_job()
            raise
        self._finish_job()

    def _finish_job(self) -> None:
        if self._closed:
            raise CheckerError("The checker was closed.")
        if not (self._is_reusable or self._worker.is_busy):  # If it is, a later job cancelled this.
            self._worker.restart()


def _last(verdicts: Iterator[Verdict]) -> Verdict:
    return deque(verdicts, maxlen=1)[0]
