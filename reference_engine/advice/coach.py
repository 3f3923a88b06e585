"""The coach at a table: after each move, what it cost if there was a better one."""

from reference_engine.advice.advisor import Advisor
from reference_engine.advice.errors import HandError
from reference_engine.advice.review import Review, review_move
from reference_engine.moves import Move
from reference_engine.rules import Rules
from reference_engine.state import View


class Coach:
    """Prices moves by the cards on the table. It does not count those of earlier rounds."""

    def __init__(self, rules: Rules) -> None:
        self.advisor = Advisor(rules)
        self._costs: list[float] = []  # In chips, for every move priced.

    def __call__(self, view: View, move: Move) -> str | None:
        """A remark on the move, given the view before it, or None if it was the best."""
        try:
            review = review_move(view, move, self.advisor)
        except HandError as error:  # A stacked shoe can deal what no real one could.
            return f"Coach: I cannot price that move. {error}"
        bet = view.bets[view.hand.seat]
        # The chart is the coach's own advice, so following it is never a mistake.
        self._costs.append(0.0 if review.move is review.chart_move else review.cost * bet)
        return _remark(review, bet) if review.cost else None

    def summary(self) -> str:
        """What all the mistakes so far have cost."""
        mistakes, moves = sum(cost > 0 for cost in self._costs), len(self._costs)
        if not mistakes:
            return "Coach: no mistakes."
        return (
            f"Coach: {mistakes} of {moves} moves could have been better, "
            f"by {_chips(sum(self._costs))} in all."
        )


def _remark(review: Review, bet: int) -> str:
    best, cost = review.values.best_move, _chips(review.cost * bet)
    if review.move is review.chart_move:
        return (
            f"Coach: no mistake, since the chart agrees. With exactly these cards, {best} would "
            f"gain {cost} more."
        )
    return f"Coach: it was better to {best}. To {review.move} costs {cost} on average."


def _chips(amount: float) -> str:
    return f"{amount:,.2f} chips" if amount >= 0.005 else "under 0.01 chips"
