"""A worker as seen from outside. Whoever runs a learner's code does so through `WorkerProcess`."""

import json
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from queue import Empty, SimpleQueue
from tempfile import TemporaryDirectory
from typing import Any, Self

import msgspec

from katas.checking.workers import protocol
from katas.checking.workers.launch import CAN_FORK, launch, settings
from katas.checking.workers.protocol import Conditions, Confinement, Job, Order, Reply, Report
from katas.checking.workers.watchdog import OUT_OF_CPU_TIME, crash_report
from katas.files.errors import UsageError
from katas.verdict.data import Failure

SILENCE_SECONDS = 30
POLL_SECONDS = 0.02
LONGEST_WAIT = 0.5  # A wait that lasts longer was suspended, as by Ctrl-Z, and counts as this.
MOST_REPLY_BYTES = 2**22
MOST_OUTPUT_BYTES = 20_000

GARBLED = "Your code interfered with the checker, so there is no verdict."


class JobError(Exception):
    """A job ended before its last report. `failure` is for the learner.

    `fault` is a traceback of ours, and `output` is whatever else the worker wrote.
    """

    def __init__(self, failure: Failure, fault: str | None, output: str) -> None:
        super().__init__(fault or output)
        self.failure = failure
        self.fault = fault


class WorkerProcess:
    """It keeps a worker running, and gives it jobs. Use it in a `with` block, which ends that.

    With `fork`, each job has a fresh Python. Without, jobs share one until `restart` is called.
    """

    def __init__(self, conditions: Conditions, *, fork: bool = CAN_FORK) -> None:
        self.missing: str | None = None  # What the latest job needed, and its Python lacks.
        self._conditions = conditions
        self._fork = fork
        self._closed = False
        self._preparation: Callable[[], object] | None = None
        self._restarting = threading.Lock()  # Another thread may close it.
        self._connection = _Connection(conditions, fork=fork)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @property
    def is_busy(self) -> bool:
        return self._connection.is_busy

    def close(self) -> None:
        """End the worker for good. A job under way in another thread raises `JobError`."""
        with self._restarting:
            self._closed = True
            self._connection.kill()

    def restart(self) -> None:
        with self._restarting:
            self._connection.kill()
            if not self._closed:
                self._connection = _Connection(self._conditions, fork=self._fork)
        if self._preparation:
            self._connection.prepare(self._preparation)

    def prepare(self, setup: Callable[[], object]) -> None:
        """Have this done in the background, after any job that is running, and after a restart."""
        self._preparation = setup
        self._connection.prepare(setup)

    def run(self, job: Job[Report]) -> Iterator[Report | None]:
        """The job's reports, with a None now and then while there is no new one.

        Raises `JobError` if the job ends early. An earlier job that is unfinished is cancelled.
        """
        self._connection.cancel()
        if not self._connection.is_alive:
            self.restart()
        connection, self.missing = self._connection, None
        password = connection.begin(job)
        case, halt, fault, finished, has_begun = "", None, None, False, False
        for reply in connection.replies(job.report_type):
            if reply.refusal and not has_begun:  # Later on, it could be the learner's doing.
                list(connection.replies(Any))
                raise UsageError(reply.refusal)
            has_begun = has_begun or reply.report is not None
            case = case if reply.case is None else reply.case
            halt, fault = halt or reply.halt, fault or reply.fault
            finished, self.missing = finished or reply.finished, self.missing or reply.missing
            yield reply.report
            if self._connection.password != password:
                return
        if halt or not finished:
            crash = crash_report(job.folder, case, connection.output, stuck=reply.ended == "stuck")
            raise JobError(halt or crash, fault, connection.output)


class _Connection:
    """One process, from its start until it is killed along with everything that it started."""

    def __init__(self, conditions: Conditions, *, fork: bool) -> None:
        self.password = os.urandom(16).hex()
        self._limits = conditions.limits
        self._forks = fork and conditions.confinement is not Confinement.WEBASSEMBLY
        self._process, self._packed, greeting = _start(conditions, fork=fork)
        self._temporary: TemporaryDirectory[str] | None = None
        self._own = TemporaryDirectory(prefix="katas-worker-", ignore_cleanup_errors=True)
        self._output = bytearray()
        self._lines: SimpleQueue[bytes | None] = SimpleQueue()  # None once the worker has gone.
        self.is_busy = False
        threading.Thread(target=self._read_lines, daemon=True).start()
        self._write(greeting)

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    @property
    def output(self) -> str:
        """Whatever the latest job wrote that was no reply, such as a traceback."""
        return self._output.decode(errors="replace")

    def prepare(self, setup: Callable[[], object]) -> None:
        self._send(Order(setup, temporary=self._own.name))

    def begin(self, job: Job[Any]) -> str:
        """Send a job, and return the password of its replies."""
        if self._forks or not self._temporary:  # Jobs that share a Python share its files too.
            self._remove_temporary_files()
            self._temporary = TemporaryDirectory(prefix="katas-job-", ignore_cleanup_errors=True)
        self.password, self.is_busy = os.urandom(16).hex(), True
        self._output.clear()
        self._send(Order(job.setup, self.password, os.path.realpath(self._temporary.name)), job)
        return self.password

    def cancel(self) -> None:
        """End any job that is under way."""
        if self.is_busy and self._forks:
            self._process.send_signal(signal.SIGUSR1)
            list(self.replies(Any))
        elif self.is_busy:
            self.kill()

    def kill(self) -> None:
        assert self._process.stdin
        if self._process.stdin.closed:
            return
        with suppress(OSError):
            if sys.platform == "win32":
                self._process.kill()
            else:
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()
        with suppress(OSError):
            self._process.stdin.close()
        self._remove_temporary_files()
        self._own.cleanup()

    def replies(self, report_type: Any) -> Iterator[Reply[Any]]:
        """Every reply up to `ended`. A worker that falls silent or takes too long is killed."""
        waited = last_heard = 0.0
        while self.is_busy:
            began, reply = time.monotonic(), Reply[Any]()
            with suppress(Empty):
                reply = self._decoded(self._lines.get(timeout=POLL_SECONDS), report_type)
                last_heard = waited
            waited += min(time.monotonic() - began, LONGEST_WAIT)
            if waited > min(last_heard, self._limits.job_seconds) + SILENCE_SECONDS:
                self.kill()
                reply = Reply(ended="stuck")
            self.is_busy = reply.ended is None
            yield reply

    def _decoded(self, line: bytes | None, report_type: Any) -> Reply[Any]:
        if line is None:
            self._lines.put(None)  # Whoever listens next must not wait for it either.
            self.kill()
            stuck = -self._process.returncode == OUT_OF_CPU_TIME
            return Reply(ended="stuck" if stuck else "normally")
        try:
            return msgspec.convert(json.loads(line), Reply[report_type])
        except (ValueError, RecursionError):
            return Reply(halt=Failure(GARBLED))

    def _send(self, *messages: object) -> None:
        self._write(b"".join(map(self._packed, messages)))

    def _write(self, data: bytes) -> None:
        assert self._process.stdin
        with suppress(OSError, ValueError):  # If the worker has gone, its replies say so.
            self._process.stdin.write(data)
            self._process.stdin.flush()

    def _read_lines(self) -> None:
        assert self._process.stdout
        with self._process.stdout as pipe:
            while line := pipe.readline(MOST_REPLY_BYTES):
                if line.startswith(password := self.password.encode()):
                    self._lines.put(line.removeprefix(password))
                elif line.strip():
                    self._output += line[: MOST_OUTPUT_BYTES - len(self._output)]
        self._lines.put(None)

    def _remove_temporary_files(self) -> None:
        if self._temporary:
            with suppress(RecursionError):  # The code made folders too deep for Python to remove.
                self._temporary.cleanup()


def _start(
    conditions: Conditions, *, fork: bool
) -> tuple["subprocess.Popen[bytes]", Callable[[object], bytes], bytes]:
    """A new process of the right kind, how to pack a message for it, and what to send it first."""
    if conditions.confinement is Confinement.WEBASSEMBLY:
        from katas.checking.workers.webassembly import deno

        assert conditions.course
        process, files = deno.launch(conditions.course, settings(conditions.seed))
        return process, deno.packed, files + deno.packed((conditions, deno.modules_here()))
    private = conditions.confinement is not Confinement.NONE
    process = launch(fork=fork, private=private, seed=conditions.seed)
    return process, protocol.packed, protocol.packed(conditions)
