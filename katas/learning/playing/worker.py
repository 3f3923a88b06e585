"""The process in which a folder's engine runs. Requests and replies are JSON, one a line.

{"load": CAST, "folder", "contents", "watch"}    import afresh, and reply with an `answer`
{"play": ROUND}                                  reply with an `answer`, and any `wrong_call`
{"duel": [SEED, START, STOP]}                    name each round as `playing` before it is
                                                 played, then give the `sights`, and an
                                                 `answer` if one differs from the reference's
"""

import io
import json
import os
from collections import Counter
from pathlib import Path
from typing import Any, NoReturn

from katas.checking.catalog import find_kata
from katas.checking.channel import Channel
from katas.checking.folder import CodeFolder
from katas.checking.hard_stop import HardStop
from katas.checking.limits import Limits, address_space_limit
from katas.checking.trial import Trial
from katas.checking.verdict import Failure
from katas.checking.watchdog import Watchdog
from katas.learning.playing.referee import Referee
from katas.learning.playing.rounds import Answer, Stacked
from katas.learning.playing.sampling import sample
from katas.learning.playing.stand_ins import EngineModules
from katas.learning.playing.wrong_call import WatchedModules

_exit = os._exit  # While a round is played, `os._exit` is not the real one.


class Worker:
    _folder: CodeFolder | None = None
    _modules: EngineModules
    _referee: Referee

    def __init__(self, limits: Limits) -> None:
        self._channel = Channel()
        self._hard_stop = HardStop(self._channel.replies, limits)
        self._watchdog = Watchdog(self._give_up, self._put_off_the_stop, limits)
        self._watchdog.paused = True  # Between requests, a player may think for any time at all.

    def serve(self) -> NoReturn:
        self._watchdog.start()
        with address_space_limit():
            for line in io.BufferedReader(self._channel.orders):
                request = json.loads(line)
                self._channel.password = request["password"]
                self._watchdog.paused = False
                self._put_off_the_stop()
                reply = self._respond(request)
                self._watchdog.paused = True
                self._channel.reply(**reply, done=True)
        _exit(0)  # Not waiting for any thread that the learner's code left running.

    def _respond(self, request: dict[str, Any]) -> dict[str, object]:
        if "load" in request:
            return {"answer": self._load(request)}
        if "duel" in request:
            return self._duel(*request["duel"])
        answer = self._referee.play(Stacked(*request["play"]))
        watched = self._modules if isinstance(self._modules, WatchedModules) else None
        return {"answer": answer, "wrong_call": watched and watched.wrong}

    def _load(self, request: dict[str, Any]) -> Answer:
        if self._folder is None:
            self._channel.step_aside(Path(request["folder"]))
            contents = request["contents"].items()
            self._folder = CodeFolder(
                Path(request["folder"]), {name: bytes.fromhex(text) for name, text in contents}
            )
        if request["watch"]:
            watched = find_kata(request["watch"])
            self._modules = WatchedModules(self._folder, request["load"], watched)
        else:
            self._modules = EngineModules(self._folder, request["load"])
        self._referee = Referee(self._modules)
        return self._referee.load()

    def _duel(self, seed: int, start: int, stop: int) -> dict[str, object]:
        sights = Counter[str]()
        for number in range(start, stop):
            played = sample(seed, number)
            for test, (stacked, expected) in enumerate(played.tests(number)):
                self._channel.reply(playing=[number, test])
                answer = self._referee.play(stacked, expected)
                if not answer.agrees_with(expected):
                    return {"sights": sights, "answer": answer}
            sights.update(played.sights())
        return {"sights": sights}

    def _give_up(self, trial: Trial, failure: Failure) -> NoReturn:
        self._channel.reply(answer=Answer(failure=failure, stopped=True), done=True)
        _exit(0)

    def _put_off_the_stop(self) -> None:
        if self._watchdog.paused:
            self._hard_stop.cancel()
        else:
            self._hard_stop.put_off()


if __name__ == "__main__":
    Worker(Limits()).serve()
