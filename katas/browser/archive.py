"""Reading work from a zip of a workspace, such as docs/scripts/workspace.js writes.

The zip may have been made by hand, or by anyone. No name in it is ever used as a
path, and only a few files of a known size are read.
"""

from collections import defaultdict
from dataclasses import asdict, dataclass
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from katas.browser.work import KataWork, Work, as_bytes, code_folder
from katas.files.archive_reading import Entry, RefusedError, list_zip
from katas.files.errors import FileError, UsageError, quoted
from katas.files.reading import read_text
from katas.learning.state import State
from katas.pack.course import Course, Kata
from katas.pack.folder import CodeFolder
from katas.pack.program import Program
from katas.pack.source import MOST_BYTES

MOST_ZIP_BYTES = 300 * 2**20  # Room for a workspace that was zipped with its virtual environment.
MOST_FILES = 200_000
STATE = ".kata/state.json"
NOT_WORK = {"__MACOSX", "site-packages", "node_modules", ".git", ".venv", "venv"}

Files = dict[str, Entry]  # One folder's, by name.


@dataclass(frozen=True)
class Unpacked:
    work: Work  # Only the katas that were started, and any tests.
    left_out: list[str]  # The other Python files beside them, which the page has no editor for.


def unpack(course: Course, path: Path) -> Unpacked:
    """Read the work in a zip, or raise `UsageError` to say why not."""
    if path.stat().st_size > MOST_ZIP_BYTES:
        raise UsageError(f"It is over {MOST_ZIP_BYTES // 2**20} MB. Zip only your workspace.")
    editable = {f"{module}.py" for kata in course for module in (kata.name, kata.own_tests)}
    with path.open("rb") as file, TemporaryDirectory() as scratch:
        try:
            files = _workspace_in(course, list_zip(file, MOST_FILES, any_path=True))
        except RefusedError as error:
            raise UsageError(f"It {error}. Zip your workspace again.") from None
        for name in files.keys() & {STATE, *editable}:
            try:
                Path(scratch, Path(name).name).write_bytes(files[name].read(MOST_BYTES))
            except RefusedError as error:
                raise UsageError(f"{quoted(str(files[name]))} {error}.") from None
        work = _work_in(course, Path(scratch))
    others = files.keys() - editable
    return Unpacked(work, sorted(name[:60] for name in others if name.endswith(".py"))[:5])


def _workspace_in(course: Course, entries: list[Entry]) -> Files:
    """The one folder that has katas in it, however deep."""
    folders: dict[PurePosixPath, Files] = defaultdict(dict)
    for entry in entries:
        path = PurePosixPath(*entry.parts)
        if path.match(STATE):
            folders[path.parent.parent][STATE] = entry
        elif path.suffix == ".py" and not NOT_WORK.intersection(path.parts):
            folders[path.parent][path.name] = entry
    names = {kata.filename for kata in course}
    found = [folder for folder, files in folders.items() if names & files.keys()]
    # A zip of the whole project has the worked solutions in it too.
    found = [folder for folder in found if STATE in folders[folder]] or found
    if not found:
        raise UsageError(f"It has no kata's file, such as {course.katas[0].filename}.")
    if len(found) > 1:
        first, second = (quoted(str(folder)) for folder in found[:2])
        raise UsageError(f"It has katas in both {first} and {second}. Zip only one of them.")
    return folders[found[0]]


def _work_in(course: Course, folder: Path) -> Work:
    state = State.read(folder / Path(STATE).name) or State()
    work: Work = {}
    for kata in course:
        if (code := _code(folder, kata)) is not None:
            keys = {str(task.number): f"{kata.name}/{task.number}" for task in kata.tasks}
            hints = {task: state.hints[key] for task, key in keys.items() if key in state.hints}
            work[kata.name] = KataWork(code=code, result=None, hints=hints)
        if tests := _text(folder / f"{kata.own_tests}.py"):
            work[kata.own_tests] = KataWork(code=tests, result=None, hints={})
    # A result counts only for the code that earned it, whose line ends may just have changed.
    zipped, loaded = CodeFolder(folder), code_folder(course, work)
    for kata in course:
        result = state.results.get(kata.name)
        if kata.name in work and result and result.fingerprint == Program(zipped, kata).fingerprint:
            now = Program(loaded, kata).fingerprint
            work[kata.name]["result"] = asdict(result) | {"fingerprint": now}
    return work


def _code(folder: Path, kata: Kata) -> str | None:
    """A kata's text, unless it is missing or an untouched starter. Even a comment is work."""
    text = _text(folder / kata.filename)
    is_untouched = text.strip() in ("", kata.starter.text.strip())
    return None if is_untouched or kata.is_earlier_starter(as_bytes(text)) else text


def _text(file: Path) -> str:
    """In whatever encoding it was saved. A missing file has none."""
    try:
        return read_text(file) if file.exists() else ""
    except FileError:
        raise UsageError(f"Its {file.name} is not text. Save it as UTF-8.") from None
