"""A small Python prompt on a learner's code, as if it had begun with `from the_kata import *`."""

import ast
import re
import sys
from dataclasses import replace
from functools import partial
from typing import cast

from katas.checking.describing.exceptions import describe_error
from katas.checking.running.runner import CaseError, Runner
from katas.checking.running.scratch import Scratch
from katas.pack.program import Program
from katas.pack.source import Source
from katas.suite.expectations import Raised
from katas.verdict.blocks import Block, Listing, Sentence, failure_blocks
from katas.verdict.data import Cause, Failure
from katas.verdict.values import show

TYPED = "what you typed"
UNWRITTEN = "This call reaches the line above, which you have yet to write."
A_PROGRAM = "Your file asks for input, so it is not imported here. Use Run my program for that."


class Prompt:
    """Names last from one entry to the next."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self._runner = Runner(program, scratch=Scratch(program))
        self._runner.guard.is_needed = False  # Nothing is marked here, so the engine may be used.
        self._names: dict[str, object] = {}
        self._entries = 0

    def enter(self, typed: bytes) -> list[Block]:
        runner = self._runner
        runner.halt = None
        with runner.active():
            shown: list[Block] = []
            try:
                names = vars(runner.load())
            except CaseError as broken:
                error, file = cast(Raised, broken.result).error, self.program.kata.filename
                failure = runner.halt or describe_error(error, runner, importing=True)
                if failure.cause is not Cause.ASKS_FOR_INPUT:
                    return [Sentence(f"First get {file} to run."), *failure_blocks(failure)]
                names = {}
                if not self._entries:
                    shown.append(Sentence(A_PROGRAM, "note"))
            self._names = self._names or self._imports_of_the_examples() | names
            self._entries += 1
            source = Source(self.program.folder.path / f"{self._entries}" / TYPED, typed)
            runner.importer.own[str(source.path)] = source
            result = runner.call(partial(_run, source, self._names), TYPED)
            if lines := runner.io.printed.splitlines():
                shown.append(Listing(tuple(lines)))
            if isinstance(result, Raised):
                failure = runner.halt or describe_error(result.error, runner)
                shown += failure_blocks(_at_the_prompt(failure, source))
        return shown

    def _imports_of_the_examples(self) -> dict[str, object]:
        names: dict[str, object] = {}
        for line in re.findall(r"(?m)^>{3} ((?:from|import) .*)", self.program.kata.task_text):
            self._runner.call(partial(exec, line, names))
        return names


def _run(typed: Source, names: dict[str, object]) -> None:
    """Show the value of each expression, as Python's own prompt does."""
    code = compile(ast.Interactive(typed.tree.body), str(typed.path), "single")
    before, sys.displayhook = sys.displayhook, _display
    try:
        exec(code, names)
    finally:
        sys.displayhook = before


def _display(value: object) -> None:
    if value is not None:
        print(show(value))


def _at_the_prompt(failure: Failure, typed: Source) -> Failure:
    """What was typed is on show just above, so a single line of it is not shown again."""
    if failure.place and (failure.place.file, [failure.place.code]) == (TYPED, typed.lines):
        failure = replace(failure, place=None, variables=())
    if failure.cause is Cause.UNWRITTEN:
        failure = replace(failure, explanation=UNWRITTEN)
    return replace(failure, case="", printed="")
