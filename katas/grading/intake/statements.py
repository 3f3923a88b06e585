"""The statements of a notebook, and which of them some definitions need in order to work.

Nothing is run to find out. A statement is needed if it gives a value to a name that a needed
statement reads, or changes that value. The rest only try the code out.
"""

import ast
import builtins
import symtable
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from textwrap import indent

from katas.files.archive_reading import RefusedError
from katas.grading.intake.source_files import Cell
from katas.pack.source import Definition, first_line

MOST_STATEMENTS = 2_000
INTERACTIVE = {"input", "exit", "quit", "get_ipython"}


@dataclass(eq=False)
class Statement:
    """One statement at the top of a cell, and what it does with the notebook's names."""

    cell: Cell
    node: ast.stmt
    line: int
    text: str
    binds: set[str] = field(default_factory=set)
    reads: set[str] = field(default_factory=set)  # As it runs.
    uses: set[str] = field(default_factory=set)  # Within its functions, whenever they are called.
    sets: set[str] = field(default_factory=set)  # The same, by `global`.

    @property
    def is_import(self) -> bool:
        return isinstance(self.node, ast.Import | ast.ImportFrom)

    @property
    def cannot_fail(self) -> bool:
        """Then whatever its names meant before it does not matter."""
        is_plain_value = isinstance(self.node, ast.Assign) and not self.reads
        return is_plain_value or isinstance(self.node, Definition)

    @property
    def guarded(self) -> str:
        """Its text in a `try`, since an error in one cell does not undo the others."""
        if '"""' in self.text or "'''" in self.text:  # Indenting would change such a string.
            handler = ast.ExceptHandler(ast.Name("(Exception, SystemExit)"), None, [ast.Pass()])
            return ast.unparse(ast.Try([self.node], [handler], [], []))
        return f"try:\n{indent(self.text, '    ')}\nexcept (Exception, SystemExit):\n    pass"


def statements_in(cells: Iterable[Cell]) -> list[Statement]:
    """Those that can run with nobody at the keyboard, in the notebook's order."""
    nodes = [(cell, node) for cell in cells if cell.source.nodes for node in cell.source.tree.body]
    if len(nodes) > MOST_STATEMENTS:
        raise RefusedError(f"has more than the limit of {MOST_STATEMENTS:,} statements")
    found = []
    for cell, node in nodes:
        with suppress(SyntaxError, RecursionError):
            found += [each for each in _read(cell, node) if not _is_interactive(each)]
    return found


def needed_for(
    wanted: Collection[str], statements: list[Statement], given: Collection[str] = ()
) -> list[Statement]:
    """The statements that the `wanted` names need, if the `given` ones come from elsewhere."""
    end, imported = len(statements), {n for s in statements if s.is_import for n in s.binds}
    helpers = {n: s for s in statements if isinstance(s.node, Definition) for n in s.binds}
    helpers = {name: each for name, each in helpers.items() if name not in wanted}
    touching: dict[str, list[int]] = defaultdict(list)
    for place, each in enumerate(statements):
        for name in each.binds | (set(_changed_by(each.node, helpers)) - imported):
            touching[name].append(place)

    needed: set[int] = set()
    waiting = [(name, end) for name in wanted]  # Each with the place at which it is read.
    while waiting:
        name, read_at = waiting.pop()
        for place in reversed([] if name in given else touching[name]):
            each = statements[place]
            if place >= read_at:
                continue
            if place not in needed:
                needed.add(place)
                waiting += [(other, place) for other in each.reads]
                # A later trial's `sum = 0` is not what a function above it means by `sum`.
                for other in each.uses:
                    is_pythons = hasattr(builtins, other) and other not in {*helpers, *imported}
                    waiting.append((other, place if is_pythons else end))
            if name in each.binds and each.cannot_fail:
                break
    return [statements[place] for place in sorted(needed)]


def _read(cell: Cell, node: ast.stmt) -> Iterator[Statement]:
    line = first_line(node)
    if isinstance(node, ast.Import):  # A library that is missing must not take the next with it.
        texts = [ast.unparse(ast.Import([alias])) for alias in node.names]
    elif isinstance(node, Definition):
        texts = ["\n".join(cell.source.lines[line - 1 : node.end_lineno])]
    else:
        texts = [cell.source.text_of(node)]
    for text in texts:
        each = Statement(cell, node, cell.lines_above + line, text)
        top = symtable.symtable(text, "", "exec")
        each.binds = {s.get_name() for s in top.get_symbols() if s.is_assigned() or s.is_imported()}
        each.reads = {s.get_name() for s in top.get_symbols() if s.is_referenced()}
        for inner in ast.walk(node) if not isinstance(node, Definition) else ():
            if isinstance(inner, ast.For | ast.comprehension):
                each.reads -= _names_in(inner.target)
            elif isinstance(inner, ast.AugAssign):
                each.reads |= _names_in(inner.target)
        scopes = top.get_children()
        for scope in scopes:  # The list grows.
            scopes += scope.get_children()
            for symbol in filter(symtable.Symbol.is_global, scope.get_symbols()):
                each.uses.add(symbol.get_name())
                if symbol.is_assigned():
                    each.sets.add(symbol.get_name())
        yield each


def _is_interactive(each: Statement) -> bool:
    match each.node:
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
            return False
        case ast.Assign([ast.Name(name)], ast.Call(ast.Name(called))) if name == called:
            return True  # As in `is_bust = is_bust(hand)`, which would replace the function.
    _ = Cell(each.text).source.code  # Only Jupyter allows `await` outside a function.
    return not INTERACTIVE.isdisjoint(each.reads | each.uses)


def _changed_by(statement: ast.stmt, helpers: dict[str, Statement]) -> Iterator[str]:
    """The names whose values it may change in place, as `VALUES["ace"] = 11` does."""
    calls = list(getattr(statement, "decorator_list", ()))
    for node in () if isinstance(statement, Definition) else ast.walk(statement):
        match node:
            case ast.Subscript() | ast.Attribute() if not isinstance(node.ctx, ast.Load):
                yield from _names_in(node.value)
            case ast.Expr(ast.Call() as call):
                calls.append(call)
    for call in calls:
        match getattr(call, "func", call):
            case ast.Attribute(owner):
                yield from _names_in(owner)
            case ast.Name(name) if name in helpers:
                helper = helpers[name]
                body = getattr(helper.node, "body", [])
                changed = {name for each in body for name in _changed_by(each, {})}
                yield from helper.sets | (changed & helper.uses)
                if changed - helper.uses:  # Those may be its parameters.
                    yield from _names_in(call) - helpers.keys()


def _names_in(node: ast.AST) -> set[str]:
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}
