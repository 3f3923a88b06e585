"""Checking later katas on a second processor, while the earlier ones are still being checked."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from queue import SimpleQueue
from threading import Lock, Thread

from katas.pack.program import Program
from katas.verdict.data import Verdict


class LookAhead:
    """It works back from the last program, and keeps only passes.

    Each program has guessed which earlier katas pass. If it was wrong, nobody asks for that one.
    """

    def __init__(
        self, programs: Iterable[Program], verdicts: Callable[[Program], Iterator[Verdict]]
    ) -> None:
        self._waiting = {_key(program): program for program in programs}
        self._begun: dict[object, SimpleQueue[Verdict | None]] = {}
        self._lock = Lock()
        Thread(target=self._work, args=[verdicts], daemon=True).start()

    def passed(self, program: Program) -> Verdict | None:
        """This waits if the program is being checked. With None, the caller must check it."""
        with self._lock:
            self._waiting.pop(_key(program), None)
            result = self._begun.pop(_key(program), None)
        return result.get() if result else None

    def _work(self, verdicts: Callable[[Program], Iterator[Verdict]]) -> None:
        while True:
            with self._lock:
                if not self._waiting:
                    return
                key, program = self._waiting.popitem()
                result = self._begun[key] = SimpleQueue()
            verdict = None
            with suppress(Exception):  # Whoever needs this verdict will meet the error again.
                for each in verdicts(program):
                    if not each.passed:
                        break
                    verdict = each
            result.put(verdict)


def _key(program: Program) -> object:
    return program.kata, program.fingerprint, program.trusted
