"""Checking katas inside this very process, which is all that a browser has."""

import gc
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from katas.browser.guard import Unwanted, guarded
from katas.browser.host import Host, tell
from katas.checking import Session
from katas.checking.workers.webassembly.substitutes import (
    notice_what_is_missing,
    provide_an_event_loop,
)
from katas.pack.course import Kata
from katas.pack.folder import CodeFolder
from katas.pack.program import Program
from katas.verdict.data import CRASHED, Failure, Verdict
from katas.verdict.hunt import Hunt
from katas.verdict.trace import Trace

STUCK = (
    "Python was stuck, so it was stopped. Does your code wait, or work through something endless "
    "or a huge number?"
)
MISSING = "A browser does not have {}, so this code may do better in a terminal."


class BrowserChecker:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._session = Session()
        self._missing: set[str] = set()
        provide_an_event_loop()
        notice_what_is_missing(sys.stdlib_module_names, self._missing.add)

    def prepare(self, kata: Kata) -> None:
        """Do now whatever does not depend on the learner's code."""
        self._session.prepare(kata)
        # The suite's tables are here to stay, and the collector would walk them in every few runs.
        gc.collect()
        gc.freeze()

    def run(self, program: Program, show: Callable[[Verdict], None] | None = None) -> Verdict:
        """With `show`, a failure is explained, and shown each time that more is known of it.

        The page keeps each verdict so far, unread, in case this Python does not survive.
        """
        host, session = self._host, self._session
        session.collect(program.kata)
        self._missing.clear()
        verdicts = session.run(program, lambda case: tell(host, case=case), explain=bool(show))
        verdict = next(verdicts)

        def is_wanted() -> bool:
            return not verdict.explaining or host.is_wanted()

        tell(host, kata=program.kata.name, case="", so_far=pickle.dumps(verdict).hex())
        with suppress(Unwanted), guarded(host, program.folder, is_wanted):
            for verdict in verdicts:
                tell(host, so_far=pickle.dumps(verdict).hex())
                if show and verdict.failure:
                    show(verdict)
                if not is_wanted():
                    break
        tell(host, so_far=None)
        notes = [MISSING.format(what) for what in sorted(self._missing) if not verdict.passed]
        return replace(verdict, explaining=False, notes=(*verdict.notes, *notes))

    def hunt(self, folder: CodeFolder, kata: Kata) -> Hunt:
        host, session = self._host, self._session
        session.collect(kata)
        with guarded(host, folder):
            for hunt in session.hunt(folder, kata, lambda case: tell(host, case=case)):
                tell(host, kata=kata.own_tests, case="", so_far=pickle.dumps(hunt).hex())
        tell(host, so_far=None)
        return hunt

    @property
    def prints(self) -> dict[str, str]:
        return self._session.prints

    def trace(self, program: Program) -> Trace | None:
        self._session.collect(program.kata)
        with guarded(self._host, program.folder):
            return self._session.trace(program)


def last_verdict(heard: dict[str, Any]) -> Verdict:
    """The verdict of a run that ended an earlier Python, from what the page last heard of it."""
    so_far: Verdict = pickle.loads(bytes.fromhex(heard["so_far"]))
    return so_far.cut_short(Failure(STUCK if heard["stuck"] else CRASHED, case=heard["case"]))


def last_hunt(heard: dict[str, Any]) -> Hunt:
    so_far: Hunt = pickle.loads(bytes.fromhex(heard["so_far"]))
    return so_far.cut_short(heard["case"])
