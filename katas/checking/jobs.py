"""What a checker has its worker do. These are pickled, and run in the worker."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import cache, partial
from typing import TYPE_CHECKING

from katas.checking.workers.protocol import Job
from katas.pack.course import Kata
from katas.pack.program import Program
from katas.pack.source import Source
from katas.verdict.data import Verdict
from katas.verdict.hunt import Hunt
from katas.verdict.trace import Trace

if TYPE_CHECKING:
    from katas.checking.session import Session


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


@cache
def prepare(kata: Kata) -> None:
    _session(False).prepare(kata)


def _prepare_to_hunt(kata: Kata) -> None:
    _session(True).prepare(kata)
