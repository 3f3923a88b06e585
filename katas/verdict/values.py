"""A Python value as the course writes it: with double quotes."""

import re
import sys
from itertools import islice
from pathlib import Path
from types import FunctionType
from typing import Any

MOST_CHARACTERS = 400

_SHOWN_AS_THEY_ARE = ("builtins", "katas", "numpy", "ast")
_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+(?=>)")  # It differs from run to run.


def show(value: object, *, on_one_line: bool = False) -> str:
    """Any value, and never very long.

    >>> print(show((["ace", "it's"], True)))
    (["ace", "it's"], True)
    """
    try:
        text = _ADDRESS.sub("", _written(value, depth=4, most=60, on_one_line=on_one_line))
    except Exception:
        text = f"<{type(value).__name__} that cannot be shown>"
    return clipped(text, MOST_CHARACTERS)


def clipped(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 3] + "..."


def literal(value: object) -> str:
    """One of a suite's own values, in full and on one line, so that it can be pasted."""
    return _written(value, depth=sys.maxsize, most=sys.maxsize)


def unpacked(value: Any) -> Any:
    """An array as lists, a data frame as a dictionary of columns, and anything else as it is."""
    if getattr(value, "shape", ()) == ():
        return value
    if hasattr(value, "columns"):
        return {name: unpacked(value[name]) for name in value.columns}
    return value.tolist() if hasattr(value, "tolist") else repr(value)


def _written(value: object, depth: int, most: int, *, on_one_line: bool = True) -> str:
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
    if isinstance(value, Path):  # A check's working folder has another name each time.
        here = Path.cwd() if value.is_relative_to(Path.cwd()) else ""
        return f"Path({literal((value.relative_to(here) if here else value).as_posix())})"
    if type(value) is FunctionType:
        return "lambda ..." if value.__name__ == "<lambda>" else value.__name__
    text = repr(value)
    if text.isdigit() and type(value).__module__.partition(".")[0] not in _SHOWN_AS_THEY_ARE:
        return f"<{type(value).__name__} {text}>"  # Or a card would look like a number.
    if on_one_line and "\n" in text:
        is_a_table = hasattr(value, "columns") or hasattr(value, "iloc")
        inside = _written(unpacked(value), depth, most) if is_a_table else ""
        return f"{type(value).__name__}({inside})" if inside else " ".join(text.split())
    return text
