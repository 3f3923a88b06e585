"""The checker: it gives verdicts from worker processes, so that no learner's code can reach us."""

from collections import deque
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Self

from katas.checking.workers.launch import CAN_FORK, run_in_the_terminal
from katas.checking.workers.process import JobError, WorkerProcess
from katas.checking.workers.protocol import Conditions, Job, Report
from katas.pack.course import Kata
from katas.pack.folder import CodeFolder
from katas.pack.mistakes import require_bugs_to_plant
from katas.pack.program import Program
from katas.pack.source import Source
from katas.verdict.data import Status, Verdict
from katas.verdict.hunt import Hunt
from katas.verdict.trace import Trace

if TYPE_CHECKING:
    from katas.checking.session import Session

REMEMBERED_VERDICTS = 200

# Code that hangs in every rule must not cost every rule's limit.
MOST_STOPS = 30


class CheckerError(RuntimeError):
    """The checker itself failed or was closed. This says nothing about the code."""


@dataclass(frozen=True)
class CheckJob(Job[Verdict]):
    """Run a kata's suite, or another `suite` on it, or `only` some of the rules."""

    report_type = Verdict
    program: Program
    explain: bool
    suite: Source | None = None
    only: Collection[str] | None = None

    @property
    def setup(self) -> Callable[[], object]:
        return partial(_collect, self.program.kata, self.suite is not None)

    def run(self, on_case: Callable[[str], None]) -> Iterator[Verdict]:
        if self.suite:
            return _session(True).run_extra(self.program, self.suite, on_case, self.only)
        return _session(False).run(self.program, on_case, self.only, explain=self.explain)


@dataclass(frozen=True)
class TraceJob(Job[Trace]):
    report_type = Trace
    program: Program

    def run(self, on_case: Callable[[str], None]) -> Iterator[Trace]:
        if trace := _session(False).trace(self.program):
            yield trace


@dataclass(frozen=True)
class HuntJob(Job[Hunt]):
    report_type = Hunt
    kata: Kata

    @property
    def setup(self) -> Callable[[], object]:
        return partial(_prepare_to_hunt, self.kata)

    def run(self, on_case: Callable[[str], None]) -> Iterator[Hunt]:
        return _session(True).hunt(self.folder, self.kata, on_case)


def _session(for_extra_suites: bool) -> "Session":
    from katas.checking.session import open_session  # Only a worker waits for pytest to load.

    return open_session(for_extra_suites)


def _collect(kata: Kata, for_extra_suites: bool) -> None:
    _session(for_extra_suites).collect(kata)


def _prepare(kata: Kata) -> None:
    _session(False).prepare(kata)


def _prepare_to_hunt(kata: Kata) -> None:
    _session(True).prepare(kata)


class Checker:
    """Use it in a `with` block, which ends its processes.

    Where there is no fork a worker serves one job, and a spare is started as soon as it is done.
    """

    def __init__(self, conditions: Conditions | None = None, *, fork: bool = CAN_FORK) -> None:
        self.conditions = conditions or Conditions()
        self._fork = fork
        self._closed = False
        self._worker = WorkerProcess(self.conditions, fork=fork)
        self._is_spent = False
        self._prepared: Kata | None = None
        self._confinement: list[str] | None = None
        self._verdicts: dict[object, Verdict] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """End the processes. A check under way in another thread raises `CheckerError`."""
        self._closed = True
        self._worker.kill()

    def prepare(self, kata: Kata) -> None:
        """Get ready, in the background, to check this kata many times."""
        self._prepared = kata
        self._worker.prepare(partial(_prepare, kata))

    def check(self, folder: CodeFolder, kata: Kata, *, explain: bool = True) -> Verdict:
        """Check one kata, after the earlier ones that it imports. Unchanged code is not rerun."""
        return _last(self.verdicts(self.program(folder, kata), explain=explain))

    def verdicts(self, program: Program, *, explain: bool = True) -> Iterator[Verdict]:
        """A verdict as soon as the rules have been run, and then fuller ones.

        The latest is repeated for as long as it is `explaining`. Any other use of the checker in
        that time cancels the explanation.
        """
        folder = program.folder
        key = (program.kata, folder.path, folder.notes, program.fingerprint, program.trusted)
        if known := self._verdicts.get((key, True)) or self._verdicts.get((key, explain)):
            yield known
            return
        if len(self._verdicts) >= REMEMBERED_VERDICTS:
            self._verdicts.clear()
        for verdict in self._stages(CheckJob(folder, program, explain)):
            if not verdict.explaining:
                self._verdicts[key, explain or verdict.passed] = verdict
            yield verdict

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
        return Program.trusting(
            folder, kata, lambda p: _last(self.verdicts(p, explain=False)).passed
        )

    def forget(self) -> None:
        """Run everything again the next time, changed or not."""
        self._verdicts.clear()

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

    def confinement(self, folder: Path) -> list[str] | None:
        """The means that confine each run, found by applying them. None if none was asked for."""
        if self._confinement is None and self.conditions.confined:
            list(self._reports(Job[None](CodeFolder(folder))))
        return self._confinement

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
        yield verdict

    def _reports(self, job: Job[Report]) -> Iterator[Report | None]:
        if self._is_spent or not self._worker.alive:
            self._replace_worker()
        worker, self._is_spent = self._worker, not self._fork
        try:
            for report in worker.run(job):
                yield report
                if worker is not self._worker:  # Another job has cancelled this one.
                    return
        except JobError:
            self._finish_with(worker)
            raise
        self._finish_with(worker)

    def _finish_with(self, worker: WorkerProcess) -> None:
        if self._closed or self._is_spent or not worker.alive:
            self._replace_worker()
        if self.conditions.confined:
            if worker.confinement is None or self._confinement not in (None, worker.confinement):
                raise CheckerError(f"The code could not be confined:\n{worker.output}")
            self._confinement = worker.confinement

    def _replace_worker(self) -> None:
        self._worker.kill()
        if self._closed:
            raise CheckerError("The checker was closed.")
        self._worker, self._is_spent = WorkerProcess(self.conditions, fork=self._fork), False
        if self._prepared:
            self.prepare(self._prepared)


def _last(verdicts: Iterator[Verdict]) -> Verdict:
    return deque(verdicts, maxlen=1)[0]
