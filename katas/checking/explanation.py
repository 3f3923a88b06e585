"""The slow part of a verdict: when the code goes right, where its fault is, and why."""

import re
from collections.abc import Iterator
from dataclasses import replace

from katas.checking.describing.shown import Shown
from katas.checking.locating.earlier_mistakes import earlier_mistakes
from katas.checking.locating.experiment import Edit, Experiment
from katas.checking.locating.known_mistakes import find_mistake, own_mistakes
from katas.checking.locating.lints import lints_in
from katas.checking.locating.nearest import nearest_right_case
from katas.checking.locating.survey import Line, survey
from katas.checking.locating.suspects import Suspects, find_suspects
from katas.checking.running.runner import CaseError, Runner
from katas.checking.running.sample import sample_of
from katas.pack.folder import CodeFolder
from katas.pack.program import Program
from katas.suite.expectations import Raised
from katas.verdict.data import Cause, Evidence, Failure, Place, Rule

MOST_SUSPECTS = 3


def explain(
    failure: Failure, broken: CaseError, shown: Shown, rule: Rule, runner: Runner
) -> Iterator[Failure]:
    """The failure again after each finding, so that a crash in a later step loses none of them."""
    assert broken.case
    program, endless = runner.program, failure.cause is Cause.STOPPED
    known = {} if endless else own_mistakes(program.kata)
    yield (failure := replace(failure, mistake=find_mistake(known, broken, rule, program)))

    sample = {each.name: cases for each, cases in sample_of(program.kata).items()}
    with (experiment := Experiment(runner.again())).active(broken.case):
        observations = survey(experiment, broken.case, rule.name, sample, endless=endless)
        linted = _linted(program, observations[0].lines)
        found = None if failure.suspects else find_suspects(experiment, observations, shown, linted)
    failure = replace(failure, right_case=nearest_right_case(observations))
    failure = _with_suspects(failure, found, linted)
    yield (failure := replace(failure, hint_task=_task_of(failure, rule, program)))

    # A sentence that is there already is certain, and these looser matches are not.
    if failure.mistake or failure.explanation:
        return
    is_mended = found and found.evidence is not Evidence.PART
    mended = _mended(program, found.edit) if found and is_mended else None
    mistake = find_mistake(known, broken, rule, program, mended) if mended else None
    if not (mistake or isinstance(broken.result, Raised)):
        known = earlier_mistakes(program.kata, observations[0])
        mistake = find_mistake(known, broken, rule, program, mended)
    yield replace(failure, mistake=mistake)


def _linted(program: Program, ran: set[Line]) -> list[Place]:
    """The lines with a lint, but for any in a function's body that the case does not run."""
    source = program.source
    assert source
    bodies = [range(f.lineno + 1, (f.end_lineno or 0) + 1) for f in source.functions.values()]
    return [
        source.place(line)
        for line, _ in lints_in(program)
        if (str(source.path), line) in ran or not any(line in body for body in bodies)
    ]


def _with_suspects(failure: Failure, found: Suspects | None, linted: list[Place]) -> Failure:
    """A lint may be harmless, so a line that mends the whole rule comes before it."""
    if found and (found.evidence is Evidence.MEND or not linted):
        places, evidence = [p for p in found.places if p in linted] or found.places, found.evidence
    else:
        places, evidence = [*failure.suspects, *linted], Evidence.CERTAIN
    return replace(
        failure, suspects=tuple(dict.fromkeys(places))[:MOST_SUSPECTS], evidence=evidence
    )


def _task_of(failure: Failure, rule: Rule, program: Program) -> int:
    """The latest task so far that names the function at fault, whose hints are the ones to give."""
    source, place = program.source, next(iter(failure.suspects), Place("", 0))
    assert source
    for name, function in source.functions.items() if place.file == source.path.name else ():
        if function.lineno <= place.line <= (function.end_lineno or 0):
            named = rf"\b(def |Write `){name.removesuffix('.__init__').rpartition('.')[2]}\b"
            tasks = program.kata.tasks[: rule.task]
            if re.search(rf"\b{function.name}\(", tasks[-1].text):
                break
            return next((t.number for t in reversed(tasks) if re.search(named, t.text)), rule.task)
    return rule.task


def _mended(program: Program, edit: Edit) -> Program:
    changed = {name for name, source in program.folder.read.items() if source == edit.unit.source}
    contents = program.contents | dict.fromkeys(changed, edit.applied())
    return replace(program, folder=CodeFolder(program.folder.path, contents))
