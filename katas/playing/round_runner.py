"""Running a folder's engine in this process, and putting whatever goes wrong into words."""

from collections.abc import Callable
from dataclasses import replace
from types import ModuleType
from typing import Any, cast

from katas.checking import CaseError, Runner, describe_error
from katas.pack.program import Program
from katas.playing.entry import ENGINE, play_round
from katas.playing.rounds import RAN_OUT, REFUSED, Answer, StackedRound
from katas.playing.stand_ins import EngineImporter
from katas.playing.validate_reports import InvalidReportError, validate_reports
from katas.suite.cases import Arguments, Case, Function
from katas.suite.expectations import ANY, Changed, Raised, Raises, first_misfit
from katas.verdict.data import Failure, Value
from katas.verdict.values import show

UNUSABLE = (
    "A worked solution could not go on with what your code gave it. Compare what your function "
    "takes and returns with its task."
)
CHANGED = "Your code changed a list that it was given. Work on a copy: `list(moves)` makes one."


class PlayRound(Function):
    """The subject of every case: kata 18's `play_round`."""

    def bind(self, module: ModuleType) -> Callable[..., object]:
        return play_round

    def source(self, arguments: Arguments) -> str:
        return self.name  # The arguments are shown by whoever asked, who may shorten them first.


class RoundRunner:
    """One import of an engine, and the rounds played on it. A watchdog may be looking on."""

    def __init__(self, importer: EngineImporter) -> None:
        self.importer = importer
        self._runner = Runner(Program(importer.folder, importer.course.find(ENGINE)), importer)

    def load(self) -> Answer:
        """Import the engine. The answer has a failure if that cannot be done."""
        with self._runner.active():
            try:
                self._runner.load()
            except CaseError as broken:
                return self._failed(cast(Raised, broken.result).error, None)
        return Answer()

    def play(self, stacked: StackedRound, expected: Answer | None = None) -> Answer:
        """Play a round. Reports that are just as `expected` are spared a closer look."""
        case = Case(PlayRound("play_round"), stacked.arguments, ANY)
        with self._runner.active():
            result: Any = self._runner.observe(case)
            printed = self._runner.io.printed
            if isinstance(result, Raised):
                return self._failed(result.error, case)
            if isinstance(result, Changed):
                values = (
                    Value("was given", show(result.before)),
                    Value("left it as", show(result.after)),
                )
                return Answer(failure=Failure(CHANGED, values=values))
            if expected and expected.reports and first_misfit([result], [expected.reports]) is None:
                return expected
            try:
                validate_reports(result, stacked)
            except InvalidReportError as invalid:
                return Answer(failure=replace(invalid.failure, printed=printed))
        return Answer(result, printed=printed)

    def _failed(self, error: BaseException, case: Case | None) -> Answer:
        if self._runner.halt:
            return Answer(failure=self._runner.halt, stopped=True)
        failure = describe_error(error, case, self._runner)
        if failure.place is None and failure.value("raised"):
            failure = replace(failure, explanation=UNUSABLE)
        proper = (name for name in (REFUSED, RAN_OUT) if Raises(name).accepts(Raised(error)))
        return Answer(
            raised=next(proper, "") if case else "",
            failure=replace(failure, printed=self._runner.io.printed),
            stopped=isinstance(error, MemoryError),
        )
