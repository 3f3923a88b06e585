"""A student's attempts as code folders, whether a system, folders' names or commits part them."""

from collections.abc import Iterable, Iterator

from katas.grading.assignment import Assignment
from katas.grading.intake.repositories import commits
from katas.grading.intake.submission import Attempt, Submission, listed
from katas.grading.intake.unpacking import unpack
from katas.grading.intake.work import Work, prepare_work

MOST_NUMBERED_ATTEMPTS = 20


def attempts_to_grade(student: Submission, assignment: Assignment) -> Iterator[Work]:
    """The latest attempt, and then, if the best one counts, the others from newest to oldest."""
    attempts: Iterable[Attempt] = reversed(student.attempts)
    if student.is_plain_folder and assignment.needs_history:
        due = student.extension or (assignment.deadline.due if assignment.deadline else None)
        attempts = commits(student.attempts[0], due)
    for attempt in attempts:
        numbers: list[int | None] = [None]
        for number in numbers:  # The list grows if there are folders such as `attempt 1`.
            with unpack(attempt.entries, number) as unpacked:
                work = prepare_work(unpacked, assignment.katas, own_zip=f"{student.name}.zip")
            work.time = attempt.time
            if assignment.attempts == "latest":
                work.notes[:0] = _note_on_earlier_attempts(student)
                yield work
                return
            yield work
            if number is None:
                numbers += sorted(unpacked.other_attempts, reverse=True)[:MOST_NUMBERED_ATTEMPTS]


def _note_on_earlier_attempts(student: Submission) -> Iterator[str]:
    *earlier, latest = student.attempts
    if earlier:
        dropped = sorted({str(e) for each in earlier for e in each.entries if not e.is_folder})
        when = f", from {latest.time:%Y-%m-%d %H:%M}" if latest.time else ""
        yield (
            f"Graded the latest of {len(student.attempts)} attempts{when}. "
            f"Not used from earlier attempts: {listed(dropped) or 'no files'}."
        )
