"""Gradescope's export: a folder a submission, and one YAML file that says whose each is."""

import re
from base64 import b64decode
from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from operator import attrgetter

import yaml

from katas.files.archive_reading import MOST_FOLDER_DEPTH, Entry, RefusedError
from katas.files.errors import FileError, UsageError
from katas.files.reading import decode
from katas.grading.intake.submission import Attempt, Submission, listed
from katas.grading.intake.systems.system import Matched, System, as_uploaded, grouped_by

METADATA = "submission_metadata.yml"
FOLDER = re.compile(r"submission_\d{1,12}")
MOST_METADATA_BYTES = 100_000_000  # It holds the autograder's output for every attempt.


@dataclass
class _Record:
    created: datetime | None = None
    submitters: dict[str, dict[str, str]] = field(default_factory=dict)


class Gradescope(System):
    pattern = re.compile(rf"(?P<top>{FOLDER.pattern}|{re.escape(METADATA)})(?P<file>)")
    has_own_numbers = False

    def read(self, matched: Matched) -> list[Submission]:
        tops = grouped_by("top", matched)
        if METADATA not in tops:
            return []
        records = _read_records(tops.pop(METADATA)[0][1])
        students: dict[tuple[str, str], Submission] = {}
        # A submission's number only grows, so this is the order in which they were made.
        for folder in sorted({*tops, *records}, key=lambda name: (len(name), name)):
            record = records.get(folder, _Record())
            people = list(record.submitters.values())
            for person in people or [{}]:
                email = person.get("email", "")
                key = (person.get("sid") or email or folder, person.get("name") or folder)
                student = students.setdefault(key, Submission(*key, [], other_ids=[email]))
                student.attempts.append(Attempt(as_uploaded(tops[folder]), record.created))
                if all(attempt.time for attempt in student.attempts):
                    student.attempts.sort(key=attrgetter("time"))
                student.group = folder if len(people) > 1 else ""
                if not person:
                    student.notes.append(f"{METADATA} does not say whose {folder} is.")
                if partners := [other.get("name", "") for other in people if other is not person]:
                    student.notes.append(f"Handed in together with {listed(partners)}.")
        return list(students.values())

    def is_among(self, names: Collection[str], owner: str) -> bool:
        return METADATA in names


def _time(text: str) -> datetime | None:
    """A time as Ruby writes it. With no zone, YAML means UTC."""
    with suppress(ValueError):
        time = datetime.fromisoformat(re.sub(r" (?=[-+Z])", "", text))
        return time.replace(tzinfo=time.tzinfo or UTC)
    return None


def _read_records(metadata: Entry) -> dict[str, _Record]:
    records: dict[str, _Record] = defaultdict(_Record)
    try:
        # Real exports sometimes have an end-of-document mark between two submissions.
        text = re.sub(r"(?m)^(\.\.\.|---)[ \r]*$", "", decode(metadata.read(MOST_METADATA_BYTES)))
        for path, value in _values(text):
            match [step.removeprefix(":") for step in path]:
                case [folder, "created_at"] if FOLDER.fullmatch(folder):
                    records[folder].created = _time(value)
                case [folder, "submitters", position, key] if FOLDER.fullmatch(folder):
                    records[folder].submitters.setdefault(position, {})[key] = value
    except RefusedError as error:
        raise UsageError(f"{METADATA} {error}. Export the submissions again.") from None
    except (yaml.YAMLError, FileError) as error:
        raise UsageError(
            f"{METADATA} cannot be read, so nobody can be named: {' '.join(str(error).split())}. "
            "Export the submissions again."
        ) from None
    return dict(records)


def _values(text: str) -> Iterator[tuple[list[str], str]]:
    r"""Every plain value with the keys and positions that lead to it.

    The file can be very large, so it is never built in memory. And every value stays text, so
    that a student's id keeps its zeros.

    >>> list(_values("a:\n- b: 007\n- b: ~"))
    [(['a', '0', 'b'], '007'), (['a', '1', 'b'], '')]
    """
    path: list[str | int | None] = []  # A list's position, a mapping's key, or None before a key.
    for event in yaml.parse(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader)):
        if isinstance(event, yaml.CollectionStartEvent):
            path.append(0 if isinstance(event, yaml.SequenceStartEvent) else None)
            if len(path) > MOST_FOLDER_DEPTH:
                raise RefusedError("is nested too deeply")
            continue
        if isinstance(event, yaml.CollectionEndEvent):
            path.pop()
        elif isinstance(event, yaml.ScalarEvent) and path:
            if path[-1] is None:
                path[-1] = event.value
                continue
            yield list(map(str, path)), _text(event)
        if path:
            path[-1] = path[-1] + 1 if isinstance(path[-1], int) else None


def _text(scalar: yaml.ScalarEvent) -> str:
    """Ruby writes text whose encoding it does not know in base 64, and tags it as binary."""
    text: str = scalar.value
    if scalar.tag in ("!binary", "tag:yaml.org,2002:binary"):
        with suppress(ValueError):
            return b64decode(text).decode(errors="replace")
    return "" if not scalar.style and text in ("~", "null") else text
