"""Installing a course's files in a workspace, when it is made, and after a new release.

A file is replaced only if it is still exactly what we wrote.
"""

from contextlib import suppress
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from string import Template

from katas.files.errors import FileError, UsageError
from katas.files.writing import write_bytes
from katas.learning.own_course import keep_a_copy, refuse_another_course
from katas.learning.workspace import Workspace, reason
from katas.pack.course import Course, Kata, is_pack

TEMPLATES = Path(__file__).with_name("templates")


@dataclass
class Changes:
    """Paths within the workspace."""

    added: list[str] = field(default_factory=list)
    refreshed: list[str] = field(default_factory=list)
    kept: list[str] = field(default_factory=list)  # Differ from ours, and may be the learner's.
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
    return workspace, update(workspace)


def update(workspace: Workspace) -> Changes:
    changes = Changes()
    try:
        _install(workspace, changes)
    except (FileError, OSError) as error:
        done = ", ".join(changes.added + changes.refreshed)
        raise FileError(
            f"{reason(error)} Nothing that you wrote was changed. "
            + (f"So far, these were added or refreshed: {done}. " if done else "")
            + "Run the same command again when that is mended."
        ) from error
    return changes


def _install(workspace: Workspace, changes: Changes) -> None:
    with workspace.changing_state() as state:
        if not workspace.course.is_built_in:
            changes.released = keep_a_copy(workspace.path, workspace.course)
            if changes.released:
                state.results.clear()  # A new stand-in may change how a later kata stands.
            state.course = str(workspace.course.path)
        for kata in workspace.course:
            _update_starter(workspace, kata, changes)
        for name, content in _support_files(workspace.course).items():
            path = workspace.path / name
            theirs = _fingerprint(path.read_bytes()) if path.exists() else None
            if theirs not in (None, _fingerprint(content), state.given.get(name)):
                changes.kept.append(name)
                continue
            if theirs != _fingerprint(content):
                path.parent.mkdir(exist_ok=True)
                write_bytes(path, content)
                (changes.refreshed if theirs else changes.added).append(name)
            state.given[name] = _fingerprint(content)


def recognise_our_files(workspace: Workspace) -> None:
    """Note again which tasks and suites are ours, if that was lost with the state file.

    After the next release it would be too late to tell them from the learner's.
    """
    if workspace.state().given:
        return
    with workspace.changing_state() as state, suppress(OSError):
        for name, content in _support_files(workspace.course).items():
            path = workspace.path / name
            if path.is_file() and _fingerprint(path.read_bytes()) == _fingerprint(content):
                state.given[name] = _fingerprint(content)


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
    kept = [
        (_fingerprint(v.content or b""), v.event) for v in history.versions() if v not in damaged
    ]
    starters = {fingerprint for fingerprint, event in kept if event in ("starter", "reset")}
    if content is None and any(fingerprint not in starters for fingerprint, _ in kept):
        changes.missing.append(kata)
    elif content is None:
        workspace.replace(kata, starter, "starter")
        changes.added.append(kata.filename)
    elif _fingerprint(content) == _fingerprint(starter):
        history.keep(content, "starter")
    elif _fingerprint(content) in starters or kata.is_earlier_starter(content):
        workspace.replace(kata, starter, "starter")
        changes.refreshed.append(kata.filename)
    else:
        history.keep(content, "found")


def _support_files(course: Course) -> dict[str, bytes]:
    names = ("README.md", "pytest.ini", ".gitignore")
    files = {name: (TEMPLATES / f"{name.lstrip('.')}.txt").read_bytes() for name in names}
    about = Template(files["README.md"].decode())
    readme = about.substitute(title=course.title, first_file=course.katas[0].filename)
    files["README.md"] = readme.encode()
    for kata in course:
        files[f"tasks/{kata.slug}.md"] = kata.task_text.encode()
        files[f"tests/{kata.suite.path.name}"] = kata.suite.content
    return files


def _fingerprint(content: bytes) -> str:
    """Line ends are ignored, since git and editors change them unasked."""
    return sha256(content.replace(b"\r\n", b"\n")).hexdigest()
