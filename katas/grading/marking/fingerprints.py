"""Code as a set of fingerprints, which stay the same when names, comments and layout change.

The syntax tree is written out as a row of tokens. Every run of a few tokens within one function
gives one fingerprint, so functions can change places too. The values of numbers and text are left
out as well. The task sets them, and without them a beginner's long chain of `elif` counts once.
"""

import ast
import builtins
import zlib
from collections.abc import Iterator

from katas.pack.source import Source

RUN = 10  # Tokens. About one line of code.

# Names that the author did not choose, and cannot change.
METHODS = {name for owner in (str, list, dict, set) for name in dir(owner)}
BUILT_INS = set(dir(builtins))


def fingerprints(source: Source) -> Iterator[tuple[int, tuple[int, ...]]]:
    """Each fingerprint, with the lines that it comes from.

    >>> from pathlib import Path
    >>> one, other = (Source(Path(), code) for code in (b"x = len(y)  # Mine!", b"n = len(cards)"))
    >>> list(fingerprints(one)) == list(fingerprints(other))
    True
    """
    parts: list[list[tuple[str, int]]] = [[]]
    for token, line in _tokens(source) if source.nodes else ():
        if token in ("FunctionDef", "ClassDef"):
            parts.append([])
        parts[-1].append((token, line))
    for part in filter(None, parts):
        tokens, lines = zip(*part, strict=True)
        for start in range(max(len(part) - RUN, 0) + 1):
            run = slice(start, start + RUN)
            yield zlib.crc32(" ".join(tokens[run]).encode()), lines[run]


def _tokens(source: Source) -> Iterator[tuple[str, int]]:
    waiting: list[tuple[ast.AST, int]] = [(node, 1) for node in reversed(source.tree.body)]
    given = {node.id for node in source.nodes_of(ast.Name) if isinstance(node.ctx, ast.Store)}
    fixed = BUILT_INS - given - {node.arg for node in source.nodes_of(ast.arg)}  # Even `sum`.
    while waiting:
        node, line = waiting.pop()
        line = getattr(node, "lineno", line)
        if isinstance(node, ast.Name):  # A third of all nodes, so it is worth being quick.
            yield node.id if node.id in fixed else "Name", line
            continue
        token, children = type(node).__name__, list(ast.iter_child_nodes(node))
        match node:
            case ast.Import() | ast.ImportFrom() | ast.Expr(ast.Constant()) | ast.expr_context():
                continue
            case ast.FunctionDef() | ast.ClassDef():  # The task sets the signature.
                children = list(node.body)
            case ast.AnnAssign(target, _, value):
                token, children = "Assign", [target, *filter(None, [value])]
            case ast.Call(ast.Attribute(owner, name)) if name in METHODS:
                yield token, line
                token, children[0] = name, owner
            case ast.JoinedStr():  # A message is reworded as easily as a name is changed.
                token, children = "Constant", []
            case ast.Dict() | ast.List() | ast.Tuple() | ast.Set() if _is_a_table(children):
                children = []  # The task sets what is in it.
        yield token, line
        waiting += [(child, line) for child in reversed(children)]


def _is_a_table(children: list[ast.AST]) -> bool:
    return all(isinstance(child, ast.Constant | ast.expr_context) for child in children)
