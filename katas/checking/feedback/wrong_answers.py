"""From a broken rule to the failure that the learner reads."""

import ast
import dis
import inspect
import sys
from dataclasses import replace
from pathlib import Path
from types import FrameType

from katas.checking.feedback.differences import first_difference
from katas.checking.feedback.exceptions import describe_error
from katas.checking.running.runner import CaseError, Runner
from katas.pack.program import Program
from katas.suite.cases import Case
from katas.suite.expectations import ANY, About, Changed, Raised, Raises, Such, fits
from katas.verdict.data import Cause, Failure, Place, Value
from katas.verdict.values import show

EASY_TO_COMPARE = 65  # Characters: what fits on one line of a verdict.

KINDS: dict[type, str] = {
    bool: "True or False",
    int: "a whole number (an int)",
    float: "a number with a decimal point (a float)",
    str: "text (a str)",
    list: "a list",
    tuple: "a tuple",
    dict: "a dictionary",
    type(None): "None",
}

REMEMBERS = (
    "This call gives the right answer when it is the first, but not after other calls. Your code "
    "remembers something between calls: look for a variable outside the function that it changes, "
    "or a default such as `hand=[]`, which every call shares."
)
OVERWRITTEN = (
    "This call gave the right answer, and the next call changed it: both returned the very same "
    "list. Make a new one in each call. A default such as `hand=[]` is made only once."
)
GAVE_NONE = "The last line gave None. Does a function end without returning a value?"


def describe(broken: CaseError, runner: Runner) -> Failure:
    case, result = broken.case, broken.result
    if isinstance(result, Raised):
        failure = describe_error(result.error, case, runner)
    else:
        assert case is not None
        failure = _wrong_answer(case, result, broken.printed, runner.program)
    if case and _has_a_stray_none(failure, case):
        _, place = _retrace(case, Runner(runner.program), only_lost_answers=True)
        if place:
            failure = replace(failure, explanation=_why(None, ANY, broken.printed), place=place)
    if case and not isinstance(result, Changed):
        expected = Value("expected", show(case.expected), is_right=True)
        failure = replace(failure, values=(*failure.values, expected))
    return replace(failure, case=case.source if case else "", printed=broken.printed)


def _has_a_stray_none(failure: Failure, case: Case) -> bool:
    """Whether a script met a None that it did not expect."""
    nones = (failure.value("gave") or "").count("None")
    return failure.cause is Cause.RETURNS_NOTHING or nones > show(case.expected).count("None")


def _wrong_answer(case: Case, result: object, printed: str, program: Program) -> Failure:
    first_time, place = _retrace(case, Runner(program))
    if isinstance(result, Changed):
        return Failure(
            "Your code changed a list that it was given, and its caller still needs that list. "
            "Work on a copy: `list(...)` makes one.",
            values=(
                Value("was given", show(result.before)),
                Value("left it as", show(result.after)),
            ),
            place=_definition(case, program) or place,
        )
    if fits(result, case.expected):  # It did not when it was judged.
        return Failure(OVERWRITTEN, place=_definition(case, program))
    why = REMEMBERS if fits(first_time, case.expected) else _why(result, case.expected, printed)
    if case.is_script:  # The last line to return is seldom the one at fault.
        why = GAVE_NONE if result is None and why.startswith("Your function") else why
        return Failure(why, values=(Value("gave", show(result)),))
    place = place or _definition(case, program)
    return Failure(why, values=(Value("returned", show(result)),), place=place)


def _retrace(
    case: Case, runner: Runner, *, only_lost_answers: bool = False
) -> tuple[object, Place | None]:
    """Run a case again, to see its result when run alone and the line that returns it.

    With `only_lost_answers`, the line is the first at which a task ends with no answer.
    """
    last: tuple[str, int] | None = None

    def note_returns(frame: FrameType, event: str, value: object) -> None:
        nonlocal last
        if event != "return" or frame.f_code.co_filename not in runner.importer.own:
            return
        if not only_lost_answers or (
            value is None and not last and _owes_an_answer(frame, runner.program)
        ):
            last = frame.f_code.co_filename, frame.f_lineno

    profiler = sys.getprofile()
    with runner.active():
        try:
            runner.load()
            if only_lost_answers or not case.is_script:  # Looking for a script's line is slow.
                sys.setprofile(note_returns)
            result = runner.observe(case)
        except CaseError as broken:
            result = broken.result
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


def _definition(case: Case, program: Program) -> Place | None:
    source = program.source
    node = source.definition(case.subject.name) if source else None
    return source.place(node.lineno) if source and node else None


def _why(result: object, expected: object, printed: str) -> str:
    """What can be said for certain from a wrong result's shape. Often that is nothing."""
    if isinstance(expected, Raises):
        name = expected.name
        if isinstance(result, BaseException):
            return f"Your code returns the error as if it were an answer. Write `raise {name}`."
        return f"Your code gives an answer where it should stop with `raise {name}(...)`."
    if result is None and printed.strip():
        return (
            "Your function prints, but returns nothing, so its caller gets None. `print` only "
            "shows a value on the screen. Hand it back with `return`."
        )
    if result is None:
        return "Your function ended here without returning a value, so its caller got None."
    if isinstance(expected, About | Such) or expected is None:
        return ""
    if isinstance(result, str) and not isinstance(expected, str) and result == str(expected):
        return f"{show(result)} in quotes is text. The answer must be {expected}, with no quotes."
    if not isinstance(result, type(expected)) or (type(result), type(expected)) == (bool, int):
        return f"The answer must be {_kind(expected)}, but this is {_kind(result)}."
    if isinstance(result, tuple) and isinstance(expected, tuple):
        # A tuple of one kind of thing, such as moves, has no set length.
        if len(result) != len(expected) and len(set(map(_kind, expected))) > 1:
            return f"The tuple must hold {len(expected)} values, but this has {len(result)}."
        for number, (part, wanted) in enumerate(zip(result, expected, strict=False), start=1):
            loose = wanted is ANY or isinstance(wanted, About | Such)
            # Where None is a possible answer, as for whose turn it is, it is no slip of type.
            if not (loose or part is None or wanted is None) and _kind(part) != _kind(wanted):
                return f"Part {number} of the tuple must be {_kind(wanted)}, not {_kind(part)}."
    if isinstance(expected, dict) or len(show(expected)) > EASY_TO_COMPARE:
        return first_difference(result, expected)
    if isinstance(result, str) and result.strip().lower() == str(expected).lower():
        return "The text must match exactly, capital letters and spaces included."
    return ""


def _kind(value: object) -> str:
    named = (words for kind, words in KINDS.items() if isinstance(value, kind))
    return next(named, f"of the type `{type(value).__name__}`")
