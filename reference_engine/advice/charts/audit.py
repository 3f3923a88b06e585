"""Checking someone's chart: which cells are wrong, and what each one costs."""

from dataclasses import dataclass, replace
from math import fsum

from reference_engine.advice.charts.chart import ROWS, Chart, Play
from reference_engine.advice.charts.derive import derive_chart
from reference_engine.advice.edge import calculator_for, deals
from reference_engine.advice.totals import CARD_VALUES, CARD_WORTH
from reference_engine.advice.values import ROUNDING
from reference_engine.rules import Rules


@dataclass(frozen=True)
class WrongCell:
    """A cell that loses money. `cost` is in bets a round, if it were the only wrong one."""

    row: str  # Such as "soft 18".
    up: str
    play: Play
    better: Play
    cost: float


@dataclass(frozen=True)
class Audit:
    """A chart's value beside that of the chart derived for the same table."""

    player_edge: float
    best_edge: float
    wrong_cells: tuple[WrongCell, ...]  # The costliest first.

    @property
    def cost(self) -> float:
        """What all the cells cost together. Mistakes affect each other, so it is not their sum."""
        return self.best_edge - self.player_edge


def audit_chart(chart: Chart, rules: Rules | None = None) -> Audit:
    """Price every cell that differs from the derived chart. With no rules given, its own apply."""
    rules = rules or chart.rules or Rules()
    best = derive_chart(rules)
    best_columns = _column_values(best, rules, list(CARD_VALUES))
    wrong_cells = []
    for row in ROWS:
        # A round only ever uses one column, so a whole row can be tried at once.
        ups = [up for up in CARD_VALUES if chart.cells[row, up] != best.cells[row, up]]
        theirs = {(row, up): chart.cells[row, up] for up in ups}
        trial = replace(best, cells={**best.cells, **theirs})
        for up, value in _column_values(trial, rules, ups).items():
            cost = best_columns[up] - value
            if cost > ROUNDING:
                labels = str(row), str(CARD_WORTH[up])
                wrong_cells.append(WrongCell(*labels, chart[labels], best[labels], cost))
    return Audit(
        player_edge=fsum(_column_values(chart, rules, list(CARD_VALUES)).values()),
        best_edge=fsum(best_columns.values()),
        wrong_cells=tuple(sorted(wrong_cells, key=lambda cell: -cell.cost)),
    )


def _column_values(chart: Chart, rules: Rules, ups: list[int]) -> dict[int, float]:
    """What the rounds against each of these up cards add to the player's edge."""
    calculator = calculator_for(rules, chart, every_hand=True)
    return {
        up: fsum(chance * calculator.worth(deal) for deal, chance in deals(rules, ups=[up]))
        for up in ups
    }
