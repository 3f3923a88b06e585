"""Running a kata's file as `python` would, with lines typed into it."""

import io
import sys
import time
from collections.abc import Sequence
from types import ModuleType

from katas.checking.running.captured_io import Interruption
from katas.checking.running.importer import Importer
from katas.suite.programs import ProgramRun

MOST_CHARACTERS = 1_000_000
MOST_READS_AT_THE_END = 20  # Code that catches the EOFError and asks again would ask for ever.


class AskedForMore(Interruption):
    """The program went on asking after it had been given every line."""


def run_as_a_program(importer: Importer, name: str, args: Sequence[str], run: ProgramRun) -> None:
    """Type `run.unread` into it, and fill `run` in. Only an interruption of ours is raised."""
    printed, shown, main = _Output(), _Output(), ModuleType("__main__")
    keyboard = _Keyboard(run, printed, shown)
    before = sys.stdin, sys.stdout, sys.stderr, sys.argv, time.sleep, sys.modules["__main__"]
    sys.stdin, sys.stdout, sys.stderr = keyboard, _Output(printed, shown), shown
    sys.argv, time.sleep, sys.modules["__main__"] = [f"{name}.py", *args], _no_wait, main
    try:
        with importer.afresh():
            importer.run(name, main)
    except SystemExit as leaving:
        run.exit_code = leaving.code if isinstance(leaving.code, int) else int(bool(leaving.code))
        if leaving.code and not isinstance(leaving.code, int):
            shown.write(f"{leaving.code}\n")
    except (Exception, AskedForMore) as error:
        run.error = error
    finally:
        sys.stdin, sys.stdout, sys.stderr, sys.argv, time.sleep, sys.modules["__main__"] = before
        run.printed, run.transcript = printed.getvalue(), shown.getvalue()


def _no_wait(seconds: object) -> None:
    """Nobody is watching."""


class _Output(io.StringIO):
    """It keeps the start of what is written, and passes that on to any `copies`."""

    def __init__(self, *copies: "_Output") -> None:
        super().__init__()
        self._copies = copies

    def write(self, text: str) -> int:
        if self.tell() < MOST_CHARACTERS:
            super().write(text)
            for copy in self._copies:
                copy.write(text)
        return len(text)


class _Keyboard(io.StringIO):
    def __init__(self, run: ProgramRun, printed: _Output, shown: _Output) -> None:
        super().__init__()
        self._run = run
        self._printed = printed
        self._shown = shown
        self._reads_at_the_end = 0

    def readline(self, size: int = -1) -> str:  # type: ignore[override]
        if not self._run.unread:
            self._reads_at_the_end += 1
            if self._reads_at_the_end > MOST_READS_AT_THE_END:
                raise AskedForMore
            return ""
        self._run.typed.append(line := self._run.unread.pop(0))
        self._run.typed_at.append(self._printed.tell())
        self._shown.write(f"{line}\n")
        return f"{line}\n"

    def read(self, size: int | None = -1) -> str:
        return "".join(iter(self.readline, ""))
