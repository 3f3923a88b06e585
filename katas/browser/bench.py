"""The Python behind a kata's workbench: Run, the steps, the prompt and the bug hunt.

Each question brings all of the reader's `work`. Earlier katas that the code imports are checked
first, if their results are out of date. `cut_short` has the last news of each kata that has already
ended Python during this question. Every result is told to the page as soon as it is known.
"""

from typing import Any

from katas.browser import reports
from katas.browser.checker import BrowserChecker, last_hunt, last_verdict
from katas.browser.guard import guarded
from katas.browser.host import Host, tell
from katas.browser.prompt import Prompt
from katas.browser.reports import Data
from katas.browser.work import Work, as_bytes, code_folder, known_status
from katas.checking.hunting.first_test import first_test
from katas.pack.course import Course
from katas.pack.folder import CodeFolder
from katas.pack.program import Program
from katas.verdict.data import Status, Verdict

CutShort = dict[str, dict[str, Any]]


class Bench:
    def __init__(self, host: Host, course: Course) -> None:
        self._host = host
        self._course = course
        self._checker = BrowserChecker(host)
        self._prompt: Prompt | None = None

    def prepare(self, name: str) -> None:
        self._checker.prepare(self._course.find(name))

    def check(self, name: str, work: Work, cut_short: CutShort) -> Data:
        """The report. The page is told of a broken rule at once, and again as more is known."""
        program = self._program(name, work, cut_short)
        if name in cut_short:
            verdict, prints = last_verdict(cut_short[name]), {}
        else:
            verdict = self._checker.run(program, lambda so_far: self._show(so_far, program))
            prints = self._checker.prints
        self._keep(verdict, program)
        return reports.report_of(verdict, program, prints, final=True)

    def trace(self, name: str, work: Work, cut_short: CutShort) -> Data | None:
        program = self._program(name, work, cut_short)
        trace = self._checker.trace(program)
        return reports.steps_of(trace, program) if trace and trace.steps else None

    def enter(self, name: str, work: Work, cut_short: CutShort, typed: str) -> Data:
        """The prompt's answer. It starts afresh when the code has changed."""
        program, before = self._program(name, work, cut_short), self._prompt
        if self._prompt is None or self._prompt.program.fingerprint != program.fingerprint:
            self._prompt = Prompt(program)
        with guarded(self._host, program.folder):
            shown = self._prompt.enter(as_bytes(typed))
        return {"blocks": reports.drawn(shown), "is_fresh": self._prompt is not before}

    def hunt(self, name: str, work: Work, cut_short: CutShort) -> Data:
        kata = self._course.find(name)
        if heard := cut_short.get(kata.own_tests):
            return reports.hunt_report(last_hunt(heard), kata)
        folder = code_folder(self._course, work)
        if folder.source(kata.own_tests) is None:
            folder = CodeFolder(folder.path, {kata.own_tests: as_bytes(first_test(kata))})
        return reports.hunt_report(self._checker.hunt(folder, kata), kata)

    def _program(self, name: str, work: Work, cut_short: CutShort) -> Program:
        def passes(earlier: Program) -> bool:
            if status := known_status(work, earlier):
                return status is Status.PASSED
            heard = cut_short.get(earlier.kata.name)
            verdict = last_verdict(heard) if heard else self._checker.run(earlier)
            self._keep(verdict, earlier)
            return verdict.passed

        return Program.trusting(code_folder(self._course, work), self._course.find(name), passes)

    def _show(self, verdict: Verdict, program: Program) -> None:
        prints = self._checker.prints
        tell(self._host, report=reports.report_of(verdict, program, prints, final=False))
        if verdict.explaining:
            self._keep(verdict, program)

    def _keep(self, verdict: Verdict, program: Program) -> None:
        tell(self._host, results={verdict.name: reports.result_of(verdict, program)})
