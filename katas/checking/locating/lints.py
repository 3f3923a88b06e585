"""Lints: lines that are valid Python but cannot mean what their author meant.

A known mistake says what the code does. A lint is often why, and unlike a mistake it can be seen
for certain in the text. It is pointed out only when a rule is broken, and not when the fault has
been found on another line.

A new lint is a sentence, and a function in `CHECKS`. It must never fit correct code.
"""

import ast
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from katas.checking.locating.name_types import NameTypes, all_of, spelling
from katas.pack.program import Program
from katas.pack.source import Source
from katas.verdict.values import show

Lint = tuple[int, str]  # A line, and what is wrong with it.

# The changers return None. The makers change nothing, and return a value.
CHANGERS = {".append", ".extend", ".insert", ".remove", ".sort", ".reverse", ".shuffle", ".clear"}
TEXT_METHODS = {".upper", ".lower", ".strip"}
MAKERS = TEXT_METHODS | {".replace", ".split", ".copy", "._replace"}
MAKERS |= {"sorted", "reversed", "replace", "str", "round", "abs"}

EACH_SIDE = "Each side of `or` needs a whole comparison of its own."
OR_GROUP = "`or` does not make a group: this is just {}. " + EACH_SIDE
OR_ALONE = "`{}` stands alone beside `or`, where it always counts as {}. " + EACH_SIDE
IS_LITERAL = (
    "`is` asks whether two things are the very same object, and equal text or numbers need not be. "
    "Compare them with `==` or `!=`."
)
CARET = "`^` is not a power in Python. Write `**` in its place."
ONE_TUPLE = "`({0})` is just `{0}`. A tuple of one thing needs a comma: `({0},)`."
NOT_RAISED = "This makes a {} and drops it. Put `raise` in front."
THROWN_AWAY = (
    "`{}` returns a new value, and this line throws that value away. Keep it with `=`, or `return` "
    "it."
)
NO_EFFECT = "This works out a value and throws it away. Is an `=` or a `return` missing?"
GETS_NONE = (
    "`{}` changes a list and returns None, so this line gets None and not the list. Call it on a "
    "line of its own."
)
NOT_CALLED = "`{0}` is not called. A call needs brackets: `{0}(...)`."
FIRST_PASS = (
    "This `return` is inside the loop on line {}, so the function always ends the first time "
    "round, and never sees the other items. Should it wait until the loop has ended? Check its "
    "indentation."
)
OVERWRITTEN = (
    "Each time round the loop on line {1}, this line throws away the old value of `{0}`. So only "
    "the last time counts. Should it build on the old value?"
)
HIDES_A_METHOD = (
    "`{0}` is also the name of a method, and this line hides that. So `.{0}()` can no longer be "
    "called. Give this attribute another name."
)
NEVER_RUNS = "This `return` always ends the function, so line {} and the lines after it never run."
CHAINED = (
    "Python reads `a in b == True` as `a in b and b == True`, which is never true. A condition "
    "needs no `== True` or `== False`."
)
PARAMETER_LOST = (
    "`{0}` is a parameter, and this line gives it a new value before it has been used. So what the "
    "caller passed is lost. Give this variable another name."
)
NO_YIELD = "`return` ends `{}` at its first value. To give one value after another, write `yield`."
NO_SELF = "`{}` needs `self` as its first parameter."
LOST = "`{0}` is lost when `{1}` ends. To keep it in the object, write `self.{2}`."
SHARED = (
    "`{0}` is made only once, so every `{1}` shares it. To give each its own, set `self.{0}` in "
    "`__init__`."
)
NO_F = "`{{{}}}` stays just as it is written, unless there is an `f` before the opening quote."
MAIN = 'This is never true. The name is `"__main__"`, with two underscores on each side.'
LAST_COMMA = "The comma at the end makes this a tuple with one number in it."
NO_COMMA = "A comma is missing. With none between them, Python joins two texts into one: {}."


def lints_in(program: Program) -> list[Lint]:
    """Those of the kata's own file."""
    source, stand_ins = program.source, program.stand_ins
    others = (stand_ins.get(name) or program.folder.source(name) for name in program.contents)
    imported = tuple(other for other in others if other and other != source)
    return lints_of(NameTypes(source, imported)) if source else []


@lru_cache(maxsize=1)
def lints_of(known: NameTypes) -> list[Lint]:
    checks = CHECKS if known.source.nodes else ()
    return sorted({lint for check in checks for lint in check(known.source, known)})


def _redefinitions(source: Source, known: NameTypes) -> Iterator[Lint]:
    for first, again in source.redefinitions():
        if len(list(ast.walk(again))) < 2 * len(list(ast.walk(first))):  # Else a stub is replaced.
            yield again.lineno, f"This `{again.name}` replaces the one on line {first.lineno}."


def _operators(source: Source, known: NameTypes) -> Iterator[Lint]:
    for node in source.nodes:
        match node:
            case ast.BoolOp(ast.Or(), [ast.Constant(first), *_]) if first:
                yield node.lineno, OR_GROUP.format(show(first))
            case ast.BoolOp(ast.Or(), [ast.Compare(), *rest]):
                for bare in [
                    each for each in rest if isinstance(each, ast.Constant | ast.List | ast.Tuple)
                ][:1]:
                    is_true = bool(getattr(bare, "value", None) or getattr(bare, "elts", None))
                    yield node.lineno, OR_ALONE.format(source.text_of(bare), str(is_true).lower())
            case ast.Compare(_, [ast.Is() | ast.IsNot()], [ast.Constant(value)]):
                if type(value) in (str, int, float):
                    yield node.lineno, IS_LITERAL
            case ast.Compare(_, [ast.In() | ast.NotIn(), ast.Eq()], [_, ast.Constant(bool())]):
                yield node.lineno, CHAINED
            case ast.Compare(ast.Name("__name__"), _, [ast.Constant(str(text))]):
                if text != "__main__" and "main" in text.lower():
                    yield node.lineno, MAIN
            case ast.Assign([ast.Name()], ast.Tuple([ast.Constant(int())]) as one):
                if source.text_of(one).endswith(","):
                    yield node.lineno, LAST_COMMA
            case ast.Call(ast.Name("print" | "input"), [ast.Constant(str(text)), *_]) | ast.Return(
                ast.Constant(str(text))
            ):
                names = {name.id for name in source.nodes_of(ast.Name)}
                names |= {parameter.arg for parameter in source.nodes_of(ast.arg)}
                for name in sorted(names.intersection(re.findall(r"\{(\w+)", text)))[:1]:
                    yield node.lineno, NO_F.format(name)
            case ast.BinOp(_, ast.BitXor(), ast.Constant(2 | 0.5)):
                yield node.lineno, CARET
            case ast.Compare(_, [ast.In()], [ast.Constant(str()) as inner]):
                yield from _bracketed(source, inner)


def _bracketed(source: Source, inner: ast.expr) -> Iterator[Lint]:
    start, end = source.span(inner)
    is_simple = isinstance(inner, ast.Name | ast.Constant)
    if is_simple and source.utf8[start - 1 : start] + source.utf8[end : end + 1] == b"()":
        yield inner.lineno, ONE_TUPLE.format(source.text_of(inner))


def _lost_results(source: Source, known: NameTypes) -> Iterator[Lint]:
    makers = known.makers | (MAKERS - known.callables - source.defined)
    changers = CHANGERS - known.answering
    # Inside a `try`, a line may be there only to see whether it raises an error.
    tried = {line for node in source.nodes_of(ast.Try) for line in node.body}
    for node in (node for node in source.nodes if node not in tried):
        match node:
            case ast.Expr(ast.Call(ast.Name(name))) if name.endswith("Error"):
                yield node.lineno, NOT_RAISED.format(name)
            case ast.Expr(ast.Call(called)) if spelling(called) in makers:
                if not _is_in_a_module(called, source):
                    yield node.lineno, THROWN_AWAY.format(spelling(called))
            case ast.Expr(ast.Compare() | ast.BinOp()):
                yield node.lineno, NO_EFFECT
            case (
                ast.Assign(_, ast.Call(called))
                | ast.For(_, ast.Call(called))
                | ast.Call(_, [ast.Call(called)])
            ) if spelling(called) in changers:
                yield node.lineno, GETS_NONE.format(spelling(called))
    for function in source.functions.values():
        gives_a_value = function.returns and ast.unparse(function.returns) != "None"
        for node in all_of(function, ast.Return) if gives_a_value else ():
            match node.value:
                case ast.Call(called) if spelling(called) in changers:
                    yield node.lineno, GETS_NONE.format(spelling(called))


def _missing_calls(source: Source, known: NameTypes) -> Iterator[Lint]:
    """A function or a method that is tested, compared or left alone, with no brackets after it."""
    built_in = {name for name in CHANGERS | MAKERS - {".split"} if name.startswith(".")}
    callables = (known.callables | built_in) - known.variables
    uses = [use for node in source.nodes for use in _used_as_values(node)]
    # Other methods may be kept or returned on purpose, but hardly these.
    kept = (node.value for node in source.nodes_of(ast.Assign | ast.Return))
    uses += (value for value in kept if value and spelling(value) in TEXT_METHODS)
    for use in uses:
        if spelling(use) in callables and not source.text_of(use).startswith("str."):
            yield use.lineno, NOT_CALLED.format(source.text_of(use))


def _early_returns(source: Source, known: NameTypes) -> Iterator[Lint]:
    for function in source.functions.values():
        should_yield = ast.unparse(function.returns or ast.Pass()).startswith("Iterator[")
        for loop in all_of(function, ast.For | ast.While):
            last = max((node.lineno for node in all_of(loop, ast.Return)), default=0)
            if last and should_yield and not all_of(function, ast.Yield | ast.YieldFrom):
                yield last, NO_YIELD.format(function.name)
            elif _always_returns(loop.body) and not all_of(loop, ast.Continue | ast.Try):
                yield from (
                    (n.lineno, FIRST_PASS.format(loop.lineno)) for n in all_of(loop, ast.Return)
                )
        for node, following in pairwise(function.body):
            if isinstance(node, ast.Return) and all_of(following, ast.Return):
                yield node.lineno, NEVER_RUNS.format(following.lineno)


def _missing_self(source: Source, known: NameTypes) -> Iterator[Lint]:
    for owner in source.nodes_of(ast.ClassDef):
        attributes = {node.attr.lstrip("_"): node.attr for node in _attributes(owner)}
        for method in (node for node in owner.body if isinstance(node, ast.FunctionDef)):
            names, parameters = all_of(method, ast.Name), {n.arg for n in all_of(method, ast.arg)}
            if "self" not in parameters and any(name.id == "self" for name in names):
                yield method.lineno, NO_SELF.format(method.name)
            unkept = attributes.keys() - {kept.lstrip("_") for kept in _kept_by(method)}
            # In a loop, a line above may read the name the next time round.
            loops = all_of(method, ast.For | ast.While | ast.comprehension)
            for name in set(names).difference(*(all_of(loop, ast.Name) for loop in loops)):
                bare = name.id.lstrip("_")
                is_read = any(n.id == name.id and n.lineno > name.lineno for n in names)
                if isinstance(name.ctx, ast.Store) and bare in unkept and not is_read:
                    yield name.lineno, LOST.format(name.id, method.name, attributes[bare])


def _attributes_in_trouble(source: Source, known: NameTypes) -> Iterator[Lint]:
    for owner in source.nodes_of(ast.ClassDef):
        unkept = {node.attr for node in _attributes(owner)} - _kept_by(owner)
        methods = {f.name for f in all_of(owner, ast.FunctionDef) if not f.decorator_list}
        for kept in _attributes(owner):
            if isinstance(kept.ctx, ast.Store) and kept.attr in methods:
                yield kept.lineno, HIDES_A_METHOD.format(kept.attr)
        for node in owner.body:
            match node:
                case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, value):
                    if value and ast.unparse(value) in ("[]", "{}") and name in unkept:
                        yield node.lineno, SHARED.format(name, owner.name)


def _collections(source: Source, known: NameTypes) -> Iterator[Lint]:
    for node in source.nodes:
        match node:
            case ast.List(parts) | ast.Tuple(parts) | ast.Set(parts):
                for part in (part for part in parts if isinstance(part, ast.Constant)):
                    if re.fullmatch(r"""(["']\w+["']\s*){2,}""", source.text_of(part)):
                        yield part.lineno, NO_COMMA.format(show(part.value))


def _lost_parameters(source: Source, known: NameTypes) -> Iterator[Lint]:
    for function in source.functions.values():
        unused = {parameter.arg for parameter in function.args.args}
        for statement in function.body:
            read = getattr(statement, "value", None) or getattr(statement, "iter", statement)
            unused -= {name.id for name in all_of(read, ast.Name)}
            if isinstance(statement, ast.Assign | ast.For):
                targets = (
                    [statement.target] if isinstance(statement, ast.For) else statement.targets
                )
                for name in unused & {
                    n.id for t in targets for n in all_of(t, ast.Name) if type(n.ctx) is ast.Store
                }:
                    yield statement.lineno, PARAMETER_LOST.format(name)
            unused -= {name.id for name in all_of(statement, ast.Name)}


def _overwritten_in_a_loop(source: Source, known: NameTypes) -> Iterator[Lint]:
    for loop in source.nodes_of(ast.For):
        varying = {name.id for name in all_of(loop.target, ast.Name)}
        for node in loop.body if not all_of(loop, ast.Break | ast.Return | ast.Raise) else ():
            if isinstance(node, ast.Assign):
                target, names = ast.unparse(node.targets[0]), all_of(node.targets[0], ast.Name)
                uses = len(re.findall(rf"\b{names[0].id}\b", ast.unparse(loop))) if names else 0
                does_vary = not varying.isdisjoint(n.id for n in all_of(node.value, ast.Name))
                if (
                    uses == 1
                    and does_vary
                    and node is loop.body[-1]
                    and varying.isdisjoint(n.id for n in names)
                    and "," not in target
                ):
                    yield node.lineno, OVERWRITTEN.format(target, loop.lineno)
                varying |= {name.id for name in names} if does_vary else set()


CHECKS = (
    _redefinitions,
    _operators,
    _lost_results,
    _missing_calls,
    _early_returns,
    _missing_self,
    _attributes_in_trouble,
    _collections,
    _lost_parameters,
    _overwritten_in_a_loop,
)


def _attributes(node: ast.AST) -> list[ast.Attribute]:
    return [each for each in all_of(node, ast.Attribute) if spelling(each.value) == "self"]


def _kept_by(node: ast.AST) -> set[str]:
    return {each.attr for each in _attributes(node) if isinstance(each.ctx, ast.Store)}


def _is_in_a_module(called: ast.expr, source: Source) -> bool:
    """As `shutil.copy` is no method."""
    return isinstance(called, ast.Attribute) and spelling(called.value) in source.imports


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


def _always_returns(block: list[ast.stmt]) -> bool:
    return any(
        isinstance(node, ast.Return)
        or (isinstance(node, ast.If) and all(map(_always_returns, (node.body, node.orelse))))
        for node in block
    )
