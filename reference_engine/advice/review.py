"""Looking back at a move that was made at the table: was there a better one, and by how much?"""

from dataclasses import dataclass

from reference_engine.advice.advisor import Advisor
from reference_engine.advice.errors import HandError
from reference_engine.advice.situation import Situation
from reference_engine.advice.values import ROUNDING, Values
from reference_engine.errors import quoted
from reference_engine.moves import Move, Question
from reference_engine.state import View


@dataclass(frozen=True)
class Review:
    """A move beside the others that were legal. Values are in units of the first bet."""

    move: Move
    chart_move: Move
    values: Values

    @property
    def cost(self) -> float:
        """What the move gives up on average, which is 0 if there was no better one."""
        shortfall = self.values.value - self.values[self.move]
        return shortfall if shortfall > ROUNDING else 0.0


def review_move(view: View, move: Move | str, advisor: Advisor | None = None) -> Review:
    """Price a move, given the view before it. Only the cards on the table count as seen.

    >>> from reference_engine import Rules, Shoe, deal
    >>> state, _ = deal(Rules(), bets=[10], shoe=Shoe.stacked("A 9 7 8"))
    >>> review = review_move(state.view(), "stand")
    >>> review.values.best_move, round(review.cost, 3)
    (Move.HIT, 0.084)
    """
    situation = Situation.at_table(view)
    advice = (advisor or Advisor(view.rules)).advise(situation)
    chart_move, values = advice.chart_move, advice.values
    if view.question is Question.INSURANCE:
        chart_move = Move.DECLINE
        values = Values({Move.DECLINE: 0.0, Move.INSURE: values.insurance or 0.0})
    elif view.question is Question.EARLY_SURRENDER:
        chart_move = chart_move if chart_move is Move.SURRENDER else Move.DECLINE
        # Whoever declines may still surrender after the peek, if it finds no natural.
        natural = situation.unseen(view.rules).chance_of_natural(situation.up)
        late = -0.5 - natural / 2 + max(values.insurance or 0.0, 0.0)
        playing_on = max({**values.moves, Move.SURRENDER: late}.values())
        values = Values({Move.DECLINE: playing_on, Move.SURRENDER: -0.5}, before_peek=True)
    if move not in view.legal_moves:
        raise HandError(f"{quoted(move)} was not a legal move on {situation}.")
    return Review(Move(move), chart_move, values)
