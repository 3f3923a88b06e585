"""What a case gave beside what was expected, with each part labelled and the difference marked."""

import ast
from contextlib import suppress
from itertools import takewhile
from typing import Any

from katas.checking.describing.shown import Shown
from katas.suite.expectations import fits
from katas.verdict.data import Value
from katas.verdict.values import clipped, show

EASY_TO_COMPARE = 130  # Characters. A longer value is cut down to the part that differs.
NEIGHBOUR = 28  # Characters of what lies on either side of that part.

Path = list[Any]  # The keys and positions that lead to a part of a value.


def compared(case: Shown) -> tuple[Value, ...]:
    """A script that ends in a tuple gets rows for each wrong part, under its Python."""
    label, result, expected = "gave" if case.is_script else "returned", case.result, case.expected
    parts: list[ast.expr] = []
    with suppress(SyntaxError):  # Not every value can be written as Python.
        match ast.parse(case.source).body:
            case [*_, ast.Expr(ast.Tuple(parts))]:
                pass
    if not (type(result) is tuple and len(result) == len(parts) > 0):
        return _pair(label, result, expected)
    titles = [ast.get_source_segment(case.source, part) or "" for part in parts]
    if type(expected) is not tuple or len(expected) != len(parts):
        return _pair(label, result, expected)
    values: list[Value] = []
    for title, part, wanted in zip(titles, result, expected, strict=True):
        if not fits(part, wanted):
            values += _pair(label, part, wanted, title)
    return tuple(values[:4])


def _pair(label: str, result: object, expected: object, title: str = "") -> tuple[Value, ...]:
    path = path_to_difference(result, expected)
    cut = max(len(show(result)), len(show(expected))) > EASY_TO_COMPARE
    rows = []
    for name, value in ((label, result), ("expected", expected)):
        before, marked, after = _split(value, path, cut)
        mark = (len(before), len(before) + len(marked)) if path else None
        rows.append(Value(name, before + marked + after, mark, name == "expected", title))
    return tuple(rows)


def path_to_difference(result: Any, expected: Any) -> Path:
    """The way to the first part that differs, or that only one of the two has."""
    if isinstance(result, dict) and type(expected) is dict:
        for key in expected | result:
            if key not in result or key not in expected:
                return [key]
            if not fits(result[key], expected[key]):
                return [key, *path_to_difference(result[key], expected[key])]
    elif type(expected) in (list, tuple) and isinstance(result, type(expected)):
        for position, (part, wanted) in enumerate(zip(result, expected, strict=False)):
            if not fits(part, wanted):
                return [position, *path_to_difference(part, wanted)]
        return [min(len(result), len(expected))]
    elif type(result) is type(expected) is str and len(expected) > 10:
        return [len(list(takewhile(bool, map(str.__eq__, result, expected))))]
    return []


def _split(value: Any, path: Path, cut: bool) -> tuple[str, str, str]:
    """A value as text: before the part at `path`, that part, and after it."""
    if not path:
        return "", show(value), ""
    key, *rest = path
    if isinstance(value, str):
        start = max(key - NEIGHBOUR, 0) if cut else 0
        before = f'"{"..." * bool(start)}{show(value[start:key])[1:-1]}'
        after = clipped(show(value[key:])[1:-1], 2 * NEIGHBOUR if cut else EASY_TO_COMPARE) + '"'
        return before, after[0], after[1:]
    is_dict = isinstance(value, dict)
    keys = list(value) if is_dict else range(len(value))
    at = keys.index(key) if key in keys else len(keys)
    opening, closing = "{}" if is_dict else "[]" if isinstance(value, list) else "()"

    def item(each: Any) -> str:
        text = f"{show(each)}: " * is_dict + show(value[each])
        return clipped(text, NEIGHBOUR) if cut else text

    first, last = (max(at - 2, 0), at + 3) if cut else (0, len(keys))
    left = ["..."] * bool(first) + [*map(item, keys[first:at])]
    right = [*map(item, keys[at + 1 : last])] + ["..."] * (last < len(keys))
    comma = "," * (isinstance(value, tuple) and len(value) == 1)
    if at == len(keys):  # It is missing, so the mark is where it should have come.
        return opening + ", ".join(left) + comma, closing, ""
    before, marked, after = _split(value[key], rest, cut)
    before = opening + ", ".join([*left, f"{show(key)}: " * is_dict + before])
    return before, marked, ", ".join([after, *right]) + comma + closing
