"""The composition of an engine: which parts are the learner's, and which are worked solutions.

This is read from the files alone. Code counts as the learner's once it is written, right or wrong.
"""

import ast
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from katas.files.errors import UsageError
from katas.pack.course import Course, Kata
from katas.pack.folder import CodeFolder
from katas.pack.source import Source

# The tasks that a round calls on, kata by kata. A test holds this against the worked solutions.
FUNCTIONS = {
    "card_parsing": ("parse_card",),
    "hand_values": ("hand_value", "is_blackjack", "is_bust"),
    "dealer_play": ("dealer_hits", "play_dealer"),
    "settlement": ("outcome", "payout"),
    "cards": ("Card.name", "Card.value", "names", "read_card", "read_cards"),
    "dealing": ("deal_in_turn", "deal_all", "opening_deal"),
    "round_engine": (
        *("lay_out", "play", "next_turn", "dealer_turn", "judge"),
        *("legal_moves", "deal", "apply"),
    ),
    "replay": ("view",),
    "player_options": (
        *("can_split", "split", "legal_moves", "settle_hand", "settle_insurance"),
        *("questions", "choose_option", "play_on", "apply"),
    ),
    "full_engine": ("read_rules", "report", "play_round"),
}

# What `kata play --own-table` adds. These are classes, so each file runs whole or not at all.
AROUND_THE_ROUND = ("shoe", "chips", "table", "strategy_chart")

Selection = dict[str, list[str]]
"""The katas to import from the folder, each with any functions to replace though written."""


@dataclass(frozen=True)
class Part:
    """One kata's share of the engine."""

    kata: Kata
    written: tuple[str, ...]
    begun: tuple[str, ...]  # Those of `written` that can still raise NotImplementedError.
    unwritten: tuple[str, ...]

    @property
    def is_whole(self) -> bool:
        return not (self.begun or self.unwritten)


@dataclass(frozen=True)
class Composition:
    course: Course
    folder: CodeFolder
    parts: tuple[Part, ...]
    selection: Selection

    @classmethod
    def of(cls, course: Course, folder: CodeFolder, *, with_table: bool = False) -> Self:
        parts = []
        started: dict[str, Source] = {}
        for kata in course:
            source = folder.source(kata.name)
            if with_table and kata.name in AROUND_THE_ROUND:
                parts.append(part := _whole_part(kata, source))
                started |= {kata.name: source} if source and part.written else {}
            elif kata.name not in FUNCTIONS:
                continue
            elif source and kata.is_started(source):
                started[kata.name] = source
                parts.append(_part(kata, source))
            else:
                parts.append(Part(kata, (), (), FUNCTIONS[kata.name]))
        wanted = {
            *started,
            *(name for source in started.values() for name in _lenders(source, course)),
        }
        wanted -= {part.kata.name for part in parts if part.unwritten == (part.kata.name,)}
        selection = [
            kata.name for kata in course if kata.name in wanted and folder.source(kata.name)
        ]
        return cls(course, folder, tuple(parts), {name: [] for name in selection})

    @property
    def has_table(self) -> bool:
        return any(part.kata.name in AROUND_THE_ROUND for part in self.parts)

    @property
    def yours(self) -> list[Part]:
        return [part for part in self.parts if part.written]

    @property
    def is_whole(self) -> bool:
        return all(part.is_whole for part in self.parts)


def worked_solution(kata: Kata) -> Source:
    if kata.solution is None:
        raise UsageError(f"A game needs the worked solution of {kata}, which this course lacks.")
    return kata.solution


def has_gap(function: ast.FunctionDef) -> bool:
    """Whether a `raise NotImplementedError` is left, other than under the final `return`."""
    for statement in function.body:
        if any(map(_is_gap, ast.walk(statement))):
            return True
        if isinstance(statement, ast.Return):
            break
    return False


def _is_gap(node: ast.AST) -> bool:
    return isinstance(node, ast.Raise) and ast.unparse(node).startswith("raise NotImplementedError")


def _is_unwritten(function: ast.FunctionDef) -> bool:
    statements = function.body[ast.get_docstring(function) is not None :]
    return bool(statements) and _is_gap(statements[0])  # Nothing below that ever runs.


def _part(kata: Kata, source: Source) -> Part:
    names, functions, bound = FUNCTIONS[kata.name], source.functions, _names_bound(source)
    if not source.nodes:  # Python cannot read it, and the learner needs to hear so.
        return Part(kata, names, (), ())
    unwritten = tuple(
        name
        for name in names
        if name.partition(".")[0] not in bound
        or (name in functions and _is_unwritten(functions[name]))
    )
    written = tuple(name for name in names if name not in unwritten)
    begun = tuple(name for name in written if name in functions and has_gap(functions[name]))
    return Part(kata, written, begun, unwritten)


def _whole_part(kata: Kata, source: Source | None) -> Part:
    """It is the learner's once no `raise NotImplementedError` is left in it."""
    if source and kata.is_started(source) and not any(map(has_gap, source.functions.values())):
        return Part(kata, (kata.name,), (), ())
    return Part(kata, (), (), (kata.name,))


def _names_bound(source: Source) -> set[str]:
    """Every name that the file defines, assigns or imports."""
    names = set()
    for node in source.nodes:
        match node:
            case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
                names.add(name)
            case ast.Name(id=name, ctx=ast.Store()):
                names.add(name)
            case ast.alias(name=name, asname=other):
                names.add(other or name)
    return names


def _lenders(source: Source, course: Course) -> Iterator[str]:
    """Katas from which this file imports a helper of the learner's own, which no stand-in has."""
    others = {kata.name: kata for kata in course if kata.name not in FUNCTIONS}
    for node in source.nodes:
        if isinstance(node, ast.ImportFrom) and (kata := others.get(node.module or "")):
            known = _names_bound(worked_solution(kata)) | {"*"}
            if any(alias.name not in known for alias in node.names):
                yield kata.name
