"""Opening a class's download within its limits, and saying how it was read."""

from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from katas.files.archive_reading import (
    CLIMBS_OUT,
    Entry,
    RefusedError,
    list_folder,
    list_zip,
    open_zip,
)
from katas.files.errors import UsageError
from katas.grading.intake.clutter import is_clutter
from katas.grading.intake.layouts import FOLDERS, Download, LayoutReader
from katas.grading.intake.repositories import add_logins
from katas.grading.intake.submission import Submission, listed
from katas.grading.intake.unpacking import MOST_STUDENT_BYTES
from katas.pack.course import Course

MOST_FILES = 500_000
MOST_BYTES = 50 * 10**9

TOO_LARGE = f"unpacks to more than the limit of {MOST_BYTES // 10**9} GB"
IF_A_SECTION = 'give it a name like "section A" and run the command again'


@contextmanager
def open_download(
    path: Path, course: Course, own: Collection[Path] = (), *, with_history: bool = False
) -> Iterator[Download]:
    """A class's folder or zip. `own` are the instructor's paths, in case they lie inside it.

    `with_history` lists what is in each `.git` too.
    """
    with ExitStack() as stack:
        try:
            download = _Reader(course, stack).read(path, own, with_history)
        except RefusedError as error:
            raise UsageError(
                f"{path} {error}. Nothing was graded. Give a class's folder, or its download as "
                "a zip file."
            ) from None
        if not download.submissions:
            raise UsageError(
                f"{path} holds no submissions. It needs a folder or a zip for each student, or a "
                f"classroom system's download. It holds: {listed(download.strays) or 'nothing'}."
            )
        download.submissions.sort(key=lambda student: (student.name.casefold(), student.id))
        download.notes += _how_it_was_read(download)
        download.notes += _name_the_sections(download.submissions)
        _keep_apart(download.submissions)
        add_logins([student for student in download.submissions if student.is_plain_folder])
        yield download


def list_files(folder: Path, own: Collection[Path] = (), with_history: bool = False) -> list[Entry]:
    def is_not_needed(name: str) -> bool:
        return is_clutter(name) and not (with_history and name == ".git")

    own = [path.resolve() for path in own]
    return list_folder(folder.resolve(), MOST_FILES, passing_over=is_not_needed, own=own)


class _Reader:
    """Keeps one count for the download and the zips of all its sections."""

    def __init__(self, course: Course, stack: ExitStack) -> None:
        self._layouts = LayoutReader(course, self._open)
        self._stack = stack
        self._files = self._bytes = 0

    def read(self, path: Path, own: Collection[Path], with_history: bool) -> Download:
        name = path.resolve().name
        if path.is_dir():
            entries = self._count(list_files(path, own, with_history))
            return self._lone_download(entries) or self._layouts.read(entries, name)
        if path.is_file():
            entries = self._count(list_zip(self._stack.enter_context(path.open("rb")), MOST_FILES))
            return self._layouts.read(entries, Path(name).stem)
        raise UsageError(f"There is no folder or zip file at {path}.")

    def _lone_download(self, entries: list[Entry]) -> Download | None:
        """What is in a zip that is plainly a class, if the folder holds that and nothing else."""
        found = [entry for entry in entries if not is_clutter(entry.parts[0])]
        if len(found) == 1 and found[0].is_zip:
            with suppress(RefusedError):
                download = self._layouts.read(self._open(found[0]), found[0].name)
                return download if download.system != FOLDERS or download.sections else None
        return None

    def _open(self, entry: Entry) -> list[Entry]:
        if entry.size > MOST_BYTES - self._bytes:
            raise RefusedError(TOO_LARGE)
        return self._count(open_zip(entry, MOST_FILES - self._files, self._stack))

    def _count(self, entries: list[Entry]) -> list[Entry]:
        """Refuse what is wrong with a download as a whole. The rest is one student's problem."""
        for entry in entries:
            if entry.fault == CLIMBS_OUT and entry.parts[0] == "..":
                where = listed([entry])
                raise RefusedError(f"{CLIMBS_OUT}, and is in no student's folder: {where}")
        size = sum(entry.size for entry in entries if entry.size <= MOST_STUDENT_BYTES)
        if self._bytes + size > MOST_BYTES:
            raise RefusedError(TOO_LARGE)
        self._files += len(entries)
        self._bytes += size
        return entries


def _how_it_was_read(download: Download) -> Iterator[str]:
    if download.sections:
        sizes = Counter(student.section for student in download.submissions)
        sections = (f"{name} ({sizes[name]})" for name in download.sections)
        yield f"Read as sections, with this many students in each: {listed(sections)}."
    for name, signs in download.doubts.items():
        if signs:
            people = listed(sorted(signs.people))
            held = "a classroom system's download" if signs.download else f"work in {people}"
            yield (
                f"{name} was graded as one student, but it holds {held}. "
                f"If it is a section, {IF_A_SECTION}."
            )
    if beside := [name for name, signs in download.doubts.items() if not signs]:
        yield (
            f"Beside the sections, graded as one student each: {listed(beside)}. "
            f"If one is a section, {IF_A_SECTION}."
        )
    if download.strays:
        yield f"Files that are no student's: {listed(download.strays)}."


def _name_the_sections(students: list[Submission]) -> list[str]:
    """An id in two sections may be one student or two, so it must not pick a gradebook's row."""
    places = Counter(id_ for id_, _ in {(student.id, student.section) for student in students})
    for student in students:
        if student.section:
            student.notes.append(f"From {student.section}.")
            if places[student.id] > 1:
                student.id = f"{student.section}/{student.id}"
    if repeated := sorted(id_ for id_, count in places.items() if count > 1):
        return [f"In more than one section, and graded once in each: {listed(repeated)}."]
    return []


def _keep_apart(students: list[Submission]) -> None:
    """Give each student an id of their own, and point out namesakes."""
    names = Counter(student.name.casefold() for student in students)
    taken: set[str] = set()
    for student in students:
        given, count = student.id, 1
        while student.id in taken:
            count += 1
            student.id = f"{given} ({count})"
        taken.add(student.id)
        if count > 1:
            student.notes.append(f"Another student has the id {given} too.")
        if names[student.name.casefold()] > 1:
            student.notes.append("Another student has this name. They are graded separately.")
