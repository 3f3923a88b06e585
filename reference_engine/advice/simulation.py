"""Playing many rounds, to measure what a strategy wins or loses.

Rounds are played in batches of a fixed size. Each batch has its own shuffles of the seed and
adds up whole chips, so neither the number of workers nor their timing can change the result.
Someone's function is called from the round engine itself. A chart with a flat bet needs no calls,
so `lockstep` plays it, hundreds of times faster.
"""

import math
import random
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from copy import deepcopy
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from reference_engine.advice.charts.chart import Chart
from reference_engine.advice.errors import SimulationError
from reference_engine.advice.strategies import Betting, Strategy, ask_bet, ask_chart, ask_strategy
from reference_engine.advice.workers import MOST_WORKERS, share_out
from reference_engine.cores import count_cores
from reference_engine.errors import quoted
from reference_engine.round import apply, deal
from reference_engine.rules import Rules
from reference_engine.settings import is_whole
from reference_engine.shoe import Shoe

if TYPE_CHECKING:
    from reference_engine.advice.lockstep.machine import Machine

BATCH = 2_000
LOCKSTEP_BATCH = 2_000_000
MOST_ROUNDS = 10**10


@dataclass(frozen=True)
class Simulation:
    """The mean profit a round, in bets. The true mean is within two `stderr` 19 times in 20."""

    rounds: int
    mean: float
    stderr: float  # Infinite after a single round, which says nothing about the spread.


def simulate(
    strategy: Chart | Strategy,
    rules: Rules | None = None,
    *,
    rounds: int,
    seed: int,
    betting: Betting | None = None,
    workers: int | None = None,
    progress: Callable[[int], object] | None = None,
) -> Simulation:
    """Play one seat by a chart or a function, on every core unless `workers` says otherwise.

    With no rules given, a chart's own apply. `betting` sizes each bet, which is otherwise 1, and
    `progress` is told how many rounds are done. A strategy that raises, or makes an illegal move,
    ends the run with `SimulationError`.

    >>> def copy_the_dealer(situation, legal_moves):
    ...     return "hit" if situation.total < 17 else "stand"
    >>> simulate(copy_the_dealer, rounds=1000, seed=1).rounds
    1000
    """
    if not is_whole(rounds, 1, MOST_ROUNDS):
        raise SimulationError(f"Play 1 to {MOST_ROUNDS:,} rounds, not {quoted(rounds)}.")
    if workers is not None and not is_whole(workers, 1, MOST_WORKERS):
        raise SimulationError(f"Use 1 to {MOST_WORKERS} workers, not {quoted(workers)}.")
    if not (isinstance(strategy, Chart) or callable(strategy)):
        raise SimulationError(f"A strategy is a chart or a function, not {quoted(strategy)}.")
    rules = rules or (strategy.rules if isinstance(strategy, Chart) else None) or Rules()
    Shoe.shuffled(rules.decks, seed)  # Refuse a bad seed before any worker starts.

    job = _Job(strategy, betting, rules, rounds, seed)
    play: Callable[[int], _Tally] = job.play_batch
    size = BATCH
    if isinstance(strategy, Chart) and betting is None:
        from reference_engine.advice.lockstep.machine import make_machine  # It needs NumPy.

        machine = make_machine(strategy, rules.change(min_bet=1, max_bet=None), job.unit)
        play, size = partial(job.play_in_lockstep, machine), LOCKSTEP_BATCH
    done = total = squares = 0
    with closing(share_out(play, range(0, rounds, size), workers or count_cores())) as tallies:
        for tally in tallies:
            done, total, squares = done + tally.rounds, total + tally.net, squares + tally.squares
            if progress is not None:
                progress(done)

    mean = Fraction(total, rounds)
    variance = (squares - total * mean) / (rounds - 1) if rounds > 1 else math.inf
    return Simulation(rounds, float(mean / job.unit), math.sqrt(variance / rounds) / job.unit)


class _Tally(NamedTuple):
    rounds: int
    net: int
    squares: int  # Of each round's net, for the variance.


@dataclass(frozen=True)
class _Job:
    """All that a worker needs to play any batch."""

    strategy: Chart | Strategy
    betting: Betting | None
    rules: Rules
    rounds: int
    seed: int

    @property
    def unit(self) -> int:
        """A bet in chips that every payout divides, so that nothing is lost to rounding."""
        rules = self.rules
        return min(2 * rules.blackjack_pays.denominator * rules.rake.denominator, 10**9)

    def play_batch(self, first: int) -> _Tally:
        """Play the batch that starts at this round number."""
        with _own_randomness(f"{self.seed}/{first}"):
            nets = list(self._nets(first))
        return _Tally(len(nets), sum(nets), sum(net * net for net in nets))

    def play_in_lockstep(self, machine: "Machine", first: int) -> _Tally:
        from reference_engine.advice.lockstep.play import play_rounds

        rounds = min(LOCKSTEP_BATCH, self.rounds - first)
        return _Tally(rounds, *play_rounds(machine, self.rules, rounds, f"{self.seed}/{first}"))

    def _nets(self, first: int) -> Iterator[int]:
        # Whatever a strategy remembers must not pass from one batch to the next.
        strategy, betting = deepcopy((self.strategy, self.betting))
        rules, unit = self.rules.change(min_bet=1, max_bet=None), self.unit
        # No round takes more than one shuffle, so no two batches share any.
        shoe = Shoe.shuffled(rules.decks, self.seed, shuffle=first)
        for _ in range(min(BATCH, self.rounds - first)):
            shoe = shoe.ready_for(rules)
            discards = () if rules.decks is None else shoe.cards[: shoe.position]
            units = 1 if betting is None else ask_bet(betting, discards, self.rules)
            state, _ = deal(rules, [units * unit], shoe)
            while not state.is_over:
                if isinstance(strategy, Chart):
                    move = ask_chart(strategy, state)
                else:
                    move = ask_strategy(strategy, state, discards)
                state, _ = apply(state, move)
            shoe = state.shoe
            yield state.net


@contextmanager
def _own_randomness(seed: str) -> Iterator[None]:
    """Make a strategy that uses the `random` module repeat too, and leave the module as it was."""
    before = random.getstate()
    random.seed(seed)
    try:
        yield
    finally:
        random.setstate(before)
