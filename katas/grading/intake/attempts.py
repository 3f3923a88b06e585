"""A student's attempts as code folders, whether a system, folders' names or commits part them."""

from collections.abc import Iterator
from contextlib import ExitStack
from itertools import chain, islice

from katas.files.archive_reading import RefusedError
from katas.grading.assignment import Assignment
from katas.grading.intake.repositories import open_history, repository_around
from katas.grading.intake.submission import Attempt, Download, Submission
from katas.grading.intake.unpacking import Unpacked
from katas.grading.intake.work import Work, WorkBuilder
from katas.pack.course import Kata

MOST_EARLIER_ATTEMPTS = 20
SHALLOW = (
    "The clone is shallow, so the work may be older than it seems. Run `git fetch --unshallow`."
)


def attempts_to_grade(student: Submission, assignment: Assignment) -> Iterator[Work]:
    """The latest attempt, and then, if the best one counts, the others from newest to oldest."""
    attempts = reversed(student.attempts)
    others = (work for each in attempts for work in _numbered(each, student, assignment))
    latest = next(others)
    works: Iterator[Work] = chain([latest], others)
    if student.is_plain_folder and assignment.needs_history:
        root = repository_around(student.attempts[0].entries, latest.used)
        works = works if root is None else _committed(root, latest, student, assignment)
    if assignment.attempts == "best":
        yield from works
    else:
        if student.attempts[1:]:
            latest.notes.insert(0, f"Graded only the latest of {len(student.attempts)} attempts.")
        yield from islice(works, 1)


def katas_handed_in(download: Download, assignment: Assignment) -> list[Kata]:
    works = [next(_numbered(each.attempts[-1], each, assignment)) for each in download.submissions]
    return [
        k for k in assignment.katas if any(k.is_started(w.folder.source(k.name)) for w in works)
    ]


def _numbered(attempt: Attempt, student: Submission, assignment: Assignment) -> Iterator[Work]:
    """There are several if it has folders such as `attempt 1`."""
    numbers: list[int | None] = [None]
    for number in numbers:  # The list grows.
        with ExitStack() as stack:
            unpacked = Unpacked(attempt.entries, stack, number)
            work = WorkBuilder(unpacked, assignment.katas, student).build()
        work.time = attempt.time
        yield work
        if number is None:
            numbers += sorted(unpacked.other_attempts, reverse=True)[:MOST_EARLIER_ATTEMPTS]


def _committed(
    root: tuple[str, ...], folder: Work, student: Submission, assignment: Assignment
) -> Iterator[Work]:
    """The newest commits, and the last before the deadline. `folder` has the files on disk."""
    try:
        with open_history(student.attempts[0].entries, root) as history:
            deadline, commits = assignment.deadline, history.commits()
            on_time = (c for c, t in commits if deadline and not deadline.lateness(student, t).days)
            newest = [commit for commit, _ in commits[:MOST_EARLIER_ATTEMPTS]]
            for commit in dict.fromkeys([*newest, *islice(on_time, 1)]):
                for work in _numbered(Attempt(history.files(commit)), student, assignment):
                    change, work.time = history.last_change(commit, work.graded)
                    if change in history.cut_off:
                        student.unclear_time = SHALLOW
                    if commit == newest[0] and work.code != folder.code:
                        work.problems.append("Some changes are not committed, so were not graded.")
                    yield work
    except RefusedError as error:
        folder.held = f"The repository's history {error}."
        yield folder
