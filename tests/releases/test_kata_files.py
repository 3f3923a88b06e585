"""A workspace, an assignment and results from release 6834e21 open whole, through `kata`."""

import json
import shutil
import zipfile

import pytest

from katas.learning.install import make_workspace
from katas.pack.source import Source
from tests.built_in import COURSE, KATAS

pytestmark = pytest.mark.slow


@pytest.fixture
def kata(run, released):
    """Run `kata` in a folder of the release's files, and return what it printed."""

    def kata(folder, *arguments, status=0):
        if not (released / folder).exists():
            shutil.unpack_archive(released / f"{folder}.zip", released / folder)
        done = run("kata", *arguments, cwd=released / folder)
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout

    return kata


def statuses(listing):
    return [each["status"] for each in json.loads(listing)["katas"]]


@pytest.mark.parametrize("folder", ["workspace", "browser_work"])
def test_a_workspace_keeps_its_results_its_place_and_its_hints(kata, folder):
    found = statuses(kata(folder, "list", "--json"))
    assert found[:3] == ["passed", "not_started", "failed"]
    assert set(found[4:]) == {"not_started"}
    assert "Hint 3 of" in kata(folder, "hint", "3")
    assert statuses(kata(folder, "check", "1", "--json")) == ["passed"]


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
def test_untouched_starters_are_not_started_and_an_update_refreshes_them(released, line_end):
    folder = released / "plain"
    folder.mkdir()
    with zipfile.ZipFile(released / "workspace.zip") as before:
        for kata in KATAS[4:]:
            file = folder / kata.filename
            file.write_bytes(before.read(kata.filename).replace(b"\n", line_end))
            assert not kata.is_started(Source.read(file))
            assert kata.is_started(Source(file, file.read_bytes() + b"mine = 1"))
    make_workspace(folder, COURSE)
    for kata in KATAS[4:]:
        assert Source.read(folder / kata.filename).text == kata.starter.text


def test_a_workspace_keeps_its_history(kata, released):
    assert "03 hand_values" in kata("workspace", "hint")  # The kata that was being worked on.
    history = kata("workspace", "history", "1")
    assert "3 of 7" in history
    assert "7 of 7" in history
    assert "# First try, café ♠" in kata("workspace", "history", "1", "--show", "2")
    kata("workspace", "undo", "2")
    assert (released / "workspace" / "first_turn.py").read_text("utf-8") == "# Second thoughts\n"


def test_an_update_keeps_the_work_and_plain_pytest_runs(kata, released, run):
    kata("workspace", "update")
    with zipfile.ZipFile(released / "workspace.zip") as before:
        history = [name for name in before.namelist() if name.startswith(".kata/history/")]
        for name in ["card_parsing.py", "hand_values.py", *history]:
            assert (released / "workspace" / name).read_bytes() == before.read(name)
    assert run("pytest", "tests/test_card_parsing.py", cwd=released / "workspace").returncode == 0


def test_the_old_copies_of_the_suites_run_without_an_update(released, run):
    shutil.unpack_archive(released / "workspace.zip", released / "workspace")
    ran = run("pytest", "-k", "test_card_parsing or test_hand_values", cwd=released / "workspace")
    assert "10 failed, 8 passed" in ran.stdout


def marks(results):
    """What an instructor relies on in results.json."""
    return [results[key] for key in ("version", "title", "seed", "max_score")] + [
        (student["id"], student["score"], each["name"], each["status"], each["score"])
        for student in results["students"]
        for each in student["katas"]
    ]


def test_an_assignment_grades_as_it_did_into_its_old_results_folder(kata, released):
    file = released / "grading" / "results" / "results.json"
    then = json.loads(file.read_bytes())
    file.unlink()
    kata("grading", "grade", "class", "--out", "results", "--assignment", "assignment.toml")
    now = json.loads(file.read_bytes())
    assert marks(now) == marks(then)
    assert now["limits"].items() >= then["limits"].items()
    old_bob, bob = then["students"][1], now["students"][1]
    assert bob["katas"][1]["broken_rules"] == old_bob["katas"][1]["broken_rules"] != []
    for new, old in [(now, then), (bob, old_bob), (bob["katas"][1], old_bob["katas"][1])]:
        assert new.keys() >= old.keys()


def test_the_zip_from_a_browser_is_graded(kata, released):
    (released / "class").mkdir()
    shutil.copy(released / "browser_work.zip", released / "class" / "ann.zip")
    kata(".", "grade", "class", "--out", "out", "--katas", "1,3")
    [ann] = json.loads((released / "out" / "results.json").read_bytes())["students"]
    assert [each["status"] for each in ann["katas"]] == ["passed", "failed"]


def test_the_eighteen_solved_katas_are_all_that_check_all_asks_for(run, tmp_path):
    for each in KATAS:
        (tmp_path / each.filename).write_text(each.solution.text, "utf-8")
    done = run("kata", "check", "--all", "--json", cwd=tmp_path)
    assert (done.returncode, statuses(done.stdout)) == (0, ["passed"] * 18)
