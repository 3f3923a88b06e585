"""Which kata to look at, found by experiment and not from where an error happened to surface.

The learner's katas join the worked solutions one at a time, earliest first, until the fault shows.
Then each function of that kata is replaced in turn, to see whether that alone cures it.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from katas.pack.course import Kata
from katas.playing.answers import Answer, WrongCall
from katas.playing.composition import Composition, Selection
from katas.verdict.blocks import Block, failure_blocks
from katas.verdict.data import Failure, Place


class Culprit(NamedTuple):
    kata: Kata
    function: str | None = None
    place: Place | None = None  # Where that function begins.
    call: WrongCall | None = None


def blame(
    composition: Composition,
    fault: Answer,
    choose: Callable[[Selection, Kata | None], None],
    trial: Callable[[], Answer | None],
) -> Culprit | None:
    """`choose` has an engine import afresh, and `trial` gives its answer if the fault shows.

    If experiments would be slow, as on a hang, or show nothing, the failure's line decides.
    """
    file = fault.failure and fault.failure.place and fault.failure.place.file
    by_the_line = next((Culprit(k) for k in composition.course if k.filename == file), None)
    if fault.stopped and by_the_line:
        return by_the_line

    def cure(kata: Kata, selection: Selection) -> str | None:
        cures = []
        for name in (n for part in composition.parts if part.kata == kata for n in part.written):
            choose(selection | {kata.name: [name]}, None)
            if not trial():
                cures.append(name)
        return cures[0] if len(cures) == 1 else None  # The wrong function is worse than none.

    selection: Selection = {}
    # The learner's own shoe joins first, since every trial must be dealt the same cards.
    for name in sorted(composition.selection, key=lambda name: name != "shoe"):
        kata, selection = composition.course.find(name), selection | {name: []}
        choose(selection, kata)
        if answer := trial():
            call = answer.wrong_call
            function = call.function if call else cure(kata, selection)
            return Culprit(kata, function, _place(composition, kata, function), call)
    return by_the_line


def fault_blocks(failure: Failure, culprit: Culprit | None) -> list[Block]:
    """A failure with no line of its own points at the culprit's function."""
    place = failure.place or (culprit.place if culprit else None)
    return failure_blocks(replace(failure, case="", place=place))


def _place(composition: Composition, kata: Kata, function: str | None) -> Place | None:
    source = composition.folder.source(kata.name)
    definition = source.functions.get(function) if source and function else None
    return source.place(definition.lineno) if source and definition else None
