"""Telling a folder or a zip that holds a section of the class from one student's work.

`Monday/ada` and `Monday/bob` have the same shape as `ada/home` and `ada/school`. So shape alone
counts only when most of the class has it, and what is left in doubt is pointed out.
"""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import takewhile

from katas.grading.intake.clutter import Parts
from katas.grading.intake.file_names import KataNames, is_a_version

SECTION = re.compile(r"(?:section[ _-]*[^\W_]+|period[ _-]*\d+)(?:\.zip)?", re.IGNORECASE)


@dataclass(frozen=True)
class Signs:
    """What suggests that one folder or zip holds the work of several people."""

    download: bool = False  # Its files are named as a classroom system names them.
    people: set[str] = field(default_factory=set)  # Folders or zips in it that share a kata.

    def __bool__(self) -> bool:
        return self.download or bool(self.people)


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


def people_in(paths: list[Parts], owner: str, katas: KataNames) -> set[str]:
    """The folders that each hold one and the same kata, named from where their paths part."""
    by_kata = defaultdict(list)
    for path in paths:
        if kata := katas.suggested(path[-1]):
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
