"""Running a learner's file as `python` would, in a Python that is thrown away afterwards."""

import io
import json
import os
import runpy
import sys
import traceback
from collections.abc import Callable
from pathlib import Path

from katas.browser.work import code_folder
from katas.files.output_folder import create_files
from katas.pack.course import built_in_course

OURS = (__file__, runpy.run_path.__code__.co_filename)


class Keyboard(io.RawIOBase):
    """`read_line` waits for a line to be typed. An empty one means that no more will come."""

    def __init__(self, read_line: Callable[[], str]) -> None:
        self._read_line = read_line
        self._unread = b""

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        self._unread = self._unread or self._read_line().encode(errors="replace")
        count = min(len(buffer), len(self._unread))
        buffer[:count], self._unread = self._unread[:count], self._unread[count:]
        return count


def run(name: str, work: str, read_line: Callable[[], str]) -> str:
    """`work` is JSON. So is the result: the exit status, and the file's line that raised."""
    course, folder = built_in_course(), Path.home() / "workspace"
    modules = code_folder(course, json.loads(work)).read
    files = {path: content for kata in course for path, content in kata.files.items()}
    files |= course.find(name).files  # Another kata may have a file of the same name.
    create_files(folder, files | {f"{n}.py": each.content for n, each in modules.items() if each})
    os.chdir(folder)
    sys.path.insert(0, str(folder))
    sys.stdin = io.TextIOWrapper(io.BufferedReader(Keyboard(read_line)), "utf-8")
    status, line = 0, None
    try:
        runpy.run_path(str(folder / f"{name}.py"), run_name="__main__")
    except SystemExit as leaving:
        status = int(leaving.code not in (None, 0))
        if not isinstance(leaving.code, int | None):
            print(leaving.code, file=sys.stderr)
    except BaseException as error:
        status, line = 1, _report(error, folder / f"{name}.py")
    return json.dumps({"status": status, "line": line})


def _report(error: BaseException, file: Path) -> int | None:
    """Print the traceback without the frames that started the program."""
    report = traceback.TracebackException.from_exception(error)
    report.stack[:] = [frame for frame in report.stack if frame.filename not in OURS]
    print("".join(report.format()).replace(f"{file.parent}/", ""), end="", file=sys.stderr)
    if isinstance(error, SyntaxError) and error.filename == str(file):
        return error.lineno
    return next((f.lineno for f in reversed(report.stack) if f.filename == str(file)), None)
