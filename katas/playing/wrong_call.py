"""Finding, inside a round, the one call of a kata's function that gives a wrong answer.

A beginner can do more with `hand_value(["ace", "ace"])` than with a whole round. So each call is
also made on the worked solution, as long as its arguments are plain enough to paste.
"""

from copy import deepcopy
from types import ModuleType
from typing import Any, NamedTuple

from katas.pack.course import Kata
from katas.pack.folder import CodeFolder
from katas.playing.composition import FUNCTIONS, Selection, worked_solution
from katas.playing.entry import ENGINE
from katas.playing.stand_ins import EngineImporter, Function
from katas.suite.expectations import fits
from katas.verdict.values import show


class WrongCall(NamedTuple):
    function: str
    source: str
    returned: str
    expected: str


class WatchingImporter(EngineImporter):
    """`wrong` is the first wrong call to return, so an inner one comes before its caller."""

    def __init__(self, folder: CodeFolder, selection: Selection, kata: Kata) -> None:
        super().__init__(kata.course, folder, selection)
        self.wrong: WrongCall | None = None
        self._kata = kata

    def _before_filling(self, module: ModuleType) -> None:
        # `play_round` takes plain data too, but that call is the round itself.
        if module.__name__ == self._kata.name != ENGINE:
            theirs, worked = vars(module), vars(ModuleType(module.__name__))
            exec(worked_solution(self._kata).code, worked)
            for name in theirs.keys() & FUNCTIONS.get(self._kata.name, ()):
                theirs[name] = self._watched(name, theirs[name], worked[name])

    def _watched(self, name: str, theirs: Function, worked: Function) -> Function:
        def watched(*arguments: object, **keywords: object) -> object:
            if self.wrong or keywords or not _is_plain(arguments):
                return theirs(*arguments, **keywords)
            given = deepcopy(arguments)
            returned = theirs(*arguments)
            try:
                expected = worked(*deepcopy(given))
            except Exception:  # The task promises nothing about a call like this one.
                return returned
            if not self.wrong and _is_plain(expected) and not fits(returned, expected):
                source = f"{name}({', '.join(map(show, given))})"
                self.wrong = WrongCall(name, source, show(returned), show(expected))
            return returned

        return watched


def _is_plain(value: Any) -> bool:
    if type(value) in (list, tuple):
        return len(value) <= 20 and all(map(_is_plain, value))
    return type(value) in (str, int, bool)
