"""The runner: one fresh import of a program, and the cases that are tried on it."""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from importlib import import_module
from itertools import chain
from types import ModuleType
from typing import Any, cast

from katas.checking.running.captured_io import CapturedIO
from katas.checking.running.fixed_random import FixedRandom
from katas.checking.running.importer import Importer
from katas.checking.running.shortcuts import ShortcutGuard, listen_for_shortcuts
from katas.pack.program import Program
from katas.suite.cases import (
    Arguments,
    Case,
    Function,
    MissingError,
    Table,
    current_handler,
    handled_by,
)
from katas.suite.expectations import Changed, Raised, behaviour, first_misfit, fits
from katas.verdict.data import Failure

BATCH = 250
_CONTAINERS = frozenset({list, tuple, dict, set})


class CaseError(AssertionError):
    """A case did not give what its rule expects. There is no case if importing failed."""

    def __init__(self, case: Case | None, result: object, printed: str) -> None:
        super().__init__(case.source if case else "import")
        self.case = case
        self.result = result
        self.printed = printed
        # Noted now, since the result may be a list that the code goes on to change.
        self.behaviour = behaviour(result, case.expected) if case else ""


class Runner:
    """Cases run only inside `active`.

    A watchdog may read `running` and `activation` from another thread, and set `halt` to end a run.
    `on_case` hears of each case before it runs, in case the process does not survive it.
    """

    def __init__(
        self,
        program: Program,
        importer: Importer | None = None,
        on_case: Callable[[str], None] | None = None,
    ) -> None:
        self.program = program
        self.importer = importer or Importer(program.folder, program.kata.course, program.stand_ins)
        self.io = CapturedIO()
        self.guard = ShortcutGuard(self.importer, self.io)
        self.on_case = on_case
        # The subject and arguments of the call under way. Importing has no subject.
        self.running: tuple[Function | None, Arguments] | None = None
        self.activation = object()  # A new one each time that `active` is entered.
        self.halt: Failure | None = None
        self.prints: dict[str, str] = {}  # By each example that printed. The import's key is "".
        self._random = FixedRandom()
        self._module: ModuleType | None = None

    @contextmanager
    def active(self) -> Iterator[None]:
        listen_for_shortcuts(_active_guard)
        with (
            self.importer.importable(),
            self.io.in_place(),
            self._random.in_place(),
            self.guard.in_place(),
        ):
            self.activation = object()
            with handled_by(self):
                yield

    def load(self) -> ModuleType:
        """Import the kata's module, once."""
        if self._module is None:
            result = self.call(lambda: import_module(self.program.kata.name))
            if not isinstance(result, ModuleType):
                raise CaseError(None, result, self.io.printed)
            self._module = result
            self._note_prints("")
        return self._module

    def call(self, function: Callable[[], object]) -> object:
        """The result of running some of the learner's code that is no case, such as an import."""
        return self._run(None, function, [()])[0]

    def observe(self, case: Case) -> object:
        """A case's result, right or wrong."""
        try:
            function = case.subject.bind(self.load())
        except MissingError as error:
            self.io.output.clear()
            return Raised(error)
        return self._run(case.subject, function, [case.arguments])[0]

    def example(self, case: Case) -> None:
        if self.on_case:
            self.on_case(case.source)
        result = self.observe(case)
        if not fits(result, case.expected):
            raise CaseError(case, result, self.io.printed)
        if self.io.output:
            self._note_prints(case.source)

    def sweep(self, subject: Function, table: Table, patience: float | None) -> None:
        self.example(Case(subject, *table[0]))
        if self.on_case:
            self.on_case(f"{subject.name}(...)")
        function = subject.bind(self.load())
        give_up = time.process_time() + (math.inf if patience is None else patience)
        start = 1
        while start < len(table) and time.process_time() < give_up:
            # Small batches first, so that a slow case is not followed by many more.
            calls, expected = zip(*table[start : start + min(start, BATCH)], strict=True)
            results = self._run(subject, function, calls)
            wrong = first_misfit(results, expected)
            if wrong is not None:
                case = Case(subject, calls[wrong], expected[wrong])
                if wrong < len(results) - 1 and not self.halt:
                    self.observe(case)  # For what it prints.
                raise CaseError(case, results[wrong], self.io.printed)
            start += len(results)

    def _note_prints(self, source: str) -> None:
        if printed := self.io.printed:
            self.prints[source] = printed

    def _run(
        self, subject: Function | None, function: Callable[..., object], calls: Sequence[Arguments]
    ) -> list[object]:
        """Every case runs in here. The results end early at an interruption.

        A sweep has tens of thousands of calls, so arguments are copied and compared a column at a
        time, which leaves little to do for each call.
        """
        columns = list(zip(*calls, strict=True))
        copies = list(map(_copied_column, columns))
        given = list(zip(*copies, strict=True)) or calls
        io, output = self.io, self.io.output
        results: list[object] = []
        self._random.start_again()
        for arguments in given:
            if output:
                output.clear()
            try:
                self.running = subject, calls[len(results)]
                result = function(*arguments)
            except KeyboardInterrupt:
                raise
            except BaseException as error:
                result = Raised(error)
            finally:
                self.running = None
            results.append(result)
            if io.interruption or (type(result) is Raised and result.is_grave):
                break
        if copies != columns:
            for i, (before, after) in enumerate(zip(calls, given[: len(results)], strict=False)):
                if before != after:
                    position = next(p for p, value in enumerate(after) if value != before[p])
                    results[i] = Changed(position, before[position], after[position])
        if io.interruption:
            results[-1], io.interruption = Raised(io.interruption), None
        return results


def _copied_column(column: Arguments) -> Arguments:
    """Arguments that the code may change without harm to the suite's tables."""
    kinds, values = set(map(type, column)), cast(tuple[list[object], ...], column)
    if kinds.isdisjoint(_CONTAINERS):
        return column
    if kinds == {list}:
        with suppress(TypeError):  # Flat lists are the usual case, and far quicker.
            hash(tuple(chain.from_iterable(values)))  # It fails if there is more to copy inside.
            return tuple(map(list.copy, values))
    return tuple(map(_copied, column))


def _copied(value: Any) -> Any:
    """Unlike `deepcopy`, this leaves other objects alone, whose copies may not equal them."""
    if type(value) is dict:
        return {key: _copied(part) for key, part in value.items()}
    return type(value)(map(_copied, value)) if type(value) in _CONTAINERS else value


def active_runner() -> Runner | None:
    handler = current_handler()
    return handler if isinstance(handler, Runner) else None


def _active_guard() -> ShortcutGuard | None:
    return runner.guard if (runner := active_runner()) else None
