def is_leap(year: int) -> bool:
    """Return whether this year has a 29th of February."""
    if year % 100 == 0:
        return year % 400 == 0
    return year % 4 == 0
