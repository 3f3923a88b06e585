"""A folder's engine as seen from outside: a worker process, which its code may hang or end."""

import threading
from collections import Counter
from typing import Any, NamedTuple, Self

from katas.checking.catalog import Kata
from katas.checking.folder import CodeFolder
from katas.checking.last_words import cause_of_death
from katas.checking.verdict import Failure
from katas.checking.worker_process import WorkerProcess
from katas.learning.playing.lineup import Cast
from katas.learning.playing.rounds import Answer, Stacked
from katas.learning.playing.sampling import sample
from katas.learning.playing.wrong_call import WrongCall

WORKER = "katas.learning.playing.worker"


class Difference(NamedTuple):
    number: int  # Of the round in its duel, from 0.
    stacked: Stacked
    answer: Answer


class Engine:
    """Use it in a `with` block, which ends its process.

    After code has had to be stopped, the next request gets a new process with the same cast.
    """

    def __init__(self, folder: CodeFolder) -> None:
        self._folder = folder
        self._cast: Cast = {}
        self._loaded: Answer | None = None  # How the import went, in the present process.
        self._closed = False
        self._starting = threading.Lock()  # A duel closes its engines from another thread.
        self._worker = WorkerProcess(WORKER)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        with self._starting:
            self._closed = True
            self._worker.kill()

    def load(self, cast: Cast, watch: Kata | None = None) -> Answer:
        """Import this cast afresh. The answer has a failure if that cannot be done."""
        with self._starting:
            if not self._worker.alive and not self._closed:
                self._worker = WorkerProcess(WORKER)
        # The worker is given the files as we read them, whatever has been saved since.
        read = {name: source.content.hex() for name, source in self._folder.read.items() if source}
        path, watched = str(self._folder.path), watch and watch.name
        self._cast = cast
        answer: Answer = self._ask(load=cast, folder=path, contents=read, watch=watched)["answer"]
        self._loaded = answer
        return answer

    def play(self, stacked: Stacked) -> Answer:
        answer: Answer = self._obstacle() or self._ask(play=stacked)["answer"]
        return answer

    def wrong_call(self, cast: Cast, kata: Kata, stacked: Stacked) -> WrongCall | None:
        """The first call in this round to which the kata gives a wrong answer, if it is plain."""
        if self.load(cast, watch=kata).failure:
            return None
        found = self._ask(play=stacked).get("wrong_call")
        return WrongCall(*found) if found else None

    def duel(self, seed: int, rounds: range) -> tuple[Counter[str], Difference | None]:
        """Play these rounds on both engines, up to the first that differs."""
        heard: dict[str, Any] = {"playing": [rounds.start, 0]}
        if obstacle := self._obstacle():
            heard["answer"] = obstacle
        else:
            heard |= self._ask(duel=[seed, rounds.start, rounds.stop])
        if "answer" not in heard:
            return Counter(heard["sights"]), None
        number, test = heard["playing"]
        stacked, _ = list(sample(seed, number).tests(number))[test]
        return Counter(heard.get("sights")), Difference(number, stacked, heard["answer"])

    def _obstacle(self) -> Answer | None:
        if not self._worker.alive:  # Perhaps it died idle, which is no fault of the code.
            self._loaded = None
        loaded = self._loaded or self.load(self._cast)
        return loaded if loaded.failure else None

    def _ask(self, **request: object) -> dict[str, Any]:
        self._worker.order(request)
        heard = self._worker.listen("done")
        if "done" not in heard:
            heard["answer"] = Answer(failure=cause_of_death(self._folder, heard), stopped=True)
        elif "answer" in heard:
            heard["answer"] = _read_answer(*heard["answer"])
        if "answer" in heard and heard["answer"].stopped:
            self._worker.kill()
            self._loaded = None
        return heard


def _read_answer(reports: Any, raised: str, failure: Any, stopped: bool, printed: str) -> Answer:
    return Answer(reports, raised, failure and Failure.from_dict(failure), stopped, printed)
