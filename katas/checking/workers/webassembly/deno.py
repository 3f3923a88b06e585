"""Starting Deno with no permissions, and sending it the files that it therefore cannot read."""

import io
import json
import os
import pickle
import pkgutil
import subprocess
import sys
from base64 import b64encode
from functools import cache
from importlib.metadata import PackageNotFoundError
from pathlib import Path, PurePath
from typing import Any

from katas.checking.workers.launch import start_process
from katas.checking.workers.protocol import framed
from katas.checking.workers.webassembly.inside import unpack_folder
from katas.files.archive_writing import Files, files_in
from katas.files.errors import UsageError
from katas.files.extras import needing_extra
from katas.files.locations import COURSE, ENGINE, PACKAGE
from katas.pack.course import Course, built_in_course
from katas.pack.folder import CodeFolder
from katas.pack.package import has_compiled_parts, library_files

PINS = PACKAGE / "publishing" / "pins" / "package.json"  # The site has the same Pyodide.
LIBRARIES = ("pytest", "beautifulsoup4")
LIBRARY_FOLDER = "/lib/site-packages"

NO_OUTSIDE_SETTINGS = ("--no-config", "--no-lock", "--quiet")
NOTHING_FROM_OUTSIDE = ("--no-prompt", "--no-remote", "--no-npm", "--no-code-cache")
# With V8's usual stack, recursion through `functools.cache` ends Python before its own limit does.
STACK_KB = 3_500  # Any more, and the thread itself could run out first.
V8_FLAGS = f"--v8-flags=--disallow-code-generation-from-strings,--stack-size={STACK_KB}"


def require_ready(course: Course) -> None:
    """Raises `UsageError` if this course's code cannot be run in WebAssembly here."""
    _pyodide_folder()
    _files_to_start_with(course)


def launch(course: Course, variables: dict[str, str]) -> tuple["subprocess.Popen[bytes]", bytes]:
    """The process, and the first message to send it. `variables` are for its Python."""
    pyodide, here = _pyodide_folder(), Path(__file__).parent
    command = [_deno(), "run", *NO_OUTSIDE_SETTINGS, *NOTHING_FROM_OUTSIDE, V8_FLAGS]
    readable = (str(folder).replace(",", ",,") for folder in (pyodide, here))
    command += [f"--allow-read={','.join(readable)}", str(here / "supervisor.js")]
    start = {
        "folder": str(pyodide),
        "address": pyodide.as_uri(),
        "env": variables | {"PYTHONPATH": f"{_inside(PACKAGE.parent)}:{LIBRARY_FOLDER}"},
        **_files_to_start_with(course),
    }
    needed = {name: os.environ[name] for name in ("SYSTEMROOT",) if name in os.environ}
    environment = needed | {"DENO_NO_UPDATE_CHECK": "1", "NO_COLOR": "1"}
    return start_process(command, environment), framed(json.dumps(start).encode())


def packed(message: object) -> bytes:
    """Like `protocol.packed`, but a code folder brings its files along."""
    pickled = io.BytesIO()
    _Pickler(pickled).dump(message)
    return framed(pickled.getvalue())


@cache
def modules_here() -> frozenset[str]:
    """What a student's code could import if this Python ran it."""
    return frozenset({*sys.builtin_module_names, *(each.name for each in pkgutil.iter_modules())})


class _Pickler(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, PurePath):
            return Path, (_inside(value),)
        if isinstance(value, CodeFolder):
            found = (file for file in value.path.rglob("*") if file.is_file())
            return unpack_folder, ({file: file.read_bytes() for file in found}, *value.__reduce__())
        return NotImplemented


def _inside(path: PurePath) -> str:
    """A file has the same path in there as here, apart from any Windows drive."""
    return "/" + "/".join(path.parts[1:] if path.anchor else path.parts)


def _deno() -> str:
    with needing_extra("grading", "Keeping students' code from your files on this system"):
        from deno import find_deno_bin  # type: ignore[import-untyped]
    return str(find_deno_bin())


@cache
def _pyodide_folder() -> Path:
    """In Deno's own cache, into which it is fetched the first time. No script of it is run."""
    package = f"pyodide@{json.loads(PINS.read_bytes())['dependencies']['pyodide']}"
    asked = subprocess.run(
        [_deno(), "info", "--json", *NO_OUTSIDE_SETTINGS, f"npm:{package}"],
        env={"DENO_TLS_CA_STORE": "system,mozilla", **os.environ, "NO_COLOR": "1"},
        capture_output=True,
        check=False,
    )
    try:
        return Path(json.loads(asked.stdout)["npmPackages"][package]["localPath"]).resolve()
    except (ValueError, KeyError):
        raise UsageError(
            f"Grading on this system needs {package}, which is fetched once. That failed. Is this "
            f"machine online?\n{asked.stderr.decode(errors='replace').strip()}"
        ) from None


@cache
def _files_to_start_with(course: Course) -> dict[str, dict[str, str]]:
    """Every job has the `code`. Only the setups have the `packs`, where the answers are."""
    ours = files_in(PACKAGE, _inside(PACKAGE)) | files_in(ENGINE, _inside(ENGINE))
    unneeded = (COURSE, PACKAGE / "grading", PACKAGE / "_bundled")
    prefixes = tuple(f"{_inside(folder)}/" for folder in unneeded)
    code = {path: data for path, data in ours.items() if not path.startswith(prefixes)}
    code |= library_files(LIBRARIES, LIBRARY_FOLDER)
    for name in course.requires:
        code |= _required_library(name)
    packs = _pack_files(built_in_course()) | _pack_files(course)
    return {"code": _as_text(code), "packs": _as_text(packs)}


def _as_text(files: Files) -> dict[str, str]:
    return {path: b64encode(content).decode() for path, content in files.items()}


def _pack_files(course: Course) -> Files:
    if course.path.is_file():  # It is made of one test file, in a folder that may hold anything.
        [kata] = course
        sources = filter(None, (kata.starter, kata.suite, kata.conftest))
        own = {_inside(kata.folder / "files" / name): data for name, data in kata.files.items()}
        return own | {_inside(source.path): source.content for source in sources if source.content}
    settings = course.path / "course.toml"
    files = {_inside(settings): settings.read_bytes()}
    for kata in course:
        files |= files_in(kata.folder, _inside(kata.folder))
        if kata.solution:
            files[_inside(kata.solution.path)] = kata.solution.content
    return files


def _required_library(requirement: str) -> Files:
    try:
        files = library_files([requirement], LIBRARY_FOLDER)
    except PackageNotFoundError as error:
        raise UsageError(f"The course needs {error.name}, which is not installed.") from None
    if has_compiled_parts(files):
        raise UsageError(
            f"The course needs {requirement}, which has compiled parts and so cannot run in "
            "WebAssembly. Nothing else on this system keeps students' code from your files, so "
            "nobody was graded. Grade on Linux, as in a virtual machine or a container."
        )
    return files
