"""Clearing away drafts: the `.NAME.PID.tmp` files that `kata` leaves if it is killed."""

import os
import re
import sys
import time
from contextlib import suppress
from pathlib import Path

from katas.pack.course import Course

LONGEST_WRITE_SECONDS = 60


def clear_drafts(workspace: Path, course: Course) -> None:
    """Another `kata` may be writing right now, and an editor's own drafts are not ours to take."""
    ours = {"README.md", "pytest.ini", ".gitignore", *(kata.filename for kata in course)}
    for pattern in ("", "tasks/", "tests/", ".kata/", ".kata/history/*/"):
        with suppress(OSError):
            for path in workspace.glob(f"{pattern}.*.tmp"):
                draft = re.fullmatch(r"\.(.+)\.(\d{1,9})\.tmp", path.name)
                if draft and (pattern or draft[1] in ours) and _is_abandoned(path, int(draft[2])):
                    path.unlink()


def _is_abandoned(draft: Path, writer: int) -> bool:
    if sys.platform != "win32":  # There, this would end the process instead of asking after it.
        try:
            os.kill(writer, 0)
        except OSError:
            return True
    return time.time() - draft.stat().st_mtime > LONGEST_WRITE_SECONDS
