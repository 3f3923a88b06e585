import pytest

from katas.checking.tips import suggestions_for
from katas.pack.folder import CodeFolder
from katas.pack.program import Program
from katas.verdict.text import verdict_json
from tests.built_in import COURSE, SOLUTIONS, find_kata

TESTS = """
from task import f
def test_it():
    assert [f([1, 2], 0), f([], 0), f([5], 5)] == {}
"""


def suggested(code, name="settlement"):
    kata = find_kata(name)
    program = Program(CodeFolder(SOLUTIONS, {kata.name: code.encode()}), kata)
    return [f"{each.line}: {each.says}" for each in suggestions_for(program)]


@pytest.fixture
def tips_on(exercise):
    """The tips on a function's body, under tests that expect just what it does."""

    def tips_on(body):
        code = "def f(x, y):\n" + "".join(f"  {line}\n" for line in body.split("\n"))
        exec(code, names := {})
        answers = [names["f"](*given) for given in (([1, 2], 0), ([], 0), ([5], 5))]
        verdict = exercise(TESTS.format(answers), code)
        assert verdict.passed
        return [f"{tip.line}: {tip.says}" for tip in verdict.tips]

    return tips_on


@pytest.mark.parametrize(
    ("body", "line", "says"),
    [
        ("if y > 1:\n  return True\nelse:\n  return False", 2, "`return y > 1`"),
        ("if y > 1:\n  return False\nreturn True", 2, "`return not (y > 1)`"),
        ("if y > 1:\n  z = True\nelse:\n  z = False\nreturn z", 2, "`z = y > 1`"),
        ("return True if y in x else False", 2, "`y in x`"),
        ("return bool(y) == False", 2, "just `not bool(y)`"),
        ("for i in range(0, len(x)):\n  y += x[i]\nreturn y", 2, "`for item in x:`"),
        ("try:\n  return x[y]\nexcept:\n  return 0", 4, "catches every error"),
        ("if x:\n  return 1\nelse:\n  return 2\nreturn 3", 6, "never run"),
        ("spare = x\nreturn y", 2, "`spare` gets a value"),
        ("import math\nreturn x", 2, "`math` is imported"),
        ("\n".join(f"if y == {n}:\n  return {n * n}" for n in range(6)), 2, "A dictionary"),
    ],
)
def test_a_habit_gets_one_tip_on_its_line(tips_on, body, line, says):
    [tip] = tips_on(body)
    assert tip.startswith(f"{line}: ")
    assert says in tip


@pytest.mark.parametrize(
    "body",
    [
        "if x:\n  return True\nreturn False",
        "if x and y <= 21:\n  soft = True\nelse:\n  soft = False\nreturn soft",
        "left = [0, *x]\nused = left.pop(0)\nreturn left",
        "return y == True",
        "try:\n  return x.missing\nexcept:\n  return 0",
        "for i in range(len(x)):\n  y += x[i] - x[i - 1]\nreturn y",
        f"if y > {'1 + ' * 20}1:\n  return True\nreturn False",
    ],
)
def test_no_tip_is_given_that_would_break_the_code(tips_on, body):
    assert tips_on(body) == []


def test_an_earlier_kata_is_known_by_its_name():
    assert "import is_bust`" in suggested("def is_bust(cards): pass\nis_bust([])")[0]


def test_there_are_at_most_three_and_the_most_useful_comes_first():
    code = "import math\ndef outcome(x, y):\n  spare = 1\n  print(y)\n  return x == True"
    assert [tip[0] for tip in suggested(code)] == ["5", "4", "3"]


def test_code_too_deep_to_look_through_is_no_trouble():
    chain = "if x == 0: y = 0\n" + "elif x == 1: y = 1\n" * 400 + "else: y = 2\nimport math"
    assert "`math` is imported" in suggested(chain)[-1]


@pytest.mark.parametrize("kata", COURSE.katas, ids=lambda kata: kata.slug)
def test_the_worked_solutions_get_none(kata):
    assert suggested(kata.solution.text, kata.name) == []
    assert suggested(kata.optional_text("another_way.py"), kata.name) == []


def test_tips_come_only_with_a_pass_and_do_not_change_it(check):
    clumsy = "import math\n" + find_kata("card_parsing").solution.text
    entry = verdict_json(check("card_parsing", clumsy))
    assert (entry["status"], entry["passed"]) == ("passed", entry["total"])
    assert [tip["line"] for tip in entry["tips"]] == [1]
    assert "Line 1: `math` is imported" in entry["message"]
    assert check("card_parsing", clumsy.replace("11", "12")).tips == ()
