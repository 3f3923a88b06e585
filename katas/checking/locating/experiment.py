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
from functools import cached_property, partial
from types import CodeType
from typing import Any, NamedTuple

from katas.checking.locating.questions import Ask
from katas.checking.running.importer import SOURCE
from katas.checking.running.meter import Meter, Observer
from katas.checking.running.runner import Case, Runner, Test
from katas.pack.source import Source, first_line
from katas.suite.expectations import Raised

# Work is counted in lines run. These are what the other steps cost, in the same unit.
CASE_WORK, EDIT_WORK, CLASS_WORK, BYTES_A_STEP = 30, 100, 600, 3
TEST_WORK, PROGRAM_WORK, FILE_WORK, STOP_WORK = 200, 300, 1_000, 2_000_000
MOST_STEPS_TO_LOAD = 20_000


@dataclass(frozen=True, eq=False)
class Unit:
    """One top-level statement of a file, and where its text is among the file's UTF-8 bytes."""

    source: Source
    node: ast.stmt
    start: int
    end: int


class Edit(NamedTuple):
    """New text for some bytes of a unit, and what to `ask` the learner about a `line`."""

    unit: Unit
    start: int
    end: int
    text: str
    line: int
    ask: Ask
    part: str = ""  # The learner's text that is in question.
    where: str = ""  # Such as "after the loop on line 3".
    added: str = ""  # Any new statements.

    def applied(self, start: int = 0, end: int | None = None) -> bytes:
        content = self.unit.source.utf8
        return content[start : self.start] + self.text.encode() + content[self.end : end]


class Outcome(NamedTuple):
    result: object
    steps: int
    ran_out: bool


class Experiment:
    """`work` counts all that has been done. The code is the kata's file and its own helpers."""

    def __init__(self, runner: Runner) -> None:
        self.work = 0
        self.runner = runner
        sources = *runner.program.stand_ins.values(), *runner.program.folder.read.values()
        self._files = {"<case>", *(str(source.path) for source in sources if source)}
        self._compiled: dict[Unit, tuple[CodeType, dict[str, Any]]] = {}
        self._first_changed = sys.maxsize
        self._runs_a_program = False

    @contextmanager
    def active(self, case: Case) -> Iterator[None]:
        """Whatever has to be imported for such a case is imported first."""
        with self.runner.active(), warnings.catch_warnings(action="ignore"):
            self.runner.load_for(case)
            yield

    @cached_property
    def units(self) -> list[Unit]:
        """Ask once a case has been run, since a test may import the code only then."""
        units, program, importer = [], self.runner.program, self.runner.importer
        loaded = {vars(module).get(SOURCE): vars(module) for module in importer.modules()}
        for file, source in reversed(importer.own.items()):  # A helper before what imports it.
            is_helper = not program.kata.course.named(source.path.stem)
            for node in source.tree.body if is_helper or source == program.source else ():
                start = source.offset(first_line(node), node.col_offset)
                units.append(unit := Unit(source, node, start, source.span(node)[1]))
                if file in loaded:
                    self._compiled[unit] = _compile(source, ast.Module([node], [])), loaded[file]
        return units

    def start_again(self, edit: Edit | None = None) -> bool:
        """Run the files again, with this edit. Returns whether that worked."""
        units, compiled, runner = self.units, self._compiled, self.runner
        at = units.index(edit.unit) if edit else len(units)
        self.work += EDIT_WORK
        runner.importer.edited.clear()
        try:
            if edit and edit.unit in compiled:
                unit = edit.unit
                self.work += (unit.end - unit.start) // BYTES_A_STEP
                lines_above = b"\n" * unit.source.utf8.count(b"\n", 0, unit.start)
                code = _compile(unit.source, lines_above + edit.applied(unit.start, unit.end))
                compiled = compiled | {unit: (code, compiled[unit][1])}
            if edit and self._runs_a_program:
                source = edit.unit.source
                self.work += len(source.content) // BYTES_A_STEP
                runner.importer.edited[source.path] = _compile(source, edit.applied())
        except (SyntaxError, ValueError):
            return False
        # Making a class is slow, so those above both this edit and the last one are kept.
        first, self._first_changed = min(at, self._first_changed), at
        again = [
            u for i, u in enumerate(units) if u in compiled and (i >= first or not _is_class(u))
        ]
        self.work += CLASS_WORK * sum(map(_is_class, again))

        def run_again() -> None:
            for each in again:
                exec(*compiled[each])
            if runner.suite:
                runner.suite.import_again(runner)

        self._restore_files()
        with (meter := Meter(self._files, MOST_STEPS_TO_LOAD)).counting():
            result = runner.call(run_again)
        self.work += meter.steps
        return not isinstance(result, Raised)

    def run(self, case: Case, most_steps: int, observer: Observer | None = None) -> Outcome:
        runner = self.runner
        runner.activation = object()  # Each case has the time of a rule to itself.
        with (meter := Meter(self._files, most_steps, observer)).counting():
            result = runner.result_or_error(case)
        self._runs_a_program |= bool(runner.program_runs)
        work = meter.steps + (TEST_WORK if isinstance(case, Test) else CASE_WORK)
        work += PROGRAM_WORK * len(runner.program_runs)
        # The watchdog steps in only where the meter cannot, as in one slow line.
        was_stopped, runner.halt = runner.halt is not None, None
        self.work += STOP_WORK if was_stopped else work
        return Outcome(result, meter.steps, meter.ran_out or was_stopped)

    @contextmanager
    def providing(self, source: Source, statements: list[ast.stmt]) -> Iterator[None]:
        """While this lasts, the module of one of the learner's files has run these too."""
        names = next((n for unit, (_, n) in self._compiled.items() if unit.source == source), {})
        before = set(names)
        for statement in statements:
            code = _compile(source, ast.unparse(statement).encode())
            self.runner.call(partial(exec, code, names))
        yield
        for name in names.keys() - before:
            del names[name]

    def _restore_files(self) -> None:
        if (scratch := self.runner.scratch) and scratch.changed:
            self.work += FILE_WORK * len(scratch.changed)
            scratch.restore()


def _is_class(unit: Unit) -> bool:
    return isinstance(unit.node, ast.ClassDef)


def _compile(source: Source, code: bytes | ast.Module) -> CodeType:
    flags = source.code.co_flags & __future__.annotations.compiler_flag
    compiled: CodeType = compile(code, str(source.path), "exec", flags, dont_inherit=True)
    return compiled
