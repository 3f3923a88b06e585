"""A learner's code with its stand-ins, to call from Python's prompt."""

from contextlib import ExitStack
from pathlib import Path
from typing import Any

from katas.checking.running.importer import Importer
from katas.learning.own_course import remembered_course
from katas.pack.course import built_in_course
from katas.pack.folder import CodeFolder
from katas.playing import entry
from katas.playing.composition import Composition, worked_solution
from katas.playing.stand_ins import EngineImporter
from katas.playing.wrong_call import Function

__all__ = ["load_engine", "stand_in"]


def load_engine(folder: str | Path = ".") -> Function:
    """The folder's `play_round`, stand-ins and all, for Python's prompt or a debugger.

    It runs in this process, so an error is an ordinary traceback and nothing stops a loop.
    """
    composition = Composition.of(built_in_course(), CodeFolder(Path(folder)))
    importer = EngineImporter(composition.course, composition.folder, composition.selection)

    def play_round(*arguments: Any) -> object:
        with importer.importable():
            return entry.play_round(*arguments)

    return play_round


def stand_in(*numbers: int) -> None:
    """From now on, importing one of these katas gives its worked solution, as in a check."""
    course = remembered_course(Path())
    worked = {kata.name: worked_solution(kata) for kata in map(course.find, map(str, numbers))}
    _for_good.enter_context(Importer(CodeFolder(Path()), course, worked).importable())


_for_good = ExitStack()
