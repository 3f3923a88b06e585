"""The bugs to plant: the first form of each known mistake, where no two behave alike."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from katas.checking.running.runner import Case, CaseError, Runner
from katas.checking.running.sample import sample_of
from katas.checking.running.scratch import Scratch
from katas.pack.course import Kata
from katas.pack.mistakes import Mistake, known_mistakes
from katas.pack.program import Program
from katas.suite.expectations import behaviour, fits
from katas.verdict.data import Rule
from katas.verdict.hunt import Nudge

# Of each rule's cases. The first few tell most bugs apart, and only the rest need more.
ROUNDS = (slice(0, 3), slice(3, 20), slice(20, None))


@dataclass(frozen=True)
class Bug:
    code: bytes
    nudge: Nudge


@cache
def planted_bugs(kata: Kata) -> list[Bug]:
    """In the order of the tasks. A mistake that the suite's cases do not show up is left out."""
    mistakes = [*{each.name: each for each in reversed(known_mistakes(kata))}.values()][::-1]
    scratch = Scratch(Program(mistakes[0].folder, kata))
    runners = {each: Runner(Program(each.folder, kata), scratch=scratch) for each in mistakes}
    wrongs: dict[Mistake, list[tuple[Rule, int, str]]] = {mistake: [] for mistake in mistakes}
    unsure = mistakes
    for part in ROUNDS:
        rows = [(rule, case) for rule, cases in sample_of(kata).items() for case in cases[part]]
        for mistake in unsure:
            wrongs[mistake] += _wrongs(runners[mistake], rows, lender=runners[mistakes[0]])
        seen = [[], *wrongs.values()]
        unsure = [mistake for mistake in unsure if seen.count(wrongs[mistake]) > 1]

    bugs: dict[object, Bug] = {}
    for mistake, found in wrongs.items():
        if found and (source := mistake.folder.source(kata.name)):
            rule, first_sentence = found[0][0], re.split(r"(?<=[.?]) ", mistake.sentence)[0]
            nudge = Nudge(rule.task, rule.title, first_sentence)
            bugs.setdefault(tuple(found), Bug(source.content, nudge))
    return sorted(bugs.values(), key=lambda bug: bug.nudge.task)


def _wrongs(
    runner: Runner, rows: Sequence[tuple[Rule, Case]], lender: Runner
) -> list[tuple[Rule, int, str]]:
    """The rule and the position of each case that goes wrong, and what happens then."""
    found = []
    runner.importer.borrow_stand_ins(lender.importer)
    with runner.active():
        for position, (rule, case) in enumerate(rows):
            try:
                result = None if runner.halt else runner.observe(case)
            except CaseError:
                return []  # It cannot be imported, so no test would be needed to catch it.
            if not fits(result, case.expected):
                found.append((rule, position, behaviour(result, case.expected)))
    return found
