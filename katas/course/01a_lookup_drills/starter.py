"""Kata 01a: drills on looking things up. The tasks are in tasks/01a_lookup_drills.md."""


def medal_points(medal: str) -> int:
    """Return what the medal is worth, or 0 if there is no such medal."""
    raise NotImplementedError  # Task 1


def in_full(word: str) -> str:
    """Return the day that the word is short for, or else the word itself."""
    raise NotImplementedError  # Task 2


def stock_of(shelf: dict[str, int], item: str) -> int:
    """Return how many of the item are on the shelf."""
    raise NotImplementedError  # Task 3


PRICES = {"tea": 2, "coffee": 3}


def price_of(drink: str) -> int:
    """Return the price of one cup."""
    price = PRICES[drink]
    return price


def bill(drink: str, cups: int) -> int:
    """Return the price of this many cups."""
    price_of(drink)  # Task 4: mend this function.
    return price * cups
