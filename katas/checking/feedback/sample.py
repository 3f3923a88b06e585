"""A sample of a suite's cases, on which programs are compared."""

import inspect
from contextlib import suppress
from functools import cache
from types import ModuleType

from katas.suite.cases import Case, Function, Table, handled_by

SAMPLE = 100  # A sweep gives this many of its simplest rows, and as many again from all through.


class _Recorder:
    """A handler that notes cases and runs none."""

    def __init__(self) -> None:
        self.cases: list[Case] = []

    def example(self, case: Case) -> None:
        self.cases.append(case)

    def sweep(self, subject: Function, table: Table, patience: float | None) -> None:
        if patience is None:
            # An odd step does not fall in with tables that alternate.
            rows = [*table[:SAMPLE], *table[SAMPLE :: len(table) // SAMPLE | 1]]
            self.cases += [Case(subject, *row) for row in rows]


@cache
def sample_of(suite: ModuleType) -> dict[tuple[int, str], list[Case]]:
    """The cases of each rule, by its task and name. This also fills the suite's cached tables."""
    import pytest  # Late, since `kata play` runs cases with no pytest.

    found, endings = {}, (Exception, pytest.fail.Exception, pytest.skip.Exception)
    for name, test in vars(suite).items():
        if not inspect.isfunction(test) or test.__code__.co_argcount:
            continue
        for mark in getattr(test, "pytestmark", ()):
            if mark.name == "rule":
                # A rule may also call the code by itself, which is not here to be called.
                with handled_by(recorder := _Recorder()), suppress(*endings):
                    test()
                found[mark.kwargs["task"], name] = recorder.cases
    return found
