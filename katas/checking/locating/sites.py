"""The sites at which edits are tried: the statements that the failing case depends on."""

import ast
import builtins
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from katas.checking.describing.shown import Shown
from katas.checking.locating.experiment import Edit, Experiment, Unit
from katas.checking.locating.questions import Ask
from katas.checking.locating.survey import Line
from katas.pack.source import Definition, Source, first_line
from katas.verdict.values import show

NO_EDITS = (ast.Import, ast.ImportFrom, ast.Global, ast.Nonlocal)


@dataclass(frozen=True, eq=False)
class Scope:
    """A function, or else a class or a module, and what an edit inside it may use."""

    source: Source
    name: str  # Such as `Shoe.draw`.
    node: ast.AST
    case: Shown
    task: str

    @cached_property
    def has_steps(self) -> bool:
        """Whether it is a function, or a program whose work is outside any."""
        is_a_program = isinstance(self.node, ast.Module) and self.case.is_a_program
        return is_a_program or isinstance(self.node, ast.FunctionDef)

    @cached_property
    def variables(self) -> list[str]:
        """Its own names, and the attributes that its class gives to `self`."""
        if not self.has_steps:
            return []
        body = self.node.body if isinstance(self.node, ast.Module) else None
        tops = [n for n in body if not isinstance(n, Definition)] if body else [self.node]
        nodes = [node for top in tops for node in ast.walk(top)]
        names = [node.arg for node in nodes if isinstance(node, ast.arg)]
        names += [n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)]
        names += [node.name for node in nodes[1:] if isinstance(node, ast.FunctionDef)]
        if "self" in names and (owner := self.source.definition(self.name.partition(".")[0])):
            names += re.findall(r"\bself\.\w+\b(?!\()", self.source.text_of(owner))
        return unique(names)

    @cached_property
    def members(self) -> list[str]:
        """The methods, properties and fields of the class that this is a method of."""
        owner = self.source.definition(self.name.partition(".")[0])
        body = owner.body if isinstance(owner, ast.ClassDef) else []
        return [name for member in body for name in names_bound(member)]

    @cached_property
    def globals(self) -> list[str]:
        return unique(name for node in self.source.tree.body for name in names_bound(node))

    @cached_property
    def known(self) -> set[str]:
        return {*self.variables, *self.globals, *vars(builtins)}

    @cached_property
    def used_once(self) -> set[str]:
        """The names that the file gives a value, and then reads in only one place."""
        source = self.source
        names = [node for node in ast.walk(self.node) if isinstance(node, ast.Name)]
        given = {name for node in source.nodes_of(ast.Assign) for name in names_bound(node)}
        own = {name.id for name in names if isinstance(name.ctx, ast.Store)}
        scoped = names + [
            n for n in source.nodes_of(ast.Name) if n.id not in own and n not in names
        ]
        reads = Counter(name.id for name in scoped if isinstance(name.ctx, ast.Load))
        return {name for name in {*source.functions, *given} if reads[name] == 1}

    @cached_property
    def attributes(self) -> list[str]:
        nodes = self.source.nodes
        names = [node.attr for node in nodes if isinstance(node, ast.Attribute)]
        members = (each for node in nodes if isinstance(node, ast.ClassDef) for each in node.body)
        names += (name for member in members for name in names_bound(member))
        names += re.findall(r"[\w)\]]\.([A-Za-z_]\w*)", self.task)
        return unique(names + re.findall(r"""["']([a-z_]+)["']\]""", self.source.text))

    @cached_property
    def numbers(self) -> list[str]:
        """Those of the file and the case, and then those that the task mentions."""
        return unique(re.findall(r"\b\d{1,4}\b", self._texts))

    @cached_property
    def strings(self) -> list[str]:
        found = re.findall(r""""([^"\n\\]{0,24})"|'([^'\n\\]{0,24})'""", self._texts)
        return unique(repr(one or other) for one, other in found)

    @cached_property
    def case_values(self) -> list[str]:
        """The first few texts and numbers that the failing case passes in."""
        return unique(re.findall(r'"[^"]{1,24}"|\b\d+\b', self.case.arguments))[:6]

    @property
    def _texts(self) -> str:
        case = f"{self.case.arguments} {show(self.case.expected)}"
        return "\n".join([self.source.text, case[:500], self.task])


@dataclass(frozen=True, eq=False)
class Site:
    """A statement, in the `block` of statements that is one part of its `parent`."""

    unit: Unit
    scope: Scope
    node: ast.stmt
    parent: ast.AST
    block: list[ast.stmt]
    is_given: bool  # The starter has this very line.

    @property
    def margin(self) -> str:
        return self.scope.source.margin(self.node.lineno)

    @property
    def is_elif(self) -> bool:
        return self.text(self.node).startswith("elif")

    @cached_property
    def expressions(self) -> list[tuple[ast.expr, ast.AST]]:
        """Each expression with its parent, apart from those of any statement inside this one."""
        return list(expressions_in(self.node))

    def text(self, node: ast.AST) -> str:
        return self.scope.source.text_of(node)

    def edits(self, node: ast.AST, ask: Ask, texts: Iterable[str]) -> Iterator[Edit]:
        """Each of these texts in place of a node."""
        (start, end), old = self.scope.source.span(node), self.text(node)
        line = node.right.lineno if isinstance(node, ast.BinOp) else getattr(node, "lineno", 0)
        part = " ".join(old.split()[: 1 if isinstance(node, ast.stmt) else None])
        for text in texts:
            new = f"({text})" if isinstance(node, ast.expr) else text
            yield Edit(self.unit, start, end, new, line, ask, part)

    def is_near(self, other: "Site", edit: Edit) -> bool:
        """Whether this is beside or around the other, or gives a value that its edit uses."""
        if isinstance(self.node, ast.Assign) and self.scope is other.scope:
            used = re.findall(r"\w+", f"{edit.text} {edit.part}")
            if self.node.lineno <= edit.line and not set(names_bound(self.node)).isdisjoint(used):
                return True
        if self.block is other.block:
            return abs(self.block.index(self.node) - self.block.index(other.node)) <= 1
        return self.node is other.parent

    def insertions(self, code: str) -> Iterator[Edit]:
        """New statements before this one, and after it if its block ends here."""
        node, (start, end) = self.node, self.scope.source.span(self.node)
        text, (ask, part) = code.replace("\n", f"\n{self.margin}"), _what_is_missing(code)
        if code.startswith("if ") or not self.is_elif:
            before = f"{'el' * self.is_elif}{text}\n{self.margin}"
            above = self.block[self.block.index(node) - 1] if node is not self.block[0] else None
            where = f"after the {named(above)}" if is_a_loop(above) else "before this line"
            if ask is Ask.MISSING_RETURN and isinstance(node, ast.Return) and node.value:
                is_fixed = isinstance(node.value, ast.Constant)  # The new line takes its place.
                ask, part = Ask.FIXED if is_fixed else Ask.EXPRESSION, self.text(node.value)
            yield Edit(self.unit, start, start, before, node.lineno, ask, part, where, code)
        if node is self.block[-1] and not isinstance(node, ast.Return | ast.Raise):
            line, after = node.end_lineno or node.lineno, f"\n{self.margin}{text}"
            where = f"after the {named(node)}" if hasattr(node, "body") else "after this line"
            yield Edit(self.unit, end, end, after, line, ask, part, where, code)


def _what_is_missing(code: str) -> tuple[Ask, str]:
    if changed := re.match(r"([\w.]+) [-+]?= ", code):
        return Ask.MISSING_VALUE, changed[1]
    kinds = {"if": Ask.MISSING_CASE, "return": Ask.MISSING_RETURN}
    return kinds.get(code.partition(" ")[0], Ask.MISSING_STEP), ""


def is_a_loop(node: ast.AST | None) -> bool:
    return isinstance(node, ast.For | ast.While)


def named(node: Any) -> str:
    """A statement that has a block, as a sentence speaks of it."""
    word = "loop" if is_a_loop(node) else f"`{type(node).__name__.lower()}`"
    return f"{word} on line {node.lineno}"


Edits = Callable[[Site], Iterable[Edit]]


class Family(NamedTuple):
    """One kind of edit. The larger its `size`, the less likely each edit is to be the mend."""

    size: int
    edits: Edits
    inserts: bool = False
    is_a_guess: bool = False  # Such new code can mend the rule some way from the fault.

    def suits(self, site: Site) -> bool:
        return site.scope.has_steps if self.inserts else not site.is_given


def sites_in(experiment: Experiment, scores: dict[Line, float], case: Shown) -> dict[Site, float]:
    """The statements that ran and the definitions that they use, each with its rank from 0."""
    kata = experiment.runner.program.kata
    given = set(kata.starter.text.splitlines())
    ranked: list[tuple[float, Site]] = []
    waiting: list[Site] = []
    for unit in experiment.units:
        source = unit.source
        scope = Scope(source, "", source.tree, case, kata.task_text)
        for site in _sites(unit, scope, source.tree, [unit.node], given):
            lines = {site.node.lineno, *(node.lineno for node, _ in site.expressions)}
            ran = [scores[key] for line in lines if (key := (str(source.path), line)) in scores]
            if ran and site.scope.has_steps and not isinstance(site.node, Definition):
                ranked.append((max(ran), site))
            else:
                waiting.append(site)

    # No case runs a constant, a class's fields or the line that begins a function.
    functions = {site.scope.node: score for score, site in sorted(ranked, key=lambda p: p[0])}
    ranked += [(functions[site.node], site) for site in waiting if site.node in functions]
    waiting = [site for site in waiting if not isinstance(site.scope.node, ast.FunctionDef)]
    waiting = [site for site in waiting if not isinstance(site.node, ast.FunctionDef)]
    users = [(score, site.text(site.node)) for score, site in ranked] + [(0, case.source)]
    for score, text in users:  # The list grows, since one constant may be made from another.
        words = set(re.findall(r"\w+", text))
        for site in [
            s for s in waiting if words & {*names_bound(s.unit.node), *names_bound(s.node)}
        ]:
            waiting.remove(site)
            ranked.append((score, site))
            users.append((score, site.text(site.node)))
    counts = Counter(score for score, _ in ranked)
    return {
        site: sum(n for other, n in counts.items() if other > score) + (counts[score] - 1) / 2
        for score, site in ranked
    }


def _sites(
    unit: Unit, scope: Scope, parent: ast.AST, block: list[ast.stmt], given: set[str]
) -> Iterator[Site]:
    for node in block:
        is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
        if is_docstring or isinstance(node, NO_EDITS):
            continue
        last = node.lineno if hasattr(node, "body") else node.end_lineno
        is_given = given.issuperset(scope.source.lines[first_line(node) - 1 : last])
        yield Site(unit, scope, node, parent, block, is_given)
        inner = scope
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            name = f"{scope.name}.{node.name}".lstrip(".")
            inner = Scope(scope.source, name, node, scope.case, scope.task)
        for part in [node, *getattr(node, "handlers", []), *getattr(node, "cases", [])]:
            for field in ("body", "orelse", "finalbody"):
                yield from _sites(unit, inner, node, getattr(part, field, []), given)


def expressions_in(node: ast.AST) -> Iterator[tuple[ast.expr, ast.AST]]:
    """Hints of types and the wording of errors are left out, since no rule looks at them."""
    for field, value in ast.iter_fields(node):
        for child in value if isinstance(value, list) else [value]:
            if field in ("annotation", "returns") or not isinstance(child, ast.AST):
                continue
            if isinstance(node, ast.Raise) and isinstance(child, ast.Call):
                yield child.func, child
            elif not isinstance(child, ast.stmt):
                if isinstance(child, ast.expr) and not isinstance(node, ast.JoinedStr):
                    yield child, node
                yield from expressions_in(child)


def names_bound(statement: ast.stmt) -> list[str]:
    match statement:
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
            return [name]
        case ast.Import(names=aliases) | ast.ImportFrom(names=aliases):
            return [alias.asname or alias.name for alias in aliases]
    names = (node for node in ast.walk(statement) if isinstance(node, ast.Name))
    return [name.id for name in names if isinstance(name.ctx, ast.Store)]


def unique(texts: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(texts))
