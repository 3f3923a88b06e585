"""Cloned repositories: whose each one is, and when its commits were made.

Git never runs in a student's own `.git`, whose settings can name programs for it to start. It is
given a copy of the history alone.
"""

import io
import os
import re
import subprocess
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from katas.files.archive_reading import Entry, RefusedError, list_zip
from katas.grading.intake.submission import Attempt, Submission
from katas.grading.intake.unpacking import MOST_STUDENT_FILES

MOST_HISTORY_BYTES = 200_000_000
MOST_COMMITS = 20
MOST_SECONDS = 20

HISTORY = re.compile(
    r"HEAD|packed-refs|shallow|refs/heads(/[^\\:/]+)+|objects/(\w\w/\w+|pack/[\w-]+\.(pack|idx))"
)


def add_logins(students: list[Submission]) -> None:
    """Give the folder `hw2-ada` the other id `ada`.

    A prefix is the assignment's if it ends in a number or half of the folders have it. So in a
    class of plain names, `mary-ann` is not taken for `ann`.
    """

    def splits(student: Submission) -> list[tuple[str, str]]:
        name = re.sub(r"-(main|master)$", "", student.name)  # As in a zip from GitHub.
        return [(name[: gap.start()], name[gap.end() :]) for gap in re.finditer("[-_]", name)]

    sizes = Counter(student.section for student in students)
    uses = Counter((each.section, prefix) for each in students for prefix, _ in splits(each))
    for student in students:
        size = sizes[student.section]
        for prefix, login in splits(student):
            if prefix[-1:].isdigit() or uses[student.section, prefix] >= max(
                size / 2, min(size, 2)
            ):
                student.other_ids.append(login)


def commits(folder: Attempt, due: datetime | None) -> Iterator[Attempt]:
    """The folder itself, with the time of its last commit, and then earlier commits.

    Those are the newest few, and the last one before `due`. If there is no history that can be
    read, there is only the folder, with no time.
    """
    with TemporaryDirectory(prefix="katas-history-") as scratch:
        log: list[tuple[str, datetime]] = []
        with suppress(OSError, ValueError, OverflowError, RefusedError, subprocess.SubprocessError):
            _copy_history(folder.entries, Path(scratch))
            lines = _git(scratch, "log", "--first-parent", "--format=%H %ct").decode().splitlines()
            log = [(c, datetime.fromtimestamp(int(t), UTC)) for c, t in map(str.split, lines)]
        yield Attempt(folder.entries, log[0][1] if log else None)
        on_time = [(commit, time) for commit, time in log if due and time <= due]
        for commit, time in list(dict([*log[:MOST_COMMITS], *on_time[:1]]).items())[1:]:
            with suppress(RefusedError, subprocess.SubprocessError):
                packed = io.BytesIO(_git(scratch, "archive", "--format=zip", commit))
                yield Attempt(list_zip(packed, MOST_STUDENT_FILES), time)


def _copy_history(entries: list[Entry], scratch: Path) -> None:
    """Make `scratch` a bare repository with the commits of the outermost `.git`."""
    heads = (entry.parts[:-1] for entry in entries if entry.parts[-2:] == (".git", "HEAD"))
    root, room = min(heads, key=len), MOST_HISTORY_BYTES
    for folder in ("refs", "objects", "info"):
        (scratch / folder).mkdir()
    (scratch / "info" / "attributes").write_bytes(b"* -export-ignore -export-subst\n")
    for entry in entries:
        path = "/".join(entry.parts[len(root) :])
        if entry.parts[: len(root)] == root and HISTORY.fullmatch(path) and not entry.is_folder:
            content = entry.read(room)
            room -= len(content)
            (scratch / path).parent.mkdir(parents=True, exist_ok=True)
            (scratch / path).write_bytes(content)


def _git(repository: str, command: str, *arguments: str) -> bytes:
    output = Path(repository, "output")
    environment = {name: os.environ[name] for name in ("PATH", "SYSTEMROOT") if name in os.environ}
    subprocess.run(
        ["git", f"--git-dir={repository}", command, f"--output={output}", *arguments],
        cwd=repository,
        env=environment | {"GIT_CONFIG_NOSYSTEM": "1"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        timeout=MOST_SECONDS,
        check=True,
    )
    if output.stat().st_size > MOST_HISTORY_BYTES:
        raise RefusedError("is too large")
    return output.read_bytes()
