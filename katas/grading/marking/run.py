"""Grading a whole download, several students at a time."""

import os
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import partial
from queue import SimpleQueue
from threading import Thread
from typing import TypeVar

from katas.checking import CheckerError, describe_confinement
from katas.files.errors import UsageError
from katas.grading.assignment import Assignment
from katas.grading.intake.layouts import FOLDERS, Download
from katas.grading.intake.submission import listed
from katas.grading.intake.systems import SYSTEMS
from katas.grading.marking.copying import find_alike
from katas.grading.marking.flags import copying_flags
from katas.grading.marking.grader import ONE_THREAD_AT_A_TIME, Grader
from katas.grading.marking.store import Store
from katas.grading.marks import Grades, Student

MOST_USUAL_JOBS = 8

Item = TypeVar("Item")
Result = TypeVar("Result")


def grade_class(
    download: Download,
    assignment: Assignment,
    store: Store,
    *,
    jobs: int | None = None,
    confined: bool = True,
    on_student: Callable[[], None] = lambda: None,
) -> Grades:
    """Mark every submission. With no `jobs`, there is one for each processor."""
    jobs = min(jobs or min(os.cpu_count() or 1, MOST_USUAL_JOBS), len(download.submissions))
    try:
        with ExitStack() as stack:
            graders = [Grader(assignment, store, confined=confined) for _ in range(jobs)]
            for grader in graders:
                stack.enter_context(grader.checker)
            for grader in graders:
                confinement = describe_confinement(grader.confinement())
            rubrics = tuple(_in_parallel(graders, Grader.rubric, assignment.katas))
            if not any(rubric.max_score for rubric in rubrics):
                raise UsageError("Every kata has a weight of 0, so there is nothing to score.")
            grade = partial(Grader.grade, rubrics=rubrics)
            graded = list(_in_parallel(graders, grade, download.submissions, on_student))
    except CheckerError as error:
        cause = str(error).strip().splitlines()[-1].removeprefix("INTERNALERROR>").strip()
        raise UsageError(
            f"The checker itself failed: {cause}\n"
            "Run the same command again to go on from here. If your Python cannot work "
            "when it is confined, and you trust the code, add --no-confinement."
        ) from None
    alike = tuple(
        group
        for kata in assignment.katas
        for group in find_alike(kata, [(who, code[kata]) for who, code in graded if kata in code])
    )
    flags = copying_flags(alike, [student for student, _ in graded])
    students = tuple(replace(each, flags=(*flags[each.id], *each.flags)) for each, _ in graded)
    notes = [*download.notes, *_note_on_missing_times(students, download.system)]
    return Grades(assignment, download.system, confinement, rubrics, students, notes, alike)


def _note_on_missing_times(students: Sequence[Student], system: str) -> Iterator[str]:
    if untimed := [
        each.label for each in students if each.lateness and not each.lateness.submitted
    ]:
        who = "anyone" if len(untimed) == len(students) else listed(untimed, "; ")
        why = "".join(
            f" {s.about_times}" for s in SYSTEMS if s.about_times and s.__name__ in system
        )
        why += " A folder has one only if git can read its commits." * (FOLDERS in system)
        yield f"No time of handing in is known for {who}, so nothing was taken off.{why}"


def _in_parallel(
    graders: list[Grader],
    task: Callable[[Grader, Item], Result],
    items: Sequence[Item],
    on_result: Callable[[], None] = lambda: None,
) -> Iterator[Result]:
    """Have each item done by the next grader that is free. The results come in order.

    Ctrl-C can stop this thread anywhere, and inside `concurrent.futures` it would leave locks held
    that the other threads then wait on for ever. So they share only queues with this one.
    """
    waiting = deque(enumerate(items))
    results: dict[int, Result] = {}
    errors: SimpleQueue[BaseException | None] = SimpleQueue()

    def serve(grader: Grader) -> None:
        with suppress(IndexError), ONE_THREAD_AT_A_TIME:
            while True:
                place, item = waiting.popleft()
                try:
                    results[place] = task(grader, item)
                    errors.put(None)
                except BaseException as error:
                    errors.put(error)

    threads = [Thread(target=serve, args=[grader], daemon=True) for grader in graders]
    try:
        for thread in threads:
            thread.start()
        for _ in items:
            if error := errors.get():
                raise error
            on_result()
    except BaseException:
        waiting.clear()
        for grader in graders:
            grader.checker.close()
        for thread in filter(Thread.is_alive, threads):
            thread.join()  # It removes its scratch folder.
        raise
    return (results[place] for place in range(len(items)))
