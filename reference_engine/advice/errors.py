"""Everything the advice refuses. Each is a `BlackjackError`, with one message to act on."""

from reference_engine.errors import BlackjackError


class HandError(BlackjackError):
    """There is no such hand to advise on: it is bust, say, or the shoe has no such cards."""


class ChartError(BlackjackError):
    """A chart has a hole, or something in it that cannot be read without guessing."""


class OfferError(BlackjackError):
    """The bet or the cash-out offer is not a possible amount."""


class SimulationError(BlackjackError):
    """A simulation cannot start, or its strategy did something it may not."""
