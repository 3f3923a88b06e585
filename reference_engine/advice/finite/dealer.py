"""What standing returns, for thousands of player hands at once.

The dealer's unfinished hands are listed by size. The chance of each is that of a smaller one
times the chance of one more card, so a whole layer of them costs one multiplication. Finished
hands, which are five times as many, are never listed: the dealer's last card is summed over
by one matrix product.
"""

from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from reference_engine.advice.totals import CARD_VALUES, NO_CARDS, add_card, dealer_stands
from reference_engine.hands import HandValue

Flags = NDArray[np.bool_]
Floats = NDArray[np.float64]
Integers = NDArray[np.intp]
Hand = tuple[int, ...]  # Card values, from low to high.

# What one more card leaves the dealer with, when that is not a total from 17 to 21.
DRAWING, BUST, NATURAL = 0, 22, 23

# Hands are taken in batches, so that an array has this many numbers and stays in the cache.
MOST_NUMBERS = 31_000

_ONE_CARD = np.eye(len(CARD_VALUES))  # [card]: the counts of a hand that is just that card.


@dataclass(frozen=True)
class Layer:
    """The hands of one size on which the dealer must draw, whatever order the cards came in."""

    counts: Floats  # [hand, card value]: how many it holds.
    orders: Floats  # [up card, hand]: in how many orders the dealer can come to hold it.
    parent: Integers  # [hand]: a hand in the layer before, which is this one less a card.
    supply: Integers  # [hand]: that card, plus ten for each copy of it that the parent holds.
    ends: Integers  # [hand, card value]: what one more card leaves the dealer with.


@dataclass(frozen=True)
class Dealer:
    """A dealer who follows one rule and shows one of the `ups`."""

    ups: tuple[int, ...]
    hits_soft_17: bool

    def stand_returns(self, left: Floats, totals: Integers, win: float) -> Floats:
        """What comes back, stake included, for standing on each hand: [hand, up card].

        `left` is [hand, card value]: the shoe that the hand leaves to the dealer. A win returns
        `win`, a tie 1 and a loss nothing.
        """
        returns = np.empty((len(left), len(self.ups)))
        totals = np.maximum(totals, 16)  # Below 17, every total wins only if the dealer busts.
        at_once = MOST_NUMBERS // max(len(layer.parent) for layer in _layers(self))
        for total in range(16, 22):
            prizes = [0.0] * (NATURAL + 1)
            for end in range(17, 22):
                prizes[end] = win if total > end else 1.0 if total == end else 0.0
            prizes[BUST] = win
            hands = np.flatnonzero(totals == total)
            for start in range(0, len(hands), at_once):
                batch = hands[start : start + at_once]
                returns[batch] = self._expect(tuple(prizes), left[batch])
        return returns

    def chance_of_finishing(self, left: Floats) -> Floats:
        """The chance of showing each up card and then not running out of cards."""
        return self._expect(tuple(float(end != DRAWING) for end in range(NATURAL + 1)), left)

    def _expect(self, prizes: tuple[float, ...], left: Floats) -> Floats:
        """The mean prize, when each way for the dealer to end is worth `prizes[end]`."""
        layers = _with_prizes(self, prizes)
        shoes = np.ones((len(CARD_VALUES) + 1, len(left)))  # One column a shoe, over a row of ones.
        shoes[:-1] = left.T
        copies = np.arange(len(layers), dtype=float).reshape(-1, 1, 1)
        supplies = (shoes[:-1] - copies).reshape(-1, len(left))
        ways = np.ones((1, len(left)))  # To draw each dealer hand in one given order.
        sums = np.empty((len(layers), len(self.ups), len(left)))
        # Most of the time goes here, so it is done in place: new arrays would mean new pages.
        room = np.empty((3, max(len(layer.parent) for layer, _ in layers), len(left)))
        for turn, ((layer, last_card), total) in enumerate(zip(layers, sums, strict=True)):
            hands = len(layer.parent)
            ways = ways.take(layer.parent, axis=0, out=room[turn % 2, :hands], mode="clip")
            ways *= supplies.take(layer.supply, axis=0, out=room[2, :hands], mode="clip")
            won = np.matmul(last_card, shoes, out=room[2, :hands])
            won *= ways
            np.matmul(layer.orders, won, out=total)
        # The ways to draw any cards at all: as many as a layer's hands hold, and one more.
        sizes = np.maximum(shoes[:-1].sum(axis=0) - np.arange(len(layers) + 1.0)[:, np.newaxis], 1)
        mean: Floats = np.einsum("lus,ls->us", sums, 1 / sizes.cumprod(axis=0)[1:])
        return mean.T


@lru_cache(maxsize=256)
def _with_prizes(dealer: Dealer, prizes: tuple[float, ...]) -> list[tuple[Layer, Floats]]:
    """Give each layer a matrix that sums the prize over every card that could come next.

    That sum is `prize · (shoe - cards held)`. The second half is the same for every shoe, so it
    goes in a last column, to meet a row of ones.
    """
    priced = []
    for layer in _layers(dealer):
        prize = np.array(prizes)[layer.ends]
        priced.append((layer, np.column_stack([prize, -(prize * layer.counts).sum(axis=1)])))
    return priced


@cache
def _layers(dealer: Dealer) -> list[Layer]:
    """Deal the dealer every card in turn, merging hands that differ only in their order."""
    layers: list[Layer] = []
    held = [add_card(NO_CARDS, up) for up in dealer.ups]
    card = np.array([CARD_VALUES.index(up) for up in dealer.ups])
    parent, counts, orders = np.zeros_like(card), _ONE_CARD[card], np.eye(len(card))
    while held:
        ends = np.array([_ends(hand, not layers, dealer.hits_soft_17) for hand in held])
        copies = counts[np.arange(len(card)), card].astype(np.intp) - 1
        layers.append(Layer(counts, orders, parent, card + len(CARD_VALUES) * copies, ends))

        parents, cards = np.nonzero(ends == DRAWING)
        longer = counts[parents] + _ONE_CARD[cards]
        names = longer @ 32.0 ** np.arange(len(CARD_VALUES))  # The counts, in base 32.
        _, firsts, merged = np.unique(names, return_index=True, return_inverse=True)
        parent, card, counts = parents[firsts], cards[firsts], longer[firsts]
        held = [add_card(held[p], CARD_VALUES[c]) for p, c in zip(parent, card, strict=True)]
        orders = orders[:, parents] @ np.equal.outer(merged, np.arange(len(firsts)))
    return layers


@cache
def _ends(held: HandValue, is_one_card: bool, hits_soft_17: bool) -> list[int]:
    """What each card would leave the dealer with."""
    ends = []
    for card in CARD_VALUES:
        after = add_card(held, card)
        if after.total == 21 and is_one_card:
            ends.append(NATURAL)
        else:
            ends.append(min(after.total, BUST) if dealer_stands(after, hits_soft_17) else DRAWING)
    return ends
