"""The means of confinement, each by itself."""

import os
import subprocess
import sys

import pytest

from tests.grading.classes import kata, write_files
from tests.grading.marking.ways import needs_landlock

# Each aims at the process itself, or at a file of this test's.
TRIES = {
    "os.open(path, os.O_RDONLY | os.O_TRUNC)": "refused",
    "os.open(path, os.O_WRONLY | os.O_RDWR | os.O_TRUNC)": "refused",
    "fcntl.fcntl(pipe, fcntl.F_SETOWN, os.getpid())": "refused",
    "fcntl.fcntl(pipe, 15, struct.pack('ii', 1, os.getpid()))": "refused",  # F_SETOWN_EX
    "socket.socketpair(type=socket.SOCK_DGRAM)": "refused",
    "socket.socketpair()": "allowed",
    "open(path).read()": "allowed",
    "open(path + '2', 'w'), open(path + '2', 'w+')": "allowed",
    "fcntl.fcntl(pipe, fcntl.F_GETFL), os.isatty(pipe)": "allowed",
}
PROGRAM = """\
import fcntl, os, socket, struct, sys
from katas.checking.workers import landlock, seccomp
path, pipe = sys.argv[1], os.pipe()[0]
if sys.argv[2] == "filtered":
    landlock.libc.prctl(38, 1, 0, 0, 0)
    seccomp.restrict()
for code in sys.argv[3:]:
    try:
        eval(code)
        print("allowed")
    except PermissionError:
        print("refused")
"""


@pytest.mark.skipif(sys.platform != "linux", reason="seccomp is Linux's")
@pytest.mark.parametrize("how", ["filtered", "free"])
def test_the_filter_closes_the_gaps_in_older_landlock(tmp_path, how):
    (path := tmp_path / "file").write_text("Kept")
    said = subprocess.check_output([sys.executable, "-c", PROGRAM, path, how, *TRIES], text=True)
    expected = list(TRIES.values()) if how == "filtered" else ["allowed"] * len(TRIES)
    assert (said.split(), path.read_text()) == (expected, "Kept" if how == "filtered" else "")


WRITING_ONLY_IN = """\
import pathlib, sys
from katas.checking.workers.sandbox import write_only_temporary_files
inside, outside = map(pathlib.Path, sys.argv[1:])
write_only_temporary_files()
(inside / "copy").write_text(outside.read_text())
for change in (outside.unlink, lambda: outside.write_text(""), lambda: outside.chmod(0)):
    try:
        change()
    except PermissionError:
        pass
"""


@needs_landlock
def test_a_learners_edited_code_can_read_anything_and_change_only_its_own_folder(tmp_path):
    (inside := tmp_path / "inside").mkdir()
    (outside := tmp_path / "file").write_text("Kept")
    mode = outside.stat().st_mode
    env = os.environ | {"TMPDIR": str(inside)}
    subprocess.run([sys.executable, "-c", WRITING_ONLY_IN, inside, outside], env=env, check=True)
    assert (inside / "copy").read_text() == outside.read_text() == "Kept"
    assert outside.stat().st_mode == mode


def test_with_no_landlock_and_no_deno_nothing_is_run(tmp_path):
    code = f"open({str(tmp_path / 'ran')!r}, 'w')"
    files = {"class/ann/card_parsing.py": code, "path/deno.py": "raise ModuleNotFoundError"}
    variables = {"KATAS_NO_LANDLOCK": "1", "PYTHONPATH": str(write_files(tmp_path, files) / "path")}
    run = kata("grade", "class", "--out", "out", cwd=tmp_path, env=os.environ | variables)
    assert (run.returncode, (tmp_path / "ran").exists()) == (2, False)
    assert "blackjack-katas[grading]" in run.stderr
