"""The slow part of a verdict: where the fault is, and what to question there.

One place is shown, on the best evidence that there is. In order, that is:

1. an error that can have only one cause;
2. a small change that mends the whole rule, by itself or with one more;
3. a lint, or an event that is seldom meant, such as a list that shrinks in a loop over it;
4. the line that raised;
5. a larger change, or more code, that mends the rule;
6. the function whose worked version does.
"""

import ast
import re
from collections.abc import Iterator
from dataclasses import replace

from katas.checking.describing.exceptions import RAISED_AT, REFUSING, UNEXPLAINED
from katas.checking.describing.shown import Shown
from katas.checking.locating.earlier_mistakes import earlier_mistakes
from katas.checking.locating.events import ENDLESS, NEVER_EQUAL, NONE_FROM_A_CALL
from katas.checking.locating.experiment import Edit
from katas.checking.locating.inquiry import Findings, inquire, with_edit
from katas.checking.locating.known_mistakes import find_mistake, own_mistakes
from katas.checking.locating.questions import Ask
from katas.checking.locating.sites import names_bound
from katas.checking.running.runner import CaseError, Runner
from katas.pack.course import Kata
from katas.pack.source import Source
from katas.suite.expectations import Raised
from katas.verdict.data import Cause, Failure, Place, Rule

ONLY_WHEN_EMPTY = (
    "Your code is right in each test that gives it items. Only an empty one goes wrong."
)
WRONG_CALL = "Check the values that this line gives to `{}`, and what should happen if it fails."
IN_THE_FUNCTION = "The mistake is somewhere in `{}`."
UNUSED = "It never uses its parameter `{}`."


def explain(
    failure: Failure, broken: CaseError, shown: Shown, rule: Rule, runner: Runner
) -> Iterator[Failure]:
    """The failure again after each finding, so that a crash in a later step loses none of them."""
    program, source, is_certain = runner.program, runner.program.source, failure.is_suspect
    assert broken.case
    assert source
    known = {} if failure.cause is Cause.STOPPED else own_mistakes(program.kata)
    yield (failure := replace(failure, mistake=find_mistake(known, broken, rule, program)))
    if is_certain:
        yield _with_its_function(failure, None, source, program.kata, rule)
        return

    found = inquire(runner.again(), broken.case, shown, rule, failure)
    if found.only_when_empty:
        failure = replace(failure, difference=ONLY_WHEN_EMPTY)
    failure = _with_a_place(failure, found, source, program.kata)
    yield (failure := _with_its_function(failure, found.function, source, program.kata, rule))

    # These looser matches are worth less than what an error or an event has told.
    if failure.mistake or found.events or isinstance(shown.result, Raised) or not known:
        return
    mended = with_edit(program, found.edit) if found.edit else None
    mistake = find_mistake(known, broken, rule, program, mended) if mended else None
    if not mistake:
        known = earlier_mistakes(program.kata, found.shown)
        mistake = find_mistake(known, broken, rule, program, mended)
    yield replace(failure, mistake=mistake)


def _with_a_place(failure: Failure, found: Findings, source: Source, kata: Kata) -> Failure:
    did_not_finish = failure.value("raised") or failure.cause is Cause.STOPPED
    edit, raised_at = found.edit, failure.place if did_not_finish else None
    feeds_the_error = edit and raised_at and _feeds(edit, raised_at)
    change = edit if not found.is_a_guess or feeds_the_error or failure.topic == REFUSING else None
    if change and found.only_when_empty and isinstance(source.statement_at(change.line), ast.For):
        change = None  # Going round once more is no way to deal with having no items.
    is_diagnosed = failure.explanation.startswith("`")  # The error has named its values.
    error_line = raised_at.line if raised_at and failure.cause is not Cause.STOPPED else 0
    for event in sorted(found.events, key=lambda event: event.line != error_line):
        is_told = is_diagnosed and raised_at and raised_at.line == event.line
        if (event.is_weak and edit) or (is_told and event.topic != NEVER_EQUAL):
            continue
        if event.is_a_gap and change and change.ask is Ask.TOO_DEEP and change.line == event.line:
            break  # What seems to be missing there is only indented too far.
        if (
            not change
            or change.line in (event.line, event.other)
            or (event.is_a_gap and found.only_when_empty)
        ):
            caption = "Look just after" if event.is_a_gap else "Look at"
            return _at(failure, source.place(event.line), caption, event.topic, event.says)
    worked = found.function and not edit and raised_at and source.function_at(raised_at.line)
    if worked and worked != found.function and worked in kata.starter.functions:
        says = WRONG_CALL.format(worked)
        return _at(failure, source.place(found.last_line), "Look at", "wrong arguments", says)
    guards = [
        n for n in source.nodes_of(ast.If) if raised_at and n.body[0].lineno == raised_at.line
    ]
    if guards and failure.topic == REFUSING and not edit:
        says = "This condition was true, though this case should get an answer."
        return _at(failure, source.place(guards[0].lineno), "Look at", REFUSING, says)
    if raised_at and (change is None or change.line == raised_at.line):
        question = found.question if change and not is_diagnosed else ""
        told = "" if question and failure.explanation == UNEXPLAINED else failure.explanation
        return replace(failure, explanation=f"{told} {question}".strip()).with_certain_place()
    if edit:
        is_after = edit.added and edit.text.startswith("\n")
        caption = "Look just after" if is_after else "Look at"
        place = edit.unit.source.place(edit.line)
        if is_diagnosed and raised_at and edit.ask is Ask.EXPRESSION:  # The error tells more.
            says = f"On line {raised_at.line}, {failure.explanation}"
            return replace(failure, place=place, explanation=says).with_certain_place()
        return _at(failure, place, caption, edit.ask.topic, f"{found.story} {found.question}")
    if failure.place and failure.cause is not Cause.RETURNS_NOTHING:
        return failure.with_certain_place()
    if failure.place or failure.mistake:
        return failure
    says = found.story
    if function := source.functions.get(found.function or ""):
        read = {node.id for node in ast.walk(function) if isinstance(node, ast.Name)} | {"self"}
        unused = [UNUSED.format(each.arg) for each in function.args.args if each.arg not in read]
        says = " ".join([IN_THE_FUNCTION.format(found.function), *unused[:1], says])
    return replace(failure, explanation=f"{failure.explanation} {says}".strip())


def _feeds(edit: Edit, place: Place) -> bool:
    """Whether an edit gives another value to a variable that this line uses."""
    statement = edit.unit.source.statement_at(edit.line)
    is_given = isinstance(statement, ast.Assign) and not edit.added
    names = names_bound(statement) if statement and is_given else [edit.part] if edit.added else []
    return not set(names).isdisjoint(re.findall(r"\w+", place.code))


def _at(failure: Failure, place: Place, caption: str, topic: str, says: str) -> Failure:
    """What the learner saw go wrong on another line is still told of."""
    if failure.happened == RAISED_AT and failure.place and failure.place != place:
        values = failure.explanation.partition(". ")[0].removesuffix(".")
        detail = f", where {values}" if values.startswith("`") and len(values) < 100 else ""
        says = f"{says.strip()} That led to the error on line {failure.place.line}{detail}."
    elif failure.cause is Cause.ASKS_FOR_INPUT:
        says = f"{failure.explanation} {says}"
    elif failure.cause is Cause.PRINTS and place == failure.place and topic != NONE_FROM_A_CALL:
        says = failure.explanation
    elif failure.cause is Cause.STOPPED and topic != ENDLESS:
        says = f"Your code did not finish, so it was stopped. {says}"
    found = replace(failure, place=place, explanation=says.strip(), topic=topic, variables=())
    return replace(found.with_certain_place(), happened=caption)


def _with_its_function(
    failure: Failure, cured_by: str | None, source: Source, kata: Kata, rule: Rule
) -> Failure:
    """The hints to give are those of the function's own task, unless this task goes on with it."""
    lines = failure.lines_of(source.path.name)
    function = source.function_at(lines[0]) if lines else cured_by
    task = min(kata.task_of(function or "") or rule.task, rule.task)
    if f"{(function or '').rpartition('.')[2]}(" in kata.tasks[rule.task - 1].text:
        task = rule.task
    return replace(failure, function=function, hint_task=task)
