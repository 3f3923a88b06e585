"""What the learner's code finds around it: a screen that records, no keyboard and no way out."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NoReturn

from katas.checking.verdict import Failure

MOST_PRINTED_BYTES = 2_000


class Interruption(BaseException):
    """Ends the learner's code. It is no `Exception`, so that fewer `except` lines catch it."""


class AskedForInput(Interruption):
    """The code called `input()` or read standard input."""


class Exited(Interruption):
    """The code called `os._exit()`."""


class Stopped(Interruption):
    """The code passed a limit."""


class Surroundings:
    """`printed` is the start of what was printed. `interruption` outlives any `except: pass`."""

    def __init__(self) -> None:
        self.printed = bytearray()
        self.interruption: Interruption | None = None
        self.shortcut: Failure | None = None  # The first time that it reached for the answers.

    def interrupt(self, interruption: Interruption) -> NoReturn:
        self.interruption = self.interruption or interruption
        raise interruption

    @contextmanager
    def in_place(self) -> Iterator[None]:
        before = sys.stdin, sys.stdout, sys.stderr, os._exit
        depth, pid, real_exit = sys.getrecursionlimit(), os.getpid(), os._exit

        def refuse_exit(status: int) -> NoReturn:
            if os.getpid() != pid:  # A process that the code started must be able to end.
                real_exit(status)
            self.interrupt(Exited())

        screen = io.TextIOWrapper(
            _Screen(self), "utf-8", "backslashreplace", newline="\n", write_through=True
        )
        sys.stdin, sys.stdout, sys.stderr = _NoKeyboard(self), screen, screen
        os._exit = refuse_exit
        try:
            yield
        finally:
            sys.stdin, sys.stdout, sys.stderr, os._exit = before
            sys.setrecursionlimit(depth)


class _Screen(io.BytesIO):
    def __init__(self, surroundings: Surroundings) -> None:
        self._printed = surroundings.printed

    def write(self, data: Any) -> int:
        self._printed += data[: MOST_PRINTED_BYTES - len(self._printed)]
        return len(data)

    def close(self) -> None:
        """Stay open: a logger made at import keeps writing here in later rules."""


class _NoKeyboard(io.StringIO):
    def __init__(self, surroundings: Surroundings) -> None:
        super().__init__()
        self._surroundings = surroundings

    def read(self, size: int | None = -1) -> NoReturn:
        self._surroundings.interrupt(AskedForInput())

    readline = readlines = __next__ = read

    def close(self) -> None:
        """Stay open: `exit()` closes standard input on its way out."""
