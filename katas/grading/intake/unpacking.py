"""One student's files as a single list: zips opened, clutter left out, the unsafe refused."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field

from katas.files.archive_reading import Entry, RefusedError, open_zip, too_many
from katas.grading.intake.clutter import Parts, without_clutter, workspaces
from katas.grading.intake.submission import listed

MOST_STUDENT_FILES = 60_000
MOST_STUDENT_BYTES = 10**9
MOST_ZIP_DEPTH = 5
MOST_ZIPS = 50

OTHER_ARCHIVES = (".rar", ".7z", ".tar", ".tgz", ".gz", ".bz2", ".xz")
ATTEMPT = re.compile(r"attempt[ _-]?(\d{1,6})(?:\.zip)?", re.IGNORECASE)

TOO_LARGE = f"unpacks to more than the limit of {MOST_STUDENT_BYTES // 10**6:,} MB"


@dataclass
class Unpacked:
    """A file in a zip has the zip's path in front of its own, as if the zip were a folder."""

    files: list[Entry] = field(default_factory=list)
    sealed: list[Entry] = field(default_factory=list)  # Archives and hidden files, as they came.
    workspaces: set[Parts] = field(default_factory=set)
    left_out: list[str] = field(default_factory=list)
    refused: dict[Entry, str] = field(default_factory=dict)  # With the reason for each.
    notes: list[str] = field(default_factory=list)
    other_attempts: set[int] = field(default_factory=set)  # Those that were left out, by number.


@contextmanager
def unpack(entries: list[Entry], attempt: int | None = None) -> Iterator[Unpacked]:
    """The files can be read for as long as the `with` block lasts.

    Of folders or zips named `attempt 1`, `attempt 2` and so on, only `attempt` is taken, or else
    the last.
    """
    with ExitStack() as stack:
        unpacker = _Unpacker(stack, attempt)
        try:
            found = unpacker.take(entries, depth=0)
        except RefusedError as error:
            found = Unpacked(refused={Entry(("the submission",)): str(error)})
        yield found


class _Unpacker:
    """Keeps one count for all of a student's zips, so that many small bombs are one large one."""

    def __init__(self, stack: ExitStack, attempt: int | None) -> None:
        self._attempt = attempt
        self._stack = stack
        self._files = self._bytes = self._zips = 0

    def take(self, entries: list[Entry], depth: int) -> Unpacked:
        found = Unpacked(workspaces=workspaces(entries))
        kept, found.left_out = without_clutter(entries)
        self._count(entries, each_alone=depth == 0)
        left_out = set(found.left_out)
        found.sealed = [e for e in entries if str(e) in left_out and e.opener]
        found.sealed += [e for e in kept if e.name.lower().endswith((".zip", *OTHER_ARCHIVES))]
        # A virtual environment is full of links. Only those outside it count against a zip.
        if depth and (unsound := next((entry for entry in kept if entry.fault), None)):
            raise RefusedError(f"holds {listed([unsound.name])}, which {unsound.fault}")
        for entry in _one_attempt(kept, self._attempt, found):
            try:
                if entry.fault or entry.size > MOST_STUDENT_BYTES:
                    raise RefusedError(entry.fault or TOO_LARGE)
                if entry.name.lower().endswith(OTHER_ARCHIVES) and not entry.is_folder:
                    raise RefusedError("is a kind of archive that is not opened: ask for a zip")
                if entry.is_zip:
                    _add(found, self.take(self._open(entry, depth), depth + 1))
                elif not entry.is_folder:
                    found.files.append(entry)
            except RefusedError as error:
                found.refused[entry] = str(error)
        return found

    def _count(self, entries: list[Entry], *, each_alone: bool) -> None:
        """With `each_alone`, one file that is too large by itself does not take the rest down."""
        sizes = [e.size for e in entries if not (each_alone and e.size > MOST_STUDENT_BYTES)]
        if self._files + len(entries) > MOST_STUDENT_FILES:
            raise RefusedError(too_many(MOST_STUDENT_FILES))
        if self._bytes + sum(sizes) > MOST_STUDENT_BYTES:
            raise RefusedError(TOO_LARGE)
        self._files += len(entries)
        self._bytes += sum(sizes)

    def _open(self, entry: Entry, depth: int) -> list[Entry]:
        self._zips += 1
        if depth >= MOST_ZIP_DEPTH:
            raise RefusedError(f"is nested deeper than the limit of {MOST_ZIP_DEPTH} zips")
        if self._zips > MOST_ZIPS:
            raise RefusedError(f"is past the limit of {MOST_ZIPS} zips from one student")
        inside = open_zip(entry, MOST_STUDENT_FILES, self._stack)
        return [e.at(*entry.parts, *e.parts) for e in inside]


def _add(found: Unpacked, more: Unpacked) -> None:
    found.files += more.files
    found.sealed += more.sealed
    found.workspaces |= more.workspaces
    found.left_out += more.left_out
    found.refused |= more.refused
    found.notes += more.notes
    found.other_attempts |= more.other_attempts


def _one_attempt(entries: list[Entry], wanted: int | None, found: Unpacked) -> list[Entry]:
    def attempt_of(entry: Entry) -> tuple[Parts, int] | None:
        for depth, name in enumerate(entry.parts):
            if match := ATTEMPT.fullmatch(name):
                return entry.parts[: depth + 1], int(match[1])
        return None

    siblings: dict[Parts, dict[Parts, int]] = defaultdict(dict)
    for path, number in filter(None, map(attempt_of, entries)):
        siblings[path[:-1]][path] = number
    dropped: set[Parts] = set()
    for numbers in siblings.values():
        taken = wanted if wanted in numbers.values() else max(numbers.values())
        if others := sorted(path for path, number in numbers.items() if number != taken):
            dropped.update(others)
            found.other_attempts.update(numbers[path] for path in others)
            which = "attempt" if taken == wanted else "the latest attempt, number"
            names = listed("/".join(path) for path in others)
            found.notes.append(f"Graded {which} {taken}, and nothing from {names}.")
    return [e for e in entries if not ((attempt := attempt_of(e)) and attempt[0] in dropped)]
