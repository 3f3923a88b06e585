"""What a worker does with a folder's engine: answer one request, or duel many rounds."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from katas.checking.workers.protocol import Job
from katas.pack.course import Course, Kata
from katas.pack.folder import CodeFolder
from katas.playing.answers import Answer
from katas.playing.composition import Selection
from katas.playing.engine_runner import EngineRunner
from katas.playing.sampling import sample
from katas.playing.stand_ins import EngineImporter


@dataclass(frozen=True)
class Load:
    """One import of an engine, which a worker keeps until it is given another `number`."""

    number: int
    course: Course = field(compare=False)
    folder: CodeFolder = field(compare=False)
    selection: Selection = field(compare=False)
    watch: Kata | None = None  # The kata in which to look for a wrong call.


@dataclass(frozen=True)
class News:
    answer: Answer | None = None  # In a duel, only one that differs from the reference's.
    playing: tuple[int, int] = (0, 0)  # A duel's round, and which of its tests.
    features: dict[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Ask(Job[News]):
    """Call one of `EngineRunner`'s methods."""

    report_type = News
    load: Load
    method: Callable[..., Answer]
    arguments: tuple[object, ...]

    def run(self, on_case: Callable[[str], None]) -> Iterator[News]:
        yield News(self.method(_runner(self.load), *self.arguments))


@dataclass(frozen=True)
class PlayMany(Job[News]):
    """Play these rounds of a duel, up to the first that differs."""

    report_type = News
    load: Load
    seed: int
    rounds: range

    def run(self, on_case: Callable[[str], None]) -> Iterator[News]:
        features = Counter[str]()
        for number in self.rounds:
            played = sample(self.seed, number)
            for test, (stacked, expected) in enumerate(played.tests(number)):
                yield News(playing=(number, test))
                answer = _runner(self.load).play(stacked, expected)
                if not answer.agrees_with(expected):
                    yield News(answer, (number, test), features)
                    return
            features.update(played.features())
        yield News(features=features)


@lru_cache(maxsize=1)
def _runner(load: Load) -> EngineRunner:
    return EngineRunner(EngineImporter(load.course, load.folder, load.selection, load.watch))
