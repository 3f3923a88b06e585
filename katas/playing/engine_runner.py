"""Running a folder's engine in this process, and putting whatever goes wrong into words."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import cast

from katas.checking.describing.exceptions import describe_error
from katas.checking.running.runner import CaseError, Runner
from katas.checking.running.scratch import Scratch
from katas.pack.course import Course, Kata
from katas.pack.folder import CodeFolder
from katas.pack.program import Program
from katas.playing.answers import Answer
from katas.playing.composition import Selection
from katas.playing.entry import ENGINE, play_round
from katas.playing.own_table import OwnTable
from katas.playing.rounds import RAN_OUT, REFUSED, StackedRound
from katas.playing.stand_ins import EngineImporter
from katas.playing.validate_reports import InvalidReportError, validate_reports
from katas.suite.expectations import Raised, Raises, first_misfit
from katas.verdict.data import Failure, Value
from katas.verdict.values import show

UNUSABLE = (
    "A worked solution could not go on with what your code gave it. Compare what your function "
    "takes and returns with its task."
)
CHANGED = "Your code changed a list that it was given. Work on a copy: `list(moves)` makes one."


class EngineRunner:
    """A folder's engine, and whatever is played on it. A watchdog may be looking on."""

    def __init__(
        self, course: Course, folder: CodeFolder, selection: Selection, watch: Kata | None = None
    ) -> None:
        self._program = Program(folder, course.find(ENGINE))
        self.choose(selection, watch)

    def choose(self, selection: Selection, watch: Kata | None = None) -> None:
        """Have the next request import this selection afresh."""
        program = self._program
        self._importer = EngineImporter(program.kata.course, program.folder, selection, watch)
        self._runner = Runner(program, self._importer, scratch=Scratch(program))
        self._table = OwnTable()

    def load(self) -> Answer:
        """Import the engine. The answer has a failure if that cannot be done."""
        return self._answer("", Answer)

    def play(self, stacked: StackedRound, expected: Answer | None = None) -> Answer:
        """Play a round. Reports that are just as `expected` are spared a closer look."""
        return self._answer("play_round", partial(_play, stacked, expected and expected.reports))

    def act(self, action: str, *arguments: object) -> Answer:
        """Do one thing at the learner's own table."""
        return self._answer(action, lambda: Answer(scene=self._table.act(action, *arguments)))

    def _answer(self, label: str, work: Callable[[], Answer]) -> Answer:
        runner = self._runner
        with runner.active():
            try:
                runner.load()
            except CaseError as broken:
                return self._failed(cast(Raised, broken.result).error, importing=True)
            result = runner.call(work, label)
            if isinstance(result, Raised):
                result = self._failed(result.error, importing=False)
        assert isinstance(result, Answer)
        return replace(result, printed=runner.io.printed, wrong_call=self._importer.wrong_call)

    def _failed(self, error: BaseException, *, importing: bool) -> Answer:
        runner = self._runner
        if runner.halt:
            return Answer(failure=runner.halt, stopped=True)
        if isinstance(error, InvalidReportError):
            failure = error.failure
        else:
            failure = describe_error(error, runner, importing=importing)
        if failure.place is None and failure.value("raised"):
            failure = replace(failure, explanation=UNUSABLE)
        proper = (name for name in (REFUSED, RAN_OUT) if Raises(name).accepts(Raised(error)))
        return Answer(
            raised="" if importing else next(proper, ""),
            failure=replace(failure, printed=runner.io.printed),
            stopped=isinstance(error, MemoryError),
        )


def _play(stacked: StackedRound, expected: object) -> Answer:
    arguments = stacked.arguments
    reports = play_round(*arguments)
    for before, after in zip(stacked.arguments, arguments, strict=True):
        if before != after:
            values = (Value("was given", show(before)), Value("left it as", show(after)))
            return Answer(failure=Failure(CHANGED, values=values))
    if not expected or first_misfit([reports], [expected]) is not None:
        validate_reports(reports, stacked)
    return Answer(reports)
