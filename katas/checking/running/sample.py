"""A sample of a suite's cases, on which programs are compared."""

from collections.abc import Sequence
from functools import cache
from typing import NoReturn

import pytest

from katas.checking.running.runner import Case, Test
from katas.checking.running.suite import outline
from katas.pack.course import Kata
from katas.suite.cases import Call, Example, Function, Table, handled_by
from katas.verdict.data import Rule

SAMPLE = 100  # A sweep gives this many of its simplest rows, and as many again from all through.


class _Recorder:
    """A handler that notes examples and runs none."""

    def __init__(self) -> None:
        self.cases: list[Case] = []
        self.unchecked: list[Call] = []
        self.is_used = False

    def example(self, case: Example) -> None:
        self.sweep(case.subject, [(case.arguments, case.expected)], None)

    def sweep(self, subject: Function, table: Table, patience: float | None) -> None:
        self.is_used = True
        if patience is None:
            # An odd step does not fall in with tables that alternate.
            rows = [*table[:SAMPLE], *table[SAMPLE :: len(table) // SAMPLE | 1]]
            self.cases += [Example(subject, *row) for row in rows]

    def result_of(self, case: Example, *, may_raise: bool) -> NoReturn:
        raise LookupError("There is no code to run.")

    def run_program(self, typed: Sequence[str], args: Sequence[str], seed: int) -> NoReturn:
        raise LookupError("There is no code to run.")


@cache
def sample_of(kata: Kata) -> dict[Rule, list[Case]]:
    """The cases of each rule: its examples if that is all it has, or else the test as a whole.

    This also fills the suite's cached tables.
    """
    suite = outline(kata)
    found: dict[Rule, list[Case]] = {rule: [Test(rule.name)] for rule in suite.rules}
    for rule in suite.rules if suite.is_reusable else ():
        test = suite.tests[rule.name]
        parameters = test.callspec.params if hasattr(test, "callspec") else {}
        try:
            with handled_by(recorder := _Recorder()):
                getattr(test, "obj")(**parameters)  # noqa: B009
        except (Exception, pytest.fail.Exception, pytest.skip.Exception):
            continue
        if recorder.is_used:
            found[rule] = recorder.cases
    return found
