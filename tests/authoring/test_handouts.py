"""A handout gives nothing away, and a workspace that is made from one keeps its course."""

import json
import shutil
import subprocess
import sys
import zipfile

import pytest

from katas.authoring.proofs import Prover
from katas.authoring.starting import start_pack
from katas.files.errors import UsageError
from katas.learning.install import make_workspace
from katas.learning.own_course import newest_course, remembered_course
from katas.pack.course import load_course
from katas.pack.handout import handout_files, write_handout
from tests.authoring.packs import SECRET, SOLUTION, WRONG, edit, files_below, leaks
from tests.built_in import COURSE

WALKTHROUGH = "01_leap_years/walkthrough.md"


@pytest.fixture
def handout(pack, tmp_path):
    write_handout(load_course(pack), tmp_path / "handout")
    return tmp_path / "handout"


def release(pack, katas):
    (pack / "course.toml").write_text(f"version = 1\nreleased = {katas}")


def test_a_handout_has_only_what_students_need(pack):
    solution = (pack / SOLUTION).read_text()
    for name in ("another_way.py", "test_private.py", "starter.py.bak", "answer.png", "sun.png"):
        edit(pack / "01_leap_years" / name, "", solution if name != "sun.png" else "picture")
    edit(pack / "private.py", "", solution)
    edit(pack / WALKTHROUGH, "", f"![The Sun](sun.png)\n## After you have tried\n{solution}")
    files = handout_files(load_course(pack))
    names = ["hints.md", "starter.py", "sun.png", "task.md", "test_leap_years.py", "walkthrough.md"]
    assert sorted(files) == [*(f"01_leap_years/{name}" for name in names), "course.toml"]
    assert not any(SECRET in content for content in files.values())


def test_a_walkthrough_that_shows_the_solution_waits_for_its_release(pack):
    edit(pack / WALKTHROUGH, "", (pack / SOLUTION).read_text().replace("    ", "\t"))
    assert SECRET not in handout_files(load_course(pack))[WALKTHROUGH]
    release(pack, [1])
    assert SECRET in handout_files(load_course(pack))[WALKTHROUGH]


@pytest.mark.slow
def test_the_built_in_course_has_a_handout_whose_own_is_the_same(tmp_path):
    write_handout(COURSE, tmp_path)
    again = load_course(tmp_path)
    assert handout_files(again) == handout_files(COURSE)
    assert [kata.earlier_starters for kata in again] == [kata.earlier_starters for kata in COURSE]
    assert not any(kata.solution or kata.another_way for kata in again)


def test_writing_again_takes_back_a_release_and_keeps_what_was_added(pack, handout):
    edit(handout / "syllabus.txt", "", "mine")
    release(pack, ["leap"])
    write_handout(load_course(pack), handout)
    assert leaks(handout) == [SOLUTION]
    release(pack, [])
    write_handout(load_course(pack), handout)
    assert (leaks(handout), (handout / "syllabus.txt").read_text()) == ([], "mine")


@pytest.mark.parametrize("out", [".", "solutions", "..", "course.toml"])
def test_a_handout_is_written_over_nothing_else(pack, out):
    before = files_below(pack)
    with pytest.raises(UsageError, match="Name a new"):
        write_handout(load_course(pack), pack / out)
    assert files_below(pack) == before


def test_an_authors_workspace_uses_the_pack_and_holds_no_solution(pack, tmp_path):
    make_workspace(tmp_path / "mine", load_course(pack))
    assert remembered_course(tmp_path / "mine").katas[0].solution
    assert leaks(tmp_path / "mine") == []


@pytest.mark.parametrize(
    "lost", ["handout", "mine/.kata", "mine/.course", "mine/.course/course.toml"]
)
def test_a_workspace_keeps_its_course_when_something_is_deleted(handout, tmp_path, lost):
    make_workspace(tmp_path / "mine", load_course(handout))
    shutil.move(tmp_path / lost, tmp_path / "elsewhere")
    course = remembered_course(tmp_path / "mine")
    assert [kata.name for kata in course] == ["leap_years"]
    make_workspace(tmp_path / "mine", course)
    assert load_course(tmp_path / "mine/.course").title == "my café"


def test_update_asks_where_a_handout_has_gone(handout, tmp_path):
    make_workspace(tmp_path / "mine", load_course(handout))
    shutil.rmtree(handout)
    with pytest.raises(UsageError, match="kata update --course DIR"):
        newest_course(tmp_path / "mine")


def test_a_workspace_is_not_turned_into_another_courses(handout, workspace):
    before = files_below(workspace.path)
    with pytest.raises(UsageError, match="another course"):
        make_workspace(workspace.path, load_course(handout))
    assert files_below(workspace.path) == before


@pytest.mark.slow
def test_a_student_works_from_a_handout_and_gets_a_released_solution(pack, handout, run, tmp_path):
    mine = tmp_path / "mine"
    run("kata", "init", "mine", "--course", "handout", cwd=tmp_path)
    edit(mine / "leap_years.py", "", WRONG)
    [entry] = json.loads(run("kata", "check", "--json", cwd=mine).stdout)["katas"]
    assert (entry["name"], entry["passed"], entry["task"]) == ("leap_years", 4, 2)
    assert "is_leap(1900)" in run("pytest", cwd=mine).stdout
    assert "is_leap(1900)" in run("pytest", "--code-folder", "mine", cwd=tmp_path).stdout
    assert "releases it" in run("kata", "solution", "--yes", cwd=mine).stderr
    assert leaks(mine) == []

    edit(pack / WALKTHROUGH, "", "## After you have tried\nAsk about 100 first.")
    release(pack, [1])
    run("kata", "pack", "handout", pack, "--out", handout, cwd=tmp_path)
    assert "released" in run("kata", "update", cwd=mine).stdout
    assert SECRET.decode() in run("kata", "solution", "--yes", cwd=mine).stdout
    assert "Ask about 100 first." in run("kata", "docs", cwd=mine).stdout
    assert (mine / "leap_years.py").read_text() == WRONG


@pytest.mark.slow
def test_the_autograder_carries_the_pack_and_shows_none_of_its_solution(pack, run, tmp_path):
    run("kata", "gradescope", "--course", pack, cwd=tmp_path)
    with zipfile.ZipFile(tmp_path / "autograder.zip") as bundle:
        bundle.extractall(tmp_path / "source")
    shutil.rmtree(pack)
    edit(tmp_path / "submission/leap_years.py", "", WRONG)
    command = [sys.executable, "-m", "katas.grading.gradescope.autograder", tmp_path]
    subprocess.run(command, check=True, timeout=120)
    results = (tmp_path / "results/results.json").read_text()
    assert (json.loads(results)["score"], leaks(tmp_path / "results")) == (5, [])
    assert "treats a century like any other year" in results


@pytest.mark.slow
@pytest.mark.parametrize("released", [[], [2]], ids=["no solution", "only the later one"])
def test_a_handout_can_be_checked_and_graded_with(checker, run, tmp_path, released):
    start_pack(tmp_path / "pack", "first_turn")
    release(tmp_path / "pack", released)
    write_handout(load_course(tmp_path / "pack"), tmp_path / "handout")
    kata = load_course(tmp_path / "handout").find("2")
    assert [finding.is_fault for finding in Prover(checker, kata).findings()] == [False]

    shutil.copytree(tmp_path / "pack/solutions", tmp_path / "class/ada")
    private = "import first_turn\ndef test_it(): assert first_turn.first_turn('ace', 'ace', 'two')"
    edit(tmp_path / "more.py", "", private)
    edit(tmp_path / "week.toml", "", 'katas = [2]\nprivate.first_turn = "more.py"')
    options = ("--course", "handout", "--assignment", "week.toml", "--out", "out")
    assert "the median is 100%" in run("kata", "grade", "class", *options, cwd=tmp_path).stdout


@pytest.mark.parametrize("heading", ["### After you have tried", "## **After you have tried**"])
def test_spoilers_stay_behind_however_their_heading_is_written(pack, heading):
    edit(pack / WALKTHROUGH, "", f"The idea.\n{heading}\nAsk about 100 first.")
    assert handout_files(load_course(pack))[WALKTHROUGH] == b"The idea.\n"
