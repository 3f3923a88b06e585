"""Kata 04a: drills on `while` and lists."""


def countdown(start: int) -> list[int]:
    """Return the numbers from start down to 1."""
    numbers = []
    number = start
    while number > 0:
        numbers.append(number)
        number -= 1
    return numbers


def days_to_cover(weed: int, pond: int) -> int:
    """Return how many doublings make the weed as large as the pond."""
    if weed <= 0:
        raise ValueError("there is no weed to grow")
    days = 0
    while weed < pond:
        weed = weed * 2
        days += 1
    return days


def with_score(scores: list[int], score: int) -> list[int]:
    """Return a new list that has this score too, from lowest to highest."""
    result = list(scores)
    result.append(score)
    result.sort()
    return result
