"""Where two long results part, since a verdict may cut them short before that place."""

from typing import Any

from katas.suite.expectations import fits
from katas.verdict.values import show


def first_difference(result: Any, expected: Any, path: str = "") -> str:
    """A sentence, or nothing if there is no smaller part to point at.

    >>> first_difference([{"seat": 0}, {"seat": 2}], [{"seat": 0}, {"seat": 1}])
    'At [1]["seat"], yours has 2, not 1.'
    """
    at = f"At {path}, yours" if path else "Yours"
    if isinstance(result, dict) and type(expected) is dict:
        for key in expected:
            if key not in result:
                return f"{at} has no key {show(key)}."
            if not fits(result[key], expected[key]):
                return first_difference(result[key], expected[key], f"{path}[{show(key)}]")
        extra = (f"{at} should have no key {show(key)}." for key in result if key not in expected)
        return next(extra, "")
    if type(expected) in (list, tuple) and isinstance(result, type(expected)):
        for position, (part, wanted) in enumerate(zip(result, expected, strict=False)):
            if not fits(part, wanted):
                return first_difference(part, wanted, f"{path}[{position}]")
        return f"{at} has a length of {len(result)}, not {len(expected)}."
    return f"{at} has {show(result)}, not {show(expected)}." if path else ""
