"""A workspace: a code folder with tasks, suites, and `.kata/` for progress and history."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Self

from katas.errors import UsageError
from katas.learning.history import Event, History, Version
from katas.learning.own_course import remembered_course
from katas.learning.state import State
from katas.pack.course import Course, Kata
from reference_engine.errors import FileError
from reference_engine.files import write_bytes

DEFAULT_NAME = "workspace"


class Workspace:
    """With no `course` given, it has the one that it was made for."""

    def __init__(self, path: Path, course: Course | None = None) -> None:
        self.path = path.resolve()
        self.state_file = self.path / State.FILE
        State.read(self.state_file)  # A newer format is refused before anything is written.
        self.course = course or remembered_course(self.path)

    @classmethod
    def at(cls, path: Path, course: Course | None = None) -> Self | None:
        """The workspace in exactly this folder. It is still one if `.kata/` was deleted."""
        try:
            settings = path / "pytest.ini"
            found = (path / ".kata").is_dir() or (
                settings.is_file()
                and (path / "tasks").is_dir()
                and b"code_folder = ." in settings.read_bytes()
            )
        except OSError:
            return None
        return cls(path, course) if found else None

    @classmethod
    def near(cls, path: Path, course: Course | None = None) -> Self | None:
        """The workspace that this folder is in, or else the one just inside it."""
        for folder in (path, *path.parents, path / DEFAULT_NAME):
            if workspace := cls.at(folder, course):
                return workspace
        inside = sorted(state.parent for state in path.glob("*/.kata"))
        if len(inside) > 1:
            names = ", ".join(folder.name for folder in inside[:5])
            raise UsageError(f"There are several workspaces here ({names}). Go into one of them.")
        return cls.at(inside[0], course) if inside else None

    def file(self, kata: Kata) -> Path:
        return self.path / kata.filename

    def content(self, kata: Kata) -> bytes | None:
        try:
            return self.file(kata).read_bytes()
        except FileNotFoundError:
            return None

    def history(self, name: str) -> History:
        return History(self.path / ".kata" / "history" / name)

    def state(self) -> State:
        return State.read(self.state_file) or State()

    @contextmanager
    def changing_state(self) -> Iterator[State]:
        """The state, read afresh and saved afterwards, since another `kata` may be running."""
        state = self.state()
        yield state
        if state != State.read(self.state_file):
            state.write(self.state_file)

    def move_to(self, kata: Kata) -> None:
        """Make this the current kata. Edits to others are kept, and so no longer count as new."""
        with suppress(FileError, OSError):  # A check says so if nothing can be written.
            for other, content in self._edits().items():
                if other != kata:
                    self.history(other.name).keep(content, "found")
            with self.changing_state() as state:
                state.current = kata.name

    def last_edited(self) -> Kata | None:
        """Of the katas that were changed since they were last checked, the latest."""
        return max(self._edits(), key=lambda kata: self.file(kata).stat().st_mtime_ns, default=None)

    def _edits(self) -> dict[Kata, bytes]:
        edits = {}
        for kata in self.course:
            content, latest = self.content(kata), self.history(kata.name).latest()
            if content is not None and latest and content != latest.content:
                edits[kata] = content
        return edits

    def replace(self, kata: Kata, content: bytes, event: Event) -> None:
        """Overwrite a learner's file. This is the only place that does, and it keeps both."""
        history = self.history(kata.name)
        if (before := self.content(kata)) is not None:
            history.keep(before, "found")
        write_bytes(self.file(kata), content)
        history.keep(content, event)

    def reset(self, kata: Kata) -> None:
        self.replace(kata, kata.starter.content, "reset")

    def undo(self, kata: Kata, number: int | None = None) -> Version:
        """Bring back a version: by default, the latest that differs from the file."""
        if number is None:
            now = self.content(kata)
            older = reversed(self.history(kata.name).versions())
            version = next((version for version in older if version.content != now), None)
            if version is None:
                raise UsageError(f"{kata.filename} has no other version to go back to.")
        else:
            version = self.version(kata, number)
        self.replace(kata, version.content, "undo")
        return version

    def version(self, kata: Kata, number: int) -> Version:
        for version in self.history(kata.name).versions():
            if version.number == number:
                return version
        raise UsageError(
            f"{kata.filename} has no version {number}. `kata history {kata.name}` lists them."
        )
