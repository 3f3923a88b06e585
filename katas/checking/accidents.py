"""An exception from the learner's code, in a beginner's words."""

import ast
import builtins
import difflib
import dis
import os
import re
import traceback
from collections import Counter
from collections.abc import Iterable
from dataclasses import FrozenInstanceError
from itertools import pairwise
from pathlib import Path
from types import FrameType

from katas.checking.cases import Case, MissingError
from katas.checking.catalog import course, find_kata
from katas.checking.folder import packaged
from katas.checking.misuse import explain_misuse
from katas.checking.results import Raises
from katas.checking.source import Source, UnreadableError
from katas.checking.surroundings import AskedForInput, Exited
from katas.checking.syntax import explain_syntax
from katas.checking.trial import Trial
from katas.checking.verdict import Failure, Place

MAIN_GUARD = (
    "This line runs as soon as the file is imported. To keep it for your own experiments, indent "
    'it under `if __name__ == "__main__":`.'
)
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
    ImportError: "This import does not work. A kata imports earlier katas by their plain names.",
    AssertionError: "An `assert` in your own code did not hold.",
}

# Python's own words can narrow down a TypeError or an AttributeError.
TELLING_WORDS = {
    r"'NoneType'": "A value here is None. Did it come from a function that has no `return`?",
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
        "Square brackets look something up. To call a function, use round ones."
    ),
}


def explain_error(error: BaseException, case: Case | None, trial: Trial) -> Failure:
    """Explain an error raised by `case`, or with no case, by importing the file."""
    frames = [
        (trial.modules.own[frame.f_code.co_filename], line, frame)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_code.co_filename in trial.modules.own
    ]
    # An earlier kata that passes is not at fault. The line that called it is.
    while len(frames) > 1 and _in_a_passed_task(frames[-1][2], trial):
        frames.pop()
    place = frames[-1][0].place(frames[-1][1]) if frames else None
    source = trial.modules.folder.source(trial.kata.name)
    latest = next(reversed(trial.modules.own.values()), None)

    if isinstance(error, UnreadableError) and latest:
        return Failure(str(error), place=latest.place(error.line))
    if isinstance(error, SyntaxError) and error.filename in trial.modules.own:
        return explain_syntax(error, trial.modules.own[error.filename])
    if isinstance(error, MissingError) and source:
        return _missing(error, source, packaged(trial.kata.starter))
    if case and case.is_script and source and not frames and isinstance(error, Exception):
        why, place = explain_misuse(error, source, packaged(trial.kata.starter))
        return Failure(why, facts={"raised": _describe(error)}, place=place)
    if isinstance(error, TypeError) and case and source and not frames:
        failure = _wrong_parameters(case, source, packaged(trial.kata.starter))
        if failure:
            return failure
    if isinstance(error, ImportError) and "circular import" in _describe(error):
        numbers = {kata.filename: kata.number for kata in course()}
        for (file, line, _), (later, _, _) in pairwise(frames):
            if numbers.get(file.path.name, len(numbers)) < numbers.get(later.path.name, 0):
                return Failure(CIRCULAR.format(later.path.name), place=file.place(line))
    if isinstance(error, NotImplementedError) and case:
        leftover = _leftover(*frames[-1][:2]) if frames else ""
        advice = "This case reaches the line above, so it is the next thing to write."
        return Failure(leftover or advice, place=place, unwritten=True)
    if isinstance(error, AskedForInput | Exited | SystemExit):
        at_the_top = [file.place(n) for file, n, f in frames if f.f_code.co_name == "<module>"]
        if case is None and at_the_top:  # That is the line to put under the guard.
            place = at_the_top[-1]
        return Failure(left_early(error, importing=case is None), place=place)

    on_purpose = bool(frames) and _raised_on_purpose(error, frames[-1][2])
    meaning = _meaning(error, case.expected if case else None, on_purpose=on_purpose)
    if type(error) is NameError and frames:
        meaning = _did_you_mean(error.name or "", _names_in(frames[-1][2])) or meaning
    if isinstance(error, RecursionError) and frames:  # The innermost line is only the last straw.
        [(place, _)] = Counter(file.place(line) for file, line, _ in frames[-50:]).most_common(1)
    if case is None and frames and frames[-1][2].f_code.co_name != "<module>":
        meaning += f" Line {frames[0][1]} of {frames[0][0].path.name} ran it during the import."
    # Python's message may give a file's whole path, which in grading is a scratch folder's.
    raised = _describe(error).replace(f"{trial.modules.folder.path}{os.sep}", "")
    return Failure(meaning, facts={"raised": raised}, place=place)


def _in_a_passed_task(frame: FrameType, trial: Trial) -> bool:
    module, name = Path(frame.f_code.co_filename).stem, frame.f_code.co_qualname.partition(".")[0]
    return module in trial.trusted and name in packaged(find_kata(module).starter).defined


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


def _meaning(error: BaseException, expected: object, *, on_purpose: bool) -> str:
    if isinstance(error, NameError):
        expected = None
    if isinstance(expected, Raises) and on_purpose:
        return f"An error is right here, but this case should end in {expected.name}."
    if isinstance(expected, Raises):
        return (
            f"This case should end in {expected.name}, but this line raised another error first. "
            "Check for the problem before you get here, or catch this error and raise that one."
        )
    if on_purpose and "must derive from BaseException" in _describe(error):
        return "`raise` is only for errors. To give an answer, write `return` in its place."
    if on_purpose:
        return (
            "Your own `raise` was reached. Why did the code get here for this case? If this check "
            "is right, something went wrong before it."
        )
    if any(type(error).__module__ == kata.name for kata in course()):
        return "A function that this line calls refused to go on. Should this line have called it?"
    for sign, meaning in TELLING_WORDS.items():
        if isinstance(error, TypeError | AttributeError) and re.search(sign, _describe(error)):
            return meaning
    meanings = (text for kind, text in MEANINGS.items() if isinstance(error, kind))
    return next(meanings, "Your code raised an error on this line.")


def _describe(error: BaseException) -> str:
    try:
        detail = str(error)[:300]
    except Exception:
        detail = ""
    return f"{type(error).__name__}: {detail}".removesuffix(": ")


def _missing(error: MissingError, source: Source, starter: Source) -> Failure:
    name, defined = error.wanted, vars(error.module)
    opening = f"{source.path.name} has no `{name}` for the rules to call."
    if nested := source.definition(name):
        why = (
            "The name is given another value after this line, so rename that variable."
            if name in defined
            else "It is indented inside something else: start this line at the left edge."
        )
        return Failure(f"{opening} {why}", place=source.place(nested.lineno))
    strangers = [n for n in defined if source.definition(n) and not starter.definition(n)]
    close = difflib.get_close_matches(name, strangers, n=1, cutoff=0.4)
    if close and (renamed := source.definition(close[0])):
        why = f"If `{close[0]}` is meant to be it, change the name back."
        return Failure(f"{opening} {why}", place=source.place(renamed.lineno))
    return Failure(
        f"{opening} The starter began it with: {_first_line(name, starter)}",
        place=Place(source.path.name, source.text.rstrip().count("\n") + 1),
    )


def _wrong_parameters(case: Case, source: Source, starter: Source) -> Failure | None:
    name = case.subject.name
    theirs = source.definition(name)
    if not isinstance(theirs, ast.FunctionDef):
        return None
    return Failure(
        f"The parameters of your `{name}` do not fit this call. The starter began it with: "
        + _first_line(name, starter),
        place=source.place(theirs.lineno),
    )


def _first_line(name: str, starter: Source) -> str:
    node = starter.definition(name)
    if isinstance(node, ast.FunctionDef):
        return f"`def {name}({ast.unparse(node.args)})`"
    return f"`class {name}`" if node else f"`{name} = ...`"


def left_early(error: BaseException, *, importing: bool) -> str:
    """Advice on `input()` or an exit."""
    if isinstance(error, AskedForInput):
        what = "Your code waits for `input()`, but nobody types during a check."
        instead = "A function gets all that it needs from its parameters."
    else:
        what = "Your code ends the whole program here, before there is an answer."
        instead = "To leave a function, use `return`."
    return f"{what} {MAIN_GUARD if importing else instead}"


def _names_in(frame: FrameType) -> list[str]:
    return [*frame.f_locals, *frame.f_globals, *vars(builtins)]


def _did_you_mean(name: str, known: Iterable[str]) -> str:
    close = difflib.get_close_matches(name, [n for n in known if isinstance(n, str)], 1, 0.75)
    return f"Python does not know `{name}`. Did you mean `{close[0]}`?" if close else ""
