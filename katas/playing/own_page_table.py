"""The site's table on the reader's own code, as `kata play --own-table` gives it."""

from collections.abc import Callable

from katas.pack.course import Kata
from katas.playing.answers import Answer
from katas.playing.blame import Culprit, blame
from katas.playing.composition import Composition, Selection
from katas.playing.engine_runner import EngineRunner
from katas.playing.own_table import opening_arguments
from katas.playing.page_table import PageTable, Picture
from katas.playing.stand_ins import EngineImporter
from katas.playing.table import EngineError, LearnersTable
from reference_engine import Move, Rules, Shoe, View


class OwnPageTable(PageTable):
    """Totals and advice are the reader's code's, right or wrong. A fault raises `EngineError`."""

    _table: LearnersTable

    def __init__(self, composition: Composition, seed: int, echo: Callable[[str], None]) -> None:
        act = _new_table(composition, composition.selection)
        rules, shoe = Rules(), Shoe.shuffled(Rules().decks, seed)
        table = LearnersTable(rules, shoe, act, echo, composition.chart_name)
        table.do("open", *opening_arguments(rules, shoe))
        super().__init__(table)

    def _describe_dealer(self, view: View) -> str:
        return self._table.describe_dealer(view)

    def _summary(self) -> str:
        return ""

    def _remark(self, before: View, move: Move) -> str | None:
        return self._table.coach(before, move)

    def _advice(self) -> Picture | None:
        move = self._table.scene.advice
        return {"chart": move, "values": [], "source": self._table.chart_name} if move else None


def blame_the_table(composition: Composition, error: EngineError) -> Culprit | None:
    def trial(selection: Selection, watch: Kata | None) -> Answer | None:
        return error.happens_again(_new_table(composition, selection, watch))

    return blame(composition, error.answer, trial)


def _new_table(
    composition: Composition, selection: Selection, watch: Kata | None = None
) -> Callable[..., Answer]:
    return EngineRunner(
        EngineImporter(composition.course, composition.folder, selection, watch)
    ).act
