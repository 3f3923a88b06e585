"""Grading a whole download, several students at a time."""

import os
from collections.abc import Callable
from contextlib import ExitStack, closing

from katas.checking import Checker, Conditions
from katas.checking.workers.confinement import choose_confinement, describe_confinement
from katas.checking.workers.pool import in_parallel
from katas.checking.workers.protocol import Confinement
from katas.files.errors import UsageError
from katas.grading.assignment import Assignment
from katas.grading.intake.submission import Download, Submission
from katas.grading.marking.copying import Sample
from katas.grading.marking.flags import notes_on_the_class, with_copies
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
        for checker in checkers:  # Even one that has no rubric to make.
            checker.prepare(assignment.katas[0])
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
    students = tuple(student for student, _ in graded)
    notes = [*download.notes, *notes_on_the_class(students, assignment)]
    grades = Grades(assignment, download.system, confinement, rubrics, students, notes)
    return with_copies(grades, [samples for _, samples in graded])
