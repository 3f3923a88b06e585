"""One student's part of a download."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime

from katas.archive_reading import Entry

MOST_NAMES_IN_A_NOTE = 12


@dataclass
class Attempt:
    """What was handed in at one time, without the classroom system's part of each name."""

    entries: list[Entry]
    time: datetime | None = None


@dataclass
class Submission:
    """A student and their attempts, oldest first. There is always at least one."""

    id: str
    name: str
    attempts: list[Attempt]
    notes: list[str] = field(default_factory=list)
    email: str = ""
    section: str = ""  # The path of its folder or zip, if the class is in sections.


def listed(names: Iterable[object], separator: str = ", ") -> str:
    """Names for a note, which stays readable however many there are.

    >>> listed(range(14))
    '0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11 and 2 more'
    """
    texts = [str(name)[:400] for name in names]
    more = len(texts) - MOST_NAMES_IN_A_NOTE
    shown = separator.join(texts[:MOST_NAMES_IN_A_NOTE])
    return f"{shown} and {more:,} more" if more > 0 else shown
