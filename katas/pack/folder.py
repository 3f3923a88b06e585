"""A code folder: one module a kata, and whatever else its author keeps there."""

import errno
import os
import sys
import zlib
from collections.abc import Iterable, Mapping
from functools import cached_property
from pathlib import Path

from katas.files.errors import UsageError
from katas.pack.course import Kata
from katas.pack.source import MOST_BYTES, Source

Contents = dict[str, bytes | None]  # By module, such as `mylib.values`. None if there is no file.


class CodeFolder:
    """A snapshot of a folder: each file is read at most once.

    So the code that is checked is exactly the code that goes into the history, however fast the
    learner saves. `contents` gives the modules that have been read already.
    """

    def __init__(self, path: Path, contents: Mapping[str, bytes | None] | None = None) -> None:
        self.path = path.absolute()
        self.read = {
            name: None if content is None else Source(self.file(name), content)
            for name, content in (contents or {}).items()
        }

    def __reduce__(self) -> tuple[type["CodeFolder"], tuple[Path, Contents]]:
        """A worker is sent the files as they were read, whatever has been saved since."""
        return CodeFolder, (self.path, {n: s.content if s else None for n, s in self.read.items()})

    def file(self, module: str) -> Path:
        """Where a module is kept. A package's own file is the module `package.__init__`."""
        return self.path / f"{module.replace('.', '/')}.py"

    def source(self, module: str) -> Source | None:
        """The module of this name, if there is one. The standard library's names are taken."""
        if module.partition(".")[0] in sys.stdlib_module_names:
            return None
        if module not in self.read:
            self.read[module] = _open(self.file(module))
        return self.read[module]

    def contents(self, kata: Kata) -> Contents:
        """Every module that checking `kata` may import: its own, and through any stand-in."""
        stand_ins = {earlier.name: earlier.solution for earlier in kata.earlier}
        found: Contents = {}
        waiting = {kata.name}
        while waiting:
            name = waiting.pop()
            source = self.source(name)
            found[name] = source.content if source else None
            for each in filter(None, (source, stand_ins.get(name))):
                waiting |= self._imported_by(each, package=name.rpartition(".")[0])
            waiting -= found.keys()
        return found

    def with_own_tests(self, kata: Kata) -> Contents:
        """The learner's tests of `kata`, and the helpers that they import, but no kata's file."""
        tests = self.source(kata.own_tests)
        content = tests.content if tests else None
        known = {name: each.content if each else None for name, each in self.read.items()}
        known |= dict.fromkeys(each.name for each in kata.earlier) | {kata.name: content}
        found = CodeFolder(self.path, known).contents(kata) | {kata.own_tests: content}
        return {name: each for name, each in found.items() if name != kata.name}

    def checksum(self, files: Iterable[str]) -> int:
        """Of these files and folders as they are now, and of the names of any data beside them,
        since code may ask whether a file is there without opening it."""
        states = [_state_of(self.path / name) for name in ("", *files)]
        return zlib.crc32(repr(states).encode())

    @cached_property
    def notes(self) -> tuple[str, ...]:
        """Warnings about the folder as a whole."""
        names = sorted(p.stem for p in self.path.glob("*.py") if p.stem in sys.stdlib_module_names)
        return tuple(
            f"{name}.py hides Python's own `{name}` module when you run a file in this folder "
            "yourself. It was left out of this check. Give it another name."
            for name in names[:1]
        )

    def _imported_by(self, source: Source, package: str) -> set[str]:
        """The first part of each name that `source` imports, and the files along the rest."""
        modules = set()
        for dotted in source.imported_names(package):
            name, *rest = dotted.split(".")
            modules.add(name)
            for part in rest if self.source(name) is None else ():  # It may be a package.
                own_file, name = f"{name}.__init__", f"{name}.{part}"
                modules.update(filter(self.source, (own_file, name, f"{name}.__init__")))
        return modules


def _state_of(path: Path) -> object:
    try:
        if path.is_dir():  # Editors keep drafts and backups beside the file that is open.
            names = (name for name in os.listdir(path) if not name.startswith((".", "#", "__")))  # noqa: PTH208
            return sorted(name for name in names if not name.endswith((".py", "~")))
        if not path.is_file():
            return None
        status = path.stat()
        return zlib.crc32(path.read_bytes()) if status.st_size < MOST_BYTES else status.st_mtime_ns
    except OSError:
        return None


def _open(path: Path) -> Source | None:
    try:
        if not path.is_file():
            return None
        with path.open("rb") as file:
            return Source(path, file.read(MOST_BYTES + 1))
    except FileNotFoundError:
        return None  # An editor is replacing it right now.
    except OSError as error:
        if error.errno == errno.ENAMETOOLONG:  # An import can name what no file could.
            return None
        raise UsageError(f"Cannot read {path}: {error.strerror}.") from None
