"""Tips about code that says the same thing more than once."""

import ast
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from katas.pack.course import Kata
from katas.pack.source import Definition, Source
from katas.verdict.data import Tip

WRITTEN_AGAIN = (
    "This looks like kata {0.number:02} written out again. Use that work: "
    "`from {0.name} import {1}`. Then a bug has to be mended in only one place."
)
TABLE = (
    "This lists {:,} answers one by one, so a slip in it would be hard to see. Work each answer "
    "out from the rules in the task."
)
CHAIN = (
    "These {} branches each turn one value into one answer. A dictionary holds such pairs in less "
    "space, and one look-up then does the work of every branch."
)
SAME_BRANCHES = (
    "These {} branches all do the same thing. Make them one branch, with a condition that covers "
    "them all."
)
COPIED = (
    "These lines are a copy of those that start on line {}. Put them in a function, and call it "
    "from both places."
)

LARGE_TABLE = 40
LONG_CHAIN = 6
LONG_COPY = 5  # In lines.
MOST_OF_THEM = 0.7

Collection = ast.Dict | ast.List | ast.Tuple | ast.Set


class Branch(NamedTuple):
    line: int
    test: ast.AST
    body: list[ast.stmt]


def earlier_katas(source: Source, kata: Kata) -> Iterator[Tip]:
    """The course builds on an earlier kata here, but this file has a version of its own.

    It shows in a name, or in the values that the earlier kata is made of, such as its words.
    """
    model, values = kata.solution or kata.starter, _values(source)
    used = {node.id for node in source.nodes if isinstance(node, ast.Name)} - source.defined
    used |= {node.attr for node in source.nodes if isinstance(node, ast.Attribute)}
    for node in (node for node in model.tree.body if isinstance(node, ast.ImportFrom)):
        if (earlier := kata.course.named(node.module or "")) is None:
            continue
        names = [alias.name for alias in node.names]
        for own in (own for own in source.tree.body if isinstance(own, Definition)):
            if own.name in names and own.name not in model.defined:
                yield Tip(own.lineno, WRITTEN_AGAIN.format(earlier, own.name))
        if earlier.solution and not used & {earlier.name, *earlier.starter.defined}:
            telling = _values(earlier.solution).keys() - _values(model).keys()
            shared = telling & values.keys()
            if len(shared) >= max(MOST_OF_THEM * len(telling), 3):
                line = min(values[value] for value in shared)
                yield Tip(line, WRITTEN_AGAIN.format(earlier, names[0]))


def tables_of_answers(source: Source, kata: Kata) -> Iterator[Tip]:
    """A table is fine where the worked solution needs one of about that size."""
    for line, size in _tables(source):
        if kata.solution and all(size > 2 * needed for _, needed in _tables(kata.solution)):
            yield Tip(line, TABLE.format(size))


def chains_of_answers(source: Source, kata: Kata) -> Iterator[Tip]:
    for branches in _chains(source):
        answers = [_text(each.body, source) for each in branches if _is_one_pair(each)]
        if len(set(answers)) >= LONG_CHAIN:
            yield Tip(branches[0].line, CHAIN.format(len(answers)))


def copied_branches(source: Source, kata: Kata) -> Iterator[Tip]:
    """Two one-line branches can be two rules with one answer, so those are left alone."""
    for branches in _chains(source):
        if len({_text(each.body, source) for each in branches if _is_one_pair(each)}) >= LONG_CHAIN:
            continue  # A dictionary is the better advice.
        for text, group in groupby(branches, key=lambda branch: _text(branch.body, source)):
            alike = list(group)
            compares = all(_compares_with_a_value(branch.test) for branch in alike)
            if len(alike) >= (2 if "\n" in text else 3 if compares else 5):
                yield Tip(alike[0].line, SAME_BRANCHES.format(len(alike)))


def copied_lines(source: Source, kata: Kata) -> Iterator[Tip]:
    """The same statements in two functions."""
    seen: dict[str, tuple[str, int]] = {}
    for name, function in source.functions.items():
        body = function.body[1:] if ast.get_docstring(function) else function.body
        for start, first in enumerate(body):
            runs = (_text(body[start : start + n], source) for n in range(1, LONG_COPY + 1))
            if text := next((run for run in runs if run.count("\n") + 1 >= LONG_COPY), None):
                owner, line = seen.setdefault(text, (name, first.lineno))
                if owner != name:
                    yield Tip(first.lineno, COPIED.format(line))


def _values(source: Source) -> dict[object, int]:
    """The first line of each word or number, leaving out sentences, 0 and 1."""
    lines: dict[object, int] = {}
    for node in source.nodes:
        match node:
            case ast.Constant(str() | int() as value) if value not in (0, 1, ""):
                if not (isinstance(value, str) and " " in value):
                    lines[value] = min(node.lineno, lines.get(value, node.lineno))
    return lines


def _tables(source: Source) -> Iterator[tuple[int, int]]:
    """The line and the size of each large value that is written out in full."""
    for node in (each for each in source.nodes if isinstance(each, Collection)):
        if (size := _entries(node)) >= LARGE_TABLE:
            yield node.lineno, size
    for branches in _chains(source):
        if len(branches) >= LARGE_TABLE:
            yield branches[0].line, len(branches)


def _entries(node: ast.expr) -> int:
    parts = node.values if isinstance(node, ast.Dict) else getattr(node, "elts", None)
    return 1 if parts is None else sum(map(_entries, parts))


def _chains(source: Source) -> Iterator[list[Branch]]:
    """The branches of each `match`, `if` with its `elif`s, and row of `if`s that return."""
    for node in source.nodes:
        if isinstance(node, ast.Match):
            yield [Branch(case.pattern.lineno, case.pattern, case.body) for case in node.cases]
        body = getattr(node, "body", None)
        branches: list[Branch] = []
        for statement in body if isinstance(body, list) else ():
            step = [statement]
            while len(step) == 1 and isinstance(each := step[0], ast.If):
                branches.append(Branch(each.lineno, each.test, each.body))
                step = each.orelse
            goes_on = not step and isinstance(branches[-1].body[-1], ast.Return)
            if branches and not goes_on:
                yield branches
                branches = []
        if branches:
            yield branches


def _compares_with_a_value(test: ast.AST) -> bool:
    match test:
        case ast.MatchValue() | ast.Compare(_, [ast.Eq()], [ast.Constant() | ast.Attribute()]):
            return True
    return False


def _is_one_pair(branch: Branch) -> bool:
    match branch.body:
        case [ast.Return(value) | ast.Assign(_, value)]:
            is_plain = isinstance(value, ast.Constant | ast.Attribute)
            return is_plain and _compares_with_a_value(branch.test)
    return False


def _text(statements: list[ast.stmt], source: Source) -> str:
    lines = (line for statement in statements for line in source.text_of(statement).split("\n"))
    return "\n".join(filter(None, map(str.strip, lines)))
