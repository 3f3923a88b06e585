"""How a result differs from what was expected, in a sentence. Often there is nothing to add."""

from types import MethodType
from typing import Any

from katas.checking.describing.differences import path_to_difference
from katas.checking.describing.kinds import KINDS, brief, counted, kind_of
from katas.checking.describing.shown import Shown
from katas.suite.expectations import Raises, Such, fits
from katas.verdict.values import show, unpacked

NOT_A_PROPERTY = " A method gives its answer when it is called, or if it has `@property` above it."
EASY_TO_COMPARE = 65  # Characters: what fits on one line of a verdict.
MOST_ITEMS = 300


def wrong_kind(result: Any, expected: Any, *, is_script: bool) -> str:
    if isinstance(expected, Raises):
        name = expected.name
        if isinstance(result, BaseException):
            return f"Your code returns the error as if it were an answer. Write `raise {name}`."
        return f"Your code gives an answer where it should stop with `raise {name}(...)`."
    if isinstance(expected, Such) and _differ_in_kind(result, expected):
        return f"The answer must be {kind_of(expected)}, and this is {kind_of(result)}."
    if type(expected) not in KINDS or expected is None:
        return ""
    if isinstance(result, str) and not isinstance(expected, str) and result == str(expected):
        return f"{show(result)} in quotes is text. The answer must be {expected}, with no quotes."
    if _differ_in_kind(result, expected):
        has_the_items = type(result) in (list, tuple) and fits([*result], _as_list(expected))
        start = "The items are right. But the answer" if has_the_items else "The answer"
        why = NOT_A_PROPERTY if isinstance(result, MethodType) else ""
        return f"{start} must be {kind_of(expected)}, and this is {kind_of(result)}.{why}"
    if type(expected) is tuple and not is_script and len(set(map(type, expected))) > 1:
        # A tuple of one kind of thing, such as moves, has no set length.
        if len(result) != len(expected):
            return f"The tuple must hold {len(expected)} values, but this has {len(result)}."
        for number, (part, wanted) in enumerate(zip(result, expected, strict=True), start=1):
            # Where None is a possible answer, as for whose turn it is, it is no slip of type.
            if part is not None and wanted is not None and _differ_in_kind(part, wanted):
                return f"Part {number} of the tuple must be {kind_of(wanted)}, not {kind_of(part)}."
    if isinstance(result, str) and result.strip().lower() == str(expected).strip().lower():
        return "The text must match exactly, capital letters and spaces included."
    return ""


def how_it_differs(shown: Shown) -> str:
    """
    >>> how_it_differs(Shown("", [3, 2, 1], [1, 2, 3]))
    'These are the right items, in reverse order.'
    >>> how_it_differs(Shown("", {"seat": [0, 2]}, {"seat": [0, 1]}))
    'At ["seat"][1], yours has 2, not 1.'
    """
    result, expected = unpacked(shown.result), unpacked(shown.expected)
    if type(result) is type(expected) is int and abs(result - expected) == 1:
        return f"That is 1 too {'high' if result > expected else 'low'}."
    is_a_row = type(expected) is list or (
        type(expected) is tuple and len({*map(type, expected)}) < 2
    )
    if is_a_row and isinstance(result, type(expected)) and len(result) + len(expected) < MOST_ITEMS:
        is_unchanged = bool(result) and show(result) in shown.arguments
        if words := _in_items(list(result), list(expected)):
            return f"That is just what it was given. {words}" if is_unchanged else words
    is_long = isinstance(expected, dict) or len(show(shown.expected)) > EASY_TO_COMPARE
    return _first_difference(result, expected) if is_long or expected is not shown.expected else ""


def is_only_out_of_order(result: Any, expected: Any) -> bool:
    are_rows = type(result) is type(expected) and type(result) in (list, tuple)
    return (
        are_rows and len(result) < MOST_ITEMS and _extra_and_missing(result, expected) == ([], [])
    )


def _extra_and_missing(result: list[Any], expected: list[Any]) -> tuple[list[Any], list[Any]]:
    extra, missing = list(result), []
    for wanted in expected:
        at = next((i for i, item in enumerate(extra) if fits(item, wanted)), None)
        if at is None:
            missing.append(wanted)
        else:
            del extra[at]
    return extra, missing


def _in_items(result: list[Any], expected: list[Any]) -> str:
    extra, missing = _extra_and_missing(result, expected)
    if not (extra or missing):
        order = "reverse order" if fits(result[::-1], expected) else "another order"
        return f"These are the right items, in {order}."
    if result and expected and all(_differ_in_kind(item, expected[0]) for item in result):
        return f"Each item must be {kind_of(expected[0])}, and your first is {kind_of(result[0])}."
    if extra and not missing:
        return f"Yours has {counted(len(extra), 'item')} too many: {_listed(extra)}."
    if missing and not extra:
        return f"Yours lacks {counted(len(missing), 'item')}: {_listed(missing)}." if result else ""
    is_few = max(len(extra), len(missing)) <= 3 < len(expected)
    return f"Yours has an extra {_listed(extra)}, and lacks {_listed(missing)}." if is_few else ""


def _first_difference(result: Any, expected: Any) -> str:
    at = ""
    for key in path_to_difference(result, expected):
        where = f"At {at}, yours" if at else "Yours"
        if isinstance(result, str):
            break
        if isinstance(result, dict) and (key in result) != (key in expected):
            return f"{where} {'should have' if key in result else 'has'} no key {show(key)}."
        if not isinstance(result, dict) and key >= min(len(result), len(expected)):
            return f"{where} has a length of {len(result)}, not {len(expected)}."
        at, result, expected = f"{at}[{show(key)}]", result[key], expected[key]
    return f"At {at}, yours has {show(result)}, not {show(expected)}." if at else ""


def _differ_in_kind(result: object, expected: object) -> bool:
    if isinstance(expected, Such):
        return expected.type_name not in ("", type(result).__name__)
    is_other = not isinstance(result, type(expected)) or type(result) is bool is not type(expected)
    return is_other and type(expected).__module__ != Raises.__module__


def _as_list(value: Any) -> object:
    return list(value) if type(value) in (list, tuple) else None


def _listed(items: list[Any]) -> str:
    more = f" and {len(items) - 4} more" if items[4:] else ""
    return ", ".join(map(brief, items[:4])) + more
