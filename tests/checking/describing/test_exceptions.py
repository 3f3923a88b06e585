"""What ordinary accidents get: a short verdict, in plain words, on the learner's own line."""

import re

import pytest

from katas.checking import Checker
from katas.checking.describing.in_words import wrong_kind
from katas.pack.folder import CodeFolder
from katas.verdict.text import message
from tests.built_in import find_kata
from tests.checking.mishaps import END, FATAL, QUICK, RUNAWAY, SOLVED, body

EVERY = QUICK | RUNAWAY | FATAL
SLOW = {"long sleep", "loop at import", "input around except", "endless printing", *FATAL}


def assert_explained(verdict, accident):
    text = message(verdict)
    assert verdict.status == accident.status
    shown = {int(line) for line in re.findall(r"card_parsing.py, line (\d+)\n", text)}
    assert accident.line in (shown or {None})
    assert accident.says in " ".join(text.split())
    assert len(text.splitlines()) <= 24
    assert max(map(len, text.splitlines())) <= 80
    assert not [word for word in ("Traceback", "_pytest", "katas/", "checking") if word in text]
    assert verdict.mistake is None


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=[pytest.mark.slow] * (name in SLOW)) for name in EVERY]
)
def test_an_accident_is_explained_and_disturbs_no_later_check(check, name):
    verdict = check("card_parsing", EVERY[name].code)
    assert_explained(verdict, EVERY[name])
    assert verdict.failure.case.startswith('parse_card("t') == (verdict.status == "failed")
    assert check("card_parsing", SOLVED).passed


@pytest.mark.slow
def test_a_system_without_fork_gives_the_same_verdicts(solved):
    kata = find_kata("card_parsing")
    with Checker(fork=False) as checker:
        checker.prepare(kata)
        for name in ["print for return", "os._exit at import", "around except", "crash"]:
            (solved / kata.filename).write_text(EVERY[name].code)
            assert_explained(checker.check(CodeFolder(solved), kata), EVERY[name])
        (solved / kata.filename).write_text(SOLVED)
        assert checker.check(CodeFolder(solved), find_kata("first_turn")).passed


@pytest.mark.parametrize(
    "saved",
    [
        SOLVED.encode("utf-8-sig"),
        SOLVED.replace("\n", "\r\n").encode(),
        SOLVED.replace("\n", "\r").encode(),
        ("# café ♠\n" + SOLVED).replace("\n", "\r\n").encode("utf-8-sig"),
        ("# coding: cp1252\n# café\n" + SOLVED).encode("cp1252"),
        SOLVED.replace("    ", "\t").rstrip().encode(),
    ],
    ids=["BOM", "CRLF", "CR", "BOM and CRLF", "declared cp1252", "tabs"],
)
def test_a_file_that_python_reads_passes(check, saved):
    assert check("card_parsing", saved).passed


@pytest.mark.parametrize(
    "extra",
    [
        "print('hello ♠')",
        "if __name__ == '__main__':\n    input()",
        "import sys; sys.stdout.reconfigure(encoding='utf-8'); sys.stdout.close()",
        "import os; os.write(1, b'{\"verdict\": 1}\\n')",
        "import threading, time; threading.Thread(target=time.sleep, args=[999]).start()",
        "breakpoint()",
        "plain = parse_card\ndef parse_card(text):\n    print(text)\n    return plain(text)",
    ],
)
def test_harmless_extras_pass(check, extra):
    assert check("card_parsing", SOLVED + extra).passed


def test_an_untouched_starter_gets_the_first_task(check):
    starter = find_kata("hand_values").starter.text
    for code in (starter, "# My notes\n" + starter.replace("Return", "Give").replace("\n", "\r\n")):
        verdict = check("hand_values", code)
        assert verdict.status == "not_started"
        assert "not started" in message(verdict)
        assert "Write `hand_value(cards)`" in message(verdict)


def test_a_function_that_is_not_written_yet_is_the_next_task(check, solved):
    code = (solved / "hand_values.py").read_text()
    verdict = check("hand_values", code.replace("return total > 21", "raise NotImplementedError"))
    assert (verdict.status, verdict.task) == ("failed", 4)
    assert "Next rule: a hand is bust" in message(verdict)


def test_only_the_failing_cases_prints_are_shown(check, solved):
    code = (solved / "first_turn.py").read_text()
    wrong = '    print("saw", card1, card2, dealer_card)\n'
    wrong += '    if (card1, card2, dealer_card) == ("six", "four", "jack"):\n        return "S"\n'
    verdict = check("first_turn", code.replace("    total = ", wrong + "    total = "))
    assert verdict.failure.printed == "saw six four jack\n"


def test_what_the_code_prints_or_raises_cannot_steer_the_terminal(check):
    text = message(check("card_parsing", body(r"print('\x1b[2J')", r"raise OSError('\x07\u202e')")))
    assert r"\x1b[2J" in text
    assert r"\x07\u202e" in text


@pytest.mark.slow
def test_an_endless_loop_is_put_on_its_own_line_not_the_function_that_it_calls(check, solved):
    code = (solved / "dealer_play.py").read_text()
    code = code.replace("hand.append(left.pop(0))", "hand + [left[0]]")
    verdict = check("dealer_play", code)
    assert verdict.failure.place.code.strip() == "hand + [left[0]]"
    assert verdict.failure.case == 'play_dealer(["ten", "six"], ["two", "nine"], False)'
    assert [rule.held for rule in verdict.rules[-5:]] == [True, False, None, None, None]


def test_an_endless_loop_in_a_later_rule_is_told_beside_the_first_failure(check):
    verdict = check("card_parsing", body("while name == 'joker': pass", "return 2"))
    assert verdict.failure.case == 'parse_card("three")'
    assert 'stopped on parse_card("joker") at card_parsing.py, line 2' in verdict.notes[0]


def test_a_same_size_edit_in_the_same_second_is_seen(check):
    assert check("card_parsing", SOLVED).passed
    assert not check("card_parsing", SOLVED.replace("11", "12")).passed
    assert check("card_parsing", SOLVED).passed


def test_a_file_named_like_the_standard_library_is_left_out_and_pointed_out(check, solved):
    (solved / "random.py").write_text("raise SystemExit")
    verdict = check("card_parsing", "import random\nrandom.Random(1)\n" + SOLVED)
    assert verdict.passed
    assert "random.py hides Python's own `random`" in message(verdict)


def test_an_error_at_import_says_which_line_set_it_off(check):
    verdict = check("card_parsing", body("return 1 / 0") + "print(parse_card('two'))\n")
    assert "Line 3 of card_parsing.py ran it during the import" in verdict.failure.explanation


@pytest.mark.slow
@pytest.mark.parametrize(
    ("error", "says"),
    [("ValuError", "Did you mean `ValueError`?"), ("OSError", "should end in ValueError")],
)
def test_raising_the_wrong_thing_is_told_apart_from_not_checking(check, error, says):
    code = find_kata("dealer_play").solution.text
    verdict = check("dealer_play", code.replace("raise ValueError", f"raise {error}"))
    assert says in verdict.failure.explanation


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("if name: raise ValueError(name)", "This condition was true"),
        ("raise(ValueError)", "Your own `raise` was reached"),
        ("if int(name): raise ValueError(name)", "`int` cannot read a number"),
        ("raise ValueError(name + 1)", "Text is no number"),
        ("assert not name", "An `assert` in your own code"),
    ],
)
def test_a_raise_is_told_apart_from_an_accident_on_the_same_line(check, line, says):
    assert says in check("card_parsing", body(line)).failure.explanation


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("new_deck()[0].rank = 2", "tries to change a frozen value"),
        ("shoe = Shoe(1, Random(1))\nwhile True: shoe.draw()", "refused to go on"),
    ],
    ids=["frozen", "refused"],
)
def test_an_earlier_katas_refusal_is_explained_as_one(check, line, says):
    imports = "from random import Random\nfrom cards import new_deck\nfrom shoe import Shoe\n"
    assert says in check("dealing", imports + line).failure.explanation


@pytest.mark.parametrize(
    ("result", "expected", "says"),
    [
        ((12,), (12, False), "The tuple must hold 2 values, but this has 1."),
        (("hit",), ("hit", "stand"), ""),
        (("hit",), (), ""),
    ],
)
def test_only_a_tuple_with_set_parts_is_faulted_for_its_length(result, expected, says):
    assert wrong_kind(result, expected, is_script=False) == says


@pytest.mark.slow
def test_a_wrong_dictionary_is_explained_by_its_first_wrong_key(check):
    code = find_kata("expected_value").solution.text
    code += "right = next_totals\nnext_totals = lambda *hand: dict.fromkeys(right(*hand), 0.5)\n"
    assert "At [(12, False)], yours has 0.5, not about 0.0769" in message(
        check("expected_value", code)
    )


def test_an_error_inside_an_earlier_kata_that_passes_is_put_on_the_line_that_called_it(check):
    code = find_kata("hand_values").solution.text
    verdict = check("hand_values", code.replace("parse_card(card)", "parse_card(cards)"))
    assert str(verdict.failure.place) == "hand_values.py, line 11"


def test_an_error_in_a_helper_that_no_rule_has_tried_is_put_on_the_helper(check, solved):
    (solved / "card_parsing.py").write_text(SOLVED + "def worth(name): return 1 / 0\n")
    code = find_kata("hand_values").solution.text.replace("parse_card", "worth")
    assert str(check("hand_values", code).failure.place) == f"card_parsing.py, line {END}"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("missing", "name", "ending"),
    [
        (["card_parsing"], "hand_values", "so the worked solution stood in for it."),
        (["card_parsing"], "dealer_play", "This kata uses it through hand_values."),
        (
            ["hand_values", "card_parsing"],
            "dealer_play",
            "builds on katas 01, 03, directly or through others. Yours do not pass yet, so the "
            "worked solutions stood in for them.",
        ),
    ],
    ids=["direct", "indirect", "several"],
)
def test_the_note_on_a_stand_in_says_why_it_was_needed(checker, solved, missing, name, ending):
    for module in missing:
        (solved / f"{module}.py").unlink()
    text = message(checker.check(CodeFolder(solved), find_kata(name)))
    assert " ".join(text.split()).endswith(ending)


def test_a_kata_that_only_the_rules_import_is_not_said_to_be_stood_in_for(check):
    verdict = check("shoe", "def shuffled(cards, rng):\n    return list(cards)\n")
    assert verdict.stand_ins == ()


def test_an_import_that_is_too_long_for_a_file_name_is_only_a_missing_module(check):
    verdict = check("card_parsing", f"import {'x' * 500}")
    assert "This import does not work" in verdict.failure.explanation


def test_an_error_names_a_file_without_its_folder(check):
    verdict = check("hand_values", "from card_parsing import parse_cards")
    assert verdict.failure.value("raised").endswith("'card_parsing' (card_parsing.py)")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kata", "answer", "advice"),
    [
        ("round_engine", "Round(", "Hand it back with `return`"),
        ("round_engine", '("hit", "stand", ', "Return the value itself"),
        ("table", "broke", "Hand it back with `return`"),
    ],
)
def test_print_for_return_in_a_late_kata_is_named_with_its_line(check, kata, answer, advice):
    code = find_kata(kata).solution.text
    [line] = [line for line in code.splitlines() if f"return {answer}" in line]
    printing = line.replace("return ", "return print(") + ")"
    failure = check(kata, code.replace(line, printing)).failure
    assert failure.place.code == printing
    assert advice in failure.explanation


@pytest.mark.slow
def test_importing_a_later_kata_is_blamed_on_that_line_and_not_on_the_later_kata(check):
    code = find_kata("round_engine").solution.text
    failure = check("round_engine", f"from table import Table\n{code}").failure
    assert str(failure.place) == "round_engine.py, line 1"
    assert "table.py, a later kata" in failure.explanation


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ("return self._balances.get", "return _balances.get", "write `self._balances`"),
        ("self.balance(player) + chips", "balance(player) + chips", "write `self.balance`"),
        ("def __init__(self, store", "def _init_(self, store", "If `_init_` is meant to be it"),
    ],
)
def test_a_slip_in_a_class_is_named_on_its_line(check, old, new, says):
    verdict = check("chips", find_kata("chips").solution.text.replace(old, new))
    assert says in verdict.failure.explanation
    assert new in verdict.failure.place.code
