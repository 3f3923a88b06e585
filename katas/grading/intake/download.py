"""Opening a class's download within its limits, and saying how it was read."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from io import FileIO
from pathlib import Path

from katas.files.archive_reading import Allowance, Entry, RefusedError, list_folder
from katas.files.errors import UsageError
from katas.grading.intake.clutter import is_clutter
from katas.grading.intake.file_names import without_ending
from katas.grading.intake.layouts import LayoutReader
from katas.grading.intake.repositories import add_logins
from katas.grading.intake.submission import Download, Submission, listed
from katas.grading.intake.unpacking import MOST_STUDENT_BYTES
from katas.pack.course import Course

MOST_FILES = 500_000
MOST_BYTES = 50 * 10**9


@contextmanager
def open_download(
    paths: Sequence[Path], course: Course, own: Collection[Path] = (), with_history: bool = False
) -> Iterator[Download]:
    """A class's folder or archive, or one for each section.

    `own` are the instructor's paths, in case they lie inside. `with_history` lists each `.git` too.
    """
    given = {path.resolve(): path for path in paths}
    stems = Counter(full.stem for full in given)
    with ExitStack() as stack:
        allowance = Allowance(MOST_FILES, MOST_BYTES, stack, largest=MOST_STUDENT_BYTES)
        layouts, students = LayoutReader(course, allowance.open), []
        for full, path in given.items():
            name = full.name if full.is_dir() else without_ending(full.name)
            section = "" if len(given) == 1 else name if stems[full.stem] == 1 else path.as_posix()
            entries = _entries(path, allowance, [*own, *given], with_history)
            if not (found := layouts.read(entries, name, section)):
                raise UsageError(
                    f"{path} holds no submissions. It needs a folder or a zip for each student, or "
                    f"a system's download. It holds: {listed(layouts.strays) or 'nothing'}."
                )
            students += found
        students.sort(key=lambda student: (student.name.casefold(), student.id))
        notes = list(_keep_apart(students))
        if layouts.strays:
            notes.append(f"Files that are no student's: {listed(layouts.strays)}.")
        add_logins([student for student in students if student.is_plain_folder])
        yield Download(" and ".join(sorted({each.system for each in students})), students, notes)


def list_files(folder: Path, own: Collection[Path] = (), with_history: bool = False) -> list[Entry]:
    def is_not_needed(name: str) -> bool:
        return is_clutter(name) and not (with_history and name == ".git")

    own = [path.resolve() for path in own]
    return list_folder(folder.resolve(), MOST_FILES, passing_over=is_not_needed, own=own)


def _entries(path: Path, allowance: Allowance, own: list[Path], with_history: bool) -> list[Entry]:
    """Refuses what is wrong with a download as a whole. The rest is one student's problem."""
    if not (path.is_dir() or path.is_file()):
        raise UsageError(f"There is no folder or zip file at {path}.")
    try:
        if path.is_dir():
            return allowance.count(list_files(path, own, with_history))
        entries = allowance.open(Entry((path.name,), opener=partial(FileIO, path)))
        for entry in (entry for entry in entries if entry.parts[0] == ".."):
            raise RefusedError(f"{entry.fault}, and is in no student's folder: {listed([entry])}")
        return entries
    except RefusedError as error:
        raise UsageError(
            f"{path} {error}. Nothing was graded. Give a class's folder, or its download as a zip."
        ) from None


def _keep_apart(students: list[Submission]) -> Iterator[str]:
    """Give each student an id of their own. Two that claim one id may be one person's work."""
    if sizes := Counter(student.section for student in students if student.section):
        sections = (f"{name} ({size})" for name, size in sorted(sizes.items()))
        yield f"Read as sections, with this many students in each: {listed(sections)}."
    claims = Counter((student.id, student.section) for student in students)
    places, ids = Counter(id_ for id_, _ in claims), Counter[str]()
    names = Counter(student.name.casefold() for student in students)
    for student in students:
        if student.section:
            student.notes.append(f"From {student.section}.")
        if claims[student.id, student.section] > 1:
            student.held = f"More than one submission has the id {student.id}. Keep one."
        elif names[student.name.casefold()] > 1:
            student.notes.append("Another student has this name. They are graded separately.")
        if places[student.id] > 1 and student.section:
            student.id = f"{student.section}/{student.id}"
        ids[student.id] += 1
        if ids[student.id] > 1:
            student.id = f"{student.id} ({ids[student.id]})"
    if repeated := sorted(id_ for id_, count in places.items() if count > 1):
        yield f"In more than one section, and graded once in each: {listed(repeated)}."
