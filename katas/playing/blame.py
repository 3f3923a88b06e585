"""Which kata to look at, found by experiment and not from where an error happened to surface.

The learner's katas join the worked solutions one at a time, earliest first, until the fault shows.
Then each function of that kata is replaced in turn, to see whether that alone cures it.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from katas.pack.course import Course, Kata
from katas.playing.composition import Composition, Selection
from katas.playing.engine import Engine
from katas.playing.rounds import StackedRound
from katas.playing.wrong_call import WrongCall
from katas.verdict.data import Failure, Place


class Culprit(NamedTuple):
    kata: Kata
    function: str | None = None
    place: Place | None = None  # Where that function begins.
    call: WrongCall | None = None


def blame(
    engine: Engine, composition: Composition, stacked: StackedRound, shows_fault: Callable[[], bool]
) -> Culprit | None:
    """`shows_fault` tries the engine as it is then loaded. None means that it never did."""
    for kata, selection in _one_more_each_time(composition):
        if engine.load(selection).failure:
            return Culprit(kata)
        if shows_fault():
            return _narrow_down(engine, composition, kata, selection, stacked, shows_fault)
    return None


def blame_import(
    engine: Engine, composition: Composition, failure: Failure | None
) -> Culprit | None:
    """The kata that keeps the engine from being imported."""
    broken = (
        kata
        for kata, selection in _one_more_each_time(composition)
        if engine.load(selection).failure
    )
    return where_it_stopped(composition.course, failure) or next(map(Culprit, broken), None)


def _one_more_each_time(composition: Composition) -> Iterator[tuple[Kata, Selection]]:
    selection: Selection = {}
    for name in composition.selection:
        selection = selection | {name: []}
        yield composition.course.find(name), selection


def _narrow_down(
    engine: Engine,
    composition: Composition,
    kata: Kata,
    selection: Selection,
    stacked: StackedRound,
    shows_fault: Callable[[], bool],
) -> Culprit:
    if call := engine.wrong_call(selection, kata, stacked):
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


def where_it_stopped(course: Course, failure: Failure | None) -> Culprit | None:
    """The kata whose line is in the failure: for a hang, on which experiments would be slow."""
    file = failure and failure.place and failure.place.file
    return next((Culprit(kata) for kata in course if kata.filename == file), None)


def _place(composition: Composition, kata: Kata, function: str) -> Place | None:
    source = composition.folder.source(kata.name)
    definition = source.functions.get(function) if source else None
    return source.place(definition.lineno) if source and definition else None
