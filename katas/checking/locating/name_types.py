"""What the names in a file stand for, as far as it and the files that it imports make that plain.

A name that means one thing here and another there is left out, so that a lint is never wrong.
"""

import ast
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from katas.pack.source import Source


@dataclass(frozen=True)
class NameTypes:
    """In these sets, a method or a field has a dot before its name, as `spelling` gives it."""

    source: Source
    imported: tuple[Source, ...] = ()

    @cached_property
    def callables(self) -> set[str]:
        """Functions and methods, but not properties."""
        return self._functions_that(lambda function, owner: not function.decorator_list)

    @cached_property
    def answering(self) -> set[str]:
        """The functions and methods that may return something."""
        return {name for name, function, _ in self._functions() if _returns_a_value(function)}

    @cached_property
    def makers(self) -> set[str]:
        """Those whose answer is the reason to call them."""
        return self._functions_that(lambda f, owner: _only_returns(f) or _remakes(f, owner))

    @cached_property
    def variables(self) -> set[str]:
        """The names that are given a value, and properties."""
        properties = {name for name, function, _ in self._functions() if function.decorator_list}
        return {*self._names_given(), *properties} - {""}

    @property
    def _sources(self) -> list[Source]:
        return [source for source in (self.source, *self.imported) if source.nodes]

    def _functions(self) -> Iterator[tuple[str, ast.FunctionDef, str]]:
        """Each one's name and definition, and the name of its class."""
        imported = {alias.name for alias in self.source.nodes_of(ast.alias)}
        for source in self._sources:
            for dotted, function in source.functions.items():
                owner, dot, name = dotted.rpartition(".")
                if owner or source is self.source or name in imported:
                    yield dot + name, function, owner

    def _functions_that(self, fits: Callable[[ast.FunctionDef, str], bool]) -> set[str]:
        return _always([(name, fits(f, owner)) for name, f, owner in self._functions()])

    def _names_given(self) -> Iterator[str]:
        for source in self._sources:
            fields = (each for owner in source.nodes_of(ast.ClassDef) for each in owner.body)
            yield from (f".{spelling(n.target)}" for n in fields if isinstance(n, ast.AnnAssign))
            for node in source.nodes:
                is_given = isinstance(getattr(node, "ctx", None), ast.Store)
                name = node.arg if isinstance(node, ast.arg) else spelling(node) if is_given else ""
                if source is self.source or name.startswith("."):
                    yield name


def spelling(node: ast.AST) -> str:
    """`total` for a variable, `.cards` for `hand.cards`, and nothing for any other expression."""
    return f".{node.attr}" if isinstance(node, ast.Attribute) else getattr(node, "id", "")


def all_of(node: ast.AST, kind: Any) -> list[Any]:
    return [each for each in ast.walk(node) if isinstance(each, kind)]


def _always(judged: list[tuple[str, bool]]) -> set[str]:
    return {name for name, _ in judged} - {name for name, fits in judged if not fits}


def _returns_a_value(function: ast.FunctionDef) -> bool:
    return any(node.value for node in all_of(function, ast.Return))


def _only_returns(function: ast.FunctionDef) -> bool:
    """Whether a function does nothing but work out a value, and cannot raise an error to check."""
    acts = ast.Raise | ast.Call | ast.Global | ast.Assert | ast.AugAssign | ast.Subscript
    return _returns_a_value(function) and not (_stores(function) or all_of(function, acts))


def _remakes(function: ast.FunctionDef, owner: str) -> bool:
    """Whether it is given one kind of thing and returns another of that kind, as for a state."""
    first = next((p.annotation for p in function.args.args[:1] if p.annotation), None)
    takes = owner or (first and ast.unparse(first))
    gives = function.returns and ast.unparse(function.returns).strip("'")
    returned = {ast.unparse(node.value) for node in all_of(function, ast.Return) if node.value}
    is_the_same_one = returned <= {parameter.arg for parameter in function.args.args}
    return bool(gives) and gives == takes and not (is_the_same_one or _stores(function))


def _stores(function: ast.FunctionDef) -> bool:
    return any(isinstance(node.ctx, ast.Store) for node in all_of(function, ast.Attribute))
