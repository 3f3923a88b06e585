"""What happened: each step of the failing case, with the values at that step."""

from collections import Counter
from types import FrameType
from typing import Any

from katas.checking.describing.exceptions import error_text
from katas.checking.locating.experiment import Experiment, Outcome
from katas.checking.running.meter import Observer, variables
from katas.checking.running.runner import Case, Runner
from katas.suite.expectations import fits
from katas.verdict.trace import Step, Trace
from katas.verdict.values import show

MOST_STEPS = 200_000
MOST_UNFOLDED, MOST_REPEATS = 150, 25
FIRST_TIMES, LAST_TIMES = 3, 2  # In a longer trace or loop, a line is shown only so many times.
PLAIN = (bool, int, float, str, list, dict, set)

CUT_SHORT = "Your code was still running after this step, so it was stopped."
RIGHT_ALONE = (
    "That is the right answer, because here this call is the first. It goes wrong after other "
    "calls, so look for a value that it leaves changed."
)


def trace(runner: Runner, case: Case, call: str, *, endless: bool) -> Trace:
    """The case is run twice: to see which steps are worth showing, and then for their values."""
    most = MOST_STEPS // 50 if endless else MOST_STEPS
    taken: list[object] = []
    _follow(runner, case, most, lambda f, event, _: taken.append((f.f_code, f.f_lineno, event)))
    kept, steps, seen, last_kept = _worth_showing(taken), list[Step](), 0, -1
    raising: FrameType | None = None

    def note(frame: FrameType, event: str, value: Any) -> None:
        nonlocal seen, last_kept, raising
        seen, unwinding = seen + 1, event == "return" and frame is raising
        raising = frame if event == "exception" else None
        if seen - 1 not in kept:
            return
        folded, last_kept = seen - 2 - last_kept, seen - 1
        if not unwinding and not (event == "exception" and value[0] is StopIteration):
            steps.append(_step(frame, event, value, folded))

    outcome = _follow(runner, case, most, note)
    ending = CUT_SHORT if outcome.ran_out else RIGHT_ALONE * fits(outcome.result, case.expected)
    sources = {source.path.name: source for source in runner.importer.own.values()}
    files = {step.file: tuple(sources[step.file].lines) for step in steps}
    return Trace(call, tuple(steps), files, ending)


def _follow(runner: Runner, case: Case, most_steps: int, observer: Observer) -> Outcome:
    """Tell `observer` of each step in the kata's file or a helper."""
    with (experiment := Experiment(runner.again())).active(case):
        files = experiment.runner.importer.own

        def in_own_code(frame: FrameType, event: str, value: Any) -> None:
            # Newer Pythons give a comprehension no frame, so it is always shown as one step.
            is_hidden = frame.f_code.co_name.endswith(("comp>", "<genexpr>"))
            if frame.f_code.co_filename in files and not is_hidden:
                observer(frame, event, value)

        return experiment.run(case, most_steps, in_own_code)


def _worth_showing(taken: list[object]) -> set[int]:
    totals, so_far, kept = Counter(taken), Counter[object](), set()
    for position, step in enumerate(taken):
        so_far[step] += 1
        is_between = FIRST_TIMES < so_far[step] <= totals[step] - LAST_TIMES
        is_long = len(taken) > MOST_UNFOLDED or totals[step] > MOST_REPEATS
        if not (is_long and is_between):
            kept.add(position)
    return kept


def _outer(frame: FrameType) -> dict[str, object]:
    """The file's own variables that a function uses. Names in capitals are constants."""
    used = {
        name: frame.f_globals[name] for name in frame.f_code.co_names if name in frame.f_globals
    }
    return {n: value for n, value in used.items() if type(value) in PLAIN and not n.isupper()}


def _step(frame: FrameType, event: str, value: Any, folded: int) -> Step:
    file, calls = frame.f_code.co_filename, []
    caller: FrameType | None = frame
    while caller:
        if caller.f_code.co_filename == file and not caller.f_code.co_name.startswith("<"):
            calls.append(caller.f_code.co_qualname)
        caller = caller.f_back
    return Step(
        file=file.replace("\\", "/").rpartition("/")[2],
        line=frame.f_lineno,
        function=frame.f_code.co_name,
        locals={name: show(each) for name, each in (_outer(frame) | variables(frame)).items()},
        calls=tuple(reversed(calls[:20])),
        returned=show(value) if event == "return" else None,
        raised=error_text(value[1]) if event == "exception" else None,
        folded=folded,
    )
