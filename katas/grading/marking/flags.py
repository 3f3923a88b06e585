"""What an instructor may want to read for themselves. A flag never changes a score."""

import ast
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache

from katas.pack.course import Kata
from katas.pack.folder import CodeFolder
from katas.pack.source import Source

# Below this many statements, honest students arrive at the worked solution by themselves.
FEWEST_STATEMENTS = 12

# A kata has no use for these, and they are how the checker could be fooled from inside.
PRYING_MODULES = {"ctypes", "gc", "marshal", "_pytest", "pluggy", "builtins"}
PRYING_NAMES = {"f_back", "f_locals", "f_globals", "_current_frames", "__subclasses__"}

Shape = tuple[object, ...]


def flags(folder: CodeFolder, katas: Sequence[Kata]) -> list[str]:
    imported = (name for kata in katas for name in sorted(folder.contents(kata)))
    modules = {name: source for name in imported if (source := folder.source(name))}
    own = [source for name, source in modules.items() if not katas[0].course.named(name)]
    copies = [
        kata.filename
        for kata in katas
        if kata.name in modules and _is_copied(kata, [modules[kata.name], *own])
    ]
    found = [f"Looks like a copy of the worked solution: {', '.join(copies)}."] if copies else []
    for source in modules.values():
        attributes = {node.attr for node in source.nodes if isinstance(node, ast.Attribute)}
        if prying := sorted(source.imports & PRYING_MODULES | attributes & PRYING_NAMES):
            found.append(
                f"{source.path.name} uses {', '.join(prying)}, with which code can tamper with "
                "the checker. Read it."
            )
    return found


def _is_copied(kata: Kata, sources: list[Source]) -> bool:
    """Whether the solution's statements are there, under any names, comments and layout."""
    worked = _worked_shapes(kata)
    if worked.total() < FEWEST_STATEMENTS:
        return False
    theirs = Counter(shape for source in sources for shape in _shapes(source))
    # A long kata is still a copy after a few lines have been changed.
    return (worked - theirs).total() <= (worked.total() - 10) // 10


@cache
def _worked_shapes(kata: Kata) -> Counter[Shape]:
    return Counter(_shapes(kata.solution or kata.starter)) - Counter(_shapes(kata.starter))


def _shapes(source: Source) -> Iterator[Shape]:
    """Each statement that does something, without its names and the statements inside it."""
    scaffolding = (ast.Import, ast.ImportFrom, ast.FunctionDef, ast.ClassDef)
    for node in source.nodes:
        if isinstance(node, ast.stmt) and not isinstance(node, scaffolding):
            is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
            if not is_docstring:
                yield tuple(_outline(node))


def _outline(statement: ast.stmt) -> Iterator[object]:
    nodes: list[ast.AST] = [statement]
    for node in nodes:
        # Messages are reworded as easily as names are changed, so only numbers are kept.
        is_number = isinstance(node, ast.Constant) and isinstance(node.value, int)
        yield node.value if isinstance(node, ast.Constant) and is_number else type(node)
        if not isinstance(node, ast.Name | ast.JoinedStr):
            nodes += (n for n in ast.iter_child_nodes(node) if not isinstance(n, ast.stmt))
