"""A pytest session that stays open, in a worker or a browser, so no suite is built twice."""

import os
from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from functools import cache
from itertools import chain

import pytest

from katas.checking.attempt import Attempt
from katas.checking.collecting import collect
from katas.checking.extra_suite import LOADING, run_extra_suite
from katas.checking.feedback.known_mistakes import import_ahead
from katas.checking.feedback.sample import sample_of
from katas.checking.feedback.trace import trace
from katas.checking.hunting.hunt import hunt
from katas.checking.plugin import ATTEMPT, VerdictPlugin, attach, run_unreported
from katas.checking.running.captured_io import Stopped
from katas.checking.running.runner import CaseError, Runner
from katas.checking.tips import tips_for
from katas.files.locations import COURSE
from katas.pack.course import Kata
from katas.pack.folder import CodeFolder
from katas.pack.program import Program
from katas.pack.source import Source
from katas.suite.expectations import Raised
from katas.verdict.data import Verdict
from katas.verdict.hunt import Hunt
from katas.verdict.trace import Trace

UNUSED_PLUGINS = (
    "cacheprovider doctest faulthandler junitxml legacypath logging pastebin setuponly setupplan "
    "stepwise subtests terminal terminalprogress threadexception unraisableexception warnings"
)
ONLY_FOR_EXTRA_SUITES = "capture debugging recwarn tmpdir unittest"


class Session:
    """It reads nobody's settings, and has only the plugins that a suite needs."""

    def __init__(self, for_extra_suites: bool) -> None:
        options = ["-c", os.devnull, "--rootdir", str(COURSE), "--noconftest", "--assert=plain"]
        options += ["--import-mode=importlib", *(f"-pno:{n}" for n in UNUSED_PLUGINS.split())]
        if for_extra_suites:
            options.append("--capture=no")
        else:
            options += (f"-pno:{name}" for name in ONLY_FOR_EXTRA_SUITES.split())
        # This is what `pytest.main` does before its loop, inside which a page could not wait.
        config = pytest.Config.fromdictargs({}, options)
        config.addinivalue_line("markers", "rule")
        config.pluginmanager.register(VerdictPlugin())
        self._session = pytest.Session.from_config(config)
        config.hook.pytest_configure.call_historic(kwargs={"config": config})
        config.hook.pytest_sessionstart(session=self._session)
        self._rules: dict[Kata, list[pytest.Function]] = {}

    def collect(self, kata: Kata) -> list[pytest.Function]:
        if kata not in self._rules:
            self._rules[kata] = collect(self._session, kata)
        return self._rules[kata]

    def prepare(self, kata: Kata) -> None:
        """Do now whatever does not depend on the learner's code."""
        sample_of(self.collect(kata)[0].module)
        import_ahead(kata)
        # A rehearsal on the starter, none of which is run, fills caches that every fork then has.
        starter = Program(CodeFolder(kata.folder, {kata.name: kata.starter.content}), kata)
        list(self.run(starter, lambda case: None))
        tips_for(starter)
        with Runner(starter).active():
            pass

    def run(
        self,
        program: Program,
        on_case: Callable[[str], None],
        only: Collection[str] | None = None,
        *,
        explain: bool = True,
    ) -> Iterator[Verdict]:
        """The verdict so far: at the start, after each rule, and after the explanation."""
        items = [item for item in self.collect(program.kata) if only is None or item.name in only]
        attempt = attach(items, program, on_case)
        yield attempt.verdict()
        yield from run_unreported(items)
        if explain and attempt.broken:
            for verdict in chain([attempt.verdict()], attempt.explain(items[0].module)):
                yield replace(verdict, explaining=True)
            yield attempt.verdict()

    def prints(self, kata: Kata) -> dict[str, str]:
        """What the latest run printed, by each example that went right. The import's key is ""."""
        return self.collect(kata)[0].stash[ATTEMPT].prints

    def first_broken(self, program: Program) -> CaseError | None:
        """The case that a verdict would show. Later rules are not run."""
        items = self.collect(program.kata)
        attempt = attach(items, program)
        any(verdict.failure for verdict in run_unreported(items))
        return attempt.broken

    def trace(self, program: Program) -> Trace | None:
        broken = self.first_broken(program)
        if broken is None or broken.case is None:
            return None
        endless = isinstance(broken.result, Raised) and isinstance(broken.result.error, Stopped)
        return trace(program, broken.case, endless=endless)

    def run_extra(
        self,
        program: Program,
        suite: Source,
        on_case: Callable[[str], None],
        only: Collection[str] | None = None,
    ) -> Iterator[Verdict]:
        """The same for someone else's test file, such as an instructor's private tests."""
        attempt = Attempt(program, [LOADING], on_case)
        yield attempt.verdict()
        yield from run_extra_suite(self._session, suite, attempt, only)

    def hunt(
        self, folder: CodeFolder, kata: Kata, on_case: Callable[[str], None]
    ) -> Iterator[Hunt]:
        """The folder's own tests against planted bugs. The session must be one for extra suites."""
        return hunt(self._session, self.collect(kata)[0].module, folder, kata, on_case)


open_session = cache(Session)
