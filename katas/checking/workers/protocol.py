"""What passes between a worker and the process that started it.

An `Order` and then its `Job` go down the worker's standard input, pickled. Each `Reply` comes back
as one line of JSON, which is checked against its type, since the learner's code can write to that
pipe too. For the same reason a line counts only if it starts with the order's password.
"""

import os
import pickle
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Any, ClassVar, Generic, Literal, TypeVar

from katas.checking.running.limits import Limits
from katas.pack.course import Course
from katas.pack.folder import CodeFolder
from katas.verdict.data import Failure

MOST_FILE_BYTES = 10 * 2**20  # For one file that confined code writes.

Report = TypeVar("Report")


@dataclass(frozen=True)
class Job(Generic[Report]):
    """Something to do with the code in a folder. This plain kind does nothing."""

    report_type: ClassVar[Any] = None
    folder: CodeFolder

    @property
    def setup(self) -> Callable[[], object] | None:
        """What can be done before the fork, because it has nothing to do with this code."""
        return None

    def run(self, on_case: Callable[[str], None]) -> Iterator[Report]:
        """Give a report at each step, so that a crash loses nothing that was already known."""
        yield from ()


@dataclass(frozen=True)
class Order:
    """Do `setup`. If there is a password, a job follows.

    Only the fork reads the job, so no fork inherits the memory of another's code.
    """

    setup: Callable[[], object] | None
    password: str = ""
    temporary: str = ""  # A folder for `tempfile`, which is removed however the worker ends.


@dataclass(frozen=True)
class Reply(Generic[Report]):
    """One piece of news. With none at all, it shows that the job is still alive."""

    report: Report | None = None
    case: str | None = None  # The case that is about to run.
    missing: str | None = None  # Something that the code needs, and this Python lacks.
    halt: Failure | None = None  # The code would not let go, so the process is ending.
    fault: str | None = None  # A traceback of ours.
    refusal: str | None = None  # What is wrong with the pack, so that no job can be run.
    finished: bool = False  # The job has given its last report.
    ended: Literal["normally", "stuck"] | None = None  # The worker is free for the next order.


class Confinement(StrEnum):
    """How a stranger's code is kept from the user's files."""

    NONE = auto()
    KERNEL = auto()
    WEBASSEMBLY = auto()
    OTHER_USER = auto()


@dataclass(frozen=True)
class Conditions:
    """The conditions under which code is run. A learner gets the defaults."""

    limits: Limits = field(default_factory=Limits)
    # Of the sampled cases. Without one, the environment's is used.
    seed: int | None = None
    # Go on with the remaining rules after the code has had to be stopped.
    thorough: bool = False
    confinement: Confinement = Confinement.NONE
    # A worker in WebAssembly cannot read a pack for itself, so it is sent this one.
    course: Course | None = field(default=None, repr=False)


def most_bytes_at_once(limits: Limits) -> int:
    """A watchdog stops code at its limit. This is for one allocation too large to see coming."""
    return 2 * limits.memory_bytes + 2**28


def packed(message: object) -> bytes:
    return framed(pickle.dumps(message))


def framed(data: bytes) -> bytes:
    return len(data).to_bytes(8) + data


def receive(descriptor: int) -> Any:
    """The next message that was `packed`, or None at the end. Nothing is read ahead."""

    def read(size: int) -> bytes:
        data = b""
        while len(data) < size and (more := os.read(descriptor, size - len(data))):
            data += more
        return data

    data = read(int.from_bytes(read(8)))
    return pickle.loads(data) if data else None
