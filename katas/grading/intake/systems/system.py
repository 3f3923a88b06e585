"""What every classroom system has: a pattern for the names in its download, and a reader."""

import re
from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

from katas.files.archive_reading import Entry
from katas.grading.intake.submission import Submission

Matched = list[tuple[re.Match[str], Entry]]  # Entries, each with the match for its first name.


class System(NamedTuple):
    pattern: re.Pattern[str]  # Fits the names at the top of its download.
    read: Callable[[Matched], list[Submission]]  # Gives nobody if it is not its download after all.
    no_time: str = "The time of handing in cannot be read, so the late penalty is not known."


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
