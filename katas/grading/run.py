"""Grading a whole download, several students at a time.

This thread reads and parses each submission, just ahead of need, so that memory does not grow
with the class. The other threads only wait for their workers.
"""

from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import ExitStack
from functools import partial
from queue import SimpleQueue
from threading import Thread
from typing import Self, TypeVar

from katas.checking import CAN_FORK, CheckerError, describe_confinement
from katas.errors import UsageError
from katas.grading.assignment import Assignment
from katas.grading.flags import flags
from katas.grading.grader import Grader
from katas.grading.intake.layouts import Download
from katas.grading.intake.repairs import put_in_order
from katas.grading.intake.submission import Submission
from katas.grading.marks import Grades, Rubric, Student
from katas.grading.store import Store
from katas.pack.course import Kata
from katas.verdict.data import Cause
from reference_engine.cores import count_cores

MOST_USUAL_JOBS = 8

Result = TypeVar("Result")


def usual_jobs() -> int:
    return min(count_cores(), MOST_USUAL_JOBS)


def grade_class(
    download: Download,
    assignment: Assignment,
    store: Store,
    *,
    jobs: int = 1,
    confined: bool = True,
    on_student: Callable[[], None] = lambda: None,
) -> Grades:
    jobs = min(jobs, len(download.submissions))
    try:
        with _Pool(assignment, store, jobs, confined) as pool:
            rubrics = _find_rubrics(pool, assignment.katas)
            if not any(rubric.max_score for rubric in rubrics):
                raise UsageError("Every kata has a weight of 0, so there is nothing to score.")
            students = []
            for student in _mark_all(pool, download.submissions, rubrics, ahead=2 * jobs):
                students.append(student)
                on_student()
    except CheckerError as error:
        cause = str(error).strip().splitlines()[-1].removeprefix("INTERNALERROR>").strip()
        raise UsageError(
            f"The checker itself failed: {cause}\n"
            "Run the same command again to go on from here. If your Python cannot work "
            "when it is confined, and you trust the code, add --no-confinement."
        ) from None
    order = {submission.id: place for place, submission in enumerate(download.submissions)}
    students.sort(key=lambda student: order[student.id])
    return Grades(
        assignment, download.system, pool.confinement, rubrics, tuple(students), download.notes
    )


class _Pool:
    """Graders, each with a thread that takes the next task when it is free.

    The threads share only queues. Ctrl-C can stop this thread anywhere, and inside
    `concurrent.futures.wait` it would leave locks held that the others then wait on for ever.
    """

    def __init__(self, assignment: Assignment, store: Store, jobs: int, confined: bool) -> None:
        self._tasks: SimpleQueue[Callable[[Grader], None] | None] = SimpleQueue()
        self._threads: list[Thread] = []
        self._closed = False
        with ExitStack() as ending:
            ending.callback(self._dismiss)  # Last of all: a thread ends only once its worker has.
            graders = []
            for _ in range(jobs):
                graders.append(Grader(assignment, store, confined=confined))
                ending.callback(graders[-1].checker.close)
            for grader in graders:
                self.confinement = describe_confinement(grader.confinement())
                if CAN_FORK and not store.earlier:
                    grader.checker.prepare(assignment.katas[0])
            for grader in graders:
                thread = Thread(target=self._serve, args=(grader,), daemon=True)
                thread.start()
                self._threads.append(thread)
            self._ending = ending.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._closed = True
        self._ending.close()

    def ask(self, task: Callable[[Grader], Result], answers: SimpleQueue[Future[Result]]) -> None:
        """The task's result, or its exception, is put in `answers` once it is known."""

        def answer(grader: Grader) -> None:
            outcome = Future[Result]()
            try:
                outcome.set_result(task(grader))
            except BaseException as error:
                outcome.set_exception(error)
            answers.put(outcome)

        self._tasks.put(answer)

    def _serve(self, grader: Grader) -> None:
        while (task := self._tasks.get()) and not self._closed:
            task(grader)
        self._tasks.put(None)  # Pass the word on to the next thread.

    def _dismiss(self) -> None:
        self._tasks.put(None)
        for thread in self._threads:
            thread.join()


def _find_rubrics(pool: _Pool, katas: tuple[Kata, ...]) -> tuple[Rubric, ...]:
    answers = {kata: SimpleQueue[Future[Rubric]]() for kata in katas}
    for kata in katas:
        pool.ask(partial(Grader.rubric, kata=kata), answers[kata])
    return tuple(answers[kata].get().result() for kata in katas)


def _mark_all(
    pool: _Pool, submissions: list[Submission], rubrics: tuple[Rubric, ...], ahead: int
) -> Iterator[Student]:
    answers = SimpleQueue[Future[Student]]()
    for count, submission in enumerate(submissions, start=1):
        pool.ask(_task(submission, rubrics), answers)
        if count > ahead:
            yield answers.get().result()
    for _ in submissions[:ahead]:
        yield answers.get().result()


def _task(submission: Submission, rubrics: tuple[Rubric, ...]) -> Callable[[Grader], Student]:
    katas = tuple(rubric.kata for rubric in rubrics)
    work = put_in_order(submission, katas)
    flagged = flags(work.modules, katas)

    def mark(grader: Grader) -> Student:
        marks = grader.marks(work, rubrics)
        shortcuts = [
            f"{mark.kata.filename} takes its answers from the worked solutions, the reference "
            "engine or the checker, so it earns nothing."
            for mark in marks
            if mark.failure and mark.failure.cause is Cause.SHORTCUT
        ]
        return Student(
            submission.id,
            submission.name,
            submission.email,
            marks,
            notes=(*work.problems, *shortcuts, *work.notes),
            flags=tuple(flagged),
            concerns=(*work.problems, *shortcuts, *flagged),
            used=tuple(work.used),
            unused=tuple(work.unused),
            is_unchanged=grader.all_from_earlier_runs,
        )

    return mark
