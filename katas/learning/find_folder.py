"""Which folder a command means: the one given with `--dir`, or the one that the user is in."""

from pathlib import Path

from katas.checking import Checker
from katas.files.errors import UsageError
from katas.learning.own_course import remembered_course
from katas.learning.progress import Progress
from katas.learning.workspace import Workspace
from katas.pack.course import Course, built_in_course, chosen_course
from katas.pack.folder import CodeFolder


def find_course(folder: Path | None, pack: Path | None = None) -> Course:
    """The pack that was named, or else the workspace's course, or else the built-in one."""
    workspace = None if pack else _workspace_meant(folder, built_in_course())
    return remembered_course(workspace.path) if workspace else chosen_course(pack)


def find_workspace(folder: Path | None, course: Course | None = None) -> Workspace | None:
    if folder is None:
        return Workspace.near(_here(), course)
    if not folder.is_dir():
        raise UsageError(f"{folder} is not a folder.")
    return Workspace.at(folder, course)


def require_workspace(folder: Path | None, course: Course | None = None) -> Workspace:
    if workspace := find_workspace(folder, course):
        return workspace
    if folder:
        raise UsageError(f"{folder} is not a workspace. `kata init` makes it one.")
    raise UsageError("There is no workspace here. Run `kata` to make one.")


def find_progress(folder: Path | None, course: Course, checker: Checker) -> Progress | None:
    """The workspace's progress, or None if a plain code folder is meant."""
    workspace = _workspace_meant(folder, course)
    return Progress(workspace, checker) if workspace else None


def find_code(folder: Path | None, course: Course) -> CodeFolder:
    """The folder named, or this one if it has katas, or a workspace near by, or else this one."""
    workspace = _workspace_meant(folder, course)
    return CodeFolder(workspace.path if workspace else (folder or _here()).resolve())


def require_code_folder(folder: Path | None, course: Course) -> CodeFolder:
    if folder is None and not _has_katas(_here(), course):
        raise UsageError(
            "There is no workspace here, and no kata's file. Run `kata` to make a workspace, or "
            "name a folder with --dir."
        )
    return CodeFolder((folder or _here()).resolve())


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
