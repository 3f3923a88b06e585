"""The watchdog's job with no threads: a signal makes Python itself look up from the learner's code.

Under Pyodide a script sends the signal twenty times a second. Python handles it between two steps
of whatever is running, so the handler can see the learner's frames, and can raise inside them.
"""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import CodeType, FrameType

from katas.checking.running.captured_io import Stopped
from katas.checking.running.limits import LimitCheck
from katas.checking.running.runner import Runner


@contextmanager
def alarm(
    check: LimitCheck,
    ring: Callable[[bool], None],
    clock: Callable[[], float],
    on_look: Callable[[], None] = lambda: None,
) -> Iterator[Callable[[], bool]]:
    """While this lasts, code is held to the limits. `ring` starts and stops the signals.

    It gives a function that says whether any code has been stopped.
    """
    began, looking, has_stopped_code = clock(), False, False

    def look(number: int, frame: FrameType | None) -> None:
        nonlocal looking, has_stopped_code
        if looking or frame is None:  # On a busy machine, one look can last until the next is due.
            return
        looking = True
        try:
            if runner := check.look(clock() - began, frame):
                has_stopped_code = True
                _keep_stopping(runner)
                raise Stopped
            on_look()
        finally:
            looking = False

    before = signal.signal(signal.SIGINT, look)
    ring(True)
    try:
        yield lambda: has_stopped_code
    finally:
        ring(False)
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
