"""A chart as a picture. Each cell has its code as well as its colour, so it prints in grey too."""

import textwrap
from collections.abc import Iterator
from html import escape

from reference_engine.advice.charts.chart import ROWS, Chart, Kind, Play
from reference_engine.advice.totals import CARD_WORTH
from reference_engine.moves import Move

VERSION = 1
HOW_TO_READ = "Find your hand in a row, and the dealer's up card in a column."

# Pale enough for black text, and still five colours on a terminal that has only sixteen.
COLOURS = {
    Move.HIT: "#f2f2f2",
    Move.STAND: "#f5d547",
    Move.DOUBLE: "#7fc8f0",
    Move.SPLIT: "#5fe08a",
    Move.SURRENDER: "#ff8a80",
}

CELL_WIDTH, CELL_HEIGHT, LABEL_WIDTH, MARGIN = 32, 24, 48, 20
SECTION_WIDTH = LABEL_WIDTH + len(CARD_WORTH) * CELL_WIDTH
WIDTH = 2 * SECTION_WIDTH + 3 * MARGIN


def write_svg(chart: Chart) -> str:
    """Draw the hard totals and the key on the left, and soft totals and pairs on the right."""
    name = _plain(chart.name)
    heading = [_text(MARGIN, 32, name if len(name) <= 60 else name[:59] + "…", size=18)]
    top = 54
    for line in [*textwrap.wrap(_plain(chart.description), 105, max_lines=4), HOW_TO_READ]:
        heading.append(_text(MARGIN, top, line))
        top += 18
    right, key_top = 2 * MARGIN + SECTION_WIDTH, top + 20 * CELL_HEIGHT
    plays = [play for play in Play if play in chart.cells.values()]
    height = key_top + max(3, len(plays)) * CELL_HEIGHT + MARGIN
    shapes = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" width="{WIDTH}" '
        f'role="img" font-family="sans-serif" data-version="{VERSION}">',
        f"<title>{escape(name)}</title>",
        f'<rect width="{WIDTH}" height="{height}" fill="white"/>',
        *heading,
        *_section(chart, Kind.HARD, MARGIN, top),
        *_section(chart, Kind.SOFT, right, top),
        *_section(chart, Kind.PAIR, right, top + 12 * CELL_HEIGHT),
        *_key(plays, MARGIN + LABEL_WIDTH, key_top),
        "</svg>\n",
    ]
    return "\n".join(shapes)


def _section(chart: Chart, kind: Kind, left: int, top: int) -> Iterator[str]:
    columns = {up: left + LABEL_WIDTH + place * CELL_WIDTH for place, up in enumerate(CARD_WORTH)}
    yield _label(left, top, kind.title(), LABEL_WIDTH)
    for up, x in columns.items():
        yield _label(x, top, str(CARD_WORTH[up]), CELL_WIDTH)
    for place, row in enumerate([row for row in ROWS if row.kind is kind], start=1):
        y = top + place * CELL_HEIGHT
        yield _label(left, y, row.label, LABEL_WIDTH)
        for up, x in columns.items():
            yield _cell(x, y, chart.cells[row, up])


def _key(plays: list[Play], left: int, top: int) -> Iterator[str]:
    for place, play in enumerate(plays):
        y = top + place * CELL_HEIGHT
        yield _cell(left, y, play) + _text(left + CELL_WIDTH + 8, y + 17, play.meaning)


def _cell(x: int, y: int, play: Play) -> str:
    box = f'x="{x}" y="{y}" width="{CELL_WIDTH}" height="{CELL_HEIGHT}"'
    code = _text(x + CELL_WIDTH // 2, y + 17, play, 'text-anchor="middle"')
    return f'<rect {box} fill="{COLOURS[play.moves[0]]}" stroke="white"/>{code}'


def _label(x: int, y: int, words: str, width: int) -> str:
    return _text(x + width // 2, y + 17, words, 'text-anchor="middle" font-weight="bold"')


def _text(x: int, y: int, words: str, style: str = "", size: int = 13) -> str:
    return f'<text x="{x}" y="{y}" font-size="{size}" {style}>{escape(words)}</text>'


def _plain(words: str) -> str:
    """XML has no way to write a control code, even as an escape."""
    return "".join(letter if letter.isprintable() else " " for letter in words)
