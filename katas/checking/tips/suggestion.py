"""A tip that has yet to be tried."""

import ast
from typing import NamedTuple

from katas.pack.source import Source

Change = tuple[int, int, str]  # Where in the file's bytes, and the new text.


class Suggestion(NamedTuple):
    line: int
    says: str
    changes: list[Change]


def change(source: Source, first: ast.AST, text: str, last: ast.AST | None = None) -> Change:
    """New text for one node, or for all from the `first` to the `last`."""
    return source.span(first)[0], source.span(last or first)[1], text


def blocks_in(source: Source) -> list[list[ast.stmt]]:
    owners = (source.tree, *source.nodes_of(ast.stmt | ast.excepthandler | ast.match_case))
    return [getattr(node, part, []) for node in owners for part in ("body", "orelse")]
