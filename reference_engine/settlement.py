"""Who won, and how many chips change hands.

Money is whole chips and rates are exact fractions. A fraction of a chip is rounded down.
"""

from collections.abc import Sequence
from enum import StrEnum
from fractions import Fraction

from reference_engine.cards import Card
from reference_engine.hands import hand_value, is_natural

THREE_TO_TWO = Fraction(3, 2)
NO_RAKE = Fraction(0)


class Outcome(StrEnum):
    """How a hand ended, from the player's side."""

    BLACKJACK = "blackjack"
    WIN = "win"
    DEALER_BUST = "dealer_bust"
    PUSH = "push"
    LOSE = "lose"
    BUST = "bust"
    SURRENDER = "surrender"


EVEN_MONEY = {Outcome.WIN, Outcome.DEALER_BUST}
LOSSES = {Outcome.LOSE, Outcome.BUST}


def outcome(player: Sequence[Card], dealer: Sequence[Card], from_split: bool = False) -> Outcome:
    """Compare two finished hands. The order of the cases is the house's whole advantage."""
    player_total = hand_value(player).total
    if player_total > 21:
        return Outcome.BUST
    if is_natural(player) and not from_split:
        return Outcome.PUSH if is_natural(dealer) else Outcome.BLACKJACK
    if is_natural(dealer):
        return Outcome.LOSE
    dealer_total = hand_value(dealer).total
    if dealer_total > 21:
        return Outcome.DEALER_BUST
    if player_total == dealer_total:
        return Outcome.PUSH
    return Outcome.WIN if player_total > dealer_total else Outcome.LOSE


def share(chips: int, rate: Fraction) -> int:
    """Multiply and round down, with no floats: they would pay 62 here.

    >>> share(45, Fraction(7, 5))
    63
    """
    top, bottom = rate.as_integer_ratio()
    return chips * top // bottom


def winnings(result: Outcome, bet: int, blackjack_pays: Fraction = THREE_TO_TWO) -> int:
    """What the hand wins on top of its stake, before any rake."""
    if result == Outcome.BLACKJACK:
        return share(bet, blackjack_pays)
    return bet if result in EVEN_MONEY else 0


def payout(
    result: Outcome, bet: int, blackjack_pays: Fraction = THREE_TO_TWO, rake: Fraction = NO_RAKE
) -> int:
    """What comes back, stake included, so that the player's net is `payout - bet`.

    The rake is a share of the winnings, never of the stake.

    >>> payout(Outcome.BLACKJACK, 100, rake=Fraction(5, 100))
    243
    """
    if result in LOSSES:
        return 0
    if result == Outcome.SURRENDER:
        return bet // 2
    won = winnings(result, bet, blackjack_pays)
    return bet + won - share(won, rake)
