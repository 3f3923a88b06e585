"""What happened: each step of the failing case, with the values at that step."""

import dis
from collections import Counter
from itertools import islice
from traceback import walk_stack
from types import FrameType
from typing import Any

from katas.checking.describing.exceptions import error_text
from katas.checking.locating.experiment import Experiment, Outcome
from katas.checking.running.importer import SOURCE
from katas.checking.running.meter import Observer, outer_variables, variables
from katas.checking.running.runner import Case, Runner
from katas.suite.expectations import fits
from katas.verdict.trace import Step, Trace
from katas.verdict.values import show

MOST_STEPS = 200_000
MOST_UNFOLDED, MOST_REPEATS = 150, 25
FIRST_TIMES, LAST_TIMES = 3, 2  # In a longer trace or loop, a line is shown only so many times.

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

    def note(frame: FrameType, event: str, value: Any) -> None:
        nonlocal seen, last_kept
        if (seen := seen + 1) - 1 in kept:
            folded, last_kept = seen - 2 - last_kept, seen - 1
            steps.append(_step(frame, event, value, folded, runner))

    outcome = _follow(runner, case, most, note)
    ending = RIGHT_ALONE if fits(outcome.result, case.expected) else ""
    sources = {source.path.name: source for source in runner.importer.own.values()}
    files = {step.file: tuple(sources[step.file].lines) for step in steps}
    return Trace(call, tuple(steps), files, CUT_SHORT if outcome.ran_out else ending)


def _follow(runner: Runner, case: Case, most_steps: int, observer: Observer) -> Outcome:
    """Tell `observer` of each step of a call into the kata's file, wherever in the learner's code.

    What the case does to set itself up, with earlier katas or by importing, is left out.
    """
    experiment, kata = Experiment(runner.again()), runner.program.kata

    def in_own_code(frame: FrameType, event: str, value: Any) -> None:
        frames = _own_frames(frame, experiment.runner)
        # Newer Pythons give a comprehension no frame, so it is always shown as one step.
        if frame not in frames or frame.f_code.co_name.endswith(("comp>", "<genexpr>")):
            return
        module, name = frames[0].f_globals["__name__"], frames[0].f_code.co_name
        is_set_up = module != "__main__" and (
            name == "<module>" or kata.course.named(module) in kata.earlier
        )
        operation = dis.opname[frame.f_code.co_code[frame.f_lasti]]
        is_unwinding = event == "return" and not operation.startswith(("RETURN", "YIELD", "RESUME"))
        is_a_loops_end = event == "exception" and value[0] is StopIteration
        if not (is_set_up or is_unwinding or is_a_loops_end):
            observer(frame, event, value)

    with experiment.active(case):
        return experiment.run(case, most_steps, in_own_code)


def _own_frames(innermost: FrameType, runner: Runner) -> list[FrameType]:
    """Outermost first."""
    frames = (frame for frame, _ in islice(walk_stack(innermost), 60))
    return [frame for frame in frames if frame.f_globals.get(SOURCE) in runner.importer.own][::-1]


def _worth_showing(taken: list[object]) -> set[int]:
    totals, so_far, kept = Counter(taken), Counter[object](), set()
    for position, step in enumerate(taken):
        so_far[step] += 1
        is_between = FIRST_TIMES < so_far[step] <= totals[step] - LAST_TIMES
        is_long = len(taken) > MOST_UNFOLDED or totals[step] > MOST_REPEATS
        if not (is_long and is_between):
            kept.add(position)
    return kept


def _step(frame: FrameType, event: str, value: Any, folded: int, runner: Runner) -> Step:
    names = (each.f_code.co_qualname for each in _own_frames(frame, runner))
    file, values = frame.f_code.co_filename, outer_variables(frame) | variables(frame)
    return Step(
        file=file.replace("\\", "/").rpartition("/")[2],
        line=frame.f_lineno,
        function=frame.f_code.co_name,
        locals={name: show(each) for name, each in values.items()},
        calls=tuple(name for name in names if not name.endswith(">"))[-20:],
        returned=show(value) if event == "return" else None,
        raised=error_text(value[1]) if event == "exception" else None,
        folded=folded,
    )
