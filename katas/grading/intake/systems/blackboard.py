"""Blackboard's download: `Week 2_abyron_attempt_2026-09-24-21-26-00_cards.py`, and a receipt."""

import re
from contextlib import suppress
from datetime import datetime
from itertools import takewhile

from katas.files.archive_reading import Entry, RefusedError
from katas.files.errors import FileError
from katas.files.reading import MOST_BYTES, decode
from katas.grading.intake.submission import Attempt, Submission
from katas.grading.intake.systems.system import Matched, System, as_uploaded, grouped_by


class Blackboard(System):
    pattern = re.compile(
        r"(?s)(?P<who>.+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|(?P<receipt>\.txt))"
    )
    has_own_numbers = False

    def read(self, matched: Matched) -> list[Submission]:
        by_student = grouped_by("who", matched)
        # An assignment's title and a username may both hold underscores, but all share the title.
        columns = zip(*(who.split("_")[:-1] for who in by_student), strict=False)
        title = "_".join(words[0] for words in takewhile(lambda c: len(set(c)) == 1, columns))
        students = []
        for who, own in by_student.items():
            username = who.removeprefix(f"{title}_")
            student = Submission(username, username, [])
            for time, files in sorted(grouped_by("time", own).items()):
                for receipt in (entry for match, entry in files if match["receipt"]):
                    if (named := _first_line(receipt)) and who.endswith(f"_{named['username']}"):
                        student.id, student.name = named["username"], named["name"]
                try:
                    when = datetime.strptime(time, "%Y-%m-%d-%H-%M-%S")
                except ValueError:
                    return []
                uploads = [(match, entry) for match, entry in files if not match["receipt"]]
                student.attempts.append(Attempt(as_uploaded(uploads), when))
            students.append(student)
        return students


def _first_line(receipt: Entry) -> re.Match[str] | None:
    """The text file that comes with each attempt starts `Name: Ada Byron (abyron)`."""
    with suppress(RefusedError, FileError):
        line = decode(receipt.read(MOST_BYTES))[:300].partition("\n")[0]
        return re.fullmatch(r"[^:]+: *(?P<name>.+) \((?P<username>.+)\)\s*", line)
    return None
