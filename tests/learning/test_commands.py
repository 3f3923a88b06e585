"""The `kata` commands, run as a user or a script runs them."""

import json
import os
import shutil
import subprocess
import sys
from urllib.request import ProxyHandler, build_opener

import pytest

from katas.files.errors import UsageError
from katas.terminal.screen import Screen
from tests.built_in import COURSE, KATAS, find_kata

FIRST, SECOND = KATAS[:2]


@pytest.fixture
def kata(run, workspace):
    return lambda *arguments, **options: run("kata", *arguments, cwd=workspace.path, **options)


@pytest.mark.parametrize(
    "text", ["3", "03", "hand", "hand_values", "03_hand", "Hand-Values", "./hand_values.py"]
)
def test_a_kata_is_a_name_a_number_or_a_prefix(text):
    assert find_kata(text).name == "hand_values"


@pytest.mark.parametrize(
    ("text", "says"), [("0", "could mean"), ("99", "no kata"), ("", "no kata")]
)
def test_a_kata_that_is_not_clear_is_refused(text, says):
    with pytest.raises(UsageError, match=says):
        find_kata(text)


def test_check_prints_json_and_writes_nothing_outside_a_workspace(run, solved, tmp_path):
    (solved / SECOND.filename).write_text(SECOND.solution.text.replace("<= 6", "<= 7"))
    before = sorted(tmp_path.rglob("*"))
    result = run("kata", "check", 1, 2, "--dir", solved, "--json", cwd=tmp_path)
    first, second = json.loads(result.stdout)["katas"]
    assert result.returncode == 1
    assert first.items() >= {"name": "card_parsing", "status": "passed", "mistake": None}.items()
    assert first["passed"] == first["total"] == 7
    assert (second["status"], second["passed"], second["total"]) == ("failed", 7, 8)
    assert "one card out" in second["mistake"]
    assert 'first_turn("ten", "six", "seven")' in second["message"]
    assert sorted(tmp_path.rglob("*")) == before


def test_check_uses_the_packaged_suite_and_not_the_workspaces_copy(kata, workspace):
    (workspace.path / "tests" / FIRST.suite.path.name).write_text("def test_nothing(): pass")
    (workspace.path / "conftest.py").write_text("raise SystemExit")
    workspace.file(FIRST).write_text("parse_card = len")
    result = kata(
        "check", PYTHONOPTIMIZE="1", PYTEST_ADDOPTS="-k nothing", PYTHONIOENCODING="ascii"
    )
    assert result.returncode == 1
    assert result.stdout.startswith("01 card_parsing - task 1 of 3")


@pytest.mark.slow
def test_check_follows_the_file_that_was_edited_and_list_shows_it(kata, workspace):
    shutil.copy(SECOND.solution.path, workspace.file(SECOND))
    result = kata("check")
    assert (result.returncode, result.stdout[:22]) == (0, "02 first_turn · passed")
    listed = json.loads(kata("list", "--json").stdout)["katas"]
    assert listed == [
        {"name": k.name, "status": "passed" if k == SECOND else "not_started"}
        for k in sorted(COURSE, key=lambda k: k.is_side)
    ]


@pytest.mark.slow
def test_hints_come_one_at_a_time_for_the_task_in_hand(kata, workspace):
    assert "Hint 2" not in kata("hint").stdout
    assert "Hint 2 of 3" in kata("hint").stdout
    workspace.file(FIRST).write_text(FIRST.solution.text.replace("11", "1"))
    text = kata("hint").stdout
    assert "task 2: pictures and the ace" in text
    assert "Hint 2" not in text


@pytest.mark.slow
def test_the_solution_needs_a_yes_until_the_kata_passes(kata, workspace):
    solution = FIRST.solution.text
    unanswered = kata("solution")
    assert (unanswered.returncode, unanswered.stdout) == (2, "")
    assert kata("solution", typed="n\n").stdout == ""
    assert kata("solution", typed="y\n").stdout == solution
    shutil.copy(FIRST.folder / "another_way.py", workspace.file(FIRST))
    assert kata("solution").stdout == solution


def test_reset_asks_and_undo_and_history_take_it_back(kata, workspace):
    workspace.file(FIRST).write_bytes(b"mine = 1\n")
    assert kata("reset", 1).returncode == 2
    assert workspace.content(FIRST) == b"mine = 1\n"
    assert kata("reset", 1, "--yes").returncode == 0
    assert "reset to the starter" in kata("history").stdout
    assert kata("history", 1, "--show", 2).stdout == "mine = 1\n"
    kata("undo", 1)
    assert workspace.content(FIRST) == b"mine = 1\n"


def test_init_adopts_a_code_folder_and_update_mends_it(run, solved, tmp_path):
    assert run("kata", "init", solved, cwd=tmp_path).returncode == 0
    (solved / "pytest.ini").unlink()
    assert "added      pytest.ini" in run("kata", "update", cwd=solved).stdout
    assert (solved / FIRST.filename).read_bytes() == FIRST.solution.content


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["check"], "is no workspace"),
        (["check", "1", "--dir", "nowhere"], "nowhere is not a folder"),
        (["check", "\x1b[2J"], "There is no kata"),
        (["undo", "1"], "no workspace here"),
        (["init", "a file/inside"], "a file" if os.name == "nt" else "Not a directory"),
        (["check", "--nonsense"], "No such option"),
    ],
)
def test_bad_usage_gets_one_message_and_status_2(run, tmp_path, arguments, says):
    (tmp_path / "a file").touch()
    result = run("kata", *arguments, cwd=tmp_path)
    assert (result.returncode, result.stdout) == (2, "")
    assert says in result.stderr
    assert "Traceback" not in result.stderr
    assert "\x1b" not in result.stderr


def test_kata_alone_makes_a_workspace_and_does_not_hang_with_no_terminal(run, tmp_path):
    result = run("kata", cwd=tmp_path)
    assert result.returncode == 0
    assert "00a first_card · task 1 of 3" in result.stdout
    assert "\x1b" not in result.stdout
    assert (tmp_path / "workspace" / FIRST.filename).read_bytes() == FIRST.starter.content


@pytest.mark.slow
def test_docs_serves_a_katas_walkthrough(tmp_path):
    command = [sys.executable, "-m", "katas", "docs", "2", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().split()[-1]
            with build_opener(ProxyHandler({})).open(address) as page:
                assert "first_turn" in page.read().decode()
        finally:
            server.terminate()
    assert address.endswith("/katas/02_first_turn/")


def test_a_closed_standard_output_is_no_terminal(monkeypatch):
    monkeypatch.setattr(sys, "stdout", None)
    screen = Screen()
    screen.say("unheard")
    assert not screen.is_terminal
