"""A trial: a learner's tests on one version of a kata, up to the first that fails."""

import re
import traceback
from contextlib import closing
from dataclasses import dataclass, replace

import pytest

from katas.checking.attempt import Attempt
from katas.checking.extra_suite import collect_tests, run_tests
from katas.checking.feedback.exceptions import error_text
from katas.checking.feedback.syntax_errors import describe_syntax_error
from katas.checking.running.captured_io import AskedForInput, Exited, left_early
from katas.pack.source import Source, UnreadableError
from katas.verdict.data import Cause, Failure, Value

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
STOPPED = "{} had to be stopped, even on right code. A test may work for about one second."
SET_ASIDE = (pytest.skip.Exception, pytest.xfail.Exception)


@dataclass(frozen=True)
class Trial:
    tests: int
    failure: Failure | None = None  # Worded for the case that the code is right.
    test: str = ""  # The one that failed.


def try_tests(session: pytest.Session, tests: Source, attempt: Attempt) -> Trial:
    items: dict[str, pytest.Item] = {}
    name, error = tests.path.name, None
    try:
        with attempt.running_a_plain_test(name):
            items = collect_tests(session, tests, attempt.program)
    except BaseException as raised:
        error = raised
    with closing(run_tests(items, attempt)) as results:
        failed = (each for each in results if each[1] and not isinstance(each[1], SET_ASIDE))
        name, error = next(failed, (name, error))
    if error is None or isinstance(error, SET_ASIDE):
        return Trial(len(items))
    label = f"`{name}`" if items else name
    if attempt.was_stopped:
        return Trial(len(items), Failure(STOPPED.format(label), Cause.STOPPED), label)
    return Trial(len(items), _describe(error, label, tests), label)


def _describe(error: BaseException, test: str, tests: Source) -> Failure:
    """Only lines of the test file are shown, since any other might give the solution away."""
    if isinstance(error, UnreadableError):
        return Failure(str(error), place=tests.place(error.line))
    if isinstance(error, SyntaxError) and error.filename == tests.path.name:
        return describe_syntax_error(error, tests)
    frames = traceback.walk_tb(error.__traceback__)
    lines = [line for frame, line in frames if frame.f_code.co_filename == tests.path.name]
    told = error_text(error).partition(": ")[2].partition("\n")[0]
    if isinstance(error, AskedForInput | Exited | SystemExit):
        failure = left_early(error, importing=False)
    elif isinstance(error, pytest.FixtureLookupError):
        why = f"{test} has a parameter, `{error.argname}`, but pytest calls a test with none."
        failure = Failure(why)
    elif isinstance(error, AssertionError | pytest.fail.Exception):
        label = "not true" if told.startswith("assert ") else "failed"
        failure = Failure(
            WRONG.format(test), variables=(Value(label, told.removeprefix("assert ")),)
        )
    else:
        is_unknown = isinstance(error, NameError | ImportError | AttributeError)
        why = UNKNOWN if is_unknown else RAISES.format(test, type(error).__name__)
        without_paths = re.sub(r" \([^()]*\.py\)$", "", error_text(error))
        failure = Failure(why, variables=(Value("raised", without_paths),))
    place = tests.place(lines[-1]) if lines else None
    return replace(failure, place=place, variables=tuple(v for v in failure.variables if v.text))
