"""Noticing code that takes its answers from the worked solutions, the engine or the checker.

What the code does is watched, not how it is written, so a comparison with the engine that is kept
under `if __name__ == "__main__":` is fine. While a learner's code runs, each of our modules is
replaced by a tripwire, and an audit hook hears of every file that is opened or run. This stops
the ordinary ways round. It cannot stop someone who sets out to rewrite the checker's memory.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from types import FrameType, ModuleType
from typing import Any

from katas.checking.modules import Modules
from katas.checking.surroundings import Interruption, Surroundings
from katas.checking.verdict import Failure
from katas.locations import ENGINE, PACKAGE, SOLUTIONS

OFF_LIMITS = tuple(f"{folder}{os.sep}" for folder in (PACKAGE, ENGINE, SOLUTIONS))
PACKAGES = {"katas", "reference_engine", "solutions"}

# These fetch what their caller asks for. Others, such as `traceback`, look around by themselves.
MESSENGERS = {"importlib", "runpy", "pkgutil", "pydoc", "pathlib", "codecs", "shutil", "tokenize"}
TOOLS = ("site-packages", "dist-packages", "pydev")  # pytest, and editors' debuggers.

ADVICE = (
    "This line reaches for {what}, where the answers are already written, so no rule counts yet. "
    "A kata may import the standard library and your earlier katas. Take this out and have a go "
    "yourself: `kata hint` will help."
)

_watched: list[tuple[Modules, Surroundings]] = []


class TookShortcut(Interruption):
    """The code reached for the answers."""


@contextmanager
def watching(modules: Modules, surroundings: Surroundings) -> Iterator[None]:
    """While this lasts, a shortcut ends the code and is kept in `surroundings.shortcut`."""
    if modules.folder.path == SOLUTIONS:
        yield
        return
    _listen()
    ours = {name: module for name, module in list(sys.modules.items()) if _is_ours(module)}
    sys.modules.update({name: _tripwire(module) for name, module in ours.items()})
    _watched.append((modules, surroundings))
    try:
        yield
    finally:
        _watched.pop()
        sys.modules.update(ours)


def _is_ours(module: object) -> bool:
    """A stand-in is not: it is there to be imported."""
    file = str(vars(module).get("__file__")) if type(module) is ModuleType else ""
    return file.startswith(OFF_LIMITS) and not file.startswith(f"{SOLUTIONS}{os.sep}")


@cache
def _tripwire(module: ModuleType) -> ModuleType:
    """Something that is the module to everyone but the learner."""

    class Tripwire(ModuleType):
        def __getattribute__(self, name: str) -> Any:
            # Code that only lists the modules asks for their names and files.
            if not name.startswith("__") or name in ("__spec__", "__path__", "__dict__", "__all__"):
                _trip(f"`{module.__name__.partition('.')[0]}`", sys._getframe(1))
            return getattr(module, name)

        def __setattr__(self, name: str, value: object) -> None:
            _trip(f"`{module.__name__.partition('.')[0]}`", sys._getframe(1))
            setattr(module, name, value)

    return Tripwire(module.__name__)


@cache
def _listen() -> None:
    """An audit hook cannot be taken away, so there is only ever one."""
    sys.addaudithook(_hear)


def _hear(event: str, arguments: tuple[Any, ...]) -> None:
    if event not in ("import", "open", "exec") or not _watched:
        return
    folder, target = _watched[-1][0].folder, arguments[0]
    if event == "import":
        package = target.partition(".")[0]
        if package in PACKAGES and folder.source(package) is None:
            _trip(f"`{package}`", sys._getframe(1))
        return
    file = getattr(target, "co_filename", target)
    if isinstance(file, str | bytes | os.PathLike):
        path = os.path.realpath(os.fsdecode(file))
        if path.startswith(OFF_LIMITS) and not path.startswith(f"{folder.path}{os.sep}"):
            _trip("one of the course's own files", sys._getframe(1))


def _trip(what: str, frame: FrameType | None) -> None:
    """End the learner's code, if `frame` is the learner's or is running an errand for it."""
    while frame and _watched:
        modules, surroundings = _watched[-1]
        file = frame.f_code.co_filename
        if file in modules.own:
            place = modules.own[file].place(frame.f_lineno)
            failure = Failure(ADVICE.format(what=what), place=place, shortcut=True)
            surroundings.shortcut = surroundings.shortcut or failure
            surroundings.interrupt(TookShortcut())
        package = str(frame.f_globals.get("__name__")).partition(".")[0]
        if file.startswith(OFF_LIMITS) or any(tool in file for tool in TOOLS):
            return
        if package in sys.stdlib_module_names and package not in MESSENGERS:
            return
        frame = frame.f_back
