"""Which folder a command means: the one given with `--dir`, or the one that the user is in."""

from contextlib import closing
from pathlib import Path

from katas.files.errors import UsageError
from katas.learning.own_course import remembered_course
from katas.learning.progress import Progress
from katas.learning.workspace import PlainFolder, Workspace
from katas.pack.course import Course, built_in_course, chosen_course


def find_course(folder: Path | None, pack: Path | None = None) -> Course:
    """The pack that was named, or else the workspace's course, or else the built-in one."""
    workspace = None if pack else _workspace_meant(folder, built_in_course())
    return remembered_course(workspace.path) if workspace else chosen_course(pack)


def find_workspace(folder: Path | None, course: Course | None = None) -> Workspace | None:
    if folder is None:
        return Workspace.near(_here(), course)
    return Workspace.at(_a_folder(folder), course)


def require_workspace(folder: Path | None, course: Course | None = None) -> Workspace:
    if workspace := find_workspace(folder, course):
        return workspace
    if folder:
        raise UsageError(f"{folder} is not a workspace. `kata init` makes it one.")
    raise UsageError("There is no workspace here. Run `kata` to make one.")


def find_code(folder: Path | None, pack: Path | None, tests: Path | None = None) -> Workspace:
    """The folder named, or this one if it has katas, or a workspace near by, or else this one.

    A test file is tried on the code beside it, unless that is here or a folder is named.
    """
    if tests:
        course = chosen_course(pack, tests)
        is_here = _has_katas(_here(), course) and not _has_katas(tests.parent, course)
        return PlainFolder(_a_folder(folder or (_here() if is_here else tests.parent)), course)
    course = find_course(folder, pack)
    return _workspace_meant(folder, course) or PlainFolder(folder or _here(), course)


def checking(workspace: Workspace) -> "closing[Progress]":
    return closing(Progress(workspace))


def _a_folder(path: Path) -> Path:
    if not path.is_dir():
        raise UsageError(f"{path} is not a folder.")
    return path


def _workspace_meant(folder: Path | None, course: Course) -> Workspace | None:
    """A folder with katas of its own is not passed over for a workspace near it."""
    return find_workspace(folder or (_here() if _has_katas(_here(), course) else None), course)


def _has_katas(path: Path, course: Course) -> bool:
    return any((path / kata.filename).is_file() for kata in course)


def _here() -> Path:
    try:
        return Path.cwd()
    except FileNotFoundError:
        raise UsageError("This terminal's folder was deleted. Go to another with `cd`.") from None
