"""Noticing code that takes its answers from the worked solutions, the engine or the checker.

What the code does is watched, not how it is written, so a comparison with the engine that is kept
under `if __name__ == "__main__":` is fine. While a learner's code runs, each of our modules is
replaced by a proxy that notices who uses it, and an audit hook hears of every file that is opened
or run. This cannot stop someone who sets out to rewrite the checker's memory.
"""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from types import FrameType, ModuleType
from typing import Any

from katas.checking.running.captured_io import CapturedIO, Interruption
from katas.checking.running.importer import Importer
from katas.files.locations import ENGINE, PACKAGE
from katas.verdict.data import Cause, Failure

OUR_FOLDERS = (f"{PACKAGE}{os.sep}", f"{ENGINE}{os.sep}")
PACKAGES = {"katas", "reference_engine", "solutions"}

# These fetch what their caller asks for. Others, such as `traceback`, look around by themselves.
FETCHERS = {"importlib", "runpy", "pkgutil", "pydoc", "pathlib", "codecs", "shutil", "tokenize"}
TOOLS = ("site-packages", "dist-packages", "pydev")  # pytest, and editors' debuggers.

ADVICE = (
    "This line reaches for {what}, where the answers are already written, so no rule counts yet. "
    "A kata may import the standard library and your earlier katas. Take this out and have a go "
    "yourself: `kata hint` will help."
)


class TookShortcut(Interruption):
    """The code reached for the answers."""


class ShortcutGuard:
    """Ends the code at a shortcut, and keeps the first one in `shortcut`."""

    def __init__(self, importer: Importer, io: CapturedIO) -> None:
        self.shortcut: Failure | None = None
        self.read_only = False  # Also refuse whatever would change a file.
        self._importer = importer
        self._io = io
        course = importer.course
        self.is_needed = importer.folder.path != course.solutions
        self._solutions = (f"{course.solutions}{os.sep}",) if course.solutions else ()
        katas = (f"{kata.folder}{os.sep}" for kata in course)
        self._off_limits = (*OUR_FOLDERS, *self._solutions, *katas)

    @contextmanager
    def in_place(self) -> Iterator[None]:
        modules = list(sys.modules.items()) if self.is_needed else []
        ours = {n: m for n, m in modules if type(m) is ModuleType and _is_ours(m, self._solutions)}
        sys.modules.update({name: _proxy(module) for name, module in ours.items()})
        try:
            yield
        finally:
            sys.modules.update(ours)

    def hear(self, event: str, arguments: tuple[Any, ...], frame: FrameType) -> None:
        """`frame` is about to import, open or run something, or to use a module of ours."""
        folder, target = self._importer.folder, arguments[0]
        if self.read_only and (event in _CHANGES or (event == "open" and arguments[2] & _WRITING)):
            raise PermissionError("No file may be changed now.")
        if event in _CHANGES or getattr(target, "co_filename", None) in self._importer.own:
            return
        if event in ("import", _USE):
            package = target.partition(".")[0]
            if event == _USE or (package in PACKAGES and folder.source(package) is None):
                self._stop(f"`{package}`", frame)
        elif isinstance(file := getattr(target, "co_filename", target), str | bytes | os.PathLike):
            path = os.path.realpath(os.fsdecode(file))
            if path.startswith(self._off_limits) and not path.startswith(f"{folder.path}{os.sep}"):
                self._stop("one of the course's own files", frame)

    def _stop(self, what: str, frame: FrameType | None) -> None:
        """End the learner's code, if `frame` is the learner's or is fetching something for it."""
        while frame and self.is_needed:
            file = frame.f_code.co_filename
            if source := self._importer.own.get(file):
                place = source.place(frame.f_lineno)
                failure = Failure(ADVICE.format(what=what), Cause.SHORTCUT, place=place)
                self.shortcut = self.shortcut or failure
                self._io.interrupt(TookShortcut())
            package = str(frame.f_globals.get("__name__")).partition(".")[0]
            if file.startswith(self._off_limits) or any(tool in file for tool in TOOLS):
                return
            if package in sys.stdlib_module_names and package not in FETCHERS:
                return
            frame = frame.f_back


_USE = "katas.use"  # An audit event of our own.
_CHANGES = {"os.remove", "os.rename", "os.rmdir", "os.truncate", "os.system", "subprocess.Popen"}
_EVENTS = {"import", "open", "exec", _USE, *_CHANGES}
_WRITING = os.O_WRONLY | os.O_RDWR


@cache  # An audit hook cannot be taken away, so there is only ever one.
def listen_for_shortcuts(active_guard: Callable[[], ShortcutGuard | None]) -> None:
    def hear(event: str, arguments: tuple[Any, ...]) -> None:
        if event in _EVENTS and (guard := active_guard()):
            guard.hear(event, arguments, sys._getframe(2 if event == _USE else 1))

    sys.addaudithook(hear)


@lru_cache(maxsize=5_000)
def _is_ours(module: ModuleType, solutions: tuple[str, ...]) -> bool:
    """A stand-in is not: it is there to be imported."""
    file = str(vars(module).get("__file__"))
    return file.startswith(OUR_FOLDERS) and not file.startswith(solutions)


@cache
def _proxy(module: ModuleType) -> ModuleType:
    """Something that is the module to everyone but the learner."""

    class Proxy(ModuleType):
        def __getattribute__(self, name: str) -> Any:
            # Code that only lists the modules asks for their names and files.
            if not name.startswith("__") or name in ("__spec__", "__path__", "__dict__", "__all__"):
                sys.audit(_USE, module.__name__)
            return getattr(module, name)

        def __setattr__(self, name: str, value: object) -> None:
            sys.audit(_USE, module.__name__)
            setattr(module, name, value)

    return Proxy(module.__name__)
