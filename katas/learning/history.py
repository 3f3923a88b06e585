"""Every version of a learner's file, one plain file each.

A version's name says all there is to say about it, so there is no index to damage:
`.kata/history/hand_values/0007_20260131T091500Z_checked_7-of-11.py`.
"""

import re
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal

from reference_engine.files import write_bytes

Event = Literal["starter", "checked", "found", "reset", "undo"]

_NAME = re.compile(r"(\d+)_(\d{8}T\d{6}Z)_([a-z]+)(?:_(\d+-of-\d+))?\.py")


@dataclass(frozen=True, order=True)
class Version:
    number: int
    time: datetime
    event: str
    score: str  # Such as "7 of 11", or empty if it was never checked.
    path: Path

    @property
    def content(self) -> bytes:
        return self.path.read_bytes()


class History:
    """The versions of one module. Nothing here ever changes or deletes one."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def versions(self) -> list[Version]:
        """Oldest first."""
        return [version for name in self._names() if (version := self._version(name))]

    def latest(self) -> Version | None:
        return next(filter(None, map(self._version, reversed(self._names()))), None)

    def keep(self, content: bytes, event: Event) -> Version:
        """Add a version, unless it is the same as the latest."""
        latest = self.latest()
        if latest and latest.content == content:
            return latest
        number = latest.number + 1 if latest else 1
        name = f"{number:04}_{datetime.now(UTC):%Y%m%dT%H%M%SZ}_{event}.py"
        self._folder.mkdir(parents=True, exist_ok=True)
        write_bytes(self._folder / name, content)
        version = self._version(name)
        assert version
        return version

    def mark(self, version: Version, held: int, total: int) -> None:
        """Note how a version did."""
        if not version.score and version.path.exists():
            version.path.rename(version.path.with_stem(f"{version.path.stem}_{held}-of-{total}"))

    def _names(self) -> list[str]:
        names = [path.name for path in self._folder.iterdir()] if self._folder.is_dir() else []
        return sorted(names, key=lambda name: (name.find("_"), name))

    def _version(self, name: str) -> Version | None:
        match = _NAME.fullmatch(name)
        if match is None:
            return None
        number, time, event, score = match.groups("")
        try:
            when = datetime.fromisoformat(time)
        except ValueError:
            return None
        return Version(int(number), when, event, score.replace("-", " "), self._folder / name)
