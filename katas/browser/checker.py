"""Checking katas inside this very process, which is all that a browser has."""

import builtins
import gc
import pickle
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from types import ModuleType
from typing import Any

from katas.browser.alarm import alarm
from katas.browser.host import Host, tell
from katas.checking import open_session
from katas.pack.course import Kata
from katas.pack.folder import CodeFolder
from katas.pack.program import Program
from katas.verdict.data import CRASHED, Failure, Verdict

STUCK = (
    "Python was stuck, so it was stopped. Does your code wait, or work through something endless "
    "or a huge number?"
)


class BrowserChecker:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._session = open_session(False)

    def prepare(self, kata: Kata) -> None:
        """Do now whatever does not depend on the learner's code."""
        self._session.prepare(kata)
        # The suite's tables are here to stay, and the collector would walk them in every few runs.
        gc.collect()
        gc.freeze()

    def run(self, program: Program, explain: bool) -> Verdict:
        """The page keeps each verdict so far, unread, in case this Python does not survive."""
        host = self._host
        self._session.collect(program.kata)
        verdicts = self._session.run(program, lambda case: tell(host, case=case), explain=explain)
        tell(host, kata=program.kata.name, case="")
        with _leaving_no_trace(program.folder), alarm(host):
            for verdict in verdicts:
                tell(host, so_far=pickle.dumps(verdict).hex())
        tell(host, so_far=None)
        return verdict


def last_verdict(heard: dict[str, Any]) -> Verdict:
    """The verdict of a run that ended an earlier Python, from what the page last heard of it."""
    so_far: Verdict = pickle.loads(bytes.fromhex(heard["so_far"]))
    return so_far.cut_short(Failure(STUCK if heard["stuck"] else CRASHED, case=heard["case"]))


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
