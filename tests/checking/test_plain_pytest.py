"""The user's own pytest: in a workspace, and aimed at any folder with --code-folder."""

import shutil
from xml.etree import ElementTree

import pytest

from katas.checking.workers.confinement import kernel_can_confine
from katas.pack.folder import CodeFolder
from katas.pack.mistakes import known_mistakes
from katas.verdict.text import message
from tests.built_in import COURSE, KATAS, find_kata
from tests.checking.mishaps import QUICK, RUNAWAY, SOLVED

KATA_01 = "tests/test_card_parsing.py"


@pytest.mark.slow
def test_a_new_workspace_fails_in_a_screenful(workspace, run):
    result = run("pytest", cwd=workspace.path)
    assert result.returncode == 1
    assert result.stdout.count("not started") == len(COURSE.katas)
    assert len(result.stdout.splitlines()) <= 25 + len(COURSE.katas)


def test_it_gives_the_verdicts_of_kata_check(workspace, run, checker):
    kata = find_kata("first_turn")
    workspace.file(kata).write_bytes(known_mistakes(kata)[0].folder.source(kata.name).content)
    (workspace.path / "random.py").write_text("raise SystemExit")
    verdict = checker.check(CodeFolder(workspace.path), kata)
    result = run("pytest", "tests/test_first_turn.py", "--junitxml=out.xml", cwd=workspace.path)
    assert verdict.mistake
    assert verdict.stand_ins
    assert message(verdict) in result.stdout
    assert f"{len(verdict.rules) - verdict.held} failed, {verdict.held} passed" in result.stdout
    first = ElementTree.parse(workspace.path / "out.xml").find(".//failure").text
    assert verdict.mistake in " ".join(first.split())


@pytest.mark.slow
@pytest.mark.parametrize("name", ["os._exit at import", "UTF-16", "endless loop", "around except"])
def test_an_accident_fails_briefly(workspace, run, name):
    accident = (QUICK | RUNAWAY)[name]
    code = accident.code if isinstance(accident.code, bytes) else accident.code.encode()
    (workspace.path / "card_parsing.py").write_bytes(code)
    result = run("pytest", KATA_01, cwd=workspace.path)
    assert result.returncode == 1
    assert f"card_parsing.py, line {accident.line}" in result.stdout
    assert len(result.stdout.splitlines()) <= 25


def test_one_rule_can_be_run_alone_on_a_console_with_no_unicode(workspace, run):
    (workspace.path / "card_parsing.py").write_text(SOLVED.replace("11", "1"))
    result = run("pytest", KATA_01, "-k", "an_ace", cwd=workspace.path, PYTHONIOENCODING="ascii")
    assert "0 of 1 rules hold" in result.stdout
    assert "Your ace is worth 1." in result.stdout


@pytest.mark.slow
def test_a_kata_is_not_said_to_pass_on_some_of_its_rules(workspace, run):
    (workspace.path / "card_parsing.py").write_text(SOLVED.replace("11", "1"))
    result = run("pytest", KATA_01, "-k", "its_number", cwd=workspace.path)
    assert result.returncode == 0
    assert "01 card_parsing · 1 of 7 rules hold; the rest were not run\n" in result.stdout
    assert "· passed" not in result.stdout


@pytest.mark.slow
def test_one_option_aims_the_packaged_suites_at_a_folder(solved, run, tmp_path):
    before = sorted(solved.rglob("*"))
    (solved / "first_turn.py").write_text("first_turn = lambda *cards: 'H'")
    result = run(
        "pytest", "--code-folder", solved.name, "-k", "first_turn or dealer_play", cwd=tmp_path
    )
    assert result.returncode == 1
    assert "02 first_turn · task 1 of 4" in result.stdout
    assert "04 dealer_play · passed" in result.stdout
    assert sorted(solved.rglob("*")) == before


@pytest.mark.skipif(not kernel_can_confine(), reason="needs Landlock")
def test_edited_code_changes_nothing_even_by_a_way_that_python_does_not_report(
    workspace, run, tmp_path
):
    pipe, temporary = tmp_path / "pipe", tmp_path / "temporary"
    temporary.mkdir()
    (workspace.path / "card_parsing.py").write_text(
        "import os\n"
        "def parse_card(name):\n"
        "    if name == 'no card at all':\n"
        f"        os.mkfifo({str(pipe)!r})\n"
        "    return 0\n"
    )
    result = run("pytest", KATA_01, cwd=workspace.path, TMPDIR=str(temporary))
    assert "Broken rule" in result.stdout
    assert not pipe.exists()


def test_a_suite_with_no_folder_says_so_and_does_not_pass(run, tmp_path):
    shutil.copy(KATAS[0].suite.path, tmp_path)
    result = run("pytest", cwd=tmp_path)
    assert result.returncode == 1
    assert "pytest --code-folder DIR" in result.stdout


def test_a_folder_that_is_not_there_is_refused(run, tmp_path):
    result = run("pytest", "--code-folder=nowhere", cwd=tmp_path)
    assert result.returncode == 4
    assert "nowhere is not a folder" in result.stderr
