"""Every version of a learner's file, one plain file each.

A version's name says all there is to say about it, so there is no index to damage:
`.kata/history/hand_values/0007_20260131T091500Z_checked_7-of-11.py`.

Beside the versions, `.checksums` has a line for each, so that one that was cut short can be told
from a short program. A version with no line there still opens.
"""

import re
import zlib
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal

from katas.files.writing import write_bytes
from katas.pack.source import Source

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
    def content(self) -> bytes | None:
        """None if it cannot be read."""
        with suppress(OSError):
            return self.path.read_bytes()
        return None

    @property
    def key(self) -> str:
        return f"{self.number:04}_{self.time:%Y%m%dT%H%M%SZ}"


class History:
    """The versions of one module. Nothing here ever changes or deletes one."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._checksums_file = folder / ".checksums"

    def versions(self) -> list[Version]:
        """Oldest first."""
        return [version for name in self._names() if (version := self._version(name))]

    def latest(self) -> Version | None:
        return next(filter(None, map(self._version, reversed(self._names()))), None)

    def keep(self, content: bytes, event: Event, time: datetime | None = None) -> Version:
        """Add a version, unless it is the same as the latest."""
        latest = self.latest()
        if latest and latest.content == content:
            return latest
        number = latest.number + 1 if latest else 1
        name = f"{number:04}_{time or datetime.now(UTC):%Y%m%dT%H%M%SZ}_{event}.py"
        self._folder.mkdir(parents=True, exist_ok=True)
        write_bytes(self._folder / name, content)
        version = self._version(name)
        assert version
        with suppress(OSError), self._checksums_file.open("a", encoding="ascii") as file:
            file.write(f"\n{version.key} {_checksum(content)}")
        return version

    def mark(self, version: Version, held: int, total: int) -> None:
        """Note how a version did."""
        if not version.score and version.path.exists():
            version.path.rename(version.path.with_stem(f"{version.path.stem}_{held}-of-{total}"))

    def damaged(self) -> list[Version]:
        """Those that no longer hold what was kept."""
        checksums = self._checksums()
        return [each for each in self.versions() if _is_damaged(each, checksums.get(each.key))]

    def other_than(self, content: bytes | None) -> list[Version]:
        """The versions that were something else when they were kept, oldest first."""
        checksums, wanted = self._checksums(), None if content is None else _checksum(content)
        damaged = self.damaged()
        return [
            each
            for each in self.versions()
            if (
                checksums.get(each.key, "") != wanted
                if each in damaged
                else each.content != content
            )
        ]

    def _checksums(self) -> dict[str, str]:
        with suppress(OSError):
            text = self._checksums_file.read_text("ascii", errors="replace")
            return dict(re.findall(r"^(\w+) ([0-9a-f]{8})$", text, re.M))
        return {}

    def _names(self) -> list[str]:
        with suppress(OSError):
            names = (path.name for path in self._folder.iterdir())
            return sorted(names, key=lambda name: (name.find("_"), name))
        return []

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


def _checksum(content: bytes) -> str:
    """Line ends are ignored, since git changes them unasked."""
    return format(zlib.crc32(content.replace(b"\r\n", b"\n")), "08x")


def _is_damaged(version: Version, checksum: str | None) -> bool:
    """With no checksum, a version is damaged if it is empty, or once ran and now cannot."""
    content = version.content
    if content is None or checksum:
        return content is None or _checksum(content) != checksum
    once_ran = version.score and not version.score.startswith("0 ")
    return not content or bool(once_ran and not Source(version.path, content).nodes)
