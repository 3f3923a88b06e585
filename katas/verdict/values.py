"""A Python value as the course writes it: with double quotes."""

import re
import sys
from itertools import islice

MOST_CHARACTERS = 400

_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+(?=>)")  # It differs from run to run.


def show(value: object) -> str:
    """Any value, and never very long.

    >>> print(show((["ace", "it's"], True)))
    (["ace", "it's"], True)
    """
    try:
        text = _ADDRESS.sub("", _written(value, depth=4, most=60))
    except Exception:
        text = f"<{type(value).__name__} that cannot be shown>"
    return clipped(text, MOST_CHARACTERS)


def clipped(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 3] + "..."


def literal(value: object) -> str:
    """One of a suite's own values, in full, so that it can be pasted."""
    return _written(value, depth=sys.maxsize, most=sys.maxsize)


def _written(value: object, depth: int, most: int) -> str:
    if type(value) is str:
        text = repr(value[: max(most, MOST_CHARACTERS)])
        return text if '"' in text[1:-1] else f'"{text[1:-1]}"'
    if type(value) is list or type(value) is tuple:
        parts = [_written(part, depth - 1, most) for part in value[: most if depth else 0]]
        inside = ", ".join(parts + ["..."] * (len(parts) < len(value)))
        if type(value) is list:
            return f"[{inside}]"
        return f"({inside},)" if len(value) == 1 else f"({inside})"
    if type(value) is dict and depth:
        items = islice(value.items(), most)
        pairs = (f"{_written(k, 1, most)}: {_written(v, depth - 1, most)}" for k, v in items)
        return f"{{{', '.join(pairs)}}}"
    return repr(value)
