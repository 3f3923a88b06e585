"""A case that went wrong, as the learner first reads of it."""

import traceback
from dataclasses import replace

from katas.checking.describing.calls import CallRecorder
from katas.checking.describing.exceptions import describe_error, error_text
from katas.checking.describing.plain_tests import shown_of
from katas.checking.describing.programs import describe_program
from katas.checking.describing.shown import Shown
from katas.checking.describing.wrong_answers import describe_result
from katas.checking.running.meter import Meter
from katas.checking.running.runner import CaseError, Runner, Test
from katas.checking.running.suite import UncheckedCallError
from katas.pack.program import Program
from katas.suite.cases import Example
from katas.suite.expectations import Failed, Raised
from katas.verdict.data import Cause, Failure, Rule, Status
from katas.verdict.values import literal

MOST_STEPS_IF_ENDLESS = 300_000

UNCHECKED = (
    "The test {} has `{}`, but no `assert` compares that, so the call is never made. For an error, "
    "compare it with `Raises(ValueError)`."
)
STARTS_A_PROGRAM = (
    "The test {} starts another program, which grading does not allow. To run the student's file, "
    "use `katas.suite.run_program`."
)
ONLY_AFTER_OTHERS = (
    "This test passes when it is the first, but not after the others. Your code remembers "
    "something: look for a variable outside the function that it changes, a default such as "
    "`items=[]`, or a file that it writes."
)


def describe(
    broken: CaseError, runner: Runner, halt: Failure | None = None
) -> tuple[Failure, Shown]:
    """What can be said at once, from the result and from running its case once more.

    `halt` is why the case was stopped, if it was.
    """
    case, result = broken.case, broken.result
    if case is None:
        assert isinstance(result, Raised)
        failure = halt or describe_error(result.error, runner, importing=True)
        return replace(failure, printed=broken.printed), Shown()
    if fault := fault_of_the_test(broken, runner):
        return Failure(fault, Cause.FAULTY_TEST), Shown()
    if isinstance(case, Example):
        shown = Shown.of(case, result)
        failure = halt or describe_result(shown, case, broken.printed, runner)
    else:
        failure, shown = _describe_test(case, broken, runner, halt)
    at_breakpoint = runner.io.met_a_breakpoint and _meets_a_breakpoint(case, runner)
    source = failure.case if failure.conversation else shown.source or failure.case
    return replace(failure, case=source, printed=broken.printed, at_breakpoint=at_breakpoint), shown


def fault_of_the_test(broken: CaseError, runner: Runner) -> str:
    """Why no code at all could have passed, if that is so."""
    if not (isinstance(broken.case, Test) and isinstance(broken.result, Raised)):
        return ""
    error = broken.result.error
    if isinstance(error, UncheckedCallError):
        return UNCHECKED.format(broken.case.name, error)
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    is_refused = isinstance(error, OSError) and frames[-1].f_globals["__name__"] == "subprocess"
    if is_refused and not any(f.f_code.co_filename in runner.importer.own for f in frames):
        return STARTS_A_PROGRAM.format(broken.case.name)
    return ""


def not_started(program: Program, rules: list[Rule]) -> tuple[Status | None, Failure | None]:
    """What is plain without running anything."""
    kata, source = program.kata, program.source
    if kata.is_started(source):
        return None, None
    if source is None:
        return Status.NOT_STARTED, Failure(f"There is no {kata.filename} in this folder.")
    if source.is_empty and not kata.starter.is_empty:
        advice = (
            f"{kata.filename} is empty: it has no code. Did you save it? In a workspace, "
            f"`kata undo {kata.name}` brings back your last version, and "
            f"`kata reset {kata.name}` the starter."
        )
        return Status.ERROR, Failure(advice, place=source.place(1))
    advice = f"Write your code in {kata.filename}, line {source.first_gap}, and save."
    task = kata.tasks[min((rule.task for rule in rules), default=1) - 1]
    return Status.NOT_STARTED, Failure(advice, Cause.UNWRITTEN, task=task.text)


def _describe_test(
    test: Test, broken: CaseError, runner: Runner, halt: Failure | None
) -> tuple[Failure, Shown]:
    """The test is run again by itself, to see the calls that it makes."""
    failed, again = broken.result, runner.again()
    assert isinstance(failed, Raised)
    meter = Meter(again.importer.own, MOST_STEPS_IF_ENDLESS if halt else None)
    recorder, result = CallRecorder(again, meter), None
    if not isinstance(failed.error, MemoryError):
        with again.active(), meter.counting(), recorder.recording():
            result = again.result_or_error(test)
    is_the_same = isinstance(result, Failed) and (halt or type(result.error) is type(failed.error))
    if isinstance(result, Failed) and is_the_same:
        failed, runner = result, again
    elif not isinstance(failed, Failed):
        failed = Failed(failed.error)
    calls = recorder.calls if is_the_same else []
    assert runner.suite
    shown = shown_of(failed, calls, recorder.is_last_open, runner.suite.source, runner.program.kata)
    if run := failed.program_run:
        shown = shown._replace(arguments=literal(run.typed + run.unread), is_a_program=True)
        if halt:
            lines = tuple(run.transcript.splitlines()[:50]) or ("",)
            return replace(halt, case=run.command, conversation=lines), shown
        failure = describe_program(run, shown, runner)
        if not run.error and (remark := _remark(failed)):
            failure = replace(failure, remark=remark, values=())  # The message says it better.
        return failure, shown
    failure = halt or describe_result(shown, test, broken.printed, runner)
    if shown.made_from and not (halt or failure.place):
        failure = replace(failure, difference=f"{shown.made_from} {failure.difference}".strip())
    if result is True and not halt:
        failure = replace(failure, explanation=ONLY_AFTER_OTHERS)
    return replace(failure, remark=_remark(failed)), shown


def _remark(failed: Failed) -> str:
    """The message that a test's author gave with an assertion."""
    message = error_text(failed.error).partition(": ")[2]
    if not failed.comparison or len(failed.error.args) != 1:
        return ""
    *_, (frame, _) = traceback.walk_tb(failed.error.__traceback__)
    if frame.f_globals["__name__"].startswith("unittest"):
        return str(failed.error).rpartition(" : ")[2] if " : " in str(failed.error) else ""
    return message if "@assertions" in frame.f_globals else ""


def _meets_a_breakpoint(case: Example | Test, runner: Runner) -> bool:
    with (again := runner.again()).active(), Meter(again.importer.own, 15_000).counting():
        again.result_or_error(case)
    return again.io.met_a_breakpoint
