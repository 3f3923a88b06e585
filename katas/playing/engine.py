"""A folder's engine as seen from outside: a worker process, which its code may hang or end."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple, Self

from katas.checking import Conditions
from katas.checking.workers.process import JobError, WorkerProcess
from katas.checking.workers.protocol import Job
from katas.pack.course import Course, Kata
from katas.pack.folder import CodeFolder
from katas.playing.answers import Answer
from katas.playing.composition import Selection
from katas.playing.engine_runner import EngineRunner
from katas.playing.jobs import Ask, Load, News, PlayMany
from katas.playing.rounds import StackedRound
from katas.playing.sampling import sample


class Difference(NamedTuple):
    number: int  # Of the round in its duel, from 0.
    stacked: StackedRound
    answer: Answer


class Engine:
    """Use it in a `with` block, which ends its process.

    After code has had to be stopped, the next request gets a new process with the same selection.
    """

    def __init__(
        self, course: Course, folder: CodeFolder, conditions: Conditions | None = None
    ) -> None:
        for kata in course:
            folder.contents(kata)  # Read now, so that a later save changes nothing in this game.
        self._folder = folder
        self._load = Load(0, course, folder, {})
        self._worker = WorkerProcess(conditions or Conditions(), fork=False)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._worker.close()

    def choose(self, selection: Selection, watch: Kata | None = None) -> None:
        """Have the next request import this selection afresh."""
        number = self._load.number + 1
        self._load = replace(self._load, number=number, selection=selection, watch=watch)

    def obstacle(self, selection: Selection, watch: Kata | None = None) -> Answer | None:
        """Import this selection now, and say why if that cannot be done. It is a `Trial`."""
        self.choose(selection, watch)
        answer = self._ask(EngineRunner.load)
        return answer if answer.failure else None

    def play(self, stacked: StackedRound) -> Answer:
        return self._ask(EngineRunner.play, stacked)

    def act(self, action: str, *arguments: object) -> Answer:
        return self._ask(EngineRunner.act, action, *arguments)

    def duel(self, seed: int, rounds: range) -> tuple[Counter[str], Difference | None]:
        """Play these rounds on both engines, up to the first that differs."""
        news = self._run(PlayMany(self._folder, self._load, seed, rounds))
        if news.answer is None:
            return Counter(news.features), None
        number, test = news.playing
        stacked, _ = list(sample(seed, number).tests(number))[test]
        return Counter(news.features), Difference(number, stacked, news.answer)

    def _ask(self, method: Callable[..., Answer], *arguments: object) -> Answer:
        return self._run(Ask(self._folder, self._load, method, arguments)).answer or Answer()

    def _run(self, job: Job[News]) -> News:
        news = News()
        try:
            for report in self._worker.run(job):
                news = report or news
        except JobError as error:
            news = replace(news, answer=Answer(failure=error.failure, stopped=True))
        if news.answer and news.answer.stopped:
            self._worker.restart()
        return news
