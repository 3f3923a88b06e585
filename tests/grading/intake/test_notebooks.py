"""Of a notebook, only what a kata's definitions need is run, and a verdict cites the cell."""

import pytest

from tests.grading.classes import CARDS, HANDS, Graded, notebook, on_an_ace, write_files

OWN_HANDS = HANDS.replace("from card_parsing import parse_card\n", "")
TRIALS = [
    "name = input()",
    "exit()",
    "import sys\nsys.exit(1)",
    "hand = []\nx = hand[1]",
    "total = 0\nfor n in range(10**12):\n    total += n",
    "while True:\n    print(parse_card(input()))",
    "files = !ls",
    "import asyncio\nawait asyncio.sleep(100)",
    "%matplotlib inline\n!pip install x\nimport no_such_library",
    "%%bash\nls -l $HOME",
    "%timeit parse_card('ace')",
    "parse_card?",
    "parse_card = parse_card('ace')",
    "def parse_card(name:",
    "this is not Python",
]


@pytest.fixture
def run(tmp_path, take_in):
    """The names that kata 01's part of a notebook makes."""

    def run(*cells):
        write_files(tmp_path, {"ada/Untitled1.ipynb": notebook(*cells), "bo/notes.txt": ""})
        exec(take_in(tmp_path, 1)[1]["ada"].files["card_parsing.py"], names := {})
        return names

    return run


@pytest.mark.parametrize("trial", TRIALS)
def test_a_trial_is_not_run(run, trial):
    assert run(CARDS, trial)["parse_card"]("nine") == 9


@pytest.mark.parametrize("trial", [each for each in TRIALS if "%%" not in each][:-2])
def test_a_trial_in_the_cell_of_the_definition_is_not_run(run, trial):
    assert run(f"{CARDS}\n{trial}")["parse_card"]("nine") == 9


@pytest.mark.parametrize(
    "cells",
    [
        ["V = {}", "for n, name in enumerate(['a', 'nine'], 8):\n    V[name] = n"],
        ["V = dict(a=1)", "V.update(nine=9)", "print(V['ten'])"],
        ["V = {}\ndef add(name, n):\n    V[name] = n", "add('nine', 9)"],
        ["def fill():\n    global V\n    V = {'nine': 9}", "fill()"],
        ["%%time\nimport json, no_such_library\nV = json.loads('''{\n\"nine\": 9}''')"],
        ["V = {'nine': 0}", "V = {'nine': 9}"],
        ["from math import *", "V = {'nine': isqrt(81)}"],
    ],
    ids=range(7),
)
def test_what_a_definition_needs_is_run(run, cells):
    assert run("def parse_card(name):\n    return V[name]", *cells)["parse_card"]("nine") == 9


@pytest.mark.slow
def test_a_failure_that_may_be_a_later_cells_doing_is_held(tmp_path):
    table, function = CARDS.split("\n\n\n")
    files = {
        "class/ada/week.ipynb": notebook(CARDS, "NUMBERS = [1, 2]\nprint(sum(NUMBERS))"),
        "class/bo/week.ipynb": notebook(function, table),
        "class/cy/week.ipynb": notebook(
            CARDS, "for n in [1]:\n    NUMBERS.copy()\n    raise SystemExit"
        ),
        "class/di/week.ipynb": notebook("%run words.py", function),
        "class/di/words.py": table,
    }
    ada, *others = Graded(write_files(tmp_path, files), "--katas", 1).students.values()
    assert "code cell 2 changes what the kata uses" in ada["held"]
    assert [each["score"] for each in others] == [ada["max_score"]] * 3


@pytest.mark.slow
def test_one_bug_costs_once_and_the_verdict_cites_its_cell(tmp_path):
    wrong = on_an_ace("return 1 / 0")
    files = {
        "class/ada/week.ipynb": notebook(CARDS, *TRIALS[:8], OWN_HANDS),
        "class/bo/week.ipynb": notebook("x = 1", wrong, OWN_HANDS),
        "class/cy/all.py": wrong + OWN_HANDS,
        "class/di/card_parsing.ipynb": notebook("", CARDS.replace("(name):", "(name)")),
    }
    graded = Graded(write_files(tmp_path, files), "--katas", "1,3")
    assert [[mark["status"] for mark in each["katas"]] for each in graded.students.values()] == [
        ["passed", "passed"],
        ["failed", "passed"],
        ["failed", "passed"],
        ["error", "not_started"],
    ]
    assert "week.ipynb, code cell 2, line 6" in graded.mark("bo")["message"]
    assert "all.py, line 6" in graded.mark("cy")["message"]
    assert "card_parsing.ipynb, code cell 2, line 4" in graded.mark("di")["message"]


def test_a_kata_that_is_only_begun_in_a_notebook_is_graded(tmp_path, take_in):
    begun = "def hand_value(cards): ..."
    files = {"ada/week.ipynb": notebook(CARDS, begun), "bo/week.py": CARDS + begun}
    ada, bo = take_in(write_files(tmp_path, files), 1, 3)[1].values()
    assert (begun.encode() in ada.files["hand_values.py"], ada.doubts) == (True, {})
    assert "may be in week.py" in str(bo.doubts)


@pytest.mark.parametrize("code", [CARDS, on_an_ace("return 1")], ids=["the same", "other code"])
def test_a_notebook_beside_the_katas_file_may_be_meant_in_its_place(tmp_path, take_in, code):
    files = {"ada/card_parsing.py": code, "ada/card_parsing.ipynb": notebook(CARDS), "bo/x": ""}
    ada = take_in(write_files(tmp_path, files), 1)[1]["ada"]
    assert (bool(ada.doubts), ada.held) == (code != CARDS, "")


def test_a_folder_with_one_persons_file_and_anothers_notebook_is_held(tmp_path, take_in):
    files = {"Mon/ada/card_parsing.py": CARDS, "Mon/bo/week.ipynb": notebook(CARDS), "cy/x": ""}
    assert "may be a section" in take_in(write_files(tmp_path, files), 1)[1]["Mon"].held
