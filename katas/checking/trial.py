"""Trying cases on one program: a learner's module, or a known mistake."""

import math
import time
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from types import ModuleType

from katas.checking.cases import Arguments, Case, MissingError, Subject, Table
from katas.checking.catalog import Kata
from katas.checking.folder import CodeFolder
from katas.checking.luck import Luck
from katas.checking.modules import Modules
from katas.checking.results import Changed, Raised, behaviour, first_misfit, fits
from katas.checking.shortcuts import watching
from katas.checking.surroundings import Surroundings
from katas.checking.verdict import Failure

BATCH = 250

trials: list["Trial"] = []  # The last one is under way.


class BrokenError(AssertionError):
    """A case did not give what its rule expects. There is no case if importing failed."""

    def __init__(self, case: Case | None, result: object, printed: str) -> None:
        super().__init__(case.source if case else "import")
        self.case = case
        self.result = result
        self.printed = printed
        # Noted now, since the result may be a list that the code goes on to change.
        self.behaviour = behaviour(result, case.expected) if case else ""


class Trial:
    """One fresh import of a kata's module, and the cases tried on it.

    A watchdog may read `running` and `stint` from another thread, and set `halt` to end the trial.
    """

    def __init__(self, folder: CodeFolder, kata: Kata, trusted: Collection[str] = ()) -> None:
        self.kata = kata
        self.trusted = trusted
        self.modules = Modules(folder, kata, trusted)
        self.surroundings = Surroundings()
        # The subject and arguments of the call under way. Importing has no subject.
        self.running: tuple[Subject | None, Arguments] | None = None
        self.stint = object()  # A new one each time that the trial gets under way.
        self.halt: Failure | None = None
        self._luck = Luck()
        self._module: ModuleType | None = None

    def afresh(self) -> "Trial":
        """The same code, with no memory of the calls made so far."""
        return Trial(self.modules.folder, self.kata, self.trusted)

    @property
    def printed(self) -> str:
        """What the latest call printed."""
        return self.surroundings.printed.decode("utf-8", "replace")

    @contextmanager
    def under_way(self) -> Iterator[None]:
        with (
            self.modules.importable(),
            self.surroundings.in_place(),
            self._luck.in_place(),
            watching(self.modules, self.surroundings),
        ):
            self.stint = object()
            trials.append(self)
            try:
                yield
            finally:
                trials.pop()

    def load(self) -> ModuleType:
        """Import the kata's module, once."""
        if self._module is None:
            [result] = self._run(None, import_module, [(self.kata.name,)])
            if not isinstance(result, ModuleType):
                raise BrokenError(None, result, self.printed)
            self._module = result
        return self._module

    def observe(self, case: Case) -> object:
        """A case's result, right or wrong."""
        try:
            function = case.subject.bind(self.load())
        except MissingError as error:
            self.surroundings.printed.clear()
            return Raised(error)
        return self._run(case.subject, function, [case.arguments])[0]

    def example(self, case: Case) -> None:
        result = self.observe(case)
        if not fits(result, case.expected):
            raise BrokenError(case, result, self.printed)

    def sweep(self, subject: Subject, table: Table, patience: float | None) -> None:
        self.example(Case(subject, *table[0]))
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
                raise BrokenError(case, results[wrong], self.printed)
            start += len(results)

    def _run(
        self, subject: Subject | None, function: Callable[..., object], calls: Sequence[Arguments]
    ) -> list[object]:
        """Every line of the learner's code runs in here. The results end early at an interruption.

        A sweep has tens of thousands of calls, so lists are copied and compared a column at a
        time, which leaves little to do for each call.
        """
        columns = list(zip(*calls, strict=True))
        copies = [tuple(map(list.copy, c)) if type(c[0]) is list else c for c in columns]
        given = list(zip(*copies, strict=True)) or calls
        surroundings, printed = self.surroundings, self.surroundings.printed
        results: list[object] = []
        self._luck.start_again()
        for arguments in given:
            if printed:
                printed.clear()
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
            if surroundings.interruption or (type(result) is Raised and result.is_grave):
                break
        if copies != columns:
            for i, (before, after) in enumerate(zip(calls, given, strict=True)):
                if before != after:
                    position = next(p for p, value in enumerate(after) if value != before[p])
                    results[i] = Changed(position, before[position], after[position])
        if surroundings.interruption:
            results[-1], surroundings.interruption = Raised(surroundings.interruption), None
        return results
