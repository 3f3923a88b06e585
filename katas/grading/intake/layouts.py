"""Recognising how a download is laid out, and sharing its files out among the students.

What lies at the top of a folder is tried, in this order, as one student's code, a classroom
system's download, one folder around the class, sections, and a folder or a zip for each student.
"""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from katas.archive_reading import Entry, RefusedError
from katas.grading.intake import gradescope_export
from katas.grading.intake.classrooms import CANVAS, CLASSROOMS
from katas.grading.intake.clutter import is_clutter, sweep, workspaces
from katas.grading.intake.file_names import is_a_version, kata_named
from katas.grading.intake.sections import SECTION, Signs, sections_among, signs_in
from katas.grading.intake.submission import Submission
from katas.grading.intake.unpacking import OTHER_ARCHIVES
from katas.pack.course import Course

FOLDERS = "folders"
MOST_SECTION_DEPTH = 4

Tops = dict[str, list[Entry]]  # A folder's entries, by the first name in their paths.
OpenZip = Callable[[Entry], list[Entry]]


@dataclass
class Download:
    """`system` is the classroom system's name, or `FOLDERS`, or several joined by "and"."""

    system: str
    submissions: list[Submission]
    strays: list[str] = field(default_factory=list)  # Nobody's files.
    sections: list[str] = field(default_factory=list)
    doubts: dict[str, Signs] = field(default_factory=dict)  # Students who may be sections.
    notes: list[str] = field(default_factory=list)  # All of that, as the instructor is told it.


def share_out(
    entries: list[Entry], name: str, course: Course, open_zip: OpenZip, depth: int = 0
) -> Download:
    """`name` is that of the folder with these entries, and `depth` counts the sections above it."""
    if _is_one_students_work(entries, course):
        return Download(FOLDERS, [Submission(name, name, entries)])
    tops = _by_first_name(entries)
    clutter = sorted({entry.parts[0] for entry in entries} - tops.keys())

    # Each step takes what it recognises out of `tops`.
    download = _from_gradescope(tops) or _from_classroom(tops, course)
    if download is None:
        download = Download(FOLDERS, [])
        if wrapper := _wrapper(tops, name, course):
            inner = share_out(_contents(tops.pop(wrapper)), wrapper, course, open_zip, depth)
            if depth:  # It could be the only student in a section, so the notes must name it.
                _add_section(download, wrapper, inner)
            else:
                download = inner
    download.strays += clutter
    _take_sections(download, tops, course, open_zip, depth)
    _take_the_rest(download, tops)
    return download


def _by_first_name(entries: list[Entry]) -> Tops:
    tops = defaultdict(list)
    for entry in entries:
        if not is_clutter(entry.parts[0]):
            tops[entry.parts[0]].append(entry)
    return dict(tops)


def _from_gradescope(tops: Tops) -> Download | None:
    if gradescope_export.METADATA not in tops:
        return None
    metadata = tops.pop(gradescope_export.METADATA)[0]
    folders = [top for top in tops if gradescope_export.FOLDER.fullmatch(top)]
    entries = [entry for folder in folders for entry in tops.pop(folder)]
    return Download("Gradescope", gradescope_export.read_export(metadata, entries))


def _from_classroom(tops: Tops, course: Course) -> Download | None:
    for classroom in CLASSROOMS:
        matches = {top: match for top in tops if (match := classroom.pattern.fullmatch(top))}
        others = [top for top in tops if top not in matches and _could_be_a_student(tops[top])]
        # Neither a folder named ada_2026_01_katas nor a download named so is Canvas's doing.
        if classroom is CANVAS and all(
            _is_folder(tops[top]) or _is_a_packed_download(top, tops[top], course)
            for top in matches
        ):
            continue
        matched = [(match, entry) for top, match in matches.items() for entry in tops[top]]
        if (
            matches
            and len(matches) >= len(others)
            and (students := classroom.read(matched, course))
        ):
            for top in matches:
                del tops[top]
            return Download(classroom.name, students)
    return None


def _wrapper(tops: Tops, name: str, course: Course) -> str | None:
    """The one folder here, if it holds a class. Otherwise it is a class of one."""
    candidates = [top for top, inside in tops.items() if _could_be_a_student(inside)]
    if len(candidates) != 1 or not _is_folder(tops[candidates[0]]):
        return None
    [top] = candidates
    contents = _contents(tops[top])
    if _is_one_students_work(contents, course):
        return None
    names = _by_first_name(contents)
    patterns = [SECTION, gradescope_export.FOLDER, *(classroom.pattern for classroom in CLASSROOMS)]
    known_names = any(pattern.fullmatch(each) for pattern in patterns for each in names)
    # Two folders with the same kata in them, or two zips, are the work of two people.
    work = {(_kind_of_work(entry, course), entry.parts[0]) for entry in sweep(contents)[0]}
    counts = Counter(kind for kind, folder in work if kind and not is_a_version(folder))
    named_as_one = top == name or "submissions" in top.lower()
    several = counts["zip"] + max((n for kind, n in counts.items() if kind != "zip"), default=0) > 1
    return top if known_names or named_as_one or several or _wrapper(names, "", course) else None


def _take_sections(
    download: Download, tops: Tops, course: Course, open_zip: OpenZip, depth: int
) -> None:
    signs = {top: _signs(top, tops[top], course) for top in tops if _could_be_a_student(tops[top])}
    for top in sorted(sections_among(signs)) if depth < MOST_SECTION_DEPTH else ():
        try:
            inside = _contents(tops[top]) if _is_folder(tops[top]) else open_zip(tops[top][0])
        except RefusedError:
            continue  # It is left as a student, whose row will say why it was refused.
        if not _is_one_students_work(inside, course):
            _add_section(download, top, share_out(inside, top, course, open_zip, depth + 1))
            del tops[top]
    for top in signs:
        if top in tops and (signs[top] or download.sections):
            download.doubts[top] = signs[top]


def _add_section(download: Download, name: str, section: Download) -> None:
    if section.submissions:
        so_far = download.system.split(" and ") if download.submissions else []
        download.system = " and ".join(sorted({*so_far, *section.system.split(" and ")}))
    if not section.sections or not all(student.section for student in section.submissions):
        download.sections.append(name)
    for student in section.submissions:
        student.section = f"{name}/{student.section}".removesuffix("/")
    download.submissions += section.submissions
    download.sections += [f"{name}/{inner}" for inner in section.sections]
    download.strays += [f"{name}/{stray}" for stray in section.strays]
    download.doubts |= {f"{name}/{top}": signs for top, signs in section.doubts.items()}


def _take_the_rest(download: Download, tops: Tops) -> None:
    """Beside a system's download, these are students whom the instructor added by hand."""
    for top, inside in tops.items():
        if _is_folder(inside):
            download.submissions.append(Submission(top, top, _contents(inside)))
        elif _is_packed(inside[0]):
            stem = Path(top).stem.removesuffix(".tar")
            id_ = top if stem in tops else stem
            download.submissions.append(Submission(id_, stem, inside))
        else:
            download.strays.append(top)


def _signs(top: str, inside: list[Entry], course: Course) -> Signs:
    contents = _contents(inside)
    return Signs() if _is_one_students_work(contents, course) else signs_in(top, contents, course)


def _is_a_packed_download(top: str, inside: list[Entry], course: Course) -> bool:
    return inside[0].is_zip and signs_in(top, inside, course).download


def _is_one_students_work(entries: list[Entry], course: Course) -> bool:
    """Whether this is a code folder itself, as a workspace is."""
    if not any(
        len(e.parts) == 1 and not e.is_folder and kata_named(e.name, course) for e in entries
    ):
        return False
    deeper = (e for e in sweep(entries)[0] if len(e.parts) > 1 or not kata_named(e.name, course))
    from_a_system = any(c.pattern.fullmatch(e.parts[0]) for c in CLASSROOMS for e in entries)
    return () in workspaces(entries) or not (
        from_a_system or any(_kind_of_work(e, course) for e in deeper)
    )


def _kind_of_work(entry: Entry, course: Course) -> str:
    kata = None if entry.is_folder else kata_named(entry.name, course)
    return kata.name if kata else "zip" if entry.is_zip else ""


def _could_be_a_student(inside: list[Entry]) -> bool:
    return _is_folder(inside) or _is_packed(inside[0])


def _is_folder(inside: list[Entry]) -> bool:
    return any(entry.is_folder or len(entry.parts) > 1 for entry in inside)


def _is_packed(entry: Entry) -> bool:
    """Whether a loose file stands for a student, even one whose work cannot be opened."""
    return entry.is_zip or bool(entry.fault) or entry.name.lower().endswith(OTHER_ARCHIVES)


def _contents(inside: list[Entry]) -> list[Entry]:
    return [
        entry.at(*entry.parts[1:] or entry.parts)
        for entry in inside
        if len(entry.parts) > 1 or not entry.is_folder
    ]
