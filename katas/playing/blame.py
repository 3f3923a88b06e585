"""Which kata to look at, found by experiment and not from where an error happened to surface.

The learner's katas join the worked solutions one at a time, earliest first, until the fault shows.
Then each function of that kata is replaced in turn, to see whether that alone cures it.
"""

from collections.abc import Callable
from typing import NamedTuple

from katas.pack.course import Kata
from katas.playing.answers import Answer, WrongCall
from katas.playing.composition import Composition, Selection
from katas.verdict.data import Place

Trial = Callable[[Selection, Kata | None], Answer | None]
"""It imports a selection afresh, watching a kata, and gives the answer if the fault shows."""


class Culprit(NamedTuple):
    kata: Kata
    function: str | None = None
    place: Place | None = None  # Where that function begins.
    call: WrongCall | None = None


def blame(composition: Composition, fault: Answer, trial: Trial) -> Culprit | None:
    """If experiments would be slow, as on a hang, or show nothing, the failure's line decides."""
    file = fault.failure and fault.failure.place and fault.failure.place.file
    by_the_line = next((Culprit(k) for k in composition.course if k.filename == file), None)
    if fault.stopped and by_the_line:
        return by_the_line
    selection: Selection = {}
    # The learner's own shoe joins first, since every trial must be dealt the same cards.
    for name in sorted(composition.selection, key=lambda name: name != "shoe"):
        kata, selection = composition.course.find(name), selection | {name: []}
        if answer := trial(selection, kata):
            call = answer.wrong_call
            function = call.function if call else _cure(composition, kata, selection, trial)
            return Culprit(kata, function, _place(composition, kata, function), call)
    return by_the_line


def _cure(composition: Composition, kata: Kata, selection: Selection, trial: Trial) -> str | None:
    written = [name for part in composition.parts if part.kata == kata for name in part.written]
    cures = [name for name in written if not trial(selection | {kata.name: [name]}, None)]
    return cures[0] if len(cures) == 1 else None  # The wrong function is worse than none.


def _place(composition: Composition, kata: Kata, function: str | None) -> Place | None:
    source = composition.folder.source(kata.name)
    definition = source.functions.get(function) if source and function else None
    return source.place(definition.lineno) if source and definition else None
