"""Running a folder's engine in this process, and putting whatever goes wrong into words."""

from collections.abc import Callable
from dataclasses import replace
from types import ModuleType
from typing import Any, cast

from katas.checking.accidents import explain_error
from katas.checking.cases import Arguments, Case
from katas.checking.catalog import find_kata
from katas.checking.results import ANY, Changed, Raised, Raises, first_misfit, show
from katas.checking.trial import BrokenError, Trial
from katas.checking.verdict import Failure
from katas.learning.playing.entry import ENGINE, play_round
from katas.learning.playing.rounds import RAN_OUT, REFUSED, Answer, Stacked
from katas.learning.playing.sense import NonsenseError, check_reports
from katas.learning.playing.stand_ins import EngineModules

UNUSABLE = (
    "A worked solution could not go on with what your code gave it. Compare what your function "
    "takes and returns with its task."
)
CHANGED = "Your code changed a list that it was given. Work on a copy: `list(moves)` makes one."


class PlayRound:
    """The subject of every case: kata 18's `play_round`."""

    name = "play_round"
    slow_advice = ""

    def bind(self, module: ModuleType) -> Callable[..., object]:
        return play_round

    def source(self, arguments: Arguments) -> str:
        return self.name  # The arguments are shown by whoever asked, who may shorten them first.


class Referee:
    """One import of an engine, and the rounds played on it. A watchdog may be looking on."""

    def __init__(self, modules: EngineModules) -> None:
        self._trial = Trial(modules.folder, find_kata(ENGINE))
        self._trial.modules = modules

    def load(self) -> Answer:
        """Import the engine. The answer has a failure if that cannot be done."""
        with self._trial.under_way():
            try:
                self._trial.load()
            except BrokenError as broken:
                return self._accident(cast(Raised, broken.result).error, None)
        return Answer()

    def play(self, stacked: Stacked, expected: Answer | None = None) -> Answer:
        """Play a round. Reports that are just as `expected` are spared a closer look."""
        case = Case(PlayRound(), stacked.arguments, ANY)
        with self._trial.under_way():
            result: Any = self._trial.observe(case)
            printed = self._trial.printed
            if isinstance(result, Raised):
                return self._accident(result.error, case)
            if isinstance(result, Changed):
                facts = {"was given": show(result.before), "left it as": show(result.after)}
                return Answer(failure=Failure(CHANGED, facts=facts))
            if expected and expected.reports and first_misfit([result], [expected.reports]) is None:
                return expected
            try:
                check_reports(result, stacked)
            except NonsenseError as nonsense:
                return Answer(failure=replace(nonsense.failure, printed=printed))
        return Answer(result, printed=printed)

    def _accident(self, error: BaseException, case: Case | None) -> Answer:
        if self._trial.halt:
            return Answer(failure=self._trial.halt, stopped=True)
        failure = explain_error(error, case, self._trial)
        if failure.place is None and "raised" in failure.facts:
            failure = replace(failure, explanation=UNUSABLE)
        proper = (name for name in (REFUSED, RAN_OUT) if Raises(name).accepts(Raised(error)))
        return Answer(
            raised=next(proper, "") if case else "",
            failure=replace(failure, printed=self._trial.printed),
            stopped=isinstance(error, MemoryError),
        )
