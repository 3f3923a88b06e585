"""The duel: many rounds on both engines, and a closer look at the first that differs."""

from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import dataclass, field, replace
from typing import Literal

from katas.checking.workers.pool import in_parallel
from katas.playing.answers import Answer
from katas.playing.blame import Culprit, blame
from katas.playing.composition import Composition
from katas.playing.engine import Difference, Engine
from katas.playing.rounds import reference_answer
from katas.playing.shrinking import Shrinker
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
    obstacle: Answer | None = None  # The engine could not be imported.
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
        for engine in engines:
            engine.choose(composition.selection)
        first = engines[0]
        duel.obstacle = first.obstacle()
        if duel.obstacle:
            duel.culprit = blame(composition, duel.obstacle, first.choose, first.obstacle)
        elif composition.yours:
            _play_batches(duel, batches, engines, progress)
    if duel.difference:
        with Engine(composition.course, composition.folder) as engine:
            _investigate(duel, duel.difference, engine)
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


def _investigate(duel: Duel, difference: Difference, engine: Engine) -> None:
    """Shrink the difference, and find the kata behind it."""
    composition, number = duel.composition, difference.number
    engine.choose(composition.selection)
    shrinker = Shrinker(difference.stacked, difference.answer, engine.play)
    shrinker.shrink()
    stacked, fault = shrinker.best, shrinker.answer
    duel.difference = Difference(number, stacked, fault)

    def by_itself() -> Answer | None:
        answer = engine.play(stacked)
        return None if answer.agrees_with(reference_answer(stacked)) else answer

    def after_others() -> Answer | None:
        _, again = engine.duel(duel.seed, range(max(number - REMEMBERED_ROUNDS, 0), number + BATCH))
        # A call that went wrong only after others would go right when it was pasted.
        return replace(again.answer, wrong_call=None) if again else None

    engine.choose(composition.selection)
    duel.repeats = fault.stopped or bool(by_itself())
    trial = by_itself if duel.repeats else after_others
    duel.culprit = blame(composition, fault, engine.choose, trial)
