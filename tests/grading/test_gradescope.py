"""The autograder zip, unpacked into a scratch copy of Gradescope's layout and really run."""

import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from katas.files.locations import PACKAGE
from tests.grading.classes import CARDS, TURN, Graded, kata, on_an_ace, write_files, zipped

pytestmark = [pytest.mark.slow, pytest.mark.skipif(os.name != "posix", reason="it needs bash")]

ASSIGNMENT = """\
katas = ["card_parsing", "first_turn", "hand_values"]
seed = 5
due = 2026-11-13T23:59:00-05:00
late_percent_per_day = 10
[extensions]
"bo@example.edu" = 2026-11-15T23:59:00-05:00
[weights]
first_turn = 12.5
[private]
card_parsing = ["../secret.py"]
"""
SECRET = "from card_parsing import *\ndef test_a_word():\n    assert parse_card('hush') == 0\n"
WORK = {"work/Card_Parsing (1).py": on_an_ace("return 1"), "work/first_turn.py": TURN}

# As on Gradescope, any user can reach this Python, and the folder below.
SYSTEM_PYTHON_SERVES = any(Path("/usr/lib").glob("python3.1[1-9]/ensurepip"))


@pytest.fixture(scope="module")
def folder():
    with TemporaryDirectory() as name:
        Path(name).chmod(0o755)
        yield Path(name)


@pytest.fixture(scope="module")
def root(folder):
    write_files(folder, {"set/a.toml": ASSIGNMENT, "secret.py": SECRET})
    made = kata("gradescope", "--assignment", "set/a.toml", cwd=folder)
    assert made.returncode == 0, made.stderr
    root = folder / "auto grader"
    with zipfile.ZipFile(folder / "autograder.zip") as archive:
        for member in archive.infolist():
            archive.extract(member, root / "source")
            (root / "source" / member.filename).chmod(member.external_attr >> 16)
    shutil.copy(root / "source" / "run_autograder", root)
    path = {"PATH": f"/usr/bin:{os.environ['PATH']}"} if SYSTEM_PYTHON_SERVES else {}
    subprocess.run([root / "source" / "setup.sh"], cwd=folder, env=os.environ | path, check=True)
    return root


def autograde(root, files, time="2026-11-13T12:00:00.5-08:00", email="ada@example.edu"):
    metadata = {"created_at": time, "users": [{"email": email, "id": 1, "name": "Made up"}]}
    (root / "submission_metadata.json").write_text(json.dumps(metadata))
    shutil.rmtree(root / "submission", ignore_errors=True)
    write_files(root / "submission", files).mkdir(exist_ok=True)
    subprocess.run(["./run_autograder"], cwd=root, check=True)
    return json.loads((root / "results" / "results.json").read_bytes())


def test_gradescope_gives_the_scores_that_kata_grade_does(root):
    results = autograde(root, WORK)
    write_files(root.parent / "class" / "ada", WORK)
    student = Graded(root.parent, "--assignment", "set/a.toml").students["ada"]
    assert results["score"] == sum(mark["score"] for mark in student["katas"]) > 12.5
    assert [(test["score"], test["max_score"]) for test in results["tests"]] == [
        (mark["score"], mark["max_score"]) for mark in student["katas"]
    ]
    assert [test["status"] for test in results["tests"]] == ["failed", "passed", "failed"]
    assert "as card_parsing.py" in results["output"]
    assert "hush" not in json.dumps(results)


@pytest.mark.parametrize(("email", "score"), [("ada@example.edu", 10), ("bo@example.edu", 12.5)])
def test_late_work_loses_its_share_unless_it_has_an_extension(root, email, score):
    results = autograde(root, {"first_turn.py": TURN}, "2026-11-14T21:00:00-08:00", email)
    assert results["score"] == score
    assert ("12.5 - 2.5 = 10." in results["output"]) == (score == 10)


def test_held_work_keeps_what_its_other_katas_earned(root, capfd):
    results = autograde(root, {"first_turn.py": TURN, "card_parsing.rar": ""})
    assert (results["score"], results["output"][:16]) == (12.5, "Not fully graded")
    assert f"Held: {results['extra_data']['held']}" in capfd.readouterr().out


def test_only_a_zip_of_ours_is_written_over(root):
    theirs = write_files(root.parent, {"theirs.zip": zipped({"setup.sh": ""})}) / "theirs.zip"
    runs = (
        kata("gradescope", "--katas", 1, "--out", name, cwd=root.parent)
        for name in ("theirs.zip", "autograder.zip")
    )
    assert [run.returncode for run in runs] == [2, 0]
    assert zipfile.ZipFile(theirs).namelist() == ["setup.sh"]


def test_an_empty_submission_scores_0(root):
    results = autograde(root, {})
    assert (results["score"], len(results["tests"])) == (0, 3)


@pytest.mark.parametrize("no_landlock", ["", "1"], ids=["landlock", "no landlock"])
def test_confined_code_reaches_no_result_private_test_or_solution(root, monkeypatch, no_landlock):
    monkeypatch.setenv("KATAS_NO_LANDLOCK", no_landlock)
    secrets = ["private/card_parsing/secret.py", "packages/katas/course/solutions/first_turn.py"]
    targets = [root / "results" / "results.json", *(root / "source" / name for name in secrets)]
    # The C library opens them, so that it is not our watch on Python's own calls that refuses.
    tries = (f"assert ctypes.CDLL(None).open({bytes(target)!r}, 0) < 0\n" for target in targets)
    results = autograde(root, {"card_parsing.py": "import ctypes\n" + "".join(tries) + CARDS})
    assert all(map(Path.exists, targets))
    assert results["tests"][0]["status"] == "passed", results["tests"][0]["output"]
    if no_landlock and os.geteuid() == 0 and SYSTEM_PYTHON_SERVES:
        assert results["extra_data"]["confinement"].startswith("Another user")


# Made-up programs that only write down how they were called. `pip install uv` installs one more.
RECORDER = '#!/bin/sh\necho "${0##*/} $*" >> "$LOG"\n'
OLD_PYTHON = f"""{RECORDER}case "$*" in
-c*) exec {sys.executable} -c "import sys; sys.version_info = $VERSION; $2" ;;
*--version) exit 1 ;;
*--target*) mkdir -p uv/bin venv_to_be/bin; cp "$BIN/new_uv" uv/bin/uv
    cp "$BIN/dnf" venv_to_be/bin/python ;;
esac
"""


@pytest.mark.parametrize("version", ["(3, 10, 12, 'final', 0)", "(3, 11, 0, 'candidate', 1)"])
def test_with_no_released_python_and_no_apt_setup_fetches_one(tmp_path, version):
    stubs = {"python3": OLD_PYTHON, "dnf": RECORDER, "new_uv": f"{RECORDER}mv venv_to_be venv\n"}
    programs = write_files(tmp_path / "bin", stubs)
    for name in stubs:
        (programs / name).chmod(0o755)
    for name in ("bash", "cp", "dirname", "mkdir", "mv", "rm", "chmod"):
        (programs / name).symlink_to(shutil.which(name))
    shutil.copy(
        PACKAGE / "grading/gradescope/setup.sh", write_files(tmp_path, {"assignment.toml": ""})
    )
    variables = {"PATH": programs, "BIN": programs, "LOG": tmp_path / "log", "VERSION": version}
    subprocess.run([programs / "bash", "./setup.sh"], cwd=tmp_path, env=variables, check=True)
    log = (tmp_path / "log").read_text()
    assert re.search(r"dnf install.*\n.* uv\nuv venv .*\npython -m pip install .*requirements", log)
