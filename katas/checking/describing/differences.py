"""What a case gave beside what was expected, with each part labelled and the difference marked."""

import ast
from contextlib import suppress
from itertools import takewhile
from typing import Any

from katas.checking.describing.shown import Shown
from katas.suite.expectations import ANY, fits
from katas.verdict.data import Value
from katas.verdict.values import clipped, show, unpacked

EASY_TO_COMPARE = 130  # Characters. A longer value is cut down to the part that differs.
NEIGHBOUR = 28  # Characters of what lies on either side of that part.

Path = list[Any]  # The keys and positions that lead to a part of a value.


def compared(case: Shown) -> tuple[Value, ...]:
    """A script that ends in a tuple gets rows for each part, under the Python that gave it."""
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
        rows = (
            Value(label, show(part), of=title) for title, part in zip(titles, result, strict=True)
        )
        return *rows, Value("expected", show(expected), is_right=True, of="all together")
    values: list[Value] = []
    for title, part, wanted in zip(titles, result, expected, strict=True):
        if not fits(part, wanted):
            values += _pair(label, part, wanted, title)
        elif wanted is not ANY:
            values.append(Value(label, clipped(show(part), 60), is_right=True, of=title))
    return tuple(values)


def first_difference(result: Any, expected: Any) -> str:
    """A sentence, or nothing if there is no smaller part to point at.

    >>> first_difference([{"seat": 0}, {"seat": 2}], [{"seat": 0}, {"seat": 1}])
    'At [1]["seat"], yours has 2, not 1.'
    """
    at, result, expected = "", unpacked(result), unpacked(expected)
    for key in _path(result, expected):
        where = f"At {at}, yours" if at else "Yours"
        if isinstance(result, str):
            break
        if isinstance(result, dict) and (key in result) != (key in expected):
            return f"{where} {'should have' if key in result else 'has'} no key {show(key)}."
        if not isinstance(result, dict) and key >= min(len(result), len(expected)):
            return f"{where} has a length of {len(result)}, not {len(expected)}."
        at, result, expected = f"{at}[{show(key)}]", result[key], expected[key]
    return f"At {at}, yours has {show(result)}, not {show(expected)}." if at else ""


def _pair(label: str, result: object, expected: object, title: str = "") -> tuple[Value, ...]:
    path = _path(result, expected)
    cut = max(len(show(result)), len(show(expected))) > EASY_TO_COMPARE
    rows = []
    for name, value in ((label, result), ("expected", expected)):
        before, marked, after = _split(value, path, cut)
        mark = (len(before), len(before) + len(marked)) if path else None
        rows.append(Value(name, before + marked + after, mark, name == "expected", title))
    return tuple(rows)


def _path(result: Any, expected: Any) -> Path:
    """The way to the first part that differs, or that only one of the two has."""
    if isinstance(result, dict) and type(expected) is dict:
        for key in expected | result:
            if key not in result or key not in expected:
                return [key]
            if not fits(result[key], expected[key]):
                return [key, *_path(result[key], expected[key])]
    elif type(expected) in (list, tuple) and isinstance(result, type(expected)):
        for position, (part, wanted) in enumerate(zip(result, expected, strict=False)):
            if not fits(part, wanted):
                return [position, *_path(part, wanted)]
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
