"""From one student's files to a code folder, with a note of everything that was put right.

The folder is the student's own, whole, so that the code finds whatever it found on their machine.
Only the katas are moved: each goes to the top, under its proper name.
"""

import os
import re
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime
from itertools import islice
from pathlib import Path

from katas.files.archive_reading import Entry, RefusedError
from katas.grading.intake.clutter import Parts
from katas.grading.intake.file_names import KataNames, hints_at, module_name, without_copy_number
from katas.grading.intake.kata_files import KataFiles
from katas.grading.intake.source_files import SourceFiles
from katas.grading.intake.submission import MOST_NAMES_IN_A_NOTE, listed
from katas.grading.intake.unpacking import Unpacked
from katas.pack.course import Kata
from katas.pack.data_files import is_named
from katas.pack.folder import CodeFolder

MOST_FOLDER_FILES = 1_000
MOST_FOLDER_BYTES = 20_000_000
MOST_SEALED_FILES = 100

NO_KATA = "None of the files is a kata that was set."
FOLDER_IS_FULL = (
    f"is past the limit of {MOST_FOLDER_FILES:,} files and {MOST_FOLDER_BYTES // 10**6} MB "
    "beside the code, so the code cannot read it"
)

# A module that passes on every name of another, private ones included.
ALIAS = """\
import {0} as _module
from {0} import *


def __getattr__(name):
    return getattr(_module, name)
"""


@dataclass
class Work:
    """What one student handed in, as a code folder."""

    files: dict[str, bytes] = field(default_factory=dict)  # By their paths in the folder.
    obstacles: dict[Kata, str] = field(default_factory=dict)  # Why a kata has no file.
    notes: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)  # Notes of what could not be put right.
    used: list[str] = field(default_factory=list)
    unused: list[str] = field(default_factory=list)
    time: datetime | None = None  # When it was handed in.
    folder: CodeFolder = field(init=False)  # The modules among the files. It is on no disk.


def prepare_work(unpacked: Unpacked, assigned: tuple[Kata, ...], own_zip: str) -> Work:
    """`own_zip` is the name of a zip in which it is no news to find the work."""
    return _Builder(unpacked, assigned).build(own_zip)


class _Builder:
    def __init__(self, unpacked: Unpacked, assigned: tuple[Kata, ...]) -> None:
        self._unpacked = unpacked
        self._assigned = assigned
        self._course = assigned[0].course
        self._sources = SourceFiles()
        self._kata_files = KataFiles(unpacked, KataNames(self._course), self._sources)
        self._work = Work(notes=list(unpacked.notes))
        self._origins: dict[str, Entry] = {}  # Of the files in the folder, by their paths there.
        self._rivals: dict[Kata, list[Entry]] = {}
        self._told: set[Entry] = set()  # Not used, and a note says why.

    def build(self, own_zip: str) -> Work:
        # A kata that was not set may still be imported by one that was.
        for kata in sorted(self._course, key=lambda kata: kata not in self._assigned):
            match self._kata_files.meant_as(kata, is_set=kata in self._assigned):
                case [entry]:
                    self._add(kata.filename, entry)
                case rivals:
                    self._rivals[kata] = rivals
        homes = list(dict.fromkeys(entry.parts[:-1] for entry in self._origins.values()))
        self._add_the_rest_of_the_folder(_within(homes, self._unpacked.files))
        self._add_sealed_files_that_are_named(_within(homes, self._unpacked.sealed))
        modules = {
            path.removesuffix(".py").replace("/", "."): content
            for path, content in self._work.files.items()
            if path.endswith(".py") and path.count(".") == 1
        }
        self._work.folder = CodeFolder(Path(os.devnull), modules)
        self._account_for_every_file(own_zip)
        return self._work

    def _add(self, path: str, entry: Entry) -> None:
        files = self._work.files
        try:
            if path.endswith(".py"):
                files[path] = self._sources.read(entry).content
            elif sum(map(len, files.values())) + entry.size > MOST_FOLDER_BYTES:
                raise RefusedError(FOLDER_IS_FULL)
            else:
                files[path] = entry.read(MOST_FOLDER_BYTES)
            self._origins[path] = entry
        except RefusedError as error:
            self._unpacked.refused[entry] = str(error)

    def _add_the_rest_of_the_folder(self, beside: dict[str, Entry]) -> None:
        """Everything beside a kata or below it. Katas in several folders get those as one."""
        katas = {entry: Path(path).stem for path, entry in reversed(self._origins.items())}
        for path, entry in sorted(beside.items(), reverse=True):
            beside.setdefault(without_copy_number(path), entry)
        for kata in self._course:
            beside.pop(kata.filename, None)
        # Should a limit be reached, code and small files are the likeliest to be needed.
        for path in sorted(beside, key=lambda p: (not p.endswith(".py"), beside[p].size, p)):
            entry = beside[path]
            if len(self._work.files) >= MOST_FOLDER_FILES:
                self._unpacked.refused[entry] = FOLDER_IS_FULL
            elif entry not in katas:
                self._add(path, entry)
            elif re.fullmatch(r"\w+\.py", path):
                # A kata that is imported by its unrepaired name must still get its stand-in.
                self._work.files[path] = ALIAS.format(katas[entry]).encode()

    def _add_sealed_files_that_are_named(self, sealed: dict[str, Entry]) -> None:
        """An archive or a hidden file is the code's data if the code has its name in quotes."""
        files, unpacked = self._work.files, self._unpacked
        code = b"\n".join(content for path, content in files.items() if path.endswith(".py"))
        for path, entry in islice(sealed.items(), MOST_SEALED_FILES):
            if is_named(entry.name, code) and not entry.is_folder:
                for inner in [each for each in self._origins if each.startswith(f"{path}/")]:
                    del files[inner], self._origins[inner]
                unpacked.files = [e for e in unpacked.files if not str(e).startswith(f"{entry}/")]
                unpacked.left_out = [each for each in unpacked.left_out if each != str(entry)]
                unpacked.refused.pop(entry, None)
                self._add(path, entry)

    def _account_for_every_file(self, own_zip: str) -> None:
        work, unpacked = self._work, self._unpacked
        imported = {n: code for k in self._assigned for n, code in work.folder.contents(k).items()}
        modules = (name for name, code in imported.items() if code is not None)
        used = self._note_what_is_used([f"{name.replace('.', '/')}.py" for name in modules])
        rest = [e for e in unpacked.files if e not in used and e not in unpacked.refused]
        if unpacked.refused:
            refusals = (f"{listed([entry])} {why}" for entry, why in unpacked.refused.items())
            work.problems.append(f"Refused: {listed(refusals, '; ')}.")
        for kata in self._course:
            if kata.name in imported:
                self._explain_if_missing(kata, rest)
        self._note_what_is_not_used(rest)
        if unpacked.left_out:
            work.notes.append(f"Left out as clutter: {listed(unpacked.left_out)}.")
        homes = {"/".join(e.parts[:-1]) for e, path in used.items() if "/" not in path}
        if nested := sorted(homes - {"", own_zip}):
            work.notes.append(f"Found the work inside {listed(nested)}.")
        if not (used or work.problems):
            work.problems.append(NO_KATA if unpacked.files else "Nothing was handed in.")
        work.used = list(map(str, used))
        work.unused = [*map(str, (*rest, *unpacked.refused)), *unpacked.left_out]

    def _note_what_is_used(self, modules: list[str]) -> dict[Entry, str]:
        """The modules that are imported and the files that they name, with the path of each."""
        code = b"".join(self._work.files[path] for path in modules)
        data = (path for path in self._origins if not module_name(path))
        named = [path for path in data if Path(path).name.encode(errors="replace") in code]
        used: dict[Entry, str] = {}
        for path in (*modules, *named):
            if entry := self._origins.get(path):
                used[entry] = path
                if entry.name != Path(path).name:
                    self._work.notes.append(f"Read {entry.name} as {Path(path).name}.")
                if entry in self._sources.notes:
                    self._work.notes.append(self._sources.notes.pop(entry))
        return used

    def _note_what_is_not_used(self, rest: list[Entry]) -> None:
        # A kata that was not set is no surprise, so it is listed but gets no note.
        other_katas = {kata.filename for kata in self._course if kata not in self._assigned}
        odd = [e for e in rest if e not in self._told and e.name not in other_katas]
        data = {entry for entry in self._origins.values() if not module_name(entry.name)}
        for what, entries in [
            ("Not used", [entry for entry in odd if entry not in data]),
            ("Kept beside the code, which does not name them", [e for e in odd if e in data]),
        ]:
            if entries:
                self._work.notes.append(f"{what}: {listed(_by_folder(entries))}.")

    def _explain_if_missing(self, kata: Kata, rest: list[Entry]) -> None:
        """Say why a kata that seems not to be here may have been handed in after all."""
        work, file, entry = self._work, kata.filename, self._origins.get(kata.filename)
        refusals = [
            f"{file} could not be graded, because {listed([refused])} {why}."
            for refused, why in self._unpacked.refused.items()
            if hints_at(refused.name, kata) or not module_name(refused.name)
            if why != FOLDER_IS_FULL
        ]
        spare = [each for each in rest if each not in self._told]
        if rivals := self._rivals.get(kata):
            why = f"More than one file could be {file}, so none was graded: {listed(rivals)}."
            work.obstacles[kata] = why
            work.problems.append(why)
            self._told.update(rivals)
        elif kata not in self._assigned:
            return
        elif refusals and not entry:
            work.obstacles[kata] = refusals[0]
        elif (likely := self._kata_files.may_hold(kata, spare)) and not (
            entry and self._kata_files.is_started(entry, kata)
        ):
            lack = f"{file} is not started" if entry else f"There is no {file}"
            work.problems.append(f"{lack}, but the work may be in {listed(likely)}.")
            self._told.update(likely)


def _within(homes: list[Parts], entries: list[Entry]) -> dict[str, Entry]:
    """The entries that are in any of these folders, by their paths there."""
    found: dict[str, Entry] = {}
    for home in homes:
        for entry in entries:
            path = "/".join(entry.parts[len(home) :])
            # On Windows, a colon or a backslash could lead out of the folder.
            if path and entry.parts[: len(home)] == home and not {":", "\\"} & set(path):
                found.setdefault(path, entry)
    return found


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
