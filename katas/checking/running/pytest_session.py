"""pytest, kept open and driven a test at a time. This is the only file that knows its insides."""

import os
import re
import unittest
import warnings
from collections.abc import Callable, Generator, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import cache, partial
from inspect import getattr_static
from itertools import count
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

import pytest
from _pytest.skipping import evaluate_skip_marks, evaluate_xfail_marks

from katas.files.locations import COURSE

# These only report, or would reach outside the run.
UNUSED_PLUGINS = (
    "cacheprovider doctest faulthandler junitxml pastebin setuponly setupplan stepwise terminal "
    "terminalprogress threadexception unraisableexception"
)


class Outcome(NamedTuple):
    """As pytest has it. `error` is the first that a test raised, in any phase."""

    failed: bool = False
    skipped: bool = False
    error: BaseException | None = None


class _Loaded(pytest.Module):
    """A module that has been run already, from a file that need not be on the disk."""

    loaded: ModuleType

    def _getobj(self) -> ModuleType:
        return self.loaded


class PytestSession:
    """It reads nobody's settings, and loads only the `plugins` named."""

    def __init__(self, plugins: tuple[str, ...]) -> None:
        options = ["-c", os.devnull, "--rootdir", str(COURSE), "--noconftest", "--assert=plain"]
        options += ["--capture=no", *(f"-pno:{name}" for name in UNUSED_PLUGINS.split())]
        # This is what `pytest.main` does before its loop, inside which a page could not wait.
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
            patch.delenv("PYTEST_ADDOPTS", raising=False)
            config = pytest.Config.fromdictargs({}, options + [f"-p{name}" for name in plugins])
        config.option.verbose = 0
        config.addinivalue_line("markers", "rule")
        config.pluginmanager.register(self)
        self._config, self._session = config, pytest.Session.from_config(config)
        config.hook.pytest_configure.call_historic(kwargs={"config": config})
        config.hook.pytest_sessionstart(session=self._session)
        self._numbers = count()
        self._outcome = Outcome()
        self._error: BaseException | None = None
        self._phase: Callable[[], AbstractContextManager[None]] = nullcontext

    def collect(self, modules: list[ModuleType]) -> list[pytest.Item]:
        """The tests of the last module, which can use the fixtures of those before it."""
        parent: pytest.Collector = self._session
        for module in modules:
            # A new id each time keeps the fixtures of an earlier collection out of this one.
            path = Path(module.__file__ or "")
            nodeid = f"{next(self._numbers)}/{path.name}"
            parent = node = _Loaded.from_parent(parent, path=path, nodeid=nodeid)
            node.loaded = module
            with warnings.catch_warnings(action="ignore"):
                items = list(_items_in(node))
        self._config.hook.pytest_collection_modifyitems(
            session=self._session, config=self._config, items=items
        )
        for item in items:  # Nobody reads pytest's traceback, which is slow to make.
            vars(item).update(repr_failure=_nothing, _repr_failure_py=_nothing)
        return items

    @contextmanager
    def hooks_of(self, conftest: ModuleType | None) -> Iterator[None]:
        """While this lasts, a `conftest.py` is a plugin."""
        names = vars(conftest) if conftest else {}
        hooks = {name: value for name, value in names.items() if name.startswith("pytest_")}
        if not hooks:
            yield
            return
        vars(plugin := ModuleType(f"hooks{next(self._numbers)}")).update(hooks)
        self._config.pluginmanager.register(plugin)
        try:
            yield
        finally:
            self._config.pluginmanager.unregister(plugin)

    def run(
        self,
        item: pytest.Item,
        following: pytest.Item | None,
        temporary: Path | None,
        phase: Callable[[], AbstractContextManager[None]],
        *,
        is_quick: bool = False,
    ) -> Outcome:
        """Set-up, the test itself and tear-down each run inside a `phase`.

        An explanation runs tests thousands of times. If that `is_quick`, a test that needs nothing
        from pytest is simply called, which takes a twentieth of the time.
        """
        if is_quick and (test := _by_itself(item)):
            try:
                with phase():
                    test()
            except KeyboardInterrupt:
                raise
            except BaseException as error:
                is_skipped = isinstance(error, unittest.SkipTest | pytest.skip.Exception)
                return Outcome(not is_skipped, is_skipped, error)
            return Outcome()
        self._outcome, self._error, self._phase = Outcome(), None, phase
        self._config._tmp_path_factory._basetemp = temporary  # type: ignore[attr-defined]
        state = self._session._setupstate
        try:
            if any(node not in item.listchain() for node in state.stack):
                state.teardown_exact(item)  # Another run was left before its end.
            self._config.hook.pytest_runtest_protocol(item=item, nextitem=following)
        except pytest.exit.Exception as error:
            state.stack.clear()
            return Outcome(failed=True, error=error)
        return self._outcome

    def _in_a_phase(self) -> Generator[None, None, None]:
        with self._phase():
            return (yield)

    pytest_runtest_setup = pytest.hookimpl(wrapper=True, trylast=True)(_in_a_phase)
    pytest_runtest_call = pytest_runtest_teardown = pytest_runtest_setup

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(self, call: pytest.CallInfo[None]) -> Generator[None, Any, Any]:
        report = yield  # Only now has a `unittest` failure been moved into the call.
        self._error = call.excinfo.value if call.excinfo else None
        return report

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        is_subtest = hasattr(report, "context")
        if report.failed and not self._outcome.failed:
            self._outcome = Outcome(failed=True, error=self._error or Exception(report.longrepr))
            if is_subtest:  # The outcome is settled, and the others may each take as long.
                raise unittest.SkipTest("It has failed.")
        elif report.skipped and not (is_subtest or self._outcome.failed):
            self._outcome = Outcome(skipped=True, error=self._error)


open_pytest = cache(PytestSession)


def is_set_aside(item: pytest.Item) -> bool:
    """Whether its author has marked a test so that it cannot fail."""
    owners = (getattr(item, "cls", None), getattr(item, "function", None))
    xfail = evaluate_xfail_marks(item)
    is_skipped = any(getattr(owner, "__unittest_skip__", False) for owner in owners)
    return bool(is_skipped or evaluate_skip_marks(item) or (xfail and not xfail.strict))


def _by_itself(item: Any) -> Callable[[], object] | None:
    """A test that uses no fixture and no mark, as a plain call."""
    if not isinstance(item, pytest.Function) or item.get_closest_marker("xfail"):
        return None
    marks = list(item.iter_markers("parametrize"))
    parameters = {name for mark in marks for name in re.findall(r"\w+", str(mark.args[:1]))}
    fixtures = {name for name in item.fixturenames if not name.startswith("_unittest_")}
    if fixtures - parameters - {"request"} or any(mark.kwargs.get("indirect") for mark in marks):
        return None
    if item.cls is None and "request" not in fixtures:
        return partial(item.obj, **(item.callspec.params if marks else {}))
    if item.cls and issubclass(item.cls, unittest.TestCase):
        set_up = getattr_static(item.cls, "setUpClass")
        return (
            item.cls(item.name).debug if set_up is vars(unittest.TestCase)["setUpClass"] else None
        )
    return None


def _items_in(collector: pytest.Collector) -> Iterator[pytest.Item]:
    for node in collector.collect():
        yield from _items_in(node) if isinstance(node, pytest.Collector) else [node]


def _nothing(*arguments: object, **keywords: object) -> str:
    return ""
