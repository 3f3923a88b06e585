"""From one student's files to a code folder, with a note of everything that was put right.

The folder is the student's own, whole, so that the code finds whatever it found on their machine.
Only the katas are moved: each goes to the top, under its proper name.
"""

import os
import re
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from katas.files.archive_reading import Entry, RefusedError
from katas.grading.intake.clutter import Parts
from katas.grading.intake.extracts import Extract, extract
from katas.grading.intake.file_names import KataNames, module_name, without_copy_number
from katas.grading.intake.kata_files import KataFiles
from katas.grading.intake.notebooks import Cell
from katas.grading.intake.source_files import SourceFiles, text_of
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
    graded: list[Entry] = field(default_factory=list)  # The files that the mark depends on.
    notes: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)  # Notes of what could not be put right.
    used: list[str] = field(default_factory=list)
    unused: list[str] = field(default_factory=list)
    time: datetime | None = None  # When it was handed in.
    folder: CodeFolder = field(init=False)  # The modules among the files. It is on no disk.


def prepare_work(unpacked: Unpacked, assigned: tuple[Kata, ...], student: Submission) -> Work:
    return _Builder(unpacked, assigned, student).build()


class _Builder:
    def __init__(self, unpacked: Unpacked, assigned: tuple[Kata, ...], student: Submission) -> None:
        self._unpacked = unpacked
        self._student = student
        self._assigned = assigned
        self._course = assigned[0].course
        self._sources = SourceFiles()
        self._names = KataNames(self._course)
        self._kata_files = KataFiles(unpacked, self._names, self._sources)
        self._work = Work(notes=list(unpacked.notes))
        self._origins: dict[str, Entry] = {}  # Of the files in the folder, by their paths there.
        self._rivals: dict[Kata, list[Entry]] = {}
        self._told: set[Entry] = set()  # Not used, and a note says why.

    def build(self) -> Work:
        # A kata that was not set may still be imported by one that was.
        for kata in sorted(self._course, key=lambda kata: kata not in self._assigned):
            match self._kata_files.meant_as(kata, is_set=kata in self._assigned):
                case [entry]:
                    self._add(kata.filename, entry)
                case rivals:
                    self._rivals[kata] = rivals
        self._extract_katas()
        homes = list(dict.fromkeys(entry.parts[:-1] for entry in self._origins.values()))
        self._add_the_rest_of_the_folder(_within(homes, self._unpacked))
        modules = {
            path.removesuffix(".py").replace("/", "."): content
            for path, content in self._work.files.items()
            if path.endswith(".py") and path.count(".") == 1
        }
        self._work.folder = CodeFolder(Path(os.devnull), modules)
        self._account_for_every_file()
        self._work.held = self._student.held or self._why_held()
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

    def _extract_katas(self) -> None:
        """Each gets only its own part of a notebook, or of a file that holds several katas."""
        chosen, cells_of = list(self._origins.values()), dict[Kata, list[Cell]]()
        for kata in self._assigned:
            if entry := self._origins.get(kata.filename):
                text = text_of(self._sources.sources[entry])
                cells = self._sources.notebooks.get(entry, [Cell(text)])
                if entry in self._sources.notebooks or chosen.count(entry) > 1:
                    try:
                        found = extract(kata, entry.name, cells, cells_of)
                        self._work.extracts[kata.filename] = found
                        self._work.files[kata.filename] = "\n".join(found.lines).encode()
                    except RefusedError as error:
                        self._unpacked.refused[entry] = str(error)
                if kata.solution:
                    cells_of[kata] = cells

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

    def _account_for_every_file(self) -> None:
        work, unpacked = self._work, self._unpacked
        imported = {n: code for k in self._assigned for n, code in work.folder.contents(k).items()}
        modules = [f"{n.replace('.', '/')}.py" for n, code in imported.items() if code is not None]
        code = b"".join(work.files[path] for path in modules)
        data = [path for path in self._origins if not module_name(path) and _is_named(path, code)]
        used = self._note_what_is_used([*modules, *data])
        rest = [e for e in unpacked.files if e not in used and e not in unpacked.refused]
        refusals = {e: f"{listed([e])} {why}" for e, why in unpacked.refused.items()}
        if refusals:
            work.notes.append(f"Refused: {listed(refusals.values(), '; ')}.")
        unread = [
            refusal
            for entry, refusal in refusals.items()
            if unpacked.refused[entry] != FOLDER_IS_FULL or _is_named(entry.name, code)
        ]
        for kata in self._assigned:
            if doubt := self._doubt(kata, rest, unread):
                work.doubts[kata] = doubt
        self._note_what_is_not_used(rest)
        if unpacked.left_out:
            work.notes.append(f"Left out as clutter: {listed(unpacked.left_out)}.")
        homes = {"/".join(e.parts[:-1]) for e, path in used.items() if "/" not in path}
        if nested := sorted(homes - {"", f"{self._student.name}.zip"}):
            work.notes.append(f"Found the work inside {listed(nested)}.")
        if not (unpacked.files or refusals):
            work.problems.append("Nothing was handed in.")
        work.used = list(map(str, used))
        others = map(str, (*rest, *unpacked.refused, *unpacked.left_out))
        work.unused = [path for path in others if path not in work.used]
        # A worked solution stands in for these, so a mark does not depend on them.
        not_set = {k.filename for k in self._course if k.solution and k not in self._assigned}
        work.graded = [entry for entry, path in used.items() if path not in not_set]
        sources = self._sources.sources
        work.code = {str(e): text_of(sources[e]) for e in sources if e in used or e in self._told}

    def _note_what_is_used(self, paths: list[str]) -> dict[Entry, str]:
        used: dict[Entry, str] = {}
        for path in paths:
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
        if odd := [e for e in rest if e not in self._told and e.name not in other_katas]:
            self._work.notes.append(f"Not used: {listed(sorted(odd, key=lambda e: len(e.parts)))}.")

    def _doubt(self, kata: Kata, rest: list[Entry], unread: list[str]) -> str:
        """Why the kata may have been handed in with more, or better, than can be graded."""
        file, entry = kata.filename, self._origins.get(kata.filename)
        imported = self._work.folder.contents(kata)
        for each in [kata, *(k for k in kata.earlier if k.name in imported and not k.solution)]:
            if rivals := self._rivals.get(each):
                self._told.update(rivals)
                return f"More than one file could be {each.filename}: {listed(rivals)}."
        if unread:
            return f"Not all of the work could be read: {listed(unread, '; ')}."
        is_started = entry and self._kata_files.is_started(entry, kata)
        if not is_started and (likely := self._kata_files.may_hold(kata, rest)):
            self._told.update(likely)
            lack = f"{file} is not started" if entry else f"There is no {file}"
            return f"{lack}, but the work may be in {listed(likely)}."
        if not self._origins and (odd := [e for e in rest if self._names.may_be_misnamed(e.name)]):
            return f"None of the files is a kata, but the work may be in {listed(odd)}."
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


def _within(homes: list[Parts], unpacked: Unpacked) -> dict[str, Entry]:
    """What is in any of these folders, by its path there. An archive there stays one file."""
    found: dict[str, Entry] = {}
    for home in homes:
        entries = [e for e in (*unpacked.sealed, *unpacked.files) if e.parts[: len(home)] == home]
        archives = tuple(
            f"{entry}/" for entry in entries if entry.is_archive and entry.parts != home
        )
        for entry in entries:
            path = "/".join(entry.parts[len(home) :])
            # On Windows, a colon or a backslash could lead out of the folder.
            if path and not str(entry).startswith(archives) and not {":", "\\"} & set(path):
                found.setdefault(path, entry)
    return found
