"""Edits of whole statements, which need nothing but the learner's own code."""

import ast
import re
from collections.abc import Iterator
from itertools import product

from katas.checking.locating.experiment import Edit
from katas.checking.locating.sites import Family, Site


def _replacements(site: Site) -> Iterator[Edit]:
    return (site.replace(site.node, new) for new in _statements_like(site))


def _patterns(site: Site) -> Iterator[Edit]:
    """A `case` that matches too much or too little."""
    for case in getattr(site.node, "cases", ()):
        for node in ast.walk(case.pattern):
            others = ["True", "False", "_"] if isinstance(node, ast.pattern) else []
            if isinstance(node, ast.MatchAs):
                others.append(repr(node.name))
            if isinstance(node, ast.MatchSequence):
                others.append(" | ".join(map(site.text, node.patterns)))
            yield from (site.replace(node, other) for other in others)


def _statements_like(site: Site) -> Iterator[str]:
    node, text = site.node, site.text
    whole = text(node)
    match node:
        case ast.If(orelse=[]) if not site.is_elif:
            yield from (f"while{whole.removeprefix('if')}", "pass")
        case ast.While():
            yield f"if{whole.removeprefix('while')}"
        case ast.Return(value=ast.expr() as value):
            yield from (f"raise {text(value)}", f"yield {text(value)}", f"({text(value)})")
        case ast.Raise(exc=ast.expr() as value):
            yield f"return ({text(value)})"
        case ast.Expr(value=value):
            shown = value.args[0] if isinstance(value, ast.Call) and len(value.args) == 1 else value
            yield from (f"return ({whole})", f"return ({text(shown)})", f"raise ({whole})")
            yield from (f"{name} = ({whole})" for name in site.scope.variables)
            yield whole.replace("==", "=", 1)
            yield re.sub("^yield", "return", whole)
        case ast.Assign(targets=[target], value=value) | ast.AugAssign(target=target, value=value):
            signs = ("=", "+=", "-=", "*=")
            yield from (f"{text(target)} {sign} ({text(value)})" for sign in signs)
            yield from (f"({text(value)})", f"return ({text(value)})")
        case ast.Break() | ast.Continue() | ast.Pass():
            yield from ("break", "continue", "return")
        case ast.FunctionDef(args=parameters):
            yield whole.replace("(", "(self, ", 1)
            if parameters.defaults:  # A default is made only once, but a copy each time.
                name, body = parameters.args[-1].arg, text(node.body[-1])
                first = site.text(node.body[ast.get_docstring(node) is not None :][0]) or body
                margin = site.scope.source.margin(node.body[-1].lineno)
                yield whole.replace(first, f"{name} = {name}.copy()\n{margin}{first}", 1)
    if site.is_elif:
        yield whole.removeprefix("el")
    elif isinstance(node, ast.If) and isinstance(_neighbour(site, -1), ast.If):
        yield f"el{whole}"
    if not hasattr(node, "body"):
        yield "pass"


def _moves(site: Site) -> Iterator[Edit]:
    """The statement indented more or less, or changing places with a later one."""
    source, node = site.scope.source, site.node
    if isinstance(site.parent, ast.Module):
        return

    def with_margin(statement: ast.stmt, margin: str) -> Edit:
        old = source.margin(statement.lineno)
        text = re.sub(f"(?m)^{old}", margin, old + site.text(statement))
        start, end = source.offset(statement.lineno, 0), source.span(statement)[1]
        return Edit(site.unit, start, end, text, (statement.lineno,))

    # The last line of a block is moved out by the block's owner, since it may never have run.
    if isinstance(node, ast.For | ast.While | ast.If) and len(_last_block(node)) > 1:
        yield with_margin(_last_block(node)[-1], site.margin)
    if site.is_elif:
        return
    before = _neighbour(site, -1)
    while inside := _last_block(before):
        yield with_margin(node, source.margin(inside[-1].lineno))
        before = inside[-1]
    if node is site.block[0] and isinstance(site.parent, ast.For | ast.While | ast.If):
        above = source.offset(site.parent.lineno, 0)  # Out of the top of its loop.
        moved = with_margin(node, source.margin(site.parent.lineno))
        text = f"{moved.text}\n{source.utf8[above : moved.start].decode()}{site.margin}pass"
        yield moved._replace(start=above, text=text)
    start, end = source.span(node)
    for later in site.block[site.block.index(node) + 1 :][:4]:
        middle, last = source.span(later)
        between, mine, theirs = source.utf8[end:middle].decode(), site.text(node), site.text(later)
        yield Edit(site.unit, start, last, f"{theirs}{between}{mine}", (node.lineno, later.lineno))


def _last_block(node: ast.stmt | None) -> list[ast.stmt]:
    block: list[ast.stmt] = getattr(node, "orelse", None) or getattr(node, "body", [])
    return block


def _kept_parameters(site: Site) -> Iterator[Edit]:
    """An argument of `__init__` that the object does not keep."""
    if site.scope.name.endswith(".__init__"):
        for name in site.scope.variables:
            if (bare := name.removeprefix("self.").lstrip("_")) != name:
                yield from site.insertions(f"{name} = {bare}")


def _new_statements(site: Site) -> Iterator[Edit]:
    """A variable started, counted on, brought up to date, handed to a function or returned."""
    names = [name for name in site.scope.variables if name != "self"]
    forms = ["{} = 0", "{} = False", "{} = True", "{} = []", "{} += 1", "{} -= 1", "return {}"]
    forms += (f"{function}({{}})" for function in site.scope.source.functions)
    statements = ["break", "continue", *(form.format(n) for form, n in product(forms, names))]
    counted = [n for n in names if re.search(rf"\b{n} = \d", site.text(site.scope.node))]
    statements += (f"{total} += {name}" for total, name in product(counted, names))
    if isinstance(site.parent, ast.If) and isinstance(test := site.parent.test, ast.Compare):
        sides = site.text(test.left), site.text(test.comparators[0])  # As for the best so far.
        statements += (" = ".join(pair) for pair in (sides, sides[::-1]) if pair[0] in names)
    for code in statements:
        yield from site.insertions(code)


def _neighbour(site: Site, step: int) -> ast.stmt | None:
    at = site.block.index(site.node) + step
    return site.block[at] if 0 <= at < len(site.block) else None


STATEMENT_EDITS = (
    Family(1, _replacements),
    Family(1, _moves),
    Family(1, _patterns),
    Family(1, _kept_parameters, inserts=True),
    Family(14, _new_statements, inserts=True),
)
