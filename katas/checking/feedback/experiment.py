"""An experiment: trying cases on a learner's code, with or without one edit.

Importing a file again for each of a thousand edits would be slow. So the file is imported once,
and then only the edited `def` or `class` is compiled, and run again in the same module.
"""

import __future__

import ast
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from types import CodeType
from typing import Any, NamedTuple

from katas.checking.feedback.meter import Meter, Observer
from katas.checking.running.runner import Runner
from katas.pack.program import Program
from katas.pack.source import Source
from katas.suite.cases import Case
from katas.suite.expectations import Raised

# Work is counted in lines run. These are what the other steps cost, in the same unit.
CASE_WORK, EDIT_WORK, CLASS_WORK, BYTES_A_STEP = 30, 100, 600, 3
MOST_STEPS_TO_LOAD = 20_000


@dataclass(frozen=True, eq=False)
class Unit:
    """One top-level statement of a file, and where its text is among the file's UTF-8 bytes."""

    source: Source
    node: ast.stmt
    start: int
    end: int


class Edit(NamedTuple):
    """New text for some bytes of a unit. `lines` are those that a learner would change."""

    unit: Unit
    start: int
    end: int
    text: str
    lines: tuple[int, ...]
    added: str = ""  # Any new statements. Then `lines` are on either side of them.

    def applied(self, start: int = 0, end: int | None = None) -> bytes:
        content = self.unit.source.utf8
        return content[start : self.start] + self.text.encode() + content[self.end : end]


class Outcome(NamedTuple):
    result: object
    steps: int
    ran_out: bool


class Experiment:
    """`work` counts all that has been done. The code is the kata's file and its own helpers."""

    def __init__(self, program: Program) -> None:
        self.work = 0
        self.units: list[Unit] = []
        self.runner = Runner(program)
        self._files = {"<case>", *(str(source.path) for source in program.stand_ins.values())}
        self._compiled: dict[Unit, tuple[CodeType, dict[str, Any]]] = {}
        self._first_changed = 0

    @contextmanager
    def active(self) -> Iterator[None]:
        with self.runner.active(), warnings.catch_warnings(action="ignore"):
            self.runner.load()
            own, course = self.runner.importer.own, self.runner.program.kata.course
            self._files |= own.keys()
            loaded = {getattr(m, "__file__", ""): vars(m) for m in self.runner.importer.modules()}
            for file, source in reversed(own.items()):  # A helper before the file that imports it.
                is_helper = not course.named(source.path.stem)
                if file in loaded and (is_helper or source == self.runner.program.source):
                    self._add_units(source, loaded[file])
            self._first_changed = len(self.units)
            self.runner.guard.read_only = True  # An edit must not make the code overwrite a file.
            yield

    def start_again(self, edit: Edit | None = None) -> bool:
        """Run the files again, with this edit. Returns whether that worked."""
        compiled, at = self._compiled, len(self.units)
        self.work += EDIT_WORK
        if edit:
            unit, at = edit.unit, self.units.index(edit.unit)
            self.work += (unit.end - unit.start) // BYTES_A_STEP
            try:
                code = _compile(unit.source, edit.applied(unit.start, unit.end))
            except (SyntaxError, ValueError):
                return False
            compiled = compiled | {unit: (code, compiled[unit][1])}
        # Making a class is slow, so those above both this edit and the last one are kept.
        first, self._first_changed = min(at, self._first_changed), at
        again = [u for i, u in enumerate(self.units) if i >= first or not _is_class(u)]
        self.work += CLASS_WORK * sum(map(_is_class, again))

        def run_again() -> None:
            for each in again:
                exec(*compiled[each])

        with (meter := Meter(self._files, MOST_STEPS_TO_LOAD)).counting():
            result = self.runner.call(run_again)
        self.work += meter.steps
        return not isinstance(result, Raised)

    def run(self, case: Case, most_steps: int, observer: Observer | None = None) -> Outcome:
        self.runner.activation = object()  # Each case has the time of a rule to itself.
        with (meter := Meter(self._files, most_steps, observer)).counting():
            result = self.runner.observe(case)
        # The watchdog steps in only where the meter cannot, as in one slow line. That ends it all.
        self.work = sys.maxsize if self.runner.halt else self.work + CASE_WORK + meter.steps
        return Outcome(result, meter.steps, meter.ran_out)

    def _add_units(self, source: Source, names: dict[str, Any]) -> None:
        for node in source.tree.body:
            first = min(each.lineno for each in [node, *getattr(node, "decorator_list", [])])
            start = source.offset(first, node.col_offset)
            unit = Unit(source, node, start, source.span(node)[1])
            self.units.append(unit)
            self._compiled[unit] = _compile(source, ast.Module([node], [])), names


def _is_class(unit: Unit) -> bool:
    return isinstance(unit.node, ast.ClassDef)


def _compile(source: Source, code: bytes | ast.Module) -> CodeType:
    flags = source.code.co_flags & __future__.annotations.compiler_flag
    compiled: CodeType = compile(code, str(source.path), "exec", flags, dont_inherit=True)
    return compiled
