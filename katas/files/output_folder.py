"""Writing a command's files into a folder that a person uses too, and losing nothing of theirs.

`.written.json` there has a digest of each file as we wrote it. A file is replaced or deleted only
while it still has that digest. Any other file is a person's.
"""

import json
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from hashlib import sha256
from itertools import count
from pathlib import Path, PureWindowsPath

from katas.files.errors import UsageError, naming
from katas.files.reading import check_version
from katas.files.writing import format_json, write_bytes, write_text

RECORD = ".written.json"
VERSION = 1


@dataclass
class Changes:
    """What `update_folder` did. Each file is named by its path within the folder."""

    added: list[str] = field(default_factory=list)
    replaced: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    kept: list[str] = field(default_factory=list)  # A person's, where ours would be or once was.
    moved: list[str] = field(default_factory=list)
    moved_to: Path | None = None

    def notes(self) -> list[str]:
        """What to tell the person about files that are, or may be, theirs."""
        notes = [f"Kept your {name}. Delete it to get ours." for name in self.kept]
        if self.moved:
            more = f" and {len(self.moved) - 5} more" if self.moved[5:] else ""
            notes.append(
                f"These had to make way, and may have edits of yours, so they are now in "
                f"{self.moved_to}: {', '.join(self.moved[:5])}{more}."
            )
        return notes


def create_files(folder: Path, files: Mapping[str, bytes]) -> None:
    """Write files that are a person's from now on. If any is in the way, nothing is written."""
    _refuse_a_file(folder)
    for name, content in files.items():
        if _is_taken(folder / name) and not _has(folder / name, digest(content)):
            raise UsageError(f"{folder / name} is there already. Name a new or empty folder.")
    for name, content in files.items():
        _write(folder / name, content)


def update_folder(
    folder: Path,
    files: Mapping[str, bytes],
    *,
    also_ours: Mapping[str, str] | None = None,
    move: Collection[str] = (),
    backups: Path | None = None,
) -> Changes:
    """Write `files` in their order, and delete those that we wrote before and no longer have.

    `also_ours` has the digests of files that an earlier release noted somewhere else.
    A file named in `move` is never kept, written over or deleted: unless it is already what
    `files` has, it goes to a new numbered folder in `backups`, which is `earlier/` by default.
    """
    _refuse_a_file(folder)
    record = {**(also_ours or {}), **read_record(folder)}
    wanted = {name: digest(content) for name, content in files.items()}
    outdated = [
        name
        for name in sorted({*record, *files, *move})
        if _is_inside(name)
        and _is_taken(folder / name)
        and not _has(folder / name, wanted.get(name))
    ]
    changes = Changes()
    try:
        for name in outdated:
            if name in move:
                changes.moved_to = changes.moved_to or _next_number(backups or folder / "earlier")
                _move(folder, name, changes.moved_to)
                changes.moved.append(name)
            elif not _has(folder / name, record.get(name)):
                changes.kept.append(name)
            elif name not in files:
                _remove(folder, name)
                changes.removed.append(name)
        for name, content in files.items():
            if name in changes.kept:
                continue
            if name in outdated or not _is_taken(folder / name):
                _write(folder / name, content)
                (changes.replaced if name in outdated else changes.added).append(name)
            record[name] = wanted[name]
    finally:  # So that what was written before a full disk or a Ctrl-C is known to be ours.
        _save_record(folder, record)
    if changes.moved and backups:  # It may be in a repository or a folder that is published.
        write_text(backups / ".gitignore", "*\n")
        backups.chmod(0o700)
    return changes


def read_record(folder: Path) -> dict[str, str]:
    """The digest of each file that we wrote there. With no record, or a damaged one, none is."""
    try:
        saved = json.loads((folder / RECORD).read_bytes())
        version, files = saved["version"], dict(saved["files"])
    except (OSError, ValueError, TypeError, KeyError):
        return {}
    with naming(folder / RECORD):
        check_version(version, VERSION)
    return {name: str(value) for name, value in files.items() if _is_inside(str(name))}


def record_of(files: Mapping[str, bytes]) -> bytes:
    """The record for these files, if they are to reach their folder in some other way."""
    digests = {name: digest(content) for name, content in sorted(files.items())}
    return format_json({"version": VERSION, "files": digests}).encode()


def edited_files(folder: Path) -> list[str]:
    """The files that we wrote there, and that someone has changed since."""
    return [
        name
        for name, written in read_record(folder).items()
        if _is_taken(folder / name) and not _has(folder / name, written)
    ]


def outdated_edits(folder: Path, files: Mapping[str, bytes]) -> list[str]:
    """The edited files of which `files` has a newer version, or none."""
    record = read_record(folder)
    edited = edited_files(folder)
    return [name for name in edited if name not in files or digest(files[name]) != record[name]]


def beside(folder: Path) -> Path:
    """Where backups go if everything in `folder` is published."""
    return folder.resolve().with_name(f"{folder.resolve().name}-earlier")


def digest(content: bytes) -> str:
    """Line ends are ignored, since git and editors change them unasked."""
    return sha256(content.replace(b"\r\n", b"\n")).hexdigest()


def _has(path: Path, expected: str | None) -> bool:
    if expected is None or not path.is_file():
        return False
    with naming(path):
        content = path.read_bytes()
    return expected in (digest(content), sha256(content).hexdigest())


def _is_taken(path: Path) -> bool:
    return path.is_symlink() or path.exists()


def _is_inside(name: str) -> bool:
    """A record may have come with a download, so it cannot name a file in another folder."""
    path = PureWindowsPath(name)  # Which knows both kinds of slash.
    return bool(path.parts) and not path.anchor and ".." not in path.parts


def _refuse_a_file(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise UsageError(f"{folder} is a file. Name a folder.")


def _write(path: Path, content: bytes) -> None:
    with naming(path.parent):
        path.parent.mkdir(parents=True, exist_ok=True)
    write_bytes(path, content, sync=path.exists())  # A new file has no old data to lose.


def _remove(folder: Path, name: str) -> None:
    with naming(folder / name):
        (folder / name).unlink()
    _remove_empty_parents(folder, name)


def _move(folder: Path, name: str, destination: Path) -> None:
    with naming(destination / name):
        (destination / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).rename(destination / name)
    _remove_empty_parents(folder, name)


def _remove_empty_parents(folder: Path, name: str) -> None:
    with suppress(OSError):  # The first that has anything in it stays, and so do those above it.
        for parent in Path(name).parents[:-1]:
            (folder / parent).rmdir()


def _next_number(backups: Path) -> Path:
    return next(path for number in count(1) if not (path := backups / str(number)).exists())


def _save_record(folder: Path, record: dict[str, str]) -> None:
    present = {name: record[name] for name in sorted(record) if _is_taken(folder / name)}
    if present != read_record(folder):
        write_text(folder / RECORD, format_json({"version": VERSION, "files": present}))
