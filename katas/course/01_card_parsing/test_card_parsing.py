"""The rules of kata 01. Each test gives examples first, and may then try many more cases."""

from functools import cache
from string import ascii_lowercase, printable

from katas.suite import function, rule
from katas.suite.hands import CARDS

parse_card = function("parse_card")


@rule(task=1)
def test_a_number_card_is_worth_its_number():
    assert parse_card("two") == 2
    assert parse_card("three") == 3
    assert parse_card("four") == 4
    assert parse_card("five") == 5
    assert parse_card("six") == 6
    assert parse_card("seven") == 7
    assert parse_card("eight") == 8
    assert parse_card("nine") == 9
    assert parse_card("ten") == 10


@rule(task=2)
def test_a_picture_card_is_worth_10():
    assert parse_card("jack") == 10
    assert parse_card("queen") == 10
    assert parse_card("king") == 10


@rule(task=2)
def test_an_ace_is_worth_11():
    assert parse_card("ace") == 11


@rule(task=2)
def test_a_card_is_worth_the_same_every_time():
    worth = list(zip(CARDS, [2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10, 11], strict=True))
    assert parse_card.agrees_with([((name,), value) for name, value in worth + worth[::-1]])


@rule(task=3)
def test_a_word_that_is_not_a_card_is_worth_0():
    assert parse_card("joker") == 0
    assert parse_card("one") == 0
    assert parse_card("eleven") == 0
    assert parse_card("") == 0
    assert parse_card.agrees_with(worth_0(OTHER_WORDS.split()))


@rule(task=3)
def test_only_the_exact_word_is_a_card():
    assert parse_card("Ace") == 0
    assert parse_card("ace ") == 0
    assert parse_card("kings") == 0
    assert parse_card("que") == 0
    assert parse_card.agrees_with(near_misses())


@rule(task=3)
def test_other_ways_to_write_a_card_are_worth_0():
    assert parse_card("7") == 0
    assert parse_card("K") == 0
    assert parse_card("10h") == 0
    assert parse_card.agrees_with(other_notations())


# The tables that the rules above sweep.

OTHER_WORDS = """
    zero twelve thirteen fourteen sixteen twenty nothing often knight knave deuce page prince face
    other card none None hearts spades default
"""


def worth_0(texts):
    return [((text,), 0) for text in dict.fromkeys(texts) if text not in CARDS]


@cache
def near_misses():
    texts = []
    for name in CARDS:
        texts += [name.title(), name.upper(), f" {name}", f"{name} ", f"{name}\n", f"{name}s"]
        texts += [name[:-1], name[1:], name[::-1], f"the {name}", f"{name} of hearts"]
    for name in CARDS:
        for i in range(len(name)):
            texts += [name[:i], name[i:], name[:i] + name[i + 1 :]]
            texts += [name[:i] + letter + name[i + 1 :] for letter in ascii_lowercase]
        texts += [name + gap + other for other in CARDS for gap in ("", " ", ",")]
    return worth_0(texts)


@cache
def other_notations():
    ranks = [*map(str, range(22)), *"ATJQKatjqk"]
    texts = [*ranks, *(rank + suit for rank in ranks for suit in "hSd♣"), *printable]
    return worth_0([*texts, *map(chr, range(0x1F0A0, 0x1F0E0))])
