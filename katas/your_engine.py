"""The engine that `kata play` runs, for a learner to call from Python."""

from pathlib import Path
from typing import Any

from katas.checking.folder import CodeFolder
from katas.learning.playing import entry
from katas.learning.playing.lineup import Lineup
from katas.learning.playing.stand_ins import EngineModules, Function

__all__ = ["load_engine"]


def load_engine(folder: str | Path = ".") -> Function:
    """The folder's `play_round`, stand-ins and all, for Python's prompt or a debugger.

    It runs in this process, so an error is an ordinary traceback and nothing stops a loop.
    """
    lineup = Lineup.of(CodeFolder(Path(folder)))
    modules = EngineModules(lineup.folder, lineup.cast)

    def play_round(*arguments: Any) -> object:
        with modules.importable():
            return entry.play_round(*arguments)

    return play_round
