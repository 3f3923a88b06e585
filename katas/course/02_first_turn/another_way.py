from card_parsing import parse_card


def first_turn(card1: str, card2: str, dealer_card: str) -> str:
    dealer = parse_card(dealer_card)
    match parse_card(card1) + parse_card(card2):
        case 22:
            return "P"
        case 21 if dealer < 10:
            return "W"
        case 17 | 18 | 19 | 20 | 21:
            return "S"
        case 12 | 13 | 14 | 15 | 16 if dealer < 7:
            return "S"
        case _:
            return "H"
