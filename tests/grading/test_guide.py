"""The examples in the instructor's guide work as they are shown."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml

from katas.grading.assignment import read_assignment
from tests.built_in import COURSE, KATAS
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
@pytest.mark.skipif(not shutil.which("git"), reason="it needs git")
def test_the_workflow_checks_a_packs_workspace_with_no_pack_beside_it(tmp_path):
    for command in (
        "pack new pack",
        "pack handout pack --out handout",
        "init work --course handout",
    ):
        assert kata(*command.split(), cwd=tmp_path).returncode == 0
    shutil.copytree(tmp_path / "pack" / "solutions", tmp_path / "work", dirs_exist_ok=True)
    clone = tmp_path / "clone"
    for command in (["init", "-q"], ["add", "."], ["checkout-index", "-a", f"--prefix={clone}/"]):
        subprocess.run(["git", *command], cwd=tmp_path / "work", check=True)
    for gone in ("pack", "handout"):
        shutil.rmtree(tmp_path / gone)
    assert kata("check", 1, cwd=clone).returncode == 0
