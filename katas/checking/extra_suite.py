"""Running someone else's pytest file on a kata, an instructor's private tests, or a learner's own.

It may be written like a packaged suite, or simply `import hand_values` and assert. So, unlike a
packaged suite, it is collected afresh for each code folder, with that folder's modules in place.
Each test is one rule, and counts as one call towards the limits.
"""

import ast
import sys
from collections.abc import Collection, Generator, Iterator
from contextlib import suppress
from functools import cache, lru_cache
from itertools import count, pairwise
from types import CodeType, ModuleType

import pytest
from _pytest.assertion.rewrite import rewrite_asserts
from _pytest.runner import runtestprotocol

from katas.checking.attempt import Attempt
from katas.pack.program import Program
from katas.pack.source import Source
from katas.verdict.data import Rule, Verdict

LOADING = Rule("loading the tests", task=1, points=0)

_SOURCE = pytest.StashKey[Source]()
_IDS = count()


class _SuiteInMemory(pytest.Module):
    """A test file that need not be on the disk, where the code that it tests could read it."""

    def _getobj(self) -> ModuleType:
        source = self.stash[_SOURCE]
        module = sys.modules["_extra_suite"] = ModuleType("_extra_suite")
        module.__file__ = str(self.path)
        exec(_compiled(source, self.config), vars(module))
        return module


@lru_cache(maxsize=1)
def _compiled(source: Source, config: pytest.Config) -> CodeType:
    tree = ast.parse(source.text, source.path.name)
    rewrite_asserts(tree, source.content, source.path.name, config)
    return compile(tree, source.path.name, "exec", dont_inherit=True)


class _Errors:
    """A plugin that keeps what the running test raised, whether in a fixture or in its body."""

    def __init__(self) -> None:
        self.raised: list[BaseException] = []

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(
        self, call: pytest.CallInfo[None]
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield  # Only now has a `unittest` failure been moved into the call.
        if call.excinfo:
            self.raised.append(call.excinfo.value)
        return report


@cache
def _errors_of(config: pytest.Config) -> _Errors:
    config.pluginmanager.register(errors := _Errors())
    return errors


def run_extra_suite(
    session: pytest.Session, source: Source, attempt: Attempt, only: Collection[str] | None
) -> Iterator[Verdict]:
    """Run the file's tests, or `only` those named, giving the verdict so far before each and last.

    `attempt` starts with the one rule `LOADING`, which is all it ever has if loading fails.
    """
    try:
        with attempt.running_a_plain_test(source.path.name):
            tests = collect_tests(session, source, attempt.program)
    except BaseException as error:
        attempt.record(LOADING.name, error)
        yield attempt.verdict()
        return

    tests = {name: test for name, test in tests.items() if only is None or name in only}
    attempt.rules = {name: Rule(name, 1, _points(test)) for name, test in tests.items()}
    yield attempt.verdict()
    for name, raised in run_tests(tests, attempt):
        attempt.record(name, raised)
        yield attempt.verdict()


def collect_tests(
    session: pytest.Session, source: Source, program: Program
) -> dict[str, pytest.Item]:
    """This imports the file, so the program's modules must be in place."""
    session.config.option.tbstyle = "native"  # The cheapest kind, since nobody reads it.
    # A new id each time keeps the fixtures of an earlier collection out of this one.
    path, nodeid = program.folder.path / source.path.name, f"{next(_IDS)}/{source.path.name}"
    suite = _SuiteInMemory.from_parent(session, path=path, nodeid=nodeid)
    suite.stash[_SOURCE] = source
    return {test.nodeid.partition("::")[2]: test for test in _tests_in(suite)}


def run_tests(
    tests: dict[str, pytest.Item], attempt: Attempt
) -> Generator[tuple[str, BaseException | None], None, None]:
    """Each test's name, and what it raised. Close this if it is left before its end."""
    for name, following in pairwise([*tests, None]):
        assert name is not None
        test, errors = tests[name], _errors_of(tests[name].config)
        errors.raised.clear()
        try:
            with attempt.running_a_plain_test(name):
                runtestprotocol(test, log=False, nextitem=tests.get(following or ""))
        except BaseException as error:
            errors.raised.append(error)
        try:
            yield name, next(iter(errors.raised), None)
        except GeneratorExit:
            with suppress(BaseException), attempt.running_a_plain_test(name):
                test.session._setupstate.teardown_exact(None)
            raise


def _tests_in(collector: pytest.Collector) -> Iterator[pytest.Item]:
    """Every test but those that their author has set aside."""
    for node in collector.collect():
        if isinstance(node, pytest.Collector):
            yield from _tests_in(node)
        elif not (node.get_closest_marker("skip") or node.get_closest_marker("xfail")):
            yield node


def _points(test: pytest.Item) -> float:
    mark = test.get_closest_marker("rule")
    points = mark.kwargs.get("points", 1) if mark else 1
    return points if type(points) in (int, float) else 0
