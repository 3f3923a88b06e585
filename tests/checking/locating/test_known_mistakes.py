"""Mistakes are named by what the code does, however it is written, and never on a hunch."""

import random

import pytest

from katas.checking.describing.in_words import _first_difference
from katas.checking.running.fixed_random import FixedRandom
from katas.pack.mistakes import known_mistakes
from tests.built_in import find_kata

HANDS = """
from card_parsing import parse_card
def hand_value(cards):
    total = sum(map(parse_card, cards))
    aces = cards.count("ace")
{}
def is_blackjack(cards): return len(cards) == 2 and hand_value(cards)[0] == 21
def is_bust(cards): return hand_value(cards)[0] > 21
"""
RIGHT = "    while total > 21 and aces: total, aces = total - 10, aces - 1\n"

OR_CHAIN = """
def parse_card(name):
    words = "two three four five six seven eight nine ten".split()
    if name == "ace": return 11
    if name in words: return words.index(name) + 2
    if name == "jack" or "queen" or "king": return 10
    return 0
"""

TWO_MISTAKES = """
from card_parsing import parse_card as worth
def first_turn(a, b, up):
    total = worth(a) + worth(b)
    if a == b == "ace": return "P"
    if total == 21: return "S" if up in ("jack", "queen", "king", "ace") else "W"
    return "S" if total > 16 else "H"
"""


def name_of(verdict):
    names = {mistake.sentence: mistake.name for mistake in known_mistakes(find_kata(verdict.name))}
    return names.get(verdict.mistake)


@pytest.mark.parametrize(
    ("rest", "name"),
    [
        ("    return total, aces > 0", "ace-always-11"),
        (
            "    if total > 21 and aces: return total - 10, False\n    return total, aces > 0",
            "lowers-one-ace",
        ),
        ("    if total > 21 and aces: total -= 10\n    return total, aces > 0", "lowers-one-ace"),
        (
            "    return (total - 10 * aces, False) if total > 21 else (total, aces > 0)",
            "all-aces-alike",
        ),
        (RIGHT + "    return total, 'ace' in cards", "any-ace-is-soft"),
    ],
)
def test_a_mistake_is_named_in_code_unlike_the_worked_solution(check, rest, name):
    assert name_of(check("hand_values", HANDS.format(rest))) == name


def test_a_chain_of_bare_strings_is_named(check):
    assert name_of(check("card_parsing", OR_CHAIN)) == "always-true-or"


def test_of_two_mistakes_the_one_in_the_earlier_task_is_named_first(check):
    assert name_of(check("first_turn", TWO_MISTAKES)) == "middle-always-hits"


def test_a_mistake_is_named_while_later_tasks_are_unwritten(check):
    starter = find_kata("dealer_play").starter.text
    code = starter.replace("raise NotImplementedError", "return hand_value(cards)[0] < 16", 1)
    assert name_of(check("dealer_play", code)) == "stands-on-16"


@pytest.mark.parametrize(
    "rest",
    [
        "    if cards == ['king', 'ace', 'ace']: return 22, True\n"
        + RIGHT
        + "    return total, aces > 0",
        RIGHT.replace("10", "9") + "    return total, aces > 0",
        RIGHT + "    return total, True if cards == ['ace', 'six', 'king'] else aces > 0",
    ],
    ids=["like one mistake on one hand", "unlike any", "like another on one hand"],
)
def test_code_that_only_resembles_a_mistake_gets_the_case_and_no_name(check, rest):
    verdict = check("hand_values", HANDS.format(rest))
    assert (verdict.status, verdict.mistake) == ("failed", None)
    assert verdict.failure.case.startswith("hand_value([")


@pytest.mark.parametrize("source", ["random", "random.Random()", "(random.seed() or random)"])
def test_code_that_leaves_things_to_chance_gets_one_verdict(check, source):
    code = f"import random\ndef parse_card(name): return {source}.random()"
    first = check("card_parsing", code)
    assert check("card_parsing", code) == first
    assert first.status == "failed"


def test_fixed_luck_still_gives_each_generator_its_own_and_then_goes():
    before = random.getstate()
    with FixedRandom().in_place():
        assert random.Random().random() != random.Random().random()
        assert random.Random(1).random() == 0.13436424411240122
        fixed = random.Random().random()
    assert random.getstate() == before
    assert fixed not in [random.Random().random() for _ in range(4)]


@pytest.mark.parametrize(
    ("last_line", "is_named"),
    [("hand_value(cards) >= 22", True), ("hand_value() > 21", False), ("cards > 21", False)],
)
def test_one_type_error_is_not_taken_for_another(check, last_line, is_named):
    code = HANDS.format(RIGHT + "    return total, aces > 0")
    verdict = check("hand_values", code.replace("hand_value(cards)[0] > 21", last_line))
    assert (verdict.status, bool(verdict.mistake)) == ("failed", is_named)


def test_an_answer_that_the_next_call_overwrites_is_explained(check):
    code = find_kata("dealer_play").solution.text
    code = code.replace("bool) -> list[str]", "bool, hand=[])").replace("hand =", "hand[:] =")
    failure = check("dealer_play", code).failure
    assert "from the call before" in failure.explanation
    assert failure.value("returned") is None


@pytest.mark.parametrize(
    ("result", "sentence"),
    [
        ([{"cards": ["A"], "bet": 5}], 'At [0]["cards"], yours has a length of 1, not 2.'),
        ([{"cards": ["A", "K"], "bet": 5.0}], 'At [0]["bet"], yours has 5.0, not 5.'),
        ([{"cards": ["A", "K"]}], 'At [0], yours has no key "bet".'),
        ([{"cards": ["A", "K"], "bet": 5, 1: 1}], "At [0], yours should have no key 1."),
        ([], "Yours has a length of 0, not 1."),
        ("text", ""),
    ],
)
def test_the_first_difference_in_a_long_result_is_found(result, sentence):
    assert _first_difference(result, [{"cards": ["A", "K"], "bet": 5}]) == sentence
