"""What comes back from a learner's engine, as plain data."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from katas.verdict.data import Failure

Report = dict[str, Any]  # One moment of a round, as kata 18's `report` gives it.


class WrongCall(NamedTuple):
    function: str
    source: str
    returned: str
    expected: str


class Scene(NamedTuple):
    """A table after an action."""

    players: list[str]
    balances: dict[str, int]  # Of those who have left, too.
    playing: list[str]
    report: Report | None  # Of the latest round, unless that was called off.
    legal_moves: list[str]  # Those that the player can pay for.
    shuffled: bool = False  # Whether the action was a deal that began with a shuffle.
    advice: str | None = None  # The chart's move for the hand whose turn it is.


@dataclass(frozen=True)
class Answer:
    """A report for each step of a round, or a scene, or else what went wrong."""

    reports: list[Report] | None = None
    scene: Scene | None = None
    raised: str = ""  # REFUSED or RAN_OUT, the two errors that a correct engine raises.
    failure: Failure | None = None
    stopped: bool = False  # It hung or ended Python, so asking again is slow.
    printed: str = ""
    wrong_call: WrongCall | None = None  # If a kata was being watched.

    def agrees_with(self, reference: "Answer") -> bool:
        return (self.reports, self.raised) == (reference.reports, reference.raised)

    def fails_like(self, other: "Answer") -> bool:
        return bool(self.failure and other.failure and self.failure.values == other.failure.values)
