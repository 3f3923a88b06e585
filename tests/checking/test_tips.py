import pytest

from katas.checking.tips import tips_for
from katas.pack.folder import CodeFolder
from katas.pack.program import Program
from katas.verdict.text import verdict_json
from tests.built_in import KATAS, SOLUTIONS, find_kata

WORDS = ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen"]
PAIRS = {word: min(number, 10) for number, word in enumerate(WORDS, start=2)}
CHECK = "  if bet < 1:\n    raise ValueError\n  if bet > 9:\n    raise ValueError\n  bet += 1\n"


def tips_in(code, name="settlement"):
    kata = find_kata(name)
    tips = tips_for(Program(CodeFolder(SOLUTIONS, {kata.name: code.encode()}), kata))
    return [f"{tip.line}: {tip.says}" for tip in tips]


def function(body):
    return "def outcome(x, y):\n" + "".join(f"  {line}\n" for line in body.split("\n"))


def branches(answers):
    return "\n".join(f"if x == {n}:\n  return {answer!r}" for n, answer in enumerate(answers))


@pytest.mark.parametrize(
    ("body", "line", "says"),
    [
        ("if x > y:\n  return True\nelse:\n  return False", 2, "`return x > y`"),
        ("if x > y:\n  return False\nreturn True", 2, "`return not (x > y)`"),
        ("if x > y:\n  z = True\nelse:\n  z = False\nreturn z", 2, "`z = x > y`"),
        ("return True if x in y else False", 2, "`x in y`"),
        ("return x == True", 2, "just `x`"),
        ("return x == False", 2, "just `not x`"),
        ("return x != False", 2, "just `x`"),
        ("for i in range(len(x)):\n  y += x[i]", 2, "`for item in x:`"),
        ("for i in range(0, len(x)):\n  y += x[i]", 2, "`for item in x:`"),
        ("try:\n  return x[y]\nexcept:\n  return 0", 4, "catches every error"),
        ("try:\n  return x[y]\nexcept Exception:\n  return 0", 4, "catches every error"),
        ("global total\ntotal = x", 2, "Pass `total`"),
        ("return x\nraise NotImplementedError", 3, "never run"),
        ("if x:\n  return 1\nelse:\n  return 2\nreturn 3", 6, "never run"),
        ("if False:\n  return y", 2, "never true"),
        ("spare = x\nreturn y", 2, "`spare` gets a value"),
        ("x = x\nreturn x", 2, "already has"),
        ("import math\nreturn x", 2, "`math` is imported"),
        ("print(x)\nreturn x", 2, "left over from debugging"),
        ("# print(x)\nreturn x", 2, "old code in a comment"),
        ("sum = x + y\nreturn sum", 2, "hides it"),
        (branches("HHHS"), 2, "These 3 branches all do the same"),
        (branches("abcdef"), 2, "A dictionary"),
        (f"return {dict.fromkeys(range(100), 'win')}[x]", 2, "100 answers"),
        ("return 21 - x.count('ace') * 10", 2, "`from hand_values import hand_value`"),
    ],
)
def test_a_habit_gets_one_tip_on_its_line(body, line, says):
    [tip] = tips_in(function(body))
    assert tip.startswith(f"{line}: ")
    assert says in tip


@pytest.mark.parametrize(
    "body",
    [
        "if x:\n  return True\nreturn False",  # `x` may be a list.
        "if x > 1 and not y:\n  return False\nreturn True",
        "return x is True",
        "for i in range(len(x)):\n  x[i] = y",
        "for i in range(len(x)):\n  y += x[i] - x[i - 1]",
        "try:\n  return x[y]\nexcept KeyError:\n  return 0",
        "try:\n  return x[y]\nexcept Exception:\n  y.undo()\n  raise",
        "total, soft = x\nreturn total",
        "# if the dealer is bust, then:\nreturn x",
        branches("HHS"),
    ],
)
def test_sound_code_gets_none(body):
    assert tips_in(function(body)) == []


def test_a_tip_waits_until_its_python_has_been_taught():
    code = "for i in range(len(x)):\n  print(i, x[i])"
    assert tips_in(code, "dealing") == []
    assert "enumerate(x)" in tips_in(code, "round_engine")[0]


def test_an_earlier_kata_is_known_by_its_words_or_by_its_name():
    assert "import parse_card`" in tips_in(f"VALUES = {PAIRS}", "hand_values")[0]
    assert "import is_bust`" in tips_in("def is_bust(cards): pass\nis_bust([])")[0]
    assert tips_in(f"VALUES = {PAIRS}", "card_parsing") == []


def test_a_function_that_is_copied_or_never_called_is_pointed_out():
    tips = tips_in(f"def payout(bet):\n{CHECK}def old(bet):\n{CHECK}")
    assert tips[0].startswith("8: These lines are a copy of those that start on line 2.")
    assert tips[1].startswith("7: Nothing in this file uses `old`.")


def test_there_are_at_most_three_and_the_most_useful_comes_first():
    tips = tips_in(function("import math\nspare = x == True\nprint(y)\nglobal total"))
    assert [tip[0] for tip in tips] == ["5", "3", "4"]


def test_code_too_deep_to_look_through_is_no_trouble():
    chain = "if x == 0: return 0\n" + "elif x == 1: return 1\n" * 400 + "else: return 2\nreturn 3"
    assert "401 answers" in tips_in(function(chain))[0]


@pytest.mark.parametrize("kata", KATAS, ids=lambda kata: kata.slug)
def test_the_worked_solutions_get_none(kata):
    assert tips_in(kata.solution.text, kata.name) == []
    assert tips_in(kata.optional_text("another_way.py"), kata.name) == []


def test_tips_come_only_with_a_pass_and_do_not_change_it(check):
    clumsy = "import math\n" + KATAS[0].solution.text
    entry = verdict_json(check("card_parsing", clumsy))
    assert (entry["status"], entry["passed"]) == ("passed", entry["total"])
    assert [tip["line"] for tip in entry["tips"]] == [1]
    assert "Line 1: `math` is imported" in entry["message"]
    assert check("card_parsing", clumsy.replace("11", "12")).tips == ()
