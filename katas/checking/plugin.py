"""The pytest plugin that turns a run of a suite into a verdict."""

from collections.abc import Collection, Generator, Iterator, Sequence
from itertools import pairwise

import pytest
from _pytest.runner import runtestprotocol

from katas.checking.attempt import Attempt
from katas.checking.catalog import Kata, course
from katas.checking.folder import CodeFolder
from katas.checking.message import failure_text
from katas.checking.verdict import Rule, Verdict

_ATTEMPT = pytest.StashKey[Attempt]()


def kata_of(item: pytest.Item) -> Kata | None:
    """The kata that a test is a rule of, if it is one."""
    if item.get_closest_marker("rule") is None:
        return None
    return next((kata for kata in course() if item.path.name == f"test_{kata.filename}"), None)


def collect(session: pytest.Session, kata: Kata) -> list[pytest.Function]:
    """The rules of a kata's packaged suite."""
    suite = pytest.Module.from_parent(session, path=kata.suite)
    return [item for item in suite.collect() if isinstance(item, pytest.Function)]


def attach(
    items: Sequence[pytest.Item], folder: CodeFolder, kata: Kata, trusted: Collection[str]
) -> Attempt:
    """Aim a kata's rules at a folder. `trusted` names the earlier katas that pass there."""
    rules = [Rule(item.name, **next(item.iter_markers("rule")).kwargs) for item in items]
    attempt = Attempt(folder, kata, trusted, rules)
    for item in items:
        item.stash[_ATTEMPT] = attempt
    return attempt


def run_unreported(items: Sequence[pytest.Function]) -> Iterator[Verdict]:
    """Run attached rules outside pytest's own report, giving the verdict so far after each."""
    for item, following in pairwise([*items, None]):
        assert item is not None
        runtestprotocol(item, log=False, nextitem=following)
        yield item.stash[_ATTEMPT].verdict()


class VerdictPlugin:
    """Runs each attached rule against its folder, and reports a failure in a few plain lines.

    With `diagnose_early`, a kata's first failure is diagnosed at once, so that pytest's own
    report of it names the mistake.
    """

    def __init__(self, *, diagnose_early: bool = False) -> None:
        self._diagnose_early = diagnose_early

    @pytest.hookimpl(wrapper=True, trylast=True)
    def pytest_runtest_call(self, item: pytest.Item) -> Generator[None, None, None]:
        if _ATTEMPT not in item.stash:
            return (yield)
        with item.stash[_ATTEMPT].judging():
            return (yield)

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_makereport(
        self, item: pytest.Function, call: pytest.CallInfo[None]
    ) -> pytest.TestReport | None:
        attempt = item.stash.get(_ATTEMPT, None)
        if attempt is None or call.when != "call":
            return None
        attempt.record(item.name, call.excinfo.value if call.excinfo else None)
        failure = attempt.failures.get(item.name)
        if failure is None:
            return None
        mistake = None
        if self._diagnose_early and len(attempt.failures) == 1:
            attempt.diagnose(item.module)
            mistake = attempt.mistake
        # Made here so that pytest builds no traceback, which is slow and is not for learners.
        return pytest.TestReport(
            item.nodeid,
            item.location,
            dict.fromkeys(item.keywords, 1),
            "failed",
            failure_text(failure, mistake),
            "call",
            duration=call.duration,
            start=call.start,
            stop=call.stop,
        )
