"""Which kata to look at, found by experiment and not from where an error happened to surface.

The learner's katas join the worked solutions one at a time, earliest first, until the fault shows.
Then each function of that kata is replaced in turn, to see whether that alone cures it.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from katas.checking.catalog import Kata, course, find_kata
from katas.checking.verdict import Failure, Place
from katas.learning.playing.engine import Engine
from katas.learning.playing.lineup import Cast, Lineup, functions_in
from katas.learning.playing.rounds import Stacked
from katas.learning.playing.wrong_call import WrongCall


class Culprit(NamedTuple):
    kata: Kata
    function: str | None = None
    place: Place | None = None  # Where that function begins.
    call: WrongCall | None = None


def blame(
    engine: Engine, lineup: Lineup, stacked: Stacked, shows_fault: Callable[[], bool]
) -> Culprit | None:
    """`shows_fault` tries the engine as it is then loaded. None means that it never did."""
    for kata, cast in _one_more_each_time(lineup):
        if engine.load(cast).failure:
            return Culprit(kata)
        if shows_fault():
            return _narrow_down(engine, lineup, kata, cast, stacked, shows_fault)
    return None


def blame_import(engine: Engine, lineup: Lineup, failure: Failure | None) -> Culprit | None:
    """The kata that keeps the engine from being imported."""
    broken = (kata for kata, cast in _one_more_each_time(lineup) if engine.load(cast).failure)
    return where_it_stopped(failure) or next(map(Culprit, broken), None)


def _one_more_each_time(lineup: Lineup) -> Iterator[tuple[Kata, Cast]]:
    cast: Cast = {}
    for name in lineup.cast:
        cast = cast | {name: []}
        yield find_kata(name), cast


def _narrow_down(
    engine: Engine,
    lineup: Lineup,
    kata: Kata,
    cast: Cast,
    stacked: Stacked,
    shows_fault: Callable[[], bool],
) -> Culprit:
    if call := engine.wrong_call(cast, kata, stacked):
        return Culprit(kata, call.function, _place(lineup, kata, call.function), call)
    written = [function for part in lineup.parts if part.kata == kata for function in part.written]
    cures = [
        function
        for function in written
        if not engine.load(cast | {kata.name: [function]}).failure and not shows_fault()
    ]
    if len(cures) != 1:  # Naming the wrong function is worse than naming none.
        return Culprit(kata)
    return Culprit(kata, cures[0], _place(lineup, kata, cures[0]))


def where_it_stopped(failure: Failure | None) -> Culprit | None:
    """The kata whose line is in the failure: for a hang, on which experiments would be slow."""
    file = failure and failure.place and failure.place.file
    return next((Culprit(kata) for kata in course() if kata.filename == file), None)


def _place(lineup: Lineup, kata: Kata, function: str) -> Place | None:
    source = lineup.folder.source(kata.name)
    definition = functions_in(source).get(function) if source else None
    return source.place(definition.lineno) if source and definition else None
