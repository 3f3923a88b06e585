"""Running a learner's file as `python` would, in a Python that is thrown away afterwards."""

import io
import json
import os
import runpy
import sys
import traceback
from collections.abc import Callable
from pathlib import Path

from katas.browser.work import Work, code_folder, known_status
from katas.files.archive_writing import Files
from katas.files.output_folder import create_files
from katas.pack.course import Kata, built_in_course
from katas.pack.program import Program
from katas.verdict.data import Status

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
    folder = Path.home() / "workspace"
    create_files(folder, _files(built_in_course().find(name), json.loads(work)))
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


def _files(kata: Kata, work: Work) -> Files:
    """As in a check, a worked solution stands in for an earlier kata that does not pass."""
    code = code_folder(kata.course, work)
    program = Program.trusting(
        code, kata, lambda earlier: known_status(work, earlier) in (Status.PASSED, None)
    )
    worked = {k.name: k.solution for k in program.earlier_katas if k.name in program.stand_ins}
    if worked:
        print(f"(Worked solutions stand in for {', '.join(worked)}.)", file=sys.stderr)
    files = {path: content for each in kata.course for path, content in each.files.items()}
    modules = {f"{name}.py": each.content for name, each in (code.read | worked).items() if each}
    return files | kata.files | modules  # Another kata may have a file of the same name.


def _report(error: BaseException, file: Path) -> int | None:
    """Print the traceback without the frames that started the program."""
    report = traceback.TracebackException.from_exception(error)
    report.stack[:] = [frame for frame in report.stack if frame.filename not in OURS]
    print("".join(report.format()).replace(f"{file.parent}/", ""), end="", file=sys.stderr)
    if isinstance(error, SyntaxError) and error.filename == str(file):
        return error.lineno
    return next((f.lineno for f in reversed(report.stack) if f.filename == str(file)), None)
