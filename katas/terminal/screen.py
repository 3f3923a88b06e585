"""Drawing lines on whatever standard output is: a colour terminal, an old console or a pipe."""

import codecs
import io
import os
import re
import shutil
import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING

from katas.terminal.lines import WIDTH, Line, Role, printable

if TYPE_CHECKING:
    from rich.console import Console

STYLES: dict[Role, str] = {
    "passed": "bold green",
    "failed": "bold red",
    "waiting": "bold",
    "prose": "",
    "code": "cyan",
    "paste": "cyan",
    "wrong": "red",
    "right": "green",
    "mistake": "yellow",
    "note": "",
}

_PLAIN_SIGNS = {
    "·": "-",
    "→": "Right",
    "←": "Left",
    "↑": "Up",
    "↓": "Down",
    "♠": "S",
    "♥": "H",
    "♦": "D",
    "♣": "C",
}


def tolerate_any_encoding() -> None:
    """Print something plainer in place of a sign that the console does not have."""

    def plainer(error: UnicodeError) -> tuple[str, int]:
        assert isinstance(error, UnicodeEncodeError)
        signs = error.object[error.start : error.end]
        return "".join(_PLAIN_SIGNS.get(sign) or ascii(sign)[1:-1] for sign in signs), error.end

    codecs.register_error("plainer", plainer)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="plainer")


class Screen:
    """Rich is loaded only for a terminal, where there is something to colour or clear."""

    def __init__(self) -> None:
        self.is_terminal = (
            bool(sys.stdout and sys.stdout.isatty()) and os.environ.get("TERM") != "dumb"
        )
        self._coloured = self.is_terminal and not os.environ.get("NO_COLOR")
        self._console: Console | None = None
        if self.is_terminal:
            import rich.console

            self._console = rich.console.Console(soft_wrap=True, highlight=False)

    @property
    def is_interactive(self) -> bool:
        """Whether someone is there to press keys."""
        return self.is_terminal and os.isatty(0)

    @property
    def width(self) -> int:
        return (
            max(min(shutil.get_terminal_size().columns, WIDTH), 50) if self.is_terminal else WIDTH
        )

    @property
    def columns(self) -> int:
        """A line of code may be longer than `width`, and the terminal folds it here."""
        return shutil.get_terminal_size().columns if self.is_terminal else sys.maxsize

    @property
    def height(self) -> int:
        return shutil.get_terminal_size().lines if self.is_terminal else sys.maxsize

    def clear(self) -> None:
        if not self._console:
            self.say("-" * WIDTH)
        elif self._console.legacy_windows:
            os.system("cls")  # There Rich only moves the cursor, and the old text shows through.
        else:
            self._console.clear()

    def say(self, text: str = "") -> None:
        self.draw([Line(text)])

    def draw(self, lines: Iterable[Line], hidden: int = 0) -> None:
        """The first lines may be `hidden`, as when they have scrolled away."""
        lines = [Line(printable(line.text), line.role) for line in lines]
        if self.is_terminal and os.environ.get("TERMINAL_EMULATOR") == "JetBrains-JediTerm":
            # VS Code links "cards.py, line 4" as it is. PyCharm links only "cards.py:4".
            lines = [Line(re.sub(r"\.py, line (\d+)$", r".py:\1", t), role) for t, role in lines]
        if not (self._console and self._coloured):
            print("\n".join(line.text for line in lines[hidden:]), flush=True)
            return
        from rich.text import Text

        text, in_code = Text(), False
        for number, line in enumerate(lines):
            text = Text() if number == hidden else text
            style = STYLES[line.role]
            if line.role not in ("prose", "mistake", "note"):
                text.append(line.text + "\n", style)
                continue
            # Colour takes the place of the backticks around code, which may run over a line's end.
            in_code = in_code and bool(line.text)
            for piece in re.split("(`)", line.text + "\n"):
                if piece == "`":
                    in_code = not in_code
                else:
                    text.append(piece, STYLES["code"] if in_code else style)
        self._console.print(text, end="")
