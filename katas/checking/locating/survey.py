"""A survey: how a learner's code does on a sample of the cases, and which lines each one runs."""

from dataclasses import dataclass, field, replace
from types import FrameType
from typing import Any

from katas.checking.locating.experiment import Experiment, Outcome
from katas.checking.running.runner import Case, copied
from katas.suite.expectations import Raised, fits

MOST_CASES_A_RULE = 50
MOST_STEPS = 15_000  # A case that takes more is left out, unless it is the one being shown.
MOST_STEPS_IF_SHOWN = 400_000

Line = tuple[str, int]  # A file, and a line's number.


@dataclass(eq=False)
class Observation:
    """`function` is the first of the learner's that the case calls, and is given `arguments`."""

    case: Case
    rule: str
    is_right: bool = False
    error: str = ""  # The name of any that it raised.
    steps: int = 0
    lines: set[Line] = field(default_factory=set)
    function: str = ""
    arguments: tuple[object, ...] = ()

    def note_line(self, frame: FrameType, event: str, value: Any) -> None:
        code = frame.f_code
        if not self.function and not code.co_name.startswith("<") and code.co_filename != "<case>":
            names, values = code.co_varnames[: code.co_argcount], frame.f_locals
            self.function, self.arguments = code.co_qualname, copied(tuple(map(values.get, names)))
        self.lines.add((code.co_filename, frame.f_lineno))

    def note_outcome(self, outcome: Outcome) -> None:
        result, self.steps = outcome.result, outcome.steps
        self.is_right = fits(result, self.case.expected)
        self.error = type(result.error).__name__ if isinstance(result, Raised) else ""


def survey(
    experiment: Experiment, shown: Case, rule: str, sample: dict[str, list[Case]], *, endless: bool
) -> list[Observation]:
    """The shown case comes first. `endless` says that it never finishes."""
    first = Observation(shown, rule)
    outcome = experiment.run(shown, MOST_STEPS if endless else MOST_STEPS_IF_SHOWN, first.note_line)
    first.note_outcome(outcome)
    observations = [first]
    for name, cases in sample.items():
        observations += observe(experiment, name, _thinned(cases))
    if endless:  # What the mended code will need is judged from the cases that do finish.
        first.steps = max((seen.steps for seen in observations[1:]), default=500)
        finished = [seen.case for seen in observations]
        few = [
            c for name, cases in sample.items() if name == rule or len(cases) == 1 for c in cases
        ]
        for case in [case for case in few[:10] if not any(case is each for each in finished)]:
            observations.append(replace(first, case=case))
    return observations


def observe(experiment: Experiment, rule: str, cases: list[Case]) -> list[Observation]:
    """Up to the first case that does not finish, and leaving out any that is not written yet."""
    observations = []
    for case in cases:
        seen = Observation(case, rule)
        outcome = experiment.run(case, MOST_STEPS, seen.note_line)
        if outcome.ran_out:
            break
        seen.note_outcome(outcome)
        if seen.error != "NotImplementedError":
            observations.append(seen)
    return observations


def _thinned(cases: list[Case]) -> list[Case]:
    half = MOST_CASES_A_RULE // 2
    return cases[:half] + cases[half :: len(cases) // half | 1]
