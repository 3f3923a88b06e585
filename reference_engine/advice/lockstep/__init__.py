"""Playing a chart on thousands of shoes at once, with NumPy.

A chart leaves nothing to decide, so a round is a machine that reads cards: what happens next
depends only on its state and on the next card. `machine` writes that machine down as tables, by
asking the engine and the chart about every hand. `shoes` deals one card from every shoe at a time,
and `play` looks each of them up.
"""
