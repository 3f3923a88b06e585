"""What a terminal gets from a process for each run: limits, and a clean Python afterwards."""

import builtins
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from types import ModuleType

from katas.browser.host import Host, tell
from katas.checking import Limits
from katas.checking.running.alarm import alarm
from katas.checking.running.limits import LimitCheck
from katas.checking.running.runner import active_runner
from katas.pack.course import built_in_course
from katas.pack.folder import CodeFolder

# Python is two or three times slower here, and the machine may be slower than the grader's.
SLOWDOWN = 4


class Unwanted(KeyboardInterrupt):
    """The rest of the work is no longer wanted. A runner lets this through, as it does Ctrl-C."""


@contextmanager
def guarded(
    host: Host, folder: CodeFolder, is_wanted: Callable[[], bool] = lambda: True
) -> Iterator[None]:
    """All of a learner's code runs inside this.

    Once it is not wanted, `Unwanted` is raised inside a call, where that leaves nothing half done.
    """
    limits = Limits.of(built_in_course()).times(SLOWDOWN)  # The site's course is installed there.
    check = LimitCheck(limits, lambda: tell(host, running=True), host.memory_in_use)

    def give_up_if_unwanted() -> None:
        if (runner := active_runner()) and runner.running and not is_wanted():
            raise Unwanted

    with _leaving_no_trace(folder):
        tell(host, running=True, patience=limits.waiting_seconds)
        try:
            with alarm(check, host.ring, time.monotonic, give_up_if_unwanted):
                yield
        finally:
            tell(host, running=False)


@contextmanager
def _leaving_no_trace(folder: CodeFolder) -> Iterator[None]:
    """Undo a slip such as `random.shuffle = deck`, which a terminal throws away with its fork."""
    names = {name for source in folder.read.values() if source for name in source.imports}
    shared = [builtins]
    # Importing these now also keeps the time that it takes, which is long here, off the clock.
    for name in names & sys.stdlib_module_names - {"antigravity", "this"}:
        with suppress(ImportError):
            shared.append(import_module(name))
    before = [(vars(module), dict(vars(module))) for module in shared]
    try:
        yield
    finally:
        for now, then in before:
            now.update(then)
            for name in now.keys() - then.keys():
                if not isinstance(now[name], ModuleType):  # A package gains these as it is used.
                    del now[name]
