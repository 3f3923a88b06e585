from hand_values import hand_value


def dealer_hits(cards: list[str], hits_soft_17: bool) -> bool:
    total, soft = hand_value(cards)
    stands_on = 17
    if soft and hits_soft_17:
        stands_on = 18
    return total < stands_on


def play_dealer(cards: list[str], shoe: list[str], hits_soft_17: bool) -> list[str]:
    for drawn in range(len(shoe) + 1):
        hand = cards + shoe[:drawn]
        if not dealer_hits(hand, hits_soft_17):
            return hand
    raise ValueError("not enough cards in the shoe")
