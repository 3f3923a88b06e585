"""Edits inside one expression, which need nothing but the learner's own code and the task."""

import ast
import re
from collections.abc import Callable, Iterable, Iterator
from difflib import get_close_matches
from itertools import combinations, product

from katas.checking.locating.experiment import Edit
from katas.checking.locating.questions import Ask
from katas.checking.locating.sites import Edits, Family, Scope, Site, unique
from katas.verdict.values import literal

COMPARISONS = ("==", "!=", "<", "<=", ">", ">=", "is", "is not")
SEARCHES = ("in", "not in")
OPERATORS = ("+", "-", "*", "/", "//", "%")
# Multiplying or dividing by 1 would only leave the 1 out.
OPERATORS_BY_RIGHT_SIDE = {"1": ("+", "-"), "2": (*OPERATORS, "**"), "0.5": (*OPERATORS, "**")}
SLICES = ("{}:", ":{}", "::{}", "{}")
WORKED_OUT = ("{}", "len({})", "{}[0]")  # What a fixed number may stand in for.
USUAL_WRAPPERS = {
    Ask.OPPOSITE: ["not {}"],
    Ask.OFF_BY_ONE: ["{} + 1", "{} - 1"],
    Ask.NOT_CALLED: ["{}()"],
    Ask.WHOLE: ["{}[0]", "{}[1]"],
    Ask.NOT_A_COPY: ["{}.copy()"],
    Ask.KIND: ["list({})", "[{}]"],
}
WRAPPERS = {
    Ask.KIND: ["{},", "tuple({})", "dict({})", "int({})", "str({})", "{}.value", "{}.items()"],
    Ask.WHOLE: ["{}[-1]", "{}[1:]", "{}[:-1]", "{}.values()"],
    Ask.UNFINISHED: [
        *("-{}", "{}[::-1]", "sorted({})", "len({})", "abs({})", "max({}, 0)", "{} is None"),
        *("{} is not None", "{}.strip()", "{}.upper()", "{}.lower()"),
    ],
}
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


Options = Iterator[tuple[Ask, Iterable[str]]]  # New texts for an expression, by their kinds.


def _each_expression(options: Callable[[ast.expr, ast.AST, Site], Options]) -> Edits:
    def edits(site: Site) -> Iterator[Edit]:
        for node, parent in site.expressions:
            sides = (parent.left, *parent.comparators) if isinstance(parent, ast.Compare) else ()
            pointless = set(map(site.text, sides))  # As in `x > x`, which only shuts a branch.
            for ask, texts in options(node, parent, site):
                edits = site.edits(node, ask, (text for text in texts if text not in pointless))
                if ask is Ask.NUMBER and isinstance(parent, ast.Subscript):
                    edits = (e._replace(ask=Ask.PART, part=site.text(parent)) for e in edits)
                elif (
                    ask is Ask.NUMBER
                    and isinstance(parent, ast.expr)
                    and 3 < len(site.text(parent)) < 35
                ):
                    edits = (e._replace(part=f"{e.part} in `{site.text(parent)}`") for e in edits)
                yield from edits

    return edits


def _near(node: ast.expr, parent: ast.AST, site: Site) -> Options:
    """One sign changed, a number off by one, or something left out."""
    text = site.text
    match node:
        case ast.Constant(value=bool() | None):
            yield Ask.VALUE, ("True", "False")
        case ast.Constant(value=int(number) | float(number)):
            yield Ask.NUMBER, map(str, (number + 1, number - 1, -number, int(number)))
        case ast.Name(id=name):
            yield Ask.ERROR if name.endswith("Error") else Ask.FUNCTION, ALIKE_NAMES.get(name, ())
        case ast.Attribute(value=owner, attr=name):
            yield Ask.FUNCTION, (f"({text(owner)}).{other}" for other in ALIKE_NAMES.get(name, ()))
        case ast.Compare():
            yield Ask.COMPARISON, _other_comparisons(node, site, COMPARISONS)
            is_a_search = isinstance(node.ops[0], ast.In | ast.NotIn)
            yield (
                Ask.COMPARISON if is_a_search else Ask.AMONG,
                _other_comparisons(node, site, SEARCHES),
            )
        case ast.BinOp(left=left, op=operator, right=right):
            signs = OPERATORS_BY_RIGHT_SIDE.get(text(right), OPERATORS)
            yield Ask.OPERATOR, (f"({text(left)}) {sign} ({text(right)})" for sign in signs)
            yield Ask.ORDER, [f"({text(right)}) {_sign(operator)} ({text(left)})"]
            yield Ask.GROUPING, _regrouped(node, site)
            if isinstance(left, ast.List) and len(left.elts) == 1:  # As in `[[]] * players`.
                yield Ask.NOT_A_COPY, [f"[{text(left.elts[0])} for _ in range({text(right)})]"]
        case ast.BoolOp(op=operator, values=[*values]):
            parts, word = [f"({text(value)})" for value in values], f" {_sign(operator)} "
            yield Ask.EACH_SIDE, _shared_comparisons(node, site)
            yield Ask.JOINING, (" and ".join(parts), " or ".join(parts))
            yield Ask.ORDER, map(word.join, _swapped(parts))
            yield Ask.GROUPING, _regrouped(node, site)
        case ast.Call(func=function, args=[*arguments], keywords=[*keywords]):
            given, call = list(map(text, [*arguments, *keywords])), f"{text(function)}({{}})"
            yield Ask.ORDER, (call.replace("{}", ", ".join(others)) for others in _swapped(given))
            if not arguments:
                yield Ask.ARGUMENTS, [f"{text(function)}(0)"]
            elif text(function) == "range" and len(arguments) == 1:
                yield Ask.OFF_BY_ONE, [f"range(1, {text(arguments[0])})"]
        case ast.Tuple(elts=[*items]) | ast.List(elts=[*items]):
            parts = [f"{text(item)}, " for item in items]
            same = "[{}]" if isinstance(node, ast.List) else "{}"
            yield Ask.KIND, ("".join(parts), f"[{''.join(parts)}]")
            yield Ask.ORDER, (same.replace("{}", "".join(others)) for others in _swapped(parts))
        case ast.IfExp(test=test, body=body, orelse=otherwise):
            yield Ask.OPPOSITE, [f"({text(otherwise)}) if ({text(test)}) else ({text(body)})"]
        case ast.Subscript(value=value, slice=ast.Slice(lower=lower, upper=upper)):
            for bound in map(text, filter(None, (lower, upper))):
                yield Ask.PART, (f"({text(value)})[{p.format(bound)}]" for p in SLICES)
        case ast.Subscript(value=value, slice=key):
            forms = (".get({}, 0)", ".get({})", ".pop({})")
            yield Ask.EXPRESSION, (f"({text(value)}){form.format(text(key))}" for form in forms)
            if text(key) in ("0", "-1"):
                yield Ask.ONE_ITEM, (f"({text(value)})[{part}]" for part in ("1:", ":-1", ":1"))


def _omissions(site: Site) -> Iterator[Edit]:
    """An expression with a part left out. That part may be wrong in another way, so it is named."""
    for node, parent in site.expressions:
        whole = site.text(node)
        for part, rest in _without_a_part(node, parent, site):
            where = f" of `{whole}`" if len(part) < 6 and len(whole) <= 40 else ""
            edits = site.edits(node, Ask.TOO_MUCH, [rest])
            yield from (edit._replace(part=" ".join(part.split()), where=where) for edit in edits)


def _without_a_part(node: ast.expr, parent: ast.AST, site: Site) -> Iterator[tuple[str, str]]:
    """Each part that an expression could do without, and what would be left."""
    source = site.scope.source
    items: list[ast.expr | ast.keyword] = []
    match node:
        case ast.BoolOp(op=operator):
            items, form, between = [*node.values], "({})", f") {_sign(operator)} ("
        case ast.Call(func=function):
            items, form, between = [*node.args, *node.keywords], f"{site.text(function)}({{}})", ","
        case ast.Tuple() | ast.List():
            items, form, between = [*node.elts], "[{}]" if type(node) is ast.List else "{},", ","
    for item in items:
        others = between.join(site.text(other) for other in items if other is not item)
        yield site.text(item), form.replace("{}", others)
    if _is_a_value(node, parent) and not isinstance(node, ast.Compare):
        own = [part for part, owner in site.expressions if owner is node]
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
            own.append(node.func.value)
        for kept in (part for part in own if not isinstance(part, ast.Slice)):
            (start, end), (first, last) = source.span(node), source.span(kept)
            before, after = source.utf8[start:first].decode(), source.utf8[last:end].decode()
            yield f"{before}...{after}" if before and after else before + after, site.text(kept)


def _names(node: ast.expr, parent: ast.AST, site: Site) -> Options:
    """One name or value in place of another, or one of the usual things put around it."""
    scope = site.scope
    match node:
        case ast.Constant(value=bool() | None):
            yield Ask.VALUE, ("None", "0")
            yield Ask.FIXED, scope.variables
        case ast.Constant(value=int() | float()):
            yield Ask.NUMBER, ("None", "1e999", "-1e999", *scope.numbers[:16])
            yield Ask.FIXED, (f.format(name) for f in WORKED_OUT for name in scope.variables)
        case ast.List(elts=[]):
            yield Ask.FIXED, (f"[{name}]" for name in scope.variables)
        case ast.Constant(value=str(string)):
            yield Ask.VALUE, get_close_matches(repr(string), scope.strings, n=12, cutoff=0)
            yield Ask.VALUE, (repr(string.lower()), repr(string.upper()), f"{string!r},", "None")
            yield Ask.QUOTED, [string] if string.isidentifier() or string.isdigit() else []
        case ast.Name(id=name) if name.endswith("Error"):
            yield (
                Ask.ERROR,
                unique(re.findall(r"\b[A-Z]\w*Error\b", scope.source.text + scope.task)),
            )
        case ast.Name(id=name) if _is_called(node, parent):
            yield Ask.FUNCTION, (*_functions(scope), f"self.{name}")
        case ast.Name(id=name):
            cutoff = 0.5 if name in scope.known else 0
            yield Ask.NAME, (*scope.variables, f"self.{name}", repr(name))
            yield Ask.NAME, get_close_matches(name, scope.globals, cutoff=cutoff)
            yield Ask.POSITION, (f"{other}[{name}]" for other in scope.variables if other != name)
            yield Ask.NAME, ("0", "True", "False", "None")
        case ast.Attribute(value=owner):
            ask = Ask.FUNCTION if _is_called(node, parent) else Ask.NAME
            yield ask, (f"self.{member}" for member in scope.members)
            yield ask, (f"({site.text(owner)}).{other}" for other in scope.attributes)
            yield ask, (form.format(n) for n in scope.variables for form in ("{}", "str({})"))
        case ast.Compare(left, [sign], [right]):
            parts = ["[0]", "[1]", ".lower()", *(f".{name}" for name in scope.attributes)]
            one, other, middle = site.text(left), site.text(right), _sign(sign)
            yield Ask.EACH_PART, (f"({one}){part} {middle} ({other}){part}" for part in parts)
        case ast.Call(ast.Name("range")):
            yield Ask.POSITIONS, scope.variables
        case ast.Call() | ast.Subscript() | ast.Tuple() if _is_a_value(node, parent):
            yield Ask.EXPRESSION, scope.variables
    if isinstance(parent, ast.For) and node is parent.iter:
        yield Ask.ITEMS, [f"range(len({site.text(node)}))"]
    yield from _wrapped(node, parent, site, USUAL_WRAPPERS)


def _additions(node: ast.expr, parent: ast.AST, site: Site) -> Options:
    """Something put around an expression, or one more argument."""
    scope, text = site.scope, f"({site.text(node)})"
    yield from _wrapped(node, parent, site, WRAPPERS)
    if isinstance(node, ast.Constant) and type(node.value) is int:
        yield Ask.NUMBER, (f"{text} * {name}" for name in scope.variables)
    if isinstance(node, ast.Name) and _is_a_value(node, parent):
        yield Ask.UNFINISHED, (f"{name}{text}" for name in _functions(scope))
    if isinstance(node, ast.Call):
        given = [*map(site.text, node.args), *map(site.text, node.keywords)]
        for more in (*scope.variables, "0", "1", "reverse=True"):
            keyword = [f"{more}={more}"] if more.isidentifier() else []
            lists = [*given, more], [more, *given], [*given, *keyword]
            yield Ask.ARGUMENTS, (f"{site.text(node.func)}({', '.join(each)})" for each in lists)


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
                    yield Edit(site.unit, end, end, f", {key}{ending}", node.lineno, Ask.ENTRY)


OMISSIONS = Family(1, _omissions)
EXPRESSION_EDITS = (
    Family(1, _each_expression(_near)),
    Family(3, _each_expression(_names)),
    Family(4, _entries),
    Family(10, _each_expression(_additions)),
)


def _wrapped(node: ast.expr, parent: ast.AST, site: Site, forms: dict[Ask, list[str]]) -> Options:
    if _is_a_value(node, parent) and not isinstance(node, ast.Constant):
        for ask, wrappers in forms.items():
            yield ask, [wrapper.format(f"({site.text(node)})") for wrapper in wrappers]


def _other_comparisons(node: ast.Compare, site: Site, others: Iterable[str]) -> Iterator[str]:
    signs, rights = list(map(_sign, node.ops)), list(map(site.text, node.comparators))
    for at, new in product(range(len(signs)), others):
        pairs = zip([*signs[:at], new, *signs[at + 1 :]], rights, strict=True)
        yield f"({site.text(node.left)}) " + " ".join(f"{sign} ({right})" for sign, right in pairs)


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


def _swapped(parts: list[str]) -> Iterator[list[str]]:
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
