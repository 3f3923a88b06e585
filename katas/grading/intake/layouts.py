"""Recognising how a download is laid out, and dividing its files among the students.

What lies at the top of a folder is tried, in this order, as one student's code, a classroom
system's download, one folder around the class, sections, and a folder or an archive a student.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable
from contextlib import suppress

from katas.files.archive_reading import Entry, RefusedError
from katas.grading.intake.clutter import is_clutter, without_clutter, workspaces
from katas.grading.intake.file_names import KataNames, is_a_version, is_script, without_ending
from katas.grading.intake.submission import FOLDERS, Attempt, Submission
from katas.grading.intake.systems import SYSTEMS
from katas.grading.intake.unpacking import OTHER_ARCHIVES
from katas.pack.course import Course

SECTION = re.compile(r"(?:section[ _-]*[^\W_]+|period[ _-]*\d+)(?:\.\w+)*", re.IGNORECASE)
MOST_SECTION_DEPTH = 4

Tops = dict[str, list[Entry]]  # A folder's entries, by the first name in their paths.


class LayoutReader:
    """Divides folders among students. It knows a student's work by the names of the katas."""

    def __init__(self, course: Course, open_archive: Callable[[Entry], list[Entry]]) -> None:
        self.strays: list[str] = []  # Nobody's files.
        self._names = KataNames(course)
        self._has_one_kata = len(course.katas) == 1
        self._open_archive = open_archive

    def read(
        self, entries: list[Entry], name: str, section: str, depth: int = 0
    ) -> list[Submission]:
        """`name` is that of the folder with these entries, and `depth` counts those above it."""
        if self._is_one_students_work(entries):
            return [Submission(name, name, [Attempt(entries)], system=FOLDERS, section=section)]
        tops = _by_first_name(entries)
        students = _take_a_systems_download(tops, section)
        candidates = [top for top, inside in tops.items() if _could_be_a_student(inside)]
        if self._has_one_kata and not students:
            scripts = (top for top in tops if is_script(top) and top not in candidates)
            candidates += filter(self._names.may_be_misnamed, scripts)
        self.strays += [f"{section}/{top}".lstrip("/") for top in sorted({*tops} - {*candidates})]

        is_alone = len(candidates) == 1 and not students
        for top in candidates:
            is_section = bool(SECTION.fullmatch(top))
            may_hold_a_class = (is_section or is_alone) and depth < MOST_SECTION_DEPTH
            inside = self._inside(tops[top]) if may_hold_a_class else []
            if inside and (is_section or self._is_a_class(inside, top, name)):
                path = f"{section}/{top}".lstrip("/") if is_section else section
                students += self.read(inside, top, path, depth + 1)
            else:
                who = top if _is_folder(tops[top]) else without_ending(top)
                attempts = [Attempt(_contents(tops[top]))]
                students.append(Submission(who, who, attempts, system=FOLDERS, section=section))
        return students

    def _inside(self, top: list[Entry]) -> list[Entry]:
        """What a folder or an archive holds, if that could be a class."""
        with suppress(RefusedError):  # Then it is left as a student, who is held with the cause.
            inside = _contents(top) if _is_folder(top) else self._open_archive(top[0])
            return [] if self._is_one_students_work(inside) else inside
        return []

    def _is_a_class(self, entries: list[Entry], name: str, above: str) -> bool:
        """Whether the only folder or archive in `above` holds a class, and is no class of one."""
        tops = _by_first_name(entries)
        has_a_class = any(SECTION.fullmatch(top) or _is_a_systems(top) for top in tops)
        if has_a_class or name == above or "submissions" in name.lower():
            return True
        # Two folders with the same kata in them, or two archives, are the work of two people.
        work = {(self._kind_of_work(e), e.parts[0]) for e in without_clutter(entries)[0]}
        counts = Counter(kind for kind, folder in work if kind and not is_a_version(folder))
        if counts.pop("archive", 0) + max(counts.values(), default=0) > 1:
            return True
        folders = [top for top, inside in tops.items() if _is_folder(inside)]
        inside = self._inside(tops[folders[0]]) if len(folders) == 1 else []
        return bool(inside) and self._is_a_class(inside, folders[0], "")

    def _is_one_students_work(self, entries: list[Entry]) -> bool:
        """Whether this is a code folder itself, as a workspace is."""
        katas = [
            e for e in entries if not (e.parts[1:] or e.is_folder) and self._names.exact(e.name)
        ]
        if not katas or () in workspaces(entries):
            return bool(katas)
        others = (entry for entry in without_clutter(entries)[0] if entry not in katas)
        from_a_system = any(_is_a_systems(entry.parts[0]) for entry in entries)
        return not (from_a_system or any(map(self._kind_of_work, others)))

    def _kind_of_work(self, entry: Entry) -> str:
        kata = None if entry.is_folder else self._names.exact(entry.name.replace(".ipynb", ".py"))
        return kata.name if kata else "archive" if entry.is_archive else ""


def _take_a_systems_download(tops: Tops, section: str) -> list[Submission]:
    """What it leaves in `tops` are students whom the instructor added, and stray files."""
    for name, (pattern, read) in SYSTEMS.items():
        matches = [match for top in tops if (match := pattern.fullmatch(top))]
        if students := read([(match, entry) for match in matches for entry in tops[match[0]]]):
            for top in ("index.html", *(match[0] for match in matches)):
                tops.pop(top, None)
            for each in students:
                each.system, each.section = name, section
            return students
    return []


def _is_a_systems(name: str) -> bool:
    return any(pattern.fullmatch(name) for pattern, _ in SYSTEMS.values())


def _by_first_name(entries: list[Entry]) -> Tops:
    tops = defaultdict(list)
    for entry in entries:
        tops[entry.parts[0]].append(entry)
    return {top: inside for top, inside in tops.items() if not is_clutter(top)}


def _could_be_a_student(inside: list[Entry]) -> bool:
    """An archive stands for a student even if it cannot be opened."""
    first = inside[0]
    is_packed = first.is_archive or first.fault or first.name.lower().endswith(OTHER_ARCHIVES)
    return _is_folder(inside) or bool(is_packed)


def _is_folder(inside: list[Entry]) -> bool:
    return any(entry.is_folder or len(entry.parts) > 1 for entry in inside)


def _contents(inside: list[Entry]) -> list[Entry]:
    """What is in a folder. A file stays as it is."""
    return [e.at(*e.parts[1:] or e.parts) for e in inside if len(e.parts) > 1 or not e.is_folder]
