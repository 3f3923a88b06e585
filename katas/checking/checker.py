"""Checking katas in worker processes, so that nothing a learner's code does can reach us."""

from collections.abc import Collection
from dataclasses import asdict
from pathlib import Path
from typing import Any, Self

from katas.checking.cases import SEED_VARIABLE
from katas.checking.catalog import Kata
from katas.checking.conditions import Conditions
from katas.checking.folder import CodeFolder
from katas.checking.last_words import cause_of_death
from katas.checking.limits import Limits
from katas.checking.source import Source
from katas.checking.verdict import Status, Verdict
from katas.checking.worker_process import CAN_FORK, WorkerProcess, take_worker

LONGEST_JOB_IN_RULES = 100  # The worker keeps the limits. This is for when it cannot.
REMEMBERED_VERDICTS = 200

# Code that hangs in every rule must not cost every rule's limit.
STOPS_AT_FULL_LIMITS = 2
MOST_STOPS = 30


class CheckerError(RuntimeError):
    """The checker itself failed or was closed. This says nothing about the code."""


class Checker:
    """Gives verdicts. Use it in a `with` block, which ends its processes.

    Where there is no fork a worker serves one job, so a spare is started as soon as it is taken.
    """

    def __init__(self, conditions: Conditions | None = None, *, fork: bool = CAN_FORK) -> None:
        self._conditions = conditions or Conditions()
        self._fork = fork
        self._closed = False
        self._worker = self._new_worker()
        self._prepared: Kata | None = None
        self._waiting: Kata | None = None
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
        self._dismiss_waiting_fork()
        self._prepared = kata
        self._worker.prepare(kata.name)

    def stand_by(self, kata: Kata) -> None:
        """Have a fork waiting, so that the next check of this kata is as quick as can be."""
        if self._fork and self._waiting != kata:
            self._dismiss_waiting_fork()
            self._worker.order({"check": kata.name, "ahead": True})
            self._waiting = kata

    def check(self, folder: CodeFolder, kata: Kata) -> Verdict:
        """Check one kata, after the earlier ones that it imports. Unchanged code is not rerun."""
        passing: list[Kata] = []
        for earlier in folder.earlier_katas(kata):
            if self._check_alone(folder, earlier, passing).passed:
                passing.append(earlier)
        return self._check_alone(folder, kata, passing)

    def _check_alone(self, folder: CodeFolder, kata: Kata, passing: list[Kata]) -> Verdict:
        contents = folder.contents(kata)
        trusted = [earlier.name for earlier in passing if earlier.name in contents]
        key = (kata, folder.path, folder.notes, frozenset(contents.items()))
        if key not in self._verdicts:
            if len(self._verdicts) >= REMEMBERED_VERDICTS:
                self._verdicts.clear()
            self._verdicts[key] = self.run(CodeFolder(folder.path, contents), kata, trusted)
        return self._verdicts[key]

    def forget(self) -> None:
        """Run everything again the next time, changed or not."""
        self._verdicts.clear()

    def run(
        self, folder: CodeFolder, kata: Kata, trusted: Collection[str], suite: Source | None = None
    ) -> Verdict:
        """Run one kata's suite, or another `suite` on it. `trusted` names the katas that pass."""
        job = {
            "trusted": list(trusted),
            "contents": {name: s and s.content.hex() for name, s in folder.read.items()},
            "suite": suite and [suite.path.name, suite.content.hex()],
        }
        limits = self._conditions.limits
        verdict = self._run_once(folder, kata, limits, job)
        for stops in range(1, MOST_STOPS if self._conditions.thorough else 0):
            if not verdict.not_run or verdict.status is not Status.FAILED:
                break
            allowed = limits if stops < STOPS_AT_FULL_LIMITS else limits.shortened()
            rest = self._run_once(folder, kata, allowed, job | {"only": verdict.not_run})
            verdict = verdict.continued_by(rest)
        return verdict

    def confinement(self, folder: Path) -> list[str] | None:
        """The means that confine each run, found by applying them. None if none was asked for."""
        if self._confinement is None and self._conditions.confined:
            self._hear(None, folder, self._conditions.limits, {})
        return self._confinement

    def _run_once(
        self, folder: CodeFolder, kata: Kata, limits: Limits, job: dict[str, Any]
    ) -> Verdict:
        was_waiting = self._waiting is not None
        heard = self._hear(kata, folder.path, limits, job)
        if was_waiting and "so_far" not in heard:  # The fork died idle, before it had any code.
            self._replace_worker()
            heard = self._hear(kata, folder.path, limits, job)
        if "verdict" in heard:
            return Verdict.from_dict(heard["verdict"])
        # Code can break the checker from inside, and a thorough run holds that against the code.
        if "so_far" not in heard or ("fault" in heard and not self._conditions.thorough):
            raise CheckerError(f"The checker failed:\n{heard.get('fault', heard['said'])}")
        return Verdict.from_dict(heard["so_far"]).cut_short(cause_of_death(folder, heard))

    def _hear(
        self, kata: Kata | None, folder: Path, limits: Limits, job: dict[str, Any]
    ) -> dict[str, Any]:
        """Give the worker a job, and return the last of each kind of reply."""
        if not self._worker.alive:
            self._replace_worker()
        confined = self._conditions.confined
        job = job | {"folder": str(folder), "limits": asdict(limits), "confined": confined}
        if kata and kata == self._waiting:
            self._worker.send(job)
            self._waiting = None
        else:
            self._dismiss_waiting_fork()
            self._worker.order({"check": kata.name if kata else None}, job)
        heard = self._worker.listen("ended", LONGEST_JOB_IN_RULES * limits.rule_seconds)
        if self._closed or not self._fork or heard["ended"] != "fork":
            self._replace_worker()
        if confined and "confinement" in heard:
            if self._confinement not in (None, heard["confinement"]):
                raise CheckerError(f"The confinement changed to {heard['confinement']}.")
            self._confinement = heard["confinement"]
        elif confined:
            raise CheckerError(f"The checker failed:\n{heard.get('fault', heard['said'])}")
        return heard

    def _dismiss_waiting_fork(self) -> None:
        if self._waiting:
            self._waiting = None
            self._worker.send({})
            self._worker.listen("ended")

    def _new_worker(self) -> WorkerProcess:
        conditions = self._conditions
        if conditions == Conditions():
            return take_worker(fork=self._fork)
        options = {"--confined": conditions.confined, "--extra-suites": conditions.extra_suites}
        return WorkerProcess(
            fork=self._fork,
            private=conditions.confined,
            options=[option for option, wanted in options.items() if wanted],
            variables={} if conditions.seed is None else {SEED_VARIABLE: str(conditions.seed)},
        )

    def _replace_worker(self) -> None:
        self._worker.kill()
        if self._closed:
            raise CheckerError("The checker was closed.")
        self._worker, self._waiting = self._new_worker(), None
        if self._prepared:
            self.prepare(self._prepared)
