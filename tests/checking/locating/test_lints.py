from pathlib import Path

import pytest

from katas.checking.locating.lints import lints_of
from katas.checking.locating.name_types import NameTypes
from katas.pack.source import Source
from katas.verdict.text import message
from tests.built_in import KATAS
from tests.diagnosis.faults import FOLDER, read_faults


def lint_in(code):
    earlier = tuple(kata.solution for kata in KATAS[:13])
    lints = lints_of(NameTypes(Source(Path("mine.py"), code.encode()), earlier))
    return "Line {}: {}".format(*lints[0]) if lints else None


@pytest.mark.parametrize(
    ("code", "says"),
    [
        ("if up == 10 or 11: pass", "Line 1: `11` stands alone beside `or`"),
        ('if name == ("jack" or "queen"): pass', 'this is just "jack"'),
        ("from hand_values import is_bust\nif is_bust: pass", "Line 2: `is_bust` is not called"),
        ("def f(): pass\ndef f(): pass", "Line 2: This `f` replaces the one on line 1."),
        ("class Shoe:\n  def draw(): pass\n  def draw(): pass", "Line 3: This `draw` replaces"),
        ("@cache\ndef f(): pass\ndef f(): pass", "replaces the one on line 2."),
        ("bet = 1\nprint('You bet {bet}')", "unless there is an `f`"),
        ("def f(rank): return '{rank}'", "unless there is an `f`"),
        ("if __name__ == '_main_': pass", "two underscores"),
        ("WHITE = 1,", "makes this a tuple"),
        ("ValueError('empty')", "Put `raise` in front"),
        ("hand = hand.append(card)", "returns None"),
        ("if name is 'ace': pass", "Compare them with `==`"),
        ("area = side ^ 2", "Write `**`"),
        ("def f(card): return card.rank.name.lower", "`card.rank.name.lower` is not called"),
        ("word = text.strip().upper", "`text.strip().upper` is not called"),
        ("if shoe.needs_shuffle: pass", "`shoe.needs_shuffle` is not called"),
        ("from chips import take_bets\ntake_bets", "`take_bets` is not called"),
        ("from shoe import shuffled\nshuffled(cards, rng)", "`shuffled` returns a new value"),
        ("state.with_hand(hand)", "`.with_hand` returns a new value"),
        ("from round_engine import dealer_turn\ndealer_turn(state)", "throws that value away"),
        ("cards = rng.shuffle(cards)", "returns None"),
        ("class A:\n  def f(self, x):\n    x = x\n  def g(self): return self._x", "`self._x`"),
        ("class A:\n  seen = []\n  def f(self): self.seen.append(1)", "every `A` shares it"),
        ("def f(x, xs):\n  for x in xs: pass", "`x` is a parameter"),
        ("def f(x, xs):\n  for i, x in enumerate(xs): pass", "`x` is a parameter"),
        ("for x in xs:\n  total = x * 2", "throws away the old value of `total`"),
        ("class A:\n  def f(self): self.f = 1", "also the name of a method"),
        ("text.strip()", "throws that value away"),
        ("total == 21", "Is an `=` or a `return` missing?"),
        ("if text.lower == 'a': pass", "`text.lower` is not called"),
        ("def f(xs):\n  for x in xs:\n    return x", "Line 3: This `return` is inside the loop"),
        ("def f() -> Iterator[int]:\n  while True:\n    return 1", "write `yield`"),
        ("class A:\n  def f():\n    return self.x", "needs `self` as its first"),
        ("class A:\n  def f(self):\n    x = 1\n  def g(self): return self.x", "write `self.x`"),
        ("tens = ['jack', 'queen' 'king']", 'into one: "queenking"'),
    ],
)
def test_a_lint_is_pointed_out(code, says):
    assert says in lint_in(code)


@pytest.mark.parametrize(
    "code",
    [
        "name = typed or 'ace'",
        "value = a == 1 and 10 or 11",
        "def soft(): pass\ndef hits(soft):\n    if soft: pass",
        "raise ValueError('empty')",
        "hand = sorted(hand)",
        "if turn is None: pass",
        "import shutil\nshutil.copy(a, b)",
        "mask = flags ^ other",
        "total = first + (second * 2)",
        "total = 0\ntotal = total + (value)",
        "paid = bet + (winnings) - rake",
        "def f(a: tuple, b: tuple): return a + (b)",
        "def f(xs):\n  xs = list(xs)",
        "for x in xs:\n  total = total + x",
        "for x in xs:\n  table[x] = x * 2",
        "tidy = str.upper",
        "draw = shoe.draw",
        "shoe.draw()",
        "if hand.is_live: pass",
        "if card.rank.value == 'A': pass",
        "class A:\n  def f(self):\n    self.x = x = 1",
        "class A:\n  seen = []\n  def f(self): self.seen = self.seen + [1]",
        "def fill(cards: list) -> list:\n  cards.append(1)\n  return cards\nfill(mine)",
        "try:\n  text.strip()\nexcept AttributeError: pass",
        "def f(xs):\n  for x in xs:\n    if x: return x",
        "class Suit(str, Enum): pass\nif Suit.CLUBS == 'C': pass",
        "lines = ['a long text, ' 'in two parts']",
        "def f() -> list[str]: pass\nif f() == ['stand']: pass",
        "@overload\ndef f(): ...\ndef f(): pass",
        "class A:\n  @property\n  def x(): pass\n  @x.setter\n  def x(): pass",
        "class A:\n  def f(): pass\nclass B:\n  def f(): pass",
    ],
)
def test_sound_code_has_none(code):
    assert lint_in(code) is None


@pytest.mark.parametrize("kata", KATAS, ids=lambda kata: kata.slug)
def test_no_right_solution_has_one(kata):
    plain = read_faults(FOLDER / f"{kata.name}.toml")[0]
    assert not [
        lint_in(c) for c in (kata.solution.text, kata.another_way.text, plain) if lint_in(c)
    ]


def test_a_lint_is_told_beside_the_mistake_that_it_causes(check):
    code = KATAS[1].solution.text.replace("total >= 17", "total == 17 or 18")
    assert "`18` stands alone" in message(check("first_turn", code))


def test_a_starter_left_below_the_learners_own_function_is_pointed_out(check):
    kata = KATAS[0]
    verdict = check(kata.name, kata.solution.text + kata.starter.text)
    assert "`parse_card` is defined twice" in message(verdict)
