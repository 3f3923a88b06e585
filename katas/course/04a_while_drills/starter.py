"""Kata 04a: drills on `while` and lists. The tasks are in tasks/04a_while_drills.md."""


def countdown(start: int) -> list[int]:
    """Return the numbers from start down to 1."""
    raise NotImplementedError  # Task 1


def days_to_cover(weed: int, pond: int) -> int:
    """Return how many doublings make the weed as large as the pond."""
    raise NotImplementedError  # Tasks 2 and 3


def with_score(scores: list[int], score: int) -> list[int]:
    """Return a new list that has this score too, from lowest to highest."""
    result = scores  # Task 4: mend this function.
    result.append(score)
    return result.sort()
