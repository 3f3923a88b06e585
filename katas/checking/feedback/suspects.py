"""Where the fault is: the lines at which one small edit mends the broken rule.

An edit is evidence only if every sampled case of that rule then goes right, and no rule that held
is broken. Of such edits, those that leave the fewest cases wrong point at the suspects. The edit
itself is never shown, since finding it is the lesson.

This is fault localisation by mutation, as in Metallaxis (Papadakis and Le Traon) and MUSE (Moon and
others). Lines are searched in the order of their Ochiai score. The search is limited by the work
that it does, and not by the clock, so the same code always gets the same answer.
"""

from collections import Counter
from collections.abc import Iterable
from math import sqrt
from typing import NamedTuple

from katas.checking.feedback.borrowed_edits import borrowed_edits
from katas.checking.feedback.experiment import Edit, Experiment
from katas.checking.feedback.sites import sites_in
from katas.checking.feedback.small_edits import small_edits
from katas.checking.feedback.survey import Line, Observation
from katas.suite.expectations import fits

MOST_SUSPECTS = 3
# More code has more places to look.
LEAST_WORK, WORK_A_BYTE, MOST_WORK = 700_000, 800, 5_000_000


class Mend(NamedTuple):
    edit: Edit
    left_wrong: int


def find_mends(experiment: Experiment, observations: list[Observation]) -> list[Edit]:
    """The best edits, one for each suspect, likeliest first."""
    search = _Search(experiment, observations)
    sites = sites_in(experiment, search.scores(), search.screen[-1].case)
    for edits in (*small_edits(sites), *borrowed_edits(experiment, sites, observations)):
        search.try_all(edits)
        if any(mend.left_wrong == 0 for mend in search.mends.values()):
            break
    mends = sorted(search.mends.values(), key=lambda mend: mend.left_wrong)
    best = [mend.edit for mend in mends if mend.left_wrong == mends[0].left_wrong]
    return [edit for edit in best if edit.adds_code == best[0].adds_code]


class _Search:
    def __init__(self, experiment: Experiment, observations: list[Observation]) -> None:
        self.mends: dict[object, Mend] = {}
        self._experiment = experiment
        self._observations = observations
        size = sum(unit.end - unit.start for unit in experiment.units)
        self._budget = experiment.work + min(max(LEAST_WORK, WORK_A_BYTE * size), MOST_WORK)
        shown = observations[0]
        broken = {shown.rule, *(seen.rule for seen in observations if not seen.is_right)}
        in_rule = [seen for seen in observations if seen.rule == shown.rule]
        # A case that is right when it comes first goes wrong only after others.
        self.screen = [*in_rule, shown] if shown.is_right else [shown]
        self._remembers = shown.is_right
        must_hold = in_rule + [seen for seen in observations if seen.rule not in broken]
        self._must_hold = sorted(must_hold, key=lambda seen: seen.is_right)
        self._others = [s for s in observations if s.rule in broken - {shown.rule}]
        self._ever_run = set[Line]().union(*(seen.lines for seen in observations))

    def scores(self) -> dict[Line, float]:
        """How suspect each line of the shown case is, by which other cases run it."""
        wrong, every = Counter[Line](), Counter[Line]()
        for seen in self._observations:
            every.update(seen.lines)
            if not seen.is_right:
                wrong.update(seen.lines)
        return {line: wrong[line] / sqrt(every[line]) for line in self._observations[0].lines}

    def try_all(self, edits: Iterable[Edit]) -> None:
        tried = set()
        for edit in edits:
            if self._experiment.work > self._budget:
                return
            place = (edit.unit.source.path, edit.lines, edit.adds_code)
            known = self.mends.get(place)
            if edit in tried or (known and known.left_wrong == 0):
                continue
            tried.add(edit)
            left_wrong = self._left_wrong(edit)
            if left_wrong is not None and not (known and known.left_wrong <= left_wrong):
                self.mends[place] = Mend(edit, left_wrong)

    def _left_wrong(self, edit: Edit) -> int | None:
        """How many cases are still wrong after this edit. None if it is no mend."""
        if not (self._experiment.start_again(edit) and all(map(self._goes_right, self.screen))):
            return None
        # A case that runs no line of the edited function goes as it did before.
        file, unit = str(edit.unit.source.path), edit.unit.node
        body = {(file, n) for n in range(unit.lineno + 1, (unit.end_lineno or 0) + 1)}
        is_local = not self._remembers and (file, edit.lines[-1]) in self._ever_run

        def goes_right(seen: Observation) -> bool:
            untouched = is_local and len(body) > 0 and body.isdisjoint(seen.lines)
            return seen.is_right if untouched else self._goes_right(seen)

        for position, seen in enumerate(self._must_hold):
            if not goes_right(seen):
                # A case that ruled out one edit is likely to rule out the next.
                self._must_hold.insert(0, self._must_hold.pop(position))
                return None
        return sum(not goes_right(seen) for seen in self._others)

    def _goes_right(self, seen: Observation) -> bool:
        if self._experiment.runner.halt:
            return False
        outcome = self._experiment.run(seen.case, most_steps=2_000 + 3 * seen.steps)
        return not outcome.ran_out and fits(outcome.result, seen.case.expected)
