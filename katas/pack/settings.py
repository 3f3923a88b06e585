"""A pack's `course.toml`, and reading its other text as people save it."""

import json
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from katas.files.errors import FileError, naming, quoted
from katas.files.reading import check_version, parse_toml, read_text

FILE = "course.toml"
VERSION = 1

# A browser reads this file too, and has no msgspec to check it with.
_KINDS: dict[str, tuple[type, str]] = {
    "title": (str, "text in quotes"),
    "solutions": (str, "a folder's path in quotes"),
    "released": (list, 'a list of katas, such as [1, "leap_years"]'),
    "handout": (bool, "true or false"),
    "earlier_starters": (dict, "a [heading], with a list of digests for each kata"),
}


@dataclass(frozen=True)
class Settings:
    title: str = ""
    solutions: str = "solutions"
    released: list[str | int] = field(default_factory=list)  # Whose solutions are handed out.
    handout: bool = False  # Then whatever the pack holds is meant for students.
    earlier_starters: dict[str, list[str]] = field(default_factory=dict)


def read_settings(path: Path) -> Settings:
    text = read_pack_text(path)
    with naming(path):
        given = parse_toml(text, 'version = 1 or title = "My katas"')
        if "version" not in given:
            raise FileError(f"Its first line must be: version = {VERSION}")
        check_version(given.pop("version"), VERSION)
        for name, value in given.items():
            _check(name, value)
    return Settings(**given)


def toml_value(value: str | list[str] | tuple[str, ...]) -> str:
    """JSON writes text and lists just as TOML does."""
    return json.dumps(value, ensure_ascii=False)


def read_pack_text(path: Path) -> str:
    """A browser cannot tell other encodings apart, and need not: a handout is always UTF-8."""
    try:
        return path.read_text("utf-8-sig")
    except UnicodeDecodeError:
        return read_text(path)


def _check(name: str, value: Any) -> None:
    if name not in _KINDS:
        close = get_close_matches(name.lower(), _KINDS, n=1)
        advice = f"Did you mean {close[0]}?" if close else "There are: title, solutions, released."
        raise FileError(f"{quoted(name)} is not a setting. {advice}")
    kind, description = _KINDS[name]
    lists = value.values() if isinstance(value, dict) else ()
    if not isinstance(value, kind) or not all(
        isinstance(each, list) and all(isinstance(item, str) for item in each) for each in lists
    ):
        raise FileError(f"{name} must be {description}, not {quoted(value)}.")
