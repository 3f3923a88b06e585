"""Kata 01: what a card is worth."""

VALUES = {
    "two": 2,
    "three": 3,
    "four": 4,
    "five": 5,
    "six": 6,
    "seven": 7,
    "eight": 8,
    "nine": 9,
    "ten": 10,
    "jack": 10,
    "queen": 10,
    "king": 10,
    "ace": 11,
}


def parse_card(name: str) -> int:
    """Return the value of the card with this name, or 0 if there is no such card."""
    return VALUES.get(name, 0)
