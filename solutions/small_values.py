"""Kata 05d: small values."""

from dataclasses import dataclass
from enum import Enum


class Colour(Enum):
    """The colours of chips, each with what one chip is worth."""

    WHITE = 1
    RED = 5
    GREEN = 25
    BLACK = 100


@dataclass(frozen=True)
class Stack:
    """Some chips of one colour."""

    colour: Colour
    count: int = 1

    @property
    def worth(self) -> int:
        """What the chips are worth together."""
        return self.colour.value * self.count

    def plus(self, more: int) -> "Stack":
        """Return a new stack that has this many more chips."""
        return Stack(self.colour, self.count + more)
