"""What every classroom system has: a pattern for the names in its download, and a reader."""

import re
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Collection

from katas.files.archive_reading import Entry
from katas.grading.intake.file_names import KataNames
from katas.grading.intake.submission import Submission

Matched = list[tuple[re.Match[str], Entry]]  # Entries, each with the match for its first name.


class System(ABC):
    """A classroom system. Its class's name is the name that the instructor is shown."""

    pattern: re.Pattern[str]  # Fits the names at the top of its download.
    is_distinctive = True  # Whether a name that fits the pattern is surely this system's.
    has_own_numbers = True  # Whether an id that is a number means nothing to another system.
    own_files: tuple[str, ...] = ()  # What it adds to every download, for nobody.
    about_times = ""  # What to tell an instructor with a deadline, if its download has no times.

    def __init__(self, names: KataNames) -> None:
        self.names = names

    @abstractmethod
    def read(self, matched: Matched) -> list[Submission]:
        """The students, or none if this is not the system's download after all."""

    def is_among(self, names: Collection[str], owner: str) -> bool:
        """Whether its download is somewhere in the folder `owner`, which holds these names."""
        return any(map(self.pattern.fullmatch, names))


def grouped_by(part: str, matched: Matched) -> dict[str, Matched]:
    """The entries by one named part of the pattern."""
    found = defaultdict(list)
    for match, entry in matched:
        found[match[part]].append((match, entry))
    return found


def as_uploaded(matched: Matched) -> list[Entry]:
    """The entries without the system's prefix, which is a folder or all but the part `file`."""
    renamed = []
    for match, entry in matched:
        parts = (match["file"], *entry.parts[1:]) if match["file"] else entry.parts[1:]
        if parts or not entry.is_folder:
            renamed.append(entry.at(*parts) if parts else entry)
    return renamed
