"""Kata 04: the dealer's rule."""

from hand_values import hand_value


def dealer_hits(cards: list[str], hits_soft_17: bool) -> bool:
    """Return whether a dealer holding these cards must take another."""
    total, soft = hand_value(cards)
    if total == 17 and soft:
        return hits_soft_17
    return total < 17


def play_dealer(cards: list[str], shoe: list[str], hits_soft_17: bool) -> list[str]:
    """Return the dealer's final hand. Raise ValueError if the shoe runs out first."""
    hand = list(cards)
    left = list(shoe)
    while dealer_hits(hand, hits_soft_17):
        if len(left) == 0:
            raise ValueError("the shoe ran out before the dealer could stand")
        hand.append(left.pop(0))
    return hand
