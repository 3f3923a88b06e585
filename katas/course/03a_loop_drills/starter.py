"""Kata 03a: drills on loops. The tasks are in tasks/03a_loop_drills.md."""


def frosty_days(temperatures: list[int]) -> int:
    """Return how many temperatures are below 0."""
    raise NotImplementedError  # Task 1


def longest(words: list[str]) -> str:
    """Return the first of the longest words, or "" if there are none."""
    raise NotImplementedError  # Task 2


def rises(prices: list[int]) -> int:
    """Return how many prices are higher than the one before."""
    raise NotImplementedError  # Task 3


def letters_in(words: list[str]) -> int:
    """Return how many letters the words have in all."""
    for word in words:  # Task 4: mend this function.
        total = 0
        total += len(word)
        return total
