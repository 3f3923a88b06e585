"""One worker, as seen by the process that started it."""

import json
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any

import msgspec

from katas.checking.workers.launch import launch
from katas.checking.workers.protocol import Conditions, Job, Order, Reply, Report, packed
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
    """Starts a worker, gives it jobs, and ends it along with everything that it started."""

    def __init__(self, conditions: Conditions, *, fork: bool) -> None:
        self.confinement: list[str] | None = None  # The means that confined the latest job.
        self._limits = conditions.limits
        self._process = launch(fork=fork, private=conditions.confined, seed=conditions.seed)
        self._password = os.urandom(16).hex()
        self._output = bytearray()
        self._lines: SimpleQueue[bytes | None] = SimpleQueue()  # None once the worker has gone.
        self._is_busy = False
        threading.Thread(target=self._read_lines, daemon=True).start()
        self._send(conditions)

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    @property
    def output(self) -> str:
        """Whatever the latest job wrote that was no reply, such as a traceback."""
        return self._output.decode(errors="replace")

    def prepare(self, setup: Callable[[], object]) -> None:
        """Have this done in the background, after any job that is running."""
        self._send(Order(setup))

    def run(self, job: Job[Report]) -> Iterator[Report | None]:
        """The job's reports, with a None now and then while there is no new one.

        Raises `JobError` if the job ends early. An earlier job that is unfinished is cancelled.
        """
        if self._is_busy:
            self._process.send_signal(signal.SIGUSR1)
            list(self._replies(Any))
        password = self._password = os.urandom(16).hex()
        self._is_busy, self.confinement = True, None
        self._output.clear()
        self._send(Order(job.setup, password), job)
        case, halt, fault, finished = "", None, None, False
        for reply in self._replies(job.report_type):
            if self.confinement is None:  # The first comes before any of the code has run.
                self.confinement = reply.confinement
                if reply.refusal:
                    list(self._replies(Any))
                    raise UsageError(reply.refusal)
            case = case if reply.case is None else reply.case
            halt, fault = halt or reply.halt, fault or reply.fault
            finished = finished or reply.finished
            yield reply.report
            if self._password != password:
                return
        if halt or not finished:
            crash = crash_report(job.folder, case, self.output, stuck=reply.ended == "stuck")
            raise JobError(halt or crash, fault, self.output)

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

    def _replies(self, report_type: Any) -> Iterator[Reply[Any]]:
        """Every reply up to `ended`. A worker that falls silent or takes too long is killed."""
        waited = last_heard = 0.0
        while self._is_busy:
            began, reply = time.monotonic(), Reply[Any]()
            with suppress(Empty):
                reply = self._decoded(self._lines.get(timeout=POLL_SECONDS), report_type)
                last_heard = waited
            waited += min(time.monotonic() - began, LONGEST_WAIT)
            if waited > min(last_heard, self._limits.job_seconds) + SILENCE_SECONDS:
                self.kill()
                reply = Reply(ended="stuck")
            self._is_busy = reply.ended is None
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
        assert self._process.stdin
        with suppress(OSError, ValueError):  # If the worker has gone, its replies say so.
            self._process.stdin.write(b"".join(map(packed, messages)))
            self._process.stdin.flush()

    def _read_lines(self) -> None:
        assert self._process.stdout
        with self._process.stdout as pipe:
            while line := pipe.readline(MOST_REPLY_BYTES):
                if line.startswith(password := self._password.encode()):
                    self._lines.put(line.removeprefix(password))
                elif line.strip():
                    self._output += line[: MOST_OUTPUT_BYTES - len(self._output)]
        self._lines.put(None)
