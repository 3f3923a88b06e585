"""Blackboard's download: `Week 2_abyron_attempt_2026-09-24-21-26-00_cards.py`, and a receipt."""

import re
from contextlib import suppress
from datetime import datetime
from os.path import commonprefix

from katas.files.archive_reading import Entry, RefusedError
from katas.files.errors import FileError
from katas.files.reading import MOST_BYTES, decode
from katas.grading.intake.submission import Attempt, Submission
from katas.grading.intake.systems.system import Matched, as_uploaded, grouped_by

NAME = re.compile(r"(?s)(?P<who>.+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)")
RECEIPTS_OWN_LINES = re.compile(
    r"(?m)^(Submission Field:|Comments:|There (is|are) no student .* for this assignment\.?)\n?"
)


def read(matched: Matched) -> list[Submission]:
    by_student = grouped_by("who", matched)
    # An assignment's title and a username may both hold underscores, but all share the title.
    title = commonprefix(list(by_student)).rpartition("_")[0]  # noqa: RUF071
    students = []
    for who, own in by_student.items():
        username = who.removeprefix(f"{title}_")
        students.append(student := Submission(username, username, []))
        for time, files in sorted(grouped_by("time", own).items()):
            for receipt in (entry for match, entry in files if not match["file"]):
                with suppress(RefusedError, FileError):
                    _read_receipt(receipt, student)
            try:
                when = datetime.strptime(time, "%Y-%m-%d-%H-%M-%S")
            except ValueError:
                return []
            student.attempts.append(Attempt(as_uploaded([f for f in files if f[0]["file"]]), when))
    return students


def _read_receipt(receipt: Entry, student: Submission) -> None:
    """Its first line is like `Name: Ada Byron (abyron)`. Then comes whatever the student typed."""
    text = decode(receipt.read(MOST_BYTES)).replace("\r\n", "\n")
    named = re.fullmatch(r"[^:]+: *(.+) \((.+)\)\s*", text[:300].partition("\n")[0])
    if named and f"_{named[2]}_attempt_" in receipt.name:
        student.name, student.id = named.groups()
    if start := re.search(r"\n(\n|Submission Field:|Comments:)", text):
        typed = RECEIPTS_OWN_LINES.sub("", text[start.end() :].rsplit("\nFiles:", 1)[0]).strip()
        student.comments += [typed] if typed else []
