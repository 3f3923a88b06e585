import json
import os
import shutil

import pytest

from katas.checking import Session
from katas.checking.hunting.first_test import first_test
from katas.pack.course import load_course
from katas.pack.folder import CodeFolder
from katas.verdict.hunt import hunt_blocks
from katas.verdict.text import as_text
from tests.built_in import COURSE, KATAS, SOLUTIONS, find_kata

START = "import pytest\nfrom dealer_play import *\n\n"
WEAK = "def test_16():\n    assert dealer_hits(['ten', 'six'], False)\n"
STRONGER = """
@pytest.fixture
def shoe():
    yield ["two", "three"]

@pytest.mark.parametrize("rule", [True, False])
def test_soft_17(rule):
    assert dealer_hits(["ace", "six"], rule) is rule

class TestPlay:
    def test_the_shoe_runs_out(self, shoe):
        with pytest.raises(ValueError):
            play_dealer(["two", "two"], shoe, False)
"""


@pytest.fixture
def hunt(checker, tmp_path):
    def hunt(code, kata="dealer_play"):
        kata = find_kata(kata) if isinstance(kata, str) else kata
        (tmp_path / f"{kata.name}_test.py").write_text(code, "utf-8")
        return checker.hunt(CodeFolder(tmp_path), kata)

    return hunt


def told(found):
    return " ".join(as_text(hunt_blocks(found)).split())


def test_more_tests_catch_more_bugs_and_one_that_got_away_is_hinted_at(hunt):
    weak, stronger = hunt(START + WEAK), hunt(START + WEAK + STRONGER)
    assert (weak.valid, stronger.valid, weak.tests, stronger.tests) == (True, True, 1, 4)
    assert 0 < weak.caught < stronger.caught < stronger.total
    assert f"Your tests catch {weak.caught} of {weak.total} planted bugs" in told(weak)
    assert "One that got away breaks this rule of task 1" in told(weak)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("test", "line", "says"),
    [
        ("assert False", 5, "fails on right code"),
        ("assert dealer_hits(['ten', 'seven'], False) == True", 5, "not true False == True"),
        ("play_dealer([], [], False)", 5, "with pytest.raises(ValueError):"),
        ("with pytest.raises(KeyError): pass", 5, "DID NOT RAISE"),
        ("from dealer_play import mine", 5, "none of your own helpers"),
        ("assert (", 5, "SyntaxError"),
        ("input()", 5, "nobody types"),
        ("import inspect; assert 'while' in inspect.getsource(play_dealer)", 5, "is written"),
        ("assert '17' in open('dealer_play.py').read()", 5, "is written"),
        ("while True: pass", None, "had to be stopped"),
        ("import os; os.abort()", None, "ended there"),
    ],
)
def test_a_test_that_right_code_fails_is_shown_and_nothing_is_caught(hunt, test, line, says):
    found = hunt(f"{START}def test_it():\n    {test}\n{WEAK}")
    assert (found.valid, found.caught, found.total > 0) == (False, 0, True)
    assert says in told(found)
    assert (found.failure.place and found.failure.place.line) == line


def test_a_test_may_rely_only_on_what_every_right_solution_does(hunt):
    code = "import card_parsing\ndef test_it():\n    assert card_parsing.VALUES['ace'] == 11"
    found = hunt(code, "card_parsing")
    assert (found.valid, found.caught) == (False, 0)
    assert "do not promise" in told(found)


def test_a_test_that_counts_its_runs_earns_nothing(hunt):
    counting = (
        "import math\ndef test_it():\n  math.n = getattr(math, 'n', 0) + 1\n  assert math.n < 3"
    )
    found = hunt(counting)
    assert (found.valid, found.caught) == (False, 0)


@pytest.mark.parametrize("code", ["", "def test_it(): pass", "def test_it(): pytest.skip()"])
def test_tests_that_check_nothing_catch_nothing(hunt, code):
    found = hunt(START + code)
    assert (found.valid, found.caught) == (True, 0)


def test_the_learners_own_code_plays_no_part_but_their_helpers_do(hunt, tmp_path):
    (tmp_path / "dealer_play.py").write_text("this is not Python")
    (tmp_path / "hand_values.py").write_text("def hand_value(cards): return 0, False")
    (tmp_path / "samples").mkdir()
    (tmp_path / "samples" / "hands.py").write_text("SIXTEEN = ['ten', 'six']")
    code = "from samples.hands import SIXTEEN\n" + WEAK.replace("['ten', 'six']", "SIXTEEN")
    assert hunt(START + code) == hunt(START + WEAK)


def test_bugs_that_behave_alike_count_once(hunt, tmp_path):
    pack = tmp_path / "pack"
    shutil.copytree(KATAS[0].folder, pack / KATAS[0].slug)
    shutil.copytree(SOLUTIONS, pack / "solutions")
    (pack / "course.toml").write_text('version = 1\ntitle = "One"')
    changes = ["get(name, 1)", "get(name, 2 - 1)", "get(name, 2)", "get(name, 1 - 1)"]
    (pack / KATAS[0].slug / "mistakes.toml").write_text(
        "".join(
            f'[m{n}]\nsays = "Oh."\nforms = [["get(name, 0)", "{new}"]]\n'
            for n, new in enumerate(changes)
        )
    )
    code = "from card_parsing import *\ndef test_it(): assert parse_card('') == 0"
    found = hunt(code, load_course(pack).katas[0])
    assert (found.caught, found.total) == (2, 2)
    assert "Not one got away" in told(found)


def test_a_hunt_needs_no_process_and_forgets_the_fixtures_of_the_last(tmp_path):
    def hunt(code):
        folder = CodeFolder(tmp_path, {"dealer_play_test": (START + code).encode()})
        *_, found = Session().hunt(folder, COURSE.find("dealer_play"), lambda case: None)
        return found

    assert not hunt("@pytest.fixture(autouse=True)\ndef broken(): assert 0\n" + WEAK).valid
    assert hunt(WEAK + STRONGER).caught > 0


@pytest.mark.slow
@pytest.mark.parametrize("kata", KATAS, ids=lambda kata: kata.slug)
def test_every_kata_has_a_first_test_that_is_valid_and_bugs_to_catch(hunt, kata):
    found = hunt(first_test(kata), kata)
    assert (found.valid, found.tests) == (True, 1), told(found)
    assert found.total >= 20


@pytest.mark.slow
def test_the_command_says_how_to_begin_and_the_list_shows_the_score(workspace, run):
    begin = run("kata", "hunt", "4", cwd=workspace.path)
    assert (begin.returncode, "def test_the_first_example" in begin.stderr) == (2, True)

    (workspace.path / "dealer_play_test.py").write_text(START + WEAK)
    done = run("kata", "hunt", "--json", cwd=workspace.path)
    found = json.loads(done.stdout)
    assert (done.returncode, found["name"], found["valid"]) == (0, "dealer_play", True)
    score = f"your tests catch {found['caught']} of {found['total']} bugs"
    assert score in run("kata", "list", cwd=workspace.path).stdout

    # Plain pytest runs the same tests on the learner's own code.
    assert run("pytest", "dealer_play_test.py", cwd=workspace.path).returncode == 1
    shutil.copytree(SOLUTIONS, workspace.path, dirs_exist_ok=True)
    assert run("pytest", "dealer_play_test.py", cwd=workspace.path).returncode == 0


@pytest.mark.slow
def test_with_no_kata_named_the_hunt_is_of_what_was_saved_last(workspace, run):
    (tests := workspace.path / "dealer_play_test.py").write_text(START + WEAK)
    os.utime(tests, (1e9, 1e9))
    (workspace.path / "settlement.py").write_text("mine = 1")
    assert "no settlement_test.py yet" in run("kata", "hunt", cwd=workspace.path).stderr
