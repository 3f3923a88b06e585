"""A game on the reader's own engine, shoe, chips and chart, as `kata play --own-table` gives it."""

from collections.abc import Callable
from dataclasses import replace

from katas.browser.guard import guarded
from katas.browser.host import Host
from katas.browser.reports import drawn
from katas.browser.sitting import Scene, Sitting
from katas.pack.course import Course
from katas.pack.folder import CodeFolder
from katas.playing.composition import Composition
from katas.playing.line_up import line_up
from katas.playing.own_session import OwnSession, OwnTableError
from katas.playing.own_table import OwnTable
from katas.playing.stand_ins import EngineImporter
from katas.verdict.blocks import Heading, failure_blocks, printed_blocks
from katas.verdict.data import Status
from reference_engine import Move, Rules, Shoe, View, commentary, hand_value


class OwnSitting(Sitting):
    """Totals and advice are the reader's code's, right or wrong."""

    _table: OwnSession

    def _describe_dealer(self, view: View) -> str:
        total = self._table.report["dealer_total"]
        if total == hand_value(view.dealer).total:
            return super()._describe_dealer(view)
        return commentary.describe_total(total, soft=False)

    def _remark(self, before: View, move: Move) -> str | None:
        return self._table.coach(before, move)

    def _advice(self) -> Scene | None:
        return {"chart": self._table.advice, "values": []} if self._table.advice else None


class OwnGame:
    """Each scene also says whose the engine is and what it printed, or why it could not go on."""

    _sitting: OwnSitting

    def __init__(self, host: Host, course: Course, folder: CodeFolder) -> None:
        self._host = host
        self._composition = Composition.of(course, folder, with_table=True)
        self._printed: list[str] = []

    def sit(self, seed: int) -> Scene:
        def open_table() -> Scene:
            parts, rules = self._composition, Rules()
            table = OwnTable(EngineImporter(parts.course, parts.folder, parts.selection))
            shoe = Shoe.shuffled(rules.decks, seed)
            self._sitting = OwnSitting(OwnSession(rules, shoe, table.act, self._printed.append))
            return self._sitting.scene()

        return self._scene_after(open_table)

    def deal(self, bet: int) -> Scene:
        return self._scene_after(lambda: self._sitting.deal(bet))

    def play(self, move: str) -> Scene:
        return self._scene_after(lambda: self._sitting.play(move))

    def _scene_after(self, action: Callable[[], Scene]) -> Scene:
        self._printed.clear()
        try:
            with guarded(self._host, self._composition.folder):
                scene = action()
        except OwnTableError as error:
            scene = self._fault(error)
        printed = drawn(printed_blocks("".join(self._printed)))
        return scene | {"line_up": line_up(self._composition), "printed": printed or None}

    def _fault(self, error: OwnTableError) -> Scene:
        failure = replace(error.failure, case="")
        moment = "to start" if error.action == "open" else f"on {error.action}"
        heading = Heading(f"Your engine failed {moment}", "The game ends here.", Status.FAILED)
        file = failure.place.file if failure.place else ""
        kata = self._composition.course.named(file.removesuffix(".py"))
        return {
            "moves": [],
            "fault": drawn([heading, *failure_blocks(failure)]),
            "culprit": kata and {"slug": kata.slug, "title": str(kata)},
        }
