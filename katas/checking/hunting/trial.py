"""A trial: a learner's tests on one version of a kata, up to the first that fails."""

import re
import traceback
from dataclasses import dataclass, replace

import pytest

from katas.checking.describing.exceptions import error_text
from katas.checking.describing.failures import fault_of_the_test
from katas.checking.describing.syntax_errors import describe_syntax_error
from katas.checking.running.captured_io import AskedForInput, Exited, left_early
from katas.checking.suite_run import LOADING, SuiteRun
from katas.pack.source import Source, UnreadableError
from katas.suite.cases import Example
from katas.suite.expectations import Comparison, Failed, Raised
from katas.verdict.data import Cause, Failure, Value
from katas.verdict.values import show

WRONG = (
    "{} fails on right code, so it expects something that is not true. Read the task again, and "
    "work this case out by hand."
)
RAISES = (
    "{} raises an error on right code. If the task asks for that error, write the call under "
    "`with pytest.raises({}):`. If not, mend the test."
)
UNKNOWN = (
    "Python does not know a name here. Is it spelt right, and imported? The tests run on our "
    "code, which has only what the tasks ask for, and none of your own helpers."
)
STOPPED = "{} had to be stopped, even on right code. Does it loop for ever, or try far too much?"


@dataclass(frozen=True)
class Trial:
    tests: list[str]  # All that pytest found.
    failure: Failure | None = None  # Worded for the case that the code is right.
    test: str = ""  # The one that failed.


def try_tests(run: SuiteRun) -> Trial:
    run.up_to_the_first_failure()
    runner, name = run.runner, run.first_broken
    found = list(runner.suite.tests) if runner.suite else []
    if name is None:
        return Trial(found)
    label = runner.tests.path.name if name == LOADING.name else f"`{name.partition('[')[0]}`"
    broken = run.errors.get(name)
    if runner.halt:
        failure = Failure(STOPPED.format(label), Cause.STOPPED)
    elif broken is None or runner.guard.shortcut:
        failure = run.failure_of(name)
    elif fault := fault_of_the_test(broken, runner):
        failure = Failure(fault, Cause.FAULTY_TEST)
    elif isinstance(broken.case, Example) or not isinstance(broken.result, Raised):
        failure = Failure(WRONG.format(label), case=getattr(broken.case, "source", ""))
    else:
        failure = _describe(broken.result, label, runner.tests)
    return Trial(found, failure, label)


def _describe(result: Raised, test: str, tests: Source) -> Failure:
    """Only lines of the test file are shown, since any other might give the solution away."""
    error = result.error
    if isinstance(error, UnreadableError):
        return Failure(str(error), place=tests.place(error.line))
    if isinstance(error, SyntaxError) and error.filename == str(tests.path):
        return describe_syntax_error(error, tests)
    frames = traceback.walk_tb(error.__traceback__)
    lines = [line for frame, line in frames if frame.f_code.co_filename == str(tests.path)]
    told = error_text(error).partition(": ")[2].partition("\n")[0]
    if isinstance(error, AskedForInput | Exited | SystemExit):
        failure = left_early(error, importing=False)
    elif isinstance(error, pytest.FixtureLookupError):
        why = f"{test} has a parameter, `{error.argname}`, but pytest calls a test with none."
        failure = Failure(why)
    elif isinstance(error, AssertionError | pytest.fail.Exception):
        compared = result.comparison if isinstance(result, Failed) else None
        row = Value("not true", _as_python(compared)) if compared else Value("failed", told)
        failure = Failure(WRONG.format(test), variables=(row,))
    else:
        is_unknown = isinstance(error, NameError | ImportError | AttributeError)
        why = UNKNOWN if is_unknown else RAISES.format(test, type(error).__name__)
        without_paths = re.sub(r" \([^()]*\.py\)$", "", error_text(error))
        failure = Failure(why, variables=(Value("raised", without_paths),))
    place = tests.place(lines[-1]) if lines else None
    return replace(failure, place=place, variables=tuple(v for v in failure.variables if v.text))


def _as_python(comparison: Comparison) -> str:
    sign, left, right = comparison.sign, show(comparison.left), show(comparison.right)
    return {"true": left, "false": f"not {left}"}.get(sign, f"{left} {sign} {right}")
