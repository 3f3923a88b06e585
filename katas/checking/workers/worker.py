"""The worker: a process that waits for orders, and runs their jobs under the limits.

Starting pytest and building a suite's tables cost far more than running it, so they are done once,
as an order's setup. With `--fork` each job then runs in a fork, and the worker itself never runs a
learner's code.
"""

import faulthandler
import gc
import json
import os
import signal
import sys
import threading
import time
import traceback
from contextlib import suppress
from typing import Any, NoReturn

from katas.checking.running.limits import TOO_LARGE, Limits
from katas.checking.workers.protocol import Conditions, Job, Order, Reply, receive
from katas.checking.workers.resources import ADDRESS_SPACE_BYTES, address_space_limit, peak_memory
from katas.checking.workers.watchdog import OUT_OF_CPU_TIME, Watchdog
from katas.files.errors import UsageError
from katas.verdict.data import Cause, Failure

LONGEST_SILENCE = 5

_exit = os._exit  # While a rule runs, `os._exit` is not the real one.


class Worker:
    def __init__(self) -> None:
        self._orders = os.dup(0)
        self._replies = os.fdopen(os.dup(1), "wb")
        self._replying = threading.Lock()
        self._password = self._case = self._refusal = ""
        self._replied = 0.0

    def serve(self, *, fork: bool) -> NoReturn:
        conditions: Conditions = receive(self._orders)
        if conditions.confined:
            from katas.checking.workers.sandbox import get_ready

            get_ready()
        while order := receive(self._orders):
            self._refusal = _refusal_of(order)
            self._password = order.password
            gc.freeze()  # Or the collector would walk the tables, and a fork would copy them all.
            if order.password and fork:
                self._run_in_a_fork(conditions)
            elif order.password:
                self._run(receive(self._orders), conditions)
                self._reply(Reply(ended="normally"))
        _exit(0)  # Not waiting for any thread that the learner's code left running.

    def _run_in_a_fork(self, conditions: Conditions) -> None:
        if (child := os.fork()) == 0:
            try:
                job = receive(self._orders)
                os.close(self._orders)
                self._run(job, conditions)
            finally:
                _exit(0)

        def kill(*_: object) -> None:
            with suppress(ProcessLookupError):
                os.kill(child, signal.SIGKILL)

        signal.signal(signal.SIGUSR1, kill)  # This is how a job is cancelled.
        _, status = os.waitpid(child, os.WUNTRACED)
        signal.signal(signal.SIGUSR1, signal.SIG_IGN)
        if os.WIFSTOPPED(status):
            kill()
            os.waitpid(child, 0)
        os.set_blocking(self._replies.fileno(), True)  # The fork shared this setting.
        stuck = os.WIFSTOPPED(status) or os.WTERMSIG(status) == OUT_OF_CPU_TIME
        self._reply(Reply(ended="stuck" if stuck else "normally"))

    def _run(self, job: Job[Any], conditions: Conditions) -> None:
        if self._refusal:
            self._reply(Reply(refusal=self._refusal))
            return
        try:
            self._step_aside(job)
            if conditions.confined:
                from katas.checking.workers.sandbox import confine

                self._reply(Reply(confinement=confine(job.folder.path, conditions.limits)))
            self._run_within(job, conditions.limits.times(job.share_of_time))
            self._reply(Reply(finished=True))
        except Exception:
            self._reply(Reply(fault=traceback.format_exc()))

    def _step_aside(self, job: Job[Any]) -> None:
        """Take the pipes out of the way of the learner's code, which is about to run here."""
        with open(os.devnull, "r+b") as nowhere:  # noqa: PTH123
            for descriptor in (0, 1, 2):
                os.dup2(nowhere.fileno(), descriptor)
        if job.folder.path.is_dir():
            os.chdir(job.folder.path)
        sys.argv = [""]
        faulthandler.enable(self._replies)

    def _run_within(self, job: Job[Any], limits: Limits) -> None:
        def give_up(runner: object, failure: Failure) -> NoReturn:
            self._reply(Reply(halt=failure))
            _exit(0)

        most_memory = peak_memory() + limits.memory_bytes
        with (
            Watchdog(limits, give_up, self._show_life, self._replies) as watchdog,
            address_space_limit(max(ADDRESS_SPACE_BYTES, 3 * limits.memory_bytes)),
        ):
            for report in job.run(self._note_case):
                if limits.steady and peak_memory() > most_memory and not watchdog.has_stopped_code:
                    why = TOO_LARGE.format(limits.memory_mb)
                    give_up(None, Failure(why, Cause.STOPPED, self._case))
                self._reply(Reply(report))

    def _show_life(self) -> None:
        if time.monotonic() - self._replied > LONGEST_SILENCE:
            self._reply(Reply())

    def _note_case(self, source: str) -> None:
        self._case = source
        self._reply(Reply(case=source))

    def _reply(self, reply: Reply[Any]) -> None:
        with self._replying:
            # The first line end finishes anything that the learner's code wrote here.
            self._replies.write(f"\n{self._password}{json.dumps(reply, default=vars)}\n".encode())
            self._replies.flush()
            self._replied = time.monotonic()


def _refusal_of(order: Order) -> str:
    """Do an order's setup, and say if the pack is at fault."""
    try:
        if order.setup:
            order.setup()
    except UsageError as error:
        return str(error)
    return ""
