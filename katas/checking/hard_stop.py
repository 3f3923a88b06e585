"""Ending a worker in which Python itself is stuck, as on `9 ** 9 ** 9`, with the line it was on.

Such code stops the watchdog too. So the watchdog keeps putting this stop off, while it can.
"""

import faulthandler
import signal
from typing import IO

from katas.checking.limits import Limits

OUT_OF_CPU_TIME = getattr(signal, "SIGPROF", None)


class HardStop:
    """It counts processor time, so that a machine's pause is not taken for stuck code.

    It goes by the clock where the system has no such timer, or if asked to.
    """

    def __init__(self, last_words: IO[bytes], limits: Limits, *, by_clock: bool = False) -> None:
        self._last_words = last_words
        self._limits = limits
        self._by_clock = by_clock or not OUT_OF_CPU_TIME
        if OUT_OF_CPU_TIME:
            faulthandler.register(OUT_OF_CPU_TIME, last_words, chain=True)

    def put_off(self) -> None:
        if self._by_clock:
            seconds = self._limits.waiting_seconds
            faulthandler.dump_traceback_later(seconds, exit=True, file=self._last_words)
        else:
            signal.setitimer(signal.ITIMER_PROF, self._limits.call_seconds + 0.25)

    def cancel(self) -> None:
        if self._by_clock:
            faulthandler.cancel_dump_traceback_later()
        else:
            signal.setitimer(signal.ITIMER_PROF, 0)
