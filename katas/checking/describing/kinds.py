"""Kinds of values in a beginner's words, and looking at a value without running any code."""

import ast
from collections.abc import Mapping
from types import BuiltinFunctionType, FrameType, FunctionType, GeneratorType, MethodType

from katas.suite.expectations import Such
from katas.verdict.values import clipped, show

KINDS: dict[type, str] = {
    bool: "True or False",
    int: "a whole number",
    float: "a number with a decimal point",
    str: "text",
    list: "a list",
    tuple: "a tuple",
    dict: "a dictionary",
    set: "a set",
    type(None): "None",
    range: "a range",
    type: "the name of a type",
    FunctionType: "a function",
    BuiltinFunctionType: "a function",
    MethodType: "a method",
    GeneratorType: "a generator",
}
SIZED = (list, tuple, str, dict, set, range)
DATA = (*SIZED, bool, int, float, type(None))
UNKNOWN = object()

_HARMLESS_CALLS = {"len", "range", "int", "str", "abs", "min", "max", "sum", "list", "tuple"}


def kind_of(value: object) -> str:
    name = value.type_name if isinstance(value, Such) else type(value).__name__
    return KINDS.get(type(value)) or f"{'an' if name[0] in 'AEIOUaeiou' else 'a'} `{name}`"


def brief(value: object) -> str:
    return clipped(show(value, on_one_line=True), 50)


def said(text: str, value: object) -> str:
    """What an expression is, as the start of a sentence.

    >>> said("cards", [2]), said("5", 5), said("cards", ())
    ('`cards` is [2], a list', '`5` is a whole number', '`cards` is (), an empty tuple')
    """
    kind, shown = kind_of(value), brief(value)
    if type(value) in (list, tuple, dict, set) and not value:
        kind = kind.replace("a ", "an empty ", 1)
    if value is None or type(value) is bool:
        return f"`{text}` is {shown}"
    is_plain_to_see = callable(value) or shown == text.replace("'", '"') or shown.startswith("<")
    return f"`{text}` is {kind}" if is_plain_to_see else f"`{text}` is {shown}, {kind}"


def counted(number: int, thing: str) -> str:
    return f"{number or 'no'} {thing}{'' if number == 1 else 's'}"


def listed(texts: list[str]) -> str:
    """
    >>> listed(["a"]), listed(["a", "b", "c"])
    ('a', 'a, b and c')
    """
    return " and ".join(filter(None, (", ".join(texts[:-1]), *texts[-1:])))


def is_empty(value: object) -> bool:
    return type(value) in SIZED and not value


def peek(node: ast.expr, frame: FrameType, names: Mapping[str, object] | None = None) -> object:
    """An expression's value, or `UNKNOWN` if finding it out might change something."""
    for inner in ast.walk(node):
        if isinstance(inner, ast.NamedExpr | ast.Yield | ast.Await | ast.comprehension):
            return UNKNOWN
        if isinstance(inner, ast.Call) and ast.unparse(inner.func) not in _HARMLESS_CALLS:
            return UNKNOWN
    try:
        values = dict(frame.f_locals if names is None else names)
        return eval(ast.unparse(node), frame.f_globals, values)
    except Exception:
        return UNKNOWN
