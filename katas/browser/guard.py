"""What a terminal gets from a process for each run: limits, and a clean Python afterwards."""

import builtins
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from types import ModuleType

from katas.browser.alarm import alarm
from katas.browser.host import Host
from katas.pack.folder import CodeFolder


@contextmanager
def guarded(
    host: Host, folder: CodeFolder, is_wanted: Callable[[], bool] = lambda: True
) -> Iterator[None]:
    """All of a learner's code runs inside this."""
    with _leaving_no_trace(folder), alarm(host, is_wanted):
        yield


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
