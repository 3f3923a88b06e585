"""What a checker has its worker do. These are pickled, and run in the worker."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import cache, partial
from typing import TYPE_CHECKING

from katas.checking.workers.protocol import Job
from katas.checking.workers.sandbox import write_only_temporary_files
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
        return partial(_collect, self.program.kata)

    def run(self, on_case: Callable[[str], None]) -> Iterator[Verdict]:
        return _session().run(
            self.program,
            on_case,
            self.only,
            suite=self.suite,
            explain=self.explain,
            before_edits=write_only_temporary_files,
        )


@dataclass(frozen=True)
class TraceJob(Job[Trace]):
    report_type = Trace
    program: Program

    def run(self, on_case: Callable[[str], None]) -> Iterator[Trace]:
        if trace := _session().trace(self.program):
            yield trace


@dataclass(frozen=True)
class HuntJob(Job[Hunt]):
    report_type = Hunt
    kata: Kata

    @property
    def setup(self) -> Callable[[], object]:
        return partial(prepare, self.kata)

    def run(self, on_case: Callable[[str], None]) -> Iterator[Hunt]:
        return _session().hunt(self.folder, self.kata, on_case)


def _session() -> "Session":
    from katas.checking.session import Session  # Only a worker waits for pytest to load.

    return Session()


def _collect(kata: Kata) -> None:
    _session().collect(kata)


@cache
def prepare(kata: Kata) -> None:
    _session().prepare(kata)
