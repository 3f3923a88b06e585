"""Edits inside one expression, which need nothing but the learner's own code and the task."""

import ast
import re
from collections.abc import Iterator
from difflib import get_close_matches
from itertools import combinations, product

from katas.checking.locating.experiment import Edit
from katas.checking.locating.sites import Family, Scope, Site, unique
from katas.verdict.values import literal

COMPARISONS = ("==", "!=", "<", "<=", ">", ">=", "in", "not in", "is", "is not")
OPERATORS = ("+", "-", "*", "/", "//", "%")
USUAL_WRAPPERS = ("not {}", "{} + 1", "{} - 1", "{}()", "{}[0]", "list({})")
WRAPPERS = (
    *("-{}", "{},", "[{}]", "{}[1]", "{}[-1]", "{}[1:]", "{}[:-1]", "{}[::-1]", "tuple({})"),
    *("dict({})", "sorted({})", "len({})", "int({})", "str({})", "abs({})", "max({}, 0)"),
    *("{} is None", "{} is not None", "{}.strip()", "{}.upper()", "{}.lower()", "{}.value"),
    *("{}.items()", "{}.values()"),
)
# Names that are taken for each other.
ALIKE = (
    "min max sum len",
    "any all",
    "list tuple set sorted reversed dict",
    "int float round str repr bool abs",
    "append extend add insert remove pop index count",
    "upper lower title capitalize strip lstrip rstrip",
    "split splitlines",
    "startswith endswith",
    "isdigit isdecimal isnumeric isalpha isalnum",
    "keys values items",
    "randint randrange",
    "choice choices sample shuffle",
    "dump dumps load loads",
    "stdev pstdev variance pvariance mean median",
    "floor ceil",
    "ValueError KeyError TypeError IndexError Exception",
)
ALIKE_NAMES = {name: family.split() for family in ALIKE for name in family.split()}


def _signs(site: Site) -> Iterator[Edit]:
    """One sign changed, a number off by one, or something left out."""
    for node, parent in site.expressions:
        line = node.right.lineno if isinstance(node, ast.BinOp) else node.lineno
        yield from (site.replace(node, new, line) for new in _near(node, parent, site))
        if isinstance(node, ast.Constant) and (
            parted := re.sub(r"""(?<=\w["'])(?=\s+["'])""", ",", site.text(node))
        ) != site.text(node):  # Python joins two texts that have no comma between them.
            yield site.replace(node, "")._replace(text=parted)


def _names(site: Site) -> Iterator[Edit]:
    """One name or value in place of another, or one of the usual things put around it."""
    for node, parent in site.expressions:
        yield from (site.replace(node, new) for new in _other_names(node, parent, site.scope))
        if _is_a_value(node, parent) and not isinstance(node, ast.Constant):
            yield from (
                site.replace(node, w.format(f"({site.text(node)})")) for w in USUAL_WRAPPERS
            )


def _additions(site: Site) -> Iterator[Edit]:
    """Something put around an expression, or one more argument."""
    scope = site.scope
    for node, parent in site.expressions:
        text = f"({site.text(node)})"
        if isinstance(node, ast.Constant) and type(node.value) is int:
            yield from (site.replace(node, f"{text} * {name}") for name in scope.variables)
        if isinstance(node, ast.Constant) or not _is_a_value(node, parent):
            continue
        yield from (site.replace(node, wrapper.format(text)) for wrapper in WRAPPERS)
        if isinstance(node, ast.Name):
            yield from (site.replace(node, f"{name}{text}") for name in _functions(scope))
            yield from (site.replace(node, new) for new in _lookups(site))
        if isinstance(node, ast.Call):
            parts = [*map(site.text, node.args), *map(site.text, node.keywords)]
            for more in (*scope.variables, "0", "1"):
                named = [f"{more}={more}"] if more.isidentifier() else []
                for arguments in ([*parts, more], [more, *parts], [*parts, *named]):
                    yield site.replace(node, f"{site.text(node.func)}({', '.join(arguments)})")


def _entries(site: Site) -> Iterator[Edit]:
    """One more entry in a table or a list of values, for a value of the failing case."""
    for node, _ in site.expressions:
        parts = node.values if isinstance(node, ast.Dict) else getattr(node, "elts", [])
        if len(parts) > 1 and all(isinstance(part, ast.Constant) for part in parts):
            end = site.scope.source.span(parts[-1])[1]
            values = unique([literal(site.scope.case.expected)[:24], *map(site.text, parts)])
            endings = [f": {value}" for value in values] if isinstance(node, ast.Dict) else [""]
            for key, ending in product(site.scope.case_values, endings):
                if key not in site.text(node):
                    yield Edit(site.unit, end, end, f", {key}{ending}", (node.lineno,))


def _lookups(site: Site) -> Iterator[str]:
    """What the loop that this statement is in could look up each time round."""
    if isinstance(site.parent, ast.For):
        yield from (f"{name}[{site.text(site.parent.target)}]" for name in site.scope.variables)


EXPRESSION_EDITS = (
    Family(1, _signs),
    Family(3, _names),
    Family(4, _entries),
    Family(10, _additions),
)


def _other_names(node: ast.expr, parent: ast.AST, scope: Scope) -> Iterator[str]:
    match node:
        case ast.Constant(value=bool() | None):
            yield from ("None", "0")
        case ast.Constant(value=int() | float()):
            yield from ("None", "1e999", "-1e999", *scope.numbers[:16], *scope.variables)
        case ast.Constant(value=str(string)):
            yield from get_close_matches(repr(string), scope.strings, n=12, cutoff=0)
            yield from (repr(string.lower()), repr(string.upper()), f"{string!r},", "None")
            if string.isidentifier() or string.isdigit():
                yield string
        case ast.Name(id=name) if name.endswith("Error"):
            yield from unique(re.findall(r"\b[A-Z]\w*Error\b", scope.source.text + scope.task))
        case ast.Name(id=name) if _is_called(node, parent):
            yield from (*_functions(scope), f"self.{name}")
        case ast.Name(id=name):
            yield from (*scope.variables, f"self.{name}", repr(name))
            yield from get_close_matches(name, scope.globals, cutoff=0.5 * (name in scope.known))
            yield from ("0", "True", "False", "None")
        case ast.Attribute(value=owner):
            yield from (f"self.{member}" for member in scope.members)
            yield from (f"({scope.source.text_of(owner)}).{other}" for other in scope.attributes)
            yield from (form.format(n) for n in scope.variables for form in ("{}", "str({})"))
        case ast.Call() | ast.Subscript() | ast.Tuple() if _is_a_value(node, parent):
            yield from scope.variables


def _near(node: ast.expr, parent: ast.AST, site: Site) -> Iterator[str]:
    text = site.text
    match node:
        case ast.Constant(value=bool() | None):
            yield from ("True", "False")
        case ast.Constant(value=int(number) | float(number)):
            yield from (f"{number + 1}", f"{number - 1}", f"{-number}", f"{int(number)}")
        case ast.Name(id=name):
            yield from ALIKE_NAMES.get(name, ())
        case ast.Attribute(value=owner, attr=name):
            yield from (f"({text(owner)}).{other}" for other in ALIKE_NAMES.get(name, ()))
        case ast.Compare(left=left, comparators=[*rights]):
            signs = [_sign(operator) for operator in node.ops]
            for at, new in ((at, new) for at in range(len(signs)) for new in COMPARISONS):
                pairs = zip([*signs[:at], new, *signs[at + 1 :]], map(text, rights), strict=True)
                yield f"({text(left)}) " + " ".join(f"{sign} ({right})" for sign, right in pairs)
        case ast.BinOp(left=left, op=operator, right=right):
            power = ["**"] if isinstance(right, ast.Constant) and right.value in (2, 0.5) else []
            yield from (f"({text(left)}) {sign} ({text(right)})" for sign in (*OPERATORS, *power))
            yield f"({text(right)}) {_sign(operator)} ({text(left)})"
            yield from _regrouped(node, site)
            if isinstance(left, ast.List) and len(left.elts) == 1:  # As in `[[]] * players`.
                yield f"[{text(left.elts[0])} for _ in range({text(right)})]"
        case ast.BoolOp(op=operator, values=[*values]):
            parts = [f"({text(value)})" for value in values]
            yield from (" and ".join(parts), " or ".join(parts))
            yield from (f" {_sign(operator)} ".join(fewer) for fewer in _reordered(parts))
            yield from _regrouped(node, site)
            yield from _shared_comparisons(node, site)
        case ast.Call(func=function, args=[*arguments], keywords=[*keywords]):
            for others in _reordered(list(map(text, [*arguments, *keywords]))):
                yield f"{text(function)}({', '.join(others)})"
            if not arguments:
                yield f"{text(function)}(0)"
            elif text(function) == "range" and len(arguments) == 1:
                yield f"range(1, {text(arguments[0])})"
        case ast.Tuple(elts=[*parts]) | ast.List(elts=[*parts]):
            for others in [list(map(text, parts)), *_reordered(list(map(text, parts)))]:
                inside = "".join(f"{part}, " for part in others)
                yield from (inside, f"[{inside}]")
        case ast.IfExp(test=test, body=body, orelse=otherwise):
            yield f"({text(otherwise)}) if ({text(test)}) else ({text(body)})"
        case ast.Subscript(value=value, slice=ast.Slice(lower=lower, upper=upper)):
            for bound in map(text, filter(None, (lower, upper))):
                yield from (
                    f"({text(value)})[{part}]" for part in (f"{bound}:", f":{bound}", bound)
                )
        case ast.Subscript(value=value, slice=key):
            yield from (f"({text(value)}).get({text(key)}, {usual})" for usual in ("0", "None"))
            yield f"({text(value)}).pop({text(key)})"
            if text(key) in ("0", "-1"):
                yield from (f"({text(value)})[{part}]" for part in ("1:", ":-1", ":1"))
    if _is_a_value(node, parent):  # One of its own parts may be all that it should be.
        parts_of = (part for part, owner in site.expressions if owner is node)
        yield from (text(part) for part in parts_of if not isinstance(part, ast.Slice))
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
            yield text(node.func.value)


def _shared_comparisons(node: ast.BoolOp, site: Site) -> Iterator[str]:
    """As for `card == "jack" or "queen"`, where one comparison was meant to cover both."""
    for test in (value for value in node.values if isinstance(value, ast.Compare)):
        left, sign, right = (
            site.text(test.left),
            _sign(test.ops[0]),
            site.text(test.comparators[-1]),
        )
        for before, after in ((f"{left} {sign} ", ""), ("", f" {sign} {right}")):
            yield f" {_sign(node.op)} ".join(
                site.text(v) if isinstance(v, ast.Compare) else f"{before}{site.text(v)}{after}"
                for v in node.values
            )


def _regrouped(node: ast.BinOp | ast.BoolOp, site: Site) -> Iterator[str]:
    """The same words with their brackets elsewhere."""
    operands = [node.left, node.right] if isinstance(node, ast.BinOp) else node.values
    if len(operands) != 2:
        return
    sign, (left, right) = _sign(node.op), operands
    for side in (each for each in operands if isinstance(each, ast.BinOp | ast.BoolOp)):
        parts = [side.left, side.right] if isinstance(side, ast.BinOp) else side.values
        first, last, inner = site.text(parts[0]), site.text(parts[-1]), _sign(side.op)
        if side is left:
            yield f"({first}) {inner} (({last}) {sign} ({site.text(right)}))"
            yield f"(({first}) {sign} ({site.text(right)})) {inner} ({last})"
        else:
            yield f"(({site.text(left)}) {sign} ({first})) {inner} ({last})"
            yield f"(({site.text(left)}) {sign} ({first})) {inner} ({last})".replace("//", "/")


def _reordered(parts: list[str]) -> Iterator[list[str]]:
    """With one part left out, or two changing places."""
    yield from ([*parts[:at], *parts[at + 1 :]] for at in range(len(parts)))
    for one, other in combinations(range(len(parts)), 2):
        if len(parts) <= 5 or other == one + 1:
            swapped = list(parts)
            swapped[one], swapped[other] = parts[other], parts[one]
            yield swapped


def _sign(operator: ast.AST) -> str:
    a = ast.Name("a")
    if isinstance(operator, ast.cmpop):
        return ast.unparse(ast.Compare(a, [operator], [a]))[2:-2]
    if isinstance(operator, ast.operator):
        return ast.unparse(ast.BinOp(a, operator, a))[2:-2]
    return type(operator).__name__.lower()


def _functions(scope: Scope) -> list[str]:
    return [name for name in scope.globals if not name.isupper()]


def _is_called(node: ast.expr, parent: ast.AST) -> bool:
    return isinstance(parent, ast.Call) and parent.func is node


def _is_a_value(node: ast.expr, parent: ast.AST) -> bool:
    is_stored = isinstance(getattr(node, "ctx", None), ast.Store)
    return not (is_stored or _is_called(node, parent) or isinstance(node, ast.Slice | ast.Starred))
