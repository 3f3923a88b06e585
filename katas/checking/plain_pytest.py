"""Running the suites in the user's own pytest: in a workspace, or with `--code-folder`.

The code runs in pytest's process here, so that breakpoints and editors' test panels work.
"""

import os
import sys
from collections.abc import Generator
from pathlib import Path
from typing import NoReturn, cast

import pytest

from katas.checking.attempt import Attempt
from katas.checking.collecting import collect
from katas.checking.plugin import ATTEMPT, VerdictPlugin, attach, run_unreported
from katas.checking.running.limits import Limits
from katas.checking.running.runner import Runner
from katas.checking.workers.resources import address_space_limit
from katas.checking.workers.watchdog import Watchdog
from katas.files.errors import UsageError
from katas.pack.course import Course, Kata
from katas.pack.folder import CodeFolder
from katas.pack.program import Program
from katas.terminal.lines import Line
from katas.verdict.blocks import failure_blocks
from katas.verdict.data import Failure
from katas.verdict.text import as_text, message, report_lines

_exit = os._exit  # While a rule runs, `os._exit` is not the real one.


class PlainPytest:
    """Aims the collected rules at a folder, and ends pytest's report with the verdicts."""

    def __init__(self, config: pytest.Config, course: Course, folder: Path) -> None:
        self._config = config
        self._course = course
        self._folder = CodeFolder(folder)
        self._attempts: dict[Kata, Attempt] = {}
        self._left_out: dict[Kata, int] = {}  # How many rules were not chosen, as with -k.
        self._watchdog = Watchdog(Limits(), self._give_up)
        config.pluginmanager.register(VerdictPlugin())

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(
        self, item: pytest.Function, call: pytest.CallInfo[None]
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        """Debug a kata's first failure if that is wanted, and explain it in pytest's own report."""
        report = yield
        attempt = item.stash.get(ATTEMPT, None)
        if attempt is None or call.when != "call" or not report.failed:
            return report
        call.excinfo = None  # Or `--pdb` would stop in our code.
        if attempt.program.kata not in self._left_out or len(attempt.failures) > 1:
            return report
        self._debug(attempt)
        if not self._watchdog.paused:
            list(attempt.explain(item.module))
            report.longrepr = as_text(failure_blocks(attempt.failures[item.name]))
        return report

    def _debug(self, attempt: Attempt) -> None:
        broken, [failure] = attempt.broken, attempt.failures.values()
        if broken and broken.case and (failure.at_breakpoint or self._config.option.usepdb):
            from katas.checking.debugger import debug

            capture = self._config.pluginmanager.get_plugin("capturemanager")
            if capture:
                capture.suspend_global_capture(in_=True)
            debug(attempt.program, broken.case, broken.result, at_breakpoint=failure.at_breakpoint)

    def pytest_pycollect_makemodule(self, module_path: Path) -> None:
        """A learner's own tests import the learner's own code. It must hide none of Python's."""
        if module_path.name.endswith("_test.py") and str(self._folder.path) not in sys.path:
            sys.path.append(str(self._folder.path))

    def pytest_enter_pdb(self) -> None:
        self._watchdog.paused = True

    @pytest.hookimpl(wrapper=True)
    def pytest_runtestloop(self, session: pytest.Session) -> Generator[None, object, object]:
        if self._config.option.collectonly:
            return (yield)
        self._watchdog.paused = "pydevd" in sys.modules  # The debugger of VS Code and PyCharm.
        try:
            with self._watchdog, address_space_limit():
                self._attach(session)
                return (yield)
        except UsageError as error:
            raise pytest.UsageError(error) from None

    def _attach(self, session: pytest.Session) -> None:
        passed: dict[Kata, bool] = {}

        def passes(program: Program) -> bool:
            if (kata := program.kata) not in passed:
                items = collect(session, kata)
                self._attempts[kata] = attach(items, program)
                *_, verdict = run_unreported(items)
                del self._attempts[kata]
                passed[kata] = verdict.passed
            return passed[kata]

        katas = {kata.suite.path.name: kata for kata in self._course}
        rules: dict[Kata, list[pytest.Item]] = {}
        for item in session.items:
            if item.get_closest_marker("rule") and item.path.name in katas:
                rules.setdefault(katas[item.path.name], []).append(item)
        self._attempts = {
            kata: attach(items, Program.trusting(self._folder, kata, passes))
            for kata, items in sorted(rules.items())
        }
        for kata, items in rules.items():
            suite = vars(cast(pytest.Function, items[0]).module)
            self._left_out[kata] = sum(name.startswith("test_") for name in suite) - len(items)
        if sum(map(len, rules.values())) == len(session.items):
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
        lines, decided = [], []
        for kata, attempt in self._attempts.items():
            verdict = attempt.verdict()
            if verdict.passed and self._left_out[kata] > 0:  # Then it has not really passed.
                score = f"{verdict.held} of {verdict.held + self._left_out[kata]} rules hold"
                lines.append(Line(f"{kata} · {score}; the rest were not run"))
            elif verdict.passed or verdict.failure:  # With -x, pytest may not have got to it.
                decided.append(verdict)
        for line in lines + report_lines(decided):
            terminalreporter.write_line(
                line.text,
                green=line.role in ("passed", "right"),
                red=line.role in ("failed", "wrong"),
            )

    def _give_up(self, runner: Runner, failure: Failure) -> NoReturn:
        """The code will not let go, so pytest cannot go on."""
        if capture := self._config.pluginmanager.get_plugin("capturemanager"):
            capture.suspend_global_capture()
        text = message(self._attempts[runner.program.kata].verdict().cut_short(failure))
        text = f"\n{text}\n\npytest had to stop here. `kata check` goes on.\n"
        os.write(1, text.encode(os.device_encoding(1) or "utf-8", "replace"))
        _exit(1)
