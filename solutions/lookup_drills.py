"""Kata 01a: drills on looking things up."""

POINTS = {"gold": 5, "silver": 3, "bronze": 1}
DAYS = {"Mon": "Monday", "Tue": "Tuesday", "Wed": "Wednesday"}
PRICES = {"tea": 2, "coffee": 3}


def medal_points(medal: str) -> int:
    """Return what the medal is worth, or 0 if there is no such medal."""
    return POINTS.get(medal, 0)


def in_full(word: str) -> str:
    """Return the day that the word is short for, or else the word itself."""
    return DAYS.get(word, word)


def stock_of(shelf: dict[str, int], item: str) -> int:
    """Return how many of the item are on the shelf."""
    return shelf.get(item, 0)


def price_of(drink: str) -> int:
    """Return the price of one cup."""
    return PRICES[drink]


def bill(drink: str, cups: int) -> int:
    """Return the price of this many cups."""
    price = price_of(drink)
    return price * cups
