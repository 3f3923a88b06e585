"""A pack, its handout and that handout's workspace from release 99b65fe open whole."""

import json
import shutil
from pathlib import Path

import pytest

from katas.learning.install import make_workspace
from katas.pack.course import load_course
from katas.pack.handout import write_handout
from tests.authoring.packs import edit, files_below


@pytest.fixture
def folder(tmp_path):
    for name in ("pack", "handout", "workspace"):
        shutil.unpack_archive(Path(__file__).with_name("99b65fe") / f"{name}.zip", tmp_path / name)
    return tmp_path


@pytest.mark.parametrize("name", ["pack", "handout", "workspace/.course"])
def test_a_course_has_its_title_katas_hints_and_releases(folder, name):
    course = load_course(folder / name)
    assert course.title == "Calendars, café edition"
    assert [kata.slug for kata in course.open] == ["01_leap_years", "02_year_lengths"]
    assert [kata.name for kata in course.released] == ["leap_years"]
    assert [bool(kata.solution) for kata in course] == [True, name == "pack"]
    assert course.katas[1].hints(1)[0] == "A leap year has one more day."


def test_writing_over_the_handout_takes_back_what_it_leaked_and_loses_no_edit(folder):
    handout = folder / "handout"
    edit(handout / "syllabus.txt", "", "mine")
    edit(handout / "02_year_lengths/hints.md", "one more day", "366 days")
    write_handout(load_course(folder / "pack"), handout)
    now = files_below(handout)
    assert not [name for name in now if b"Add a day" in now[name] or b"next term" in now[name]]
    assert (now["syllabus.txt"], "01_leap_years/orbit.svg" in now) == (b"mine", True)
    assert "366 days" in (folder / "handout-earlier/1/02_year_lengths/hints.md").read_text()


def test_an_update_adds_a_side_kata_and_keeps_the_work_and_the_place(folder):
    side = shutil.copytree(folder / "pack/02_year_lengths", folder / "pack/01a_drills")
    (side / "test_year_lengths.py").rename(side / "test_drills.py")
    write_handout(load_course(folder / "pack"), folder / "handout")
    before = files_below(folder / "workspace")
    workspace, changes = make_workspace(folder / "workspace", load_course(folder / "handout"))
    assert set(changes.added) == {"drills.py", "tasks/01a_drills.md", "tests/test_drills.py"}
    assert "tasks/02_year_lengths.md" in changes.refreshed
    assert workspace.state().current == "year_lengths"
    work = ("leap_years.py", "year_lengths.py", ".kata/history/")
    kept = {name: content for name, content in before.items() if name.startswith(work)}
    assert kept.items() <= files_below(workspace.path).items()


@pytest.mark.slow
def test_the_pack_is_still_sound(folder, run):
    assert run("kata", "pack", "check", "pack", cwd=folder).stdout.count(": sound") == 2


@pytest.mark.slow
def test_the_workspace_keeps_its_results_hints_history_and_released_solution(folder, run):
    def kata(*arguments):
        return run("kata", *arguments, cwd=folder / "workspace").stdout

    listed = json.loads(kata("list", "--json"))["katas"]
    assert [each["status"] for each in listed] == ["passed", "failed"]
    assert "Hint 2 of 2" in kata("hint")
    assert "1 of 2" in kata("history", "1")
    assert "year % 400" in kata("solution", "1")
    assert "Ask about 400 first." in kata("docs", "1")
    assert "days_in(2024)" in run("pytest", cwd=folder / "workspace").stdout
