"""Kata 05c: keeping a tally."""


class Tally:
    """One player's chips, and the rounds that they have played."""

    def __init__(self, chips: int) -> None:
        """Start with these chips, and no rounds."""
        self.chips = chips
        self.rounds = 0
        self.chips_at_start = chips
        self.nets: list[int] = []

    def record(self, net: int) -> None:
        """Count one more round, which won or lost this many chips."""
        self.chips += net
        self.rounds += 1
        self.nets.append(net)

    def profit(self) -> int:
        """Return how many more chips there are now than at the start."""
        return self.chips - self.chips_at_start

    def history(self) -> list[int]:
        """Return the net of every round, oldest first."""
        return list(self.nets)
