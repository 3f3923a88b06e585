"""Naming the known mistake that a learner's code behaves like.

Only behaviour counts, never how the code is written. A wrong diagnosis is worse than none, so a
mistake is named only if all of these hold on the suite's cases:

1. Wherever the learner breaks the rule being shown, the mistake gives the same wrong result.
2. Wherever the mistake is wrong, in any rule, the learner is wrong too.
3. The learner's other wrong results in this task come from this or another known mistake.
4. No mistake with a different sentence accounts for as much.

Where an edit has been found that mends the rule, the cases that are still wrong after it are put
down to a second fault and left out. The mistake may then differ on a few of the rest, since there
are many ways to write one misconception.
"""

from collections.abc import Generator, Iterable
from contextlib import closing

from katas.checking.running.runner import Case, CaseError, Runner
from katas.checking.running.sample import sample_of
from katas.checking.running.scratch import Scratch
from katas.checking.running.suite import outline
from katas.files.errors import UsageError
from katas.pack.course import Kata
from katas.pack.mistakes import Mistake, known_mistakes
from katas.pack.program import Program
from katas.suite.expectations import Raised, behaviour, fits
from katas.verdict.data import Rule

A_FEW = 10  # One in so many.

Wrongs = dict[int, str]  # What a program does on the cases that it gets wrong, by their positions.


class _InconclusiveError(Exception):
    """The learner's code had to be stopped, or no longer imports."""


_imported_ahead: dict[Kata, dict[Mistake, Runner]] = {}


def import_ahead(kata: Kata) -> None:
    """Import the known mistakes for the next diagnosis, which in a fork is every diagnosis."""
    if kata not in _imported_ahead and outline(kata).is_reusable:
        _imported_ahead[kata] = own_mistakes(kata)


def own_mistakes(kata: Kata) -> dict[Mistake, Runner]:
    runners = _imported_ahead.pop(kata, None)
    return _in_a_scratch(runners) if runners else import_mistakes(known_mistakes(kata), kata)


def import_mistakes(
    mistakes: Iterable[Mistake], kata: Kata, trusted: tuple[str, ...] = ()
) -> dict[Mistake, Runner]:
    runners = {mistake: Runner(Program(mistake.folder, kata, trusted)) for mistake in mistakes}
    _in_a_scratch(runners)
    for mistake, runner in runners.items() if outline(kata).is_reusable else ():
        runner.importer.borrow_stand_ins(next(iter(runners.values())).importer)
        try:
            with runner.active():
                runner.load()
        except CaseError as broken:
            raise UsageError(
                f"A form of the mistake {mistake.name!r} of {kata} cannot be imported: "
                f"{broken.result}"
            ) from None
    return runners


def _in_a_scratch(runners: dict[Mistake, Runner]) -> dict[Mistake, Runner]:
    """They share one, since it is slow to make."""
    scratch = None
    for runner in runners.values():
        runner.scratch = scratch = scratch or Scratch(runner.program)
    return runners


def find_mistake(
    known: dict[Mistake, Runner],
    broken: CaseError,
    rule: Rule,
    learner: Program,
    mended: Program | None = None,
) -> str | None:
    """The sentence of the known mistake behind the first broken rule, if it is clear which."""
    assert broken.case
    shown = {0: broken.behaviour}
    suspects = [m for m, runner in known.items() if _wrongs(runner, [broken.case]) == shown]
    if not suspects:
        return None

    rows = [((rule.task, rule.name), broken.case)]
    rows += [((r.task, r.name), c) for r, cases in sample_of(learner.kata).items() for c in cases]
    try:
        if mended:
            other_fault = _wrongs(Runner(mended).again(), [case for _, case in rows])
            rows = [row for i, row in enumerate(rows) if i not in other_fault]
        cases = [case for _, case in rows]
        theirs = _wrongs(Runner(learner).again(), cases)
    except _InconclusiveError:
        return None
    in_task = {i for i in theirs if rows[i][0][0] == rule.task}
    in_rule = {i for i in in_task if rows[i][0][1] == rule.name}
    slack = len(theirs) // A_FEW if mended else 0

    def accounted_for(mistake: Mistake, by: set[int]) -> set[int]:
        """The learner's wrong results that `mistake` gives too, if it gives those in `by`."""
        account, misses = set(), 0
        with closing(_results(known[mistake], cases)) as results:
            for i, result in enumerate(results):
                if i in theirs and result == theirs[i]:
                    account.add(i)
                elif i in by or (result is not None and i not in theirs):
                    misses += 1
                    if misses > slack:
                        return set()
        return account

    accounts = {mistake: accounted_for(mistake, in_rule) for mistake in suspects}
    most = max(map(len, accounts.values()))
    best = [mistake for mistake, account in accounts.items() if len(account) == most]
    if not most or len({mistake.sentence for mistake in best}) > 1:
        return None

    left_over = {i for i in in_task - accounts[best[0]] if theirs[i] != _UNWRITTEN}
    for other, runner in known.items():
        if any(_wrongs(runner, [cases[i]]) == {0: theirs[i]} for i in sorted(left_over)[:10]):
            left_over -= accounted_for(other, set())
    return None if len(left_over) > slack else best[0].sentence


_UNWRITTEN = behaviour(Raised(NotImplementedError()), None)


def _wrongs(runner: Runner, cases: list[Case]) -> Wrongs:
    return {i: result for i, result in enumerate(_results(runner, cases)) if result is not None}


def _results(runner: Runner, cases: list[Case]) -> Generator[str | None, None, None]:
    """What the program does on each case in turn, or None where it is right."""
    if runner.scratch:
        runner.scratch.restore()
    with runner.active():
        for case in cases:
            try:
                result = runner.observe(case)
            except CaseError:
                raise _InconclusiveError from None
            if runner.halt:
                raise _InconclusiveError
            yield None if fits(result, case.expected) else behaviour(result, case.expected)
