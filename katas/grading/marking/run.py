"""Grading a whole download, several students at a time."""

import os
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from queue import SimpleQueue
from threading import Thread
from typing import TypeVar

from katas.checking import Checker, CheckerError, Conditions, describe_confinement
from katas.files.errors import UsageError
from katas.grading.assignment import Assignment
from katas.grading.intake.layouts import FOLDERS, Download
from katas.grading.intake.submission import Submission, listed
from katas.grading.intake.systems import SYSTEMS
from katas.grading.marking.copying import Sample, find_alike
from katas.grading.marking.flags import copying_flags
from katas.grading.marking.grader import Grader
from katas.grading.marking.store import Store
from katas.grading.marking.verdicts import NotGradedError, Verdicts, scratch
from katas.grading.marks import Grades, Rubric, Student
from katas.pack.course import Kata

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
    conditions = Conditions(assignment.limits, assignment.seed, thorough=True, confined=confined)

    def rubric(checker: Checker, kata: Kata) -> Rubric:
        return Grader(assignment, Verdicts(checker, store)).rubric(kata)

    def grade(checker: Checker, submission: Submission) -> tuple[Student, dict[Kata, Sample]]:
        return Grader(assignment, Verdicts(checker, store)).grade(submission, rubrics)

    try:
        with ExitStack() as stack:
            checkers = [stack.enter_context(Checker(conditions)) for _ in range(jobs)]
            for checker in checkers:
                with scratch({}) as folder:
                    confinement = describe_confinement(checker.confinement(folder))
            rubrics = tuple(_in_parallel(checkers, rubric, assignment.katas))
            if not any(rubric.max_score for rubric in rubrics):
                raise UsageError("Every kata has a weight of 0, so there is nothing to score.")
            graded = list(_in_parallel(checkers, grade, download.submissions, on_student))
    except NotGradedError as error:
        raise UsageError(f"Nobody was graded. {error}") from None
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
    checkers: list[Checker],
    task: Callable[[Checker, Item], Result],
    items: Sequence[Item],
    on_result: Callable[[], None] = lambda: None,
) -> Iterator[Result]:
    """Have each item done by the next checker that is free. The results come in order.

    Ctrl-C can stop this thread anywhere, and inside `concurrent.futures` it would leave locks held
    that the other threads then wait on for ever. So they share only queues with this one.
    """
    waiting = deque(enumerate(items))
    results: dict[int, Result] = {}
    errors: SimpleQueue[BaseException | None] = SimpleQueue()

    def serve(checker: Checker) -> None:
        with suppress(IndexError):
            while True:
                place, item = waiting.popleft()
                try:
                    results[place] = task(checker, item)
                    errors.put(None)
                except BaseException as error:
                    errors.put(error)

    threads = [Thread(target=serve, args=[checker], daemon=True) for checker in checkers]
    try:
        for thread in threads:
            thread.start()
        for _ in items:
            if error := errors.get():
                raise error
            on_result()
    except BaseException:
        waiting.clear()
        for checker in checkers:
            checker.close()
        for thread in filter(Thread.is_alive, threads):
            thread.join()  # It removes its scratch folder.
        raise
    return (results[place] for place in range(len(items)))
