"""Installing a course's files in a workspace, when it is made, and after a new release.

A file is replaced only if it is still exactly what we wrote.
"""

from dataclasses import dataclass, field
from pathlib import Path

from katas.files.archive_writing import Files
from katas.files.errors import FileError, UsageError
from katas.files.output_folder import digest, update_folder
from katas.learning.own_course import COPY, copy_of, doubtful_files, refuse_another_course
from katas.learning.workspace import Workspace, reason
from katas.pack.course import Course, Kata, is_pack
from katas.pack.pages import TASK, student_text

TEMPLATES = Path(__file__).with_name("templates")
BACKUPS = ".kata/earlier"


@dataclass
class Changes:
    """Paths within the workspace."""

    added: list[str] = field(default_factory=list)
    refreshed: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # On files that may be the learner's.
    missing: list[Kata] = field(default_factory=list)  # Deleted, with work in the history.
    released: list[Kata] = field(default_factory=list)  # Their worked solutions have come.


def make_workspace(path: Path, course: Course) -> tuple[Workspace, Changes]:
    """Make a workspace. Code that is already in the folder stays as it is."""
    if path.exists() and not path.is_dir():
        raise UsageError(f"{path} is a file. Choose another name for the workspace.")
    if is_pack(path):
        raise UsageError(f"{path} is a course. Name another folder for the workspace.")
    if Workspace.at(path, course):
        refuse_another_course(path, course)
    workspace = Workspace(path, course)
    workspace.path.mkdir(parents=True, exist_ok=True)
    files = course_files(course)
    changes = install(workspace, files)
    if any(name.startswith(f"{COPY}/") for name in files):
        with workspace.changing_state() as state:
            state.course = str(course.path)
    return workspace, changes


def course_files(course: Course) -> Files:
    """All that a workspace gets from its course, apart from the starters."""
    names = ("README.md", "pytest.ini", ".gitignore")
    files = {name: (TEMPLATES / f"{name.lstrip('.')}.txt").read_bytes() for name in names}
    for kata in course:
        files[f"tasks/{kata.slug}.md"] = student_text(kata, TASK).encode()
        files[f"tests/{kata.suite.path.name}"] = kata.suite.content
        files |= kata.files
    return copy_of(course) | files


def install(workspace: Workspace, files: Files) -> Changes:
    """`files` are the `course_files` of the workspace's course."""
    changes = Changes()
    try:
        for kata in workspace.course:
            _update_starter(workspace, kata, changes)
        _update_course_files(workspace, files, changes)
    except (FileError, OSError) as error:
        done = ", ".join(changes.added + changes.refreshed)
        raise FileError(
            f"{reason(error)} Nothing that you wrote was changed. "
            + (f"So far, these were added or refreshed: {done}. " if done else "")
            + "Run the same command again when that is mended."
        ) from error
    return changes


def _update_course_files(workspace: Workspace, files: Files, changes: Changes) -> None:
    with workspace.changing_state() as state:
        written = update_folder(
            workspace.path,
            files,
            also_ours=state.given,
            move=doubtful_files(workspace.path),
            backups=workspace.path / BACKUPS,
        )
        changes.added += [name for name in written.added if not name.startswith(f"{COPY}/")]
        changes.refreshed += [name for name in written.replaced if not name.startswith(f"{COPY}/")]
        changes.notes = written.notes()
        new = written.added + written.replaced
        changes.released = [k for k in workspace.course if f"{COPY}/solutions/{k.filename}" in new]
        if changes.released:
            state.results.clear()  # A new stand-in may change how a later kata stands.


def is_behind(workspace: Workspace) -> bool:
    """Whether the course has katas that this workspace has never had."""
    return any(
        not workspace.file(kata).exists() and not workspace.history(kata.name).latest()
        for kata in workspace.course
    )


def _update_starter(workspace: Workspace, kata: Kata, changes: Changes) -> None:
    starter, content = kata.starter.content, workspace.content(kata)
    history = workspace.history(kata.name)
    damaged = history.damaged()
    kept = [(digest(v.content or b""), v.event) for v in history.versions() if v not in damaged]
    starters = {fingerprint for fingerprint, event in kept if event in ("starter", "reset")}
    if content is None and any(fingerprint not in starters for fingerprint, _ in kept):
        changes.missing.append(kata)
    elif content is None:
        workspace.replace(kata, starter, "starter")
        changes.added.append(kata.filename)
    elif digest(content) == digest(starter):
        history.keep(content, "starter")
    elif digest(content) in starters or kata.is_earlier_starter(content):
        workspace.replace(kata, starter, "starter")
        changes.refreshed.append(kata.filename)
    else:
        history.keep(content, "found")
