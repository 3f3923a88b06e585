"""An assignment: which katas count, for how much, by when, and under what limits."""

import difflib
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from pathlib import Path
from typing import Annotated, Any, Literal, Self

import msgspec
from msgspec import Meta

from katas.checking import Limits
from katas.files.errors import FileError, UsageError, naming, quoted
from katas.files.reading import check_version, parse_toml, read_text
from katas.grading.deadlines import Deadline
from katas.grading.intake.source_files import readable
from katas.pack.course import Course, Kata
from katas.pack.source import Source

VERSION = 1


def _number(least: float, most: float) -> Any:
    return Annotated[float, Meta(ge=least, le=most)], f"a number from {least:,} to {most:,}"


# What each setting may hold: a type for msgspec, and the same in words.
_TABLE = dict[str, Any], "a [heading], with its settings on the next lines"
_TIME = (
    Annotated[datetime, Meta(tz=True)],
    "a date and a time with its offset from UTC, such as 2026-11-13T23:59:59-05:00",
)
Attempts = Literal["latest", "best"]
SETTINGS = {
    "version": (Any, "a number"),
    "title": (str, "text in quotes"),
    "katas": (list[str | int] | str | int, 'a list, such as [1, "hand_values"]'),
    "seed": (Annotated[int, Meta(ge=0)], "a whole number from 0"),
    "site": (Annotated[str, Meta(pattern=r"^(https?://\S+)?$")], "an address that starts https://"),
    "due": _TIME,
    "late_percent_per_day": _number(0, 100),
    "attempts": (Attempts, '"latest" or "best"'),
    "extensions": _TABLE,
    "weights": _TABLE,
    "limits": _TABLE,
    "private": _TABLE,
}
LIMITS = {
    "call_seconds": _number(0.1, 600),
    "rule_seconds": _number(0.5, 3600),
    "memory_mb": _number(20, 64_000),
}
_WEIGHT = _number(0, 10**6)
_FILE_NAME = Annotated[str, Meta(pattern=r"^[^\0]*$")]
_FILES = list[_FILE_NAME] | _FILE_NAME, "a list of file names in quotes"


@dataclass(frozen=True)
class Assignment:
    """A kata with no weight is worth the points of its rules."""

    course: Course
    title: str
    katas: tuple[Kata, ...]
    weights: dict[Kata, float] = field(default_factory=dict)
    limits: Limits = field(default_factory=lambda: Limits(steady=True))
    seed: int = 0
    private: dict[Kata, tuple[Source, ...]] = field(default_factory=dict)
    site: str = ""  # Where the instructor has published the walkthroughs.
    deadline: Deadline | None = None
    attempts: Attempts = "latest"

    @classmethod
    def of_all(cls, course: Course) -> Self:
        return cls(course, course.title, tuple(course))

    def only(self, names: str | int | list[str | int]) -> Self:
        """The same, with these katas in place of its own, as in "1,2,hand_values"."""
        given = map(str, names) if isinstance(names, list) else str(names).split(",")
        katas = tuple(sorted({self.course.find(name) for name in given if name.strip()}))
        if not katas:
            raise UsageError("The list of katas is empty. Name at least one.")
        return replace(self, katas=katas)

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
            return _assignment(_all_checked(settings, SETTINGS, "a setting"), path.parent, course)
        except UsageError as error:
            raise FileError(str(error)) from None


def _assignment(settings: dict[str, Any], folder: Path, course: Course) -> Assignment:
    usual = Assignment.of_all(course)
    katas = usual.only(settings["katas"]).katas if "katas" in settings else usual.katas
    limits = _all_checked(settings.get("limits", {}), LIMITS, "a limit")
    limits.setdefault("rule_seconds", max(limits.get("call_seconds", 0), usual.limits.rule_seconds))
    limits["memory_mb"] = math.ceil(limits.get("memory_mb", usual.limits.memory_mb))
    private = _by_kata(settings, "private", _FILES, katas)
    return Assignment(
        course,
        settings.get("title") or usual.title,
        katas,
        _by_kata(settings, "weights", _WEIGHT, katas),
        replace(usual.limits, **limits),
        settings.get("seed", usual.seed),
        {kata: _suites(names, folder) for kata, names in private.items()},
        settings.get("site", "").rstrip("/"),
        _deadline(settings),
        settings.get("attempts", usual.attempts),
    )


def _deadline(settings: dict[str, Any]) -> Deadline | None:
    extensions = {}
    for id_, time in settings.get("extensions", {}).items():
        _refuse_misplaced(id_)
        if isinstance(time, dict):
            raise FileError(
                f'Under [extensions], put an id with a dot in quotes: "{id_}...." = ...'
            )
        extensions[id_] = _checked(f"Under [extensions], {quoted(id_)}", time, _TIME)
    percent = settings.get("late_percent_per_day", 0)
    if "due" in settings:
        return Deadline(settings["due"], percent, extensions)
    if percent or extensions:
        needs = "late_percent_per_day" if percent else "[extensions]"
        raise FileError(f"{needs} needs a deadline. Add due, which is {_TIME[1]}.")
    return None


def _by_kata(
    settings: dict[str, Any], heading: str, kind: tuple[Any, str], assigned: Sequence[Kata]
) -> dict[Kata, Any]:
    found: dict[Kata, Any] = {}
    for key, value in settings.get(heading, {}).items():
        _refuse_misplaced(key)
        kata = assigned[0].course.find(key)
        if kata in found:
            raise FileError(f"[{heading}] has {kata.name} twice. Keep one.")
        if kata not in assigned:
            raise FileError(f"[{heading}] has {kata.name}, which is not in katas. Add it there.")
        found[kata] = _checked(f"Under [{heading}], {kata.name}", value, kind)
    return found


def _suites(names: str | Iterable[str], folder: Path) -> tuple[Source, ...]:
    """Private test files, which are found from the assignment's own folder."""
    suites: dict[str, Source] = {}
    for name in [names] if isinstance(names, str) else names:
        path = folder / name.replace("\\", "/")
        if path.name in suites:
            raise FileError(f"One kata has two private files named {path.name}. Rename one.")
        read_text(path)  # For its clear refusal of a file that is missing, huge or not text.
        suites[path.name] = readable(Source.read(path))
    return tuple(suites.values())


def _all_checked(table: dict[str, Any], known: dict[str, Any], what: str) -> dict[str, Any]:
    for name in table:
        if name not in known:
            _refuse_misplaced(name)
            close = difflib.get_close_matches(name.lower(), known, n=1)
            advice = f"Did you mean {close[0]}?" if close else f"There are: {', '.join(known)}."
            raise FileError(f"{quoted(name)} is not {what}. {advice}")
    return {name: _checked(name, value, known[name]) for name, value in table.items()}


def _checked(name: str, value: Any, kind: tuple[Any, str]) -> Any:
    """The value as its type. A number may be in quotes."""
    type_, description = kind
    is_strict = kind is _TIME  # Or msgspec would take a number for seconds since 1970.
    try:
        return msgspec.convert(
            value.strip() if type(value) is str else value, type_, strict=is_strict
        )
    except msgspec.ValidationError:
        given = value.isoformat() if isinstance(value, date) else quoted(value)
        raise FileError(f"{name} must be {description}, not {given}.") from None


def _refuse_misplaced(name: str) -> None:
    if name in SETTINGS:
        raise FileError(f"{name} is under a [heading]. Move it above the first one.")
