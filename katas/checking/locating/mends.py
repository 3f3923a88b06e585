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
from katas.checking.locating.questions import Ask
from katas.checking.locating.sites import Family, Site, is_a_loop
from katas.checking.locating.survey import MOST_STEPS_IF_SHOWN, Line, Observation
from katas.suite.expectations import fits

# More code has more places to look.
LEAST_WORK, WORK_A_BYTE, MOST_WORK = 800_000, 700, 4_200_000
SMALL = 3  # An edit of a larger size than this is no evidence unless it mends the whole rule.
FEW_CASES = 8  # A rule with fewer is judged together with the other tests of its function.
INVENTED = ""  # The rule of a case that is not the suite's.


class Mend(NamedTuple):
    """An edit that is evidence, and how many sampled cases are still wrong after it."""

    edit: Edit
    site: Site
    family: Family
    wrong_in_rule: int
    wrong_elsewhere: int

    @property
    def left_wrong(self) -> tuple[int, int]:
        return self.wrong_in_rule, self.wrong_elsewhere


class Search:
    """The mends that have been found so far, the best for each place."""

    def __init__(
        self, experiment: Experiment, observations: list[Observation], share: float
    ) -> None:
        self.mends: dict[object, Mend] = {}
        self._tried: set[tuple[object, ...]] = set()
        self._experiment = experiment
        self._observations = observations
        size = sum(unit.end - unit.start for unit in experiment.units)
        self._allowance = share * min(max(LEAST_WORK, WORK_A_BYTE * size), MOST_WORK)
        self._budget = experiment.work + self._allowance
        # Mended code may do more than the faulty code did, and has to fill its caches again.
        self._steps_to_screen = 2_000 + 3 * max(seen.steps for seen in observations)
        self._steps = max(self._steps_to_screen, min(experiment.work, MOST_STEPS_IF_SHOWN))
        shown = observations[0]
        real = [seen for seen in observations if seen.rule != INVENTED]
        in_rule = [seen for seen in real if seen.rule == shown.rule]
        if len(in_rule) < FEW_CASES:
            sizes = Counter(seen.rule for seen in real)
            in_rule = [
                s for s in real if s.function == shown.function and sizes[s.rule] < FEW_CASES
            ]
        broken = {INVENTED, *(seen.rule for seen in real if not seen.is_right)}
        # A case that is right when it comes first goes wrong only after others.
        self._remembers = shown.is_right
        self._screen = [s for s in in_rule if not s.is_right][:3] if shown.is_right else [shown]
        self._others = [s for s in observations if s.rule in broken and s not in in_rule]
        Random(0).shuffle(self._others)  # So that the first few are from many rules.
        self.wrong_in_rule = [seen for seen in in_rule if not seen.is_right]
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
        """Those that leave the fewest cases wrong."""
        fewest = min((mend.left_wrong for mend in self.mends.values()), default=None)
        return [mend for mend in self.mends.values() if mend.left_wrong == fewest]

    def forget_guesses(self) -> None:
        self.mends = {at: mend for at, mend in self.mends.items() if not mend.family.is_a_guess}

    def try_family(self, site: Site, family: Family) -> None:
        if family.suits(site) and self._experiment.work <= self._budget:
            self.try_all(family.edits(site), site, family)

    def cures(self, edit: Edit) -> bool:
        """Whether this edit makes every wrong case of the rule right, whatever else it does."""
        cases = self._affordable([*self._screen, *self.wrong_in_rule])
        return self._experiment.start_again(edit) and all(
            self._goes_right(seen, self._steps) for seen in cases
        )

    def fits_by_luck(self, mend: Mend) -> bool:
        """Whether it does little for the invented cases, which are like those that it mends.

        A new check or step can cover up any fault. It is believed if most cases do without it,
        and if it is not a loop that does the work of the one beside it.
        """
        if mend.family.is_a_guess and mend.edit.ask in (Ask.MISSING_CASE, Ask.MISSING_STEP):
            kin = [s for s in self._observations if s.function == self._observations[0].function]
            is_beside_a_loop = is_a_loop(mend.site.node) and mend.edit.added.startswith("for ")
            if is_beside_a_loop or sum(seen.is_right for seen in kin) < len(kin) * 2 / 3:
                return True
        alike = ("", self._observations[0].error)  # Another kind of error is another fault.
        invented = [s for s in self._observations if s.rule == INVENTED and s.error in alike]
        line = str(mend.edit.unit.source.path), mend.edit.line
        if line in self._ever_run and not mend.edit.added:
            invented = [seen for seen in invented if line in seen.lines]
        if not (mend.wrong_elsewhere and invented and self._experiment.start_again(mend.edit)):
            return False
        wrong = sum(not self._goes_right(seen, self._steps) for seen in invented)
        before = 0 if mend.family.is_a_guess else sum(not seen.is_right for seen in invented)
        return wrong > max(len(invented) / 8, before / 2)

    def settles_its_line(self, mend: Mend) -> bool:
        """Whether each case that is still wrong has another fault.

        It has if it never runs that line, or if it goes wrong with another kind of error.
        """
        line, error = (str(mend.edit.unit.source.path), mend.edit.line), self._observations[0].error
        reaching = [s for s in self.wrong_in_rule if line in s.lines and s.error == error]
        if mend.edit.added or not (reaching and self._experiment.start_again(mend.edit)):
            return False
        return all(self._goes_right(seen, self._steps) for seen in self._affordable(reaching))

    def try_all(self, edits: Iterable[Edit], site: Site, family: Family) -> None:
        size = family.size
        for edit in edits:
            place = (edit.unit.source.path, edit.line, bool(edit.added))
            known = self.mends.get(place)
            if edit[:4] in self._tried or (
                known and not any(known.left_wrong) and known.family.size <= size
            ):
                continue
            self._tried.add(edit[:4])
            is_whole = any(not mend.wrong_in_rule for mend in self.mends.values())
            left_wrong = self._left_wrong(edit, may_be_partial=size <= SMALL and not is_whole)
            if left_wrong and not (
                known and (known.left_wrong, known.family.size) <= (left_wrong, size)
            ):
                self.mends[place] = Mend(edit, site, family, *left_wrong)
            if self._experiment.work > self._budget:
                return

    def _left_wrong(self, edit: Edit, *, may_be_partial: bool) -> tuple[int, int] | None:
        """How many cases are still wrong, in the rule and in others. None if this is no mend."""
        if not (self._screen and self._experiment.start_again(edit)):
            return None
        if not all(self._goes_right(seen, self._steps_to_screen) for seen in self._screen):
            return None
        # A case that runs no line of the edited function goes as it did before.
        file, unit = str(edit.unit.source.path), edit.unit.node
        body = {(file, n) for n in range(unit.lineno + 1, (unit.end_lineno or 0) + 1)}
        is_local = not self._remembers and (file, edit.line) in self._ever_run

        def goes_right(seen: Observation) -> bool:
            untouched = is_local and len(body) > 0 and body.isdisjoint(seen.lines)
            return seen.is_right if untouched else self._goes_right(seen, self._steps)

        if not (may_be_partial or all(map(goes_right, self._affordable(self.wrong_in_rule)))):
            return None
        for position, seen in enumerate(self._affordable(self._must_hold)):
            if not goes_right(seen):
                # A case that ruled out one edit is likely to rule out the next.
                self._must_hold.insert(0, self._must_hold.pop(position))
                return None
        in_rule = self._affordable(self.wrong_in_rule) if may_be_partial else []
        wrong_in_rule = sum(not goes_right(seen) for seen in in_rule)
        # Once it is worse than a mend that is known, it does not matter by how much.
        known = (m.wrong_elsewhere for m in self.mends.values() if m.wrong_in_rule <= wrong_in_rule)
        wrong = filterfalse(goes_right, self._affordable(self._others))
        return wrong_in_rule, len(list(islice(wrong, min(known, default=len(self._others)) + 1)))

    def _affordable(self, cases: list[Observation]) -> Iterator[Observation]:
        """Where cases are slow, judging one edit on them all would leave no work for others."""
        limit = self._experiment.work + self._allowance // 12
        return takewhile(lambda _: self._experiment.work < limit, cases)

    def _goes_right(self, seen: Observation, most_steps: int) -> bool:
        outcome = self._experiment.run(seen.case, most_steps)
        return not outcome.ran_out and fits(outcome.result, seen.case.expected)
