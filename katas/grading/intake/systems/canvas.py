"""Canvas's download: `byronada_101_5001_cards.py` is a name, a user, an upload and its file."""

import re

from katas.files.archive_reading import Entry
from katas.grading.intake.file_names import is_script
from katas.grading.intake.submission import Attempt, Submission
from katas.grading.intake.systems.system import Matched, grouped_by

# In `team_1_101_5001_cards.py`, the group is Team_1: its number is short, and an upload's is not.
_GROUP = r".*?_\d{1,2}(?=(?:_LATE)?_\d+_(?:[1-9]\d\d+_|text\.html|link\.html))"
NAME = re.compile(
    rf"(?s)(?:(?:LATE_)?(?P<anonymous>anon_)|(?P<name>(?!\D*_\d{{3}}){_GROUP}|.*?)(?:_LATE)?_(?=\d+_))"
    r"(?P<id>[A-Za-z0-9]+)_(?:(?P<upload>[1-9]\d{0,19})_|(?=(?:text|link)\.html$))(?P<file>.+)"
)
GROUP_NAME = re.compile(r"team|gr[ou]+p|[eé]quip|pair|\d", re.IGNORECASE)

# Canvas shows feedback under the name of an upload, so it has to be a file of the same kind.
FEEDBACK_ENDINGS = (".txt", ".py", ".ipynb", ".zip")


def read(matched: Matched) -> list[Submission]:
    if any(entry.is_folder or entry.parts[1:] for _, entry in matched):
        return []
    students = []
    for id_, own in grouped_by("id", matched).items():
        if len({match["name"] for match, _ in own}) > 1:
            return []  # Names such as ada_2026_01_katas.zip only look like Canvas's.
        own.sort(key=lambda each: int(each[0]["upload"] or 0))
        last = own[-1][0]
        student = Submission(id_, last["name"] or f"anonymous {id_}", [Attempt(_uploads(own))])
        if "LATE_" in last[0][: last.start("id")]:
            student.notes.append("Canvas marks this submission as late.")
        student.is_anonymous = bool(last["anonymous"])
        student.feedback_name = _feedback_name([match for match, _ in own if match["upload"]])
        students.append(student)
    return students


def _uploads(own: Matched) -> list[Entry]:
    """Canvas adds -1, -2 and so on to a name that is uploaded again.

    An upload with a later namesake is put aside, where it counts only for a kata that the rest
    lack. Data such as `level-1.txt` and `level-2.txt` stays, unless there is a `level.txt`.
    """
    uploads = [entry.at(match["file"]) for match, entry in own]
    names = [re.sub(r"-\d{1,3}((?:\.\w+)+)$", r"\1", each.name) for each in uploads]
    plain = {each.name for each in uploads}
    for place, (each, name) in enumerate(zip(uploads, names, strict=True)):
        if name in names[place + 1 :] and (name in plain or is_script(name) or each.is_archive):
            uploads[place] = each.at("old", each.name)
    return uploads


def _feedback_name(uploads: list[re.Match[str]]) -> str:
    """Canvas takes the first two numbers in the name for a user and one of their uploads."""
    for ending in FEEDBACK_ENDINGS:
        for match in reversed(uploads):
            if match["file"].lower().endswith(ending):
                who, rest = match[0][: match.start("id") - 1], match[0][match.start("id") :]
                return re.sub(r"_(?=\d)|^(?=\d)", "-", who) + f"_{rest}"
    return ""
