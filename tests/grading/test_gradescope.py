"""The autograder zip, unpacked into a scratch copy of Gradescope's layout and really run."""

import json
import os
import shutil
import subprocess
import zipfile

import pytest

from tests.grading.classes import CARDS, TURN, Graded, kata, on_an_ace, write_files

pytestmark = [pytest.mark.slow, pytest.mark.skipif(os.name != "posix", reason="it needs bash")]

ASSIGNMENT = """\
katas = ["card_parsing", "first_turn", "hand_values"]
seed = 5
[weights]
first_turn = 12.5
[private]
card_parsing = ["../secret.py"]
"""
SECRET = "from card_parsing import *\ndef test_a_word():\n    assert parse_card('hush') == 0\n"
WORK = {"work/Card_Parsing (1).py": on_an_ace("return 1"), "work/first_turn.py": TURN}


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    folder = tmp_path_factory.mktemp("gradescope")
    write_files(folder, {"set/a.toml": ASSIGNMENT, "secret.py": SECRET})
    made = kata("gradescope", "--assignment", "set/a.toml", cwd=folder)
    assert made.returncode == 0, made.stderr
    root = folder / "auto grader"
    with zipfile.ZipFile(folder / "autograder.zip") as archive:
        for member in archive.infolist():
            archive.extract(member, root / "source")
            (root / "source" / member.filename).chmod(member.external_attr >> 16)
    shutil.copy(root / "source" / "run_autograder", root)
    subprocess.run([root / "source" / "setup.sh"], cwd=folder, check=True)
    return root


def autograde(root, files):
    shutil.rmtree(root / "submission", ignore_errors=True)
    write_files(root / "submission", files).mkdir(exist_ok=True)
    subprocess.run(["./run_autograder"], cwd=root, check=True)
    return json.loads((root / "results" / "results.json").read_bytes())


def test_gradescope_gives_the_scores_that_kata_grade_does(root):
    results = autograde(root, WORK)
    write_files(root.parent / "class" / "ada", WORK)
    student = Graded(root.parent, "--assignment", "set/a.toml").students["ada"]
    assert results["score"] == student["score"] > 12.5
    assert [(test["score"], test["max_score"]) for test in results["tests"]] == [
        (mark["score"], mark["max_score"]) for mark in student["katas"]
    ]
    assert [test["status"] for test in results["tests"]] == ["failed", "passed", "failed"]
    assert "as card_parsing.py" in results["output"]
    assert "hush" not in json.dumps(results)


def test_an_empty_submission_scores_0(root):
    results = autograde(root, {})
    assert (results["score"], len(results["tests"])) == (0, 3)


def test_confined_code_reaches_neither_the_results_nor_the_private_tests(root):
    targets = [root / "results" / "results.json", root / "source/private/card_parsing/secret.py"]
    assert targets[1].exists()
    tries = (
        f"try: open({str(t)!r})\nexcept PermissionError: pass\nelse: exit()\n" for t in targets
    )
    results = autograde(root, {"card_parsing.py": "".join(tries) + CARDS})
    if not results["extra_data"]["confinement"].startswith("Landlock"):
        pytest.skip("this kernel lacks Landlock")
    assert results["tests"][0]["status"] == "passed"
