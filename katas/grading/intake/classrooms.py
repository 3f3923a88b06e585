"""How Canvas, Moodle, Blackboard and Brightspace name each student's files in a bulk download.

Each reader is given the entries whose first name fits its pattern, along with the match.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from itertools import takewhile
from typing import NamedTuple

from katas.archive_reading import Entry, RefusedError
from katas.grading.intake.file_names import kata_mentioned, kata_named
from katas.grading.intake.submission import Submission, listed
from katas.pack.course import Course
from reference_engine.errors import FileError
from reference_engine.files import MOST_BYTES, decode

Matched = list[tuple[re.Match[str], Entry]]

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")


class Classroom(NamedTuple):
    name: str
    pattern: re.Pattern[str]
    read: Callable[[Matched, Course], list[Submission]]


def take_latest(student: Submission, attempts: Mapping[datetime, list[Entry]]) -> Submission:
    """Give a student the whole of their last attempt, and nothing from any other."""
    *earlier, latest = sorted(attempts)
    student.entries = attempts[latest]
    if earlier:
        dropped = sorted({str(e) for time in earlier for e in attempts[time] if not e.is_folder})
        student.notes.append(
            f"Graded the latest of {len(attempts)} attempts, from {latest:%Y-%m-%d %H:%M}. "
            f"Not used from earlier attempts: {listed(dropped) or 'no files'}."
        )
    return student


def _canvas(matched: Matched, course: Course) -> list[Submission]:
    students = []
    for id_, own in _by("id", matched).items():
        if len({match["name"] for match, _ in own}) > 1:
            return []  # Names such as ada_2026_01_katas.zip only look like Canvas's.
        student = Submission(id_, own[0][0]["name"] or f"anonymous {id_}")
        if any(match["late"] or match["late_anonymous"] for match, _ in own):
            student.notes.append("Canvas marks this submission as late.")
        student.entries = _latest_uploads(own, course, student.notes)
        students.append(student)
    return students


def _latest_uploads(own: Matched, course: Course, notes: list[str]) -> list[Entry]:
    """Canvas adds -1, -2 and so on to a name that is uploaded again, and numbers every upload."""
    uploaded = {match["file"] for match, _ in own}
    versions: dict[str, dict[tuple[int, str], list[Entry]]] = defaultdict(dict)
    for match, entry in own:
        file = match["file"] or match["page"]
        first_name = re.sub(r"-\d{1,3}((?:\.\w+)+)$", r"\1", file)
        # Students number files too: kata-1.zip and kata-2.zip may hold different katas.
        if first_name not in uploaded and not (
            kata_named(file, course) or kata_mentioned(file, course)
        ):
            first_name = file
        upload = (int(match["upload"] or 0), file)
        versions[first_name].setdefault(upload, []).append(entry.at(file, *entry.parts[1:]))
    entries = []
    for uploads in versions.values():
        *earlier, latest = sorted(uploads)
        entries += uploads[latest]
        if earlier:
            dropped = listed(file for _, file in earlier)
            notes.append(f"Took the latest upload, {latest[1]}, and not the earlier {dropped}.")
    return entries


def _moodle(matched: Matched, course: Course) -> list[Submission]:
    return [
        Submission(id_, own[0][0]["name"], _as_uploaded(own))
        for id_, own in _by("id", matched).items()
    ]


def _blackboard(matched: Matched, course: Course) -> list[Submission]:
    by_student = _by("who", matched)
    # An assignment's title and a username may both hold underscores, but all share the title.
    columns = zip(*(who.split("_")[:-1] for who in by_student), strict=False)
    shared = takewhile(lambda words: len(set(words)) == 1, columns)
    title = "_".join(words[0] for words in shared)
    students = []
    for who, own in by_student.items():
        username = who.removeprefix(f"{title}_")
        student = Submission(username, username)
        attempts = {}
        for time, files in _by("time", own).items():
            for receipt in (entry for match, entry in files if match["receipt"]):
                name, username = _on_receipt(receipt)
                if who.endswith(f"_{username}"):
                    student = Submission(username, name)
            try:
                when = datetime.strptime(time, "%Y-%m-%d-%H-%M-%S")
            except ValueError:
                return []
            attempts[when] = _as_uploaded([pair for pair in files if not pair[0]["receipt"]])
        students.append(take_latest(student, attempts))
    return students


def _on_receipt(receipt: Entry) -> tuple[str, str]:
    """The text file that comes with each attempt starts `Name: Ada Byron (abyron)`."""
    with suppress(RefusedError, FileError):
        first_line = decode(receipt.read(MOST_BYTES))[:300].partition("\n")[0]
        if match := re.fullmatch(r"[^:]+: *(.+) \((.+)\)\s*", first_line):
            return match[1], match[2]
    return "", "\0"  # No file's name ends in this.


def _brightspace(matched: Matched, course: Course) -> list[Submission]:
    students = []
    for id_, own in _by("id", matched).items():
        # Should one number ever stand for two names, those are still two people.
        for name, theirs in _by("name", own).items():
            student, by_time = Submission(id_, name), _by("time", theirs)
            attempts: dict[datetime, list[Entry]] = defaultdict(list)
            try:
                for time, files in by_time.items():
                    attempts[_brightspace_time(time)] += _as_uploaded(files)
            except ValueError:
                student.entries = _as_uploaded(theirs)
                if len(by_time) > 1:
                    fault = f"is from one of several attempts, in no clear order: {listed(by_time)}"
                    student.entries = [replace(entry, fault=fault) for entry in student.entries]
                students.append(student)
            else:
                students.append(take_latest(student, attempts))
    return students


def _brightspace_time(text: str) -> datetime:
    """
    >>> print(_brightspace_time("Sep 24, 2024 926 PM"))
    2024-09-24 21:26:00
    """
    match = re.fullmatch(r"(.+?),? (\d{4}) (\d{1,2})[:_]?(\d\d)\s?([AP]M)?", text)
    day, month = (re.search(kind, match[1] if match else "") for kind in (r"\d+", "[A-Za-z]{3}"))
    if not (match and day and month):
        raise ValueError(text)
    hour = int(match[3]) % 12 + 12 * (match[5] == "PM") if match[5] else int(match[3])
    number = MONTHS.index(month[0].lower()) + 1
    return datetime(int(match[2]), number, int(day[0]), hour, int(match[4]))


def _by(group: str, matched: Matched) -> dict[str, Matched]:
    found = defaultdict(list)
    for match, entry in matched:
        found[match[group]].append((match, entry))
    return found


def _as_uploaded(matched: Matched) -> list[Entry]:
    """The entries without the system's prefix, which is a folder or the start of a file's name."""
    renamed = []
    for match, entry in matched:
        parts = (match["file"], *entry.parts[1:]) if match["file"] else entry.parts[1:]
        if parts or not entry.is_folder:
            renamed.append(entry.at(*parts) if parts else entry)
    return renamed


def _classroom(
    name: str, read: Callable[[Matched, Course], list[Submission]], pattern: str
) -> Classroom:
    return Classroom(name, re.compile(pattern, re.DOTALL), read)


CANVAS = _classroom(
    "Canvas",
    _canvas,
    r"(?:(?P<late_anonymous>LATE_)?anon_|(?P<name>.*?)(?P<late>_LATE)?_(?=\d+_))"
    r"(?P<id>[A-Za-z0-9]+)_(?:(?P<upload>\d{1,20})_(?P<file>.+)|(?P<page>(?:text|link)\.html))",
)

# Canvas comes last, because its pattern is the one that other names fit by chance.
CLASSROOMS = (
    _classroom(
        "Moodle",
        _moodle,
        r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_[a-z]+(?:_(?P<file>.*)|(?=\.zip).*)?",
    ),
    _classroom(
        "Blackboard",
        _blackboard,
        r"(?P<who>.+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|(?P<receipt>\.txt))",
    ),
    _classroom(
        "Brightspace",
        _brightspace,
        r"(?P<id>\d+)-\d+ - (?P<name>.+?) - (?P<time>[^-]*\d{4} [^-]*?)(?: - (?P<file>.+))?",
    ),
    CANVAS,
)
