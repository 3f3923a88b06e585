"""The runner: one fresh import of a program, and the cases that are tried on it."""

import shlex
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from importlib import import_module
from itertools import chain
from types import ModuleType
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from katas.checking.running.captured_io import CapturedIO
from katas.checking.running.fixed_random import FixedRandom
from katas.checking.running.guard import Guard, listen
from katas.checking.running.importer import Importer
from katas.checking.running.programs import run_as_a_program
from katas.checking.running.scratch import Scratch, spare_scratch
from katas.pack.program import Program
from katas.pack.source import Source
from katas.suite.cases import (
    Arguments,
    Call,
    Example,
    Function,
    MissingError,
    Table,
    current_handler,
    handled_by,
)
from katas.suite.expectations import Changed, Raised, behaviour, first_misfit, fits
from katas.suite.programs import ProgramRun
from katas.verdict.data import Failure

if TYPE_CHECKING:
    from katas.checking.running.suite import Suite

BATCH = 250
_CONTAINERS = frozenset({list, tuple, dict, set})


class Test(NamedTuple):
    """One of a suite's tests, as a case. Its result is True, or else what it `Raised`."""

    name: str
    expected: bool = True


Case = Example | Test  # Anything that can be run again.


class CaseError(AssertionError):
    """A case did not give what its rule expects. There is no case if importing failed."""

    def __init__(self, case: Case | None, result: object, printed: str) -> None:
        super().__init__()
        self.case = case
        self.result = result
        self.printed = printed
        # Noted now, since the result may be a list that the code goes on to change.
        self.behaviour = behaviour(result, case.expected) if case else ""


class Runner:
    """Cases run only inside `active`. With no `scratch`, the code is not kept to any folder.

    A watchdog may read `running` and `activation` from another thread, and set `halt` to end a run.
    `on_case` hears of each case before it runs, in case the process does not survive it.
    """

    def __init__(
        self,
        program: Program,
        importer: Importer | None = None,
        on_case: Callable[[str], None] | None = None,
        scratch: Scratch | None = None,
        tests: Source | None = None,
    ) -> None:
        self.program = program
        self.tests = tests or program.kata.suite
        self.importer = importer or Importer(program.folder, program.kata.course, program.stand_ins)
        self.io = CapturedIO()
        self.guard = Guard(self.importer, self.io)
        self.on_case = on_case
        self.scratch = scratch
        # The subject and arguments of the call under way, or else a label. An import's is empty.
        self.running: tuple[Function | str, Arguments] | None = None
        self.in_test = False  # Then what has a label is a test, which may make many calls.
        self.patience = 0.0  # Seconds that the call under way may take beyond the limit.
        self.activation = object()  # A new one each time that `active` is entered.
        self.halt: Failure | None = None
        self.prints: dict[str, str] = {}  # By each example that printed. The import's key is "".
        self.unchecked: list[Call] = []
        self.program_runs: list[ProgramRun] = []  # Of the latest test.
        self.random = FixedRandom()
        self.suite: Suite | None = None  # The tests that have been collected for this import.
        self._module: ModuleType | None = None

    @contextmanager
    def active(self) -> Iterator[None]:
        listen(_active_guard)
        self.guard.scratch = self.scratch
        self.importer.home = self.scratch.path if self.scratch else None
        with (
            self.scratch.in_place() if self.scratch else nullcontext(),
            self.importer.importable(),
            self.io.in_place(),
            self.random.in_place(),
            self.guard.in_place(),
        ):
            self.activation = object()
            with handled_by(self):
                yield

    def again(self) -> "Runner":
        """Another runner of the same program, which has yet to import or change anything."""
        is_for_helpers = bool(self.scratch and self.scratch.is_for_helpers)
        scratch = spare_scratch(self.program, is_for_helpers=is_for_helpers)
        return Runner(self.program, scratch=scratch, tests=self.tests)

    def load(self) -> ModuleType:
        """Import the kata's module, once."""
        if self._module is None:
            result = self.call(lambda: import_module(self.program.kata.name))
            if not isinstance(result, ModuleType):
                raise CaseError(None, result, self.io.printed)
            self._module = result
            self.note_prints("")
        return self._module

    def load_for(self, case: Case) -> None:
        """Import what such a case needs before it starts: the tests, or else the kata's module."""
        if isinstance(case, Test):
            self._suite()
        else:
            self.load()

    def call(self, function: Callable[[], object], label: str = "") -> object:
        """What `function` returns or `Raised`, when it is held to the limits of one call."""
        return self._run(label, function, [()])[0]

    def observe(self, case: Case) -> object:
        """A case's result, right or wrong."""
        if isinstance(case, Test):
            return self._suite().run_again(case.name, self)
        try:
            function = case.subject.bind(self.load())
        except MissingError as error:
            self.io.output.clear()
            return Raised(error)
        return self._run(case.subject, function, [case.arguments])[0]

    def result_or_error(self, case: Case) -> object:
        """The same, or else what importing the code `Raised`."""
        try:
            return self.observe(case)
        except CaseError as broken:
            return broken.result

    def result_of(self, case: Example, *, may_raise: bool) -> object:
        """The result for a test that judges it in its own way."""
        result = self.observe(case)
        if isinstance(result, Raised) and (self.halt or not may_raise):
            raise result.error
        if isinstance(result, Changed):
            raise CaseError(case, result, self.io.printed)
        return result

    def example(self, case: Example) -> None:
        if self.on_case:
            self.on_case(case.source)
        result = self.observe(case)
        if not fits(result, case.expected):
            raise CaseError(case, result, self.io.printed)
        if self.io.output:
            self.note_prints(case.source)

    def sweep(self, subject: Function, table: Table, patience: float | None) -> None:
        self.patience = patience or 0
        self.example(Example(subject, *table[0]))
        if self.on_case:
            self.on_case(f"{subject.name}(...)")
        function = subject.bind(self.load())
        start = 1
        while start < len(table):
            # Small batches first, so that a slow case is not followed by many more.
            calls, expected = zip(*table[start : start + min(start, BATCH)], strict=True)
            results = self._run(subject, function, calls)
            wrong = first_misfit(results, expected)
            if wrong is not None:
                case = Example(subject, calls[wrong], expected[wrong])
                if wrong < len(results) - 1 and not self.halt:
                    self.observe(case)  # For what it prints.
                raise CaseError(case, results[wrong], self.io.printed)
            start += len(results)
        self.patience = 0

    def run_program(self, typed: Sequence[str], args: Sequence[str], seed: int) -> ProgramRun:
        kata = self.program.kata
        run = ProgramRun(shlex.join(["python", kata.filename, *args]), unread=list(typed))
        self.program_runs.append(run)
        self.random.reseed(seed)
        run_as_a_program(self.importer, kata.name, args, run)
        return run

    def note_prints(self, source: str) -> None:
        if printed := self.io.printed:
            self.prints[source] = printed

    def _suite(self) -> "Suite":
        from katas.checking.running.suite import suite_of  # `kata play` needs no pytest.

        return self.suite or suite_of(self)

    def _run(
        self, subject: Function | str, function: Callable[..., object], calls: Sequence[Arguments]
    ) -> list[object]:
        """Every call runs in here. The results end early at an interruption.

        A sweep has tens of thousands of calls, so arguments are copied and compared a column at a
        time, which leaves little to do for each call.
        """
        columns = list(zip(*calls, strict=True))
        copies = list(map(_copied_column, columns))
        given = list(zip(*copies, strict=True)) or calls
        io, output, outer = self.io, self.io.output, self.running
        results: list[object] = []
        self.random.start_again()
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
        self.running = outer and (*outer,)  # A new one, so that no watchdog takes it for the last.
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
    return tuple(map(copied, column))


def copied(value: Any) -> Any:
    """Unlike `deepcopy`, this leaves other objects alone, whose copies may not equal them."""
    if type(value) is dict:
        return {key: copied(part) for key, part in value.items()}
    return type(value)(map(copied, value)) if type(value) in _CONTAINERS else value


def active_runner() -> Runner | None:
    handler = current_handler()
    return handler if isinstance(handler, Runner) else None


def _active_guard() -> Guard | None:
    return runner.guard if (runner := active_runner()) else None
