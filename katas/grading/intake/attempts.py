"""A student's attempts as code folders, whether a system, folders' names or commits part them."""

from collections.abc import Iterator
from contextlib import ExitStack, suppress
from dataclasses import replace
from datetime import datetime
from functools import partial
from itertools import chain, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from katas.files.archive_reading import Entry, RefusedError
from katas.files.errors import UsageError
from katas.grading.assignment import Assignment
from katas.grading.intake.repositories import History, repository_around
from katas.grading.intake.submission import Attempt, Download, Submission
from katas.grading.intake.unpacking import Unpacked
from katas.grading.intake.work import Work, WorkBuilder

MOST_EARLIER_ATTEMPTS = 20
SHALLOW = (
    "The clone is shallow, so the work may be older than it seems. Run `git fetch --unshallow`."
)


def attempts_to_grade(student: Submission, assignment: Assignment) -> Iterator[Work]:
    """The latest attempt, and then, if the best one counts, the others from newest to oldest."""
    attempts = reversed(student.attempts)
    earlier = (work for each in attempts for work in _numbered(each, student, assignment))
    latest, entries = next(earlier), student.attempts[0].entries
    has_commits = student.is_plain_folder and assignment.needs_history
    if has_commits and (root := repository_around(entries, latest.used)) is not None:
        commits = _committed(root, latest, student, assignment)
        yield from commits if assignment.attempts == "best" else islice(commits, 1)
    elif assignment.attempts == "best":
        yield from chain([latest], earlier)
    else:
        if student.attempts[1:]:
            latest.notes.insert(0, f"Graded only the latest of {len(student.attempts)} attempts.")
        missing = [kata for kata in assignment.katas if kata.filename not in latest.files]
        for work in earlier if missing else ():
            for kata in (
                each for each in missing if each.is_started(work.folder.source(each.name))
            ):
                latest.doubts.setdefault(kata, f"Only an earlier attempt has {kata.filename}.")
        yield latest


def require_a_list_of_katas(download: Download, assignment: Assignment) -> None:
    if assignment.names_its_katas or len(assignment.katas) == 1:
        return
    works = (next(_numbered(each.attempts[-1], each, assignment)) for each in download.submissions)
    begun = {k for w in works for k in assignment.katas if k.is_started(w.folder.source(k.name))}
    raise UsageError(
        "Say which katas count, or the marks would be out of the whole course. For those that were "
        f"handed in, add --katas {','.join(f'{k.number}{k.letter}' for k in sorted(begun)) or 1}"
    )


def _numbered(attempt: Attempt, student: Submission, assignment: Assignment) -> Iterator[Work]:
    """There are several if it has folders such as `attempt 1`."""
    numbers: list[int | None] = [None]
    for number in numbers:  # The list grows.
        with ExitStack() as stack:
            unpacked = Unpacked(attempt.entries, stack, number)
            work = WorkBuilder(unpacked, assignment.katas, student).build()
        work.time_of = lambda files: attempt.time
        yield work
        if number is None:
            numbers += sorted(unpacked.other_attempts, reverse=True)[:MOST_EARLIER_ATTEMPTS]


def _committed(
    root: tuple[str, ...], folder: Work, student: Submission, assignment: Assignment
) -> Iterator[Work]:
    """The newest commits, and the last before the deadline. `folder` has the files on disk."""
    try:
        with TemporaryDirectory(prefix="katas-history-") as scratch:
            history = History(student.attempts[0].entries, root, Path(scratch))
            deadline, commits = assignment.deadline, history.commits()
            on_time = (c for c, t in commits if deadline and not deadline.lateness(student, t).days)
            newest = [commit for commit, _ in commits[:MOST_EARLIER_ATTEMPTS]]
            for commit in dict.fromkeys([*newest, *islice(on_time, 1)]):
                for work in _numbered(Attempt(history.files(commit)), student, assignment):
                    work.time_of = partial(_last_change, history, commit, student)
                    if commit == newest[0] and work.code != folder.code:
                        work.problems.append("Some changes are not committed, so were not graded.")
                    yield work
    except RefusedError as error:
        yield replace(folder, held=f"The repository's history {error}.")
    except OSError as error:
        yield replace(folder, held=f"This machine could not read the repository: {error.strerror}.")


def _last_change(
    history: History, commit: str, student: Submission, files: list[Entry]
) -> datetime | None:
    with suppress(RefusedError):  # With no time, a student who could be late is held.
        change, time = history.last_change(commit, files)
        student.unclear_time = SHALLOW if change in history.cut_off else ""
        return time
    return None
