"""What a table remembers: running totals always, and every hand if it is asked to."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from reference_engine.moves import Move
from reference_engine.seats import HandResult
from reference_engine.settlement import Outcome
from reference_engine.state import Round


@dataclass
class Statistics:
    """One player's totals. They take the same room after a million rounds as after one."""

    rounds: int = 0
    wagered: int = 0  # Doubles, splits and insurance included.
    net: int = 0
    rake: int = 0
    outcomes: Counter[Outcome] = field(default_factory=Counter)

    @property
    def hands(self) -> int:
        return self.outcomes.total()

    @property
    def wins(self) -> int:
        winning = (Outcome.BLACKJACK, Outcome.WIN, Outcome.DEALER_BUST)
        return sum(self.outcomes[outcome] for outcome in winning)

    @property
    def pushes(self) -> int:
        return self.outcomes[Outcome.PUSH]

    @property
    def losses(self) -> int:
        """Hands lost, bust or surrendered."""
        return self.hands - self.wins - self.pushes

    def add(self, state: Round, seat: int) -> None:
        """Count one seat's part in a finished round."""
        self.rounds += 1
        for result in state.results + state.insurance_results:
            if result.seat == seat:
                self.wagered += result.payout - result.net
                self.net += result.net
                self.rake += result.rake
                if isinstance(result, HandResult):
                    self.outcomes[result.outcome] += 1


class Action(NamedTuple):
    """A move, and what the clock said when it was made."""

    move: Move
    time: float


class HandRecord(NamedTuple):
    """The story of one hand. A split is an action of the first of its two hands."""

    round_number: int
    player: str
    actions: tuple[Action, ...]
    result: HandResult


class History:
    """Every finished hand, oldest first. The engine has no clock, so pass one: `time.time`, say."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self.clock = clock
        self.hands: list[HandRecord] = []
        self._actions: defaultdict[tuple[int, int], list[Action]] = defaultdict(list)

    def begin_round(self) -> None:
        self._actions.clear()

    def add_action(self, seat: int, hand: int, action: Action) -> None:
        self._actions[seat, hand].append(action)

    def end_round(self, round_number: int, players: Sequence[str], state: Round) -> None:
        for result in state.results:
            actions = tuple(self._actions[result.seat, result.hand.number])
            self.hands.append(HandRecord(round_number, players[result.seat], actions, result))
