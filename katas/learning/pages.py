"""What the learner reads besides verdicts: tasks, hints, the list of katas and their history."""

from collections.abc import Callable, Iterator
from functools import partial

from katas.checking.hunting.first_test import first_test
from katas.files.errors import UsageError
from katas.learning.history import Version
from katas.learning.progress import Progress
from katas.learning.workspace import Workspace
from katas.pack.course import Kata, Task
from katas.terminal.lines import Line, printable, prose_lines
from katas.verdict.blocks import markdown_blocks
from katas.verdict.data import Status, Verdict
from katas.verdict.text import STATUS_ROLES, draw

EVENTS = {
    "starter": "the starter",
    "checked": "your save",
    "found": "your file",
    "reset": "reset to the starter",
    "undo": "brought back by undo",
}


def markdown_lines(text: str, width: int) -> list[Line]:
    return draw(markdown_blocks(text), width)


def task_page(kata: Kata, task: Task, width: int) -> list[Line]:
    return [
        Line(f"Task {task.number} of {len(kata.tasks)}: {task.title}", "waiting"),
        Line(),
        *markdown_lines(task.text, width),
    ]


def walkthrough_page(kata: Kata, width: int) -> list[Line]:
    from katas.pack.html_pages import walkthrough_text  # Slow to import.

    lines = markdown_lines(walkthrough_text(kata) or "This kata has no walkthrough.", width)
    return [Line(str(kata), "waiting"), Line(), *lines]


def instead_of_a_hint(verdict: Verdict) -> str:
    """What to say when no task's hints would help, and otherwise nothing."""
    if verdict.task is None:
        return f"{verdict.title} passes, so there is nothing to hint at."
    if verdict.status is Status.ERROR and verdict.failure:
        place = f" See {verdict.failure.place}." if verdict.failure.place else ""
        return f"First get {verdict.name}.py to run.{place} {verdict.failure.explanation}"
    return ""


def next_hint(workspace: Workspace, verdict: Verdict) -> Callable[[int], list[Line]]:
    """One more hint for the task in hand, after those shown already, to lay out for a width."""
    if (advice := instead_of_a_hint(verdict)) or verdict.hint_task is None:
        return partial(prose_lines, advice, "prose")
    kata = workspace.course.find(verdict.name)
    task = kata.tasks[verdict.hint_task - 1]
    hints, key = kata.hints(task.number), f"{kata.name}/{task.number}"
    if not hints:
        return partial(prose_lines, "This task has no hints.", "prose")
    with workspace.changing_state() as state:
        shown = state.hints[key] = min(state.hints.get(key, 0) + 1, len(hints))
    return partial(_hints_page, kata, task, shown)


def _hints_page(kata: Kata, task: Task, shown: int, width: int) -> list[Line]:
    hints = kata.hints(task.number)
    lines = [Line(f"{kata} · task {task.number}: {task.title}", "waiting")]
    for number, hint in enumerate(hints[:shown], start=1):
        lines += [Line(), Line(f"  Hint {number} of {len(hints)}", "note")]
        lines += markdown_lines(hint, width)
    return lines


def list_page(progress: Progress) -> Iterator[Line]:
    """Each row comes as soon as it is known."""
    hunts, current, passed = progress.hunts(), progress.workspace.state().current, []
    room = max(len(str(kata)) for kata in progress.course)
    for kata, result in progress.results():
        standing = {
            Status.PASSED: "passed",
            Status.FAILED: f"{result.held} of {result.total} rules hold",
            Status.ERROR: "could not run",
            Status.NOT_STARTED: "not started",
        }[result.status]
        role = "prose" if result.status is Status.NOT_STARTED else STATUS_ROLES[result.status]
        pointer = ">" if kata.name == current else " "
        about = kata.title
        if hunt := hunts.get(kata):
            caught = f"your tests catch {hunt.caught} of {hunt.total} bugs"
            about = caught if hunt.valid else "your tests need mending"
        yield Line(f"{pointer} {kata!s:{room}} {standing:20} {about}", role)
        if result.status is Status.PASSED:
            passed.append(kata)
    yield Line()
    for is_side, kind in ((False, "katas"), (True, "side katas")):
        if katas := [kata for kata in progress.course if kata.is_side == is_side]:
            yield Line(f"  {len({*katas} & {*passed})} of {len(katas)} {kind} passed", "note")


def how_to_hunt(kata: Kata) -> str:
    """In Markdown, for a learner who has no tests of this kata yet."""
    return (
        f"In a bug hunt you write tests, and they try to catch bugs that we have planted. Make a "
        f"file called {kata.own_tests}.py beside {kata.filename}. It could start like this:\n\n"
        f"```\n{first_test(kata)}```"
    )


def history_page(kata: Kata, versions: list[Version], damaged: list[Version]) -> list[Line]:
    lines = [Line(str(kata), "waiting")]
    for version in versions:
        when = f"{version.time.astimezone():%Y-%m-%d %H:%M:%S}"
        score = f"{version.score} rules held" if version.score else ""
        score = "damaged" if version in damaged else score
        event = EVENTS.get(version.event, version.event)
        lines.append(Line(f"{version.number:5}  {when}  {event:21} {score}".rstrip()))
    return lines


def solution_page(kata: Kata) -> list[Line]:
    if kata.solution is None:
        later = " Once your instructor releases it, `kata update` brings it."
        raise UsageError(
            f"This course comes with no worked solution of {kata}.{later * kata.course.is_handout}"
        )
    return code_page(kata.solution.text)


def code_page(text: str) -> list[Line]:
    return [Line(line, "code") for line in printable(text).splitlines()]
