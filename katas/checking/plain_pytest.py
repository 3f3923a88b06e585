"""Running the suites in the user's own pytest: in a workspace, or with `--code-folder`.

Each of its items stands for one test of the usual runner. The code runs in pytest's process here,
so that breakpoints and editors' test panels work.
"""

import os
import sys
from collections.abc import Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NoReturn

import pytest

from katas.checking.running.limits import Limits
from katas.checking.running.runner import Runner
from katas.checking.running.suite import outline
from katas.checking.suite_run import SuiteRun
from katas.checking.workers.resources import address_space_limit
from katas.checking.workers.sandbox import write_only_temporary_files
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


class _Tests(pytest.File):
    """A kata's suite, or one of its classes. `names` are those of the runner's tests in it."""

    kata: Kata
    names: list[str]
    depth = 0

    def collect(self) -> Iterator[pytest.Item | pytest.Collector]:
        try:  # Not before now: pytest makes one of these for each file beside the one that it runs.
            self.names = self.names if self.depth else list(outline(self.kata).tests)
        except UsageError as error:
            pytest.exit(str(error), pytest.ExitCode.USAGE_ERROR)
        inside: dict[str, list[str]] = {}
        for name in self.names:
            inside.setdefault(name.split("::")[self.depth], []).append(name)
        for part, names in inside.items():
            if names[0].count("::") == self.depth:
                item = _Rule.from_parent(self, name=outline(self.kata).tests[names[0]].name)
                item.kata, item.rule = self.kata, names[0]
                yield item
            else:
                nodeid = f"{self.nodeid}::{part}"
                group = _Tests.from_parent(self, path=self.path, name=part, nodeid=nodeid)
                group.kata, group.names, group.depth = self.kata, names, self.depth + 1
                yield group


class _Rule(pytest.Item):
    kata: Kata
    rule: str

    def runtest(self) -> None:
        self.config.stash[_PLUGIN].run(self.kata, self.rule)

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> str:
        return str(excinfo.value)

    def reportinfo(self) -> tuple[Path, int | None, str]:
        return self.path, outline(self.kata).tests[self.rule].reportinfo()[1] or 0, self.name


class PlainPytest:
    """Aims the suites at a folder, and ends pytest's report with the verdicts."""

    def __init__(self, config: pytest.Config, course: Course, folder: Path) -> None:
        self._config = config
        self._course = course
        self._folder = CodeFolder(folder)
        self._runs: dict[Kata, SuiteRun] = {}
        self._limits = Limits.of(course)
        self._watchdog = Watchdog(self._limits, self._give_up)
        config.stash[_PLUGIN] = self

    @pytest.hookimpl(wrapper=True)
    def pytest_collect_file(
        self, file_path: Path, parent: pytest.Collector
    ) -> Generator[None, list[pytest.Collector], list[pytest.Collector]]:
        found = yield
        is_own = file_path.name.endswith("_test.py") and file_path.parent == self._folder.path
        if is_own and str(self._folder.path) not in sys.path:
            sys.path.append(str(self._folder.path))  # Last, so that it hides none of Python's.
        for kata in self._course if found and not is_own else ():
            if kata.suite.path.name == file_path.name:
                tests = _Tests.from_parent(parent, path=file_path)
                tests.kata = kata
                return [tests]
        return found

    def run(self, kata: Kata, name: str) -> None:
        """Debug a kata's first failure if that is wanted, and explain it in pytest's own report."""
        run = self._runs[kata]
        run.load()
        if name in run.rules:
            run.run(name)
        if name not in run.rules:
            pytest.skip("The test set itself aside.")
        if run.rules[name].held:
            if all(rule.held for rule in run.rules.values()):
                self._explain(run)
            return
        if name == run.first_broken and run.broken:
            if run.failure_of(name).at_breakpoint or self._config.option.usepdb:
                self._debug(run)
            self._explain(run)
        pytest.fail(as_text(failure_blocks(run.failure_of(name))), pytrace=False)

    def _explain(self, run: SuiteRun) -> None:
        """In a thread, since one that has run edited code stays confined for good."""

        def explain() -> None:
            with Watchdog(self._limits, self._give_up):
                list(run.explained(write_only_temporary_files))

        if not self._watchdog.paused:
            self._watchdog.paused = True
            with ThreadPoolExecutor(1) as thread:
                thread.submit(explain).result()
            self._watchdog.paused = False

    def _debug(self, run: SuiteRun) -> None:
        from katas.checking.debugger import debug

        self._watchdog.paused = True
        self._stop_capturing()
        debug(run)

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[None]
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield
        if isinstance(item, _Rule):
            call.excinfo = None  # Or `--pdb` would stop in our code.
        return report

    @pytest.hookimpl(wrapper=True)
    def pytest_runtestloop(self, session: pytest.Session) -> Generator[None, object, object]:
        if self._config.option.collectonly:
            return (yield)
        self._watchdog.paused = "pydevd" in sys.modules  # The debugger of VS Code and PyCharm.
        try:
            with self._watchdog, address_space_limit(self._limits.memory_bytes):
                self._begin(session)
                return (yield)
        except UsageError as error:
            raise pytest.UsageError(error) from None

    def _begin(self, session: pytest.Session) -> None:
        passed: dict[Kata, bool] = {}

        def passes(program: Program) -> bool:
            if (kata := program.kata) not in passed:
                run = self._runs[kata] = SuiteRun(program)
                run.up_to_the_first_failure()
                passed[kata] = self._runs.pop(kata).first_broken is None
            return passed[kata]

        items = [item for item in session.items if isinstance(item, _Rule)]
        programs = [
            Program.trusting(self._folder, k, passes) for k in sorted({i.kata for i in items})
        ]
        for program in programs:
            chosen = {item.rule for item in items if item.kata == program.kata}
            self._runs[program.kata] = SuiteRun(program, only=chosen)
        if len(items) == len(session.items):
            # The course's order, not the alphabet's. And the verdicts replace pytest's long
            # report, unless the user asked for that.
            session.items[:] = sorted(items, key=lambda item: item.kata)
            self._shorten_report()

    def _shorten_report(self) -> None:
        reporter = self._config.pluginmanager.get_plugin("terminalreporter")
        if reporter and self._config.option.tbstyle == "auto":
            self._config.option.tbstyle = "no"
            if self._config.option.reportchars == "fE":
                reporter.reportchars = ""

    def pytest_terminal_summary(self, terminalreporter: "pytest.TerminalReporter") -> None:
        lines, decided = [], []
        for kata, run in self._runs.items():
            verdict, total = run.verdict(), len(outline(kata).rules)
            if verdict.passed and verdict.held + len(run.skipped) < total:  # As with -k.
                score = f"{verdict.held} of {total} rules hold"
                lines.append(Line(f"{kata} · {score}; the rest were not run"))
            elif verdict.passed or verdict.failure:  # With -x, pytest may not have got to it.
                decided.append(verdict)
        for line in lines + report_lines(decided):
            terminalreporter.write_line(
                line.text,
                green=line.role in ("passed", "right"),
                red=line.role in ("failed", "wrong"),
            )

    def _stop_capturing(self) -> None:
        if capture := self._config.pluginmanager.get_plugin("capturemanager"):
            capture.suspend_global_capture(in_=True)

    def _give_up(self, runner: Runner, failure: Failure) -> NoReturn:
        """The code will not let go, so pytest cannot go on."""
        self._stop_capturing()
        text = message(self._runs[runner.program.kata].verdict().cut_short(failure))
        text = f"\n{text}\n\npytest had to stop here. `kata check` goes on.\n"
        os.write(1, text.encode(os.device_encoding(1) or "utf-8", "replace"))
        _exit(1)


_PLUGIN = pytest.StashKey[PlainPytest]()
