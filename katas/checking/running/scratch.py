"""A scratch copy of a code folder, so that no run can change the learner's own files."""

import os
import shutil
import sys
import tempfile
import weakref
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import lru_cache
from pathlib import Path

from katas.pack.program import Program

# So much is copied at once. Any other file is copied when the code opens it.
MOST_FILES, MOST_BYTES = 1_000, 20_000_000
NOT_COPIED = {"__pycache__", "node_modules"}
VARIABLES = ("HOME", "USERPROFILE", "TMPDIR")
NEVER_LOOK = {
    *("__future__", "collections", "copy", "csv", "dataclasses", "enum", "fractions", "functools"),
    *("itertools", "json", "math", "random", "re", "statistics", "string", "typing"),
}
PREFIX = "katas-scratch-"

# Each thread has its own, since a copy is deleted by whichever one collects the garbage.
is_our_doing = ContextVar("is_our_doing", default=False)


@contextmanager
def _as_our_doing() -> Iterator[None]:
    before = is_our_doing.set(True)
    try:
        yield
    finally:
        is_our_doing.reset(before)


unwatched = _as_our_doing()  # What we do with files ourselves is not the code's doing.


class Scratch:
    """The copy is in `path`, with the kata's own files, and is deleted along with this object.

    `opened` and `changed` hold paths from `path`, as whoever watches the code has noted them.
    If it `is_for_helpers`, the tests use no files, so copying can wait until the code opens one.
    """

    @unwatched
    def __init__(self, program: Program, *, is_for_helpers: bool = False) -> None:
        beside = tempfile.gettempdir().partition(PREFIX)[0]  # And not inside one that is in use.
        self.root = Path(os.path.realpath(tempfile.mkdtemp(prefix=PREFIX, dir=beside)))
        weakref.finalize(self, _remove, self.root)
        self.path, self.temporary = self.root / "code", self.root / "tmp"
        self.is_for_helpers = is_for_helpers
        self.opened: set[str] = set()
        self.changed: set[str] = set()
        self._original = folder = program.folder.path
        self._in_memory = {
            os.path.relpath(source.path, folder): source.content
            for source in program.folder.read.values()
            if source
        }
        if program.kata.folder != folder:
            self._in_memory |= {os.path.normpath(n): data for n, data in program.kata.files.items()}
        self.path.mkdir()
        self.temporary.mkdir()
        self._copied: set[str] | None = None
        # Python tells of every file that is opened, but not of one that is only asked after.
        others = {name for name, code in program.contents.items() if code is None}
        if not (is_for_helpers and others <= NEVER_LOOK | {k.name for k in program.kata.course}):
            self._fill()

    @contextmanager
    def in_place(self) -> Iterator[None]:
        """Make it the working folder and the home folder."""
        before = Path.cwd(), tempfile.tempdir, sys.dont_write_bytecode
        variables = {name: os.environ.get(name) for name in VARIABLES}
        os.chdir(self.path)
        os.environ.update(dict.fromkeys(VARIABLES, str(self.temporary)))
        tempfile.tempdir, sys.dont_write_bytecode = str(self.temporary), True
        try:
            yield
        finally:
            folder, tempfile.tempdir, sys.dont_write_bytecode = before
            os.chdir(folder)
            for name, value in variables.items():
                os.environ.pop(name, None)
                os.environ.update({} if value is None else {name: value})

    def note(self, path: str, *, changing: bool) -> bool:
        """The code is about to use a file. Returns whether that is inside the copy."""
        if not f"{path}{os.sep}".startswith(f"{self.root}{os.sep}"):
            return False
        name = os.path.relpath(path, self.path)
        if changing:
            self.changed.add(name)
        if not name.startswith(os.pardir):
            self.opened.add(name)
            if name not in (copied := self._fill()):
                copied.add(name)
                self._copy(name)
        return True

    @unwatched
    def restore(self) -> None:
        """Undo what the code has changed."""
        changed, self.changed = self.changed, set()
        for name in changed - {os.curdir, os.pardir}:
            _remove(self.path / name)
            for copied in self._copied or ():
                if copied == name or copied.startswith(f"{name}{os.sep}"):
                    self._copy(copied)
        if changed:
            self.temporary.mkdir(exist_ok=True)

    @unwatched
    def _fill(self) -> set[str]:
        if self._copied is None:
            self._copied = {*self._in_memory, *_files_to_copy(self._original)}
            for name in self._copied:
                self._copy(name)
        return self._copied

    @unwatched
    def _copy(self, name: str) -> None:
        original, copy = self._original / name, self.path / name
        with suppress(FileNotFoundError, PermissionError, FileExistsError, NotADirectoryError):
            if name in self._in_memory or original.is_file():
                copy.parent.mkdir(parents=True, exist_ok=True)
                if name in self._in_memory:
                    copy.write_bytes(self._in_memory[name])
                else:
                    shutil.copyfile(original, copy)
            elif original.is_dir():
                copy.mkdir(parents=True, exist_ok=True)


def spare_scratch(program: Program, *, is_for_helpers: bool) -> Scratch:
    """One to run a case again in, as good as new. Making another each time would be slow."""
    (scratch := _spare(program, is_for_helpers=is_for_helpers)).restore()
    return scratch


_spare = lru_cache(maxsize=4)(Scratch)


def _files_to_copy(folder: Path) -> Iterator[str]:
    """Those nearest the top first, leaving out hidden folders and virtual environments."""
    waiting, count, size = [""], 0, 0
    for inner in waiting:
        with suppress(OSError):
            for entry in sorted(os.scandir(folder / inner), key=lambda entry: entry.name):
                name = inner + entry.name
                if (count := count + 1) > MOST_FILES:
                    return
                if entry.is_dir():
                    is_theirs = entry.name not in NOT_COPIED and not entry.name.startswith(".")
                    if is_theirs and not (folder / name / "pyvenv.cfg").exists():
                        waiting.append(name + os.sep)
                        yield name
                elif entry.is_file() and size + entry.stat().st_size <= MOST_BYTES:
                    size += entry.stat().st_size
                    yield name


@unwatched
def _remove(path: Path) -> None:
    with suppress(OSError, RecursionError):
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path, ignore_errors=True)
        else:
            path.unlink()
