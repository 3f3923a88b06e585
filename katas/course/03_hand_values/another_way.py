from card_parsing import parse_card


def lowest_total(cards: list[str]) -> int:
    total = 0
    for card in cards:
        if card == "ace":
            total += 1
        else:
            total += parse_card(card)
    return total


def hand_value(cards: list[str]) -> tuple[int, bool]:
    total = lowest_total(cards)
    if "ace" in cards and total + 10 <= 21:
        return total + 10, True
    return total, False


def is_blackjack(cards: list[str]) -> bool:
    return len(cards) == 2 and "ace" in cards and lowest_total(cards) == 11


def is_bust(cards: list[str]) -> bool:
    return lowest_total(cards) > 21
