"""Kata 02a: drills on conditions."""


def water_state(degrees: int) -> str:
    """Return "ice", "water" or "steam"."""
    if degrees <= 0:
        return "ice"
    if degrees >= 100:
        return "steam"
    return "water"


def is_warm_colour(colour: str) -> bool:
    """Return whether the colour is red or orange."""
    return colour == "red" or colour == "orange"


def may_ride(height: int, with_adult: bool) -> bool:
    """Return whether someone of this height may go on the ride."""
    return height >= 140 or (height >= 120 and with_adult)


def grade(score: int) -> str:
    """Return "distinction", "pass" or "fail"."""
    if score >= 80:
        return "distinction"
    if score >= 50:
        return "pass"
    return "fail"
