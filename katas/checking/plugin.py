"""The pytest plugin that turns a run of a suite into a verdict."""

from collections.abc import Callable, Generator, Iterator, Sequence
from itertools import pairwise

import pytest
from _pytest.runner import runtestprotocol

from katas.checking.attempt import Attempt
from katas.pack.program import Program
from katas.verdict.blocks import failure_blocks
from katas.verdict.data import Rule, Verdict
from katas.verdict.text import as_text

ATTEMPT = pytest.StashKey[Attempt]()


def attach(
    items: Sequence[pytest.Item], program: Program, on_case: Callable[[str], None] | None = None
) -> Attempt:
    """Aim a kata's rules at a program."""
    rules = [Rule(item.name, **next(item.iter_markers("rule")).kwargs) for item in items]
    attempt = Attempt(program, rules, on_case)
    for item in items:
        item.stash[ATTEMPT] = attempt
    return attempt


def run_unreported(items: Sequence[pytest.Function]) -> Iterator[Verdict]:
    """Run attached rules outside pytest's own report, giving the verdict so far after each."""
    # In the verdict's order, so that the first rule with no result is the one that is running.
    in_order = sorted(items, key=lambda item: item.stash[ATTEMPT].rules[item.name].task)
    for item, following in pairwise([*in_order, None]):
        assert item is not None
        runtestprotocol(item, log=False, nextitem=following)
        yield item.stash[ATTEMPT].verdict()


class VerdictPlugin:
    """Runs each attached rule against its program, and reports a failure in a few plain lines."""

    @pytest.hookimpl(wrapper=True, trylast=True)
    def pytest_runtest_call(self, item: pytest.Item) -> Generator[None, None, None]:
        if ATTEMPT not in item.stash:
            return (yield)
        with item.stash[ATTEMPT].running_a_rule():
            return (yield)

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_makereport(
        self, item: pytest.Function, call: pytest.CallInfo[None]
    ) -> pytest.TestReport | None:
        attempt = item.stash.get(ATTEMPT, None)
        if attempt is None or call.when != "call":
            return None
        attempt.record(item.name, call.excinfo.value if call.excinfo else None)
        if item.name not in attempt.failures:
            return None
        # Made here so that pytest builds no traceback, which is slow and is not for learners.
        return pytest.TestReport(
            item.nodeid,
            item.location,
            dict.fromkeys(item.keywords, 1),
            "failed",
            as_text(failure_blocks(attempt.failures[item.name])),
            "call",
            duration=call.duration,
            start=call.start,
            stop=call.stop,
        )
