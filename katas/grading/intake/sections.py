"""Telling a folder or a zip that holds a section of the class from one student's work.

`Monday/ada` and `Monday/bob` have the same shape as `ada/home` and `ada/school`. So shape alone
counts only when most of the class has it, and what is left in doubt is pointed out.
"""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import takewhile

from katas.archive_reading import Entry
from katas.grading.intake.classrooms import CANVAS, CLASSROOMS
from katas.grading.intake.clutter import Parts, sweep
from katas.grading.intake.file_names import is_a_version, kata_mentioned, kata_named
from katas.grading.intake.gradescope_export import METADATA
from katas.grading.intake.unpacking import unpack
from katas.pack.course import Course

SECTION = re.compile(r"(?:section[ _-]*[^\W_]+|period[ _-]*\d+)(?:\.zip)?", re.IGNORECASE)


@dataclass(frozen=True)
class Signs:
    """What suggests that one folder or zip holds the work of several people."""

    download: bool = False  # Its files are named as a classroom system names them.
    people: set[str] = field(default_factory=set)  # Folders or zips in it that share a kata.

    def __bool__(self) -> bool:
        return self.download or bool(self.people)


def signs_in(name: str, entries: list[Entry], course: Course) -> Signs:
    """This may well be a student's, so it is looked into under a student's limits."""
    with unpack(sweep(entries)[0]) as found:
        paths = [entry.parts for entry in (*found.files, *(entry for entry, _ in found.refused))]
    return Signs(_is_a_download(paths, name), _people(paths, name, course))


def sections_among(signs: dict[str, Signs]) -> set[str]:
    """Of folders and zips that lie side by side, those that are sections beyond doubt."""
    sections = {name for name in signs if SECTION.fullmatch(name)}
    downloads = {name for name in signs if signs[name].download}
    if 2 * len(sections | downloads) >= len(signs):
        sections |= downloads
    rest = signs.keys() - sections
    crowded = {name for name in rest if signs[name].people}
    people = [person for name in crowded for person in signs[name].people]
    # If they all hold the same names, such as `home` and `school`, those are not people's.
    if len(crowded) > max(len(rest) / 2, 1) and 2 * len(set(people)) > len(people):
        sections |= crowded
    return sections


def _is_a_download(paths: list[Parts], owner: str) -> bool:
    names = {name for path in paths for name in path}
    distinctive = [classroom.pattern for classroom in CLASSROOMS if classroom is not CANVAS]
    if METADATA in names or any(p.fullmatch(name) for p in distinctive for name in names):
        return True
    # One student's names can fit Canvas's pattern by chance, as kata_1_2026_cards.py does.
    matches = filter(None, map(CANVAS.pattern.fullmatch, names))
    return len({m["id"] for m in matches if not is_a_version(m["name"] or "", owner)}) > 1


def _people(paths: list[Parts], owner: str, course: Course) -> set[str]:
    """The folders that each hold one and the same kata, named from where their paths part."""
    by_kata = defaultdict(list)
    for path in paths:
        if kata := kata_named(path[-1], course) or kata_mentioned(path[-1], course):
            by_kata[kata].append(path[:-1])
    people: set[str] = set()
    for folders in by_kata.values():
        levels = map(set, zip(*folders, strict=False))
        shared = len(list(takewhile(lambda level: len(level) == 1, levels)))
        names = {
            next((name for name in folder[shared:] if not is_a_version(name, owner)), "")
            for folder in folders
        } - {""}
        if len(names) > 1:
            people |= names
    return people
