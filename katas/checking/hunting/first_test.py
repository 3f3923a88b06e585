"""A test file to start from, made of the first example in a kata's tasks."""

import ast
import re

from katas.pack.course import Kata
from katas.pack.source import Definition
from katas.verdict.values import literal


def first_test(kata: Kata) -> str:
    import doctest  # Late, since it brings pdb with it, and a browser would wait for both.

    homes = {
        node.name: kata.name for node in kata.starter.tree.body if isinstance(node, Definition)
    }
    imports = [node for node in kata.starter.tree.body if isinstance(node, ast.ImportFrom)]
    lines: list[str] = []
    for example in doctest.DocTestParser().get_examples(re.sub(r"(?m)^```.*", "", kata.task_text)):
        match ast.parse(example.source).body:
            case [ast.ImportFrom() as node]:
                imports.append(node)
            case [ast.Expr(value)] if example.want and not example.exc_msg:
                lines.append(_assertion(value, example.source.strip(), example.want.strip()))
                break
            case _ if not example.want:
                lines += example.source.splitlines()
    homes |= {alias.name: node.module or "" for node in imports for alias in node.names}
    body = "".join(f"    {line}\n" for line in lines or ["assert ... == ..."])
    wanted: dict[str, list[str]] = {}
    for name in sorted(homes.keys() & re.findall(r"(?<![.\w])\w+", body)):
        wanted.setdefault(homes[name], []).append(name)
    head = (
        f"from {module} import {', '.join(names)}\n" for module, names in sorted(wanted.items())
    )
    return f"{''.join(head)}\n\ndef test_the_first_example():\n{body}"


def _assertion(expression: ast.expr, text: str, shown: str) -> str:
    """An object's parts may be shown like plain values without being them, as a card is."""
    left = f"({text})" if isinstance(expression, ast.Tuple) else text
    by_its_looks = f"assert repr({left}) == {literal(shown)}"
    try:
        value = ast.literal_eval(shown)
    except (ValueError, SyntaxError):
        return by_its_looks
    parts = expression.elts if isinstance(expression, ast.Tuple) else []
    if any(isinstance(part, ast.Attribute) for part in parts):
        return by_its_looks
    if isinstance(value, bool):
        return f"assert {text}" if value else f"assert not {text}"
    return f"assert {left} == {literal(value)}"
