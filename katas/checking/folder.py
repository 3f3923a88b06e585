"""A code folder: a flat folder of modules, one a kata."""

import errno
import sys
from functools import cache, cached_property
from pathlib import Path

from katas.checking.catalog import Kata, course
from katas.checking.source import MOST_BYTES, Source
from katas.errors import UsageError


@cache
def packaged(path: Path) -> Source:
    """A starter or a worked solution."""
    return Source(path, path.read_bytes())


class CodeFolder:
    """A snapshot of a folder: each file is read at most once.

    So the code that is checked is exactly the code that goes into the history, however fast the
    learner saves. `contents` gives modules that have been read already, None for a missing one.
    """

    def __init__(self, path: Path, contents: dict[str, bytes | None] | None = None) -> None:
        self.path = path.absolute()
        self.read = {
            name: None if content is None else Source(self.path / f"{name}.py", content)
            for name, content in (contents or {}).items()
        }

    def source(self, name: str) -> Source | None:
        """The module of this name, if there is one. The standard library's names are taken."""
        if name in sys.stdlib_module_names:
            return None
        if name not in self.read:
            self.read[name] = self._open(self.path / f"{name}.py")
        return self.read[name]

    def contents(self, kata: Kata) -> dict[str, bytes | None]:
        """Every module that checking `kata` may import: its own, and through any stand-in."""
        stand_ins = {earlier.name: earlier.solution for earlier in course() if earlier < kata}
        found: dict[str, bytes | None] = {}
        waiting = {kata.name}
        while waiting:
            name = waiting.pop()
            source = self.source(name)
            found[name] = source.content if source else None
            if source:
                waiting |= source.imports
            if name in stand_ins:
                waiting |= packaged(stand_ins[name]).imports
            waiting -= found.keys()
        return found

    def earlier_katas(self, kata: Kata) -> list[Kata]:
        """The earlier katas that `kata` imports, directly or not."""
        imported = self.contents(kata)
        return [earlier for earlier in course() if earlier < kata and earlier.name in imported]

    @cached_property
    def notes(self) -> tuple[str, ...]:
        """Warnings about the folder as a whole."""
        names = sorted(p.stem for p in self.path.glob("*.py") if p.stem in sys.stdlib_module_names)
        return tuple(
            f"{name}.py hides Python's own `{name}` module when you run a file in this folder "
            "yourself. It was left out of this check. Give it another name."
            for name in names[:1]
        )

    @staticmethod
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
