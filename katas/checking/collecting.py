"""Collecting a kata's rules. A suite that cannot serve is refused, in words for its author."""

import traceback

import pytest

from katas.files.errors import UsageError
from katas.pack.course import Kata


def collect(session: pytest.Session, kata: Kata) -> list[pytest.Function]:
    suite = pytest.Module.from_parent(session, path=kata.suite.path)
    try:
        collected = list(suite.collect())
    except (Exception, SystemExit) as error:
        raise UsageError(_why_unloadable(kata, error.__cause__ or error)) from None
    rules = [item for item in collected if isinstance(item, pytest.Function)]
    if not rules or len(rules) < len(collected):
        raise UsageError(
            f"{kata.suite.path}: each rule is a function, outside any class, whose name starts "
            "with test_."
        )
    for rule in rules:
        mark = rule.get_closest_marker("rule")
        given = mark.kwargs if mark else {}
        if given.get("task") not in range(1, len(kata.tasks) + 1):
            raise UsageError(
                f"{kata.suite.path}: {rule.name} needs @rule(task=N) above it, where N is a task "
                f"in task.md, which has {len(kata.tasks)}."
            )
        if not (isinstance(points := given.get("points"), int | float) and points > 0):
            raise UsageError(f"{kata.suite.path}: the points of {rule.name} must be above 0.")
    return rules


def _why_unloadable(kata: Kata, error: BaseException) -> str:
    path, why = kata.suite.path, f"{type(error).__name__}: {error}"
    lines = [f.lineno for f in traceback.extract_tb(error.__traceback__) if f.filename == str(path)]
    if isinstance(error, ModuleNotFoundError) and error.name == kata.name:
        why = (
            "a suite does not import the student's module. Name each function that it tries, as "
            'in: is_leap = function("is_leap")'
        )
    return f"{path}, line {lines[-1]}: {why}" if lines else f"{path}: {why}"
