"""The worker's part that runs under Pyodide. The scripts call `start`, `set_up` and `run_job`."""

import gc
import os
import pickle
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, Protocol

from katas.checking.running.alarm import alarm
from katas.checking.running.limits import LimitCheck
from katas.checking.workers.protocol import (
    MOST_FILE_BYTES,
    Conditions,
    Job,
    Reply,
    most_bytes_at_once,
)
from katas.checking.workers.serving import Server
from katas.pack.folder import CodeFolder

SLOWNESS = 2.5  # How many times as long Python takes here. The clocks are slowed to match.
LONGEST_SLEEP = 0.02  # Signals are handled between two of these.


class Host(Protocol):
    """What job.js provides."""

    def send(self, text: str) -> None: ...

    def allow(self, seconds: float) -> None:
        """Have the job ended as stuck, unless this is called again within so much CPU time."""

    def ring(self, ringing: bool) -> None:
        """Start or stop sending SIGINT twenty times a second."""

    def sleep(self, seconds: float) -> None: ...

    def cpu_seconds(self) -> float: ...

    def peak_memory(self) -> int: ...

    def limit_sizes(self, memory_bytes: int, file_bytes: int) -> None: ...


class Clock:
    """Time as it would have passed outside WebAssembly, on a machine with nothing else to do."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._slept = 0.0

    def worked(self) -> float:
        return self._host.cpu_seconds() / SLOWNESS

    def elapsed(self) -> float:
        return self.worked() + self._slept

    def sleep(self, seconds: float) -> None:
        if seconds < 0:
            raise ValueError("sleep length must be non-negative")
        while seconds > 0:
            step = min(seconds, LONGEST_SLEEP)
            self._host.sleep(step)
            self._slept += step
            seconds -= step


class _State:
    """What `start` leaves in memory for the calls after it."""

    server: Server
    conditions: Conditions
    modules_outside: frozenset[str]


def start(message: str) -> None:
    from katas.checking.workers.webassembly.substitutes import provide_an_event_loop

    provide_an_event_loop()
    _State.conditions, _State.modules_outside = _read(message)
    _State.server = Server()


def set_up(message: str) -> str:
    """Do an order's setup. Returns its password, which is empty if no job follows."""
    order = _read(message)
    _State.server.set_up(order)
    gc.freeze()
    return str(order.password)


def run_job(message: str, host: Host) -> None:
    from katas.checking.workers.webassembly.substitutes import notice_what_is_missing

    server, limits, clock = _State.server, _State.conditions.limits, Clock(host)
    server.write = host.send
    time.sleep, time.process_time = clock.sleep, clock.worked  # type: ignore[assignment]
    notice_what_is_missing(_State.modules_outside, lambda what: server.reply(Reply(missing=what)))
    host.limit_sizes(host.peak_memory() + most_bytes_at_once(limits), MOST_FILE_BYTES)

    def tick() -> None:
        host.allow(limits.stuck_seconds * SLOWNESS)
        server.show_life()

    with server.replying_with_any_fault():
        job: Job[Any] = _read(message)
        os.chdir(job.folder.path)
        check = LimitCheck(limits, tick, host.peak_memory)
        with alarm(check, host.ring, clock.elapsed) as was_stopped:
            tick()
            server.run(job, limits, host.peak_memory, was_stopped)


def unpack_folder(
    files: dict[Path, bytes], make: Callable[..., CodeFolder], arguments: tuple[Any, ...]
) -> CodeFolder:
    """How a code folder is unpickled here."""
    folder = make(*arguments)
    folder.path.mkdir(parents=True, exist_ok=True)
    for path, content in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    return folder


def _read(message: str) -> Any:
    pickled = Path(message).read_bytes()
    Path(message).unlink()
    return pickle.loads(pickled)
