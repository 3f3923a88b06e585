"""Code that does an earlier kata's work again is told of that kata's mistakes."""

import pytest

from tests.built_in import find_kata

SCORING = """
def worth(card):
    ranks = "two three four five six seven eight nine ten jack queen king".split()
    return 11 if card == "ace" else {worth}

def hand_value(cards):
    total, aces = sum(map(worth, cards)), cards.count("ace")
    {word} total > 21 and aces:
        total, aces = total - 10, aces - 1
    return total, aces > 0
"""


def dealer_with(**scoring):
    code = find_kata("dealer_play").solution.text
    return code.replace("from hand_values import hand_value", SCORING.format(**scoring))


@pytest.mark.parametrize(
    ("worth", "word", "number", "says"),
    [
        ("ranks.index(card) + 2", "while", "01", "carry on counting 11, 12, 13"),
        ("min(ranks.index(card) + 2, 10)", "if", "03", "lowers one ace and then stops"),
    ],
)
def test_a_learners_own_scoring_is_diagnosed(check, worth, word, number, says):
    mistake = check("dealer_play", dealer_with(worth=worth, word=word)).mistake
    assert mistake.startswith(f"Your code does not call kata {number} here")
    assert says in mistake


def test_scoring_that_is_like_no_mistake_gets_no_name(check):
    code = dealer_with(worth="min(ranks.index(card) + 2, 9)", word="while")
    verdict = check("dealer_play", code)
    assert (verdict.status, verdict.mistake) == ("failed", None)
