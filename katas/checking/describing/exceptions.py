"""An exception from the learner's code, in a beginner's words."""

import ast
import builtins
import difflib
import dis
import os
import re
import traceback
from collections import Counter
from dataclasses import FrozenInstanceError, replace
from itertools import islice, pairwise
from pathlib import Path
from types import FrameType, ModuleType

from katas.checking.describing.definitions import describe_misfit, describe_missing
from katas.checking.describing.shown import Shown
from katas.checking.describing.syntax_errors import describe_syntax_error
from katas.checking.running.captured_io import AskedForInput, Exited, left_early
from katas.checking.running.guard import NotAllowedError
from katas.checking.running.meter import NOT_VALUES, variables
from katas.checking.running.runner import Runner
from katas.pack.course import Course
from katas.pack.program import Program
from katas.pack.source import Source, UnreadableError
from katas.suite.cases import MissingError
from katas.suite.expectations import Raises
from katas.verdict.data import Cause, Failure, Value
from katas.verdict.values import clipped, show

CIRCULAR = (
    "This line imports {}, a later kata that needs this file first, so neither can finish loading. "
    "A kata imports only earlier ones. If your editor added the line, delete it."
)

# The first kind that fits is used, so subclasses come before their parents.
MEANINGS: dict[type[BaseException], str] = {
    RecursionError: "A function keeps calling itself and never reaches a case that stops.",
    MemoryError: "Your code used far more memory than this needs. Does something grow for ever?",
    UnboundLocalError: "This line reads a variable before the function has given it a value.",
    NameError: "Python does not know this name: is it misspelt, not imported, or unquoted text?",
    KeyError: "This line looks up a key that the dictionary does not have.",
    IndexError: "This line asks for an item past the end of a list, or from an empty one.",
    FrozenInstanceError: "This line tries to change a frozen value. Make a new one in its place.",
    AttributeError: "The value before the dot has nothing of that name. Is it what you expect?",
    TypeError: "A value on this line is not of the kind that it needs. What does each one hold?",
    ValueError: "This line was given a value that it cannot use. The error above says which.",
    ZeroDivisionError: "This line divides by zero.",
    ImportError: "This import does not work. Is the name spelt as its file or folder is?",
    AssertionError: "An `assert` in your own code did not hold.",
}

# Python's own words can narrow down a TypeError or an AttributeError.
TELLING_WORDS = {
    r"'NoneType'": (
        "A value here is None. Did it come from a function that has no `return`, or from a method "
        "such as `.append`, which returns nothing?"
    ),
    r"between instances of ('tuple' and 'int'|'int' and 'tuple')": (
        "This line compares a whole tuple with a number. Unpack it first, and compare one part."
    ),
    r"\(\) (takes .* given|missing \d+ required|got an unexpected|got multiple)": (
        "A call on this line does not fit the function's parameters. Give it one value for each."
    ),
    r"'(dict|list|tuple)' object is not callable": (
        "Round brackets call a function. To look something up, use square ones: `values[key]`."
    ),
    r"(function|method)' object is not subscriptable": (
        "The value before the square brackets is a function that has not been called. A call needs "
        "round brackets."
    ),
}


def describe_error(
    error: BaseException, runner: Runner, shown: Shown | None = None, *, importing: bool = False
) -> Failure:
    """An error that came of running the learner's code, or of `importing` it."""
    case = None if importing else shown or Shown()
    program, own = runner.program, runner.importer.own
    frames = [
        (own[frame.f_code.co_filename], line, frame)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_code.co_filename in own
    ]
    # An earlier kata that passes is not at fault. The line that called it is.
    while len(frames) > 1 and _in_a_passed_task(frames[-1][2], program):
        frames.pop()
    place = frames[-1][0].place(frames[-1][1]) if frames else None
    source, starter, course = program.source, program.kata.starter, program.kata.course
    raised = (Value("raised", error_text(error, runner.importer.home or program.folder.path)),)

    if isinstance(error, UnreadableError) and own:
        return Failure(
            str(error), place=next(reversed(own.values())).place(error.line)
        ).with_certain_place()
    if isinstance(error, SyntaxError) and error.filename in own:
        return describe_syntax_error(error, own[error.filename]).with_certain_place()
    if source and not frames and (name := _missing_name(error, program)):
        return describe_missing(name, source, starter)
    if isinstance(error, NotAllowedError):
        return Failure(str(error), place=place).with_certain_place()
    if isinstance(error, Exception) and case and source and not frames:  # noqa: SIM102
        if misfit := describe_misfit(error, case, source, starter):
            return replace(misfit, values=raised)
    if isinstance(error, ImportError) and "circular import" in error_text(error):
        numbers = {kata.filename: kata.number for kata in course}
        for (file, line, _), (later, _, _) in pairwise(frames):
            if numbers.get(file.path.name, len(numbers)) < numbers.get(later.path.name, 0):
                why = CIRCULAR.format(later.path.name)
                return Failure(why, place=file.place(line)).with_certain_place()
    if isinstance(error, NotImplementedError) and case:
        leftover = _leftover(*frames[-1][:2]) if frames else ""
        advice = "This case reaches the line above, so it is the next thing to write."
        return Failure(leftover or advice, Cause.UNWRITTEN, place=place)
    if isinstance(error, AskedForInput | Exited | SystemExit):
        at_the_top = [file.place(n) for file, n, f in frames if f.f_code.co_name == "<module>"]
        if case is None and at_the_top:  # That is the line to put under the guard.
            place = at_the_top[-1]
        return replace(left_early(error, importing=case is None), place=place).with_certain_place()

    on_purpose = bool(frames) and _raised_on_purpose(error, frames[-1][2])
    meaning = _meaning(error, case.expected if case else None, course, on_purpose=on_purpose)
    slip = _slip_of_name(error, frames[-1][2]) if isinstance(error, NameError) and frames else ""
    meaning = slip or meaning
    if isinstance(error, RecursionError) and frames:  # The innermost line is only the last straw.
        [(place, _)] = Counter(file.place(line) for file, line, _ in frames[-50:]).most_common(1)
    if case is None and frames and frames[-1][2].f_code.co_name != "<module>":
        meaning += f" Line {frames[0][1]} of {frames[0][0].path.name} ran it during the import."
    failure = Failure(meaning, values=raised, place=place, happened="The error was raised at")
    if frames and not isinstance(error, RecursionError):
        failure = replace(failure, variables=_variables_on_the_line(*frames[-1]))
    is_plain = slip or isinstance(error, FrozenInstanceError)
    return failure.with_certain_place() if is_plain or (len(frames), case) == (1, None) else failure


def _missing_name(error: BaseException | None, program: Program) -> str:
    """What the tests looked for in the kata's module, if that is the error or what led to it."""
    if isinstance(error, MissingError):
        return error.wanted
    if isinstance(error, AttributeError) and isinstance(error.obj, ModuleType):
        return (error.name or "") if error.obj.__name__ == program.kata.name else ""
    if isinstance(error, ImportError) and error.name == program.kata.name:
        return "".join(re.findall(r"cannot import name '(\w+)'", str(error)))
    return _missing_name(error.__context__, program) if error else ""


def _variables_on_the_line(source: Source, line: int, frame: FrameType) -> tuple[Value, ...]:
    held = variables(frame)
    code = re.sub(r"""(?<!f)(["']).*?\1|#.*""", "", source.place(line).code)
    names = dict.fromkeys(re.findall(r"(?<![\w.])(?:self\.)?\w+", code))
    plain = (name for name in names if name in held and not isinstance(held[name], NOT_VALUES))
    return tuple(Value(f"{name} =", clipped(show(held[name]), 130)) for name in islice(plain, 6))


def _in_a_passed_task(frame: FrameType, program: Program) -> bool:
    kata = program.kata.course.named(Path(frame.f_code.co_filename).stem)
    name = frame.f_code.co_qualname.partition(".")[0]
    return kata is not None and kata.name in program.trusted and name in kata.starter.defined


def _leftover(source: Source, line: int) -> str:
    """Advice if the starter's `raise` on this line hides code that the learner has written."""
    for function in (node for node in source.nodes if isinstance(node, ast.FunctionDef)):
        if any(isinstance(each, ast.Raise) and each.lineno == line for each in function.body[:-1]):
            return (
                "This line ends the function before your code below it can run. Delete it, unless "
                "it marks the next thing to write."
            )
    for first, again in source.redefinitions():
        if again.body[-1].lineno == line:
            return (
                f"`{again.name}` is defined twice, and the one on line {again.lineno} replaces the "
                f"one on line {first.lineno}. Delete the one that you did not write."
            )
    return ""


def _raised_on_purpose(error: BaseException, frame: FrameType) -> bool:
    """Whether a `raise` in this frame gave the error, and not something else on the same line."""
    step = error.__traceback__
    while step and step.tb_frame is not frame:
        step = step.tb_next
    operation = step and dis.opname[frame.f_code.co_code[step.tb_lasti]]
    return operation == "RAISE_VARARGS" and not isinstance(error, AssertionError)


def _meaning(error: BaseException, expected: object, course: Course, *, on_purpose: bool) -> str:
    if isinstance(error, NameError):
        expected = None
    if isinstance(expected, Raises) and on_purpose:
        return f"An error is right here, but this case should end in {expected.name}."
    if isinstance(expected, Raises):
        return (
            f"This case should end in {expected.name}, but this line raised another error first. "
            "Check for the problem before you get here, or catch this error and raise that one."
        )
    if on_purpose and "must derive from BaseException" in error_text(error):
        return "`raise` is only for errors. To give an answer, write `return` in its place."
    if on_purpose:
        return (
            "Your own `raise` was reached. Why did the code get here for this case? If this check "
            "is right, something went wrong before it."
        )
    if course.named(type(error).__module__):
        return "A function that this line calls refused to go on. Should this line have called it?"
    for sign, meaning in TELLING_WORDS.items():
        if isinstance(error, TypeError | AttributeError) and re.search(sign, error_text(error)):
            return meaning
    meanings = (text for kind, text in MEANINGS.items() if isinstance(error, kind))
    return next(meanings, "Your code raised an error on this line.")


def error_text(error: BaseException, folder: Path | None = None) -> str:
    """Python's message may give a file's whole path. The part that is `folder` is left out."""
    try:
        detail = str(error).replace(f"{folder}{os.sep}", "")[:300]
    except Exception:
        detail = ""
    return f"{type(error).__name__}: {detail}".removesuffix(": ")


def _slip_of_name(error: NameError, frame: FrameType) -> str:
    """What an unknown name was probably meant to be."""
    name = "".join(re.findall(r"'(\w+)'", error_text(error))[:1])
    me = frame.f_locals.get("self")
    if name in getattr(me, "__dict__", ()) or (me is not None and name in vars(type(me))):
        return f"`{name}` belongs to the object. Inside a method, write `self.{name}`."
    if isinstance(error, UnboundLocalError):
        return ""
    known = [n for n in (*frame.f_locals, *frame.f_globals, *vars(builtins)) if isinstance(n, str)]
    close = difflib.get_close_matches(name, known, 1, 0.75)
    return f"Python does not know `{name}`. Did you mean `{close[0]}`?" if close else ""
