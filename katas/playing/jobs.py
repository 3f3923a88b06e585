"""What a worker does with a folder's engine: import it, play a round, or duel many."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from katas.checking import Job
from katas.pack.course import Course, Kata
from katas.pack.folder import CodeFolder
from katas.playing.composition import Selection
from katas.playing.own_table import OwnTable, Scene
from katas.playing.round_runner import RoundRunner
from katas.playing.rounds import Answer, StackedRound
from katas.playing.sampling import sample
from katas.playing.stand_ins import EngineImporter
from katas.playing.wrong_call import WatchingImporter, WrongCall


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
    wrong_call: WrongCall | None = None
    playing: tuple[int, int] = (0, 0)  # A duel's round, and which of its tests.
    features: dict[str, int] = field(default_factory=dict)
    scene: Scene | None = None


@dataclass(frozen=True)
class Play(Job[News]):
    """Play a round. With none, only import the engine."""

    report_type = News
    load: Load
    stacked: StackedRound | None = None

    def run(self, on_case: Callable[[str], None]) -> Iterator[News]:
        runner, loaded = _imported(self.load)
        answer = runner.play(self.stacked) if self.stacked and not loaded.failure else loaded
        watching = runner.importer if isinstance(runner.importer, WatchingImporter) else None
        yield News(answer, watching.wrong if watching else None)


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
                runner, loaded = _imported(self.load)
                answer = loaded if loaded.failure else runner.play(stacked, expected)
                if not answer.agrees_with(expected):
                    yield News(answer, playing=(number, test), features=features)
                    return
            features.update(played.features())
        yield News(features=features)


@dataclass(frozen=True)
class Act(Job[News]):
    """One action at the learner's own table."""

    report_type = News
    load: Load
    action: str
    arguments: tuple[object, ...]

    def run(self, on_case: Callable[[str], None]) -> Iterator[News]:
        yield News(scene=_own_table(self.load).act(self.action, *self.arguments))


@lru_cache(maxsize=1)
def _own_table(load: Load) -> OwnTable:
    return OwnTable(EngineImporter(load.course, load.folder, load.selection))


@lru_cache(maxsize=1)
def _imported(load: Load) -> tuple[RoundRunner, Answer]:
    if load.watch:
        runner = RoundRunner(WatchingImporter(load.folder, load.selection, load.watch))
    else:
        runner = RoundRunner(EngineImporter(load.course, load.folder, load.selection))
    return runner, runner.load()
