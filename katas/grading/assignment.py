"""An assignment: which katas count, for how much, and under what limits."""

import difflib
import math
import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self

from katas.checking import Conditions, Limits
from katas.errors import UsageError
from katas.grading.intake.encodings import as_utf8
from katas.pack.course import Course, Kata
from katas.pack.source import Source
from reference_engine.errors import FileError, quoted
from reference_engine.files import check_version, naming, parse_toml, read_text

VERSION = 1

SETTINGS = ("version", "title", "katas", "seed", "site", "weights", "limits", "private")
LIMIT_RANGES = {"call_seconds": (0.1, 600), "rule_seconds": (0.5, 3600), "memory_mb": (20, 64_000)}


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

    @classmethod
    def of_all(cls, course: Course) -> Self:
        return cls(course, course.title, tuple(course))

    def only(self, names: str) -> Self:
        """The same, with these katas in place of its own, as in "1,2,hand_values"."""
        given = (name for name in names.split(",") if name.strip())
        return replace(self, katas=_katas(given, self.course))

    def conditions(self, *, confined: bool) -> Conditions:
        return Conditions(self.limits, self.seed, thorough=True, confined=confined)


def read_assignment(path: Path, course: Course) -> Assignment:
    text = read_text(path)
    with naming(path):
        try:
            settings = parse_toml(text, 'seed = 7 or katas = ["hand_values"]')
            return _assignment(settings, path.parent, course)
        except UsageError as error:
            raise FileError(str(error)) from None


def _assignment(settings: dict[str, Any], folder: Path, course: Course) -> Assignment:
    check_version(settings.get("version", VERSION), VERSION)
    _refuse_unknown(settings, SETTINGS, "a setting")
    usual = Assignment.of_all(course)
    names = settings.get("katas", [kata.name for kata in course])
    katas = _katas(names.split(",") if isinstance(names, str) else _as_list(names), course)
    site = _text(settings, "site", "")
    if site and not re.fullmatch(r"https?://\S+", site):
        raise FileError(f"site must be an address that starts https://, not {quoted(site)}.")
    weights = {
        kata: _number(weight, f"The weight of {kata.name}", 0, 10**6)
        for kata, weight in _by_kata(settings, "weights", katas).items()
    }
    private = {
        kata: _suites(_as_list(files), folder)
        for kata, files in _by_kata(settings, "private", katas).items()
    }
    return Assignment(
        course,
        _text(settings, "title", usual.title),
        katas,
        weights,
        _limits(_table(settings, "limits"), usual.limits),
        _whole(settings.get("seed", usual.seed), "seed", 0, 2**63),
        private,
        site.rstrip("/"),
    )


def _katas(names: Iterable[object], course: Course) -> tuple[Kata, ...]:
    katas = tuple(sorted({course.find(str(name)) for name in names}))
    if not katas:
        raise UsageError("The list of katas is empty. Name at least one, such as hand_values.")
    return katas


def _by_kata(settings: dict[str, Any], name: str, assigned: Sequence[Kata]) -> dict[Kata, Any]:
    found: dict[Kata, Any] = {}
    for key, value in _table(settings, name).items():
        if key in SETTINGS:
            raise FileError(f"{key} is under [{name}]. Move it above the first [heading].")
        kata = assigned[0].course.find(key)
        if kata in found:
            raise FileError(f"[{name}] has {kata.name} twice. Keep one.")
        if kata not in assigned:
            raise FileError(f"[{name}] has {kata.name}, which is not in katas. Add it there.")
        found[kata] = value
    return found


def _limits(table: dict[str, Any], usual: Limits) -> Limits:
    _refuse_unknown(table, LIMIT_RANGES, "a limit")
    given = {name: _number(value, name, *LIMIT_RANGES[name]) for name, value in table.items()}
    call = given.get("call_seconds", usual.call_seconds)
    rule = given.get("rule_seconds", max(call, usual.rule_seconds))
    memory = math.ceil(given.get("memory_mb", usual.memory_mb))
    return replace(usual, call_seconds=call, rule_seconds=rule, memory_mb=memory)


def _suites(names: list[Any], folder: Path) -> tuple[Source, ...]:
    """Private test files, which are found from the assignment's own folder."""
    suites: dict[str, Source] = {}
    for name in names:
        if not isinstance(name, str) or "\0" in name:
            raise FileError(f"[private] takes file names in quotes, not {quoted(name)}.")
        path = folder / name.replace("\\", "/")
        if path.name in suites:
            raise FileError(f"One kata has two private files named {path.name}. Rename one.")
        read_text(path)  # For its clear refusal of a file that is missing, huge or not text.
        suites[path.name] = Source(path, as_utf8(path.read_bytes())[0])
    return tuple(suites.values())


def _refuse_unknown(table: dict[str, Any], known: Collection[str], kind: str) -> None:
    for name in table:
        if name not in known:
            close = difflib.get_close_matches(name.lower(), known, n=1)
            advice = f"Did you mean {close[0]}?" if close else f"There are: {', '.join(known)}."
            raise FileError(f"{quoted(name)} is not {kind}. {advice}")


def _table(settings: dict[str, Any], name: str) -> dict[str, Any]:
    table = settings.get(name, {})
    if not isinstance(table, dict):
        raise FileError(f"{name} must be a heading, [{name}], with its settings on the next lines.")
    return table


def _text(settings: dict[str, Any], name: str, usual: str) -> str:
    text = settings.get(name, usual)
    if not isinstance(text, str):
        raise FileError(f"{name} must be text in quotes, not {quoted(text)}.")
    return text.strip() or usual


def _number(value: Any, name: str, least: float, most: float) -> float:
    if isinstance(value, str) and re.fullmatch(r"\s*\d{1,18}(\.\d+)?\s*", value):
        value = float(value) if "." in value else int(value)
    if type(value) not in (int, float) or not least <= value <= most:
        raise FileError(f"{name} must be a number from {least:,} to {most:,}, not {quoted(value)}.")
    number: float = value
    return number


def _whole(value: Any, name: str, least: int, most: int) -> int:
    number = _number(value, name, least, most)
    if number != int(number):
        raise FileError(f"{name} must be a whole number, not {quoted(value)}.")
    return int(number)


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]
