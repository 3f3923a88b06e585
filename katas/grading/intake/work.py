"""From one student's files to a code folder, with a note of everything that was put right.

The folder is the student's own, whole, so that the code finds whatever it found on their machine.
Only the katas are moved: each goes to the top, under its proper name.
"""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from katas.files.archive_reading import Entry, RefusedError
from katas.grading.intake.extracts import Extract, extract
from katas.grading.intake.file_names import (
    KataNames,
    hints_at,
    is_notebook,
    is_script,
    without_copy_number,
)
from katas.grading.intake.kata_files import KataFiles
from katas.grading.intake.source_files import Cell
from katas.grading.intake.submission import FOLDERS, Submission, listed
from katas.grading.intake.unpacking import Unpacked
from katas.pack.course import Kata
from katas.pack.folder import CodeFolder

MOST_FOLDER_FILES = 1_000
MOST_FOLDER_BYTES = 20_000_000

FOLDER_IS_FULL = (
    f"is past the limit of {MOST_FOLDER_FILES:,} files and {MOST_FOLDER_BYTES // 10**6} MB "
    "beside the code, so the code cannot read it"
)
NO_CODE = CodeFolder(Path(os.devnull))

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
    held: str = ""  # Why it can have no mark.
    doubts: dict[Kata, str] = field(default_factory=dict)  # Why a kata that fails can have none.
    extracts: dict[str, Extract] = field(default_factory=dict)  # By their paths in the folder.
    code: dict[str, str] = field(default_factory=dict)  # To read, by the student's own paths.
    origins: dict[str, Entry] = field(default_factory=dict)  # Of the files, by the same paths.
    graded: set[str] = field(default_factory=set)  # The modules that the mark depends on.
    notes: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)  # Notes of what could not be put right.
    used: list[str] = field(default_factory=list)
    unused: list[str] = field(default_factory=list)
    time_of: Callable[[list[Entry]], datetime | None] = lambda files: None  # Their handing in.
    folder: CodeFolder = NO_CODE  # The modules among the files. It is on no disk.


class WorkBuilder:
    def __init__(self, unpacked: Unpacked, assigned: tuple[Kata, ...], student: Submission) -> None:
        self._unpacked = unpacked
        self._student = student
        self._assigned = assigned
        self._course = assigned[0].course
        self._names = KataNames(self._course)
        self._kata_files = KataFiles(unpacked, self._names)
        self._work = Work(notes=list(unpacked.notes))
        self._origins = self._work.origins
        self._rivals: dict[Kata, list[Entry]] = {}

    def build(self) -> Work:
        # A kata that was not set may still be imported by one that was.
        for kata in sorted(self._course, key=lambda kata: kata not in self._assigned):
            match self._kata_files.meant_as(kata, is_set=kata in self._assigned):
                case [entry]:
                    self._add(kata.filename, entry)
                case rivals:
                    self._rivals[kata] = rivals
        self._extract_katas()
        self._add_the_rest_of_the_folder()
        modules = {
            path.removesuffix(".py").replace("/", "."): content
            for path, content in self._work.files.items()
            if path.endswith(".py") and path.count(".") == 1
        }
        self._work.folder = CodeFolder(NO_CODE.path, modules)
        self._account_for_every_file()
        self._work.held = self._student.held or self._why_held()
        return self._work

    def _add(self, path: str, entry: Entry) -> None:
        files = self._work.files
        try:
            if not path.endswith(".py"):
                if sum(map(len, files.values())) + entry.size > MOST_FOLDER_BYTES:
                    raise RefusedError(FOLDER_IS_FULL)
                files[path], self._origins[path] = entry.read(MOST_FOLDER_BYTES), entry
            elif code := self._kata_files.code(entry):
                files[path], self._origins[path] = code.source.content, entry
        except RefusedError as error:
            self._unpacked.refused[entry] = str(error)

    def _extract_katas(self) -> None:
        """Each gets only its own part of a notebook, or of a file that holds several katas."""
        chosen, cells_of = list(self._origins.values()), dict[Kata, list[Cell]]()
        for kata in (kata for kata in self._assigned if kata.filename in self._origins):
            entry = self._origins[kata.filename]
            cells = self._kata_files.read[entry].cells
            try:
                if is_notebook(entry.name) or chosen.count(entry) > 1:
                    found = extract(kata, entry.name, cells, cells_of)
                    self._work.extracts[kata.filename] = found
                    self._work.files[kata.filename] = "\n".join(found.lines).encode()
            except RefusedError as error:
                self._unpacked.refused[entry] = str(error)
                self._work.files[kata.filename] = b""
            if kata.solution:
                cells_of[kata] = cells

    def _add_the_rest_of_the_folder(self) -> None:
        """Everything beside a kata or below it. Katas in several folders get those as one."""
        katas = {entry: Path(path).stem for path, entry in reversed(self._origins.items())}
        beside: dict[str, Entry] = {}
        for home in dict.fromkeys(entry.parts[:-1] for entry in self._origins.values()):
            beside = self._unpacked.within(home) | beside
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

    def _account_for_every_file(self) -> None:
        work, unpacked, read = self._work, self._unpacked, self._kata_files.read
        imported = {n: code for k in self._assigned for n, code in work.folder.contents(k).items()}
        paths = [f"{n.replace('.', '/')}.py" for n, code in imported.items() if code is not None]
        # A worked solution stands in for a kata that was not set, so no mark depends on its file.
        not_set = {k.filename for k in self._course if k.solution and k not in self._assigned}
        work.graded = set(paths) - not_set
        code = b"".join(work.files[path] for path in paths)
        paths += [path for path in self._origins if not is_script(path) and _is_named(path, code)]
        origins = {path: self._origins[path] for path in paths if path in self._origins}
        used = dict.fromkeys(origins.values())
        rest = [
            entry for entry in unpacked.files if entry not in used and entry not in unpacked.refused
        ]
        unread = [
            f"{listed([entry])} {why}"
            for entry, why in unpacked.refused.items()
            if why != FOLDER_IS_FULL or _is_named(entry.name, code)
        ]
        spare = [entry for entry in rest if self._names.may_be_misnamed(entry.name)]
        work.doubts = {k: why for k in self._assigned if (why := self._doubt(k, spare, unread))}
        work.notes += dict.fromkeys(self._notes(origins, rest))
        if not (unpacked.files or unpacked.refused):
            work.problems.append("Nothing was handed in.")
        work.used = list(map(str, used))
        others = map(str, (*rest, *unpacked.refused, *unpacked.left_out))
        work.unused = [path for path in others if path not in work.used]
        work.code = {str(entry): read[entry].text for entry in read if entry in used or work.doubts}

    def _notes(self, origins: dict[str, Entry], rest: list[Entry]) -> Iterator[str]:
        for path, entry in origins.items():
            if entry.name != Path(path).name:
                yield f"Read {entry.name} as {Path(path).name}."
            if (code := self._kata_files.read.get(entry)) and code.note:
                yield code.note
        # A kata that was not set is no surprise, so it gets no note.
        not_set = {kata.filename for kata in self._course if kata not in self._assigned}
        homes = {"/".join(entry.parts[:-1]) for path, entry in origins.items() if "/" not in path}
        lists: dict[str, Sequence[object]] = {
            "Refused:": [f"{listed([e])} {why}" for e, why in self._unpacked.refused.items()],
            "Not used:": sorted(
                (e for e in rest if e.name not in not_set), key=lambda e: len(e.parts)
            ),
            "Left out as clutter:": self._unpacked.left_out,
            "Found the work inside": sorted(homes - {"", f"{self._student.name}.zip"}),
        }
        yield from (f"{title} {listed(names)}." for title, names in lists.items() if names)

    def _doubt(self, kata: Kata, spare: list[Entry], unread: list[str]) -> str:
        """Why the kata may have been handed in with more, or better, than can be graded."""
        needed = [
            k for k in kata.earlier if not k.solution and k.name in self._work.folder.contents(kata)
        ]
        for each in (kata, *needed):
            if rivals := self._rivals.get(each):
                return f"More than one file could be {each.filename}: {listed(rivals)}."
        if unread:
            return f"Not all of the work could be read: {listed(unread, '; ')}."
        file, entry = kata.filename, self._origins.get(kata.filename)
        likely = self._kata_files.may_hold(kata, spare)
        if likely and not (entry and self._kata_files.is_started(entry, kata)):
            lack = f"{file} is not started" if entry else f"There is no {file}"
            return f"{lack}, but the work may be in {listed(likely)}."
        if entry and (others := self._kata_files.other_versions(kata, entry)):
            return f"{entry} does not pass, and there is other code for it in {listed(others)}."
        if file in self._work.extracts and (cells := self._work.extracts[file].may_be_trials):
            return f"{entry} does not pass, but code cell {min(cells)} changes what the kata uses."
        if not any(each.filename in self._origins for each in self._assigned):
            paths = (*map(str, self._unpacked.files), *self._unpacked.left_out)
            named = (path for path in paths if hints_at(path, kata) and "test" not in path)
            if found := listed(spare or named):
                return f"There is no {file}, but the work may be in {found}."
        return ""

    def _why_held(self) -> str:
        student, unpacked = self._student, self._unpacked
        for kata in self._assigned if student.is_plain_folder else ():
            if people := self._kata_files.people_with(kata, student.name):
                return (
                    f"{student.name} may be a section: it holds work in {listed(sorted(people))}. "
                    "If so, give each section to `kata grade` as a path of its own. "
                    "If not, delete the work that is not meant."
                )
        if student.system not in ("", FOLDERS) and not (unpacked.files or unpacked.refused):
            return f"They handed something in on {student.system}, but the download has no file."
        return ""


def _is_named(path: str, code: bytes) -> bool:
    name = Path(path).name.removesuffix(".py").encode(errors="replace")
    return name in code and bool(re.search(rb"(?<!\w)%s(?!\w)" % re.escape(name), code))
