"""Verdicts kept from run to run, so that a run resumes and a rerun grades only what changed.

A verdict is filed under a digest of everything that could change it. Each is appended as one line
as soon as it is known, so the worst that an interruption can do is tear the last line.
"""

import hashlib
import json
import sys
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path

import msgspec

from katas.files.locations import ENGINE, PACKAGE
from katas.pack.course import Course
from katas.verdict.data import Verdict

VERSION = 2


class Store:
    """With no path, nothing outlasts the run."""

    def __init__(self, path: Path | None) -> None:
        self._path = path
        self._lines: dict[str, bytes] = {}  # Kept as text, which takes far less memory.
        if path and path.is_file():
            with path.open("rb") as lines:
                for line in lines:
                    with suppress(ValueError, KeyError, TypeError):
                        if (entry := json.loads(line))["version"] == VERSION:
                            self._lines[entry["key"]] = line
        self.earlier = frozenset(self._lines)  # The keys that earlier runs left.

    def get(self, key: str) -> Verdict | None:
        with suppress(ValueError, KeyError, TypeError):
            return msgspec.convert(json.loads(self._lines[key])["verdict"], Verdict)
        return None

    def put(self, key: str, verdict: Verdict) -> None:
        entry = {"version": VERSION, "key": key, "verdict": verdict}
        line = json.dumps(entry, default=vars).encode()
        self._lines[key] = line
        if self._path:
            with self._path.open("ab") as file:
                file.write(b"\n" + line)  # The line end first, in case the last one is torn.


def key_for(course: Course, *facts: object) -> str:
    """A digest of `facts`, which must be plain values, and of the code that does the checking."""
    return hashlib.sha256(f"{_release(course)}{facts!a}".encode()).hexdigest()


@cache
def _release(course: Course) -> str:
    """The files themselves, and not a version number, since an instructor may edit a suite."""
    digest = hashlib.sha256(f"{sys.version} {version('pytest')}".encode())
    ours = (PACKAGE / name for name in ("verdict", "pack", "suite", "checking"))
    # The pack's own folder may hold much else, such as these very results.
    digest.update(repr([kata.solution and kata.solution.content for kata in course]).encode())
    digest.update(repr([kata.starter.content for kata in course]).encode())
    # So may the folder of a lone test file.
    theirs = [kata.folder for kata in course] if course.path.is_dir() else []
    for folder in (*ours, ENGINE, *theirs):
        for file in sorted(folder.rglob("*")):
            if file.is_file() and "__pycache__" not in file.parts:
                digest.update(file.name.encode() + b"\0" + file.read_bytes())
    return digest.hexdigest()
