"""The moves a player can make, and the questions a player can be asked."""

from enum import StrEnum

from reference_engine.errors import UnknownMoveError, quoted


class Move(StrEnum):
    """Five ways to play a hand, and two answers to a question asked before the peek."""

    HIT = "hit"
    STAND = "stand"
    DOUBLE = "double"
    SPLIT = "split"
    SURRENDER = "surrender"
    INSURE = "insure"
    DECLINE = "decline"

    def __repr__(self) -> str:
        return f"Move.{self.name}"


class Question(StrEnum):
    """An offer made to each seat before the dealer peeks. `Move.DECLINE` turns it down."""

    EARLY_SURRENDER = "early_surrender"
    INSURANCE = "insurance"


def parse_move(word: object) -> Move:
    """Read a move's name in any case, or raise `UnknownMoveError`.

    >>> parse_move("Hit")
    Move.HIT
    """
    if isinstance(word, str) and word.strip().upper() in Move.__members__:
        return Move[word.strip().upper()]
    raise UnknownMoveError(f"{quoted(word)} is not a move. The moves are {', '.join(Move)}.")


def parse_moves(text: str) -> tuple[Move, ...]:
    """Read moves separated by spaces or commas.

    >>> parse_moves("split, hit stand")
    (Move.SPLIT, Move.HIT, Move.STAND)
    """
    return tuple(parse_move(word) for word in text.replace(",", " ").split())
