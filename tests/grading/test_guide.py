"""The examples in the instructor's guide work as they are shown."""

import json
import os
import re
import shutil
from pathlib import Path

import pytest

from katas.locations import ENGINE, PACKAGE
from tests.built_in import KATAS, SOLUTIONS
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
def test_the_assignment_file_and_its_private_tests(tmp_path):
    write_files(tmp_path, files_shown("grading.md") | {"class/ada/card_parsing.py": CARDS})
    ada = Graded(tmp_path, "--assignment", "week2.toml").students["ada"]
    assert (ada["score"], ada["max_score"]) == (20, 100)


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
