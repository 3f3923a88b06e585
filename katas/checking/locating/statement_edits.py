"""Edits of whole statements, which need nothing but the learner's own code."""

import ast
import re
from collections.abc import Iterable, Iterator
from itertools import product

from katas.checking.locating.experiment import Edit
from katas.checking.locating.questions import Ask
from katas.checking.locating.sites import Family, Site, is_a_loop, named


def _replacements(site: Site) -> Iterator[Edit]:
    for ask, texts in _statements_like(site):
        yield from site.edits(site.node, ask, texts)


def _patterns(site: Site) -> Iterator[Edit]:
    """A `case` that matches too much or too little."""
    for case in getattr(site.node, "cases", ()):
        for node in ast.walk(case.pattern):
            others = ["True", "False", "_"] if isinstance(node, ast.pattern) else []
            if isinstance(node, ast.MatchAs):
                others.append(repr(node.name))
            if isinstance(node, ast.MatchSequence):
                others.append(" | ".join(map(site.text, node.patterns)))
            yield from site.edits(node, Ask.VALUE, others) if others else ()


def _statements_like(site: Site) -> Iterator[tuple[Ask, Iterable[str]]]:
    node, text = site.node, site.text
    whole = text(node)
    match node:
        case ast.If(orelse=[]) if not site.is_elif:
            yield Ask.ONCE, [f"while{whole.removeprefix('if')}"]
            yield Ask.NEEDLESS, ["pass"]
        case ast.While():
            yield Ask.REPEATS, [f"if{whole.removeprefix('while')}"]
        case ast.Return(value=ast.expr() as value):
            yield Ask.LEAVING, (f"raise {text(value)}", f"yield {text(value)}", f"({text(value)})")
        case ast.Raise(exc=ast.expr() as value):
            yield Ask.LEAVING, [f"return ({text(value)})"]
        case ast.Expr(value=value):
            shown = value.args[0] if isinstance(value, ast.Call) and len(value.args) == 1 else value
            yield Ask.RESULT, (f"return ({whole})", f"return ({text(shown)})", f"raise ({whole})")
            yield Ask.RESULT, (f"{name} = ({whole})" for name in site.scope.variables)
            yield Ask.RESULT, [whole.replace("==", "=", 1)]
            yield Ask.LEAVING, [re.sub("^yield", "return", whole)]
        case ast.Assign(targets=[target], value=value) | ast.AugAssign(target=target, value=value):
            builds_on_it = text(target) in re.findall(r"[\w.]+", text(value))
            for sign in ("=",) if builds_on_it else ("=", "+=", "-=", "*="):
                is_an_operator = sign != "=" and isinstance(node, ast.AugAssign)
                ask = Ask.SIGN if is_an_operator else Ask.ASSIGNMENT
                yield ask, [f"{text(target)} {sign} ({text(value)})"]
            yield Ask.STATEMENT, [f"({text(value)})"]
        case ast.Break() | ast.Continue():
            yield Ask.LEAVING, ("break", "continue", "return")
        case ast.FunctionDef(args=parameters):
            yield Ask.PARAMETERS, [whole.replace("(", "(self, ", 1)]
            if parameters.defaults:  # A default is made only once, but a copy each time.
                name, body = parameters.args[-1].arg, text(node.body[-1])
                first = site.text(node.body[ast.get_docstring(node) is not None :][0]) or body
                margin = site.scope.source.margin(node.body[-1].lineno)
                copied = whole.replace(first, f"{name} = {name}.copy()\n{margin}{first}", 1)
                yield Ask.DEFAULT, [copied]
    if site.is_elif:
        yield Ask.BRANCHES, [whole.removeprefix("el")]
    elif isinstance(node, ast.If) and isinstance(_neighbour(site, -1), ast.If):
        yield Ask.BRANCHES, [f"el{whole}"]
    if not hasattr(node, "body"):
        yield Ask.NEEDLESS, ["pass"]


def _moves(site: Site) -> Iterator[Edit]:
    """The statement indented more or less, or changing places with a later one."""
    source, node = site.scope.source, site.node

    def with_margin(statement: ast.stmt, margin: str, ask: Ask, block: ast.AST) -> Edit:
        old = source.margin(statement.lineno)
        text = re.sub(f"(?m)^{old}", margin, old + site.text(statement))
        start, end = source.offset(statement.lineno, 0), source.span(statement)[1]
        return Edit(site.unit, start, end, text, statement.lineno, ask, where=named(block))

    # The last line of a block is moved out by the block's owner, since it may never have run.
    if isinstance(node, ast.For | ast.While | ast.If) and len(_last_block(node)) > 1:
        yield with_margin(_last_block(node)[-1], site.margin, Ask.TOO_DEEP, node)
    if is_a_loop(node) and (last := _else_of(_last_block(node)[-1])):
        # An `else` that ends the loop at its first item belongs after the loop.
        moved = with_margin(last, site.margin, Ask.TOO_DEEP, node)
        start = source.offset(source.code_line_beside(last.lineno, -1), 0)
        yield moved._replace(start=start) if "else:" not in source.lines[last.lineno - 1] else moved
    if site.is_elif or isinstance(site.parent, ast.Module):
        return
    before = _neighbour(site, -1)
    while before and (inside := _last_block(before)):
        yield with_margin(node, source.margin(inside[-1].lineno), Ask.TOO_SHALLOW, before)
        before = inside[-1]
    if node is site.block[0] and isinstance(site.parent, ast.For | ast.While | ast.If):
        above = source.offset(site.parent.lineno, 0)  # Out of the top of its loop.
        moved = with_margin(node, source.margin(site.parent.lineno), Ask.TOO_DEEP, site.parent)
        text = f"{moved.text}\n{source.utf8[above : moved.start].decode()}{site.margin}pass"
        yield moved._replace(start=above, text=text)
    start, end = source.span(node)
    for later in site.block[site.block.index(node) + 1 :][:4]:
        if isinstance(node, ast.Assign) and isinstance(later, ast.For | ast.While):
            top, margin = source.span(later.body[0])[0], source.margin(later.body[0].lineno)
            again, name = f"{site.text(node)}\n{margin}", site.text(node.targets[0])
            yield Edit(site.unit, top, top, again, node.lineno, Ask.NOT_RESET, name, named(later))
        middle, last_byte = source.span(later)
        between, mine, theirs = source.utf8[end:middle].decode(), site.text(node), site.text(later)
        yield Edit(
            site.unit, start, last_byte, f"{theirs}{between}{mine}", node.lineno, Ask.TOO_EARLY
        )


def _else_of(node: ast.stmt) -> ast.stmt | None:
    """The one statement under the last `else` of an `if`."""
    while isinstance(node, ast.If) and len(node.orelse) == 1:
        node = node.orelse[0]
        if not isinstance(node, ast.If):
            return node
    return None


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
    forms += ["return len({})"]
    forms += (f"{function}({{}})" for function in site.scope.source.functions)
    statements = [
        "break",
        "continue",
        *(form.format(n) for form, n in product(forms, names)),
    ]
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
    Family(1, _moves),
    Family(1, _replacements),
    Family(1, _patterns),
    Family(1, _kept_parameters, inserts=True),
    Family(14, _new_statements, inserts=True, is_a_guess=True),
)
