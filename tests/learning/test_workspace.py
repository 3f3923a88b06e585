"""Work is never lost."""

import json
import os
import shutil
import sys
from pathlib import Path

import pytest

from katas.files.errors import FileError, UsageError
from katas.learning import install
from katas.learning.find_folder import find_workspace
from katas.learning.progress import Progress
from katas.learning.workspace import Workspace
from katas.pack.course import load_course
from tests.built_in import COURSE, KATAS

FIRST, SECOND, THIRD = KATAS[:3]


@pytest.fixture
def progress(workspace, checker):
    return Progress(workspace, checker)


def update(workspace):
    return install.install(workspace, install.course_files(workspace.course))


def files_in(workspace):
    return {path: path.read_bytes() for path in workspace.path.rglob("*") if path.is_file()}


def test_each_checked_version_is_kept_once_with_its_score(workspace, progress):
    for code in (b"parse_card = lambda name: 0", b"\xff\xfe broken", b"\xff\xfe broken"):
        workspace.file(FIRST).write_bytes(code)
        progress.check(FIRST)
    versions = workspace.history(FIRST.name).versions()
    assert [(v.number, v.event, v.score, v.content) for v in versions[1:]] == [
        (2, "checked", "3 of 7", b"parse_card = lambda name: 0"),
        (3, "checked", "0 of 7", b"\xff\xfe broken"),
    ]


def test_reset_can_be_undone_even_for_work_that_was_never_checked(workspace):
    workspace.file(FIRST).write_bytes(mine := "# café\r\n".encode("cp1252"))
    workspace.reset(FIRST)
    assert workspace.content(FIRST) == FIRST.starter.content
    workspace.undo(FIRST)
    assert workspace.content(FIRST) == mine


def test_undo_can_be_undone_and_can_go_to_any_version(workspace, progress):
    for code in (b"a = 1", b"a = 2"):
        workspace.file(FIRST).write_bytes(code)
        progress.check(FIRST)
    workspace.file(FIRST).write_bytes(b"a = 3")
    seen = []
    for number in (None, None, 2, None):
        workspace.undo(FIRST, number)
        seen.append(workspace.content(FIRST))
    assert seen == [b"a = 2", b"a = 3", b"a = 1", b"a = 3"]


def test_undo_with_nowhere_to_go_says_so(workspace):
    with pytest.raises(UsageError, match="no other version"):
        workspace.undo(FIRST)
    with pytest.raises(UsageError, match="no version 9"):
        workspace.undo(FIRST, 9)


def test_a_deleted_file_is_offered_back_and_update_does_not_paper_over_it(workspace, progress):
    shutil.copy(FIRST.solution.path, workspace.file(FIRST))
    progress.check(FIRST)
    workspace.file(FIRST).unlink()
    assert "`kata undo card_parsing` brings it back" in progress.check(FIRST).failure.explanation
    assert update(workspace).missing == [FIRST]
    workspace.undo(FIRST)
    assert progress.check(FIRST).passed


@pytest.mark.slow
def test_a_deleted_helper_module_is_offered_back(workspace, progress):
    helper = shutil.copy(FIRST.solution.path, workspace.path / "mine.py")
    workspace.file(FIRST).write_text("from mine import parse_card")
    assert progress.check(FIRST).notes == ()
    helper.unlink()
    [note] = progress.check(FIRST).notes
    shutil.copy(workspace.path / note.split()[-1], helper)
    assert progress.check(FIRST).passed


@pytest.mark.slow
def test_an_older_edit_does_not_draw_the_learner_away_from_a_newer_one(workspace, progress):
    for kata in (SECOND, FIRST):
        workspace.file(kata).write_text("mine = 1")
    os.utime(workspace.file(SECOND), (1e9, 1e9))
    progress.check(progress.current())
    assert progress.current() == FIRST


@pytest.mark.slow
def test_a_full_disk_still_gives_a_verdict_and_replaces_nothing(workspace, progress, monkeypatch):
    def disk_full(draft, target):
        raise OSError(28, "No space left on device")

    workspace.file(FIRST).write_bytes(mine := FIRST.solution.content + b"# mine")
    monkeypatch.setattr(Path, "replace", disk_full)
    verdict = progress.check(progress.current())
    assert verdict.passed
    assert "could not be kept" in verdict.notes[0]
    with pytest.raises(FileError):
        workspace.reset(FIRST)
    assert workspace.content(FIRST) == mine


def test_tasks_are_still_refreshed_after_the_state_was_lost(workspace):
    untouched, edited = (f"tasks/{kata.slug}.md" for kata in (FIRST, SECOND))
    (workspace.path / edited).write_text("mine")
    workspace.state_file.write_text("{")
    changes = install.install(workspace, {untouched: b"new", edited: b"new"})
    assert changes.refreshed == [untouched]
    assert (workspace.path / edited).read_text() == "mine"


def test_a_write_that_fails_leaves_the_learners_file_whole(workspace, monkeypatch):
    workspace.file(FIRST).write_text("mine")
    replace = Path.replace

    def disk_full(draft, target):
        if target == workspace.file(FIRST):
            raise OSError(28, "No space left on device")
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", disk_full)
    with pytest.raises(FileError, match="No space left"):
        workspace.reset(FIRST)
    assert workspace.content(FIRST) == b"mine"
    assert not list(workspace.path.glob(".*.tmp"))


def test_update_takes_a_new_release_and_keeps_all_that_the_learner_wrote(tmp_path):
    older = tmp_path / "old course"
    for kata in (FIRST, SECOND):
        shutil.copytree(kata.folder, older / kata.slug)
    (older / "course.toml").write_text(f'version = 1\ntitle = "{COURSE.title}"')
    for file in [*older.rglob("*.py"), *older.rglob("*.md")]:
        file.write_bytes(file.read_bytes() + b"\n# old\n")
    install.make_workspace(tmp_path / "mine", load_course(older))
    workspace = Workspace(tmp_path / "mine", COURSE)
    mine = [FIRST.filename, f"tests/{FIRST.suite.path.name}", THIRD.filename, "notes.txt"]
    for name in mine:
        (workspace.path / name).write_text("mine")

    changes = update(workspace)

    assert [(workspace.path / name).read_text() for name in mine] == ["mine"] * 4
    assert changes.notes == [f"Kept your tests/{FIRST.suite.path.name}. Delete it to get ours."]
    assert set(changes.refreshed) == {
        SECOND.filename,
        f"tasks/{FIRST.slug}.md",
        f"tasks/{SECOND.slug}.md",
        f"tests/{SECOND.suite.path.name}",
    }
    for kata in (SECOND, *KATAS[3:]):
        assert workspace.content(kata) == kata.starter.content
        assert (workspace.path / "tests" / kata.suite.path.name).read_bytes() == kata.suite.content
    before = files_in(workspace)
    update(workspace)
    assert files_in(workspace) == before


@pytest.mark.parametrize(
    "damage",
    [
        b"",
        b'{"format": 1, "curr',
        b"\0" * 99,
        b"[]",
        b"[" * 99_999,
        b'{"format": "one"}',
        b'{"format": 1, "current": 7, "hints": [], "results": {}, "given": {}}',
        b'{"format": 1, "current": "", "hints": {}, "results": {"card_parsing": 1}, "given": {}}',
        None,
    ],
    ids=lambda damage: repr(damage)[:30],
)
def test_a_damaged_state_file_is_rebuilt_from_the_code(workspace, checker, damage):
    shutil.copy(FIRST.solution.path, workspace.file(FIRST))
    Progress(workspace, checker).check(FIRST)
    if damage is None:
        shutil.rmtree(workspace.path / ".kata")
    else:
        workspace.state_file.write_bytes(damage)
    progress = Progress(Workspace.at(workspace.path, COURSE), checker)
    assert progress.current().label == "01a"
    assert progress.result(FIRST).status == "passed"
    assert json.loads(workspace.state_file.read_text())["format"] == 1


def test_a_newer_format_is_refused_and_left_alone(workspace):
    workspace.state_file.write_text('{"format": 2}')
    before = files_in(workspace)
    with pytest.raises(UsageError, match="has format 2"):
        install.make_workspace(workspace.path, COURSE)
    assert files_in(workspace) == before


def test_a_workspace_of_format_1_opens(tmp_path):
    history = tmp_path / ".kata" / "history" / "card_parsing"
    history.mkdir(parents=True)
    (history / "0002_20260131T091500Z_checked_3-of-7.py").write_text("mine")
    (history / ".DS_Store").write_text("")
    (tmp_path / ".kata" / "state.json").write_text(
        '{"format": 1, "current": "first_turn", "hints": {"first_turn/2": 1}, "given": {},'
        '"results": {"card_parsing": {"fingerprint": "x", "status": "failed",'
        '"held": 3, "total": 7}}}'
    )
    workspace = Workspace.at(tmp_path, COURSE)
    state = workspace.state()
    assert (state.current, state.hints, state.results["card_parsing"].held) == (
        "first_turn",
        {"first_turn/2": 1},
        3,
    )
    assert workspace.undo(FIRST).score == "3 of 7"
    assert workspace.content(FIRST) == b"mine"


def test_the_workspace_is_found_from_inside_and_from_just_outside(workspace):
    assert Workspace.near(workspace.path / "tests", COURSE).path == workspace.path
    assert Workspace.near(workspace.path.parent, COURSE).path == workspace.path
    install.make_workspace(workspace.path.parent / "another", COURSE)
    with pytest.raises(UsageError, match="several workspaces"):
        Workspace.near(workspace.path.parent, COURSE)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows will not delete a folder in use")
def test_a_terminal_whose_folder_was_deleted_is_told_so(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    tmp_path.rmdir()
    with pytest.raises(UsageError, match="folder was deleted"):
        find_workspace(None, COURSE)


def test_several_resets_at_once_are_undone_at_once(workspace, run):
    for kata in (FIRST, THIRD):
        workspace.file(kata).write_text(f"mine = {kata.number}")
    assert run("kata", "reset", "--all", cwd=workspace.path, typed="n\n").returncode == 0
    assert workspace.content(FIRST) == b"mine = 1"
    assert run("kata", "reset", "--all", "--yes", cwd=workspace.path).returncode == 0
    assert all(workspace.content(kata) == kata.starter.content for kata in KATAS)
    workspace.file(FIRST).write_text("begun = 'again'")
    assert workspace.undo_reset() == [FIRST, THIRD]
    assert [workspace.content(kata) for kata in (FIRST, THIRD)] == [b"mine = 1", b"mine = 3"]
    workspace.undo(FIRST)
    assert workspace.content(FIRST) == b"begun = 'again'"


@pytest.mark.parametrize("has_checksums", [True, False], ids=["now", "as 6834e21 kept it"])
@pytest.mark.parametrize("left", [0, 120])
def test_undo_onto_a_damaged_version_says_so(workspace, progress, left, has_checksums):
    for code in (FIRST.solution.content, b"newer = 1"):
        workspace.file(FIRST).write_bytes(code)
        progress.check(FIRST)
    version = workspace.version(FIRST, 2)
    version.path.write_bytes(version.content[:left])
    if not has_checksums:
        version.path.with_name(".checksums").unlink()
    with pytest.raises(UsageError, match=r"Version 2 .* is damaged.* not changed.* --to 1"):
        workspace.undo(FIRST)
    assert workspace.content(FIRST) == b"newer = 1"


def test_a_damaged_copy_of_the_file_as_it_is_now_is_passed_over(workspace, progress):
    workspace.file(FIRST).write_bytes(b"mine = 1")
    progress.check(FIRST)
    workspace.version(FIRST, 2).path.write_bytes(b"mi")
    assert workspace.undo(FIRST).number == 1


@pytest.mark.parametrize(
    "spoilt", ["history/first_turn/0*", "history/card_parsing/0*", "history/card_parsing", "*"]
)
def test_trouble_with_history_never_stops_a_check(workspace, checker, spoilt):
    """A folder in a file's place, or a file in a folder's, stops even an administrator."""
    for path in list(workspace.path.glob(f".kata/{spoilt}")):
        if path.is_dir():
            shutil.rmtree(path)
            path.touch()
        else:
            path.unlink()
            path.mkdir()
    shutil.copy(FIRST.solution.path, workspace.file(FIRST))
    progress = Progress(Workspace(workspace.path), checker)
    progress.current()
    assert progress.check(FIRST).passed


def test_a_full_disk_is_told_with_what_it_did_to_the_learners_files(workspace, monkeypatch):
    def room_for(writes):
        left = iter(range(writes))

        def write(draft, target):
            if next(left, None) is None:
                raise OSError(28, "No space left on device")
            return os.replace(draft, target)  # noqa: PTH105

        monkeypatch.setattr(Path, "replace", write)

    for kata in (FIRST, SECOND):
        workspace.file(kata).write_text("mine")
    room_for(1)
    with pytest.raises(FileError, match=r"No space left.* card_parsing.py was not changed"):
        workspace.reset(FIRST)
    room_for(2)
    with pytest.raises(FileError, match=r"replaced, .* not changed: card_parsing.py\.$"):
        workspace.reset(FIRST, SECOND)
    assert workspace.content(SECOND) == b"mine"
    room_for(2)  # For the file that is replaced, and for the file itself.
    workspace.undo(FIRST)
    assert workspace.content(FIRST) == b"mine"
    (workspace.path / "pytest.ini").unlink()
    with pytest.raises(FileError, match="Nothing that you wrote was changed"):
        update(workspace)


def test_drafts_of_a_killed_run_are_cleared_away_and_no_others(workspace):
    history = workspace.path / ".kata" / "history" / FIRST.name
    old = [workspace.path / ".card_parsing.py.7.tmp", history / ".0002_x.py.7.tmp"]
    others = [workspace.path / ".notes.txt.7.tmp", history / f".0003_x.py.{os.getpid()}.tmp"]
    for path in old + others:
        path.touch()
    for path in [*old, others[0]]:
        os.utime(path, (1e9, 1e9))
    Workspace(workspace.path)
    assert set(workspace.path.rglob("*.tmp")) == set(others)


def test_a_result_is_out_of_date_when_a_data_file_has_changed(workspace, progress):
    code = FIRST.solution.text.replace("11", 'int(open("ace.txt").read())')
    workspace.file(FIRST).write_text(code)
    for value, status in (("11", "passed"), ("12", "failed")):
        (workspace.path / "ace.txt").write_text(value)
        assert progress.result(FIRST).status == status
