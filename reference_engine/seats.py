"""What lies in front of a seat: its hands, and in the end what each of its bets came to.

Seats count from 0, which is first base. So do a seat's hands, of which a split makes several.
"""

from typing import NamedTuple

from reference_engine.cards import Card
from reference_engine.hands import hand_value, is_natural
from reference_engine.rules import Rules, Surrender
from reference_engine.settlement import Outcome, outcome, payout, share, winnings

MOST_SEATS = 7


class Hand(NamedTuple):
    """One hand and the chips riding on it."""

    seat: int
    number: int
    bet: int  # Twice the seat's first bet after a double.
    cards: tuple[Card, ...]
    total: int
    soft: bool
    from_split: bool = False
    doubled: bool = False
    surrendered: bool = False

    @property
    def is_natural(self) -> bool:
        """Is this 21 in the first two cards? After a split, that is only 21."""
        return self.total == 21 and len(self.cards) == 2 and not self.from_split

    @property
    def is_split_ace(self) -> bool:
        return self.from_split and self.cards[0].value == 11

    @property
    def is_live(self) -> bool:
        """Does the result still depend on what the dealer draws?"""
        return self.total <= 21 and not (self.surrendered or self.is_natural)

    def with_card(self, card: Card) -> "Hand":
        cards = (*self.cards, card)
        total, soft = hand_value(cards)
        return Hand(
            self.seat, self.number, self.bet, cards, total, soft, self.from_split, self.doubled
        )


class HandResult(NamedTuple):
    """How a hand ended. `payout` is what came back, stake included and `rake` already off."""

    hand: Hand
    outcome: Outcome
    payout: int
    rake: int

    @property
    def seat(self) -> int:
        return self.hand.seat

    @property
    def net(self) -> int:
        return self.payout - self.hand.bet


class InsuranceResult(NamedTuple):
    """How a seat's insurance ended. It wins 2:1, so `payout` is three stakes less the rake."""

    seat: int
    stake: int
    payout: int
    rake: int

    @property
    def net(self) -> int:
        return self.payout - self.stake


def settle_hand(rules: Rules, hand: Hand, dealer: tuple[Card, ...]) -> HandResult:
    """Judge a finished hand against the dealer's, and pay it."""
    if not hand.surrendered:
        result = outcome(hand.cards, dealer, hand.from_split)
    elif is_natural(dealer) and (rules.surrender is Surrender.LATE or hand.from_split):
        result = Outcome.LOSE  # There was no peek, and only early surrender escapes a natural.
    else:
        result = Outcome.SURRENDER
    paid = payout(result, hand.bet, rules.blackjack_pays, rules.rake)
    rake = 0
    if paid >= hand.bet and rules.rake:
        rake = share(winnings(result, hand.bet, rules.blackjack_pays), rules.rake)
    return HandResult(hand, result, paid, rake)


def settle_insurance(
    rules: Rules, seat: int, bet: int, dealer: tuple[Card, ...]
) -> InsuranceResult:
    """Insurance is a side bet of half the first bet, that the dealer has a natural."""
    stake = bet // 2
    if not is_natural(dealer):
        return InsuranceResult(seat, stake, payout=0, rake=0)
    rake = share(2 * stake, rules.rake)
    return InsuranceResult(seat, stake, payout=3 * stake - rake, rake=rake)
