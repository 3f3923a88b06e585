"""Kata 02a: drills on conditions. The tasks are in tasks/02a_condition_drills.md."""


def water_state(degrees: int) -> str:
    """Return "ice", "water" or "steam"."""
    raise NotImplementedError  # Task 1


def is_warm_colour(colour: str) -> bool:
    """Return whether the colour is red or orange."""
    raise NotImplementedError  # Task 2


def may_ride(height: int, with_adult: bool) -> bool:
    """Return whether someone of this height may go on the ride."""
    raise NotImplementedError  # Task 3


def grade(score: int) -> str:
    """Return "distinction", "pass" or "fail"."""
    if score > 50:  # Task 4: mend this function.
        return "pass"
    if score >= 80:
        return "distinction"
    return "fail"
