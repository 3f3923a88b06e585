"""The watchdog's job with no threads: a signal makes Python itself look up from the learner's code.

The page's worker sends the signal twenty times a second. Python handles it between two steps of
whatever is running, so the handler can see the learner's frames, and can raise inside them.
"""

import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from types import CodeType, FrameType

from katas.browser.host import Host, tell
from katas.checking import LimitCheck, Limits, Runner, Stopped

# Python is two or three times slower here, and the machine may be a phone.
LIMITS = Limits().times(2.5)


@contextmanager
def alarm(host: Host) -> Iterator[None]:
    """While this lasts, the code that is running is held to the limits."""
    check = LimitCheck(LIMITS, lambda: tell(host), host.memory_in_use)
    began = time.monotonic()

    def look(number: int, frame: FrameType | None) -> None:
        if frame and (runner := check.look(time.monotonic() - began, frame)):
            _keep_stopping(runner)
            raise Stopped

    before = signal.signal(signal.SIGINT, look)
    host.ring(True)
    try:
        yield
    finally:
        host.ring(False)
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
