"""The watchdog's job with no threads: a signal makes Python itself look up from the learner's code.

The page's worker sends the signal twenty times a second. Python handles it between two steps of
whatever is running, so the handler can see the learner's frames, and can raise inside them.
"""

import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import CodeType, FrameType

from katas.browser.host import Host, tell
from katas.checking import LimitCheck, Limits, Runner, Stopped, active_runner

# Python is two or three times slower here, and the machine may be a phone. But nearly all code that
# never ends is in a `while` loop, and a learner should not wait longer than in a terminal to hear.
LIMITS = Limits(while_seconds=0.6).times(2.5)


class Unwanted(KeyboardInterrupt):
    """The rest of the work is no longer wanted. A runner lets this through, as it does Ctrl-C."""


@contextmanager
def alarm(host: Host, is_wanted: Callable[[], bool] = lambda: True) -> Iterator[None]:
    """While this lasts, the code that is running is held to the limits.

    Once it is not wanted, `Unwanted` is raised inside a call, where that leaves nothing half done.
    """
    check = LimitCheck(LIMITS, lambda: tell(host, running=True), host.memory_in_use)
    began, looking = time.monotonic(), False

    def look(number: int, frame: FrameType | None) -> None:
        nonlocal looking
        if looking or frame is None:  # On a busy machine, one look can last until the next is due.
            return
        looking = True
        try:
            if runner := check.look(time.monotonic() - began, frame):
                _keep_stopping(runner)
                raise Stopped
            if (runner := active_runner()) and runner.running and not is_wanted():
                raise Unwanted
        finally:
            looking = False

    before = signal.signal(signal.SIGINT, look)
    tell(host, running=True)
    host.ring(True)
    try:
        yield
    finally:
        host.ring(False)
        tell(host, running=False)
        signal.signal(signal.SIGINT, before)
        _let_go()


def _keep_stopping(runner: Runner) -> None:
    """Raise on every further line of the stopped call, so that `except: pass` cannot hold on."""
    if sys.version_info >= (3, 12):
        stopped, monitoring = runner.running, sys.monitoring

        def on_line(code: CodeType, line: int) -> None:
            if runner.running is stopped and code.co_filename in runner.importer.own:
                raise Stopped

        _let_go()
        monitoring.use_tool_id(monitoring.DEBUGGER_ID, __name__)
        monitoring.register_callback(monitoring.DEBUGGER_ID, monitoring.events.LINE, on_line)
        monitoring.set_events(monitoring.DEBUGGER_ID, monitoring.events.LINE)


def _let_go() -> None:
    if sys.version_info >= (3, 12):
        monitoring = sys.monitoring
        if monitoring.get_tool(monitoring.DEBUGGER_ID) == __name__:
            monitoring.set_events(monitoring.DEBUGGER_ID, 0)
            monitoring.free_tool_id(monitoring.DEBUGGER_ID)
