"""Any folder with a course.toml is a course, and all but three of a kata's files are optional."""

import shutil
from pathlib import Path

import pytest

from katas.errors import UsageError
from katas.learning.install import make_workspace
from katas.learning.pages import next_hint, solution_page
from katas.pack.course import load_course
from katas.pack.folder import CodeFolder
from katas.pack.source import Source
from katas.verdict.text import message
from tests.built_in import KATAS

FIRST, SECOND = KATAS[:2]
WRONG = FIRST.solution.content.replace(b"11", b"1")


@pytest.fixture(params=["with solutions", "without"])
def bare(request, tmp_path):
    pack = tmp_path / "pack"
    for kata in (FIRST, SECOND):
        (pack / kata.slug).mkdir(parents=True)
        for name in ("task.md", "starter.py", kata.suite.path.name):
            shutil.copy(kata.folder / name, pack / kata.slug)
    if request.param == "with solutions":
        shutil.copytree(FIRST.course.solutions, pack / "solutions")
    (pack / "course.toml").write_text('version = 1\ntitle = "Bare"')
    return load_course(pack)


def test_a_kata_with_no_mistakes_or_hints_still_gives_a_verdict(checker, bare, tmp_path):
    verdict = checker.check(CodeFolder(tmp_path, {FIRST.name: WRONG}), bare.find("1"))
    assert (verdict.status, verdict.mistake) == ("failed", None)
    assert 'parse_card("ace")' in message(verdict)
    workspace, _ = make_workspace(tmp_path / "mine", bare)
    assert "has no hints" in next_hint(workspace, verdict, 80)[0].text


def test_only_a_worked_solution_can_stand_in(checker, bare, tmp_path):
    folder = CodeFolder(tmp_path, {FIRST.name: WRONG, SECOND.name: SECOND.solution.content})
    verdict = checker.check(folder, bare.find("2"))
    expected = (True, (FIRST.name,)) if bare.solutions else (False, ())
    assert (verdict.passed, verdict.stand_ins) == expected


@pytest.mark.parametrize("bare", ["without"], indirect=True)
def test_a_missing_solution_is_said_in_a_sentence(bare):
    with pytest.raises(UsageError, match="no worked solution of 01 card_parsing"):
        solution_page(bare.find("1"))


@pytest.mark.parametrize(
    ("code", "started"),
    [
        (b"", False),
        (b"# Only a comment\n", False),
        (b"# Notes\n" + FIRST.starter.content.replace(b"\n", b"\r\n"), False),
        (b"def (", True),
        (b"\xff\xfe", True),
        (WRONG, True),
    ],
)
def test_a_kata_is_started_once_it_has_code_of_the_learners(code, started):
    assert FIRST.is_started(Source(Path(FIRST.filename), code)) is started
