"""Running another program, such as MkDocs or npm, whose output matters only if it fails."""

import os
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path

from katas.files.errors import UsageError

MOST_CHARACTERS_QUOTED = 1_000


def run_quietly(
    command: Sequence[str | Path],
    folder: Path,
    if_it_fails: str,
    variables: Mapping[str, str] | None = None,
) -> None:
    """Raises `UsageError` with `if_it_fails` and the end of what the program complained of."""
    done = subprocess.run(
        command,
        cwd=folder,
        env={**os.environ, **(variables or {})},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
        check=False,
    )
    if done.returncode:
        raise UsageError(f"{if_it_fails}\n{done.stderr.strip()[-MOST_CHARACTERS_QUOTED:]}")
