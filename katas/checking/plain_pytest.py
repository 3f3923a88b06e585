"""Running the suites in the user's own pytest: in a workspace, or with `--code-folder`.

The code runs in pytest's process here, so that breakpoints and editors' test panels work.
"""

import os
import sys
from collections.abc import Generator
from functools import cache
from pathlib import Path
from typing import NoReturn, cast

import pytest

from katas.checking.attempt import Attempt
from katas.checking.catalog import Kata
from katas.checking.folder import CodeFolder
from katas.checking.limits import address_space_limit
from katas.checking.message import Line, message, report_lines
from katas.checking.plugin import VerdictPlugin, attach, collect, kata_of, run_unreported
from katas.checking.trial import Trial
from katas.checking.verdict import Failure, Verdict
from katas.checking.watchdog import Watchdog
from katas.errors import UsageError

_exit = os._exit  # While a rule runs, `os._exit` is not the real one.


class PlainPytest:
    """Aims the collected rules at a folder, and ends pytest's report with the verdicts."""

    def __init__(self, config: pytest.Config, folder: Path) -> None:
        self._config = config
        self._folder = CodeFolder(folder)
        self._attempts: dict[Kata, Attempt] = {}
        self._left_out: dict[Kata, int] = {}  # How many rules were not chosen, as with -k.
        self._watchdog = Watchdog(self._give_up)
        config.pluginmanager.register(VerdictPlugin(diagnose_early=True))

    def pytest_enter_pdb(self) -> None:
        self._watchdog.paused = True

    @pytest.hookimpl(wrapper=True)
    def pytest_runtestloop(self, session: pytest.Session) -> Generator[None, object, object]:
        if self._config.option.collectonly:
            return (yield)
        self._watchdog.paused = "pydevd" in sys.modules  # The debugger of VS Code and PyCharm.
        self._watchdog.start()
        try:
            with address_space_limit():
                self._attach(session)
                return (yield)
        except UsageError as error:
            raise pytest.UsageError(error) from None
        finally:
            self._watchdog.stop()

    def _attach(self, session: pytest.Session) -> None:
        def trusted_by(kata: Kata) -> list[str]:
            return [earlier.name for earlier in self._folder.earlier_katas(kata) if passes(earlier)]

        @cache
        def passes(kata: Kata) -> bool:
            items = collect(session, kata)
            self._attempts[kata] = attach(items, self._folder, kata, trusted_by(kata))
            *_, verdict = run_unreported(items)
            del self._attempts[kata]
            return verdict.passed

        rules: dict[Kata, list[pytest.Item]] = {}
        for item in session.items:
            if kata := kata_of(item):
                rules.setdefault(kata, []).append(item)
        self._attempts = {
            kata: attach(items, self._folder, kata, trusted_by(kata))
            for kata, items in sorted(rules.items())
        }
        for kata, items in rules.items():
            suite = vars(cast(pytest.Function, items[0]).module)
            self._left_out[kata] = sum(name.startswith("test_") for name in suite) - len(items)
        if all(map(kata_of, session.items)):
            # The course's order, not the alphabet's. And the verdicts replace pytest's long
            # report, unless the user asked for that.
            session.items[:] = [item for kata in self._attempts for item in rules[kata]]
            self._shorten_report()

    def _shorten_report(self) -> None:
        reporter = self._config.pluginmanager.get_plugin("terminalreporter")
        if reporter and self._config.option.tbstyle == "auto":
            self._config.option.tbstyle = "no"
            if self._config.option.reportchars == "fE":
                reporter.reportchars = ""

    def pytest_terminal_summary(self, terminalreporter: "pytest.TerminalReporter") -> None:
        verdicts = [attempt.verdict() for attempt in self._attempts.values()]
        unproved = [v for v in verdicts if v.passed and self._left_out[v.kata] > 0]
        # With -x, pytest may have stopped before it got to a kata.
        decided = [v for v in verdicts if (v.passed or v.failure) and v not in unproved]
        for line in [*map(self._so_far, unproved), *report_lines(decided)]:
            terminalreporter.write_line(
                line.text,
                green=line.role in ("passed", "right"),
                red=line.role in ("failed", "wrong"),
            )

    def _so_far(self, verdict: Verdict) -> Line:
        """A kata has not passed if only some of its rules were run."""
        total = verdict.held + self._left_out[verdict.kata]
        return Line(f"{verdict.kata} · {verdict.held} of {total} rules hold; the rest were not run")

    def _give_up(self, trial: Trial, failure: Failure) -> NoReturn:
        """The code will not let go, so pytest cannot go on."""
        if capture := self._config.pluginmanager.get_plugin("capturemanager"):
            capture.suspend_global_capture()
        text = message(self._attempts[trial.kata].verdict().cut_short(failure))
        text = f"\n{text}\n\npytest had to stop here. `kata check` goes on.\n"
        os.write(1, text.encode(os.device_encoding(1) or "utf-8", "replace"))
        _exit(1)
