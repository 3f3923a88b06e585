"""How a workspace remembers a course that is not the built-in one.

It keeps the course's handout in `.course/`, so it works when the download has been deleted and on
any machine that it is copied to, and never holds a solution that was not released. Where the course
came from is in the state, for `kata update`. An author's own pack is used where it is, whole.
"""

from contextlib import suppress
from pathlib import Path

from katas.files.archive_writing import Files
from katas.files.errors import UsageError
from katas.files.locations import COURSE
from katas.files.output_folder import edited_files, read_record
from katas.learning.state import State
from katas.pack import settings
from katas.pack.course import Course, built_in_course, is_pack, load_course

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


def copy_of(course: Course) -> Files:
    """The files of `.course/`. A workspace that has none gets the course that comes with `kata`."""
    if not _needs_a_copy(course):
        return {}
    from katas.pack.handout import handout_files  # Slow to import.

    return {f"{COPY}/{name}": content for name, content in handout_files(course).items()}


def doubtful_files(workspace: Path) -> list[str]:
    """Those of `.course/` that may not be as we wrote them. Checks rely on them, so none stays."""
    if not (workspace / COPY).is_dir() or read_record(workspace):
        return [name for name in edited_files(workspace) if name.startswith(f"{COPY}/")]
    from katas.pack.handout import unrecorded_files

    return [f"{COPY}/{name}" for name in unrecorded_files(workspace / COPY)]


def refuse_another_course(workspace: Path, course: Course) -> None:
    """A newer edition may be in any folder, but it has the same title or some of the same katas."""
    own = _copy(workspace) if _has_its_own(workspace) else built_in_course()
    if own is None:
        return
    is_alike = own.title == course.title or any(own.named(kata.name) for kata in course)
    if not is_alike or _needs_a_copy(own) != _needs_a_copy(course):
        raise UsageError(
            f'{workspace} is a workspace for "{own.title}", and {course.path} is another course. '
            "Give it a new folder: kata init NEW_FOLDER --course DIR"
        )


def _needs_a_copy(course: Course) -> bool:
    return course.path != COURSE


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
