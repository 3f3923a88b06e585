"""The classroom systems whose bulk downloads are recognised, each by the names at its top.

To add one, write a pattern and a reader, and put them in `SYSTEMS`. A reader gives nobody if the
download is not its system's after all.
"""

import re
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from itertools import product, takewhile
from operator import attrgetter

from katas.files.archive_reading import Entry, RefusedError
from katas.files.errors import FileError
from katas.files.reading import MOST_BYTES, decode
from katas.grading.intake.file_names import is_script
from katas.grading.intake.gradescope_metadata import METADATA, Record, read_records
from katas.grading.intake.submission import Attempt, Submission, listed

Matched = list[tuple[re.Match[str], Entry]]  # Entries, each with the match for its first name.

# byronada_101_5001_cards.py is a name, a user, an upload and its file. In
# team_1_101_5001_cards.py, the group is Team_1: its number is short, and an upload's is not.
_GROUP = r"(?!\D*_\d{3}).*?_\d{1,2}(?=(?:_LATE)?_\d+_(?:[1-9]\d\d+_|text\.html|link\.html))"
CANVAS = re.compile(
    rf"(?s)(?:(?:LATE_)?(?P<anonymous>anon_)|(?P<name>{_GROUP}|.*?)(?:_LATE)?_(?=\d+_))"
    r"(?P<id>[A-Za-z0-9]+)_(?:(?P<upload>[1-9]\d{0,19})_|(?=(?:text|link)\.html$))(?P<file>.+)"
)
# Ada Byron_12_assignsubmission_file. For group work, the name and the number are the group's.
# Students who are in no group have one submission between them, with no number.
MOODLE = re.compile(
    r"(?s)(?P<who>(?P<name>.+?)(?:_(?P<id>\d+))?)_assignsubmission_[a-z]+"
    r"(?:_(?P<file>.*)|(?=\.zip).*)?"
)
# Week 2_abyron_attempt_2026-09-24-21-26-00_cards.py, and a receipt that ends in .txt.
BLACKBOARD = re.compile(r"(?s)(?P<who>.+?)_attempt_(?P<time>\d{4}(-\d\d){5})(_(?P<file>.+)|\.txt)")
# 11-900 - Ada Byron - Sep 24, 2026 926 PM
BRIGHTSPACE = re.compile(
    r"(?s)(?P<id>\d+)-\d+ ?- (?P<name>.+?) ?- (?P<time>[^-]*\d{4} [^-]*?)(?: ?- (?P<file>.+))?"
)
GRADESCOPE = re.compile(rf"(?P<top>submission_\d{{1,12}}|{re.escape(METADATA)})(?P<file>)")

RECEIPTS_OWN_LINES = re.compile(
    r"(?m)^(Submission Field:|Comments:|There (is|are) no student .* for this assignment\.?)\n?"
)
SCHOOLS_NUMBER = re.compile(r"\b[A-Za-z]?\d{5,}\b")  # Some schools put it after the name.


def _canvas(matched: Matched) -> list[Submission]:
    if all(entry.is_folder or entry.parts[1:] for _, entry in matched):
        return []  # Canvas gives only files, though the instructor may have unpacked some.
    students = []
    for id_, own in _grouped_by("id", matched).items():
        if len({match["name"] for match, _ in own}) > 1:
            return []  # Names such as ada_2026_01_katas.zip only look like Canvas's.
        own.sort(key=lambda each: int(each[0]["upload"] or 0))
        last = own[-1][0]
        student = Submission(id_, last["name"] or f"anonymous {id_}", [Attempt(_uploads(own))])
        student.is_on_time = "LATE_" not in last[0][: last.start("id")]
        if not student.is_on_time:
            student.unclear_time = "Canvas marks this submission as late."
            student.notes.append(student.unclear_time)
        student.is_anonymous = bool(last["anonymous"])
        student.feedback_name = _feedback_name([match for match, _ in own if match["upload"]])
        students.append(student)
    return students


def _uploads(own: Matched) -> list[Entry]:
    """Canvas adds -1, -2 and so on to a name that is uploaded again.

    An upload with a later namesake is put aside, where it counts only for a kata that the rest
    lack. Data such as `level-1.txt` and `level-2.txt` stays, unless there is a `level.txt`.
    """
    uploads = _as_uploaded(own)
    names = [re.sub(r"-\d{1,3}((?:\.\w+)+)$", r"\1", str(each)) for each in uploads]
    plain = set(map(str, uploads))
    for place, (each, name) in enumerate(zip(uploads, names, strict=True)):
        if name in names[place + 1 :] and (name in plain or is_script(name) or each.is_archive):
            uploads[place] = each.at("old", *each.parts)
    return uploads


def _feedback_name(uploads: list[re.Match[str]]) -> str:
    """Canvas takes the first two numbers in the name for a user and one of their uploads.

    It shows the feedback under that upload's name, so we must be able to write one of its kind.
    """
    for ending in (".txt", ".py", ".ipynb", ".zip"):
        for match in reversed(uploads):
            if match["file"].lower().endswith(ending):
                who, rest = match[0][: match.start("id") - 1], match[0][match.start("id") :]
                return re.sub(r"_(?=\d)|^(?=\d)", "-", who) + f"_{rest}"
    return ""


def _moodle(matched: Matched) -> list[Submission]:
    students, members = [], defaultdict(list)
    for own in _grouped_by("who", matched).values():
        name, id_ = own[0][0].group("name", "id")
        students.append(student := Submission(id_ or name, name, [Attempt(_as_uploaded(own))]))
        student.unclear_time = "Moodle's times are in its worksheet, so give that with --gradebook."
        if id_:  # Moodle takes the number from between the first two underscores.
            who = f"{name.replace('_', ' ')}_{id_}"
            student.feedback_name = f"{who}_assignsubmission_file_feedback.txt"
        # Older Moodle gives each member the group's files, under `Team Red-Ada Byron`.
        files = tuple((entry.parts, entry.size) for entry in student.attempts[0].entries)
        for dash in re.finditer("-", name):
            members[name[: dash.start()], files].append(student)
    for (group, _), found in sorted(members.items(), key=lambda item: len(item[0][0])):
        for student in found if len(found) > 1 else ():
            student.group = group  # The longest that they share, as `Team-1` and not `Team`.
    # Under blind marking, everyone is called Participant, in the site's language.
    names = {student.name for student in students}
    if names == {"Participant"} or (len(students) > 1 == len(names) and " " not in min(names)):
        for student in students:
            student.name, student.is_anonymous = f"{student.name} {student.id}", True
    return students


def _blackboard(matched: Matched) -> list[Submission]:
    by_student = _grouped_by("who", matched)
    # An assignment's title and a username may both hold underscores, but all share the title.
    words = zip(*(who.split("_")[:-1] for who in by_student), strict=False)
    title = "_".join(same[0] for same in takewhile(lambda each: len(set(each)) == 1, words))
    students = []
    for who, own in by_student.items():
        username = who.removeprefix(f"{title}_")
        students.append(student := Submission(username, username, []))
        for time, files in sorted(_grouped_by("time", own).items()):
            for receipt in (entry for match, entry in files if not match["file"]):
                with suppress(RefusedError, FileError):
                    _read_receipt(receipt, student)
            try:
                when = datetime.strptime(time, "%Y-%m-%d-%H-%M-%S")
            except ValueError:
                return []
            student.attempts.append(Attempt(_as_uploaded([f for f in files if f[0]["file"]]), when))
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


def _brightspace(matched: Matched) -> list[Submission]:
    students = []
    for id_, numbered in _grouped_by("id", matched).items():
        # Should one number ever stand for two names, those are still two people.
        for name, own in _grouped_by("name", numbered).items():
            by_time = _grouped_by("time", own)
            attempts = [Attempt(_as_uploaded(by_time[t]), _brightspace_time(t)) for t in by_time]
            students.append(Submission(id_, name, attempts, other_ids=SCHOOLS_NUMBER.findall(name)))
            if all(attempt.time for attempt in attempts):
                attempts.sort(key=attrgetter("time"))
            elif attempts[1:]:
                students[-1].held = f"Their attempts are in no clear order: {listed(by_time)}."
    return students


def _brightspace_time(text: str) -> datetime | None:
    """
    >>> print(_brightspace_time("Sep 24, 2024 926 PM"), _brightspace_time("3 October 2024 2126"))
    2024-09-24 21:26:00 2024-10-03 21:26:00
    """
    plain = re.sub(r"(\d?\d)[:_]?(\d\d)\s?([AP]M)?$", r"\1:\2\3", text)
    plain = re.sub(r"(?<=[A-Za-z]{3})[a-z]+|[.,]", "", plain)
    for day, clock in product(("%b %d", "%d %b"), ("%I:%M%p", "%H:%M")):
        with suppress(ValueError):
            return datetime.strptime(plain, f"{day} %Y {clock}")
    return None


def _gradescope(matched: Matched) -> list[Submission]:
    tops = _grouped_by("top", matched)
    if METADATA not in tops:
        return []
    records = read_records(tops.pop(METADATA)[0][1])
    students: dict[tuple[str, str], Submission] = {}
    # A submission's number only grows, so this is the order in which they were made.
    for folder in sorted({*tops, *records}, key=lambda name: (len(name), name)):
        record = records.get(folder, Record())
        for person in record.submitters or [{}]:
            email = person.get(":email", "")
            key = (person.get(":sid") or email or folder, person.get(":name") or folder)
            student = students.setdefault(key, Submission(*key, [], other_ids=[email]))
            student.attempts.append(
                Attempt(_as_uploaded(tops[folder]), _ruby_time(record.created_at))
            )
            if all(attempt.time for attempt in student.attempts):
                student.attempts.sort(key=attrgetter("time"))
            partners = [other.get(":name", "") for other in record.submitters if other != person]
            student.group = folder if partners else ""
            if partners:
                student.notes.append(f"Handed in together with {listed(partners)}.")
            if not person:
                student.problems.append(f"{METADATA} does not say whose {folder} is.")
    return list(students.values())


def _ruby_time(text: str) -> datetime | None:
    """With no zone, YAML means UTC."""
    with suppress(ValueError):
        time = datetime.fromisoformat(re.sub(r" (?=[-+Z])", "", text))
        return time.replace(tzinfo=time.tzinfo or UTC)
    return None


def _grouped_by(part: str, matched: Matched) -> dict[str, Matched]:
    """The entries by one named part of the pattern."""
    found = defaultdict(list)
    for match, entry in matched:
        found[match[part]].append((match, entry))
    return found


def _as_uploaded(matched: Matched) -> list[Entry]:
    """The entries without the system's prefix, which is a folder or all but the part `file`."""
    renamed = []
    for match, entry in matched:
        parts = (match["file"], *entry.parts[1:]) if match["file"] else entry.parts[1:]
        if parts or not entry.is_folder:
            renamed.append(entry.at(*parts) if parts else entry)
    return renamed


SYSTEMS: dict[str, tuple[re.Pattern[str], Callable[[Matched], list[Submission]]]] = {
    "Gradescope": (GRADESCOPE, _gradescope),
    "Moodle": (MOODLE, _moodle),
    "Blackboard": (BLACKBOARD, _blackboard),
    "Brightspace": (BRIGHTSPACE, _brightspace),
    "Canvas": (CANVAS, _canvas),  # Last, because other names fit its pattern by chance.
}
