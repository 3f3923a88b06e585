"""Showing a page that may be taller than the terminal, from its top and with its keys in sight."""

from collections.abc import Callable
from typing import NamedTuple

from katas.terminal.lines import Line
from katas.terminal.screen import Screen

SCROLLING = ("up", "down", "page up", "page down", " ")


class Page(NamedTuple):
    body: list[Line]
    footer: list[Line]  # It never scrolls.
    start: int = 0  # The line of the body to bring into sight first.


class Viewport:
    """A page is given as a function, so that it can be laid out again for a new width."""

    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._lay_out: Callable[[], Page] = lambda: Page([], [])
        self._top = self._bottom = 0
        self._size = screen.columns, screen.height

    def show(self, lay_out: Callable[[], Page], *, keep_place: bool = False) -> None:
        self._lay_out = lay_out
        self._draw(self._top if keep_place else None)

    def scroll(self, key: str) -> None:
        screenful = max(self._bottom - self._top - 1, 1)
        moves = {"up": -1, "down": 1, "page up": -screenful}
        self._draw(self._top + moves.get(key, screenful))

    def follow_a_resize(self) -> None:
        if self._size != (self._screen.columns, self._screen.height):
            self._draw(self._top)

    def _draw(self, top: int | None) -> None:
        screen, (body, footer, start) = self._screen, self._lay_out()
        self._size = screen.columns, screen.height
        # One row is between the body and the footer, and the cursor has the last.
        room = max(screen.height - sum(map(self._rows, footer)) - 2, 1)
        if not screen.is_interactive:
            room = sum(map(self._rows, body))  # Nobody could scroll.
        last_top = len(body) - self._how_many_fit(body[::-1], room)
        self._top = top = min(max(start if top is None else top, 0), last_top)
        self._bottom = bottom = top + self._how_many_fit(body[top:], room)
        more = ["↑ more above"] * (top > 0)
        more += [f"↓ {len(body) - bottom} more lines: press Space"] * (bottom < len(body))
        screen.clear()
        if body:
            screen.draw(body[:bottom], hidden=top)
        screen.draw([Line(f"  {' · '.join(more)}".rstrip(), "waiting"), *footer])

    def _how_many_fit(self, lines: list[Line], room: int) -> int:
        for count, line in enumerate(lines):
            room -= self._rows(line)
            if room < 0:
                return max(count, 1)
        return len(lines)

    def _rows(self, line: Line) -> int:
        return max(-(-len(line.text) // self._screen.columns), 1)
