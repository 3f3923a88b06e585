"""One student's files as a single list: archives opened, clutter left out, the unsafe refused."""

import re
from contextlib import ExitStack

from katas.files.archive_reading import Allowance, Entry, RefusedError, too_large
from katas.grading.intake.clutter import Parts, without_clutter, workspaces
from katas.grading.intake.submission import listed

MOST_STUDENT_FILES = 60_000
MOST_STUDENT_BYTES = 10**9
MOST_ZIP_DEPTH = 5
MOST_ZIPS = 50

OTHER_ARCHIVES = (".rar", ".7z", ".zipx", ".zst")
ATTEMPT = re.compile(r"attempt[ _-]?(\d{1,6})(?:\.zip)?", re.IGNORECASE)


class Unpacked:
    """A file in an archive has the archive's path in front of its own, as if that were a folder.

    The files can be read until `stack` is closed. Of folders or zips named `attempt 1`, `attempt 2`
    and so on, only `attempt` is taken, or else the last.
    """

    def __init__(self, entries: list[Entry], stack: ExitStack, attempt: int | None = None) -> None:
        self.files: list[Entry] = []
        self.sealed: list[Entry] = []  # Archives and hidden files, as they came.
        self.workspaces: set[Parts] = set()
        self.left_out: list[str] = []
        self.refused: dict[Entry, str] = {}  # With the reason for each.
        self.notes: list[str] = []
        self.other_attempts: set[int] = set()
        self._attempt = attempt
        self._zips = 0
        # One for all of their archives, so that many small bombs are one large one.
        self._allowance = Allowance(
            MOST_STUDENT_FILES, MOST_STUDENT_BYTES, stack, MOST_STUDENT_BYTES
        )
        try:
            self._take(self._allowance.count(entries), depth=0)
        except RefusedError as error:
            self.refused[Entry(("the submission",))] = str(error)

    def within(self, home: Parts) -> dict[str, Entry]:
        """What is in this folder, by its path there. An archive there stays one file."""
        inside = [e for e in (*self.sealed, *self.files) if e.parts[: len(home)] == home != e.parts]
        paths = {"/".join(entry.parts[len(home) :]): entry for entry in inside}
        archives = tuple(f"{path}/" for path, entry in paths.items() if entry.is_archive)
        # On Windows, a colon or a backslash could lead out of the folder.
        return {p: e for p, e in paths.items() if not (p.startswith(archives) or {*":\\"} & {*p})}

    def _take(self, entries: list[Entry], depth: int) -> None:
        kept, left_out = without_clutter(entries)
        # A virtual environment is full of links. Only those outside it count against an archive.
        if depth and (unsound := next((entry for entry in kept if entry.fault), None)):
            raise RefusedError(f"holds {listed([unsound.name])}, which {unsound.fault}")
        self.workspaces |= workspaces(entries)
        self.left_out += sorted(left_out)
        self.sealed += [entry for entry in entries if entry.opener and str(entry) in left_out]
        for entry in self._one_attempt(kept):
            try:
                if entry.fault or entry.size > MOST_STUDENT_BYTES:
                    raise RefusedError(entry.fault or too_large(MOST_STUDENT_BYTES))
                if entry.name.lower().endswith(OTHER_ARCHIVES) and not entry.is_folder:
                    raise RefusedError("is a kind of archive that is not opened: ask for a zip")
                if entry.is_archive:
                    self.sealed.append(entry)
                    self._take(self._open(entry, depth), depth + 1)
                elif not entry.is_folder:
                    self.files.append(entry)
            except RefusedError as error:
                self.refused[entry] = str(error)

    def _open(self, entry: Entry, depth: int) -> list[Entry]:
        self._zips += 1
        if depth >= MOST_ZIP_DEPTH:
            raise RefusedError(f"is nested deeper than the limit of {MOST_ZIP_DEPTH} zips")
        if self._zips > MOST_ZIPS:
            raise RefusedError(f"is past the limit of {MOST_ZIPS} zips from one student")
        return [each.at(*entry.parts, *each.parts) for each in self._allowance.open(entry)]

    def _one_attempt(self, entries: list[Entry]) -> list[Entry]:
        numbers = [_attempt_of(entry) for entry in entries]
        present = {number for number in numbers if number is not None}
        taken = self._attempt if self._attempt in present else max(present, default=None)
        if others := sorted(present - {taken}):
            self.other_attempts.update(others)
            which = "attempt" if taken == self._attempt else "the latest attempt, number"
            self.notes.append(f"Graded {which} {taken}, and nothing from attempt {listed(others)}.")
        return [entry for entry, n in zip(entries, numbers, strict=True) if n in (None, taken)]


def _attempt_of(entry: Entry) -> int | None:
    return next((int(match[1]) for match in map(ATTEMPT.fullmatch, entry.parts) if match), None)
