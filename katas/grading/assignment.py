"""An assignment: which katas count, for how much, by when, and under what limits."""

import re
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path
from typing import Any, Self
from zoneinfo import ZoneInfo, available_timezones

from katas.checking import Limits
from katas.files.errors import FileError, UsageError, naming, quoted
from katas.files.reading import check_version, parse_toml, read_text
from katas.files.settings import TABLE, TEXT, Kind, all_checked, checked, number
from katas.grading.deadlines import Deadline
from katas.grading.intake.source_files import readable
from katas.pack.course import Course, Kata
from katas.pack.settings import LIMITS
from katas.pack.source import Source

VERSION = 1


def _as_list(value: object) -> list[Any]:
    return value if isinstance(value, list) else [value]


_TIME = Kind(
    "a date and a time, such as 2026-11-13T23:59:59-05:00",
    lambda value: isinstance(value, datetime),
    lambda value: datetime.fromisoformat(str(value).strip()) if ":" in str(value) else value,
)
_FILES = Kind(
    "a list of file names in quotes",
    lambda names: all(type(name) is str and "\0" not in name for name in names),
    _as_list,
)
SETTINGS = {
    "version": Kind("a number", bool),
    "title": TEXT,
    "katas": Kind(
        'a list, such as [1, "hand_values"]',
        lambda names: all(type(name) in (str, int) for name in names),
        _as_list,
    ),
    "seed": Kind("a whole number from 0", lambda seed: seed >= 0, lambda value: int(str(value))),
    "site": Kind("an address that starts https://", re.compile(r"(https?://\S+)?").fullmatch),
    "due": _TIME,
    "timezone": Kind(
        'a zone\'s name, such as "America/New_York"', lambda name: name in available_timezones()
    ),
    "late_percent_per_day": number(0, 100),
    "attempts": Kind('"latest" or "best"', lambda value: value in ("latest", "best")),
    "extensions": TABLE,
    "weights": TABLE,
    "limits": TABLE,
    "private": TABLE,
}


@dataclass(frozen=True)
class Assignment:
    """A kata with no weight is worth the points of its rules."""

    course: Course
    title: str
    katas: tuple[Kata, ...]
    limits: Limits
    path: Path | None = None
    names_its_katas: bool = False
    weights: dict[Kata, float] = field(default_factory=dict)
    seed: int = 0
    private: dict[Kata, tuple[Source, ...]] = field(default_factory=dict)
    site: str = ""  # Where the instructor has published the walkthroughs.
    deadline: Deadline | None = None
    attempts: str = "latest"  # Or "best".

    @classmethod
    def of_all(cls, course: Course) -> Self:
        """A side kata counts only where it is named."""
        katas = tuple(kata for kata in course if not kata.is_side) or tuple(course)
        return cls(course, course.title, katas, Limits.of(course, steady=True))

    def only(self, names: str | list[str | int]) -> Self:
        """The same, with these katas in place of its own, as in "1,2,hand_values"."""
        given = ",".join(map(str, _as_list(names))).split(",")
        katas = tuple(sorted({self.course.find(name) for name in given if name.strip()}))
        if not katas:
            raise UsageError("The list of katas is empty. Name at least one.")
        return replace(self, katas=katas, names_its_katas=True)

    @property
    def needs_history(self) -> bool:
        """Whether a repository's commits matter."""
        return self.deadline is not None or self.attempts == "best"


def read_assignment(path: Path, course: Course) -> Assignment:
    text = read_text(path)
    with naming(path):
        try:
            settings = parse_toml(text, "seed = 7 or katas = [1, 2]")
            check_version(settings.get("version", VERSION), VERSION)
            return _assignment(all_checked(settings, SETTINGS), path, course)
        except UsageError as error:
            raise FileError(str(error)) from None


def _assignment(settings: dict[str, Any], path: Path, course: Course) -> Assignment:
    usual = Assignment.of_all(course)
    chosen = usual.only(settings["katas"]) if "katas" in settings else usual
    limits = course.limits | all_checked(settings.get("limits", {}), LIMITS, "a limit")
    private = _by_kata(settings, "private", _FILES, chosen)
    return replace(
        chosen,
        path=path,
        title=settings.get("title", "").strip() or usual.title,
        weights=_by_kata(settings, "weights", number(0, 10**6), chosen),
        limits=Limits.of(replace(course, limits=limits), steady=True),
        seed=settings.get("seed", usual.seed),
        private={kata: _suites(names, path.parent) for kata, names in private.items()},
        site=settings.get("site", "").rstrip("/"),
        deadline=_deadline(settings),
        attempts=settings.get("attempts", usual.attempts),
    )


def _deadline(settings: dict[str, Any]) -> Deadline | None:
    zone = ZoneInfo(settings["timezone"]) if "timezone" in settings else None

    def moment(name: str, value: object) -> datetime:
        if isinstance(value, dict):
            raise FileError(f'{name} must be a date. Put an id with a dot in quotes: "a.b" = ...')
        time: datetime = checked(name, value, _TIME)
        if not (time.tzinfo or zone):
            raise FileError(
                f"{name} needs its offset from UTC, such as -05:00 at its end. Or name the zone, "
                'as in timezone = "America/New_York".'
            )
        return time.replace(tzinfo=time.tzinfo or zone)

    percent, written = settings.get("late_percent_per_day", 0), settings.get("extensions", {})
    extensions = {
        id_: moment(f"Under [extensions], {quoted(id_)}", written[id_]) for id_ in written
    }
    if "due" in settings:
        return Deadline(moment("due", settings["due"]), percent, extensions, zone)
    if percent or extensions:
        needs = "late_percent_per_day" if percent else "[extensions]"
        raise FileError(f"{needs} needs a deadline. Add due, which is {_TIME.description}.")
    return None


def _by_kata(
    settings: dict[str, Any], heading: str, kind: Kind, assignment: Assignment
) -> dict[Kata, Any]:
    found: dict[Kata, Any] = {}
    for key, value in settings.get(heading, {}).items():
        kata = assignment.course.find(key)
        if kata in found:
            raise FileError(f"[{heading}] has {kata.name} twice. Keep one.")
        if kata not in assignment.katas:
            raise FileError(f"[{heading}] has {kata.name}, which is not in katas. Add it there.")
        found[kata] = checked(f"Under [{heading}], {kata.name}", value, kind)
    return found


def _suites(names: list[str], folder: Path) -> tuple[Source, ...]:
    """Private test files, which are found from the assignment's own folder."""
    suites: dict[str, Source] = {}
    for path in (folder / name.replace("\\", "/") for name in names):
        if path.name in suites:
            raise FileError(f"One kata has two private files named {path.name}. Rename one.")
        read_text(path)  # For its clear refusal of a file that is missing, huge or not text.
        suites[path.name] = readable(Source.read(path))
    return tuple(suites.values())
