"""Canvas's download: `byronada_101_5001_cards.py` is a name, a user, an upload and its file."""

import re
from collections import defaultdict
from collections.abc import Collection

from katas.files.archive_reading import Entry
from katas.grading.intake.file_names import is_a_version
from katas.grading.intake.submission import Attempt, Submission, listed
from katas.grading.intake.systems.system import Matched, System, grouped_by

GROUP_NAME = re.compile(r"team|gr[ou]+p|[eé]quip|pair|\d", re.IGNORECASE)

_NAME = r"(?:(?P<late_anonymous>LATE_)?(?P<anonymous>anon_)|(?P<name>.*?)(?P<late>_LATE)?_(?=\d+_))"
_REST = r"(?P<id>[A-Za-z0-9]+)_(?:(?P<upload>\d{1,20})_(?P<file>.+)|(?P<page>(?:text|link)\.html))"
_NUMBERED_GROUP = re.compile(_NAME.replace(".*?", r".*?_\d+") + _REST, re.DOTALL)


class Canvas(System):
    pattern = re.compile(_NAME + _REST, re.DOTALL)
    is_distinctive = False
    about_times = "Canvas's download has no times. Canvas applies its own late policy on import."

    def read(self, matched: Matched) -> list[Submission]:
        students = []
        for id_, own in grouped_by("id", _with_numbered_groups(matched)).items():
            if len({match["name"] for match, _ in own}) > 1:
                return []  # Names such as ada_2026_01_katas.zip only look like Canvas's.
            first = own[0][0]
            student = Submission(id_, first["name"] or f"anonymous {id_}", [])
            if first["late"] or first["late_anonymous"]:
                student.notes.append("Canvas marks this submission as late.")
            student.attempts.append(Attempt(self._latest_uploads(own, student.notes)))
            student.is_anonymous = bool(first["anonymous"])
            student.feedback_name = _feedback_name([match for match, _ in own])
            students.append(student)
        return students

    def is_among(self, names: Collection[str], owner: str) -> bool:
        # One student's names can fit by chance, as kata_1_2026_cards.py does.
        matches = filter(None, map(self.pattern.fullmatch, names))
        return len({m["id"] for m in matches if not is_a_version(m["name"] or "", owner)}) > 1

    def _latest_uploads(self, own: Matched, notes: list[str]) -> list[Entry]:
        """Canvas adds -1, -2 and so on to a name that is uploaded again."""
        uploaded = {match["file"] for match, _ in own}
        versions: dict[str, dict[tuple[int, str], list[Entry]]] = defaultdict(dict)
        for match, entry in own:
            file = match["file"] or match["page"]
            first_name = re.sub(r"-\d{1,3}((?:\.\w+)+)$", r"\1", file)
            # Students number files too: kata-1.zip and kata-2.zip may hold different katas.
            if first_name not in uploaded and not self.names.suggested(file):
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


def _with_numbered_groups(matched: Matched) -> Matched:
    """Read `team_1_101_5001_cards.py` as the group Team_1 and user 101, and not as user 1.

    It has the shape of `byronada_101_5001_03_cards.py`. But a group's number is short, an upload's
    is not, and every one of a group's files has the three numbers.
    """

    def as_a_group(match: re.Match[str]) -> re.Match[str] | None:
        other = _NUMBERED_GROUP.fullmatch(match[0])
        if not other or other["name"] != f"{match['name']}_{match['id']}":
            return None
        upload = other["upload"] or ""
        is_short = len(match["id"]) <= 2 and len(match["id"]) < len(other["id"]) <= len(upload)
        is_likely = GROUP_NAME.search(match["name"]) or (is_short and len(upload) > 2)
        return other if is_likely and not upload.startswith("0") else None

    reread: Matched = []
    for own in grouped_by("id", matched).values():
        users = {match["name"] for match, _ in own if not as_a_group(match)}
        reread += [(m if m["name"] in users else as_a_group(m) or m, entry) for m, entry in own]
    return reread


def _feedback_name(matches: list[re.Match[str]]) -> str:
    """Canvas takes the first two numbers in the name for a user and one of their uploads.

    It shows the file under that upload's name, so one that opens as text is best.
    """
    uploads = [match for match in matches if match["upload"]]
    if not uploads:
        return ""
    best = max(uploads, key=lambda m: (m["file"].endswith((".txt", ".py")), int(m["upload"])))
    name = re.sub(r"_(?=\d)|^(?=\d)", "-", best[0][: best.start("id")].removesuffix("_"))
    return f"{name}_{best[0][best.start('id') :]}"
