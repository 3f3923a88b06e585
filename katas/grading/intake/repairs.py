"""From one student's files to a code folder, with a note of everything that was put right."""

import ast
import re
import sys
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from katas.archive_reading import Entry, RefusedError
from katas.grading.intake.encodings import as_utf8
from katas.grading.intake.file_names import (
    hints_at,
    is_put_aside,
    kata_mentioned,
    kata_named,
    may_be_misnamed,
    module_name,
)
from katas.grading.intake.submission import MOST_NAMES_IN_A_NOTE, Submission, listed
from katas.grading.intake.unpacking import Unpacked, unpack
from katas.pack.course import Course, Kata
from katas.pack.source import MOST_BYTES, Source

MOST_RIVALS = 20  # Files that could each be one kata. Past this, none of them is even read.
MOST_EXTRAS = 30  # Importer and data files of the student's own.
MOST_CODE_BYTES = 2_000_000  # Python takes up to a hundred times as much memory to parse it.

PLAIN_NAME = re.compile(r"\w[\w .-]{0,59}")  # Safe to write in a scratch folder.

NO_KATA = "None of the files is a kata that was set."

# A module that passes on every name of another, private ones included.
ALIAS = """\
import {0} as _module
from {0} import *


def __getattr__(name):
    return getattr(_module, name)
"""


@dataclass
class Work:
    """What one student handed in, put in order."""

    modules: dict[str, Source] = field(default_factory=dict)
    data: dict[str, bytes] = field(default_factory=dict)  # Other files, which the code names.
    obstacles: dict[Kata, str] = field(default_factory=dict)  # Why a kata has no module.
    notes: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)  # Notes of what could not be put right.
    used: list[str] = field(default_factory=list)
    unused: list[str] = field(default_factory=list)


def put_in_order(submission: Submission, assigned: tuple[Kata, ...]) -> Work:
    """Find the assigned katas in a submission, and whatever they import or open."""
    with unpack(submission.entries) as unpacked:
        sorter = _Sorter(unpacked, assigned[0].course)
        sorter.work.notes += [*submission.notes, *unpacked.notes]
        sorter.gather(assigned)
        sorter.account_for_the_rest(assigned, own_zip=f"{submission.name}.zip")
        return sorter.work


def _by_folder(entries: list[Entry]) -> list[str]:
    """Paths for a note. A full folder, as a workspace's `tasks` is, must not crowd out the rest."""
    folders: dict[str, list[str]] = defaultdict(list)
    for entry in entries:
        folders["/".join(entry.parts[:-1])].append(str(entry))
    alone, full = [], []
    for folder, paths in folders.items():
        if folder and len(paths) > MOST_NAMES_IN_A_NOTE:
            full.append(f"{len(paths):,} files in {folder}")
        else:
            alone += paths
    return alone + full


def _is_started(source: Source | None, kata: Kata) -> bool:
    """A file that cannot be read may hold work, so it counts."""
    return source is None or kata.is_started(source)


class _Sorter:
    def __init__(self, unpacked: Unpacked, course: Course) -> None:
        self._course = course
        self.work = Work()
        self._unpacked = unpacked
        self._taken: dict[Entry, str] = {}  # With the name that each is given.
        self._told: set[Entry] = set()  # Not used, and a note says why.
        self._katas = {kata.name: kata for kata in self._course}
        self._claims: dict[Kata, list[Entry]] = defaultdict(list)
        self._by_module: dict[str | None, list[Entry]] = defaultdict(list)
        self._read: set[Entry] = set()
        for entry in unpacked.files:
            self._by_module[module_name(entry.name)].append(entry)
            if kata := kata_named(entry.name, self._course) or kata_mentioned(
                entry.name, self._course
            ):
                self._claims[kata].append(entry)

    def gather(self, assigned: tuple[Kata, ...]) -> None:
        waiting = [kata.name for kata in assigned]
        for name in waiting:  # The list grows as imports are found.
            kata = self._katas.get(name)
            if entry := self._choose(kata) if kata else self._own_module(name):
                self._take(name, entry)
            imports = set(self.work.modules[name].imports if name in self.work.modules else ())
            if kata:  # Its stand-in may import a kata that the student's own file does not.
                imports |= (kata.solution or kata.starter).imports
            new = imports - set(waiting) - sys.stdlib_module_names
            # Katas first, so that an import of one by its file's own name is known for what it is.
            waiting += sorted(new, key=lambda each: (each not in self._katas, each))[:MOST_EXTRAS]
        self._take_data()

    def account_for_the_rest(self, assigned: tuple[Kata, ...], own_zip: str) -> None:
        work, unpacked = self.work, self._unpacked
        refusals = [f"{listed([entry])} {why}" for entry, why in unpacked.refused]
        if refusals:
            work.problems.append(f"Refused: {listed(refusals, '; ')}.")
        for kata in assigned:
            if kata.name not in work.modules and (why := self._refusal_hiding(kata)):
                work.obstacles.setdefault(kata, why)
        rest = [entry for entry in unpacked.files if entry not in self._taken]
        self._point_out_misnamed(assigned, rest)
        # A kata that was not set is no surprise, so it is listed but gets no note.
        other_katas = {kata.filename for kata in self._course if kata not in assigned}
        if odd := [e for e in rest if e not in self._told and e.name not in other_katas]:
            work.notes.append(f"Not used: {listed(_by_folder(odd))}.")
        if unpacked.left_out:
            work.notes.append(f"Left out as clutter: {listed(unpacked.left_out)}.")
        if nested := sorted({"/".join(e.parts[:-1]) for e in self._taken} - {"", own_zip}):
            work.notes.append(f"Found the work inside {listed(nested)}.")
        if not (self._taken or work.problems):
            work.problems.append(NO_KATA if unpacked.files else "Nothing was handed in.")
        work.used = list(map(str, self._taken))
        work.unused = [*map(str, rest), *(str(e) for e, _ in unpacked.refused), *unpacked.left_out]

    def _choose(self, kata: Kata) -> Entry | None:
        """The one file that is meant as this kata. Where two could be, there is none."""
        rivals = self._without_workspace_copies(self._claims[kata], kata)
        if len(rivals) <= MOST_RIVALS:
            rivals = self._serious(rivals, kata)
        if len(rivals) <= 1:
            return next(iter(rivals), None)
        why = f"More than one file could be {kata.filename}, so none was graded: {listed(rivals)}."
        self.work.obstacles[kata] = why
        self.work.problems.append(why)
        self._told.update(rivals)
        return None

    def _without_workspace_copies(self, rivals: list[Entry], kata: Kata) -> list[Entry]:
        """The file that `kata` was checking, once started, has no rival in its own workspace."""
        if len(rivals) <= 1:
            return rivals
        paths = {(*workspace, kata.filename) for workspace in self._unpacked.workspaces}
        checked = [entry for entry in rivals if entry.parts in paths][:MOST_RIVALS]
        settled = [e.parts[:-1] for e in checked if _is_started(self._source(e), kata)]
        return [
            entry
            for entry in rivals
            if entry.parts in paths or not any(entry.parts[: len(w)] == w for w in settled)
        ]

    def _serious(self, rivals: list[Entry], kata: Kata) -> list[Entry]:
        """Leave out files that only mention the kata, repeats, and those put aside or untouched."""
        if len(rivals) == 1 and kata_named(rivals[0].name, self._course):
            return rivals
        starter = kata.starter
        by_text: dict[object, tuple[Entry, Source | None]] = {}
        for entry in sorted(rivals, key=lambda e: (e.name != kata.filename, len(e.parts))):
            source = self._source(entry)
            if kata_named(entry.name, self._course) or (
                source and source.defined & starter.defined
            ):
                text = source.content.replace(b"\r\n", b"\n") if source else entry
                by_text.setdefault(text, (entry, source))
        started = [entry for entry, source in by_text.values() if _is_started(source, kata)]
        started = started or [entry for entry, _ in by_text.values()][:1]
        return [entry for entry in started if not is_put_aside(str(entry))] or started

    def _own_module(self, name: str) -> Entry | None:
        """A module of the student's own, which must lie beside the code that imports it."""
        found = self._beside_the_code(self._by_module.get(name, []))
        found = [entry for entry in found if entry.name == f"{name}.py"] or found
        room = len(self._taken) < len(self._katas) + MOST_EXTRAS
        return found[0] if len(found) == 1 and room and PLAIN_NAME.fullmatch(name) else None

    def _take(self, name: str, entry: Entry) -> None:
        if first_name := self._taken.get(entry):
            # A kata that is imported by its unrepaired name must still get its stand-in.
            alias = ALIAS.format(first_name).encode()
            self.work.modules[name] = Source(Path(f"{name}.py"), alias)
            return
        try:
            content, encoding = self._code(entry)
        except RefusedError as error:
            self._unpacked.files.remove(entry)
            self._unpacked.refused.append((entry, str(error)))
            return
        self._taken[entry] = name
        self.work.modules[name] = Source(Path(f"{name}.py"), content)
        if entry.name != f"{name}.py":
            self.work.notes.append(f"Read {entry.name} as {name}.py.")
        if encoding:
            self.work.notes.append(f"Converted {entry.name} from {encoding} to plain UTF-8.")

    def _source(self, entry: Entry) -> Source | None:
        with suppress(RefusedError):
            return Source(Path(entry.name), self._code(entry)[0])
        return None

    def _code(self, entry: Entry) -> tuple[bytes, str]:
        content = entry.read(MOST_BYTES)
        if sum(each.size for each in {*self._read, entry}) > MOST_CODE_BYTES:
            raise RefusedError(f"is past the limit of {MOST_CODE_BYTES:,} bytes of code in all")
        self._read.add(entry)
        return as_utf8(content)

    def _take_data(self) -> None:
        """Bring along any file whose name is in the code, such as a table that it loads."""
        nodes = (node for source in self.work.modules.values() for node in source.nodes)
        values = (node.value for node in nodes if isinstance(node, ast.Constant))
        named = {value.rpartition("/")[2] for value in values if isinstance(value, str)}
        for entry in self._beside_the_code(self._by_module[None]):
            wanted = entry.name in named and entry.name not in self.work.data
            if wanted and PLAIN_NAME.fullmatch(entry.name) and len(self.work.data) < MOST_EXTRAS:
                with suppress(RefusedError):
                    self.work.data[entry.name] = entry.read(MOST_BYTES)
                    self._taken[entry] = entry.name

    def _beside_the_code(self, entries: list[Entry]) -> list[Entry]:
        folders = {entry.parts[:-1] for entry in self._taken}
        return [entry for entry in entries if entry.parts[:-1] in folders]

    def _point_out_misnamed(self, assigned: tuple[Kata, ...], rest: list[Entry]) -> None:
        """Name the files that may hold a missing kata, such as a notebook or `main.py`."""
        modules = self.work.modules
        spare = [
            entry
            for entry in rest
            if entry not in self._told and may_be_misnamed(entry.name, self._course)
        ]
        missing = [
            kata
            for kata in assigned
            if spare and kata not in self.work.obstacles
            if kata.name not in modules or not _is_started(modules[kata.name], kata)
        ]
        scripts = [entry for entry in spare if missing and module_name(entry.name)][:MOST_RIVALS]
        defined = {entry: source.defined for entry in scripts if (source := self._source(entry))}
        for kata in missing:
            wanted = kata.starter.defined
            if likely := [
                entry
                for entry in spare
                if hints_at(entry.name, kata) or not wanted.isdisjoint(defined.get(entry, ()))
            ]:
                lack = "{} is not started" if kata.name in modules else "There is no {}"
                self.work.problems.append(
                    f"{lack.format(kata.filename)}, but the work may be in {listed(likely)}."
                )
                self._told.update(likely)

    def _refusal_hiding(self, kata: Kata) -> str:
        """Why a kata that seems not to be here may have been handed in after all."""
        for entry, why in self._unpacked.refused:
            if kata_named(entry.name, self._course) == kata or not module_name(entry.name):
                return f"{kata.filename} could not be graded, because {listed([entry])} {why}."
        return ""
