"""Asking a chart or someone's function for a move or a bet, showing it only what a player sees."""

from collections.abc import Callable
from numbers import Integral
from pathlib import Path
from traceback import extract_tb

from reference_engine.advice.charts.chart import Chart
from reference_engine.advice.errors import SimulationError
from reference_engine.advice.situation import Situation
from reference_engine.cards import Card
from reference_engine.errors import BlackjackError, quoted
from reference_engine.moves import Move, Question, parse_move
from reference_engine.round import check_bet
from reference_engine.rules import Rules
from reference_engine.state import Round

Strategy = Callable[[Situation, tuple[Move, ...]], Move | str]
"""Given a situation and the legal moves, the move to make."""

Betting = Callable[[tuple[Card, ...]], int]
"""Given the cards seen since the shuffle, how many times the table's minimum to bet."""

_ENGINE = Path(__file__).parents[1]


def ask_chart(chart: Chart, state: Round) -> Move:
    """A chart never insures, and surrenders early wherever it would surrender at all."""
    if state.question is Question.INSURANCE:
        return Move.DECLINE
    situation = Situation(cards=state.hand.cards, up=state.up_card)
    if state.question is None:
        return chart.choose(situation, state.legal_moves, state.rules)
    move = chart.lookup(situation, state.rules)
    return move if move is Move.SURRENDER else Move.DECLINE


def ask_strategy(strategy: Strategy, state: Round, discards: tuple[Card, ...]) -> Move:
    """Any answer to a question but yes is no, so a simple strategy need not know of them."""
    view = state.view()
    if state.opening_shoe.position + state.cards_drawn > len(state.opening_shoe.cards):
        discards = ()  # The shoe ran out in this round, and they were shuffled back in.
    situation = Situation.at_table(view, discards)
    try:
        move = parse_move(strategy(situation, view.legal_moves))
    except (Exception, SystemExit) as error:
        raise SimulationError(
            f"On {situation}, the strategy failed: {describe_error(error)}"
        ) from error
    if move in view.legal_moves:
        return move
    if view.question is not None:
        return Move.DECLINE
    raise SimulationError(
        f"On {situation}, the strategy chose to {move}. "
        f"The legal moves were {', '.join(view.legal_moves)}."
    )


def ask_bet(betting: Betting, discards: tuple[Card, ...], rules: Rules) -> int:
    """The bet is sized before any of the round's cards is dealt."""
    try:
        answer: object = betting(discards)
        if isinstance(answer, bool) or not isinstance(answer, Integral):
            raise SimulationError(f"A bet is a whole number, not {quoted(answer)}.")
        units = int(answer)  # It may be one of NumPy's integers, which can overflow.
        check_bet(rules, units * rules.min_bet)
    except (Exception, SystemExit) as error:
        raise SimulationError(f"The betting function failed: {describe_error(error)}") from error
    return units


def describe_error(error: BaseException) -> str:
    """Put an error from someone's code on one line, with the last line of theirs that ran."""
    if isinstance(error, BlackjackError):
        return str(error)
    kind = type(error).__name__
    if isinstance(error, SyntaxError):
        return f"{kind} at line {error.lineno}: {quoted(error.msg)}."
    frames = extract_tb(error.__traceback__)
    theirs = [frame for frame in frames if _ENGINE not in Path(frame.filename).parents]
    if not theirs:  # The call itself failed: the function takes other arguments, say.
        return f"{kind}: {quoted(str(error))}."
    file, line = Path(theirs[-1].filename).name, theirs[-1].lineno
    return f"{kind} at {file}, line {line}: {quoted(str(error))}."
