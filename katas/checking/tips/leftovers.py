"""Tips about code that does nothing, and can be deleted."""

import ast
import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from katas.checking.tips.suggestion import Suggestion, blocks_in, change
from katas.pack.course import Kata
from katas.pack.source import Definition, Source

UNREACHABLE = "This line can never run, because the code above it always leaves first. Delete it."
UNUSED_DEFINITION = "Nothing in this file uses `{}`. Delete it, unless another file imports it."
DEBUGGING = "This `{}` looks left over from debugging. Now that every rule holds, delete it."
UNUSED_VARIABLE = "`{}` gets a value here, but nothing ever reads that value. Delete this line."
UNUSED_IMPORT = "`{}` is imported, but this file never uses it. Take it out."


def unreachable_lines(source: Source, kata: Kata) -> Iterator[Suggestion]:
    for above, below in (pair for block in blocks_in(source) for pair in pairwise(block)):
        if _always_leaves(above):
            yield _deleting(source, below, UNREACHABLE)


def unused_definitions(source: Source, kata: Kata) -> Iterator[Suggestion]:
    used = _names_read(source.nodes)
    for node in (node for node in source.tree.body if isinstance(node, Definition)):
        asked_for = any(
            node.name in t for t in (kata.starter.text, kata.task_text, kata.suite.text)
        )
        found_by_others = node.decorator_list or node.name.startswith(("test", "__"))
        if not (node.name in used or asked_for or found_by_others):
            yield _deleting(source, node, UNUSED_DEFINITION.format(node.name))


def debugging_lines(source: Source, kata: Kata) -> Iterator[Suggestion]:
    """Only in the kata's own functions: one that the learner added may be there to print."""
    for name in source.functions.keys() & kata.starter.functions.keys():
        for node in ast.walk(source.functions[name]):
            match node:
                case ast.Expr(ast.Call(ast.Name("print" | "breakpoint" as call))):
                    if call not in kata.task_text.lower():
                        yield _deleting(source, node, DEBUGGING.format(call))


def unused_variables(source: Source, kata: Kata) -> Iterator[Suggestion]:
    for function in source.functions.values():
        nodes = list(ast.walk(function))
        shared = {name for node in nodes if isinstance(node, ast.Global) for name in node.names}
        used = _names_read(nodes) | shared
        for node in nodes:
            match node:
                case ast.Assign([ast.Name(name)]) if name not in used and name[0] != "_":
                    yield _deleting(source, node, UNUSED_VARIABLE.format(name))


def unused_imports(source: Source, kata: Kata) -> Iterator[Suggestion]:
    """What the starter imports is left alone, since a rule may look for it in this file."""
    given = {node.name for node in kata.starter.nodes_of(ast.alias)}
    used = _names_read(source.nodes) | given | {"*", "annotations"}
    for node in source.nodes_of(ast.Import | ast.ImportFrom):
        for alias in node.names:
            if (name := alias.asname or alias.name.partition(".")[0]) not in used:
                others = [each for each in node.names if each is not alias]
                rest = ast.unparse(type(node)(**vars(node) | {"names": others}))
                without = change(source, node, rest if others else "pass")
                yield Suggestion(alias.lineno, UNUSED_IMPORT.format(name), [without])


def _deleting(source: Source, node: ast.stmt, says: str) -> Suggestion:
    return Suggestion(node.lineno, says, [change(source, node, "pass")])


def _always_leaves(node: ast.stmt) -> bool:
    if isinstance(node, ast.If):
        return all(any(map(_always_leaves, block)) for block in (node.body, node.orelse))
    return isinstance(node, ast.Return | ast.Raise | ast.Break | ast.Continue)


def _names_read(nodes: Iterable[ast.AST]) -> set[str]:
    """With every word in quotes, since a type hint or `__all__` may name something that way."""
    names = set()
    for node in nodes:
        match node:
            case ast.Name(name, ast.Load()):
                names.add(name)
            case ast.Constant(str(text)) if not text.endswith((".", "\n", " ")):
                names.update(re.findall(r"\w+", text))
    return names
