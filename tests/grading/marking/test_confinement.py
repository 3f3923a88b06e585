"""The seccomp filter by itself, as on a kernel whose Landlock is too old to help it."""

import subprocess
import sys

import pytest

from katas.checking import describe_confinement

# Each aims at the process itself, or at a file of this test's.
TRIES = {
    "os.open(path, os.O_RDONLY | os.O_TRUNC)": "refused",
    "os.open(path, os.O_WRONLY | os.O_RDWR | os.O_TRUNC)": "refused",
    "fcntl.fcntl(pipe, fcntl.F_SETOWN, os.getpid())": "refused",
    "fcntl.fcntl(pipe, 15, struct.pack('ii', 1, os.getpid()))": "refused",  # F_SETOWN_EX
    "open(path).read()": "allowed",
    "open(path + '2', 'w'), open(path + '2', 'w+')": "allowed",
    "fcntl.fcntl(pipe, fcntl.F_GETFL), os.isatty(pipe)": "allowed",
}
PROGRAM = """\
import fcntl, os, struct, sys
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


@pytest.mark.parametrize(
    ("means", "gaps"),
    [
        (["Landlock 1", "seccomp"], []),
        (["Landlock 2"], ["empty", "change", "signal"]),
        (["Landlock 3"], ["change", "signal"]),
        (["Landlock 6"], ["change"]),
        (["seccomp"], ["read"]),
        ([], ["read", "signal"]),
    ],
)
def test_the_report_says_what_the_code_could_still_do(means, gaps):
    assert [part.split()[0] for part in describe_confinement(means).split("COULD ")[1:]] == gaps
