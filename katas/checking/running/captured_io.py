"""Captured input and output: prints are recorded, and `input()` or an exit ends the call."""

import io
import os
import sys
from collections.abc import Container, Iterator
from contextlib import contextmanager
from typing import Any, NoReturn

from katas.verdict.data import Cause, Failure

MOST_PRINTED_BYTES = 2_000

ON_IMPORT = "This line runs as soon as the file is imported. Delete it, or put a `#` in front."
MAIN_GUARD = (
    "This line runs as soon as the file is imported. To stop that, call `main` under "
    '`if __name__ == "__main__":`.'
)


class Interruption(BaseException):
    """Ends the learner's code. It is no `Exception`, so that fewer `except` lines catch it."""


class AskedForInput(Interruption):
    """The code called `input()` or read standard input."""


class Exited(Interruption):
    """The code called `os._exit()`."""


class Stopped(Interruption):
    """The code passed a limit."""


def left_early(error: BaseException, *, importing: bool, has_main: bool = False) -> Failure:
    """The failure for `input()` or an exit."""
    if isinstance(error, AskedForInput):
        what = "Your code waits for `input()`, but nobody types during a check."
        instead, cause = (
            "A function gets all that it needs from its parameters.",
            Cause.ASKS_FOR_INPUT,
        )
    else:
        what = "Your code ends the whole program here, before there is an answer."
        instead, cause = "To leave a function, use `return`.", Cause.EXITS
    if importing:
        instead = MAIN_GUARD if has_main else ON_IMPORT
    return Failure(f"{what} {instead}", cause)


class CapturedIO:
    """`output` is the start of what was printed. `interruption` outlives any `except: pass`."""

    def __init__(self) -> None:
        self.muted: Container[str] = ()  # The modules whose prints are left out.
        self.output = bytearray()
        self.met_a_breakpoint = False
        self.interruption: Interruption | None = None

    @property
    def printed(self) -> str:
        cut = " … (the rest was cut)" if len(self.output) >= MOST_PRINTED_BYTES else ""
        return self.output.decode("utf-8", "replace") + cut

    def interrupt(self, interruption: Interruption) -> NoReturn:
        self.interruption = self.interruption or interruption
        raise interruption

    @contextmanager
    def in_place(self) -> Iterator[None]:
        before = sys.stdin, sys.stdout, sys.stderr, os._exit, os.system, sys.breakpointhook
        depth, pid, real_exit = sys.getrecursionlimit(), os.getpid(), os._exit

        def refuse_exit(status: int) -> NoReturn:
            if os.getpid() != pid:  # A process that the code started must be able to end.
                real_exit(status)
            self.interrupt(Exited())

        screen = io.TextIOWrapper(
            _Screen(self.output, self.muted),
            "utf-8",
            "backslashreplace",
            newline="\n",
            write_through=True,
        )
        sys.stdin, sys.stdout, sys.stderr = _NoKeyboard(self), screen, screen
        os._exit = refuse_exit
        os.system = lambda command: 1  # Beginners use it to clear the screen, which does no harm.
        sys.breakpointhook = lambda *_, **__: setattr(self, "met_a_breakpoint", True)
        try:
            yield
        finally:
            sys.stdin, sys.stdout, sys.stderr, os._exit, os.system, sys.breakpointhook = before
            sys.setrecursionlimit(depth)


class _Screen(io.BytesIO):
    def __init__(self, output: bytearray, muted: Container[str]) -> None:
        self._output = output
        self._muted = muted

    def write(self, data: Any) -> int:
        if sys._getframe(1).f_globals.get("__name__") not in self._muted:
            self._output += data[: MOST_PRINTED_BYTES - len(self._output)]
        return len(data)

    def close(self) -> None:
        """Stay open: a logger made at import keeps writing here in later rules."""


class _NoKeyboard(io.StringIO):
    def __init__(self, captured: CapturedIO) -> None:
        super().__init__()
        self._captured = captured

    def read(self, size: int | None = -1) -> NoReturn:
        self._captured.interrupt(AskedForInput())

    readline = readlines = __next__ = read

    def close(self) -> None:
        """Stay open: `exit()` closes standard input on its way out."""
