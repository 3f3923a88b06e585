"""Charts for the tests to use, made by changing a bundled one."""

from dataclasses import replace

from reference_engine.advice import load_chart
from reference_engine.advice.charts.chart import Play

UPS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "A"]
PAIRS = [f"pair {card}" for card in UPS]


def chart_with(changes, name="s17"):
    """Change cells, as in {("hard 16", "10"): "S"}, or whole rows, as in {"pair 10": "P"}."""
    chart = load_chart(name)
    cells = {}
    for (row, up), play in chart.cells.items():
        code = changes.get((str(row), UPS[up - 2]), changes.get(str(row), play))
        cells[row, up] = Play(code)
    return replace(chart, cells=cells)


def differences(chart, other):
    """The labels of the cells in which two charts differ."""
    return {
        (str(row), UPS[up - 2])
        for (row, up), play in chart.cells.items()
        if play != other.cells[row, up]
    }
