"""Mends: judging edits of a learner's code, within a budget of work.

An edit is a mend only if the failing case then goes right, and no case goes wrong that was right in
that rule or in one that held. The budget is not a time, so the same code always gets the same ones.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import filterfalse, islice, takewhile
from math import sqrt
from random import Random
from typing import NamedTuple

from katas.checking.locating.experiment import Edit, Experiment
from katas.checking.locating.sites import Family, Site
from katas.checking.locating.survey import MOST_STEPS_IF_SHOWN, Line, Observation
from katas.suite.expectations import fits

# More code has more places to look.
LEAST_WORK, WORK_A_BYTE, MOST_WORK = 900_000, 800, 5_000_000
SMALL = 3  # An edit of a larger size than this is no evidence unless it mends the whole rule.
MOST_LEFT_WRONG = 0.8  # Of the rule's wrong cases. A few can come right by luck.


class Mend(NamedTuple):
    """An edit that is evidence, and how many sampled cases are still wrong after it."""

    edit: Edit
    site: Site
    size: int
    wrong_in_rule: int
    wrong_elsewhere: int

    @property
    def left_wrong(self) -> tuple[int, int]:
        return self.wrong_in_rule, self.wrong_elsewhere


class Search:
    """The mends that have been found so far, one for each place."""

    def __init__(self, experiment: Experiment, observations: list[Observation]) -> None:
        self._mends: dict[object, Mend] = {}
        self._tried: set[Edit] = set()
        self._experiment = experiment
        self._observations = observations
        size = sum(unit.end - unit.start for unit in experiment.units)
        self._allowance = min(max(LEAST_WORK, WORK_A_BYTE * size), MOST_WORK)
        self._budget = experiment.work + self._allowance
        # Mended code may do more than the faulty code did, and has to fill its caches again.
        self._steps_to_screen = 2_000 + 3 * max(seen.steps for seen in observations)
        self._steps = max(self._steps_to_screen, min(experiment.work, MOST_STEPS_IF_SHOWN))
        shown = observations[0]
        broken = {shown.rule, *(seen.rule for seen in observations if not seen.is_right)}
        in_rule = [seen for seen in observations if seen.rule == shown.rule]
        # A case that is right when it comes first goes wrong only after others.
        self.screen = [*in_rule, shown] if shown.is_right else [shown]
        self._remembers = shown.is_right
        self._others = [seen for seen in observations if seen.rule in broken - {shown.rule}]
        Random(0).shuffle(self._others)  # So that the first few are from many rules.
        self._wrong_in_rule = [seen for seen in in_rule if not seen.is_right]
        self._must_hold = [s for s in observations if s.is_right and s not in self._others]
        self._ever_run = set[Line]().union(*(seen.lines for seen in observations))

    def scores(self) -> dict[Line, float]:
        """How suspect each line of the shown case is, by which other cases run it."""
        wrong, every = Counter[Line](), Counter[Line]()
        for seen in self._observations:
            every.update(seen.lines)
            if not seen.is_right:
                wrong.update(seen.lines)
        return {line: wrong[line] / sqrt(every[line]) for line in self._observations[0].lines}

    def best(self) -> list[Mend]:
        """Those that leave the fewest cases wrong, the smallest first."""
        fewest = min((mend.left_wrong for mend in self._mends.values()), default=None)
        best = [mend for mend in self._mends.values() if mend.left_wrong == fewest]
        if any(mend.size <= SMALL for mend in best):
            best = [mend for mend in best if mend.size <= SMALL]
        return sorted(best, key=lambda mend: mend.size)

    def allow_overtime(self) -> None:
        """Make sure of some more work, to look round a mend that has been found."""
        self._budget = self._experiment.work + self._allowance // 5

    def try_family(self, site: Site, family: Family) -> None:
        if family.suits(site) and self._experiment.work <= self._budget:
            self.try_all(family.edits(site), site, family.size)

    def try_all(self, edits: Iterable[Edit], site: Site, size: int) -> None:
        for edit in edits:
            place = (edit.unit.source.path, edit.lines, bool(edit.added))
            known = self._mends.get(place)
            if edit in self._tried or (known and not any(known.left_wrong) and known.size <= size):
                continue
            self._tried.add(edit)
            is_whole = any(not mend.wrong_in_rule for mend in self._mends.values())
            left_wrong = self._left_wrong(edit, may_be_partial=size <= SMALL and not is_whole)
            if left_wrong and not (known and (known.left_wrong, known.size) <= (left_wrong, size)):
                self._mends[place] = Mend(edit, site, size, *left_wrong)
            if self._experiment.work > self._budget:
                return

    def _left_wrong(self, edit: Edit, *, may_be_partial: bool) -> tuple[int, int] | None:
        """How many cases are still wrong, in the rule and in others. None if this is no mend."""
        if not self._experiment.start_again(edit):
            return None
        if not all(self._goes_right(seen, self._steps_to_screen) for seen in self.screen):
            return None
        # A case that runs no line of the edited function goes as it did before.
        file, unit = str(edit.unit.source.path), edit.unit.node
        body = {(file, n) for n in range(unit.lineno + 1, (unit.end_lineno or 0) + 1)}
        is_local = not self._remembers and (file, edit.lines[-1]) in self._ever_run

        def goes_right(seen: Observation) -> bool:
            untouched = is_local and len(body) > 0 and body.isdisjoint(seen.lines)
            return seen.is_right if untouched else self._goes_right(seen, self._steps)

        if not (may_be_partial or all(map(goes_right, self._affordable(self._wrong_in_rule)))):
            return None
        for position, seen in enumerate(self._affordable(self._must_hold)):
            if not goes_right(seen):
                # A case that ruled out one edit is likely to rule out the next.
                self._must_hold.insert(0, self._must_hold.pop(position))
                return None
        in_rule = self._affordable(self._wrong_in_rule) if may_be_partial else []
        wrong_in_rule = sum(not goes_right(seen) for seen in in_rule)
        if wrong_in_rule > MOST_LEFT_WRONG * len(self._wrong_in_rule):
            return None
        # Once it is worse than a mend that is known, it does not matter by how much.
        known = (
            m.wrong_elsewhere for m in self._mends.values() if m.wrong_in_rule <= wrong_in_rule
        )
        wrong = filterfalse(goes_right, self._affordable(self._others))
        return wrong_in_rule, len(list(islice(wrong, min(known, default=len(self._others)) + 1)))

    def _affordable(self, cases: list[Observation]) -> Iterator[Observation]:
        """Where cases are slow, judging one edit on them all would leave no work for others."""
        limit = self._experiment.work + self._allowance // 12
        return takewhile(lambda _: self._experiment.work < limit, cases)

    def _goes_right(self, seen: Observation, most_steps: int) -> bool:
        if self._experiment.runner.halt:
            return False
        outcome = self._experiment.run(seen.case, most_steps)
        return not outcome.ran_out and fits(outcome.result, seen.case.expected)
