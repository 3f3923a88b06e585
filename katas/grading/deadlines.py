"""Deadlines: when each student's work was due, and what being late costs."""

import math
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from katas.grading.intake.layouts import Download
from katas.grading.intake.student_ids import StudentIds
from katas.grading.intake.submission import Submission, listed


@dataclass(frozen=True)
class Lateness:
    """One attempt against its deadline. With no time of `submitted`, it is not late."""

    due: datetime
    submitted: datetime | None
    percent_per_day: float
    is_extended: bool

    @property
    def days(self) -> int:
        """The days begun since the deadline."""
        late_by = (self.submitted or self.due) - self.due
        return max(math.ceil(late_by / timedelta(days=1)), 0)

    @property
    def percent(self) -> float:
        """The share of the score that is taken off."""
        return min(self.days * self.percent_per_day, 100)


@dataclass(frozen=True)
class Deadline:
    """Every time here has its offset from UTC. `extensions` are by the id that was written."""

    due: datetime
    percent_per_day: float = 0
    extensions: dict[str, datetime] = field(default_factory=dict)

    def give_extensions(self, download: Download) -> None:
        """Give each extension to its student, and note any that is nobody's."""
        ids, unknown = StudentIds(download.submissions), []
        for id_, time in self.extensions.items():
            students = ids.find(id_, "Under [extensions]")
            unknown += [] if students else [id_]
            for student in students:
                student.extension = max(time, student.extension or time)
        if unknown:
            download.notes.append(
                f"These ids have an extension but no submission: {listed(unknown)}. "
                "Check that each is spelt as in grades.csv."
            )

    def lateness(self, student: Submission, submitted: datetime | None) -> Lateness:
        """A time with no zone is on the clock that `due` was written by."""
        due = student.extension or self.due
        if submitted:
            # An extension's offset is an hour from the assignment's once the clocks have changed.
            shift = due.replace(tzinfo=self.due.tzinfo) - due
            clock = due.tzinfo if abs(shift) <= timedelta(hours=1) else self.due.tzinfo
            submitted = submitted.replace(tzinfo=submitted.tzinfo or clock)
        return Lateness(due, submitted, self.percent_per_day, student.extension is not None)
