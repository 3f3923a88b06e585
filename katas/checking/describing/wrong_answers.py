"""A result that is not what was expected: how it differs, and where it came from."""

import ast
import dis
import inspect
import sys
from dataclasses import replace
from functools import partial
from pathlib import Path
from types import FrameType

from katas.checking.describing.differences import compared
from katas.checking.describing.exceptions import describe_error, error_text
from katas.checking.describing.in_words import how_it_differs, wrong_kind
from katas.checking.describing.shown import Shown
from katas.checking.running.runner import Case, Runner, Test
from katas.pack.program import Program
from katas.suite.expectations import ANY, Changed, Raised, Raises, fits
from katas.verdict.data import Cause, Failure, Place, Value
from katas.verdict.values import show

REMEMBERS = (
    "This call gives the right answer when it is the first, but not after other calls. Your code "
    "remembers something between calls: look for a variable outside the function that it changes, "
    "or a default such as `hand=[]`, which every call shares."
)
OVERWRITTEN = (
    "This call gave the right answer, and the next call changed it: both returned the very same "
    "list. Make a new one in each call. A default such as `hand=[]` is made only once."
)
PRINTS = (
    "Your function prints, but returns nothing, so its caller gets None. `print` only shows a "
    "value on the screen. Hand it back with `return`."
)
RETURNED = "It returned here:"
RAN_OUT = "The function ended after this line:"
GAVE_NONE = "The last line gave None. Does a function end without returning a value?"


def describe_result(shown: Shown, case: Case, printed: str, runner: Runner) -> Failure:
    if isinstance(shown.result, Raised):
        failure = describe_error(shown.result.error, runner, shown)
        if shown.expected is not ANY:
            expected = Value("expected", show(shown.expected), is_right=True)
            failure = replace(failure, values=(*failure.values, expected))
    else:
        failure = _wrong_answer(shown, case, printed, runner)
    if _may_come_from_a_lost_answer(shown):
        _, place = _retrace(case, runner.again(), only_lost_answers=True)
        if place:
            why, cause = _gave_none(printed)
            failure = replace(failure, explanation=why, cause=cause)
            if not failure.variables:
                failure = replace(failure, place=place, happened=_ending(place))
    return failure


def _may_come_from_a_lost_answer(shown: Shown) -> bool:
    """Whether the case met a None that it did not expect."""
    if isinstance(shown.result, Raised):
        return "NoneType" in error_text(shown.result.error)
    return shown.is_script and show(shown.result).count("None") > show(shown.expected).count("None")


def _wrong_answer(shown: Shown, case: Case, printed: str, runner: Runner) -> Failure:
    result, expected = shown.result, shown.expected
    if isinstance(result, Changed):
        kind = type(result.before).__name__
        return Failure(
            f"Your code changed a {kind} that it was given, and its caller still needs that "
            f"{kind}. Work on a copy: `{kind}(...)` makes one.",
            topic="changing an argument",
            values=(
                Value("was given", show(result.before)),
                Value("left it as", show(result.after)),
            ),
        )
    if not isinstance(case, Test) and fits(result, expected):  # It did not when it was judged.
        return Failure(OVERWRITTEN)
    first_time, place = _retrace(case, runner.again(), is_script=shown.is_script)
    failure = Failure(values=compared(shown))
    if fits(first_time, case.expected):
        return replace(failure, explanation=REMEMBERS, topic="remembering between calls")
    if result is None and not isinstance(expected, Raises):
        why, cause = (GAVE_NONE, Cause.OTHER) if shown.is_script else _gave_none(printed)
        return replace(failure, explanation=why, cause=cause, place=place, happened=_ending(place))
    if why := wrong_kind(result, expected, is_script=shown.is_script):
        topic = "an answer of the wrong kind"
        return replace(failure, difference=why, topic=topic, place=place, happened=RETURNED)
    is_labelled = any(value.of for value in failure.values)
    return replace(failure, difference="" if is_labelled else how_it_differs(shown))


def _ending(place: Place | None) -> str:
    return RETURNED if place and "return" in place.code else RAN_OUT


def _gave_none(printed: str) -> tuple[str, Cause]:
    if printed.strip():
        return PRINTS, Cause.PRINTS
    return (
        "A function ended without returning a value, so its caller got None.",
        Cause.RETURNS_NOTHING,
    )


def _retrace(
    case: Case, runner: Runner, *, is_script: bool = False, only_lost_answers: bool = False
) -> tuple[object, Place | None]:
    """Run a case again, to see its result when run alone and the line that returns it.

    With `only_lost_answers`, the line is the first at which a task ends with no answer.
    """
    last: tuple[str, int] | None = None

    def note_returns(frame: FrameType, event: str, value: object) -> None:
        nonlocal last
        if event != "return" or frame.f_code.co_filename not in runner.importer.own:
            return
        if frame.f_code.co_name in ("<module>", "__repr__", "__eq__"):
            return
        if not only_lost_answers or (
            value is None and not last and _owes_an_answer(frame, runner.program)
        ):
            last = frame.f_code.co_filename, frame.f_lineno

    profiler = sys.getprofile()
    with runner.active():
        try:
            if not is_script:  # Looking for a script's line is slow.
                sys.setprofile(note_returns)
            result = runner.result_or_error(case)
            if inspect.isgenerator(result):  # It has run no line yet, so go on to its `yield`.
                runner.call(partial(next, result))
        finally:
            sys.setprofile(profiler)
    return result, runner.importer.own[last[0]].place(last[1]) if last else None


def _owes_an_answer(frame: FrameType, program: Program) -> bool:
    """Whether this frame is returning from a task that, by its starter, never gives None."""
    code = frame.f_code
    if Path(code.co_filename).stem != program.kata.name or code.co_flags & inspect.CO_GENERATOR:
        return False
    if not dis.opname[code.co_code[frame.f_lasti]].startswith("RETURN"):
        return False  # An error is passing through.
    task = program.kata.starter.definition(code.co_qualname)
    if not (isinstance(task, ast.FunctionDef) and task.returns):
        return False
    return "NotImplementedError" in ast.unparse(task) and "None" not in ast.unparse(task.returns)
