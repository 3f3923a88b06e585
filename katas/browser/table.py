"""What the table's page may ask, of the reference engine or of the reader's own."""

import secrets
from collections.abc import Callable
from dataclasses import replace

from katas.browser.host import Host
from katas.browser.reports import drawn
from katas.browser.work import Work, code_folder
from katas.files.errors import UsageError
from katas.pack.course import Course
from katas.playing.composition import Composition
from katas.playing.line_up import line_up
from katas.playing.page_table import PageTable, Picture
from katas.playing.table import EngineError
from katas.verdict.blocks import Heading, failure_blocks, printed_blocks
from katas.verdict.data import Status


class Seat:
    def __init__(self, host: Host, course: Course) -> None:
        self._host = host
        self._course = course
        self._table: PageTable | None = None
        self._own: Composition | None = None  # While the game is on the reader's code.
        self._printed: list[str] = []

    def sit(self, seed: int | None) -> Picture:
        self._own, self._table = None, PageTable.with_seed(_or_any(seed))
        return self._table.picture()

    def sit_at_own(self, seed: int | None, work: Work) -> Picture:
        from katas.playing.own_page_table import OwnPageTable  # The other table loads sooner.

        own = self._own = Composition.of(
            self._course, code_folder(self._course, work), with_table=True
        )

        def open_table() -> Picture:
            self._table = OwnPageTable(own, _or_any(seed), self._printed.append)
            return self._table.picture()

        return self._after(open_table)

    def deal(self, bet: int) -> Picture:
        return self._after(lambda: self._seated().deal(bet))

    def play(self, move: str) -> Picture:
        return self._after(lambda: self._seated().play(move))

    def _seated(self) -> PageTable:
        if self._table is None:
            raise UsageError("The game was interrupted. Start again.")
        return self._table

    def _after(self, action: Callable[[], Picture]) -> Picture:
        """On the reader's code, this adds whose it is and what it printed, or why it failed."""
        if self._own is None:
            return action()
        from katas.browser.guard import guarded

        self._printed.clear()
        with guarded(self._host, self._own.folder):
            try:
                picture = action()
            except EngineError as error:
                picture = _fault(self._own, error)
        printed = drawn(printed_blocks("".join(self._printed)))
        return picture | {"line_up": line_up(self._own), "printed": printed or None}


def _fault(composition: Composition, error: EngineError) -> Picture:
    from katas.playing.own_page_table import blame_the_table

    culprit = blame_the_table(composition, error)
    place = error.failure.place or (culprit.place if culprit else None)
    heading = Heading(f"Your engine failed {error}", "The game ends here.", Status.FAILED)
    return {
        "moves": [],
        "fault": drawn([heading, *failure_blocks(replace(error.failure, case="", place=place))]),
        "culprit": culprit and {"slug": culprit.kata.slug, "title": str(culprit.kata)},
    }


def _or_any(seed: int | None) -> int:
    return secrets.randbits(32) if seed is None else seed
