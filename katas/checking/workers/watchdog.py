"""The watchdog: it stops a learner's code that runs too long or grows too large.

There are three ways, each for when the one before fails:

1. A thread looks at the active runner twenty times a second. Past a limit it throws `Stopped` into
   the learner's code, until that lets go.
2. `except: pass` can swallow every throw. Then the watchdog's owner must end the process.
3. Python itself can be stuck, as on `9 ** 9 ** 9`, and then so is the thread. So the thread keeps
   putting off a timer that writes a traceback and ends the process. `crash_report` reads it.
"""

import ctypes
import faulthandler
import re
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import PurePath
from typing import IO, Self

from katas.checking.running.captured_io import Stopped
from katas.checking.running.limits import LimitCheck, Limits
from katas.checking.running.runner import Runner
from katas.checking.workers.resources import memory_in_use, seconds_queueing
from katas.pack.folder import CodeFolder
from katas.verdict.data import CRASHED, Cause, Failure

TICK = 0.05
LONGEST_TICK = 0.15  # More than this between two looks is the machine's doing, not the code's.
LONGEST_STEADY_TICK = 0.5  # With queueing left out, only a machine that stood still takes this.
THROWS = 30
BUSIEST = 3  # Where queueing is not measured, a steady clock allows for a machine this overloaded.

OUT_OF_CPU_TIME = getattr(signal, "SIGPROF", None)

STUCK = (
    "Python was stuck on this line, so it was stopped. Does the line work through something "
    "endless, or a huge number?"
)


class Watchdog:
    """Watches the thread that made it, inside a `with` block.

    `on_tick` is called for as long as all is in hand. It ceases if Python stops responding, or if
    something hangs where no throw would help, such as in the `__eq__` of a result. The third way
    is used only if there is a file for the `traceback`.
    """

    def __init__(
        self,
        limits: Limits,
        give_up: Callable[[Runner, Failure], None],
        on_tick: Callable[[], None] = lambda: None,
        traceback: IO[bytes] | None = None,
    ) -> None:
        self.paused = False
        self.has_stopped_code = False
        self._limits = limits
        self._give_up = give_up
        self._on_tick = on_tick
        self._traceback = traceback
        self._watched = threading.get_ident()
        self._watched_natively = threading.get_native_id()
        self._done = threading.Event()
        self._thread = threading.Thread(target=self._watch, name="watchdog", daemon=True)

    def __enter__(self) -> Self:
        if self._traceback and OUT_OF_CPU_TIME:
            faulthandler.register(OUT_OF_CPU_TIME, self._traceback, chain=True)
        self._tick()
        self._thread.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._done.set()
        self._thread.join()
        if self._traceback and OUT_OF_CPU_TIME:
            signal.setitimer(signal.ITIMER_PROF, 0)
        elif self._traceback:
            faulthandler.cancel_dump_traceback_later()

    def _tick(self) -> None:
        # Processor time is the better measure: a machine's pause is then not taken for stuck code.
        if self._traceback and OUT_OF_CPU_TIME:
            signal.setitimer(signal.ITIMER_PROF, self._limits.stuck_seconds)
        elif self._traceback:
            seconds = self._limits.waiting_seconds
            faulthandler.dump_traceback_later(seconds, exit=True, file=self._traceback)
        self._on_tick()

    def _watch(self) -> None:
        check = LimitCheck(self._limits, self._tick, memory_in_use)
        for clock in self._steady_looks() if self._limits.steady else self._looks():
            frame = sys._current_frames().get(self._watched)
            if frame and (runner := check.look(clock, frame, paused=self.paused)):
                self.has_stopped_code = True
                self._throw(runner, check.call)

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

    def _throw(self, runner: Runner, running: object) -> None:
        for _ in range(THROWS):
            if runner.running is not running:
                return
            ctypes.pythonapi.PyThreadState_SetAsyncExc(
                ctypes.c_ulong(self._watched), ctypes.py_object(Stopped)
            )
            time.sleep(0.002)
        assert runner.halt
        self._give_up(runner, runner.halt)


def crash_report(folder: CodeFolder, case: str, traceback: str, *, stuck: bool) -> Failure:
    """The failure for a process that ended with no answer. `faulthandler` wrote the traceback."""
    stuck = stuck or traceback.startswith("Timeout")
    sources = {  # `faulthandler` escapes whatever is not ASCII.
        PurePath(str(source.path).encode("ascii", "backslashreplace").decode()): source
        for source in filter(None, folder.read.values())
    }
    frames = re.findall(r'File "(.*)", line (\d{1,9}) in ', traceback)
    own = (sources[PurePath(f)].place(int(line)) for f, line in frames if PurePath(f) in sources)
    why, cause = (STUCK, Cause.STOPPED) if stuck else (CRASHED, Cause.OTHER)
    return Failure(why, cause, case, place=next(own, None))
