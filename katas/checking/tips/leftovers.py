"""Tips about code that does nothing, and can be deleted."""

import ast
import re
from collections.abc import Iterator
from itertools import pairwise

from katas.pack.course import Kata
from katas.pack.source import Definition, Source
from katas.verdict.data import Tip

UNREACHABLE = "This line can never run, because the code above it always leaves first. Delete it."
NEVER_TRUE = "This condition is never true, so the lines under it never run. Delete them."
UNUSED_DEFINITION = "Nothing in this file uses `{}`. Delete it, unless another file imports it."
DEBUGGING = "This `{}` looks left over from debugging. Now that every rule holds, delete it."
UNUSED_VARIABLE = "`{}` gets a value here, but nothing ever reads that value. You do not need it."
TO_ITSELF = "This line gives `{}` the value that it already has. Delete it."
UNUSED_IMPORT = "`{}` is imported, but this file never uses it. Take it out."
IN_A_COMMENT = "This is old code in a comment, which a reader has to wonder about. Delete it."

_CODE_IN_A_COMMENT = re.compile(
    r"\s*#\s*(print\(.*\)|return \w+\(.*\)|(if|elif|while) .*[=<>(].*:"
    r"|\w+ [-+]?= \S*[(\[].*[)\]])\s*"
)


def unreachable_lines(source: Source, kata: Kata) -> Iterator[Tip]:
    for node in source.nodes:
        match node:
            case ast.If(ast.Constant(value)) | ast.While(ast.Constant(value)) if not value:
                yield Tip(node.lineno, NEVER_TRUE)
        for block in (getattr(node, "body", None), getattr(node, "orelse", None)):
            for above, below in pairwise(block) if isinstance(block, list) else ():
                if _always_leaves(above):
                    yield Tip(below.lineno, UNREACHABLE)


def unused_definitions(source: Source, kata: Kata) -> Iterator[Tip]:
    used = _names_read(source.nodes)
    for node in (node for node in source.tree.body if isinstance(node, Definition)):
        asked_for = node.name in kata.starter.defined or node.name in kata.task_text
        found_by_others = node.decorator_list or node.name.startswith(("test", "__"))
        if not (node.name in used or asked_for or found_by_others):
            yield Tip(node.lineno, UNUSED_DEFINITION.format(node.name))


def debugging_lines(source: Source, kata: Kata) -> Iterator[Tip]:
    """Only in the kata's own functions: one that the learner added may be there to print."""
    for name in source.functions.keys() & kata.starter.functions.keys():
        for node in ast.walk(source.functions[name]):
            match node:
                case ast.Expr(ast.Call(ast.Name("print" | "breakpoint" as call))):
                    if call not in kata.task_text:
                        yield Tip(node.lineno, DEBUGGING.format(call))


def unused_variables(source: Source, kata: Kata) -> Iterator[Tip]:
    for function in source.functions.values():
        nodes = list(ast.walk(function))
        shared = {name for node in nodes if isinstance(node, ast.Global) for name in node.names}
        used = _names_read(nodes) | shared
        for node in nodes:
            match node:
                case ast.Assign([ast.Name(name)], ast.Name(value)) if name == value:
                    yield Tip(node.lineno, TO_ITSELF.format(name))
                case ast.Assign([ast.Name(name)]) if name not in used and name[0] != "_":
                    yield Tip(node.lineno, UNUSED_VARIABLE.format(name))


def unused_imports(source: Source, kata: Kata) -> Iterator[Tip]:
    """What the starter imports is left alone, since a rule may look for it in this file."""
    given = {node.name for node in kata.starter.nodes if isinstance(node, ast.alias)}
    used = _names_read(source.nodes) | given | {"*", "annotations"}
    for node in (node for node in source.nodes if isinstance(node, ast.alias)):
        if (name := node.asname or node.name.partition(".")[0]) not in used:
            yield Tip(node.lineno, UNUSED_IMPORT.format(name))


def code_in_comments(source: Source, kata: Kata) -> Iterator[Tip]:
    for number, line in enumerate(source.lines, start=1):
        if _CODE_IN_A_COMMENT.fullmatch(line[:200]) and line not in kata.starter.lines:
            yield Tip(number, IN_A_COMMENT)


def _always_leaves(node: ast.stmt) -> bool:
    if isinstance(node, ast.If):
        return all(any(map(_always_leaves, block)) for block in (node.body, node.orelse))
    return isinstance(node, ast.Return | ast.Raise | ast.Break | ast.Continue)


def _names_read(nodes: list[ast.AST]) -> set[str]:
    """With every word in quotes, since a type hint or `__all__` may name something that way."""
    names = set()
    for node in nodes:
        match node:
            case ast.Name(name, ast.Load()):
                names.add(name)
            case ast.Constant(str(text)) if not text.endswith((".", "\n", " ")):
                names.update(re.findall(r"\w+", text))
    return names
