"""Work to a zip and back. The zip is a whole workspace, so its format is the workspace's.

A zip that comes back may have been made by hand, or by anyone. No name in it is ever used as a
path, and only a few files of a known size are read.
"""

import stat
import zipfile
import zlib
from collections import defaultdict
from dataclasses import asdict, dataclass
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from katas.browser.work import KataWork, Work, as_bytes, code_folder
from katas.checking.catalog import Kata, course
from katas.checking.folder import CodeFolder, packaged
from katas.checking.source import MOST_BYTES
from katas.checking.verdict import Status
from katas.errors import UsageError
from katas.learning.furnishing import make_workspace
from katas.learning.progress import fingerprint
from katas.learning.state import Result, State
from katas.learning.workspace import Workspace
from reference_engine.errors import FileError, quoted
from reference_engine.files import read_text

MOST_ZIP_BYTES = 300 * 2**20  # Room for a workspace that was zipped with its virtual environment.
STATE = ".kata/state.json"
NOT_WORK = {"__MACOSX", "site-packages", "node_modules", ".git", ".venv", "venv"}
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError)

Files = dict[str, zipfile.ZipInfo]  # One folder's, by name.


@dataclass(frozen=True)
class Unpacked:
    work: Work  # Only the katas that were started.
    left_out: list[str]  # The other Python files beside them, which the page has no editor for.


def pack(work: Work, current: str, destination: Path) -> None:
    """Write a workspace that has this work, with `current` as the kata to go on with."""
    with TemporaryDirectory() as scratch:
        workspace, _ = make_workspace(Path(scratch))
        for kata in course():
            if kata.name in work:
                _add(workspace, kata, work[kata.name])
        with workspace.changing_state() as state:
            state.current = current
        with zipfile.ZipFile(destination, "w", zipfile.ZIP_DEFLATED) as archive:
            for file in sorted(filter(Path.is_file, workspace.path.rglob("*"))):
                archive.write(file, file.relative_to(workspace.path))


def _add(workspace: Workspace, kata: Kata, done: KataWork) -> None:
    for version in (*done["earlier"], done):
        if version["code"] is None:
            workspace.reset(kata)
        else:
            workspace.replace(kata, as_bytes(version["code"]), "found")
    with workspace.changing_state() as state:
        state.hints |= {f"{kata.name}/{task}": shown for task, shown in done["hints"].items()}
        if result := done["result"]:
            status, held, total = Status(result["status"]), result["held"], result["total"]
            state.results[kata.name] = Result(result["fingerprint"], status, held, total)


def unpack(path: Path) -> Unpacked:
    """Read the work in a zip, or raise `UsageError` to say why not."""
    if path.stat().st_size > MOST_ZIP_BYTES:
        raise UsageError(f"It is over {MOST_ZIP_BYTES // 2**20} MB. Zip only your workspace.")
    try:
        with zipfile.ZipFile(path) as archive, TemporaryDirectory() as scratch:
            files, folder = _workspace_in(archive), Path(scratch)
            for name in (STATE, *(kata.filename for kata in course())):
                if name in files:
                    (folder / Path(name).name).write_bytes(_read(archive, files[name]))
            work = _work_in(folder)
    except DAMAGE:
        raise UsageError("It is not a zip file, or it is damaged. Zip or copy it again.") from None
    others = files.keys() - {kata.filename for kata in course()}
    return Unpacked(work, sorted(name[:60] for name in others if name.endswith(".py"))[:5])


def _workspace_in(archive: zipfile.ZipFile) -> Files:
    """The one folder that has katas in it, however deep."""
    folders: dict[PurePosixPath, Files] = defaultdict(dict)
    for member in archive.infolist():
        path = PurePosixPath(member.filename.replace("\\", "/"))  # Old Windows tools write these.
        if path.match(STATE):
            folders[path.parent.parent][STATE] = member
        elif path.suffix == ".py" and not NOT_WORK.intersection(path.parts):
            folders[path.parent][path.name] = member
    names = {kata.filename for kata in course()}
    found = [folder for folder, files in folders.items() if names & files.keys()]
    # A zip of the whole project has the worked solutions in it too.
    found = [folder for folder in found if STATE in folders[folder]] or found
    if not found:
        raise UsageError(f"It has no kata's file, such as {course()[0].filename}.")
    if len(found) > 1:
        first, second = (quoted(str(folder)) for folder in found[:2])
        raise UsageError(f"It has katas in both {first} and {second}. Zip only one of them.")
    return folders[found[0]]


def _read(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    name = quoted(member.filename)
    if member.flag_bits & 1:
        raise UsageError(f"{name} is locked with a password. Zip it without one.")
    # Python unpacks the other methods with no limit on how much comes out at once.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise UsageError(f"{name} is packed in an unusual way. Use your system's own zip tool.")
    if stat.S_ISLNK(member.external_attr >> 16):
        raise UsageError(f"{name} is a link. Zip the file itself.")
    with archive.open(member) as file:
        content = file.read(MOST_BYTES + 1)
    if len(content) > MOST_BYTES:
        raise UsageError(f"{name} is over {MOST_BYTES:,} bytes, too large for a kata.")
    return content


def _work_in(folder: Path) -> Work:
    state = State.read(folder / Path(STATE).name) or State()
    work: Work = {}
    for kata in course():
        if (code := _code(folder, kata)) is not None:
            keys = {str(task.number): f"{kata.name}/{task.number}" for task in kata.tasks}
            hints = {task: state.hints[key] for task, key in keys.items() if key in state.hints}
            work[kata.name] = KataWork(code=code, result=None, hints=hints, earlier=[])
    # A result counts only for the code that earned it, whose line ends may just have changed.
    zipped, loaded = CodeFolder(folder), code_folder(work)
    for kata in course():
        result = state.results.get(kata.name)
        if kata.name in work and result and result.fingerprint == fingerprint(kata, zipped):
            work[kata.name]["result"] = asdict(result) | {"fingerprint": fingerprint(kata, loaded)}
    return work


def _code(folder: Path, kata: Kata) -> str | None:
    """A kata's text, in whatever encoding it was saved, unless it is missing or not started."""
    file = folder / kata.filename
    try:
        text = read_text(file) if file.exists() else ""
    except FileError:
        raise UsageError(f"Its {kata.filename} is not text. Save it as UTF-8.") from None
    return text if text.strip() and text != packaged(kata.starter).text else None
