"""Lines of text that are safe to show, each with a role."""

import re
import textwrap
from typing import Literal, NamedTuple

WIDTH = 80

# Below the heading, only a `paste` line has no margin: Python's prompt refuses an indented one.
Role = Literal[
    "passed", "failed", "waiting", "prose", "code", "paste", "wrong", "right", "mistake", "note"
]

# Control characters, line separators, direction overrides and lone surrogates.
_UNPRINTABLE = re.compile("[\0-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


class Line(NamedTuple):
    """A line of text, with a role that a terminal may colour."""

    text: str = ""
    role: Role = "prose"


def printable(text: str) -> str:
    r"""`text` with everything that could steer a terminal spelled out.

    >>> print(printable("\x1b[2J"))
    \x1b[2J
    """
    text = text.replace("\r\n", "\n").expandtabs(4)
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


def prose_lines(text: str, role: Role = "prose", width: int = WIDTH) -> list[Line]:
    return wrapped(text, role, width, "  ", "    " if text.startswith("- ") else "  ")


def wrapped(text: str, role: Role, width: int, first: str, rest: str, most: int = 12) -> list[Line]:
    lines = textwrap.wrap(
        printable(text[: width * (most + 1)]),
        width,
        initial_indent=first,
        subsequent_indent=rest,
        max_lines=most,
        placeholder=" ...",
        break_on_hyphens=False,
    )
    return [Line(line, role) for line in lines]
