"""Which kata to look at, found by experiment and not from where an error happened to surface.

The learner's katas join the worked solutions one at a time, earliest first, until the fault shows.
Then each function of that kata is replaced in turn, to see whether that alone cures it.
"""

from collections.abc import Callable
from typing import NamedTuple

from katas.pack.course import Kata
from katas.playing.answers import WrongCall
from katas.playing.composition import Composition, Selection
from katas.playing.engine import Engine
from katas.playing.rounds import StackedRound
from katas.verdict.data import Failure, Place


class Culprit(NamedTuple):
    kata: Kata
    function: str | None = None
    place: Place | None = None  # Where that function begins.
    call: WrongCall | None = None


def blame(
    engine: Engine,
    composition: Composition,
    stacked: StackedRound | None = None,
    shows_fault: Callable[[], bool] = lambda: False,
) -> Culprit | None:
    """`shows_fault` tries the engine as it is then loaded. None means that it never did.

    With no round, the fault is that the engine cannot be imported.
    """
    selection: Selection = {}
    for kata in map(composition.course.find, composition.selection):
        selection = selection | {kata.name: []}
        if engine.load(selection).failure:
            return Culprit(kata)
        if stacked and shows_fault():
            return _narrow_down(engine, composition, kata, selection, stacked, shows_fault)
    return None


def _narrow_down(
    engine: Engine,
    composition: Composition,
    kata: Kata,
    selection: Selection,
    stacked: StackedRound,
    shows_fault: Callable[[], bool],
) -> Culprit:
    engine.choose(selection, watch=kata)
    if call := engine.play(stacked).wrong_call:
        return Culprit(kata, call.function, _place(composition, kata, call.function), call)
    written = [
        function for part in composition.parts if part.kata == kata for function in part.written
    ]
    cures = [
        function
        for function in written
        if not engine.load(selection | {kata.name: [function]}).failure and not shows_fault()
    ]
    if len(cures) != 1:  # Naming the wrong function is worse than naming none.
        return Culprit(kata)
    return Culprit(kata, cures[0], _place(composition, kata, cures[0]))


def where_it_stopped(composition: Composition, failure: Failure | None) -> Culprit | None:
    """For a hang, on which experiments would be slow, or where there is none to make."""
    kata = composition.kata_of(failure)
    return Culprit(kata) if kata else None


def _place(composition: Composition, kata: Kata, function: str) -> Place | None:
    source = composition.folder.source(kata.name)
    definition = source.functions.get(function) if source else None
    return source.place(definition.lineno) if source and definition else None
