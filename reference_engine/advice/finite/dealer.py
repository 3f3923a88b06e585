"""What standing returns, for thousands of player hands at once.

The dealer's unfinished hands are listed by size. The chance of each is that of a smaller one
times the chance of one more card, so a whole layer of them costs one multiplication. Finished
hands, which are five times as many, are never listed: the dealer's last card is summed over
by one matrix product.
"""

from dataclasses import dataclass
from functools import cache, lru_cache, reduce

import numpy as np
from numpy.typing import NDArray

from reference_engine.advice.totals import CARD_VALUES, NO_CARDS, add_card, dealer_stands

Flags = NDArray[np.bool_]
Floats = NDArray[np.float64]
Integers = NDArray[np.intp]
Hand = tuple[int, ...]  # Card values, from low to high.

# What one more card leaves the dealer with, when that is not a total from 17 to 21.
DRAWING, BUST, NATURAL = 0, 22, 23

# Hands are taken in batches, so that an array has this many numbers and stays in the cache.
MOST_NUMBERS = 31_000


@dataclass(frozen=True)
class Layer:
    """The hands of one size on which the dealer must draw, whatever order the cards came in."""

    counts: Floats  # [hand, card value]: how many it holds.
    orders: Floats  # [up card, hand]: in how many orders the dealer can come to hold it.
    parent: Integers  # [hand]: a hand in the layer before, which is this one less a card.
    card: Integers  # [hand]: that card.
    copies: Floats  # [hand, 1]: how many of that card the parent holds.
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
        at_once = MOST_NUMBERS // max(len(layer.card) for layer in _layers(self))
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
        size = left.sum(axis=1)
        shoes = np.ones((len(CARD_VALUES) + 1, len(left)))  # One column a shoe, over a row of ones.
        shoes[:-1] = left.T
        ways = np.ones((1, len(left)))  # To draw each dealer hand in one given order.
        all_ways = np.maximum(size, 1)  # To draw any cards at all: that many, and one more.
        mean = np.zeros((len(self.ups), len(left)))
        for drawn, (layer, last_card) in enumerate(_with_prizes(self, prizes), start=1):
            # Most of the time goes here, so the arithmetic is done in place.
            supply = shoes.take(layer.card, axis=0)
            supply -= layer.copies
            ways = ways.take(layer.parent, axis=0)
            ways *= supply
            all_ways = all_ways * np.maximum(size - drawn, 1)
            won = last_card @ shoes
            won *= ways
            mean += layer.orders @ won / all_ways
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
    layers = []
    before: dict[Hand, int] = {(): 0}
    # For each hand, the parent and card that first made it, and its orders for each up card.
    origins: dict[Hand, tuple[Hand, int]] = {(up,): ((), up) for up in dealer.ups}
    orders = dict(zip(origins, np.eye(len(dealer.ups)), strict=True))
    while orders:
        ends = [_ends(hand, dealer.hits_soft_17) for hand in orders]
        steps = [origins[hand] for hand in orders]
        layers.append(
            Layer(
                counts=np.array([[h.count(card) for card in CARD_VALUES] for h in orders], float),
                orders=np.column_stack(list(orders.values())),
                parent=np.array([before[parent] for parent, _ in steps]),
                card=np.array([CARD_VALUES.index(card) for _, card in steps]),
                copies=np.array([[parent.count(card)] for parent, card in steps], float),
                ends=np.array(ends),
            )
        )
        longer_orders: dict[Hand, Floats] = {}
        for hand, hand_ends in zip(orders, ends, strict=True):
            for card, end in zip(CARD_VALUES, hand_ends, strict=True):
                if end == DRAWING:
                    longer = tuple(sorted((*hand, card)))
                    origins.setdefault(longer, (hand, card))
                    longer_orders[longer] = longer_orders.get(longer, 0) + orders[hand]
        before = {hand: place for place, hand in enumerate(orders)}
        orders = longer_orders
    return layers


def _ends(hand: Hand, hits_soft_17: bool) -> list[int]:
    """What each card would leave the dealer with."""
    held = reduce(add_card, hand, NO_CARDS)
    ends = []
    for card in CARD_VALUES:
        after = add_card(held, card)
        if after.total == 21 and len(hand) == 1:
            ends.append(NATURAL)
        else:
            ends.append(min(after.total, BUST) if dealer_stands(after, hits_soft_17) else DRAWING)
    return ends
