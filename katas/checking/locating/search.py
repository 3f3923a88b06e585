"""Where the fault is: the function, and then the line at which one small edit mends the rule.

Each function is replaced in turn by the worked one, and only those that this cures are searched.
The search is fault localisation by mutation, as in Metallaxis (Papadakis and Le Traon) and MUSE
(Moon and others). The smallest edits are tried first, on the lines with the highest Ochiai score.
"""

import ast
import re
import textwrap
from keyword import iskeyword
from math import inf

from katas.checking.describing.shown import Shown
from katas.checking.locating.borrowed_edits import borrowed_edits
from katas.checking.locating.experiment import Edit, Experiment
from katas.checking.locating.expression_edits import EXPRESSION_EDITS, OMISSIONS
from katas.checking.locating.mends import SMALL, Mend, Search
from katas.checking.locating.questions import Ask
from katas.checking.locating.sites import Family, Site, names_bound, sites_in
from katas.checking.locating.statement_edits import STATEMENT_EDITS
from katas.checking.locating.survey import Observation
from katas.pack.source import Source, first_line


def function_at_fault(experiment: Experiment, search: Search, shown: Observation) -> str | None:
    """The one whose worked version cures the rule. Of two, it is the one that the other calls."""
    program = experiment.runner.program
    source, worked = program.source, program.kata.solution
    if not (source and worked and program.kata.is_solved):
        return None
    ran = {source.function_at(line) for file, line in shown.lines if file == str(source.path)}
    names = [name for name in source.functions if name in ran and name in worked.functions]
    theirs = {name for node in source.tree.body for name in names_bound(node)}
    with experiment.providing(source, [n for n in worked.tree.body if {*names_bound(n)} - theirs]):
        cures = [name for name in names if search.cures(_swap(experiment, source, worked, name))]
    texts = {name: source.text_of(source.functions[name]).partition("\n")[2] for name in cures}
    calls = {n: {c for c in cures if f"{c.rpartition('.')[2]}(" in texts[n]} - {n} for n in cures}
    innermost = [name for name in cures if not calls[name]]
    return innermost[0] if len(innermost) == 1 else None


def find_mends(
    experiment: Experiment,
    search: Search,
    observations: list[Observation],
    shown: Shown,
    function: str | None,
    likely: list[int],
) -> list[Mend]:
    """Those that leave the fewest cases wrong, the likeliest first.

    `likely` has lines of the kata's file that there is other evidence against, the best first.
    """
    program = experiment.runner.program
    worked = program.kata.solution
    cleared = worked.functions.keys() - {function} if worked and function else set()
    ranks = sites_in(experiment, search.scores(), shown)
    ranks = {site: rank for site, rank in ranks.items() if site.scope.name not in cleared}
    ranks |= {site: -1 for site in ranks if site.node.lineno in likely}
    # Of two mends of one line and one size the first is kept, and leaving a part out tells least.
    families = [*EXPRESSION_EDITS, *STATEMENT_EDITS, OMISSIONS]
    families += borrowed_edits(experiment, observations)
    _likeliest_first(search, ranks, sorted(families, key=lambda family: family.size))
    for guess in search.best()[:1]:  # What a guess does, a better edit may do near by.
        near = [site for site in ranks if site.is_near(guess.site, guess.edit)]
        for family in families if guess.family.is_a_guess else ():
            for site in near if not family.inserts else ():
                search.try_family(site, family)
    shapes = _shapes(worked.text) if worked else set()

    def unlikeliness(mend: Mend) -> tuple[object, ...]:
        edit, unit = mend.edit, mend.edit.unit
        before = _shapes(unit.source.text_of(unit.node))
        after = _shapes(edit.applied(unit.start, unit.end).decode())
        strangeness = len(after - shapes) - len(before - shapes)  # Beside the worked solution.
        weakness = (
            mend.family.is_a_guess,
            [*likely, edit.line].index(edit.line),
            edit.ask is Ask.FIXED,
            bool(edit.added),
        )
        is_usual = (
            edit.ask in (Ask.COMPARISON, Ask.AMONG) or not mend.site.scope.name
        )  # Or is a constant.
        return (
            weakness,
            mend.family.size > SMALL,
            not is_usual,
            strangeness,
            mend.family.size,
            -edit.line,
        )

    best = sorted(search.best(), key=unlikeliness)
    if best and (gap := best[0]).edit.ask in (Ask.MISSING_CASE, Ask.MISSING_STEP):
        # A check works in several gaps, and belongs in the first of them.
        above = [s for s in ranks if s.scope is gap.site.scope and s.node.lineno < gap.edit.line]
        for site in above:
            search.try_all(site.insertions(gap.edit.added), site, gap.family)
        checks = (mend for mend in search.best() if mend.edit.added == gap.edit.added)
        best = sorted(checks, key=lambda mend: mend.edit.start) or best
    if best and best[0].family.is_a_guess and search.fits_by_luck(best[0]):
        search.forget_guesses()  # A small edit that mends a part is then the better evidence.
        best = sorted(search.best(), key=unlikeliness)
    return [] if best and search.fits_by_luck(best[0]) else best


def _likeliest_first(search: Search, ranks: dict[Site, float], families: list[Family]) -> None:
    """Go on a little past the first mend, since another line may do as well."""

    def remoteness(task: tuple[Site, Family]) -> float:
        return (2 + ranks[task[0]]) * task[1].size

    far_enough = inf
    best: Mend | None = None
    for site, family in sorted(((s, f) for f in families for s in ranks), key=remoteness):
        # Cases that are still wrong may be a second fault, or the sign of a better small edit.
        may_do_better = (
            best and (best.wrong_elsewhere or best.family.size > SMALL) and family.size <= SMALL
        )
        if remoteness((site, family)) > far_enough and not (may_do_better or family.size == 1):
            continue
        search.try_family(site, family)
        before, best = best and best.left_wrong, next(iter(search.best()), None)
        if best and best.left_wrong != before and not best.wrong_in_rule:
            far_enough = (4 if best.wrong_elsewhere else 2) * remoteness((site, family))


def _swap(experiment: Experiment, source: Source, worked: Source, name: str) -> Edit:
    theirs, ours = source.functions[name], worked.functions[name]
    unit = next(u for u in experiment.units if u.source == source and theirs in ast.walk(u.node))
    margin, (_, end) = source.margin(theirs.lineno), source.span(theirs)
    text = textwrap.indent(ast.unparse(ours), margin)
    return Edit(unit, source.offset(first_line(theirs), 0), end, text, theirs.lineno, Ask.STATEMENT)


def _shapes(code: str) -> set[tuple[str, ...]]:
    """Each run of three words and signs, with nothing of how the variables are named."""
    words = re.findall(
        r"\.\w+|\w+\(|\w+|[^\w\s()]+|\n", re.sub(r'""".*?"""|#[^\n]*', "", code, flags=re.S)
    )
    plain = [
        "_"
        if word.isidentifier() and word.islower() and not iskeyword(word)
        else word.replace("'", '"')
        for word in words
    ]
    return set(zip(plain, plain[1:], plain[2:], strict=False))
