"""More cases like a suite's own, with the worked solution's answers.

Among a thousand edits, some will fit a handful of tests by luck, and these tell them from true
mends. The task may not allow such arguments, so these cases are never shown and never decide alone.
"""

from collections.abc import Callable, Iterator
from random import Random
from types import ModuleType
from typing import Any

from katas.checking.locating.experiment import Experiment
from katas.checking.locating.survey import MOST_STEPS, Observation
from katas.checking.running.runner import Case, Runner, copied
from katas.pack.folder import CodeFolder
from katas.pack.program import Program
from katas.suite.cases import Arguments, Example, Function
from katas.suite.expectations import ANY, Raised, Such
from katas.verdict.values import literal

ENOUGH_CASES = 40


class _Lenient(Function):
    """As in a plain test, it may change what it is given."""

    def bind(self, module: ModuleType) -> Callable[..., object]:
        function = super().bind(module)
        return lambda *arguments: function(*copied(arguments))


def more_cases(program: Program, observations: list[Observation]) -> list[Case]:
    """For the function that the first observation calls, if the suite has few cases of it."""
    kata, name = program.kata, observations[0].function
    known = [seen.arguments for seen in observations if seen.function == name]
    if not (kata.solution and kata.is_solved and name in kata.solution.functions):
        return []
    if len(known) >= ENOUGH_CASES or "." in name or not all(map(_is_plain, known)):
        return []
    varied = {literal(each): each for arguments in known for each in _varied(arguments, known)}
    chosen = Random(0).sample(list(varied.values()), min(len(varied), ENOUGH_CASES))
    folder = CodeFolder(kata.solution.path.parent, {kata.name: kata.solution.content})
    worked, cases = Experiment(Runner(Program(folder, kata)).again()), list[Case]()
    with worked.active(Example(_Lenient(name), (), ANY)):
        for arguments in chosen:
            answer, _, ran_out = worked.run(Example(_Lenient(name), arguments, ANY), MOST_STEPS)
            if not (ran_out or isinstance(answer, Raised)) and _is_plain(answer):
                cases.append(Example(_Lenient(name), arguments, Such("", _equal_to(answer))))
    return cases


def _varied(arguments: Arguments, known: list[Arguments]) -> Iterator[Arguments]:
    """With one argument from another case, or with fewer items, which keeps any order in them."""
    items = [item for each in arguments if isinstance(each, list | tuple) for item in each]
    for at, value in enumerate(arguments):
        others = [each[at] for each in known if len(each) == len(arguments)]
        others += [item for item in items if type(item) is type(value)]
        if isinstance(value, list | tuple) and len(value) > 1:
            others += [type(value)([*value[:i], *value[i + 1 :]]) for i in range(len(value))]
        yield from ((*arguments[:at], other, *arguments[at + 1 :]) for other in others)


def _is_plain(value: Any) -> bool:
    if type(value) in (list, tuple):
        return len(value) < 50 and all(map(_is_plain, value))
    return type(value) in (int, float, str, bool, type(None))


def _equal_to(answer: object) -> Callable[[object], bool]:
    return lambda result: result == answer
