"""What to tell the learner when a worker ended without an answer."""

import re
from pathlib import PurePath
from typing import Any

from katas.checking.folder import CodeFolder
from katas.checking.verdict import Failure, Place

STUCK = (
    "Python was stuck on this line, so it was stopped. Does the line work through something "
    "endless, or a huge number?"
)
CRASHED = "Python itself ended while it was running your code, before there was an answer."


def cause_of_death(folder: CodeFolder, heard: dict[str, Any]) -> Failure:
    """`heard` is what `WorkerProcess.listen` gave."""
    stuck = heard.get("stuck") or heard["said"].startswith("Timeout")
    place = _place(folder, heard["said"])
    return Failure(STUCK if stuck else CRASHED, heard.get("case", ""), place=place)


def _place(folder: CodeFolder, last_words: str) -> Place | None:
    """The learner's innermost line in a traceback from `faulthandler`, which escapes non-ASCII."""
    here = str(folder.path).encode("ascii", "backslashreplace").decode()
    for file, line in re.findall(r'File "(.*)", line (\d{1,9}) in ', last_words):
        path = PurePath(file)
        if path.parent == PurePath(here) and (source := folder.read.get(path.stem)):
            return source.place(int(line))
    return None
