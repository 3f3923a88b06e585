"""What a beginner is told of the usual first mistakes in the side katas."""

import pytest

from katas.verdict.text import message
from tests.built_in import COURSE


@pytest.mark.parametrize(
    ("name", "old", "new", "says", "never"),
    [
        ("00a", '"Ace of spades"', "Ace of spades", "need quotes", "The screen showed"),
        ("00a", "print(", "len(", 'expected "Ace of spades"', "\\n"),
        ("00a", 'print("Good', 'Print("Good', "task 3 of 3", "names the card"),
        ("05a", "percent: int = 10", "percent: int", "needs a default value", "starter"),
        ("00b", 'int(input("Your bet? "))', 'input("Your bet? ")', "always gives text", "work out"),
        ("00b", 'f"You bet', '"You bet', "an `f` before", "work out"),
        ("01a", "price = price_of(", "price_of(", "does not know `price`", "Did you mean"),
        ("05c", "self.rounds = 0", "rounds = 0", "write `self.rounds`", "led to the error"),
        ("05d", "@dataclass(frozen=True)\n", "", "no `@dataclass`", "parameters"),
        ("05d", "    @property\n", "", "`@property` above it", "Did you mean"),
    ],
)
def test_the_verdict_names_the_cause(check, name, old, new, says, never):
    kata = COURSE.find(name)
    text = " ".join(message(check(kata.name, kata.solution.text.replace(old, new))).split())
    assert says in text
    assert never not in text
