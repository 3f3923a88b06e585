"""Cases of several lines: what they show, what they may expect, and how they fail."""

import gc
import re
import subprocess
import sys
from unittest import mock

import pytest

from katas.checking import Limits
from katas.checking.suite_run import SuiteRun
from katas.checking.workers.watchdog import Watchdog
from katas.pack.folder import CodeFolder
from katas.pack.program import Program
from katas.pack.source import Source
from katas.suite import ANY, About, Raises, Such, script
from katas.suite.expectations import Raised, behaviour, fits
from katas.verdict.text import message, pasteable
from tests.built_in import SOLUTIONS, find_kata

net = script(
    """
    from cards import read_cards
    from round_engine import apply, deal
    state, events = deal($bets, read_cards($shoe))
    for move in $moves:
        state, events = apply(state, move)
    state.net
    """,
    bets=[10],
)
withdrawal = script("""
    from chips import Bank
    balances = $balances
    bank = Bank(balances)
    bank.withdraw("Ann", $chips)
    balances["Ann"] += 1
    bank.balance("Ann")
""")


def verdict_on(kata, test, old="", new=""):
    """The verdict of one rule on the worked solution, with one change made to it."""
    kata = find_kata(kata)
    code = kata.solution.text
    assert old in code
    folder = CodeFolder(SOLUTIONS, {kata.name: code.replace(old, new).encode()})
    program = Program(folder, kata, ("cards",))
    rule = Source(kata.suite.path, b"import builtins\ndef test_it(): assert builtins.the_rule()")
    with mock.patch("builtins.the_rule", test, create=True):
        *_, verdict = SuiteRun(program, rule).steps()
    return verdict


def words(verdict):
    return " ".join(message(verdict).split())


def test_a_script_is_compared_by_its_last_line():
    assert verdict_on("round_engine", lambda: net("10 9 6 7 5 K", ["hit"]) == 10).passed
    table = [(("A 9 K 7", [], [bet]), bet * 3 // 2) for bet in (2, 10, 5)]
    assert verdict_on("round_engine", lambda: net.agrees_with(table)).passed
    failure = verdict_on("round_engine", lambda: net("10 9 6 7 5 K", ["hit"]) == 20).failure
    assert (failure.value("gave"), failure.value("expected"), failure.place) == ("10", "20", None)


def test_the_case_of_a_trace_can_be_pasted_at_pythons_prompt():
    shoe = "10 9 6 7 5 K"
    case = verdict_on("round_engine", lambda: net(shoe, ["hit"]) == 20).failure.case
    pasted = "".join(f"{line.text}\n" for line in pasteable(case, 50))
    prompt = subprocess.run(
        [sys.executable, "-B", "-i"], input=pasted, cwd=SOLUTIONS, capture_output=True, text=True
    )
    assert prompt.stdout == "10\n", prompt.stderr


def test_long_values_are_written_out_in_full():
    assert "K " * 300 in net.source(("K " * 300, ["hit"] * 70))
    assert net.source(("K", ["hit"] * 70)).count('"hit"') == 70


def test_a_case_cannot_change_the_next_ones_dictionary():
    balances = {"Ann": 10}
    assert verdict_on("chips", lambda: withdrawal.agrees_with([((balances, 4), 6)] * 3)).passed


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("1 + $a", "from ... import"),
        ("from shoe import Shoe\nshoe = Shoe", "ends in a value"),
        ("from shoe import Shoe\n$a + $a", "exactly once"),
        ("from shoe import Shoe\n" + "Shoe\n" * 12, "at most 12 lines"),
    ],
)
def test_a_script_that_could_not_be_shown_truly_is_refused(text, complaint):
    with pytest.raises(ValueError, match=re.escape(complaint)):
        script(text)


@pytest.mark.parametrize(
    ("old", "new", "says", "line"),
    [
        ("class Bank:", "class Banker:", "If `Banker` is meant to be it", "class Banker:"),
        (
            "def withdraw(self, player: str, chips: int)",
            "def withdraw(player, chips)",
            "`Bank.withdraw` do not fit this call. The starter began it with: `def withdraw(self,",
            "def withdraw(player, chips)",
        ),
        ("def withdraw(", "def take(", "Your `Bank` has no `withdraw`.", "class Bank:"),
        (
            "_check_withdrawal(self, player, chips)",
            "raise NotImplementedError",
            "the next thing to write",
            "raise NotImplementedError",
        ),
    ],
)
def test_code_of_the_wrong_shape_is_explained_on_its_own_line(old, new, says, line):
    verdict = verdict_on("chips", lambda: withdrawal({"Ann": 10}, 4) == 6, old, new)
    assert says in words(verdict)
    assert line in verdict.failure.place.code


@pytest.mark.parametrize(
    ("new", "says"),
    [("", "ended without returning"), ("return state", "could not use what your code gave")],
)
def test_a_result_that_the_next_line_cannot_use_is_explained(new, says):
    old = "return state, state.shown + state.results"
    assert says in words(verdict_on("round_engine", lambda: net("A 9 K 7", []) == 15, old, new))


def test_an_error_that_the_learner_defines_is_expected_by_name():
    def refused():
        return withdrawal({"Ann": 10}, 11) == Raises("NotEnoughChipsError")

    assert verdict_on("chips", refused).passed
    verdict = verdict_on("chips", refused, "raise NotEnoughChipsError", "raise ValueError")
    assert "should end in NotEnoughChipsError" in words(verdict)


def test_the_longest_script_leaves_room_for_the_explanation():
    longest = script("from chips import Bank\n" + "bank = Bank()\n" * 10 + "bank.deposit('A', -1)")
    verdict = verdict_on("chips", lambda: longest() == ["a long expectation"] * 7)
    assert verdict.failure.explanation in words(verdict)


def test_a_case_that_is_stopped_gives_its_own_advice():
    gc.collect()  # Or the watchdog may interrupt the removal of another test's scratch folder.
    hit = script("from expected_value import hit_value\nhit_value(4, False, 'two', False)")
    hit = hit.when_slow("Remember each answer.")
    with Watchdog(Limits(), give_up=lambda runner, failure: None):
        verdict = verdict_on("expected_value", lambda: hit() == About(-0.115, 0.001), "@cache\n")
    assert "Remember each answer." in verdict.failure.explanation


SORTED = Such("a sorted list", lambda result: result == sorted(result), gist=len)


@pytest.mark.parametrize(
    ("result", "expected", "verdict"),
    [
        (0.1 + 0.2, About(0.3), True),
        (-1, About(-1.0), True),
        (0.31, About(0.3), False),
        (True, About(1), False),
        (float("nan"), About(0), False),
        ({"b": [2, "x"], "a": 0.1 + 0.2}, {"a": About(0.3), "b": [2, ANY]}, True),
        ({"a": 1.0}, {"a": 1}, False),
        ({"a": 1, "b": 2}, {"a": 1}, False),
        ([1, 2], SORTED, True),
        ([2, 1], SORTED, False),
        (None, SORTED, False),
        (Raised(ValueError()), Such("anything", lambda result: True), False),
    ],
)
def test_what_fits_a_loose_expectation(result, expected, verdict):
    assert fits(result, expected) is verdict


def test_two_programs_with_one_mistake_behave_alike():
    near = {"hit": About(1)}
    assert behaviour({"hit": 0.1 + 0.2}, near) == behaviour({"hit": 0.3}, near)
    assert behaviour({"hit": 0.4}, near) != behaviour({"hit": 0.3}, near)
    assert behaviour([3, 1], SORTED) == behaviour([2, 1], SORTED) != behaviour([3, 2, 1], SORTED)
