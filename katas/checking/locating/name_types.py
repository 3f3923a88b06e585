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
        return {name for name, _ in self._values} | properties

    @cached_property
    def tuples(self) -> set[str]:
        return self._variables_that(lambda kind: kind.startswith("tuple"))

    @cached_property
    def enums(self) -> set[str]:
        """The enum classes whose members are never equal to text."""
        classes = (c for source in self._sources for c in source.nodes_of(ast.ClassDef))
        plain = (["Enum"], ["enum.Enum"])
        return _always([(c.name, list(map(ast.unparse, c.bases)) in plain) for c in classes])

    @cached_property
    def members(self) -> set[str]:
        """The variables that hold a member of one of those."""
        return self._variables_that(lambda kind: kind.removesuffix(" | None") in self.enums)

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

    def _variables_that(self, fits: Callable[[str], bool]) -> set[str]:
        return _always([(name, fits(kind)) for name, kind in self._values if kind])

    @cached_property
    def _values(self) -> list[tuple[str, str]]:
        """Each name that is given a value, with its type if that can be seen."""
        found = []
        for source in self._sources:
            fields = {
                statement for owner in source.nodes_of(ast.ClassDef) for statement in owner.body
            }
            for node in source.nodes:
                for name, kind in _given(node):
                    name = f".{name}" if node in fields else name
                    if source is self.source or name.startswith("."):
                        found.append((name, kind))
        return found


def spelling(node: ast.AST) -> str:
    """`total` for a variable, `.cards` for `hand.cards`, and nothing for any other expression."""
    return f".{node.attr}" if isinstance(node, ast.Attribute) else getattr(node, "id", "")


def all_of(node: ast.AST, kind: Any) -> list[Any]:
    return [each for each in ast.walk(node) if isinstance(each, kind)]


def _always(judged: list[tuple[str, bool]]) -> set[str]:
    return {name for name, _ in judged} - {name for name, fits in judged if not fits}


def _given(node: ast.AST) -> Iterator[tuple[str, str]]:
    match node:
        case ast.arg(name, hint):
            yield name, ast.unparse(hint) if hint else ""
        case ast.AnnAssign(target, hint):
            yield spelling(target), ast.unparse(hint)
        case ast.Assign([target], ast.Tuple() | ast.Call(ast.Name("tuple"))):
            yield spelling(target), "tuple"
        case ast.Assign([target], ast.Constant() | ast.List() | ast.JoinedStr()):
            yield spelling(target), "other"
        case ast.Assign([target]):
            yield spelling(target), ""
        case ast.Name(ctx=ast.Store()) | ast.Attribute(ctx=ast.Store()):
            yield spelling(node), ""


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
