"""Where the fault is: the lines at which one small edit mends the broken rule.

An edit is evidence only if the failing case then goes right, and no case goes wrong that was right
in that rule or in one that held. Of such edits, those that leave the fewest cases wrong point at
the suspects. The edit itself is never shown, since finding it is the lesson.

This is fault localisation by mutation, as in Metallaxis (Papadakis and Le Traon) and MUSE (Moon and
others). The smallest edits come first, at the lines with the highest Ochiai score. The search is
limited by the work that it does, not by the clock, so the same code always gets the same answer.
"""

import ast
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice, takewhile
from math import inf, sqrt
from typing import NamedTuple

from katas.checking.feedback.borrowed_edits import borrowed_edits
from katas.checking.feedback.experiment import Edit, Experiment
from katas.checking.feedback.sites import Family, Site, sites_in
from katas.checking.feedback.small_edits import SMALL_EDITS
from katas.checking.feedback.survey import MOST_STEPS_IF_SHOWN, Line, Observation
from katas.suite.expectations import fits

# More code has more places to look.
LEAST_WORK, WORK_A_BYTE, MOST_WORK = 900_000, 800, 5_000_000
SMALL = 3  # An edit of a larger size than this is weak evidence unless it mends the whole rule.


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

    @property
    def new_words(self) -> int:
        old = self.edit.unit.source.utf8[self.edit.start : self.edit.end].decode()
        words, old_words = (Counter(re.findall(r"\w+", text)) for text in (self.edit.text, old))
        return (words - old_words).total()


def find_mends(experiment: Experiment, observations: list[Observation]) -> list[Mend]:
    """The best mends, one for each suspect, likeliest first."""
    search = _Search(experiment, observations)
    ranks = sites_in(experiment, search.scores(), search.screen[-1].case)
    families = [*SMALL_EDITS, *borrowed_edits(experiment, observations)]

    def remoteness(task: tuple[Site, Family]) -> float:
        return (2 + ranks[task[0]]) * task[1].size

    far_enough = inf
    best: Mend | None = None
    for site, family in sorted(((s, f) for f in families for s in ranks), key=remoteness):
        # Cases that are still wrong may be a second fault, or the sign of a better small edit.
        may_do_better = best and best.wrong_elsewhere and family.size <= SMALL
        if remoteness((site, family)) <= far_enough or may_do_better:
            search.try_family(site, family)
            before, best = best, next(iter(search.best()), None)
            if best and not (
                best.wrong_in_rule or (before and before.left_wrong == best.left_wrong)
            ):
                far_enough = (4 if best.wrong_elsewhere else 1.5) * remoteness((site, family))

    if best and best.size > SMALL:  # What a large edit does, a smaller one may do next door.
        search.allow_overtime()
        in_function = [site for site in ranks if site.scope is best.site.scope]
        for family in sorted(families, key=lambda family: family.size):
            for site in filter(best.site.is_beside, in_function):
                search.try_family(site, family)
        best = search.best()[0]
        return _with_first_gap(search, best, in_function) if best.edit.added else search.best()
    return search.best()


def _with_first_gap(search: "_Search", best: Mend, sites: list[Site]) -> list[Mend]:
    """Missing code often works in several gaps. The search meets the last of them first, but a
    missing `if` is as likely to belong at the start of the other `if`s."""
    search.allow_overtime()
    for site in sorted(sites, key=lambda site: site.node.lineno):
        if isinstance(site.node, ast.If) and site.node.lineno < best.site.node.lineno:
            search.try_all(islice(site.insertions(best.edit.added), 1), site, best.size)
            for mend in (mend for mend in search.best() if mend.site is site):
                return [best, mend]
    return search.best()


class _Search:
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
        return sorted(
            best, key=lambda mend: (bool(mend.edit.added), mend.size > SMALL and mend.new_words)
        )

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
            if edit in self._tried or (known and not any(known.left_wrong)):
                continue
            self._tried.add(edit)
            left_wrong = self._left_wrong(edit, may_be_partial=size <= SMALL)
            if left_wrong and not (known and known.left_wrong <= left_wrong):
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

        def put_right(cases: list[Observation]) -> int:
            return sum(goes_right(seen) - seen.is_right for seen in self._affordable(cases))

        if not (may_be_partial or all(map(goes_right, self._affordable(self._wrong_in_rule)))):
            return None
        for position, seen in enumerate(self._affordable(self._must_hold)):
            if not goes_right(seen):
                # A case that ruled out one edit is likely to rule out the next.
                self._must_hold.insert(0, self._must_hold.pop(position))
                return None
        in_rule = self._affordable(self._wrong_in_rule) if may_be_partial else []
        elsewhere = sum(not seen.is_right for seen in self._others)
        return sum(not goes_right(seen) for seen in in_rule), elsewhere - put_right(self._others)

    def _affordable(self, cases: list[Observation]) -> Iterator[Observation]:
        """Where cases are slow, judging one edit on them all would leave no work for others."""
        limit = self._experiment.work + self._allowance // 12
        return takewhile(lambda _: self._experiment.work < limit, cases)

    def _goes_right(self, seen: Observation, most_steps: int) -> bool:
        if self._experiment.runner.halt:
            return False
        outcome = self._experiment.run(seen.case, most_steps)
        return not outcome.ran_out and fits(outcome.result, seen.case.expected)
