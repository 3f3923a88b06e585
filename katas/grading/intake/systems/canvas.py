"""Canvas's download: `byronada_101_5001_cards.py` is a name, a user, an upload and its file."""

import re
from collections import defaultdict
from collections.abc import Collection

from katas.archive_reading import Entry
from katas.grading.intake.file_names import is_a_version
from katas.grading.intake.submission import Attempt, Submission, listed
from katas.grading.intake.systems.system import Matched, System, grouped_by


class Canvas(System):
    pattern = re.compile(
        r"(?s)(?:(?P<late_anonymous>LATE_)?anon_|(?P<name>.*?)(?P<late>_LATE)?_(?=\d+_))"
        r"(?P<id>[A-Za-z0-9]+)_(?:(?P<upload>\d{1,20})_(?P<file>.+)|(?P<page>(?:text|link)\.html))"
    )
    is_distinctive = False

    def read(self, matched: Matched) -> list[Submission]:
        students = []
        for id_, own in grouped_by("id", matched).items():
            if len({match["name"] for match, _ in own}) > 1:
                return []  # Names such as ada_2026_01_katas.zip only look like Canvas's.
            is_late = any(match["late"] or match["late_anonymous"] for match, _ in own)
            notes = ["Canvas marks this submission as late."] if is_late else []
            attempt = Attempt(self._latest_uploads(own, notes))
            name = own[0][0]["name"] or f"anonymous {id_}"
            students.append(Submission(id_, name, [attempt], notes))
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
