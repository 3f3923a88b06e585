"""Breaking a long line of Python so that it still means the same."""

import re

_TOKEN = re.compile(r"""["](?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|.""")


def folded(line: str, width: int) -> list[str]:
    """Break only between brackets, and never in a string. So a part may be wider than `width`.

    >>> print(*folded('state = deal(10, "2 3 4 5", ["hit", "stand"])', 24), sep="\\n")
    state = deal(10,
        "2 3 4 5", ["hit",
        "stand"])
    """
    margin = " " * (len(line) - len(line.lstrip()) + 4)
    first, *others = _pieces(line)
    parts = [first]
    for piece in others:
        if len(parts[-1]) + 1 + len(piece) <= width:
            parts[-1] += f" {piece}"
        else:
            parts.append(margin + piece)
    return parts


def _pieces(line: str) -> list[str]:
    """The line, cut at each space where Python would accept a line's end."""
    pieces, depth = [""], 0
    for token in _TOKEN.findall(line):
        depth += (token in "([{") - (token in ")]}")
        if token == " " and depth:
            pieces.append("")
        else:
            pieces[-1] += token
    return pieces
