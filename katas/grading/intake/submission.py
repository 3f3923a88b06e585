"""A class's download, and each student's part of it."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime

from katas.files.archive_reading import Entry
from katas.files.errors import UsageError, quoted
from katas.grading.spreadsheets import id_key

MOST_NAMES_IN_A_NOTE = 12
FOLDERS = "folders"  # In place of a classroom system's name.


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
    problems: list[str] = field(default_factory=list)  # Notes that the instructor should see.
    other_ids: list[str] = field(default_factory=list)  # Such as a login or an email address.
    system: str = ""  # The name of the one that it came from, or `FOLDERS`.
    comments: list[str] = field(default_factory=list)  # What they typed when they handed it in.
    section: str = ""  # The path of its folder or zip, if the class is in sections.
    group: str = ""  # Whose work it is, if not theirs alone.
    is_anonymous: bool = False
    feedback_name: str = ""  # The name of a file that the classroom system would give back.
    gradebook_name: str = ""
    extensions: list[datetime] = field(default_factory=list)
    held: str = ""  # Why it can have no mark, whatever the code does.
    unclear_time: str = ""  # Why the time of handing in is missing, or may be too late.
    is_on_time: bool = False  # By the word of a system that gives no times.

    @property
    def is_plain_folder(self) -> bool:
        """Or a plain archive. Then its name may be a name or an id."""
        return self.system == FOLDERS

    @property
    def shown_name(self) -> str:
        return self.gradebook_name or self.name

    @property
    def label(self) -> str:
        return self.id if self.id == self.shown_name else f"{self.shown_name} ({self.id})"


@dataclass
class Download:
    """`system` is the classroom system's name, or `FOLDERS`, or several joined by "and"."""

    system: str
    submissions: list[Submission]
    notes: list[str] = field(default_factory=list)  # For the instructor.


class StudentIds:
    """A class by the ids that an instructor may write. The one in the reports counts first."""

    def __init__(self, students: list[Submission]) -> None:
        self._exact = {student.id: student for student in students}
        self._own: dict[str, list[Submission]] = defaultdict(list)
        self._other: dict[str, list[Submission]] = defaultdict(list)
        for student in students:
            self._own[id_key(student.id)].append(student)
            others = (*student.other_ids, student.group, student.name, student.gradebook_name)
            for key in {id_key(id_) for id_ in others if id_}:
                self._other[key].append(student)

    def find(self, id_: str, place: str) -> list[Submission]:
        """Nobody, one student, or the members of a group. `place` starts the error for others."""
        if id_ in self._exact:
            return [self._exact[id_]]
        found = self._own[id_key(id_)] or self._other[id_key(id_)]
        if len(found) > 1 and any(id_key(student.group) != id_key(id_) for student in found):
            raise UsageError(
                f"{place}: {quoted(id_)} could mean {listed((s.label for s in found), ' or ')}. "
                "Use the id in grades.csv."
            )
        return found


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def listed(names: Iterable[object], separator: str = ", ") -> str:
    """Names for a note, which stays readable however many there are.

    >>> listed(range(14))
    '0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11 and 2 more'
    """
    texts = [str(name)[:400] for name in names]
    more = len(texts) - MOST_NAMES_IN_A_NOTE
    shown = separator.join(texts[:MOST_NAMES_IN_A_NOTE])
    return f"{shown} and {more:,} more" if more > 0 else shown
