"""Watch, in a real pseudo-terminal."""

import os
import re
import signal
import subprocess
import sys
import time

import pytest

from katas.checking.hunting.first_test import first_test
from katas.files.errors import UsageError
from katas.learning import saves
from katas.learning.progress import Progress
from katas.learning.watch import Watch
from katas.terminal import keyboard
from katas.terminal.screen import Screen
from tests.built_in import KATAS
from tests.terminal import ESCAPES, Terminal, family

termios = pytest.importorskip("termios", reason="pseudo-terminals need a POSIX system")

FIRST, SECOND, THIRD = KATAS[:3]
SOLVED = FIRST.solution.text
KATA = [sys.executable, "-P", "-m", "katas"]


def test_a_learner_goes_from_the_first_task_to_the_next_kata(workspace):
    with Terminal(KATA, workspace.path) as terminal:
        assert "Write parse_card(name)" in terminal.expect("q quit")
        terminal.press("h")
        terminal.expect("Hint 1 of 3")
        terminal.press("s")
        terminal.expect("anyway? y/n")
        terminal.press("n")
        assert "VALUES" not in terminal.expect("q quit")

        workspace.file(FIRST).write_text(SOLVED.replace("11", "1").replace(", 0)", ")"))
        screen = terminal.expect("t step through it")
        assert "Task 2 of 3: pictures and the ace" in screen
        assert "Your ace is worth 1." in screen
        assert "joker" not in screen

        workspace.file(FIRST).write_text(SOLVED)
        screen = terminal.expect("n next kata")
        assert "You can now keep a table" in screen
        assert "Press n for 01a: Drills" in screen
        terminal.press("s")
        terminal.expect("return VALUES.get(name, 0)")
        terminal.press("n")
        terminal.expect("01a lookup_drills · task 1 of 4")
        terminal.press("q")
        assert terminal.process.wait(10) == 0
    assert workspace.state().current == "lookup_drills"


@pytest.mark.slow
@pytest.mark.parametrize("events", [True, False], ids=["file events", "no file events"])
def test_every_way_of_saving_is_noticed(workspace, tmp_path, events):
    if not events:
        (tmp_path / "watchfiles.py").write_text("def watch(*paths, **options): return []")
    file, draft = workspace.file(FIRST), workspace.path / "draft~"
    with Terminal(KATA, workspace.path, PYTHONPATH=str(tmp_path)) as terminal:
        terminal.expect("q quit")
        for value in (12, 13):  # By rename, with the same size and the same time.
            draft.write_text(SOLVED.replace("11", str(value)))
            os.utime(draft, (1e9, 1e9))
            draft.replace(file)
            terminal.expect(f"returned   {value}")
        file.rename(draft)  # As Vim does it.
        file.write_text(SOLVED)
        terminal.expect("passed")
        workspace.file(SECOND).write_text("first_turn = 1")
        terminal.expect("02 first_turn")


def test_a_new_learner_is_sent_to_the_walkthrough_and_one_key_gets_past_part_0(tmp_path):
    with Terminal(KATA, tmp_path, size=(24, 80)) as terminal:
        screen = terminal.expect("q quit")
        assert "00a first_card" in screen
        assert "Read the walkthrough first" in screen
        assert "Ace of spades" in screen
        terminal.press("m")
        terminal.expect("01 card_parsing · task 1")


def test_side_katas_that_a_learner_is_already_past_are_not_offered(workspace, checker):
    for kata in KATAS[:3]:
        workspace.file(kata).write_bytes(kata.solution.content)
    progress = Progress(workspace, checker)
    assert [progress.unfinished(after).label for after in (None, FIRST, THIRD)] == ["03a"] * 3
    assert progress.unfinished(THIRD, main_only=True).label == "04"


def test_in_pycharm_a_place_is_written_so_that_it_can_be_clicked(workspace):
    workspace.file(FIRST).write_text("def parse_card(name):\n    return 1 / 0\n")
    with Terminal(KATA, workspace.path, TERMINAL_EMULATOR="JetBrains-JediTerm") as terminal:
        terminal.expect("card_parsing.py:2")


def test_a_deleted_file_and_a_reset_can_each_be_undone(workspace):
    workspace.file(FIRST).write_text(SOLVED)
    with Terminal(KATA, workspace.path) as terminal:
        terminal.expect("passed")
        workspace.file(FIRST).unlink()
        terminal.expect("u bring it back")
        terminal.press("u")
        terminal.expect("passed")
        terminal.press("ry")
        terminal.expect("not started")
        terminal.press("uy")
        terminal.expect("passed")


def test_no_color_and_a_console_with_no_unicode_are_respected(workspace):
    workspace.file(FIRST).write_text("def parse_card(name): print('♠ [red]')", "utf-8")
    with Terminal(KATA, workspace.path, NO_COLOR="1", PYTHONIOENCODING="ascii") as terminal:
        assert "S [red]" in terminal.expect("q quit")
        assert terminal.raw.isascii()
        assert not re.search(rb"\x1b\[[0-9;]*m", terminal.raw)


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGHUP], ids=["Ctrl-C", "closed"])
def test_ending_it_during_an_endless_loop_leaves_no_process_and_keeps_the_code(workspace, ending):
    endless = "n = 0\nwhile True: n += 1\n"
    with Terminal(KATA, workspace.path) as terminal:
        terminal.expect("q quit")
        workspace.file(FIRST).write_text(endless)
        seen = []  # Until one fork has lasted a while.
        while len(seen) < 20 or len(seen[-1]) < 3 or seen[-1] != seen[-20]:
            seen.append(family(terminal.process.pid))
            time.sleep(0.01)
        processes = seen[-1]
        terminal.process.send_signal(ending)
        terminal.process.wait(10)
        assert termios.tcgetattr(terminal.device)[3] & termios.ECHO
    deadline = time.monotonic() + 5
    while any(map(family, processes)) and time.monotonic() < deadline:
        time.sleep(0.01)
    assert len(processes) == 3
    assert not any(map(family, processes))
    assert workspace.history(FIRST.name).latest().content == endless.encode()


def test_with_pipes_for_a_terminal_it_watches_and_reads_a_key_a_line(workspace):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(KATA, cwd=workspace.path, **pipes) as watch:
        assert any("q quit" in line for line in watch.stdout)
        workspace.file(FIRST).write_text(SOLVED)
        assert any("passed" in line for line in watch.stdout)
        watch.stdin.write("next\nquit\n")
        watch.stdin.flush()
        assert "01a lookup_drills" in watch.stdout.read()
    assert watch.returncode == 0


@pytest.mark.slow
def test_keys_still_work_after_ctrl_z_and_fg(workspace):
    with Terminal(KATA, workspace.path) as terminal:
        terminal.expect("q quit")
        settings = termios.tcgetattr(terminal.device)
        settings[3] |= termios.ICANON
        termios.tcsetattr(terminal.device, termios.TCSANOW, settings)
        terminal.process.send_signal(signal.SIGCONT)
        terminal.press("h")
        terminal.expect("Hint 1 of 3")


def test_function_keys_and_pasted_code_are_not_commands():
    f2, f3, up, alt_u = b"\x1bOQ", b"\x1bOR", b"\x1b[A", b"\x1bu"
    bursts = [f2, f3, up, alt_u, b"return x", b"h"]
    assert [key for burst in bursts for key in keyboard.keys_in(burst)] == ["up", "h"]


@pytest.fixture
def watch(workspace, checker):
    """Watch on a solved first kata, to be handed one event at a time."""
    workspace.file(FIRST).write_text(SOLVED.replace("11", "11 "))
    return Watch(Progress(workspace, checker), Screen(), FIRST)


@pytest.mark.slow
@pytest.mark.parametrize(
    "words", ["kata history", "kata undo 1", "return x", "try", "buy", "story", "ryan", "h\ndry"]
)
def test_words_meant_for_another_window_change_no_code(workspace, watch, capsys, words):
    mine, watch._keys.come_singly = workspace.content(FIRST), True
    watch._walkthrough = watch._draw_verdict
    for key in f"{words}\n?":
        watch._keys.put(key)
    while not watch._keys.empty():
        watch._handle(watch._keys.get())
    assert workspace.content(FIRST) == mine
    assert "the worked solution" in capsys.readouterr().out.rpartition("-" * 80)[2]


@pytest.mark.slow
def test_saving_several_katas_at_once_keeps_them_all(workspace, watch):
    for kata in (SECOND, THIRD):
        workspace.file(kata).write_text("mine = 1")
    watch._handle("")
    assert {workspace.history(k.name).latest().content for k in (SECOND, THIRD)} == {b"mine = 1"}


@pytest.mark.slow
@pytest.mark.parametrize("error", [UsageError("No entry."), PermissionError(13, "No entry")])
def test_trouble_that_lasts_is_told_once(watch, capsys, monkeypatch, error):
    def unreadable(folder):
        raise error

    monkeypatch.setattr(saves, "changed_since", unreadable)
    for _ in range(3):
        watch._handle("")
    assert capsys.readouterr().out.count("No entry.") == 1


@pytest.mark.slow
def test_watching_stops_when_the_workspace_is_moved(workspace, watch, tmp_path):
    workspace.path.rename(tmp_path / "elsewhere")
    with pytest.raises(UsageError, match="moved or deleted"):
        watch._handle("")
    assert not workspace.path.exists()


def last_screen(terminal):
    return ESCAPES.sub("", terminal.raw.rpartition(b"\x1b[2J")[2].decode()).splitlines()


def test_a_long_task_starts_at_its_top_and_follows_a_resize(workspace):
    with Terminal([*KATA, "watch", "10"], workspace.path, size=(24, 80)) as terminal:
        terminal.expect("q quit")
        first = last_screen(terminal)
        assert (first[0][:15], len(first)) == ("10 round_engine", 23)
        assert any("more lines: press Space" in line for line in first)
        terminal.press(" ")
        assert "more above" in terminal.expect("q quit")
        termios.tcsetwinsize(terminal.fd, (200, 60))
        terminal.expect("q quit")
        whole = last_screen(terminal)
        assert (whole[0][:15], len(whole) > 40, len(whole[0])) == ("10 round_engine", True, 60)


def test_a_save_in_two_writes_is_one_save(workspace):
    whole = SOLVED.encode()
    with Terminal(KATA, workspace.path) as terminal:
        terminal.expect("q quit")
        for cut in (len(whole) // 2, whole.index(b"def ")):
            with workspace.file(FIRST).open("wb", buffering=0) as file:
                file.write(whole[:cut])
                time.sleep(0.02)
                file.write(whole[cut:] + b"#" * cut)
            assert "could not run" not in terminal.expect("passed")
    assert [v.score for v in workspace.history(FIRST.name).versions()[1:]] == ["7 of 7"] * 2


@pytest.mark.slow
def test_a_saved_data_file_or_package_is_checked_but_a_file_that_the_code_writes_is_not(workspace):
    for folder in ("data", "mylib"):
        (workspace.path / folder).mkdir()
    ace, rules = workspace.path / "data" / "ace.txt", workspace.path / "mylib" / "rules.py"
    ace.write_text("12")
    rules.write_text("EXTRA = 0")
    reads = 'int(open("data/ace.txt").read()) + EXTRA'
    head = 'from mylib.rules import EXTRA\nopen("log.txt", "a").write("x")\n'
    workspace.file(FIRST).write_text(head + SOLVED.replace("11", reads))
    (log := workspace.path / "log.txt").touch()
    with Terminal(KATA, workspace.path) as terminal:
        assert "returned   12" in terminal.expect("t step through it")
        ace.write_text("13")
        terminal.expect("returned   13")
        rules.write_text("EXTRA = -2")
        terminal.expect("passed")
        written = log.read_text()
        time.sleep(3 * saves.POLL_SECONDS)
        assert log.read_text() == written


@pytest.mark.slow
def test_saving_the_learners_own_tests_starts_a_hunt(workspace):
    with Terminal(KATA, workspace.path) as terminal:
        terminal.expect("q quit")
        terminal.press("p")
        terminal.expect("def test_the_first_example")
        (workspace.path / "first_turn_test.py").write_text(first_test(SECOND))
        assert "02 first_turn · bug hunt" in terminal.expect("planted bugs.")
        terminal.press("\n")
        terminal.expect("02 first_turn · task 1")
