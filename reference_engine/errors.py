"""Everything the engine refuses, and why.

Each error is a `BlackjackError` whose text is one message that a player can act on.
"""

import reprlib


class BlackjackError(ValueError):
    """The engine was given something it cannot accept. Nothing has changed."""


class CardError(BlackjackError):
    """The text is not a card or a hand."""


class RulesError(BlackjackError):
    """A rule setting is unknown or has an impossible value."""


class ShoeError(BlackjackError):
    """The shoe cannot be made, or is not the one the rules call for."""


class OutOfCardsError(ShoeError):
    """More cards are needed than are left."""


class DealingError(BlackjackError):
    """The dealing instructions make no sense."""


class BetError(BlackjackError):
    """A bet is not a whole number of chips within the table's limits."""


class ChipError(BlackjackError):
    """Chips could not be moved."""


class TableError(BlackjackError):
    """The table cannot do that now: it is full, say, or in the middle of a round."""


class FileError(BlackjackError):
    """A file, or the text of one, cannot be read or written."""


class UnknownMoveError(BlackjackError):
    """The word is not the name of any move."""


class IllegalMoveError(BlackjackError):
    """A real move that is not allowed now. Each kind has its own subclass."""


class RoundOverError(IllegalMoveError):
    """No round is being played."""


class QuestionPendingError(IllegalMoveError):
    """Insurance or early surrender is on offer, and must be answered first."""


class NothingToDeclineError(IllegalMoveError):
    """Nothing is on offer."""


class CannotHitError(IllegalMoveError):
    """This hand may not take another card."""


class CannotDoubleError(IllegalMoveError):
    """This hand may not double."""


class CannotSplitError(IllegalMoveError):
    """This hand may not split."""


class CannotSurrenderError(IllegalMoveError):
    """This hand may not surrender."""


class CannotInsureError(IllegalMoveError):
    """Insurance is not on offer."""


class OutOfTurnError(IllegalMoveError):
    """It is another player's turn."""


class NotEnoughChipsError(IllegalMoveError, ChipError):
    """The player cannot pay for the bet or the move."""


def quoted(value: object) -> str:
    r"""Show someone's input in a message: short, on one line, with control codes made harmless.

    >>> print(quoted("jo\x1bker"))
    'jo\x1bker'
    """
    shortener = reprlib.Repr()
    shortener.maxstring = shortener.maxother = 60
    shortener.maxlevel = 2
    try:
        return shortener.repr(value)
    except ValueError:  # Python will not write out a number with thousands of digits.
        return "an enormous number"
