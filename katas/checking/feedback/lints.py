"""Lints: lines that are valid Python but cannot mean what their author meant.

A known mistake says what the code does. A lint is often why, and unlike a mistake it can be seen
for certain in the text. It is pointed out only when a rule is broken.
"""

import ast
from collections.abc import Iterator

from katas.pack.source import Source
from katas.verdict.values import show


def first_lint(source: Source) -> str | None:
    functions = {node.name for node in source.tree.body if isinstance(node, ast.FunctionDef)}
    functions |= {
        alias.name
        for node in source.tree.body
        if isinstance(node, ast.ImportFrom)
        for alias in node.names
        if alias.name.startswith("is_")
    }
    # A name that is also a variable somewhere may not be the function.
    functions -= {node.arg for node in source.nodes if isinstance(node, ast.arg)}
    functions -= {
        node.id
        for node in source.nodes
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
    }
    lints = [lint for node in source.nodes for lint in _lints(node, functions)]
    lints += [
        (again.lineno, f"this `{again.name}` replaces the one on line {first.lineno}.")
        for first, again in source.redefinitions()
    ]
    return "Line {}: {}".format(*min(lints)) if lints else None


def _lints(node: ast.AST, functions: set[str]) -> Iterator[tuple[int, str]]:
    match node:
        case ast.BoolOp(op=ast.Or(), values=[first, *_] as values):
            bare = [v.value for v in values if isinstance(v, ast.Constant) and v.value]
            if isinstance(first, ast.Constant) and first.value:
                yield (
                    node.lineno,
                    f"`or` does not make a group: this is just {show(first.value)}. Each side of "
                    "`or` needs a whole comparison of its own.",
                )
            elif bare and isinstance(first, ast.Compare):
                yield (
                    node.lineno,
                    f"{show(bare[0])} stands alone beside `or`, where it always counts as true. "
                    "Each side of `or` needs a whole comparison of its own.",
                )
        case ast.If(test=ast.Name(id=name)) | ast.While(test=ast.Name(id=name)):
            if name in functions:
                yield node.lineno, f"`{name}` is not called, so it is always true: `{name}(...)`."
        case ast.Expr(value=ast.Call(func=ast.Name(id=name))) if name.endswith("Error"):
            yield node.lineno, f"this makes a {name} and drops it. Put `raise` in front."
        case ast.Assign(value=ast.Call(func=ast.Attribute(attr="append" | "sort" as method))):
            yield (
                node.lineno,
                f"a list's `.{method}` changes the list and returns None, so this stores None. "
                "Leave out the `=` and what is before it.",
            )
