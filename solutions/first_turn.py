"""Kata 02: a friend's opening strategy."""

from card_parsing import parse_card


def first_turn(card1: str, card2: str, dealer_card: str) -> str:
    """Return "H" (hit), "S" (stand), "P" (split) or "W" (win at once)."""
    total = parse_card(card1) + parse_card(card2)
    dealer = parse_card(dealer_card)

    if card1 == "ace" and card2 == "ace":
        return "P"
    if total == 21 and dealer <= 9:
        return "W"
    if total >= 17:
        return "S"
    if total >= 12 and dealer <= 6:
        return "S"
    return "H"
