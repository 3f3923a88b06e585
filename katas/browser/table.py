"""What the table's page may ask, of the reference engine or of the reader's own."""

import secrets
from collections.abc import Callable
from functools import partial

from katas.browser.guard import guarded
from katas.browser.host import Host
from katas.browser.reports import drawn
from katas.browser.work import Work, code_folder
from katas.files.errors import UsageError
from katas.pack.course import Course
from katas.playing.blame import blame, fault_blocks
from katas.playing.composition import Composition
from katas.playing.engine_runner import EngineRunner
from katas.playing.line_up import line_up
from katas.playing.page_table import OwnPageTable, PageTable, Picture
from katas.playing.table import EngineError
from katas.verdict.blocks import Heading, printed_blocks
from katas.verdict.data import Status


class Seat:
    def __init__(self, host: Host, course: Course) -> None:
        self._host = host
        self._course = course
        self._table: PageTable | None = None

    def sit(self, seed: int | None, work: Work | None = None) -> Picture:
        """With the reader's `work`, the game is on their own code."""
        seed = secrets.randbits(32) if seed is None else seed
        if work is None:
            self._table = PageTable.with_seed(seed)
        else:
            folder = code_folder(self._course, work)
            self._table = OwnPageTable(Composition.of(self._course, folder, with_table=True), seed)
        return self._after(lambda table: table.sit())

    def deal(self, bet: int) -> Picture:
        return self._after(lambda table: table.deal(bet))

    def play(self, move: str) -> Picture:
        return self._after(lambda table: table.play(move))

    def _after(self, action: Callable[[PageTable], Picture]) -> Picture:
        """On the reader's code, this adds whose it is and what it printed, or why it failed."""
        if (table := self._table) is None:
            raise UsageError("The game was interrupted. Start again.")
        if not isinstance(table, OwnPageTable):
            return action(table)
        table.printed.clear()
        with guarded(self._host, table.composition.folder):
            try:
                picture = action(table)
            except EngineError as error:
                picture = _fault(table.composition, table.engine, error)
        printed = drawn(printed_blocks("".join(table.printed)))
        return picture | {"line_up": line_up(table.composition), "printed": printed or None}


def _fault(composition: Composition, engine: EngineRunner, error: EngineError) -> Picture:
    trial = partial(error.happens_again, engine.act)
    culprit = blame(composition, error.answer, engine.choose, trial)
    heading = Heading(f"Your engine failed {error}", "The game ends here.", Status.FAILED)
    return {
        "moves": [],
        "fault": drawn([heading, *fault_blocks(error.failure, culprit)]),
        "culprit": culprit and {"slug": culprit.kata.slug, "title": str(culprit.kata)},
    }
