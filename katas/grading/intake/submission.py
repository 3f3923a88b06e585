"""One student's part of a download."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from typing import Self

from katas.files.archive_reading import Entry

MOST_NAMES_IN_A_NOTE = 12


@dataclass
class Attempt:
    """What was handed in at one time, without the classroom system's part of each name."""

    entries: list[Entry]
    time: datetime | None = None  # Some systems give no zone.


@dataclass(eq=False)
class Submission:
    """A student and their attempts, oldest first. There is always at least one."""

    id: str
    name: str
    attempts: list[Attempt]
    notes: list[str] = field(default_factory=list)
    other_ids: list[str] = field(default_factory=list)  # Such as a login or an email address.
    section: str = ""  # The path of its folder or zip, if the class is in sections.
    group: str = ""  # Whose work it is, if not theirs alone.
    is_anonymous: bool = False
    is_plain_folder: bool = False  # Or a plain zip. Then its name may be a name or an id.
    feedback_name: str = ""  # The name of a file that the classroom system would give back.
    gradebook_name: str = ""
    extension: datetime | None = None

    @classmethod
    def of_folder(cls, id_: str, name: str, entries: list[Entry]) -> Self:
        return cls(id_, name, [Attempt(entries)], is_plain_folder=True)

    @property
    def shown_name(self) -> str:
        return self.gradebook_name or self.name

    @property
    def label(self) -> str:
        return self.id if self.id == self.shown_name else f"{self.shown_name} ({self.id})"


def listed(names: Iterable[object], separator: str = ", ") -> str:
    """Names for a note, which stays readable however many there are.

    >>> listed(range(14))
    '0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11 and 2 more'
    """
    texts = [str(name)[:400] for name in names]
    more = len(texts) - MOST_NAMES_IN_A_NOTE
    shown = separator.join(texts[:MOST_NAMES_IN_A_NOTE])
    return f"{shown} and {more:,} more" if more > 0 else shown
