"""A folder's engine as seen from outside: a worker process, which its code may hang or end."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from typing import ClassVar, NamedTuple, Self

from katas.checking import Conditions
from katas.checking.workers.process import JobError, WorkerProcess
from katas.checking.workers.protocol import Job
from katas.pack.course import Course, Kata
from katas.pack.folder import CodeFolder
from katas.playing.answers import Answer
from katas.playing.composition import Selection
from katas.playing.engine_runner import EngineRunner
from katas.playing.rounds import StackedRound
from katas.playing.sampling import sample


class Difference(NamedTuple):
    number: int  # Of the round in its duel, from 0.
    stacked: StackedRound
    answer: Answer


@dataclass(frozen=True)
class News:
    answer: Answer | None = None  # In a duel, only one that differs from the reference's.
    playing: tuple[int, int] = (0, 0)  # A duel's round, and which of its tests.
    features: dict[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Request(Job[News]):
    """A worker keeps the runner that `load` gives, until a request has another `number`."""

    report_type = News
    kept: ClassVar[tuple[int, EngineRunner] | None] = None
    number: int
    load: Callable[[], EngineRunner]
    work: Callable[[EngineRunner], Iterator[News]]

    def run(self, on_case: Callable[[str], None]) -> Iterator[News]:
        if Request.kept is None or Request.kept[0] != self.number:
            Request.kept = self.number, self.load()
        return self.work(Request.kept[1])


class Engine:
    """Use it in a `with` block, which ends its process. Its methods are those of `EngineRunner`.

    After code has had to be stopped, the next request gets a new process with the same selection.
    """

    def __init__(
        self, course: Course, folder: CodeFolder, conditions: Conditions | None = None
    ) -> None:
        for kata in course:
            folder.contents(kata)  # Read now, so that a later save changes nothing in this game.
        self._course, self._folder, self._choices = course, folder, 0
        self._worker = WorkerProcess(conditions or Conditions(), fork=False)
        self.choose({})

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._worker.close()

    def choose(self, selection: Selection, watch: Kata | None = None) -> None:
        self._choices += 1
        self._load = partial(EngineRunner, self._course, self._folder, selection, watch)

    def obstacle(self) -> Answer | None:
        """Why the selection cannot be imported, if so."""
        answer = self._ask(EngineRunner.load)
        return answer if answer.failure else None

    def play(self, stacked: StackedRound) -> Answer:
        return self._ask(EngineRunner.play, stacked)

    def act(self, action: str, *arguments: object) -> Answer:
        return self._ask(EngineRunner.act, action, *arguments)

    def duel(self, seed: int, rounds: range) -> tuple[Counter[str], Difference | None]:
        """Play these rounds on both engines, up to the first that differs."""
        news = self._run(partial(_duel, seed, rounds))
        if news.answer is None:
            return Counter(news.features), None
        number, test = news.playing
        stacked, _ = list(sample(seed, number).tests(number))[test]
        return Counter(news.features), Difference(number, stacked, news.answer)

    def _ask(self, method: Callable[..., Answer], *arguments: object) -> Answer:
        return self._run(partial(_call, method, arguments)).answer or Answer()

    def _run(self, work: Callable[[EngineRunner], Iterator[News]]) -> News:
        news = News()
        try:
            for report in self._worker.run(Request(self._folder, self._choices, self._load, work)):
                news = report or news
        except JobError as error:
            news = replace(news, answer=Answer(failure=error.failure, stopped=True))
        if news.answer and news.answer.stopped:
            self._worker.restart()
        return news


def _call(
    method: Callable[..., Answer], arguments: tuple[object, ...], runner: EngineRunner
) -> Iterator[News]:
    yield News(method(runner, *arguments))


def _duel(seed: int, rounds: range, runner: EngineRunner) -> Iterator[News]:
    features = Counter[str]()
    for number in rounds:
        played = sample(seed, number)
        for test, (stacked, expected) in enumerate(played.tests(number)):
            yield News(playing=(number, test))
            answer = runner.play(stacked, expected)
            if not answer.agrees_with(expected):
                yield News(answer, (number, test), features)
                return
        features.update(played.features())
    yield News(features=features)
