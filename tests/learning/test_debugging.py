"""The stepper and the debugger, in a real pseudo-terminal."""

import json
import re
import sys
from pathlib import Path

import pytest

from katas.verdict.text import message
from tests.built_in import find_kata
from tests.terminal import Terminal

pytest.importorskip("termios", reason="pseudo-terminals need a POSIX system")

KATA = [sys.executable, "-P", "-m", "katas"]
PYTEST = [sys.executable, "-P", "-m", "pytest"]


def plant(workspace, name, old, new):
    kata = find_kata(name)
    assert kata.solution.text.count(old) == 1
    workspace.file(kata).write_text(kata.solution.text.replace(old, new), "utf-8")


def one_ace_drops(workspace, first=""):
    loop = "for _ in range(high_aces):"
    plant(workspace, "hand_values", loop, f"{first}\n    if high_aces:")


def test_a_trace_has_the_lines_and_values_of_the_failing_case(workspace, run):
    one_ace_drops(workspace)
    trace = json.loads(run("kata", "trace", "3", "--json", cwd=workspace.path).stdout)
    assert trace["call"] == 'hand_value(["king", "ace", "ace"])'
    totals = dict.fromkeys(step["locals"].get("total") for step in trace["steps"])
    assert list(totals) == [None, "0", "10", "21", "32", "22"]


def test_a_trace_shows_what_one_call_leaves_for_the_next(workspace, run):
    plant(workspace, "hand_values", "    total = 0\n", "    global total\n")
    with workspace.file(find_kata("hand_values")).open("a") as file:
        file.write("total = 0\n")
    shown = " ".join(run("kata", "trace", "3", cwd=workspace.path).stdout.split())
    assert "total = 17" in shown
    assert "It goes wrong after other calls" in shown


def test_a_shuffle_is_folded_in_a_trace(workspace, run):
    plant(workspace, "shoe", "self._cards = cards + self._cards", "pass")
    assert "more steps like these" in run("kata", "trace", "7", cwd=workspace.path).stdout


@pytest.mark.slow
@pytest.mark.parametrize("command", ["trace", "watch"])
def test_stepping_goes_forwards_and_back(workspace, command):
    one_ace_drops(workspace)
    with Terminal([*KATA, command, "3"], workspace.path, size=(24, 80)) as terminal:
        if command == "watch":
            terminal.expect("t step through it")
            terminal.press("t")
        terminal.expect("step 1 of")
        terminal.press("\x1b[C")
        terminal.expect("* total = 0")
        terminal.press("e")
        terminal.expect("returns (22, True)")
        terminal.press("b")
        terminal.expect("runs next")
        terminal.press("q")
        if command == "watch":
            terminal.expect("Broken rule")
        else:
            assert terminal.process.wait(10) == 0


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "then"),
    [
        ([*KATA, "watch", "3"], "q quit"),
        ([*KATA, "check", "3"], ""),
        ([*PYTEST, "tests/test_hand_values.py"], "Broken rule"),
    ],
    ids=["watch", "check", "pytest"],
)
def test_a_breakpoint_opens_the_debugger_on_the_failing_case(workspace, command, then):
    one_ace_drops(workspace, "breakpoint()")
    with Terminal(command, workspace.path) as terminal:
        assert "hand_value()" in terminal.expect("(Pdb)")
        terminal.press("p cards, total\n")
        terminal.expect("(['king', 'ace', 'ace'], 32)")
        terminal.press("c\n")
        if "pytest" not in command:
            terminal.expect("Press Enter to leave")
            terminal.press("\n")
        terminal.expect(then)
        assert "watch" in command or terminal.process.wait(20) == 1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "old", "new", "frame"),
    [
        ("hand_values", "total -= 10", "total -= 9", "hand_value()"),
        ("hand_values", "total -= 10", "total -= cards", "hand_value()"),
        ("shoe", "self._cards.pop(0)", "self._cards.pop()", "__init__()"),
    ],
    ids=["a wrong answer", "an error", "a case of several lines"],
)
def test_pytest_pdb_stops_in_the_learners_code_and_never_in_ours(workspace, name, old, new, frame):
    plant(workspace, name, old, new)
    with Terminal([*PYTEST, "--pdb", f"tests/test_{name}.py"], workspace.path) as terminal:
        stop = terminal.expect("(Pdb)").rpartition("\n> ")[2]
        assert f"{name}.py(" in stop
        assert frame in stop
        terminal.press("q\n")
        assert "(Pdb)" not in terminal.expect("Broken rule")


@pytest.mark.slow
def test_a_new_save_cancels_the_explanation_of_the_last(workspace):
    """The first file is slow only while it is being explained."""
    slow = (
        "import sys, time\n"
        "def parse_card(name):\n"
        "    if sys.gettrace():\n"
        "        time.sleep(0.9)\n"
        "    return 0\n"
    )
    kata = find_kata("card_parsing")
    with Terminal(KATA, workspace.path) as terminal:
        terminal.expect("q quit")
        workspace.file(kata).write_text(slow)
        terminal.expect("Looking for the cause")
        workspace.file(kata).write_bytes(kata.solution.content)
        assert "t step through it" not in terminal.expect("passed")


def test_the_lesson_prints_and_mends_as_it_says(check):
    page = (Path(__file__).parents[2] / "docs" / "debugging.md").read_text("utf-8")
    code, *shown = re.findall(r"^```(?:python|text).*?\n(.*?)^```", page, re.M | re.S)
    loop, printed = shown[1:3]
    without_print = loop[: loop.index("        print")]
    assert printed.rstrip() in message(check("hand_values", code.replace(without_print, loop)))
    assert check("hand_values", code.replace("=+", "+=")).task == 4
