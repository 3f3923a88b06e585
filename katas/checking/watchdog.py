"""Stopping a learner's code that runs too long or grows too large, and saying where it was.

A thread looks at the trial under way twenty times a second. Past a limit, `Lookout` notes the case
and the line, and the thread throws `Stopped` into the learner's code until that lets go.
`except: pass` can swallow every throw, so after a moment the watchdog gives up and tells its owner,
who must end the process.
"""

import ctypes
import sys
import threading
import time
from collections.abc import Callable, Iterator

from katas.checking.limits import Limits, seconds_queueing
from katas.checking.lookout import Lookout
from katas.checking.surroundings import Stopped
from katas.checking.trial import Trial
from katas.checking.verdict import Failure

TICK = 0.05
LONGEST_TICK = 0.15  # More than this between two looks is the machine's doing, not the code's.
LONGEST_STEADY_TICK = 0.5  # With queueing left out, only a machine that stood still takes this.
THROWS = 30
BUSIEST = 3  # Where queueing is not measured, a steady clock allows for a machine this overloaded.


class Watchdog:
    """Watches the thread that made it.

    `on_tick` is called for as long as all is in hand. It ceases if Python stops responding, or if
    something hangs where no throw would help, such as in the `__eq__` of a result.
    """

    def __init__(
        self,
        give_up: Callable[[Trial, Failure], None],
        on_tick: Callable[[], None] = lambda: None,
        limits: Limits | None = None,
    ) -> None:
        self.paused = False
        self._limits = limits or Limits()
        self._give_up = give_up
        self._on_tick = on_tick
        self._watched = threading.get_ident()
        self._watched_natively = threading.get_native_id()
        self._done = threading.Event()
        self._thread = threading.Thread(target=self._watch, name="watchdog", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._done.set()
        self._thread.join()

    def _watch(self) -> None:
        lookout = Lookout(self._limits, self._on_tick)
        for clock in self._steady_looks() if self._limits.steady else self._looks():
            frame = sys._current_frames().get(self._watched)
            if frame and (trial := lookout.look(clock, frame, paused=self.paused)):
                self._throw(trial, lookout.call)

    def _looks(self) -> Iterator[float]:
        """Wait for each look, and give the time of it."""
        clock, looked = 0.0, time.monotonic()
        while not self._done.wait(TICK):
            now = time.monotonic()
            clock, looked = clock + min(now - looked, LONGEST_TICK), now
            yield clock

    def _steady_looks(self) -> Iterator[float]:
        """The same, by a clock that stands still while this process waits for a processor."""
        threads = (self._watched_natively, threading.get_native_id())
        steady, looked = 0.0, time.monotonic()
        for clock in self._looks():
            # The watched thread also waits for this one, which takes Python's lock to look.
            theirs, ours = map(seconds_queueing, threads)
            if theirs is None or ours is None:
                yield clock / BUSIEST
            else:
                now = time.monotonic() - theirs - ours
                steady, looked = steady + min(now - looked, LONGEST_STEADY_TICK), now
                yield steady

    def _throw(self, trial: Trial, running: object) -> None:
        for _ in range(THROWS):
            if trial.running is not running:
                return
            ctypes.pythonapi.PyThreadState_SetAsyncExc(
                ctypes.c_ulong(self._watched), ctypes.py_object(Stopped)
            )
            time.sleep(0.002)
        assert trial.halt
        self._give_up(trial, trial.halt)
