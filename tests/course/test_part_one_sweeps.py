"""Part 1's suites cover their domains, and accept correct code in any style."""

import runpy
from collections import Counter
from itertools import product

import pytest

from katas.suite.cases import handled_by
from katas.suite.hands import CARDS, real
from tests.built_in import find_kata


class Collector:
    def __init__(self):
        self.calls, self.unchecked = [], []

    def example(self, case):
        self.calls.append((case.subject.name, case.arguments))

    def sweep(self, subject, table, patience):
        self.calls += [(subject.name, arguments) for arguments, _ in table]


def arguments_tried(kata, function):
    with handled_by(collector := Collector()):
        for name, test in runpy.run_path(str(find_kata(kata).suite.path)).items():
            if name.startswith("test_"):
                test()
    return [arguments for name, arguments in collector.calls if name == function]


def test_all_2197_first_turns_are_tried():
    assert set(arguments_tried("first_turn", "first_turn")) == set(product(CARDS, repeat=3))


def test_every_composition_up_to_a_bust_is_tried_in_more_than_one_order():
    orders = {
        tuple(1 if card.value == 11 else card.value for card in real(hand))
        for (hand,) in arguments_tried("hand_values", "hand_value")
    }
    tried = Counter(tuple(sorted(order)) for order in orders)
    reachable, newest = set(), {()}
    while newest:
        reachable |= newest
        newest = {tuple(sorted((*h, v))) for h in newest if sum(h) <= 21 for v in range(1, 11)}
    # A few stand for those with many aces, on which one right way to add up a hand is slow.
    usual = [hand for hand in reachable if hand.count(1) <= 6]
    assert {hand.count(1) for hand in tried} >= set(range(15))
    assert not [hand for hand in usual if tried[hand] < min(2, len(set(hand)) or 1)]
    assert len(tried.keys() - reachable) > 500  # These go on past the bust.


EVERY_COMBINATION = """
from itertools import product
from typing import NamedTuple
from card_parsing import parse_card

class Value(NamedTuple):
    total: int
    soft: bool

def hand_value(hand):
    ways = list(product(*[(1, 11) if card == "ace" else (parse_card(card),) for card in hand]))
    best = max((way for way in ways if sum(way) <= 21), key=sum, default=min(ways, key=sum))
    return Value(sum(best), 11 in best)

is_blackjack = lambda hand: len(hand) == 2 and hand_value(hand).total == 21
is_bust = lambda hand: hand_value(hand).total > 21
"""


@pytest.mark.slow
def test_trying_every_combination_of_aces_is_correct_and_passes(check):
    assert check("hand_values", EVERY_COMBINATION).passed


def test_members_of_a_string_enum_pass_for_their_text(check):
    code = find_kata("first_turn").solution.text
    code += "from enum import StrEnum\nMove = StrEnum('Move', {m: m for m in 'HSPW'})\n"
    code += "plain = first_turn\nfirst_turn = lambda *cards: Move(plain(*cards))\n"
    assert check("first_turn", code).passed


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kata", "old", "new"),
    [
        ("card_parsing", "get(name, 0)", "get(name.rstrip('\\n'), 0)"),
        ("first_turn", "total >= 17", "total >= 17 and (card1, dealer_card) != ('queen', 'nine')"),
        ("hand_values", "range(high_aces)", "range(min(high_aces, 13))"),
        ("hand_values", "for card in cards", "for card in cards[:11]"),
        ("hand_values", "    total = 0", "    cards.sort()\n    total = 0"),
        ("hand_values", "return total, high_aces > 0", "return total, high_aces"),
        ("hand_values", "return total, high_aces > 0", "return [total, high_aces > 0]"),
        ("dealer_play", "while dealer_hits", "while len(hand) < 12 and dealer_hits"),
        ("dealer_play", "    return hand", "    return sorted(hand)"),
        (
            "settlement",
            "player_total > dealer_total",
            "player_total > dealer_total or len(player) > 4",
        ),
        ("settlement", "rake_percent: int = 0", "rake_percent: int"),
        ("settlement", "winnings - rake", "winnings - min(rake, 99)"),
    ],
)
def test_a_bug_that_is_no_known_mistake_is_still_caught(check, kata, old, new):
    code = find_kata(kata).solution.text
    assert check(kata, code.replace(old, new)).status == "failed"
