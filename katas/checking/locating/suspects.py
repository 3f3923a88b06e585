"""Where the fault is: the lines at which one small edit mends the broken rule.

This is fault localisation by mutation, as in Metallaxis (Papadakis and Le Traon) and MUSE (Moon and
others). The smallest edits are tried first, at any line with a lint and then at those with the
highest Ochiai score. Those that leave the fewest cases wrong point at the suspects. The edit itself
is never shown, since finding it is the lesson.
"""

from math import inf
from typing import NamedTuple

from katas.checking.describing.shown import Shown
from katas.checking.locating.borrowed_edits import FURTHER_CONDITION, borrowed_edits
from katas.checking.locating.experiment import Edit, Experiment
from katas.checking.locating.expression_edits import EXPRESSION_EDITS
from katas.checking.locating.mends import SMALL, Mend, Search
from katas.checking.locating.sites import Family, Site, sites_in
from katas.checking.locating.statement_edits import STATEMENT_EDITS
from katas.checking.locating.survey import Observation
from katas.verdict.data import Evidence, Place


class Suspects(NamedTuple):
    places: list[Place]  # Likeliest first.
    evidence: Evidence
    edit: Edit  # The best mend.


def find_suspects(
    experiment: Experiment, observations: list[Observation], shown: Shown, linted: list[Place]
) -> Suspects | None:
    search = Search(experiment, observations)
    ranks = sites_in(experiment, search.scores(), shown)
    ranks |= {site: -1 for site in ranks if site.scope.source.place(site.node.lineno) in linted}
    families = [*EXPRESSION_EDITS, *STATEMENT_EDITS, *borrowed_edits(experiment, observations)]
    families.sort(key=lambda family: family.size)
    best = _likeliest_first(search, ranks, families)
    if best is None:
        return None
    if best.size > SMALL:
        _look_round(search, best, list(ranks), families)
    return _suspects(search.best())


def _likeliest_first(
    search: Search, ranks: dict[Site, float], families: list[Family]
) -> Mend | None:
    """Go on a little past the first mend, since another line may do as well."""

    def remoteness(task: tuple[Site, Family]) -> float:
        return (2 + ranks[task[0]]) * task[1].size

    far_enough = inf
    best: Mend | None = None
    for site, family in sorted(((s, f) for f in families for s in ranks), key=remoteness):
        # Cases that are still wrong may be a second fault, or the sign of a better small edit.
        may_do_better = best and best.wrong_elsewhere and family.size <= SMALL
        if remoteness((site, family)) > far_enough and not may_do_better:
            continue
        search.try_family(site, family)
        before, best = best and best.left_wrong, next(iter(search.best()), None)
        if best and best.left_wrong != before and not best.wrong_in_rule:
            far_enough = (4 if best.wrong_elsewhere else 1.5) * remoteness((site, family))
    return best


def _look_round(search: Search, mend: Mend, sites: list[Site], families: list[Family]) -> None:
    """What a large edit does, another may do near by. And new code often works in several gaps."""
    search.allow_overtime()
    sites = [site for site in sites if site.scope is mend.site.scope]
    near = [site for site in sites if site.is_beside(mend.site) or site.feeds(mend.edit)]
    for family in families:
        for site in near:
            search.try_family(site, family)
    search.allow_overtime()
    for gap in [each for each in search.best() if each.edit.added][:1]:
        outermost = (site for site in sites if site.parent is site.scope.node or site.is_elif)
        for site in sorted(outermost, key=lambda site: site.node.lineno):
            search.try_all(site.insertions(gap.edit.added), site, gap.size)


def _suspects(mends: list[Mend]) -> Suspects:
    """A change comes before a gap, and a gap before a longer condition that does its work."""
    changes = [
        mend.edit for mend in mends if not mend.edit.added and mend.size != FURTHER_CONDITION
    ]
    conditions = [mend.edit for mend in mends if mend.size == FURTHER_CONDITION]
    gaps = [mend.edit for mend in mends if mend.edit.added]
    # The search meets the last of the gaps first, but a missing check belongs in an early one.
    gaps[1:] = sorted(gaps[1:], key=lambda edit: edit.start)
    edits = [*changes, *gaps[:2], *conditions[:1], *gaps[2:], *conditions[1:]]
    # Every edit gets one line before any gets a second. For a gap, that is the line after it.
    lines = [(edit, edit.lines[-1 if edit.added else 0]) for edit in edits]
    lines += [(edit, line) for edit in edits for line in edit.lines]
    evidence = Evidence.PART if mends[0].wrong_in_rule else Evidence.MEND
    places = [edit.unit.source.place(line) for edit, line in lines]
    return Suspects(places, Evidence.GAP if edits[0].added else evidence, edits[0])
