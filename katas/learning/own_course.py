"""How a workspace remembers a course that is not the built-in one.

It keeps the course's handout in `.course/`, so it works when the download has been deleted and on
any machine that it is copied to, and never holds a solution that was not released. Where the course
came from is in the state, for `kata update`. An author's own pack is used where it is, whole.
"""

import shutil
from contextlib import suppress
from pathlib import Path

from katas.files.errors import UsageError
from katas.learning.state import State
from katas.pack import settings
from katas.pack.course import Course, Kata, built_in_course, is_pack, load_course
from katas.pack.handout import write_handout

COPY = ".course"


def remembered_course(workspace: Path) -> Course:
    """The course that this folder's code is checked by."""
    origin = _origin(workspace)
    if origin and is_pack(origin) and not settings.read_settings(origin / settings.FILE).handout:
        return load_course(origin)
    return _copy(workspace) or newest_course(workspace)


def newest_course(workspace: Path) -> Course:
    """The course as it is now, in the place that it came from."""
    if not _has_its_own(workspace):
        return built_in_course()
    origin = _origin(workspace)
    if origin is None or not is_pack(origin):
        gone = f"The course is no longer in {origin}. " if origin else ""
        raise UsageError(f"{gone}Say where your course's handout is: kata update --course DIR")
    return load_course(origin)


def keep_a_copy(workspace: Path, course: Course) -> list[Kata]:
    """Returns the katas whose worked solutions are new in it."""
    if (workspace / COPY).exists() and _copy(workspace) is None:
        shutil.rmtree(workspace / COPY)
    changed = write_handout(course, workspace / COPY)
    return [kata for kata in course if f"solutions/{kata.filename}" in changed]


def refuse_another_course(workspace: Path, course: Course) -> None:
    """A newer edition may have any title and any folder, but it has some of the same katas."""
    own = _copy(workspace) if _has_its_own(workspace) else built_in_course()
    if own is None:
        return
    if own.is_built_in != course.is_built_in or not any(own.named(kata.name) for kata in course):
        raise UsageError(
            f'{workspace} is a workspace for "{own.title}", and {course.path} is another course. '
            "Give it a new folder: kata init NEW_FOLDER --course DIR"
        )


def _has_its_own(workspace: Path) -> bool:
    return (workspace / COPY).exists() or _origin(workspace) is not None


def _copy(workspace: Path) -> Course | None:
    """None if it is missing or damaged."""
    with suppress(UsageError):
        return load_course(workspace / COPY)
    return None


def _origin(workspace: Path) -> Path | None:
    state = State.read(workspace / State.FILE)
    return Path(state.course) if state and state.course else None
