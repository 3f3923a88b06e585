"""The engine that `kata play` runs, for a learner to call from Python."""

from pathlib import Path
from typing import Any

from katas.pack.course import built_in_course
from katas.pack.folder import CodeFolder
from katas.playing import entry
from katas.playing.composition import Composition
from katas.playing.stand_ins import EngineImporter, Function

__all__ = ["load_engine"]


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
