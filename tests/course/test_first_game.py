"""Kata 05b's suite accepts any wording and any style, and still catches a game that is wrong."""

import pytest

from katas.pack.folder import CodeFolder
from katas.verdict.text import message
from tests.built_in import SOLUTIONS, find_kata

KATA = find_kata("first_game")

# No functions, colours, capitals, pauses, and questions printed on lines of their own.
ONE_LONG_SCRIPT = r"""
import sys, time
from random import shuffle
from card_parsing import VALUES
from dealer_play import dealer_hits
from hand_values import hand_value
from settlement import outcome, payout

money = 100
print("\033[1mWELCOME TO BLACKJACK\033[0m - get close to 21! An ace is 1 or 11.")
while money:
    print("Purse: $\033[32m" + str(money) + "\033[0m\nHow much?")
    typed = input().strip().lower()
    if typed == "q":
        sys.exit("So long")
    try:
        bet = int(typed)
    except ValueError:
        continue
    if bet not in range(1, money + 1):
        continue
    money -= bet
    deck = [name for name in VALUES for suit in range(4)]
    shuffle(deck)
    deck[:0] = sys.argv[1:]
    mine, theirs, deck = deck[:2], deck[2:4], deck[4:]
    print("Dealer:", theirs[0].upper(), "[?]", "You:", mine, hand_value(mine))
    while hand_value(mine)[0] < 21:
        move = input("> ").lower()
        if move in ("s", "stand"):
            break
        if move in ("h", "hit"):
            mine.append(deck.pop(0))
            print(f"{mine[-1].title()}! ({hand_value(mine)[0]})")
    while dealer_hits(theirs, False):
        time.sleep(1)
        theirs.append(deck.pop(0))
    money += payout(outcome(mine, theirs), bet)
    print(theirs, outcome(mine, theirs), f"{money}chips")
"""


def verdict_on(checker, code):
    return checker.check(CodeFolder(SOLUTIONS, {KATA.name: code.encode()}), KATA, explain=False)


def changed(old, new):
    assert KATA.solution.text.count(old) == 1
    return KATA.solution.text.replace(old, new)


def test_a_game_in_quite_another_style_passes(checker):
    verdict = verdict_on(checker, ONE_LONG_SCRIPT)
    assert verdict.passed, message(verdict)


@pytest.mark.parametrize(
    ("task", "old", "new"),
    [
        (2, "    random.shuffle(deck)\n", ""),
        (2, "{dealer[0]}", "{dealer}"),
        (3, "total >= 21", "total > 21"),
        (3, 'answer == "s"', 'answer != "h"'),
        (4, "hits_soft_17=False", "hits_soft_17=True"),
        (4, "chips - bet + ", "chips + "),
        (5, "while chips > 0", "while True"),
        (6, "answer.isdecimal() and ", ""),
        (6, "<= chips:", "<= 100:"),
    ],
)
def test_a_fault_is_caught_in_its_own_task(checker, task, old, new):
    assert verdict_on(checker, changed(old, new)).task == task
