"""Hands of named cards for the sweeps of part 1, simplest first."""

from functools import cache
from itertools import cycle, product

import reference_engine
from katas.suite.sampling import chance

Hand = list[str]

# Split at run time, as words read from a player would be, so that `card is "ace"` is not True.
CARDS = "two three four five six seven eight nine ten jack queen king ace".split()  # noqa: SIM905
ACE = CARDS[-1]

_REAL = {name: reference_engine.parse_card(name) for name in CARDS}
_NAMES = {card: name for name, card in _REAL.items()}


def fresh(text: str) -> str:
    """The same text as another object, so that comparing it with `is` does not work by luck."""
    return "".join(list(text))


def real(hand: Hand) -> list[reference_engine.Card]:
    """The reference engine's cards for these names."""
    return [_REAL[name] for name in hand]


def named(cards: tuple[reference_engine.Card, ...]) -> Hand:
    return [_NAMES[card] for card in cards]


def short_hands(*sizes: int) -> list[Hand]:
    """Every hand of these sizes, in every order."""
    return [list(hand) for size in sizes for hand in product(CARDS, repeat=size)]


@cache
def live_hands() -> list[Hand]:
    """Every mix of card values that is not bust, low cards first."""
    return _spelled([values for values in _mixes() if sum(values) <= 21])


@cache
def bust_hands() -> list[Hand]:
    """Every mix of card values that its last card made bust, low cards first."""
    return _spelled([values for values in _mixes() if sum(values) > 21])


def random_hands(count: int, sizes: range) -> list[Hand]:
    """Seeded hands that are rich in aces, since those are where mistakes hide."""
    luck = chance(count)
    pack = [*CARDS, ACE, ACE]
    return sorted((luck.choices(pack, k=luck.choice(sizes)) for _ in range(count)), key=len)


def in_both_orders(hands: list[Hand]) -> list[Hand]:
    return [ordered for hand in hands for ordered in (hand, hand[::-1])]


def split_by_aces(hands: list[Hand]) -> tuple[list[Hand], list[Hand]]:
    """The hands with up to six aces, and a few of each number from there up to fourteen.

    Trying each ace as both 1 and 11 is a correct way to add up a hand, but it doubles the time
    with every ace. Such code must pass on a slow machine too.
    """
    few = [hand for hand in hands if hand.count(ACE) <= 6]
    many = []
    for aces in range(7, 15):
        alike = [hand for hand in hands if hand.count(ACE) == aces]
        many += alike[:: len(alike) // (16 - aces) + 1]
    return few, many


@cache
def _mixes() -> list[tuple[int, ...]]:
    """Shortest first. Each is a shorter one that is not bust, with a card no lower added."""
    mixes: list[tuple[int, ...]] = [()]
    for mix in mixes:
        if sum(mix) <= 21:
            mixes += [(*mix, value) for value in range(mix[-1] if mix else 1, 11)]
    return mixes


def _spelled(mixes: list[tuple[int, ...]]) -> list[Hand]:
    names, tens = ["", ACE, *CARDS], cycle(CARDS[8:12])
    return [[next(tens) if value == 10 else names[value] for value in mix] for mix in mixes]
