"""Recognising how a download is laid out, and dividing its files among the students.

What lies at the top of a folder is tried, in this order, as one student's code, a classroom
system's download, one folder around the class, sections, and a folder or a zip for each student.
"""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from katas.files.archive_reading import Entry, RefusedError
from katas.grading.intake.clutter import is_clutter, without_clutter, workspaces
from katas.grading.intake.file_names import KataNames, is_a_version
from katas.grading.intake.sections import SECTION, Signs, people_in, sections_among
from katas.grading.intake.submission import Submission
from katas.grading.intake.systems import SYSTEMS
from katas.grading.intake.unpacking import OTHER_ARCHIVES, unpack
from katas.pack.course import Course

FOLDERS = "folders"
MOST_SECTION_DEPTH = 4

Tops = dict[str, list[Entry]]  # A folder's entries, by the first name in their paths.


@dataclass
class Download:
    """`system` is the classroom system's name, or `FOLDERS`, or several joined by "and"."""

    system: str
    submissions: list[Submission]
    strays: list[str] = field(default_factory=list)  # Nobody's files.
    sections: list[str] = field(default_factory=list)
    doubts: dict[str, Signs] = field(default_factory=dict)  # Students who may be sections.
    notes: list[str] = field(default_factory=list)  # All of that, as the instructor is told it.

    def add_section(self, name: str, section: "Download") -> None:
        if section.submissions:
            so_far = self.system.split(" and ") if self.submissions else []
            self.system = " and ".join(sorted({*so_far, *section.system.split(" and ")}))
        if not section.sections or not all(student.section for student in section.submissions):
            self.sections.append(name)
        for student in section.submissions:
            student.section = f"{name}/{student.section}".removesuffix("/")
        self.submissions += section.submissions
        self.sections += [f"{name}/{inner}" for inner in section.sections]
        self.strays += [f"{name}/{stray}" for stray in section.strays]
        self.doubts |= {f"{name}/{top}": signs for top, signs in section.doubts.items()}


class LayoutReader:
    """Divides folders among students. It knows a student's work by the names of the katas."""

    def __init__(self, course: Course, open_zip: Callable[[Entry], list[Entry]]) -> None:
        self._names = KataNames(course)
        self._systems = [system(self._names) for system in SYSTEMS]
        self._open_zip = open_zip

    def read(self, entries: list[Entry], name: str, depth: int = 0) -> Download:
        """`name` is that of the folder with these entries. `depth` counts the sections above."""
        if self._is_one_students_work(entries):
            return Download(FOLDERS, [Submission.of_folder(name, name, entries)])
        tops = _by_first_name(entries)
        clutter = sorted({entry.parts[0] for entry in entries} - tops.keys())

        # Each step takes what it recognises out of `tops`.
        download = self._take_a_systems_download(tops) or Download(FOLDERS, [])
        if not download.submissions and (wrapper := self._wrapper(tops, name)):
            inner = self.read(_contents(tops.pop(wrapper)), wrapper, depth)
            if depth:  # It could be the only student in a section, so the notes must name it.
                download.add_section(wrapper, inner)
            else:
                download = inner
        download.strays += clutter
        self._take_sections(download, tops, depth)
        _take_the_rest(download, tops)
        return download

    def _take_a_systems_download(self, tops: Tops) -> Download | None:
        for system in self._systems:
            matches = {top: match for top in tops if (match := system.pattern.fullmatch(top))}
            others = [top for top in tops if top not in matches and _could_be_a_student(tops[top])]
            # Neither a folder named ada_2026_01_katas nor a download named so is Canvas's doing.
            if not system.is_distinctive and all(
                _is_folder(tops[top]) or self._signs(top, tops[top]).download for top in matches
            ):
                continue
            matched = [(match, entry) for top, match in matches.items() for entry in tops[top]]
            if len(matches) >= len(others) and (students := system.read(matched)):
                for top in (*matches, *system.own_files):
                    tops.pop(top, None)
                return Download(type(system).__name__, students)
        return None

    def _wrapper(self, tops: Tops, name: str) -> str | None:
        """The one folder here, if it holds a class. Otherwise it is a class of one."""
        candidates = [top for top, inside in tops.items() if _could_be_a_student(inside)]
        if len(candidates) != 1 or not _is_folder(tops[candidates[0]]):
            return None
        [top] = candidates
        contents = _contents(tops[top])
        if self._is_one_students_work(contents):
            return None
        names = _by_first_name(contents)
        known_names = any(SECTION.fullmatch(each) or self._is_a_systems(each) for each in names)
        # Two folders with the same kata in them, or two zips, are the work of two people.
        work = {(self._kind_of_work(e), e.parts[0]) for e in without_clutter(contents)[0]}
        counts = Counter(kind for kind, folder in work if kind and not is_a_version(folder))
        several = counts.pop("zip", 0) + max(counts.values(), default=0) > 1
        named_as_one = top == name or "submissions" in top.lower()
        return top if known_names or named_as_one or several or self._wrapper(names, "") else None

    def _take_sections(self, download: Download, tops: Tops, depth: int) -> None:
        signs = {top: self._signs(top, tops[top]) for top in tops if _could_be_a_student(tops[top])}
        for top in sorted(sections_among(signs)) if depth < MOST_SECTION_DEPTH else ():
            held = tops[top]
            try:
                inside = _contents(held) if _is_folder(held) else self._open_zip(held[0])
            except RefusedError:
                continue  # It is left as a student, whose row will say why it was refused.
            if not self._is_one_students_work(inside):
                download.add_section(top, self.read(inside, top, depth + 1))
                del tops[top]
        for top in signs:
            if top in tops and (signs[top] or download.sections):
                download.doubts[top] = signs[top]

    def _signs(self, top: str, inside: list[Entry]) -> Signs:
        """This may well be a student's, so it is looked into under a student's limits."""
        contents = _contents(inside)
        if self._is_one_students_work(contents):
            return Signs()
        with unpack(without_clutter(contents)[0]) as found:
            paths = [entry.parts for entry in (*found.files, *found.refused)]
        names = {name for path in paths for name in path} - {top}
        is_a_download = any(system.is_among(names, top) for system in self._systems)
        return Signs(is_a_download, people_in(paths, top, self._names))

    def _is_one_students_work(self, entries: list[Entry]) -> bool:
        """Whether this is a code folder itself, as a workspace is."""
        katas = {e for e in entries if len(e.parts) == 1 and not e.is_folder}
        katas = {entry for entry in katas if self._names.exact(entry.name)}
        if not katas or () in workspaces(entries):
            return bool(katas)
        others = (entry for entry in without_clutter(entries)[0] if entry not in katas)
        from_a_system = any(self._is_a_systems(entry.parts[0]) for entry in entries)
        return not (from_a_system or any(map(self._kind_of_work, others)))

    def _is_a_systems(self, name: str) -> bool:
        return any(system.pattern.fullmatch(name) for system in self._systems)

    def _kind_of_work(self, entry: Entry) -> str:
        kata = None if entry.is_folder else self._names.exact(entry.name)
        return kata.name if kata else "zip" if entry.is_zip else ""


def _take_the_rest(download: Download, tops: Tops) -> None:
    """Beside a system's download, these are students whom the instructor added."""
    for top, inside in tops.items():
        if _could_be_a_student(inside):
            name = top if _is_folder(inside) else Path(top).stem.removesuffix(".tar")
            id_ = top if name in tops else name
            download.submissions.append(Submission.of_folder(id_, name, _contents(inside)))
        else:
            download.strays.append(top)


def _by_first_name(entries: list[Entry]) -> Tops:
    tops = defaultdict(list)
    for entry in entries:
        if not is_clutter(entry.parts[0]):
            tops[entry.parts[0]].append(entry)
    return dict(tops)


def _could_be_a_student(inside: list[Entry]) -> bool:
    """An archive stands for a student even if it cannot be opened."""
    first = inside[0]
    is_packed = first.is_zip or first.fault or first.name.lower().endswith(OTHER_ARCHIVES)
    return _is_folder(inside) or bool(is_packed)


def _is_folder(inside: list[Entry]) -> bool:
    return any(entry.is_folder or len(entry.parts) > 1 for entry in inside)


def _contents(inside: list[Entry]) -> list[Entry]:
    """What is in a folder. A file stays as it is."""
    return [
        entry.at(*entry.parts[1:] or entry.parts)
        for entry in inside
        if len(entry.parts) > 1 or not entry.is_folder
    ]
