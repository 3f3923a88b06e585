"""Checking in this very process: in a worker, or in a browser. Whoever calls keeps the limits."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from itertools import chain

from katas.checking.hunting.hunt import hunt
from katas.checking.locating.known_mistakes import import_ahead
from katas.checking.locating.trace import trace
from katas.checking.running.runner import Runner
from katas.checking.running.sample import sample_of
from katas.checking.running.suite import outline
from katas.checking.suite_run import SuiteRun
from katas.checking.tips import suggestions_for
from katas.pack.course import Kata
from katas.pack.folder import CodeFolder
from katas.pack.program import Program
from katas.pack.source import Source
from katas.suite.cases import Example
from katas.suite.scripts import Script
from katas.verdict.data import Cause, Verdict
from katas.verdict.hunt import Hunt
from katas.verdict.trace import Trace


class Session:
    """`prints` is what the latest run printed, by each example that went right, or "" on import."""

    def __init__(self) -> None:
        self.prints: dict[str, str] = {}

    def collect(self, kata: Kata) -> None:
        """Load pytest and the kata's suite, which no limit should count against anyone."""
        outline(kata)

    def prepare(self, kata: Kata) -> None:
        """Do now whatever does not depend on the learner's code."""
        for case in chain.from_iterable(sample_of(kata).values()):
            if isinstance(case, Example) and isinstance(case.subject, Script):
                case.subject.prepare()
        import_ahead(kata)
        # A rehearsal on the starter, none of which is run, fills caches that every fork then has.
        starter = Program(CodeFolder(kata.folder, {kata.name: kata.starter.content}), kata)
        list(self.run(starter, lambda case: None))
        suggestions_for(starter)
        with Runner(starter).active():
            pass

    def run(
        self,
        program: Program,
        on_case: Callable[[str], None],
        only: Collection[str] | None = None,
        *,
        suite: Source | None = None,
        explain: bool = True,
        before_edits: Callable[[], object] = lambda: None,
    ) -> Iterator[Verdict]:
        """The verdict so far: at the start, after each rule, and after the explanation.

        Another `suite`, such as an instructor's private tests, takes the place of the kata's.
        `before_edits` is called before any code is run that the learner did not write that way.
        """
        run = SuiteRun(program, suite, on_case, only)
        self.prints = run.runner.prints
        yield from run.steps()
        if suite is None and explain:
            yield from run.explained(before_edits)

    def trace(self, program: Program) -> Trace | None:
        """The steps of the case that a verdict would show."""
        *_, verdict = (run := SuiteRun(program)).steps()
        if not (run.broken and run.broken.case and verdict.failure):
            return None
        endless = verdict.cause is Cause.STOPPED
        steps = trace(run.runner, run.broken.case, verdict.failure.case, endless=endless)
        return replace(steps, setup=verdict.failure.setup)

    def hunt(
        self, folder: CodeFolder, kata: Kata, on_case: Callable[[str], None]
    ) -> Iterator[Hunt]:
        """The folder's own tests against planted bugs."""
        return hunt(folder, kata, on_case)
