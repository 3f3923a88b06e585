"""How much time and memory a learner's code may take, and noticing when it has taken more.

`LimitCheck` only looks. A thread calls it and stops the code in `workers/watchdog.py`, and a signal
handler does so in `running/alarm.py`.
"""

import ast
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import islice
from traceback import walk_stack
from types import FrameType
from typing import Self

from katas.checking.running.captured_io import Stopped, left_early
from katas.checking.running.runner import Runner, active_runner
from katas.pack.course import Course
from katas.suite.cases import Function
from katas.verdict.data import Cause, Failure, Place

ENDLESS = (
    "Your code was still running here, so it was stopped. If this is a loop, what changes each "
    "time round, and does that ever make the loop end?"
)
TOO_LARGE = (
    "Your code took over {} MB of memory, so it was stopped. Does a loop add to a list or a string "
    "for ever?"
)
TOO_SLOW = (
    "Your code spent over {:g} seconds on the cases of this one rule, so it was stopped. Look for "
    "a pause, or for work that is done again and again."
)

STUCK_LOOKS = 4  # A loop that is seen so often in just the same state will never end.
LEAST_RUN = 0.005  # Seconds of CPU time. With less between two looks, the machine was just busy.
PLAIN = {type(None), bool, int, float, str}

Stack = list[tuple[FrameType, int]]  # The learner's frames and their lines, outermost first.


@dataclass(frozen=True)
class Limits:
    """The limits on one program. Every other time limit is worked out from these.

    A grade must not depend on how busy the machine is. So with `steady`, time spent queueing for a
    processor is not counted, and memory is judged by its peak, whether or not anyone was looking.
    """

    call_seconds: float = 1.0  # Of CPU time, for one call or for importing the file.
    rule_seconds: float = 10.0  # For all the cases of one rule.
    memory_mb: int = 200
    steady: bool = False

    @classmethod
    def of(cls, course: Course, *, steady: bool = False) -> Self:
        """The usual limits, with any that the course sets."""
        call = course.limits.get("call_seconds", cls.call_seconds)
        rule = course.limits.get("rule_seconds", max(call, cls.rule_seconds))
        return cls(call, rule, round(course.limits.get("memory_mb", cls.memory_mb)), steady)

    @property
    def waiting_seconds(self) -> float:
        """For one call by the clock, against code that waits instead of working."""
        return self.call_seconds * (2 if self.steady else 1.5)

    @property
    def stuck_seconds(self) -> float:
        """Of CPU time, for a call in which Python itself no longer responds."""
        return self.call_seconds + 0.25

    @property
    def job_seconds(self) -> float:
        """For a whole check, in case the worker cannot keep the other limits."""
        return self.rule_seconds * 100

    @property
    def memory_bytes(self) -> int:
        return self.memory_mb * 2**20

    def times(self, factor: float) -> Self:
        """The same, with more time or less."""
        call, rule = self.call_seconds * factor, self.rule_seconds * factor
        return replace(self, call_seconds=call, rule_seconds=rule)


class LimitCheck:
    """`on_tick` is called at each look, for as long as all is in hand."""

    def __init__(
        self, limits: Limits, on_tick: Callable[[], None], memory_in_use: Callable[[], int]
    ) -> None:
        self.call: object = None  # The runner's `running`, as it was last seen.
        self._limits = limits
        self._on_tick = on_tick
        self._memory_in_use = memory_in_use
        self._memory = memory_in_use()
        self._activation: object = None
        self._rule_began, self._rule_cpu = 0.0, time.process_time()
        self._call_began, self._call_cpu, self._look_cpu = 0.0, 0.0, 0.0
        self._stacks: list[Stack] = []
        self._states: list[object] = []

    def look(self, clock: float, frame: FrameType, *, paused: bool = False) -> Runner | None:
        """The active runner if its call must be stopped now, with the reason in its `halt`."""
        limits, cpu, runner = self._limits, time.process_time(), active_runner()
        activation = runner and runner.activation
        if activation is not self._activation or paused:
            self._activation, self._rule_began, self._rule_cpu = activation, clock, cpu
        overdue = max(clock - self._rule_began, cpu - self._rule_cpu) > limits.rule_seconds
        running = runner.running if runner and not paused else None
        if running or not overdue:
            self._on_tick()
        if runner is None or running is None:
            return None
        stack, is_test = _stack(runner, frame), _is_a_test(runner, running[0])
        began = next((earlier[0][0] for earlier in self._stacks if earlier), None)
        is_a_new_call = is_test and stack and stack[0][0] is not began
        if running is not self.call or is_a_new_call or _is_loading_a_library(runner, frame):
            self.call, self._call_began, self._call_cpu = running, clock, cpu
            self._stacks, self._states = [], []
        self._stacks.append(stack)
        has_run, self._look_cpu = cpu - self._look_cpu > LEAST_RUN, cpu
        self._states.append(state := has_run and _state_in_a_loop(runner, stack, frame))
        if self._memory_in_use() - self._memory > limits.memory_bytes:
            self._memory = self._memory_in_use()
            return self._halt(runner, TOO_LARGE.format(limits.memory_mb))
        worked = cpu - self._call_cpu - runner.patience
        waited = clock - self._call_began - runner.patience
        is_late = worked > limits.call_seconds or waited > limits.waiting_seconds
        if (is_late and (stack or not is_test)) or (
            state and self._states.count(state) >= STUCK_LOOKS
        ):
            return self._halt(runner, ENDLESS)
        return self._halt(runner, TOO_SLOW.format(limits.rule_seconds)) if overdue else None

    def _halt(self, runner: Runner, why: str) -> Runner | None:
        self.call = running = runner.running  # Seen from a thread, the code may have moved on.
        if running is None:
            return None
        if isinstance(runner.io.interruption, Stopped):  # It has yet to let go. The reason stands.
            return runner
        subject, arguments = running
        advice = subject.slow_advice if isinstance(subject, Function) else ""
        failure = Failure(f"{why} {advice}".strip(), Cause.STOPPED)
        if swallowed := runner.io.interruption:  # Then the loop is only a symptom.
            failure = left_early(swallowed, importing=not subject)
        case = subject.source(arguments) if isinstance(subject, Function) else subject
        place = _loop(runner, self._stacks)
        failure = replace(failure, case=case, place=place, happened="It was stopped at")
        runner.halt = replace(failure, printed=runner.io.printed)
        runner.io.interruption = Stopped()
        return runner


def _is_loading_a_library(runner: Runner, innermost: FrameType) -> bool:
    """That can take seconds on a slow machine, and counts only towards the time of the rule."""
    for frame, _ in islice(walk_stack(innermost), 500):
        if frame.f_code.co_filename in runner.importer.own:
            break
        if frame.f_code.co_filename.startswith("<frozen importlib"):
            return True
    return False


def _is_a_test(runner: Runner, subject: Function | str) -> bool:
    """A test has the time of a rule, and each call that it makes has the time of a call."""
    return runner.in_test and isinstance(subject, str) and bool(subject)


def _state_in_a_loop(runner: Runner, stack: Stack, frame: FrameType) -> object:
    """All that a `while` loop depends on, if that is nothing but plain values in its variables."""
    if not stack or stack[-1][0] is not frame:
        return None
    source = runner.importer.own[frame.f_code.co_filename]
    loops = [n for n in source.nodes_of(ast.While) if n.lineno <= stack[-1][1] <= n.end_lineno]
    if not loops:
        return None
    names = _names_that_matter(loops[0])
    known = frame.f_globals | dict(frame.f_locals)
    values = [known[name] for name in sorted(names & known.keys())]
    for value in values:
        parts = value if type(value) in (list, tuple) and len(value) < 1_000 else [value]
        if not PLAIN.issuperset(map(type, parts)):
            return None
    has_more = names & {"open", "input"} or any(type(n) is ast.For for n in ast.walk(loops[0]))
    return None if has_more else (frame, [v[:] if type(v) is list else v for v in values])


def _names_that_matter(node: ast.AST) -> set[str]:
    """Those that a loop uses, but for a tally such as `turns += 1`, which decides nothing."""
    match node:
        case ast.Name(name):
            return {name}
        case ast.AugAssign(ast.Name(), ast.Add() | ast.Sub(), amount):
            return _names_that_matter(amount)
        case ast.Assign([ast.Name(tally)], ast.BinOp(ast.Name(old), ast.Add() | ast.Sub(), amount)):
            return _names_that_matter(amount) | ({tally, old} if tally != old else set())
    return set[str]().union(*map(_names_that_matter, ast.iter_child_nodes(node)))


def _stack(runner: Runner, innermost: FrameType) -> Stack:
    frames = islice(walk_stack(innermost), 2_000)
    own = [(f, line) for f, line in frames if f.f_code.co_filename in runner.importer.own]
    return [(frame, line or frame.f_code.co_firstlineno) for frame, line in reversed(own)]


def _loop(runner: Runner, stacks: list[Stack]) -> Place | None:
    """The loop in the deepest function that was running at every look."""
    place = None
    for level in zip(*filter(None, stacks), strict=False):
        frame = level[0][0]
        if any(other is not frame for other, _ in level):
            break
        source = runner.importer.own[frame.f_code.co_filename]
        lines = {line for _, line in level}
        loop = source.loop_around(lines)
        if loop or place is None:
            place = source.place(loop or min(lines))
    return place
