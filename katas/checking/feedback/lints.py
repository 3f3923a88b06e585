"""Lints: lines that are valid Python but cannot mean what their author meant.

A known mistake says what the code does. A lint is often why, and unlike a mistake it can be seen
for certain in the text. It is pointed out only when a rule is broken.

A new lint is a sentence, and a function in `CHECKS`. It must never fit correct code.
"""

import ast
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from katas.pack.source import Source
from katas.verdict.values import show

Lint = tuple[int, str]  # A line, and what is wrong with it.

# These methods change their object and return None, and those change nothing and return a value.
CHANGERS = {"append", "extend", "insert", "sort", "reverse", "shuffle", "clear"}
MAKERS = {"upper", "lower", "strip", "replace", "split", "copy", "_replace"}
MAKING_FUNCTIONS = {"sorted", "reversed", "replace", "str", "round", "abs"}

EACH_SIDE = "Each side of `or` needs a whole comparison of its own."
OR_GROUP = "`or` does not make a group: this is just {}. " + EACH_SIDE
OR_ALONE = "{} stands alone beside `or`, where it always counts as true. " + EACH_SIDE
IS_LITERAL = (
    "`is` asks whether two things are the very same object, and equal text or numbers need not be. "
    "Compare them with `==` or `!=`."
)
CARET = "`^` is not a power in Python. Write `{} ** {}`."
ONE_TUPLE = "`({0})` is just `{0}`. A tuple of one thing needs a comma: `({0},)`."
NOT_RAISED = "this makes a {} and drops it. Put `raise` in front."
THROWN_AWAY = (
    "`{}` returns a new value and changes nothing, and this line throws that value away. Keep it "
    "with `=`, or `return` it."
)
NO_EFFECT = "this works out a value and throws it away. Is an `=` or a `return` missing?"
GETS_NONE = (
    "`.{}` changes a list and returns None, so this line gets None and not the list. Call it on a "
    "line of its own."
)
NOT_CALLED = "`{0}` is not called. A call needs brackets: `{0}(...)`."
FIRST_PASS = "this `return` is inside the loop on line {}, so that loop never goes round again."
NO_YIELD = "`return` ends `{}` at its first value. To give one value after another, write `yield`."
NO_SELF = "`{}` needs `self` as its first parameter."
LOST = "`{0}` is lost when `{1}` ends. To keep it in the object, write `self.{0}`."
NO_COMMA = "a comma is missing. With none between them, Python joins two texts into one: {}."
TUPLE_AND_LIST = "`{}` returns a tuple, and a tuple is never equal to a list."
ENUM_AND_TEXT = (
    "`{}` is a member of an enum, which is never equal to text. Compare it with another member, or "
    "compare its `.value`."
)


@lru_cache(maxsize=1)
def lints_in(source: Source) -> list[Lint]:
    return sorted({lint for check in CHECKS for lint in check(source)}) if source.nodes else []


def _redefinitions(source: Source) -> Iterator[Lint]:
    for first, again in source.redefinitions():
        yield again.lineno, f"this `{again.name}` replaces the one on line {first.lineno}."


def _operators(source: Source) -> Iterator[Lint]:
    for node in source.nodes:
        match node:
            case ast.BoolOp(ast.Or(), [ast.Constant(first), *_]) if first:
                yield node.lineno, OR_GROUP.format(show(first))
            case ast.BoolOp(ast.Or(), [ast.Compare(), *rest]):
                bare = (each.value for each in rest if isinstance(each, ast.Constant))
                for value in [*filter(None, bare)][:1]:
                    yield node.lineno, OR_ALONE.format(show(value))
            case ast.Compare(_, [ast.Is() | ast.IsNot()], [ast.Constant(value)]):
                if type(value) in (str, int, float):
                    yield node.lineno, IS_LITERAL
            case ast.BinOp(left, ast.BitXor(), ast.Constant(2 | 0.5 as power)):
                yield node.lineno, CARET.format(ast.unparse(left), power)
            case (
                ast.BinOp(_, ast.Add(), ast.Name() | ast.Constant(str()) as inner)
                | ast.AugAssign(_, ast.Add(), ast.Name() | ast.Constant(str()) as inner)
                | ast.Compare(_, [ast.In()], [ast.Constant(str()) as inner])
            ):
                start, end = source.span(inner)
                if source.utf8[start - 1 : start] + source.utf8[end : end + 1] == b"()":
                    yield inner.lineno, ONE_TUPLE.format(source.text_of(inner))


def _lost_results(source: Source) -> Iterator[Lint]:
    own = source.defined
    pure = {name for name, function in source.functions.items() if _only_returns(function)}
    # Inside a `try`, a line may be there only to see whether it raises an error.
    tried = {line for node in _all(source.tree, ast.Try) for line in node.body}
    for node in (node for node in source.nodes if node not in tried):
        match node:
            case ast.Expr(ast.Call(ast.Name(name))) if name.endswith("Error"):
                yield node.lineno, NOT_RAISED.format(name)
            case ast.Expr(ast.Call(ast.Name(name))) if name in pure | (MAKING_FUNCTIONS - own):
                yield node.lineno, THROWN_AWAY.format(name)
            case ast.Expr(ast.Call(ast.Attribute(owner, name))) if name in MAKERS - own:
                if ast.unparse(owner) not in source.imports:  # As `shutil.copy` is no method.
                    yield node.lineno, THROWN_AWAY.format(f".{name}")
            case ast.Expr(ast.Compare() | ast.BinOp()):
                yield node.lineno, NO_EFFECT
            case ast.Assign(_, ast.Call(ast.Attribute(_, name))) if name in CHANGERS - own:
                yield node.lineno, GETS_NONE.format(name)
    for function in source.functions.values():
        gives_a_value = function.returns and ast.unparse(function.returns) != "None"
        for node in _all(function, ast.Return) if gives_a_value else ():
            match node.value:
                case ast.Call(ast.Attribute(_, name)) if name in CHANGERS - own:
                    yield node.lineno, GETS_NONE.format(name)


def _missing_calls(source: Source) -> Iterator[Lint]:
    """A function or a method that is tested, compared or left alone, with no brackets after it."""
    plain = {name: f.name for name, f in source.functions.items() if not f.decorator_list}
    functions = {name for name in plain if "." not in name}
    functions |= {each.name for each in _all(source.tree, ast.alias) if each.name.startswith("is_")}
    methods = {plain[name] for name in plain if "." in name} | CHANGERS | MAKERS - {"split"}
    # A name that is also a variable or a property somewhere may not be the function.
    stored = (n for n in source.nodes if isinstance(getattr(n, "ctx", None), ast.Store))
    others = {getattr(node, "id", None) or getattr(node, "attr", None) for node in stored}
    others |= {node.arg for node in _all(source.tree, ast.arg)}
    others |= {f.name for f in source.functions.values() if f.decorator_list}
    for use in (use for node in source.nodes for use in _used_as_values(node)):
        match use:
            case ast.Name(name) if name in functions - others:
                yield use.lineno, NOT_CALLED.format(name)
            case ast.Attribute(_, name) if name in methods - others:
                yield use.lineno, NOT_CALLED.format(source.text_of(use))


def _early_returns(source: Source) -> Iterator[Lint]:
    for function in source.functions.values():
        should_yield = ast.unparse(function.returns or ast.Pass()).startswith("Iterator[")
        for loop in _all(function, ast.For | ast.While):
            last = max((node.lineno for node in _all(loop, ast.Return)), default=0)
            if last and should_yield and not _all(function, ast.Yield | ast.YieldFrom):
                yield last, NO_YIELD.format(function.name)
            elif _always_returns(loop.body) and not _all(loop, ast.Continue | ast.Try):
                yield last, FIRST_PASS.format(loop.lineno)


def _missing_self(source: Source) -> Iterator[Lint]:
    for owner in _all(source.tree, ast.ClassDef):
        attributes = {n.attr for n in _all(owner, ast.Attribute) if ast.unparse(n.value) == "self"}
        for method in (node for node in owner.body if isinstance(node, ast.FunctionDef)):
            names, parameters = _all(method, ast.Name), {n.arg for n in _all(method, ast.arg)}
            if "self" not in parameters and any(name.id == "self" for name in names):
                yield method.lineno, NO_SELF.format(method.name)
            # In a loop, a line above may read the name the next time round.
            loops = _all(method, ast.For | ast.While | ast.comprehension)
            for name in set(names).difference(*(_all(loop, ast.Name) for loop in loops)):
                is_read = any(n.id == name.id and n.lineno > name.lineno for n in names)
                if isinstance(name.ctx, ast.Store) and name.id in attributes and not is_read:
                    yield name.lineno, LOST.format(name.id, method.name)


def _enums_and_text(source: Source) -> Iterator[Lint]:
    classes = _all(source.tree, ast.ClassDef)
    enums = {
        c.name for c in classes if list(map(ast.unparse, c.bases)) in (["Enum"], ["enum.Enum"])
    }
    members = {
        f"self.{ast.unparse(field.target)}"
        for field in _all(source.tree, ast.AnnAssign)
        if ast.unparse(field.annotation).removesuffix(" | None") in enums
    }
    for node in _all(source.tree, ast.Compare):
        left, right = ast.unparse(node.left), node.comparators[0]
        is_member = left in members or (left.count(".") == 1 and left.partition(".")[0] in enums)
        values = (getattr(each, "value", None) for each in getattr(right, "elts", [right]))
        if is_member and any(isinstance(value, str) for value in values):
            yield node.lineno, ENUM_AND_TEXT.format(left)


def _collections(source: Source) -> Iterator[Lint]:
    for node in source.nodes:
        match node:
            case ast.List(parts) | ast.Tuple(parts) | ast.Set(parts):
                for part in (part for part in parts if isinstance(part, ast.Constant)):
                    if re.fullmatch(r"""(["']\w+["']\s*){2,}""", source.text_of(part)):
                        yield part.lineno, NO_COMMA.format(show(part.value))
            case ast.Compare(ast.Call(ast.Name(name)), [ast.Eq() | ast.NotEq()], [ast.List()]):
                hint = getattr(source.functions.get(name), "returns", None)
                if hint and ast.unparse(hint).startswith("tuple"):
                    yield node.lineno, TUPLE_AND_LIST.format(name)


CHECKS = (
    _redefinitions,
    _operators,
    _lost_results,
    _missing_calls,
    _early_returns,
    _missing_self,
    _enums_and_text,
    _collections,
)


def _all(node: ast.AST, kind: Any) -> list[Any]:
    return [each for each in ast.walk(node) if isinstance(each, kind)]


def _used_as_values(node: ast.AST) -> list[ast.expr]:
    match node:
        case (
            ast.If(used) | ast.While(used) | ast.IfExp(used) | ast.Expr(used) | ast.UnaryOp(_, used)
        ):
            return [used]
        case ast.Compare(left, [operator, *_]) if not isinstance(operator, ast.Is | ast.IsNot):
            return [left]
        case ast.BoolOp(ast.And(), values):
            return values
    return []


def _only_returns(function: ast.FunctionDef) -> bool:
    """Whether a function does nothing but work out a value, and cannot raise an error to check."""
    acts = ast.Raise | ast.Call | ast.Global | ast.Assert | ast.AugAssign | ast.Subscript
    stores = any(isinstance(node.ctx, ast.Store) for node in _all(function, ast.Attribute))
    returns = any(node.value for node in _all(function, ast.Return))
    return returns and not (stores or _all(function, acts))


def _always_returns(block: list[ast.stmt]) -> bool:
    return any(
        isinstance(node, ast.Return)
        or (isinstance(node, ast.If) and all(map(_always_returns, (node.body, node.orelse))))
        for node in block
    )
