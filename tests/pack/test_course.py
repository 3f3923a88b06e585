"""Any folder with a course.toml is a course, and all but three of a kata's files are optional."""

import shutil
from pathlib import Path

import pytest

from katas.files.errors import UsageError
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
    assert "has no hints" in next_hint(workspace, verdict)(80)[0].text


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


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ("01_card_parsing", "1_card_parsing", "two digits"),
        ("01_card_parsing", "01-card-parsing", "two digits"),
        ("01_card_parsing", "01_random", "uses the name `random`"),
        ("01_card_parsing", "02_card_parsing", "same number or name"),
        ("01_card_parsing", "01_cards", "has no test_cards.py"),
        ("01_card_parsing/task.md", "01_card_parsing/tasks.md", "has no task.md"),
        ("course.toml", "01_card_parsing/course.toml", "Did you mean"),
    ],
)
@pytest.mark.parametrize("bare", ["without"], indirect=True)
def test_a_misnamed_file_or_folder_is_refused_and_not_passed_over(bare, old, new, says):
    (bare.path / old).rename(bare.path / new)
    with pytest.raises(UsageError, match=says):
        load_course(bare.path)


@pytest.mark.parametrize(
    ("file", "text", "says"),
    [
        ("course.toml", 'title = "No version"', "version = 1"),
        ("course.toml", "version = 2", "Upgrade"),
        ("course.toml", "version = 1\nrelease = [1]", "Did you mean released"),
        ("course.toml", "version = 1\nreleased = [7]", "in released: There is no kata '7'"),
        ("course.toml", "version = 1\ntitle = 101", "title must be text"),
        ("01_card_parsing/task.md", "# Title\n## Task 2: second", "numbered from 1 up"),
    ],
)
@pytest.mark.parametrize("bare", ["without"], indirect=True)
def test_a_wrong_setting_or_heading_is_named(bare, file, text, says):
    (bare.path / file).write_text(text)
    with pytest.raises(UsageError, match=says):
        load_course(bare.path)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("bare", ["without"], indirect=True)
def test_a_packs_text_reads_the_same_as_windows_saves_it(bare, encoding):
    texts = {
        "course.toml": 'version = 1\ntitle = "Café"',
        "01_card_parsing/hints.md": "## Task 1\nSí",
    }
    texts["01_card_parsing/task.md"] = "\n# Título \n##\xa0task\xa01 - Más\nText"
    for name, text in texts.items():
        (bare.path / name).write_text(text, encoding, newline="\r\n")
    kata = load_course(bare.path).find("1")
    read = (kata.course.title, kata.title, kata.tasks[0].title, kata.hints(1))
    assert read == ("Café", "Título", "Más", ["Sí"])


@pytest.mark.parametrize("bare", ["without"], indirect=True)
@pytest.mark.parametrize(
    ("given", "change", "kind"),
    [
        ("{'a': 1}", "x.clear()", "dict"),
        ("[[1], [2]]", "x[0].pop()", "list"),
        ("{1}", "x.pop()", "set"),
    ],
)
def test_a_changed_argument_of_any_kind_is_noticed(checker, bare, tmp_path, given, change, kind):
    bare.find("1").suite.path.write_text(
        "from katas.suite import function, rule\n@rule(task=1)\ndef test_it():\n"
        f"    assert function('f').agrees_with([(([],), 0), ((None,), 0), (({given},), 0)])"
    )
    code = f"def f(x):\n    if x:\n        {change}\n    return 0".encode()
    verdict = checker.check(
        CodeFolder(tmp_path, {FIRST.name: code}), load_course(bare.path).find("1")
    )
    assert f"the {kind} that the function was given" in verdict.failure.explanation
