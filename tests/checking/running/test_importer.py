"""An earlier kata is the folder's own if it passes, and otherwise the worked solution."""

import pytest

from katas.pack.folder import CodeFolder
from katas.verdict.text import message
from tests.built_in import find_kata
from tests.checking.mishaps import SOLVED, body

FIRST_TURN = find_kata("first_turn").solution.text


def test_an_earlier_kata_that_passes_is_the_learners_own(check, solved):
    (solved / "card_parsing.py").write_text(SOLVED + "MINE = 1\n")
    verdict = check("first_turn", "from card_parsing import MINE\n" + FIRST_TURN)
    assert (verdict.passed, verdict.stand_ins) == (True, ())


@pytest.mark.parametrize(
    "earlier",
    [
        SOLVED.replace("11", "1"),
        "def (",
        "import os; os._exit(0)",
        body("import os; os.abort()"),
        None,
    ],
    ids=["wrong", "unreadable", "exits", "crashes", "missing"],
)
def test_the_worked_solution_stands_in_for_one_that_does_not(check, solved, earlier):
    (solved / "card_parsing.py").unlink()
    if earlier:
        (solved / "card_parsing.py").write_text(earlier)
    verdict = check("first_turn", FIRST_TURN)
    assert (verdict.passed, verdict.stand_ins) == (True, ("card_parsing",))
    assert "worked solution stood in" in message(verdict)


def test_a_bug_two_katas_back_is_replaced_and_the_kata_between_is_kept(checker, solved):
    (solved / "card_parsing.py").write_text(SOLVED.replace("11", "1"))
    verdict = checker.check(CodeFolder(solved), find_kata("dealer_play"))
    assert (verdict.passed, verdict.stand_ins) == (True, ("card_parsing",))


def test_a_later_kata_is_never_stood_in_for(check, solved):
    (solved / "hand_values.py").write_text("def hand_value(cards): return 0, False")
    code = "from hand_values import hand_value\n" + body("return hand_value([name])[0]")
    assert not check("card_parsing", code).passed


def test_the_learners_own_modules_are_imported_and_followed(check, solved):
    (solved / "tables.py").write_text(SOLVED)
    assert check("card_parsing", "from tables import parse_card").passed
    (solved / "tables.py").write_text(body("return 1 / 0"))
    assert str(check("card_parsing", "from tables import parse_card").failure.place) == (
        "tables.py, line 2"
    )


def test_a_helper_of_the_learners_own_outlives_the_stand_in(check, solved):
    helper = "def parse_card(name): return 1\ndef worth(name): return parse_card(name)\n"
    (solved / "card_parsing.py").write_text(helper)
    code = (solved / "first_turn.py").read_text().replace("parse_card", "worth")
    verdict = check("first_turn", code)
    assert (verdict.passed, verdict.stand_ins) == (True, ("card_parsing",))


def test_importing_a_stand_in_again_is_not_a_shortcut(check, solved):
    (solved / "card_parsing.py").unlink()
    code = FIRST_TURN.replace("    total =", "    import card_parsing\n    total =")
    assert check("first_turn", code).passed


@pytest.mark.parametrize("own_file", ["", "__init__.py"], ids=["plain folder", "package"])
@pytest.mark.parametrize(
    "line",
    [
        "from mylib.inner.values import parse_card",
        "from mylib.inner import values\nparse_card = values.parse_card",
        "import mylib.inner.values\nparse_card = mylib.inner.values.parse_card",
        "from mylib.relative import parse_card",
    ],
)
def test_a_package_beside_the_kata_is_imported_and_followed(check, solved, own_file, line):
    (solved / "mylib/inner").mkdir(parents=True)
    for folder in ("mylib", "mylib/inner") if own_file else ():
        (solved / folder / own_file).write_text("from . import *")
    (solved / "mylib/relative.py").write_text("from .inner.values import parse_card")
    (solved / "mylib/inner/values.py").write_text(SOLVED)
    assert check("card_parsing", line).passed
    (solved / "mylib/inner/values.py").write_text(body("return 1 / 0"))
    assert str(check("card_parsing", line).failure.place) == "values.py, line 2"


def test_a_package_can_read_its_own_files_as_resources(check, solved):
    (solved / "mylib").mkdir()
    (solved / "mylib" / "__init__.py").write_text("")
    (solved / "mylib" / "ace.txt").write_text("11")
    code = (solved / "card_parsing.py").read_text()
    code = code.replace('"ace": 11', '"ace": int((files(mylib) / "ace.txt").read_text())')
    assert check(
        "card_parsing", f"from importlib.resources import files\nimport mylib\n{code}"
    ).passed
