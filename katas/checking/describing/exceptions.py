"""An exception from the learner's code, in a beginner's words."""

import ast
import dis
import os
import re
from collections import Counter
from collections.abc import Container
from dataclasses import FrozenInstanceError, replace
from itertools import islice, pairwise
from pathlib import Path
from types import FrameType, ModuleType, TracebackType

from katas.checking.describing.crash import Crash, Diagnosis
from katas.checking.describing.definitions import describe_misfit, describe_missing
from katas.checking.describing.operations import diagnose_operation
from katas.checking.describing.shown import Shown
from katas.checking.describing.syntax_errors import describe_syntax_error
from katas.checking.describing.unknown_names import diagnose_name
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

UNEXPLAINED = "This line could not do its work. The error above says why."
RAISED_AT = "The error was raised at"
REFUSING = "refusing a good case"
CIRCULAR = (
    "This line imports {}, a later kata that needs this file first, so neither can finish loading. "
    "A kata imports only earlier ones. If your editor added the line, delete it."
)

# For when the operation and its values tell no more. The first kind that fits is used.
MEANINGS: dict[type[BaseException], str] = {
    RecursionError: "A function keeps calling itself and never reaches a case that stops.",
    MemoryError: "Your code used far more memory than this needs. Does something grow for ever?",
    FrozenInstanceError: "This line tries to change a frozen value. Make a new one in its place.",
    ImportError: "This import does not work. Is the name spelt as its file or folder is?",
    AssertionError: "An `assert` in your own code did not hold.",
    FileNotFoundError: "There is no file of that name beside your code.",
    StopIteration: "This line asks for the next item, and there are no more.",
}


def describe_error(
    error: BaseException, runner: Runner, shown: Shown | None = None, *, importing: bool = False
) -> Failure:
    """An error that came of running the learner's code, or of `importing` it."""
    case = None if importing else shown or Shown()
    program, own = runner.program, runner.importer.own
    steps = own_steps(error, own)
    frames = [(own[s.tb_frame.f_code.co_filename], s.tb_lineno, s.tb_frame) for s in steps]
    # An earlier kata that passes is not at fault. The line that called it is.
    while len(frames) > 1 and _in_a_passed_task(frames[-1][2], program):
        frames.pop()
    place = frames[-1][0].place(frames[-1][1]) if frames else None
    source, starter, course = program.source, program.kata.starter, program.kata.course
    raised = (Value("raised", error_text(error, runner.importer.home, program.folder.path)),)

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
        has_main = bool(runner.program.source and "main" in runner.program.source.functions)
        failure = left_early(error, importing=case is None, has_main=has_main)
        return replace(failure, place=place).with_certain_place()

    failure = Failure(values=raised, place=place, happened=RAISED_AT)
    if not frames:
        return replace(failure, explanation=_meaning(error))
    crash = Crash(error, steps[len(frames) - 1], frames[-1][0])
    topic, says, certain = _diagnosis(crash, case.expected if case else None, course)
    if isinstance(error, RecursionError):  # The innermost line is only the last straw.
        [(place, _)] = Counter(file.place(line) for file, line, _ in frames[-50:]).most_common(1)
    elif not (says.startswith("`") or certain):  # Or else it has said what matters.
        failure = replace(failure, variables=_variables_on_the_line(*frames[-1]))
    if case is None and crash.frame.f_code.co_name != "<module>":
        says += f" Line {frames[0][1]} of {frames[0][0].path.name} ran it during the import."
    if certain and certain != crash.line:
        place, failure = crash.source.place(certain), replace(failure, variables=())
    failure = replace(failure, explanation=says.strip(), topic=topic, place=place)
    return failure.with_certain_place() if certain or (len(frames), case) == (1, None) else failure


def own_steps(error: BaseException | None, own: Container[str]) -> list[TracebackType]:
    """The parts of an error's traceback that are in the learner's files, outermost first."""
    steps, step = [], error.__traceback__ if error else None
    while step:
        if step.tb_frame.f_code.co_filename in own:
            steps.append(step)
        step = step.tb_next
    return steps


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


def _diagnosis(crash: Crash, expected: object, course: Course) -> Diagnosis:
    error, topic = crash.error, f"raising {type(crash.error).__name__}"
    operation = dis.opname[crash.frame.f_code.co_code[crash.step.tb_lasti]]
    is_on_purpose = operation == "RAISE_VARARGS" and not isinstance(error, AssertionError)
    if isinstance(error, NameError):
        return diagnose_name(crash)
    if is_on_purpose and "must derive from BaseException" in error_text(error):
        says = "`raise` is only for errors. To give an answer, write `return` in its place."
        return Diagnosis("`raise` in place of `return`", says, crash.line)
    if is_on_purpose and isinstance(expected, Raises):
        says = f"An error is right here, but this case should end in {expected.name}."
        return Diagnosis("the wrong kind of error", says)
    if is_on_purpose:
        says = "Your own `raise` was reached, though this case should get an answer."
        return Diagnosis(REFUSING, says)
    if isinstance(error, FrozenInstanceError):
        return Diagnosis("changing a frozen value", _meaning(error), crash.line)
    if course.named(type(error).__module__):
        says = "A function that this line calls refused to go on. Should this line have called it?"
        return Diagnosis(topic, says)
    found = diagnose_operation(crash) or Diagnosis(topic, _meaning(error))
    if isinstance(expected, Raises) and not found.line:
        first = (
            f"This case should end in {expected.name}, but this line raised another error first."
        )
        return found._replace(says=f"{first} {found.says}")
    return found


def _meaning(error: BaseException) -> str:
    meanings = (text for kind, text in MEANINGS.items() if isinstance(error, kind))
    return next(meanings, UNEXPLAINED)


def error_text(error: BaseException, *folders: Path | None) -> str:
    """Python's message may give a file's whole path. Any of these folders is left out of it."""
    try:
        detail = str(error)
    except Exception:
        detail = ""
    for folder in filter(None, folders):
        detail = detail.replace(f"{folder}{os.sep}", "")
    return f"{type(error).__name__}: {detail[:300]}".removesuffix(": ")
