"""A workspace: a code folder with tasks, suites, and `.kata/` for progress and history."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from itertools import pairwise
from pathlib import Path
from typing import Self

from katas.files.errors import FileError, UsageError
from katas.files.writing import write_bytes
from katas.learning.drafts import clear_drafts
from katas.learning.history import Event, History, Version
from katas.learning.own_course import remembered_course
from katas.learning.state import State
from katas.pack.course import Course, Kata

DEFAULT_NAME = "workspace"


class Workspace:
    """With no `course` given, it has the one that it was made for."""

    keeps_versions = True

    def __init__(self, path: Path, course: Course | None = None) -> None:
        self.path = path.resolve()
        self.state_file = self.path / State.FILE
        State.read(self.state_file)  # A newer format is refused before anything is written.
        self.course = course or remembered_course(self.path)
        clear_drafts(self.path, self.course)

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
        """The state, read afresh and saved afterwards, since another `kata` may be running.

        Nothing in it is precious, so nothing stops if it cannot be saved.
        """
        state = self.state()
        yield state
        with suppress(FileError, OSError):
            if state != State.read(self.state_file):
                state.write(self.state_file)

    def move_to(self, kata: Kata) -> None:
        """Make this the current kata. Edits to others are kept, and so no longer count as new."""
        for other, content in self._edits().items():
            if other != kata:
                with suppress(FileError, OSError):  # A check says so if nothing can be written.
                    self.history(other.name).keep(content, "found")
        with self.changing_state() as state:
            state.current = kata.name

    def last_edited(self) -> Kata | None:
        """Of the katas that were changed since they were last checked, the latest."""
        return max(self._edits(), key=lambda kata: self.file(kata).stat().st_mtime_ns, default=None)

    def _edits(self) -> dict[Kata, bytes]:
        edits = {}
        for kata in self.course:
            with suppress(OSError):
                content, latest = self.content(kata), self.history(kata.name).latest()
                if content is not None and latest and latest.content not in (None, content):
                    edits[kata] = content
        return edits

    def replace(self, kata: Kata, content: bytes, event: Event) -> None:
        self._replace_all({kata: content}, event)

    def _replace_all(self, contents: dict[Kata, bytes], event: Event) -> None:
        """Overwrite learners' files. This is the only place that does, and it keeps both versions.

        No file is touched until all the old ones have been kept. An error says what was changed.
        """
        now = datetime.now(UTC)  # The versions of one reset share it.
        changed: list[str] = []
        try:
            for kata in contents:
                if (before := self.content(kata)) is not None:
                    self.history(kata.name).keep(before, "found")
            for kata, content in contents.items():
                write_bytes(self.file(kata), content)
                changed.append(kata.filename)
                with suppress(FileError, OSError):  # The next check keeps it.
                    self.history(kata.name).keep(content, event, now)
        except (FileError, OSError) as error:
            names = [kata.filename for kata in contents]
            raise FileError(f"{reason(error)} {_what_changed(changed, names)}") from error

    def reset(self, *katas: Kata) -> None:
        self._replace_all({kata: kata.starter.content for kata in katas}, "reset")
        with self.changing_state() as state:
            again = {kata.name for kata in katas}
            state.hints = {k: n for k, n in state.hints.items() if k.split("/")[0] not in again}

    def undo(self, kata: Kata, number: int | None = None) -> Version:
        """Bring back a version: by default, the latest that differs from the file."""
        if number is not None:
            version = self.version(kata, number)
        elif older := self.history(kata.name).other_than(self.content(kata)):
            version = older[-1]
        else:
            raise UsageError(f"{kata.filename} has no other version to go back to.")
        self.replace(kata, self._whole(kata, version), "undo")
        return version

    def undo_reset(self) -> list[Kata]:
        """Bring back what the latest reset replaced, in every kata that it changed."""
        resets = [
            (after.time, kata, before)
            for kata in self.course
            for before, after in pairwise(self.history(kata.name).versions())
            if after.event == "reset"
        ]
        if not resets:
            raise UsageError("There is no reset to undo. `kata undo KATA` goes back one version.")
        latest = max(time for time, _, _ in resets)
        contents = {kata: self._whole(kata, old) for time, kata, old in resets if time == latest}
        self._replace_all(contents, "undo")
        return list(contents)

    def _whole(self, kata: Kata, version: Version) -> bytes:
        """What a version holds, unless it is damaged."""
        history = self.history(kata.name)
        damaged, content = history.damaged(), version.content
        if content is not None and version not in damaged:
            return content
        sound = [each for each in history.other_than(self.content(kata)) if each not in damaged]
        text = (
            f"Version {version.number} of {kata.filename} is damaged: {version.path} cannot be "
            f"read, or is not what was saved. {kata.filename} was not changed."
        )
        if sound:
            text += f" To get the latest whole one: kata undo {kata.name} --to {sound[-1].number}"
        raise UsageError(text)

    def version(self, kata: Kata, number: int) -> Version:
        for version in self.history(kata.name).versions():
            if version.number == number:
                return version
        raise UsageError(
            f"{kata.filename} has no version {number}. `kata history {kata.name}` lists them."
        )


class PlainFolder(Workspace):
    """A code folder that is no workspace. Nothing is written to it, so nothing is remembered."""

    keeps_versions = False

    def __init__(self, path: Path, course: Course) -> None:
        self.path, self.course, self._state = path.resolve(), course, State()

    def state(self) -> State:
        return self._state

    @contextmanager
    def changing_state(self) -> Iterator[State]:
        yield self._state

    def history(self, name: str) -> History:
        raise UsageError(f"{self.path} is no workspace, so it has no earlier versions.")

    def _edits(self) -> dict[Kata, bytes]:
        return {}


def reason(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}.".removeprefix("None: ")
    return str(error)


def _what_changed(changed: list[str], names: list[str]) -> str:
    if changed:
        return f"These files were replaced, and the others were not changed: {', '.join(changed)}."
    return f"{names[0]} was not changed." if len(names) == 1 else "No file was changed."
