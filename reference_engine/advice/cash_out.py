"""Is an offer to buy a hand worth more than playing it?"""

import re
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from fractions import Fraction

from reference_engine.advice.errors import OfferError
from reference_engine.advice.values import ROUNDING, Values
from reference_engine.errors import quoted
from reference_engine.moves import Move

Amount = int | float | Fraction | Decimal | str


class Recommendation(StrEnum):
    """What to do about an offer."""

    CASH_OUT = "cash_out"
    CONTINUE = "continue"


@dataclass(frozen=True)
class CashOut:
    """An offer beside what the hand returns. Both are what comes back, stake included."""

    bet: Fraction
    offer: Fraction
    move: Move  # The way to play on that earns `expected_return`.
    expected_return: float

    @property
    def offer_return(self) -> float:
        """The offer, for each unit bet."""
        return float(self.offer / self.bet)

    @property
    def recommendation(self) -> Recommendation:
        """Take an offer only if it is more. A tie plays on, even one that floats have blurred."""
        is_more = self.offer_return > self.expected_return + ROUNDING
        return Recommendation.CASH_OUT if is_more else Recommendation.CONTINUE


def weigh_offer(values: Values, bet: Amount, offer: Amount) -> CashOut:
    """Hold an offer against the hand's best play, or raise `OfferError` for an impossible amount.

    >>> values = Values({Move.STAND: -0.516, Move.SURRENDER: -0.5})
    >>> cash_out = weigh_offer(values, bet=100, offer=49)
    >>> print(cash_out.recommendation, cash_out.move)
    continue surrender
    """
    bet_amount, offer_amount = read_bet(bet), _read_amount(offer, "offer")
    if offer_amount < 0:
        raise OfferError(f"The offer cannot be negative, and it is {offer}.")
    return CashOut(bet_amount, offer_amount, values.best_move, values.expected_return)


def read_bet(bet: Amount) -> Fraction:
    """Read a bet exactly, or raise `OfferError`."""
    amount = _read_amount(bet, "bet")
    if amount <= 0:
        raise OfferError(f"The bet must be more than zero, not {bet}.")
    return amount


def _read_amount(amount: Amount, name: str) -> Fraction:
    """Go by way of text, so that 0.1 is a tenth. The digits are limited to what money needs."""
    text = str(amount).strip()
    number = r"(?:\d{1,18}(?:\.\d{0,30})?|\.\d{1,30})(?:[eE][+-]?\d{1,2})?|\d{1,30}/[1-9]\d{0,30}"
    if not re.fullmatch(f"[+-]?(?:{number})", text):
        raise OfferError(
            f"The {name} must be a number, such as 100 or 82.50, not {quoted(amount)}."
        )
    return Fraction(text)
