"""The suspect lines. `# here` marks a faulty line."""

import pytest

from katas.checking.running.meter import Meter, OutOfSteps
from katas.pack.course import load_course
from katas.pack.folder import CodeFolder
from katas.verdict.text import message
from tests.built_in import find_kata

NAMES = "two three four five six seven eight nine ten jack queen king ace"
DEALER = """\
from hand_values import hand_value
LIMIT = 17

def is_low(total):
    return total < LIMIT

def dealer_hits(cards, hits_soft_17):
    total, soft = hand_value(cards)
    return is_low(total) or (total == 17 and soft and hits_soft_17)

def play_dealer(cards, shoe, hits_soft_17):
    hand = list(cards)
    used = 0
    while dealer_hits(hand, hits_soft_17):
        if used == len(shoe):
            raise ValueError("no cards")
        hand.append(shoe[used])
        used += 1
    return hand
"""


def marked(code):
    return [n for n, line in enumerate(code.splitlines(), 1) if line.endswith("# here")]


def changed(*changes):
    code = DEALER
    for old, new in changes:
        assert code.count(old) == 1
        code = code.replace(old, new)
    return code


@pytest.mark.parametrize(
    "changes",
    [
        pytest.param([("< LIMIT", "<= LIMIT  # here")], id="in a helper"),
        pytest.param([("LIMIT = 17", "LIMIT = 16  # here")], id="in a constant"),
        pytest.param([("    return hand", "        return hand  # here")], id="indentation"),
        pytest.param([("list(cards)", "tuple(cards)  # here")], id="before the exception"),
        pytest.param(
            [("used = 0", "used = 1"), ("< LIMIT", "> LIMIT  # here")], id="beside another"
        ),
    ],
)
def test_the_faulty_line_is_among_the_suspects(check, changes):
    code = changed(*changes)
    assert marked(code)[0] in check("dealer_play", code).lines


def test_a_harmless_lint_is_no_suspect_when_another_line_mends_the_rule(check):
    code = changed(("< LIMIT", "<= LIMIT  # here"))
    code = code.replace("    total, soft =", "    cards is 0\n    total, soft =")
    verdict = check("dealer_play", code)
    assert marked(code)[0] in verdict.lines
    assert "`is` asks" not in message(verdict)


def test_a_lint_whose_line_mends_the_rule_is_the_only_suspect(check):
    code = find_kata("table").solution.text.replace("self.shoe.draw()", "self.shoe.draw  # here")
    assert check("table", code).lines == marked(code)


def test_a_table_is_blamed_and_not_the_line_that_reads_it(check):
    table = dict(zip(NAMES.split(), [*range(2, 11), 10, 10, 13, 11], strict=True))
    code = find_kata("hand_values").solution.text.replace("parse_card(card)", "values[card]")
    code = code.replace("    total = 0\n", f"    values = {table}  # here\n    total = 0\n")
    assert check("hand_values", code).lines == marked(code)


def test_a_forgotten_entry_or_branch_is_found(check):
    code = find_kata("card_parsing").solution.text.replace('    "queen": 10,\n', "")
    assert check("card_parsing", code).failure.place.code == "VALUES = {"
    code = code.replace(
        "    return VALUES", '    if name == "jack":\n        return 10\n    return VALUES'
    )
    code = code.replace('"two": 2', '"two": 1 + 1')
    assert "A check for this case is missing" in message(check("card_parsing", code))


def test_missing_code_is_shown_as_a_gap(check):
    code = changed(("        used += 1\n", ""), ("shoe[used])", "shoe[used])  # here"))
    verdict = check("dealer_play", code)
    assert verdict.failure.happened == "Look just after"
    assert marked(code)[0] in verdict.lines
    assert "used += 1" not in message(verdict)


def test_one_of_two_faults_in_a_rule_is_shown_once_the_other_is_found_too(check):
    code = find_kata("card_parsing").solution.text
    code = code.replace('"four": 4,', '"four": 5,  # here').replace('"nine": 9', '"nine": 8')
    verdict = check("card_parsing", code)
    assert verdict.lines == marked(code)


def test_no_line_is_a_suspect_without_evidence(check):
    verdict = check("card_parsing", "def parse_card(name):\n    return len(name) * 7 % 11 + 40")
    assert (verdict.status, verdict.lines) == ("failed", [])


def test_the_same_code_gets_the_same_verdict(check):
    code = changed(("and hits_soft_17", ""), ("used = 0", "used = 1"))
    first = check("dealer_play", code)
    assert first.lines
    assert check("dealer_play", code) == first


def test_a_line_is_found_with_no_worked_solution(checker, tmp_path):
    pack = tmp_path / "pack"
    (kata := pack / "01_doubling").mkdir(parents=True)
    (pack / "course.toml").write_text('version = 1\ntitle = "Sums"')
    (kata / "task.md").write_text("# Doubling\n\n## Task 1: twice\n\nWrite `twice`.")
    (kata / "starter.py").write_text("def twice(n):\n    raise NotImplementedError")
    (kata / "test_doubling.py").write_text(
        "from katas.suite import function, rule\ntwice = function('twice')\n"
        "@rule(task=1)\ndef test_it_doubles():\n    for n in range(5):\n"
        "        assert twice(n) == 2 * n\n"
    )
    (tmp_path / "doubling.py").write_text("def twice(n):\n    more = n - n\n    return more\n")
    assert 2 in checker.check(CodeFolder(tmp_path), load_course(pack).find("doubling")).lines


def test_a_fault_in_a_pattern_is_found(check):
    by_case = (
        "    match total, soft:\n        case 17, _:  # here\n            return hits_soft_17\n"
    )
    code = changed((" or (total == 17 and soft and hits_soft_17)", ""))
    code = code.replace("    return is_low", f"{by_case}    return is_low")
    assert check("dealer_play", code).lines == marked(code)


def test_the_meter_ends_a_loop_that_drops_generators():
    code = "def numbers():\n    yield 1\nfor _ in range(10**5):\n    numbers()\n"
    for most in range(20, 26):
        with pytest.raises(OutOfSteps), Meter({"loop.py"}, most).counting():
            exec(code, {"__source__": "loop.py"})
