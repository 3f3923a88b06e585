"""What both kinds of worker do: an order's setup, its job, and the replies."""

import json
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from katas.checking.running.limits import TOO_LARGE, Limits
from katas.checking.workers.protocol import Job, Order, Reply
from katas.files.errors import UsageError
from katas.verdict.data import Cause, Failure

LONGEST_SILENCE = 5


class Server:
    """`write` sends text to the process that started the worker."""

    def __init__(self, write: Callable[[str], object] = print) -> None:
        self.write = write
        self._replying = threading.RLock()  # A watchdog replies too, from a thread or a signal.
        self._password = self._case = self._refusal = ""
        self._replied = 0.0

    def set_up(self, order: Order) -> None:
        self._password, self._refusal = order.password, ""
        try:
            if order.setup:
                order.setup()
        except UsageError as error:  # The pack is at fault.
            self._refusal = str(error)

    def run(
        self,
        job: Job[Any],
        limits: Limits,
        peak_memory: Callable[[], int],
        was_stopped: Callable[[], bool],
    ) -> None:
        """A peak of memory counts though no watchdog saw it, unless one has stopped the code."""
        if self._refusal:
            self.reply(Reply(refusal=self._refusal))
            return
        most_memory = peak_memory() + limits.memory_bytes
        for report in job.run(self._note_case):
            if limits.steady and peak_memory() > most_memory and not was_stopped():
                why = TOO_LARGE.format(limits.memory_mb)
                self.reply(Reply(halt=Failure(why, Cause.STOPPED, self._case)))
                return
            self.reply(Reply(report))
        self.reply(Reply(finished=True))

    @contextmanager
    def replying_with_any_fault(self) -> Iterator[None]:
        try:
            yield
        except Exception:
            self.reply(Reply(fault=traceback.format_exc()))

    def show_life(self) -> None:
        if time.monotonic() - self._replied > LONGEST_SILENCE:
            self.reply(Reply())

    def reply(self, reply: Reply[Any]) -> None:
        with self._replying:
            # The first line end finishes anything that the learner's code wrote here.
            self.write(f"\n{self._password}{json.dumps(reply, default=vars)}\n")
            self._replied = time.monotonic()

    def _note_case(self, source: str) -> None:
        self._case = source
        self.reply(Reply(case=source))
