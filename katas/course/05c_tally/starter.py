"""Kata 05c: keeping a tally. The tasks are in tasks/05c_tally.md."""


class Tally:
    """One player's chips, and the rounds that they have played."""

    def __init__(self, chips: int) -> None:
        """Start with these chips, and no rounds."""
        raise NotImplementedError  # Task 1

    def record(self, net: int) -> None:
        """Count one more round, which won or lost this many chips."""
        raise NotImplementedError  # Task 2

    # Tasks 3 and 4: write your methods here, indented like the ones above.
