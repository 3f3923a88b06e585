"""Deadlines: when each student's work was due, and what being late costs."""

import math
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from functools import cached_property
from zoneinfo import ZoneInfo, available_timezones

from katas.grading.intake.submission import Download, StudentIds, Submission, listed

UNCLEAR_CLOCK = (
    "The late penalty depends on whether the clocks had changed. Name your zone in the "
    'assignment, as in timezone = "America/New_York".'
)
NO_TIME = (
    "The late penalty needs the time of handing in, which is not known. Give the total in "
    "--adjustments, or take late_percent_per_day out of the assignment."
)


@dataclass(frozen=True)
class Lateness:
    """One attempt against its deadline. `doubt` says why the penalty is not certain."""

    due: datetime
    submitted: datetime | None
    percent_per_day: float
    is_extended: bool
    doubt: str = ""

    @property
    def days(self) -> int:
        """The days begun since the deadline, by the clock: a day may have 23 or 25 hours."""
        if not self.submitted or self.submitted.timestamp() <= self.due.timestamp():
            return 0
        return max(math.ceil((self.submitted - self.due) / timedelta(days=1)), 1)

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
    zone: ZoneInfo | None = None

    def give_extensions(self, download: Download) -> None:
        """Give each extension to its student, and note any that is nobody's."""
        ids = StudentIds(download.submissions)
        found = {id_: ids.find(id_, "Under [extensions]") for id_ in self.extensions}
        for id_, students in found.items():
            for student in students:
                student.extensions.append(self.extensions[id_])
        if unknown := [id_ for id_, students in found.items() if not students]:
            download.notes.append(
                f"These ids have an extension but no submission: {listed(unknown)}. "
                "Check that each is spelt as in grades.csv."
            )

    def lateness(self, student: Submission, submitted: datetime | None) -> Lateness:
        """With no `zone`, the penalty is certain only if every zone that could be meant agrees."""
        zones = self._zones
        for extension in student.extensions:
            zones = [zone for zone in zones if _is_in(zone, extension)] or zones
        late, *others = (self._lateness_in(zone, student, submitted) for zone in zones)
        if any(other.percent != late.percent for other in others):
            return replace(late, doubt=UNCLEAR_CLOCK)
        if submitted is None and self.percent_per_day and not student.is_on_time:
            return replace(late, doubt=f"{student.unclear_time} {NO_TIME}".lstrip())
        return replace(late, doubt=student.unclear_time if late.percent else "")

    def _lateness_in(self, zone: tzinfo, student: Submission, time: datetime | None) -> Lateness:
        def local(time: datetime) -> datetime:
            return time.astimezone(zone) if time.tzinfo else time.replace(tzinfo=zone)

        due = max(map(local, [self.due, *student.extensions]), key=datetime.timestamp)
        is_extended = due.timestamp() > self.due.timestamp()
        return Lateness(due, time and local(time), self.percent_per_day, is_extended)

    @cached_property
    def _zones(self) -> list[tzinfo]:
        if self.zone:
            return [self.zone]
        offset = self.due.utcoffset()
        named = (ZoneInfo(name) for name in sorted(available_timezones()))
        return [timezone(offset) if offset else UTC, *(z for z in named if _is_in(z, self.due))]


def _is_in(zone: tzinfo, time: datetime) -> bool:
    return time.tzinfo is None or time.astimezone(zone).utcoffset() == time.utcoffset()
