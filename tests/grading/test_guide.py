"""The examples in the instructor's guide work as they are shown."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml

from katas.grading.assignment import read_assignment
from katas.locations import ENGINE, PACKAGE
from tests.built_in import COURSE, KATAS, SOLUTIONS
from tests.grading.classes import CARDS, Graded, kata, write_files

GUIDE = Path(__file__).parents[2] / "docs" / "instructors"


def files_shown(page):
    text = (GUIDE / page).read_text("utf-8")
    return dict(re.findall(r'^```\w+ title="(.+?)"\n(.*?)^```$', text, re.M | re.S))


@pytest.mark.parametrize("each", KATAS, ids=lambda each: each.slug)
def test_the_guide_says_which_katas_a_kata_needs(each):
    text = (GUIDE / "index.md").read_text("utf-8")
    row = re.search(rf"^\| \[?{each.number:02} `{each.name}`.*\|(.*)\|$", text, re.M)
    spans = re.findall(r"(\d+)(?: to (\d+))?", row[1])
    listed = {n for first, last in spans for n in range(int(first), int(last or first) + 1)}
    assert listed == {k.number for k in KATAS if k.name in each.solution.imports}


@pytest.mark.slow
def test_the_assignment_file_its_private_tests_and_the_adjustments(tmp_path):
    class_ = {f"class/{id_}/card_parsing.py": CARDS for id_ in (101, 102, 103)}
    write_files(tmp_path, files_shown("grading.md") | class_)
    graded = Graded(tmp_path, "--assignment", "week2.toml", "--adjustments", "adjustments.csv")
    assert [student["score"] for student in graded.students.values()] == [90, 85, 20]


def test_the_deadline_is_read(tmp_path):
    path = write_files(tmp_path, files_shown("deadlines.md")) / "week3.toml"
    assert list(read_assignment(path, COURSE).deadline.extensions) == [
        "1024",
        "ada.byron@example.edu",
    ]


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("git"), reason="it needs git")
def test_the_workflow_checks_a_clone_of_a_workspace(workspace, tmp_path):
    [workflow] = files_shown("submissions.md").values()
    _, *arguments = yaml.safe_load(workflow)["jobs"]["check"]["steps"][-1]["run"].split()
    write_files(workspace.path, {each.filename: each.solution.content for each in KATAS[:3]})
    clone = tmp_path / "clone"
    for command in (["init", "-q"], ["add", "."], ["checkout-index", "-a", f"--prefix={clone}/"]):
        subprocess.run(["git", *command], cwd=workspace.path, check=True)
    assert not (clone / ".kata").exists()
    assert kata(*arguments, cwd=clone).returncode == 0
    write_files(clone, {"first_turn.py": ""})
    assert kata(*arguments, cwd=clone).returncode == 1


@pytest.mark.slow
def test_the_new_kata_needs_no_change_to_any_code(tmp_path):
    for folder in (PACKAGE, ENGINE, SOLUTIONS):
        shutil.copytree(folder, tmp_path / folder.name)
    files = files_shown("new-kata.md")
    solution = files.pop("insurance.py")
    write_files(tmp_path / "katas/course/19_insurance", files)
    write_files(tmp_path, {"solutions/insurance.py": solution})
    write_files(tmp_path, {"class/ada/insurance.py": solution.replace("3 *", "2 *")})
    clone = os.environ | {"PYTHONPATH": str(tmp_path)}

    checked = kata("check", "insurance", "--dir", "solutions", "--json", cwd=tmp_path, env=clone)
    assert json.loads(checked.stdout)["katas"][0]["status"] == "passed"
    mark = Graded(tmp_path, "--katas", "insurance", env=clone).mark("ada", "insurance")
    assert (mark["score"], mark["max_score"]) == (1, 3)
    assert "does not give back" in mark["mistake"]
