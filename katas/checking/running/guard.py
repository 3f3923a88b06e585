"""Watching what a learner's code reaches for: the answers, and anything outside its folder.

What the code does is watched, not how it is written, so a comparison with the engine that is kept
under `if __name__ == "__main__":` is fine. While a learner's code runs, each of our modules is
replaced by a proxy that notices who uses it, and an audit hook hears of every file that is used.
What grading would not allow is refused in every check, so that the two agree. This cannot stop
someone who sets out to get round it: that is the job of `workers/sandbox.py`.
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
from katas.checking.running.scratch import Scratch, is_our_doing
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
OUTSIDE = (
    "This line uses {}, which is outside your code's folder. A check cannot allow that, and nor "
    "can grading. Keep the file beside your code, and give just its name."
)
NOT_IN_A_CHECK = (
    "This line {}. A check cannot allow that, and nor can grading. To keep it for yourself, indent "
    'it under `if __name__ == "__main__":`.'
)

# Audit events. Those that change files come with the places of their paths among the arguments.
_USE = "katas.use"  # One of our own.
_CHANGES = {
    **dict.fromkeys(("os.remove", "os.rmdir", "os.mkdir", "os.truncate", "os.chmod"), (0,)),
    **dict.fromkeys(("os.chown", "os.utime", "os.setxattr", "shutil.rmtree"), (0,)),
    **dict.fromkeys(("os.rename", "os.link", "os.symlink"), (0, 1)),
    "sqlite3.connect": (0,),
}
_READS = ("open", "os.listdir", "os.scandir")
_REFUSED = {
    **dict.fromkeys(
        ("subprocess.Popen", "os.exec", "os.spawn", "os.posix_spawn", "os.fork", "os.startfile"),
        "starts another program",
    ),
    **dict.fromkeys(("socket.getaddrinfo", "socket.connect", "socket.sendto"), "uses the network"),
}
_EVENTS = {"import", "exec", _USE, *_CHANGES, *_READS, *_REFUSED}
_WRITING = os.O_WRONLY | os.O_RDWR | os.O_TRUNC | os.O_CREAT


class TookShortcut(Interruption):
    """The code reached for the answers."""


class NotAllowedError(PermissionError):
    """The code reached outside its folder. The message is for the learner."""


class Guard:
    """Ends the code at a shortcut, and keeps the first one in `shortcut`.

    With a `scratch`, it also keeps the code inside that, and notes there which files are used.
    """

    def __init__(self, importer: Importer, io: CapturedIO) -> None:
        self.shortcut: Failure | None = None
        self.scratch: Scratch | None = None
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
        """`frame` is about to import, run or use something."""
        target = arguments[0] if arguments else None
        if event in ("import", _USE):
            package = str(target).partition(".")[0]
            if event == _USE or (package in PACKAGES and not self._importer.folder.source(package)):
                self._stop(f"`{package}`", frame)
        elif event == "exec":
            if (file := getattr(target, "co_filename", "<")) not in self._importer.own:
                self._stop_at_the_answers(_real_path(file), frame)
        elif event in _REFUSED:
            # On Windows, `asyncio` connects a pair of sockets to talk to itself.
            if self.scratch and self._is_behind(frame) and "socketpair" not in frame.f_code.co_name:
                raise NotAllowedError(NOT_IN_A_CHECK.format(_REFUSED[event]))
        else:
            changing = event in _CHANGES or (event == "open" and bool(arguments[2] & _WRITING))
            for place in _CHANGES.get(event, (0,)):
                self._hear_of_a_file(arguments[place], frame, changing=changing)

    def _hear_of_a_file(self, file: object, frame: FrameType, *, changing: bool) -> None:
        if not isinstance(file, str | bytes | os.PathLike) or file in (os.devnull, ":memory:"):
            return
        path = _real_path(file)
        if self.scratch and self.scratch.note(path, changing=changing):
            return
        self._stop_at_the_answers(path, frame)
        if changing:
            is_refused = self._is_behind(frame)
        else:  # A library may read whatever it needs for itself.
            is_refused = self._asker(frame, FETCHERS - {"importlib", "pkgutil"}) is not None
        if self.scratch and is_refused:
            raise NotAllowedError(OUTSIDE.format(os.fsdecode(file)))

    def _stop_at_the_answers(self, path: str, frame: FrameType) -> None:
        is_own = path.startswith(f"{self._importer.folder.path}{os.sep}")
        if path.startswith(self._off_limits) and not is_own:
            self._stop("one of the course's own files", frame)

    def _stop(self, what: str, frame: FrameType) -> None:
        if self.is_needed and (asker := self._asker(frame, FETCHERS)):
            place = self._importer.own[asker.f_code.co_filename].place(asker.f_lineno)
            failure = Failure(ADVICE.format(what=what), Cause.SHORTCUT, place=place)
            self.shortcut = self.shortcut or failure
            self._io.interrupt(TookShortcut())

    def _asker(self, frame: FrameType | None, fetchers: set[str]) -> FrameType | None:
        """The learner's frame, if `frame` is that or is fetching something for it."""
        while frame and (file := frame.f_code.co_filename) not in self._importer.own:
            package = str(frame.f_globals.get("__name__")).partition(".")[0]
            if file.startswith(self._off_limits) or any(tool in file for tool in TOOLS):
                return None
            if package in sys.stdlib_module_names and package not in fetchers:
                return None
            frame = frame.f_back
        return frame

    def _is_behind(self, frame: FrameType | None) -> bool:
        """Whether the learner's code led here, by any way, rather than a test or the checker."""
        while frame and (file := frame.f_code.co_filename) not in self._importer.own:
            if file.startswith(OUR_FOLDERS) or "pydev" in file:
                return False
            frame = frame.f_back
        return True


def _real_path(file: str | bytes | os.PathLike[str]) -> str:
    return os.path.realpath(os.fsdecode(file).replace("\0", ""))


@cache  # An audit hook cannot be taken away, so there is only ever one.
def listen(active_guard: Callable[[], Guard | None]) -> None:
    def hear(event: str, arguments: tuple[Any, ...]) -> None:
        if event in _EVENTS and not is_our_doing.get() and (guard := active_guard()):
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
