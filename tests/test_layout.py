"""Imports run one way, and the plugin stays fit for a browser."""

import ast
from pathlib import Path

import pytest

from katas.checking.catalog import course

ROOT = Path(__file__).parent.parent


def imports_of(file):
    names = set()
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{file} has a relative import"
            names |= {node.module, *(f"{node.module}.{alias.name}" for alias in node.names)}
    return names


@pytest.mark.parametrize(
    ("folder", "forbidden"),
    [
        ("reference_engine", ["katas", "solutions", *(kata.name for kata in course())]),
        ("katas/checking", ["katas.learning", "katas.grading", "katas.browser", "katas.cli"]),
        ("katas/browser", ["katas.grading", "katas.cli", "reference_engine.cli"]),
        ("katas/learning", ["katas.grading", "katas.browser"]),
        ("katas/grading", ["katas.learning"]),
    ],
)
def test_imports_run_one_way(folder, forbidden):
    prefixes = tuple(f"{name}." for name in forbidden)
    imports = [(file, name) for file in (ROOT / folder).rglob("*.py") for name in imports_of(file)]
    assert not [(file, name) for file, name in imports if f"{name}.".startswith(prefixes)]


def test_the_plugin_and_the_suites_need_no_processes_signals_or_terminal():
    seen, waiting = set(), {"katas.checking.plugin", "katas.suite"}
    while waiting:
        seen.add(name := waiting.pop())
        stem = ROOT / name.replace(".", "/")
        for file in (stem.with_suffix(".py"), stem / "__init__.py"):
            if file.is_file():
                waiting |= imports_of(file) - seen
    unfit = {"subprocess", "multiprocessing", "signal", "threading", "resource", "rich", "typer"}
    assert "katas.checking.diagnosis" in seen
    assert not seen & unfit
