"""A suite: whatever pytest collects from a file, for one import of the learner's code."""

import ast
import os
import re
import sys
import traceback
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache, partial
from importlib import import_module, metadata
from pathlib import Path
from types import ModuleType
from typing import Any, cast

import pytest

from katas.checking.running import assertions
from katas.checking.running.pytest_session import is_set_aside, open_pytest
from katas.checking.running.runner import CaseError, Runner, copied
from katas.checking.running.scratch import Scratch
from katas.files.errors import UsageError
from katas.pack.course import Course, Kata
from katas.pack.folder import CodeFolder
from katas.pack.program import Program
from katas.pack.source import Source
from katas.suite import FORBIDDEN
from katas.suite.cases import Function
from katas.suite.expectations import Failed, Raised
from katas.verdict.data import Rule

# It has whatever a suite asks for, so that the tests can be listed with nobody's code.
PLACEHOLDER = b"""
def __getattr__(name):
    from unittest.mock import MagicMock

    if name.startswith("__"):
        raise AttributeError(name)
    return MagicMock()
"""


class UncheckedCallError(Exception):
    """A test made a call with `function` or `script`, and never looked at its result."""


class Skipped(Raised):
    """The result of a test that set itself aside."""


class Suite:
    """Making one runs the file, so a runner must be active.

    A test with parameters is named by their position, since their ids may come from the code.
    """

    def __init__(self, source: Source, runner: Runner) -> None:
        kata = runner.program.kata
        self.source = source
        self._pytest = open_pytest(_plugins(kata.course))
        self._assertions = assertions.Assertions()
        self._conftest = self._module(kata.conftest, runner) if kata.conftest else None
        self.module = self._module(source, runner)
        self._sources = [each for each in (kata.conftest, source) if each]
        self._modules = [each for each in (self._conftest, self.module) if each]
        with self._pytest.hooks_of(self._conftest):
            items = self._pytest.collect(self._modules)
            # An author who has given every test its `@rule` has said what the rules are.
            is_laid_out = items and all(item.get_closest_marker("rule") for item in items)
            if source == kata.suite and ">>>" in kata.starter.text and not is_laid_out:
                from katas.checking.running.doctests import doctests_of  # Slow to import.

                vars(self.module).update(doctests_of(kata))
                items = self._pytest.collect(self._modules)
        seen, self.tests = Counter[str](), dict[str, pytest.Item]()
        for item in items:
            name, bracket, _ = item.nodeid.partition("::")[2].partition("[")
            self.tests[f"{name}[{seen[name]}]" if bracket else name] = item
            seen[name] += 1
        self.set_aside = [name for name, item in self.tests.items() if is_set_aside(item)]
        rules = (_rule(n, item) for n, item in self.tests.items() if n not in self.set_aside)
        self.rules = sorted(rules, key=lambda rule: rule.task)
        self.forbidden: list[str] = [n for m in self._modules for n in vars(m).get(FORBIDDEN, ())]
        self.uses_helpers = any(isinstance(each, Function) for each in vars(self.module).values())
        # Such a suite is the same for anyone's code, so its tables need be built only once.
        self.is_reusable = self.uses_helpers and not (runner.importer.own or kata.files)
        self.uses_no_files = self.is_reusable and source.imports.isdisjoint(
            {"os", "pathlib", "subprocess"}
        )
        self._data = {} if self.is_reusable else self._data_as_it_is()

    def run_again(self, name: str, runner: Runner) -> object:
        """The same as `run`, with the test's lists as they were before any code changed them."""
        for key in (None, name):
            for values, originals in self._data.get(key, ()):
                values.update(copied(originals))
        return self.run(name, runner, is_quick=True)

    def run(
        self, name: str, runner: Runner, following: str | None = None, *, is_quick: bool = False
    ) -> object:
        """True, or else what went wrong. Fixtures that the `following` test shares are kept."""
        if name not in self.tests:
            return Raised(LookupError(name))
        runner.io.output.clear()
        runner.unchecked.clear()
        runner.random.reseed()
        runner.program_runs, runner.patience, self._assertions.last = [], 0, None
        sys.modules.update({module.__name__: module for module in self._modules})
        with self._pytest.hooks_of(self._conftest):
            failed, skipped, error = self._pytest.run(
                self.tests[name],
                self.tests.get(following or ""),
                runner.scratch.temporary if runner.scratch else None,
                partial(_running, runner, name),
                is_quick=(is_quick or self.is_reusable) and not self._conftest,
            )
        swallowed, runner.io.interruption = runner.io.interruption, None
        if swallowed and not (isinstance(error, CaseError) or type(error) is type(swallowed)):
            failed, error = True, swallowed
        if error and skipped and not _is_from_the_code(error, runner):
            return Skipped(error)
        was_never_made = runner.unchecked and "DID NOT RAISE" in str(getattr(error, "msg", ""))
        if error and (failed or skipped) and not was_never_made:
            last_run = runner.program_runs[-1] if runner.program_runs else None
            return Failed(error, self._assertions.behind(error), last_run)
        for run in runner.program_runs:
            if run.error and not run.is_status_seen:
                return Failed(run.error, None, run)
        for call in runner.unchecked:
            return Failed(UncheckedCallError(call.subject.source(call.arguments)))
        return True

    def import_again(self, runner: Runner) -> None:
        """Take from the learner's modules what they define now, as after an edit."""
        own = {source.path.stem for source in runner.importer.own.values()}
        for source, module in zip(self._sources, self._modules, strict=True):
            for node in source.imports_at_the_top:
                if isinstance(node, ast.ImportFrom) and node.module in own:
                    with suppress(ImportError):
                        exec(ast.unparse(node), vars(module))

    def _data_as_it_is(self) -> dict[str | None, list[tuple[dict[str, Any], dict[str, Any]]]]:
        """By each test, its parameters and a copy of them. By None, those of the whole file."""
        holders: dict[str | None, list[dict[str, Any]]] = {None: list(map(vars, self._modules))}
        holders |= {n: [t.callspec.params] for n, t in self.tests.items() if hasattr(t, "callspec")}

        def originals(values: dict[str, Any]) -> dict[str, Any]:
            plain = {n: v for n, v in values.items() if type(v) in (list, tuple, dict, set)}
            return {n: copied(v) for n, v in plain.items() if not n.startswith("__")}

        return {key: [(each, originals(each)) for each in found] for key, found in holders.items()}

    def _module(self, source: Source, runner: Runner) -> ModuleType:
        """It is told that it lies beside the code, as a test file usually does."""
        module = ModuleType(f"_{source.path.stem}")
        sys.modules[module.__name__] = module
        module.__file__ = str((runner.importer.home or source.path.parent) / source.path.name)
        vars(module)[assertions.NAME] = self._assertions
        exec(assertions.compiled(source), vars(module))
        return module


def suite_of(runner: Runner) -> Suite:
    """An active runner's tests, collected once. May raise `CaseError`."""
    kata = runner.program.kata
    if runner.suite is None and runner.tests == kata.suite and outline(kata).is_reusable:
        runner.suite = outline(kata)
    if runner.suite is None:
        result = runner.call(partial(Suite, runner.tests, runner))
        if not isinstance(result, Suite):
            raise CaseError(None, result, runner.io.printed)
        runner.suite = result
        runner.note_prints("")
    return runner.suite


@cache
def outline(kata: Kata) -> Suite:
    """A kata's suite before there is any learner's code. One that cannot serve is refused."""
    code = (kata.solution or kata.starter).content + PLACEHOLDER
    modules = kata.unsolved_starters | {kata.name: code}
    program = Program(CodeFolder(kata.course.solutions or kata.folder, modules), kata)
    open_pytest(_plugins(kata.course))
    runner, path = Runner(program, scratch=Scratch(program)), kata.suite.path
    with runner.active():
        suite = runner.call(partial(Suite, kata.suite, runner))
    if not isinstance(suite, Suite):
        error = cast(Raised, suite).error
        frames = traceback.extract_tb(error.__traceback__)
        places = [f"{f.filename}, line {f.lineno}" for f in frames if _is_in(kata, f.filename)]
        why = f"{type(error).__name__}: {error}".replace(f"{runner.importer.home}{os.sep}", "")
        if isinstance(error, FileNotFoundError):
            why += ". Put what the tests read in a folder called files, beside them."
        raise UsageError(f"{places[-1] if places else path}: {why}")
    if not suite.rules:
        raise UsageError(f"{path} has no test to run. A test's name starts with test_.")
    for rule in suite.rules:
        if rule.task not in range(1, len(kata.tasks) + 1):
            raise UsageError(
                f"{path}: the task of {rule.name} must be one in task.md, which has "
                f"{len(kata.tasks)}."
            )
        if not rule.points > 0:
            raise UsageError(f"{path}: the points of {rule.name} must be above 0.")
    return suite


@cache
def _plugins(course: Course) -> tuple[str, ...]:
    """Those among the libraries that a course requires. The others are imported now, so that the
    time that takes is not held against anyone's code."""
    for module in (module for needed in course.requires for module in modules_of(needed)):
        with suppress(ImportError):
            import_module(module)
    points = (_library(needed).entry_points.select(group="pytest11") for needed in course.requires)
    return tuple(entry.module for entries in points for entry in entries)


def modules_of(requirement: str) -> list[str]:
    """What can be imported of a library that a course requires."""
    files = [file.parts for file in _library(requirement).files or ()]
    packages = [parts[0] for parts in files if parts[1:] == ("__init__.py",)]
    return packages or [parts[0][:-3] for parts in files if parts[0].endswith(".py")]


def _library(requirement: str) -> metadata.Distribution:
    name = re.split(r"[^\w.-]", requirement.strip())[0]
    try:
        return metadata.distribution(name)
    except (metadata.PackageNotFoundError, ValueError):
        advice = f'Install it: pip install "{requirement}"'
        raise UsageError(f"This course needs {name}. {advice}") from None


@contextmanager
def _running(runner: Runner, name: str) -> Iterator[None]:
    runner.running, runner.in_test = (name, ()), True
    try:
        yield
    finally:
        runner.running, runner.in_test = None, False


def _rule(name: str, item: pytest.Item) -> Rule:
    """A task or points of the wrong type become 0, which whoever cares refuses."""
    mark = item.get_closest_marker("rule")
    task, points = (mark.kwargs.get(key, 1) if mark else 1 for key in ("task", "points"))
    return Rule(
        name, task if type(task) is int else 0, points if type(points) in (int, float) else 0
    )


def _is_from_the_code(error: BaseException, runner: Runner) -> bool:
    frames = traceback.walk_tb(error.__traceback__)
    return any(frame.f_code.co_filename in runner.importer.own for frame, _ in frames)


def _is_in(kata: Kata, file: str) -> bool:
    return Path(file).parent in (kata.folder, kata.course.solutions)
