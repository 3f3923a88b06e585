"""Kata 03a: drills on loops."""


def frosty_days(temperatures: list[int]) -> int:
    """Return how many temperatures are below 0."""
    count = 0
    for temperature in temperatures:
        if temperature < 0:
            count += 1
    return count


def longest(words: list[str]) -> str:
    """Return the first of the longest words, or "" if there are none."""
    best = ""
    for word in words:
        if len(word) > len(best):
            best = word
    return best


def rises(prices: list[int]) -> int:
    """Return how many prices are higher than the one before."""
    count = 0
    for index in range(1, len(prices)):
        if prices[index] > prices[index - 1]:
            count += 1
    return count


def letters_in(words: list[str]) -> int:
    """Return how many letters the words have in all."""
    total = 0
    for word in words:
        total += len(word)
    return total
