"""A sample of a suite's cases, for comparing two programs."""

import inspect
from functools import cache
from types import ModuleType

from katas.checking.cases import Case, Subject, Table, judges

SAMPLE = 100  # A sweep gives this many of its simplest rows, and as many again from all through.


class _Survey:
    """A judge that notes cases and runs none."""

    def __init__(self) -> None:
        self.cases: list[Case] = []

    def example(self, case: Case) -> None:
        self.cases.append(case)

    def sweep(self, subject: Subject, table: Table, patience: float | None) -> None:
        if patience is None:
            # An odd step does not fall in with tables that alternate.
            rows = [*table[:SAMPLE], *table[SAMPLE :: len(table) // SAMPLE | 1]]
            self.cases += [Case(subject, *row) for row in rows]


@cache
def evidence(suite: ModuleType) -> dict[tuple[int, str], list[Case]]:
    """The cases of each rule, by its task and name. This also fills the suite's cached tables."""
    found = {}
    for name, test in vars(suite).items():
        if not inspect.isfunction(test) or test.__code__.co_argcount:
            continue
        for mark in getattr(test, "pytestmark", ()):
            if mark.name == "rule":
                judges.append(survey := _Survey())
                try:
                    test()
                finally:
                    judges.pop()
                found[mark.kwargs["task"], name] = survey.cases
    return found
