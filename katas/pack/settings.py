"""A pack's `course.toml`, and reading its other text as people save it."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from katas.files.errors import FileError, naming
from katas.files.reading import check_version, parse_toml, read_text
from katas.files.settings import FLAG, TABLE, TEXT, all_checked, checked, list_of, number

FILE = "course.toml"
VERSION = 1

LIMITS = {
    "call_seconds": number(0.1, 600),
    "rule_seconds": number(0.5, 3600),
    "memory_mb": number(20, 64_000),
}
_KATAS = list_of('a list of katas, such as [1, "leap_years"]', str, int)
_KINDS = {
    "title": TEXT,
    "solutions": TEXT,
    "released": _KATAS,
    "open": _KATAS,
    "requires": list_of('a list of libraries, such as ["numpy", "pandas>=2"]', str),
    "limits": TABLE,
    "manual": FLAG,
    "handout": FLAG,
    "earlier_starters": TABLE,
}


@dataclass(frozen=True)
class Settings:
    title: str = ""
    solutions: str = "solutions"
    released: list[str | int] = field(default_factory=list)  # Whose solutions are handed out.
    open: list[str | int] | None = None  # The katas that a handout has, if not all of them.
    requires: list[str] = field(default_factory=list)  # Libraries, as pip names them.
    limits: dict[str, float] = field(default_factory=dict)
    manual: bool = False  # Whether its site has our whole manual around the katas.
    handout: bool = False  # Then each solution that the pack holds is released.
    earlier_starters: dict[str, list[str]] = field(default_factory=dict)


def read_settings(path: Path) -> Settings:
    text = read_pack_text(path)
    with naming(path):
        given = parse_toml(text, 'version = 1 or title = "My katas"')
        if "version" not in given:
            raise FileError(f"Its first line must be: version = {VERSION}")
        check_version(given.pop("version"), VERSION)
        given = all_checked(given, _KINDS)
        given["limits"] = all_checked(given.get("limits", {}), LIMITS, "a limit")
        for name, digests in given.get("earlier_starters", {}).items():
            checked(f"Under [earlier_starters], {name}", digests, list_of("a list of digests", str))
    return Settings(**given)


def format_toml(values: Mapping[str, object]) -> str:
    """A line for each that is not empty or false. A dictionary's keys follow its name and a dot."""
    # JSON writes text, numbers and lists just as TOML does, and our times may be in quotes.
    written = partial(json.dumps, ensure_ascii=False, default=str)
    lines = []
    for name, value in values.items():
        if isinstance(value, dict):
            lines += [f"{name}.{written(key)} = {written(value[key])}\n" for key in value]
        elif value:
            lines.append(f"{name} = {written(value)}\n")
    return "".join(lines)


def read_pack_text(path: Path) -> str:
    """Every command reads a pack, and the library for other encodings is slow to load."""
    try:
        return path.read_text("utf-8-sig")
    except UnicodeDecodeError:
        return read_text(path)
