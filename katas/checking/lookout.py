"""Judging, one look at a time, whether a learner's code has passed a limit, and where it is.

Who does the looking, and who then stops the code, differs: a thread in a terminal, and a signal
handler in a browser.
"""

import time
from collections.abc import Callable
from itertools import islice
from traceback import walk_stack
from types import FrameType

from katas.checking.accidents import left_early
from katas.checking.limits import Limits, memory_in_use
from katas.checking.surroundings import Stopped
from katas.checking.trial import Trial, trials
from katas.checking.verdict import Failure, Place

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

Stack = list[tuple[FrameType, int]]  # The learner's frames and their lines, outermost first.


class Lookout:
    """`on_tick` is called at each look, for as long as all is in hand."""

    def __init__(
        self,
        limits: Limits,
        on_tick: Callable[[], None],
        memory_in_use: Callable[[], int] = memory_in_use,
    ) -> None:
        self.call: object = None  # The trial's `running`, as it was last seen.
        self._limits = limits
        self._on_tick = on_tick
        self._memory_in_use = memory_in_use
        self._memory = memory_in_use()
        self._stint: object = None
        self._stint_began, self._stint_cpu = 0.0, time.process_time()
        self._call_began, self._call_cpu = 0.0, 0.0
        self._stacks: list[Stack] = []

    def look(self, clock: float, frame: FrameType, *, paused: bool = False) -> Trial | None:
        """The trial under way if its call must be stopped now, with the reason in its `halt`."""
        limits, cpu = self._limits, time.process_time()
        trial = next(reversed(trials), None)
        if (trial and trial.stint) is not self._stint or paused:
            self._stint, self._stint_began, self._stint_cpu = trial and trial.stint, clock, cpu
        overdue = max(clock - self._stint_began, cpu - self._stint_cpu) > limits.rule_seconds
        running = trial.running if trial and not paused else None
        if running or not overdue:
            self._on_tick()
        if trial is None or running is None:
            return None
        if running is not self.call:
            self.call, self._call_began, self._call_cpu, self._stacks = running, clock, cpu, []
        self._stacks.append(_stack(trial, frame))
        if self._memory_in_use() - self._memory > limits.memory_bytes:
            self._memory = self._memory_in_use()
            return self._halt(trial, TOO_LARGE.format(limits.memory_mb))
        worked, waited = cpu - self._call_cpu, clock - self._call_began
        if worked > limits.call_seconds or waited > limits.waiting_seconds:
            return self._halt(trial, ENDLESS)
        return self._halt(trial, TOO_SLOW.format(limits.rule_seconds)) if overdue else None

    def _halt(self, trial: Trial, why: str) -> Trial | None:
        self.call = running = trial.running  # Seen from a thread, the code may have moved on.
        if running is None:
            return None
        subject, arguments = running
        case = subject.source(arguments) if subject else ""
        if swallowed := trial.surroundings.interruption:  # Then the loop is only a symptom.
            why = left_early(swallowed, importing=subject is None)
        place = _place_to_blame(trial, self._stacks)
        trial.halt = Failure(why, case, place=place, printed=trial.printed)
        trial.surroundings.interruption = Stopped()
        return trial


def _stack(trial: Trial, innermost: FrameType) -> Stack:
    frames = islice(walk_stack(innermost), 2_000)
    own = [(f, line) for f, line in frames if f.f_code.co_filename in trial.modules.own]
    return [(frame, line or frame.f_code.co_firstlineno) for frame, line in reversed(own)]


def _place_to_blame(trial: Trial, stacks: list[Stack]) -> Place | None:
    """The loop in the deepest function that was running at every look."""
    place = None
    for level in zip(*filter(None, stacks), strict=False):
        frame = level[0][0]
        if any(other is not frame for other, _ in level):
            break
        source = trial.modules.own[frame.f_code.co_filename]
        lines = {line for _, line in level}
        loop = source.loop_around(lines)
        if loop or place is None:
            place = source.place(loop or min(lines))
    return place
