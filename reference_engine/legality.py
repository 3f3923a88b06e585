"""Which moves are allowed. Listing the legal moves and refusing an illegal one both ask here.

Each `_why_not_...` gives the reason against a move, or None if there is none.
"""

from collections.abc import Sequence

from reference_engine import errors
from reference_engine.moves import Move, Question
from reference_engine.rules import Rules, SplitBy, Surrender
from reference_engine.seats import Hand

_ONE_CARD_ONLY = "a split ace gets only one card"


def legal_moves(
    rules: Rules, hand: Hand, hands: Sequence[Hand], question: Question | None
) -> tuple[Move, ...]:
    """The moves open to `hand`, whose turn it is. `hands` is every hand on the table."""
    if question is not None:
        return tuple(move for move in _ANSWERS[question] if not _why_not_answer(move, hand))
    return tuple([move for move, why_not in _WHY_NOT.items() if not why_not(rules, hand, hands)])


def check_move(
    move: Move, rules: Rules, hand: Hand, hands: Sequence[Hand], question: Question | None
) -> None:
    """Unless the move is legal, raise the error for it, saying why."""
    if question is None and move in _WHY_NOT:
        reason = _WHY_NOT[move](rules, hand, hands)
    elif question is None:
        reason = "no question is being asked"
    elif move in _ANSWERS[question]:
        reason = _why_not_answer(move, hand)
    else:
        reason = f"the dealer is offering {question.replace('_', ' ')}"
    if reason is None:
        return
    pending = question is not None and move not in _ANSWERS[question]
    kind = errors.QuestionPendingError if pending else _ERRORS[move]
    error = kind(f"Cannot {move} with {' '.join(map(str, hand.cards))}: {reason}.")
    error.add_note(f"The legal moves are {', '.join(legal_moves(rules, hand, hands, question))}.")
    raise error


def is_finished(rules: Rules, hand: Hand, hands: Sequence[Hand]) -> bool:
    """A hand ends by itself at 21 or more, after a double, and when it can only stand."""
    if hand.total >= 21 or hand.doubled or hand.surrendered:
        return True
    return hand.from_split and legal_moves(rules, hand, hands, None) == (Move.STAND,)


def _why_not_hit(rules: Rules, hand: Hand, hands: Sequence[Hand]) -> str | None:
    if hand.from_split and hand.is_split_ace and not rules.hit_split_aces:
        return _ONE_CARD_ONLY
    return None


def _why_not_stand(rules: Rules, hand: Hand, hands: Sequence[Hand]) -> str | None:
    return None


def _why_not_double(rules: Rules, hand: Hand, hands: Sequence[Hand]) -> str | None:
    if len(hand.cards) > 2:
        return "only two cards can be doubled"
    if hand.from_split and not rules.double_after_split:
        return "this table has no doubling after a split"
    if not rules.double_on.allows(hand.total):
        return f"this table doubles on {rules.double_on} only"
    return _why_not_hit(rules, hand, hands)


def _why_not_split(rules: Rules, hand: Hand, hands: Sequence[Hand]) -> str | None:
    first, second = hand.cards[:2]
    if len(hand.cards) > 2 or first.value != second.value:
        return "only a pair can be split"
    if rules.max_hands == 1:
        return "this table has no splitting"
    if rules.split_by is SplitBy.RANK and first.rank != second.rank:
        return "this table splits only cards of the same rank"
    if sum(other.seat == hand.seat for other in hands) >= rules.max_hands:
        return f"this table allows a seat {rules.max_hands} hands"
    if hand.is_split_ace and not rules.resplit_aces:
        return "this table does not split aces twice"
    return None


def _why_not_surrender(rules: Rules, hand: Hand, hands: Sequence[Hand]) -> str | None:
    if rules.surrender is Surrender.NONE:
        return "this table has no surrender"
    if len(hand.cards) > 2:
        return "only two cards can be surrendered"
    if hand.from_split and not rules.surrender_after_split:
        return "this table has no surrender after a split"
    return _why_not_hit(rules, hand, hands)


def _why_not_answer(move: Move, hand: Hand) -> str | None:
    if move is Move.INSURE and hand.bet < 2:
        return "insurance costs half the bet, which is less than a chip"
    return None


_WHY_NOT = {
    Move.HIT: _why_not_hit,
    Move.STAND: _why_not_stand,
    Move.DOUBLE: _why_not_double,
    Move.SPLIT: _why_not_split,
    Move.SURRENDER: _why_not_surrender,
}
_ANSWERS = {
    Question.EARLY_SURRENDER: (Move.SURRENDER, Move.DECLINE),
    Question.INSURANCE: (Move.INSURE, Move.DECLINE),
}
_ERRORS: dict[Move, type[errors.IllegalMoveError]] = {
    Move.HIT: errors.CannotHitError,
    Move.DOUBLE: errors.CannotDoubleError,
    Move.SPLIT: errors.CannotSplitError,
    Move.SURRENDER: errors.CannotSurrenderError,
    Move.INSURE: errors.CannotInsureError,
    Move.DECLINE: errors.NothingToDeclineError,
}
