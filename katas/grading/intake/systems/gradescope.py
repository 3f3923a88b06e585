"""Gradescope's export: a folder a submission, and one YAML file that says whose each is."""

import re
from base64 import b64decode
from contextlib import suppress
from datetime import UTC, datetime
from operator import attrgetter

import msgspec
import yaml

from katas.files.archive_reading import Entry, RefusedError
from katas.files.errors import FileError, UsageError
from katas.files.reading import decode
from katas.grading.intake.submission import Attempt, Submission, listed
from katas.grading.intake.systems.system import Matched, as_uploaded, grouped_by

METADATA = "submission_metadata.yml"
NAME = re.compile(rf"(?P<top>submission_\d{{1,12}}|{re.escape(METADATA)})(?P<file>)")
MOST_METADATA_BYTES = 100_000_000

# Nearly all of the file is the autograder's output for every attempt, which is cut before parsing.
# So is the end-of-document mark that real exports sometimes have between two submissions.
NOT_NEEDED = re.compile(r"(?m)^(  :(?!submitters:|created_at:).*(\n(   |  - |\r?$).*)*|\.\.\.|---)")


class _Loader(yaml.BaseLoader):
    """Every value stays text, so that a student's id keeps its zeros."""

    def construct_scalar(self, node: yaml.Node) -> str:
        if node.tag.endswith("binary"):  # Ruby writes text of an unknown encoding in base 64.
            return b64decode(node.value).decode(errors="replace")
        return "" if node.value in ("~", "null") else str(node.value)


class _Record(msgspec.Struct, rename=lambda name: f":{name}"):
    submitters: list[dict[str, str]] = msgspec.field(default_factory=list)
    created_at: str = ""


def read(matched: Matched) -> list[Submission]:
    tops = grouped_by("top", matched)
    if METADATA not in tops:
        return []
    records = _read_records(tops.pop(METADATA)[0][1])
    students: dict[tuple[str, str], Submission] = {}
    # A submission's number only grows, so this is the order in which they were made.
    for folder in sorted({*tops, *records}, key=lambda name: (len(name), name)):
        record = records.get(folder, _Record())
        for person in record.submitters or [{}]:
            email = person.get(":email", "")
            key = (person.get(":sid") or email or folder, person.get(":name") or folder)
            student = students.setdefault(key, Submission(*key, [], other_ids=[email]))
            student.attempts.append(Attempt(as_uploaded(tops[folder]), _time(record.created_at)))
            if all(attempt.time for attempt in student.attempts):
                student.attempts.sort(key=attrgetter("time"))
            partners = [other.get(":name", "") for other in record.submitters if other != person]
            student.group = folder if partners else ""
            if partners:
                student.notes.append(f"Handed in together with {listed(partners)}.")
            if not person:
                student.problems.append(f"{METADATA} does not say whose {folder} is.")
    return list(students.values())


def _time(text: str) -> datetime | None:
    """A time as Ruby writes it. With no zone, YAML means UTC."""
    with suppress(ValueError):
        time = datetime.fromisoformat(re.sub(r" (?=[-+Z])", "", text))
        return time.replace(tzinfo=time.tzinfo or UTC)
    return None


def _read_records(metadata: Entry) -> dict[str, _Record]:
    try:
        text = NOT_NEEDED.sub("", decode(metadata.read(MOST_METADATA_BYTES)))
        return msgspec.convert(yaml.load(text, _Loader), dict[str, _Record])
    except (yaml.YAMLError, FileError, RefusedError, ValueError, RecursionError) as error:
        raise UsageError(
            f"{METADATA} cannot be read, so nobody can be named: {' '.join(str(error).split())}. "
            "Export the submissions again."
        ) from None
