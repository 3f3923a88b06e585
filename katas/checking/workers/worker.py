"""The worker: a process that waits for orders, and runs their jobs under the limits.

Starting pytest and building a suite's tables cost far more than running it, so they are done once,
as an order's setup. With `--fork` each job then runs in a fork, and the worker itself never runs a
learner's code.
"""

import faulthandler
import gc
import os
import signal
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

from katas.checking.workers import sandbox
from katas.checking.workers.protocol import Conditions, Confinement, Job, Order, Reply, receive
from katas.checking.workers.resources import address_space_limit, peak_memory
from katas.checking.workers.serving import Server
from katas.checking.workers.watchdog import OUT_OF_CPU_TIME, Watchdog
from katas.verdict.data import Failure

_exit = os._exit  # While a rule runs, `os._exit` is not the real one.


class Worker:
    def __init__(self) -> None:
        self._orders = os.dup(0)
        self._replies = os.fdopen(os.dup(1), "wb")
        self._server = Server(self._write)
        self._conditions: Conditions = receive(self._orders)

    def serve(self, *, fork: bool) -> NoReturn:
        if self._conditions.confinement is not Confinement.NONE:
            sandbox.get_ready()
        while order := receive(self._orders):
            tempfile.tempdir = os.environ["TMPDIR"] = order.temporary  # Its owner removes it.
            self._server.set_up(order)
            gc.freeze()  # Or the collector would walk the tables, and a fork would copy them all.
            if order.password and fork:
                self._run_in_a_fork(order)
            elif order.password:
                self._run(receive(self._orders), order)
                self._server.reply(Reply(ended="normally"))
        _exit(0)  # Not waiting for any thread that the learner's code left running.

    def _run_in_a_fork(self, order: Order) -> None:
        if (child := os.fork()) == 0:
            try:
                job = receive(self._orders)
                os.close(self._orders)
                self._run(job, order)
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
        self._server.reply(Reply(ended="stuck" if stuck else "normally"))

    def _run(self, job: Job[Any], order: Order) -> None:
        server, limits = self._server, self._conditions.limits

        def give_up(runner: object, failure: Failure) -> NoReturn:
            server.reply(Reply(halt=failure))
            _exit(0)

        with server.replying_with_any_fault():
            self._step_aside(job)
            sandbox.confine(self._conditions, job.folder.path, Path(order.temporary))
            with (
                Watchdog(limits, give_up, server.show_life, self._replies) as watchdog,
                address_space_limit(limits.memory_bytes),
            ):
                server.run(job, limits, peak_memory, lambda: watchdog.has_stopped_code)

    def _step_aside(self, job: Job[Any]) -> None:
        """Take the pipes out of the way of the learner's code, which is about to run here."""
        with open(os.devnull, "r+b") as nowhere:  # noqa: PTH123
            for descriptor in (0, 1, 2):
                os.dup2(nowhere.fileno(), descriptor)
        if job.folder.path.is_dir():
            os.chdir(job.folder.path)
        sys.argv = [""]
        faulthandler.enable(self._replies)

    def _write(self, text: str) -> None:
        self._replies.write(text.encode())
        self._replies.flush()
