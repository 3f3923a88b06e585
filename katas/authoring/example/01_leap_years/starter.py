def is_leap(year: int) -> bool:
    """Return whether this year has a 29th of February."""
    raise NotImplementedError  # Tasks 1 and 2
