"""Cloned repositories: whose each one is, and when its commits were made.

Git never runs in a student's own `.git`, whose settings can name programs for it to start. It is
given a copy of the history alone.
"""

import io
import os
import re
import subprocess
from collections import Counter
from datetime import UTC, datetime
from pathlib import Path

from katas.files.archive_reading import Entry, RefusedError, list_zip
from katas.grading.intake.clutter import Parts
from katas.grading.intake.submission import Submission
from katas.grading.intake.unpacking import MOST_STUDENT_FILES

MOST_HISTORY_BYTES = 200_000_000
MOST_SECONDS = 20

HISTORY = re.compile(
    r"HEAD|packed-refs|shallow|refs/heads(/[^\\:/]+)+|objects/(\w\w/\w+|pack/[\w-]+\.(pack|idx))"
)


def add_logins(students: list[Submission]) -> None:
    """Give the folder `hw2-ada` the other id `ada`.

    A prefix is the assignment's if it ends in a number or every folder has it. So in a class of
    plain names, `mary-ann` is not taken for `ann`.
    """

    def splits(student: Submission) -> list[tuple[str, str]]:
        name = re.sub(r"-(main|master)$", "", student.name)  # As in a zip from GitHub.
        return [(name[: gap.start()], name[gap.end() :]) for gap in re.finditer("[-_]", name)]

    sizes = Counter(student.section for student in students)
    uses = Counter((each.section, prefix) for each in students for prefix, _ in splits(each))
    for student in students:
        for prefix, login in splits(student):
            if prefix[-1:].isdigit() or uses[student.section, prefix] == sizes[student.section] > 1:
                student.other_ids.append(login)


def repository_around(entries: list[Entry], used: list[str]) -> Parts | None:
    """The outermost repository that holds the work. A library beside the work may be another."""
    roots = [entry.parts[:-2] for entry in entries if entry.parts[-2:] == (".git", "HEAD")]
    paths = [tuple(path.split("/")) for path in used]
    around = (root for root in roots if not paths or any(p[: len(root)] == root for p in paths))
    return min(around, key=len, default=None)


class History:
    """A bare `copy` of the repository at `root`. What is wrong with it is a `RefusedError`."""

    def __init__(self, entries: list[Entry], root: Parts, copy: Path) -> None:
        self._copy = copy
        self._root = root
        for folder in ("refs", "objects", "info"):
            (copy / folder).mkdir()
        (copy / "info" / "attributes").write_bytes(b"* -export-ignore -export-subst\n")
        git, room = (*root, ".git"), MOST_HISTORY_BYTES
        for entry in (e for e in entries if e.parts[: len(git)] == git and not e.is_folder):
            if HISTORY.fullmatch(path := "/".join(entry.parts[len(git) :])):
                (copy / path).parent.mkdir(parents=True, exist_ok=True)
                room -= (copy / path).write_bytes(entry.read(room))
        shallow = copy / "shallow"  # It lists the commits whose parents were not cloned.
        self.cut_off = shallow.read_text("latin-1").split() if shallow.is_file() else []

    def commits(self) -> list[tuple[str, datetime]]:
        """Those of the branch that is checked out, newest first."""
        return self._log("--first-parent")

    def files(self, commit: str) -> list[Entry]:
        packed = io.BytesIO(self._git("archive", "--format=zip", commit))
        return [each.at(*self._root, *each.parts) for each in list_zip(packed, MOST_STUDENT_FILES)]

    def last_change(self, commit: str, files: list[Entry]) -> tuple[str, datetime]:
        """The last commit, up to this one, that changed any of these files."""
        # A file in an archive is found by the archive's own path.
        paths = ["/".join(_up_to_an_archive(each).parts[len(self._root) :]) for each in files]
        return (self._log("-1", commit, "--", *paths) or self._log("-1", commit))[0]

    def _log(self, *arguments: str) -> list[tuple[str, datetime]]:
        lines = self._git("log", "--format=%H %ct", *arguments).decode().splitlines()
        try:
            return [(c, datetime.fromtimestamp(int(t), UTC)) for c, t in map(str.split, lines)]
        except (ValueError, OverflowError, OSError):
            raise RefusedError("has a commit with an impossible date") from None

    def _git(self, command: str, *arguments: str) -> bytes:
        output = self._copy / "output"
        variables = {
            name: os.environ[name] for name in ("PATH", "SYSTEMROOT") if name in os.environ
        }
        try:
            subprocess.run(
                ["git", f"--git-dir={self._copy}", command, f"--output={output}", *arguments],
                cwd=self._copy,
                env=variables | {"GIT_CONFIG_NOSYSTEM": "1", "GIT_LITERAL_PATHSPECS": "1"},
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=MOST_SECONDS,
                check=True,
            )
        except FileNotFoundError:
            raise RefusedError("cannot be read, because git is not installed") from None
        except subprocess.SubprocessError:
            raise RefusedError("has no commit that git can read") from None
        if output.stat().st_size > MOST_HISTORY_BYTES:
            raise RefusedError("is too large")
        return output.read_bytes()


def _up_to_an_archive(entry: Entry) -> Entry:
    above = (entry.at(*entry.parts[:end]) for end in range(1, len(entry.parts)))
    return next((each for each in above if each.is_archive), entry)
