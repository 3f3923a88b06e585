"""Holding a learner's code to the limits in a browser, and giving up work that is not wanted."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from katas.browser.host import Host, tell
from katas.checking import Limits
from katas.checking.running.alarm import alarm as holding_to_limits
from katas.checking.running.limits import LimitCheck
from katas.checking.running.runner import active_runner
from katas.pack.course import built_in_course

# Python is two or three times slower here, and the machine may be slower than the grader's.
SLOWDOWN = 4


class Unwanted(KeyboardInterrupt):
    """The rest of the work is no longer wanted. A runner lets this through, as it does Ctrl-C."""


@contextmanager
def alarm(host: Host, is_wanted: Callable[[], bool] = lambda: True) -> Iterator[None]:
    """While this lasts, the code that is running is held to the limits.

    Once it is not wanted, `Unwanted` is raised inside a call, where that leaves nothing half done.
    """
    limits = Limits.of(built_in_course()).times(SLOWDOWN)  # The site's course is installed there.
    check = LimitCheck(limits, lambda: tell(host, running=True), host.memory_in_use)

    def give_up_if_unwanted() -> None:
        if (runner := active_runner()) and runner.running and not is_wanted():
            raise Unwanted

    tell(host, running=True, patience=limits.waiting_seconds)
    try:
        with holding_to_limits(check, host.ring, time.monotonic, give_up_if_unwanted):
            yield
    finally:
        tell(host, running=False)
