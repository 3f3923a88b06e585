"""A learner's work as the page keeps it (docs/scripts/work.js), and as a code folder."""

from pathlib import Path
from typing import Any, TypedDict

from katas.pack.course import Course
from katas.pack.folder import CodeFolder
from katas.pack.program import Program
from katas.verdict.data import Status

WORKSPACE = Path("/workspace")  # Only a name: nothing is read from it.


class KataWork(TypedDict):
    code: str | None  # None is the starter, whichever release's that is.
    result: dict[str, Any] | None  # The fields of a workspace's `Result`.
    hints: dict[str, int]  # How many were shown, by the task's number.


Work = dict[str, KataWork]  # By module: a kata, or the learner's own tests of it.


def code_folder(course: Course, work: Work) -> CodeFolder:
    """The folder that a workspace with this work would be."""
    contents: dict[str, bytes | None] = {}
    for kata in course:
        code, tests = code_of(work, kata.name), code_of(work, kata.own_tests)
        contents[kata.name] = kata.starter.content if code is None else as_bytes(code)
        contents[kata.own_tests] = None if tests is None else as_bytes(tests)
    return CodeFolder(WORKSPACE, contents)


def code_of(work: Work, module: str) -> str | None:
    return work[module]["code"] if module in work else None


def known_status(work: Work, program: Program) -> Status | None:
    """How a kata stands, if that can be told without running it."""
    kata = program.kata
    if code_of(work, kata.name) is None:
        return Status.NOT_STARTED
    result = work[kata.name]["result"]
    current = result and result["fingerprint"] == program.fingerprint
    return Status(result["status"]) if result and current else None


def as_bytes(code: str) -> bytes:
    """JavaScript's text may hold half of a character, which UTF-8 cannot."""
    return code.encode("utf-8", "replace")
