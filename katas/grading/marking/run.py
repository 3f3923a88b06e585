"""Grading a whole download, several students at a time."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace

from katas.checking import (
    Checker,
    Conditions,
    Confinement,
    choose_confinement,
    describe_confinement,
    in_parallel,
)
from katas.files.errors import UsageError
from katas.grading.assignment import Assignment
from katas.grading.intake.layouts import FOLDERS, Download
from katas.grading.intake.submission import Submission, listed
from katas.grading.intake.systems import SYSTEMS
from katas.grading.marking.copying import Sample, find_alike
from katas.grading.marking.flags import copying_flags
from katas.grading.marking.grader import Grader
from katas.grading.marking.store import Store
from katas.grading.marking.verdicts import NotGradedError, Verdicts
from katas.grading.marks import Grades, Rubric, Student
from katas.pack.course import Kata

MOST_USUAL_JOBS = 8


def grade_class(
    download: Download,
    assignment: Assignment,
    store: Store,
    *,
    jobs: int | None = None,
    confined: bool = True,
    own_machine: bool = True,
    on_graded: Callable[[int], None] = lambda count: None,
) -> Grades:
    """Mark every submission. With no `jobs`, there is one for each processor."""
    jobs = min(jobs or min(os.cpu_count() or 1, MOST_USUAL_JOBS), len(download.submissions))
    course = assignment.course
    means = choose_confinement(course, own_machine=own_machine) if confined else Confinement.NONE
    conditions = Conditions(
        assignment.limits, assignment.seed, thorough=True, confinement=means, course=course
    )
    confinement = describe_confinement(means)

    def rubric(checker: Checker, kata: Kata) -> Rubric:
        return Grader(assignment, Verdicts(checker, store)).rubric(kata)

    def grade(checker: Checker, submission: Submission) -> tuple[Student, dict[Kata, Sample]]:
        return Grader(assignment, Verdicts(checker, store)).grade(submission, rubrics)

    with ExitStack() as stack:
        checkers = [stack.enter_context(Checker(conditions)) for _ in range(jobs)]
        try:
            rubrics = tuple(in_parallel(checkers, rubric, assignment.katas))
        except NotGradedError as error:
            raise UsageError(f"Nobody was graded. {error}") from None
        if not any(rubric.max_score for rubric in rubrics):
            raise UsageError("Every kata has a weight of 0, so there is nothing to score.")
        graded = []
        with closing(in_parallel(checkers, grade, download.submissions)) as results:
            for result in results:
                graded.append(result)
                on_graded(len(graded))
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
