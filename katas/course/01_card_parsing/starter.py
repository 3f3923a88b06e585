"""Kata 01: what a card is worth. The tasks are in tasks/01_card_parsing.md."""


def parse_card(name: str) -> int:
    """Return the value of the card with this name, or 0 if there is no such card."""
    raise NotImplementedError  # Replace this line with your code.
