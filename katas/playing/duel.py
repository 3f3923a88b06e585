"""The duel: many rounds on both engines, and a closer look at the first that differs."""

from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from typing import Literal

from katas.checking.workers.pool import in_parallel
from katas.playing.blame import Culprit, blame, where_it_stopped
from katas.playing.composition import Composition
from katas.playing.engine import Difference, Engine
from katas.playing.rounds import reference_answer
from katas.playing.shrinking import Shrinker
from katas.verdict.data import Failure
from reference_engine.cores import count_cores

BATCH = 100
MOST_WORKERS = 8
REMEMBERED_ROUNDS = 1_000  # How far back to look for what a fault that needs a history needs.


@dataclass
class Duel:
    """How a duel went."""

    composition: Composition
    seed: int
    agreed: int = 0  # The rounds before any difference.
    features: Counter[str] = field(default_factory=Counter)
    obstacle: Failure | None = None  # The engine could not be imported.
    difference: Difference | None = None
    repeats: bool = True  # Whether the difference shows when its round is the first played.
    culprit: Culprit | None = None

    @property
    def status(self) -> Literal["passed", "failed", "error", "not_started"]:
        if self.obstacle:
            return "error"
        if self.difference:
            return "failed"
        return "passed" if self.agreed else "not_started"


def run_duel(
    composition: Composition, rounds: int, seed: int, progress: Callable[[int], None]
) -> Duel:
    """`progress` hears how many rounds have agreed so far."""
    duel = Duel(composition, seed)
    if not composition.selection:
        return duel
    batches = [range(start, min(start + BATCH, rounds)) for start in range(0, rounds, BATCH)]
    with ExitStack() as stack:
        count = min(count_cores(), MOST_WORKERS, len(batches))
        engines = [
            stack.enter_context(Engine(composition.course, composition.folder))
            for _ in range(count)
        ]
        for engine in engines[1:]:
            engine.choose(composition.selection)
        duel.obstacle = engines[0].load(composition.selection).failure
        if not duel.obstacle and composition.yours:
            _play_batches(duel, batches, engines, progress)
    if duel.obstacle or duel.difference:
        with Engine(composition.course, composition.folder) as engine:
            _investigate(duel, engine)
    return duel


def _play_batches(
    duel: Duel,
    batches: list[range],
    engines: list[Engine],
    progress: Callable[[int], None],
) -> None:
    """Results are read in order, so the first difference is the same on any number of cores."""
    results = in_parallel(engines, lambda engine, batch: engine.duel(duel.seed, batch), batches)
    with closing(results):
        for batch, (features, difference) in zip(batches, results, strict=True):
            duel.features += features
            duel.difference = difference
            duel.agreed = difference.number if difference else batch.stop
            progress(duel.agreed)
            if difference:
                return


def _investigate(duel: Duel, engine: Engine) -> None:
    """Shrink the difference, and find the kata behind it."""
    composition = duel.composition
    if duel.difference is None:
        duel.culprit = where_it_stopped(composition, duel.obstacle) or blame(engine, composition)
        return
    number, stacked, answer = duel.difference

    def differs() -> bool:
        return not engine.play(stacked).agrees_with(reference_answer(stacked))

    def differs_after_others() -> bool:
        earlier = range(max(number - REMEMBERED_ROUNDS, 0), number + BATCH)
        return engine.duel(duel.seed, earlier)[1] is not None

    engine.load(composition.selection)
    shrinker = Shrinker(stacked, answer, engine.play)
    shrinker.shrink()
    stacked, answer = shrinker.best, shrinker.answer
    duel.difference = Difference(number, stacked, answer)
    if answer.stopped and (culprit := where_it_stopped(composition, answer.failure)):
        duel.culprit = culprit
        return
    engine.load(composition.selection)
    duel.repeats = differs()
    shows_fault = differs if duel.repeats else differs_after_others
    duel.culprit = blame(engine, composition, stacked, shows_fault)
