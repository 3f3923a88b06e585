"""Checking katas inside this very process, which is all that a browser has."""

import builtins
import gc
import sys
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import Any

import pytest

from katas.browser.alarm import alarm
from katas.browser.host import Host, tell
from katas.checking.catalog import Kata
from katas.checking.folder import CodeFolder
from katas.checking.last_words import CRASHED
from katas.checking.plugin import VerdictPlugin, attach, collect, run_unreported
from katas.checking.preparation import prepare, pytest_options
from katas.checking.verdict import Failure, Verdict
from katas.pytest_plugin import RULE_MARKER

STUCK = (
    "Python was stuck, so it was stopped. Does your code wait, or work through something endless "
    "or a huge number?"
)


class BrowserChecker:
    """Gives verdicts from one pytest session that stays open, so that no suite is built twice."""

    def __init__(self, host: Host) -> None:
        self._host = host
        session = _open_session()
        self._rules = cache(lambda kata: collect(session, kata))

    def prepare(self, kata: Kata) -> None:
        """Do now whatever does not depend on the learner's code."""
        prepare(kata, self._rules(kata))
        # The suite's tables are here to stay, and the collector would walk them in every few runs.
        gc.collect()
        gc.freeze()

    def run(self, folder: CodeFolder, kata: Kata, trusted: Collection[str]) -> Verdict:
        """Run one kata's suite. `trusted` names the earlier katas that pass."""
        items = self._rules(kata)
        attempt = attach(items, folder, kata, trusted)
        attempt.on_case = lambda source: tell(self._host, case=source)
        tell(self._host, so_far=attempt.verdict().to_dict(), case="")
        with _leaving_no_trace(folder), alarm(self._host):
            for verdict in run_unreported(items):
                tell(self._host, so_far=verdict.to_dict())
            attempt.diagnose(items[0].module)
        tell(self._host, so_far=None)
        return attempt.verdict()


def last_verdict(heard: dict[str, Any]) -> Verdict:
    """The verdict of a run that ended an earlier Python, from what the page last heard of it."""
    failure = Failure(STUCK if heard["stuck"] else CRASHED, heard["case"])
    return Verdict.from_dict(heard["so_far"]).cut_short(failure)


def _open_session() -> pytest.Session:
    """What `pytest.main` does before its loop. A worker's script cannot wait inside that loop."""
    config = pytest.Config.fromdictargs({}, pytest_options())
    config.addinivalue_line("markers", RULE_MARKER)
    config.pluginmanager.register(VerdictPlugin())
    session = pytest.Session.from_config(config)
    config.hook.pytest_configure.call_historic(kwargs={"config": config})
    config.hook.pytest_sessionstart(session=session)
    return session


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
