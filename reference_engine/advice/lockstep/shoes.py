"""Many shoes, each shuffled one card at a time as it is dealt."""

from hashlib import sha256

import numpy as np
from numpy.typing import NDArray

from reference_engine.advice.lockstep.hands import CARDS
from reference_engine.advice.lockstep.machine import Numbers
from reference_engine.cards import Suit

Cards = NDArray[np.uint8]


class Shoes:
    """Dealing from place 0 again is a new shuffle. With no `decks`, the shoes are infinite."""

    def __init__(self, decks: int | None, count: int, seed: str) -> None:
        # NumPy promises that a bit generator repeats across versions, but not that `shuffle` will.
        self._bits = np.random.SFC64(int.from_bytes(sha256(seed.encode()).digest()))
        one_shoe = np.arange(len(CARDS), dtype=np.uint8).repeat(len(Suit) * (decks or 0))
        self._cards = one_shoe[:, np.newaxis].repeat(count, axis=1)  # [place, shoe]
        self.size = len(one_shoe)

    def deal(self, place: int, shoes: Numbers, below: int | Numbers) -> Cards:
        """The card for this place in each of these shoes: any of those from there to `below`."""
        if not self.size:
            return self._any_below(len(CARDS), len(shoes)).astype(np.uint8)
        rest, count = self._cards[place:].ravel(), self._cards.shape[1]
        top = slice(count) if len(shoes) == count else shoes  # A slice is much faster.
        picks = self._any_below(below - place, len(shoes))
        picks *= count
        picks += shoes
        cards = rest.take(picks)
        rest[picks] = rest[top].copy()
        rest[top] = cards
        return cards

    def _any_below(self, limit: int | Numbers, count: int) -> NDArray[np.int64]:
        """No number is likelier than another by more than one part in ten million."""
        fractions = self._bits.random_raw((count + 1) // 2).view(np.uint32)[:count]
        numbers = np.multiply(fractions, limit, dtype=np.int64)
        numbers >>= 32
        return numbers
