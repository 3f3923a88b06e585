"""Larger edits, whose new code is borrowed from elsewhere in the file or from a worked solution.

The code that mends a fault is very often like some code near by. A solution's variables have other
names than the learner's, so the two are matched by the values that they hold, as Refactory does (Hu
and others, 2019). With no solution, only the learner's own file and simple checks are tried.
"""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, partial
from heapq import nlargest
from itertools import islice, product
from types import FrameType
from typing import Any, NamedTuple

from katas.checking.locating.experiment import Edit, Experiment
from katas.checking.locating.questions import Ask
from katas.checking.locating.sites import (
    Family,
    Scope,
    Site,
    expressions_in,
    names_bound,
    unique,
)
from katas.checking.locating.survey import MOST_STEPS, Observation
from katas.checking.running.meter import variables
from katas.checking.running.runner import Case, Runner
from katas.checking.running.scratch import Scratch
from katas.pack.folder import CodeFolder
from katas.pack.program import Program
from katas.pack.source import Source
from katas.suite.expectations import Raises
from katas.verdict.values import literal, show

CASES_TO_COMPARE = 12
MOST_ALIKE = 6  # Of the borrowed expressions, how many are tried in place of each of the learner's.
MOST_RENAMINGS = 4

Held = dict[tuple[str, str], set[str]]  # The values and types seen, by function and variable.

_NAME = re.compile(
    r"""(?P<text>(?<!f)"[^"]*"|(?<!f)'[^']*')|(?<![\w.])(self\.)?[A-Za-z_]\w*(?![\w=])"""
)


class Pool(NamedTuple):
    """Borrowed code, with the names of the function that it is for."""

    expressions: list[str]
    conditions: list[str]
    statements: list[str]  # Of a line or two.
    blocks: list[str]


def borrowed_edits(experiment: Experiment, observations: list[Observation]) -> list[Family]:
    lender = cache(lambda: _Lender(experiment, observations))
    pool = cache(lambda scope: lender().pool(scope))
    families = [
        Family(4, lambda site: _insertions(site, _lookup_guards(site)), inserts=True),
        Family(4, lambda site: _insertions(site, _sibling_branches(site)), inserts=True),
        Family(4, lambda site: _replacements(site, pool(site.scope))),
        Family(5, lambda site: _insertions(site, pool(site.scope).statements), inserts=True),
        Family(12, lambda site: _further_conditions(site, pool(site.scope))),
        Family(16, lambda site: _insertions(site, _guards(site, pool(site.scope))), inserts=True),
        Family(24, lambda site: _insertions(site, pool(site.scope).blocks), inserts=True),
    ]
    return [family._replace(is_a_guess=True) for family in families]


def _replacements(site: Site, pool: Pool) -> Iterator[Edit]:
    """New code that takes no notice of the learner's result, a helper or a table is left out: it
    does the work again, and so mends the rule wherever the fault is."""
    needed = site.scope.used_once & {n.id for n, _ in site.expressions if isinstance(n, ast.Name)}
    if isinstance(site.node, ast.Return) and isinstance(site.node.value, ast.Name):
        needed.add(site.node.value.id)
    for edit in _borrowed_in_place(site, pool):
        if all(
            name in edit.applied(*site.scope.source.span(site.node)).decode() for name in needed
        ):
            yield edit


def _borrowed_in_place(site: Site, pool: Pool) -> Iterator[Edit]:
    for node, parent in site.expressions:
        if node.lineno == node.end_lineno and type(getattr(node, "ctx", None)) is not ast.Store:
            is_condition = getattr(parent, "test", None) is node
            alike = _most_like(site.text(node), pool.expressions)
            if is_condition:
                yield from site.edits(node, Ask.CONDITION, alike + pool.conditions)
            else:
                is_fixed = isinstance(node, ast.Constant)
                yield from site.edits(node, Ask.FIXED if is_fixed else Ask.EXPRESSION, alike)
    if site.node.lineno == site.node.end_lineno:
        simple = [
            code
            for code in pool.statements
            if "\n" not in code and code.startswith("return") == isinstance(site.node, ast.Return)
        ]
        edits = site.edits(site.node, Ask.STATEMENT, _most_like(site.text(site.node), simple))
        if isinstance(value := getattr(site.node, "value", None), ast.Constant):
            edits = (edit._replace(ask=Ask.FIXED, part=site.text(value)) for edit in edits)
        yield from edits


def _insertions(site: Site, statements: list[str]) -> Iterator[Edit]:
    """Likewise, code that would only overwrite the learner's work, or skip it, is left out."""
    above = site.scope.source.lines[getattr(site.scope.node, "lineno", 0) : site.node.lineno]
    assigned = set(re.findall(rf"(?m)^{site.margin}([\w.]+) = ", "\n".join(above)))
    for code in _without_early_returns(site, statements):
        target, _, value = code.partition(" = ")
        if target not in assigned or target in value or value.isdigit():
            edits = site.insertions(code)
            yield from (e for e in edits if not code.startswith("return") or e.text[0] == "\n")


def _without_early_returns(site: Site, statements: list[str]) -> list[str]:
    is_in_a_loop = isinstance(site.parent, ast.For | ast.While)
    return [code for code in statements if not (is_in_a_loop and code.startswith("return"))]


def _further_conditions(site: Site, pool: Pool) -> Iterator[Edit]:
    for node, parent in site.expressions:
        if getattr(parent, "test", None) is node or isinstance(node, ast.Compare | ast.BoolOp):
            text, others = site.text(node), [*site.scope.variables, *pool.conditions]
            for word in ("and", "or", "and not", "or not"):
                ask = Ask.TOO_WIDE if word.startswith("and") else Ask.TOO_NARROW
                yield from site.edits(node, ask, (f"({text}) {word} ({other})" for other in others))


def _lookup_guards(site: Site) -> list[str]:
    """Checks of what this statement looks up."""
    lookups = [node for node, _ in site.expressions if isinstance(node, ast.Subscript)]
    forms = ("{key} not in {items}", "{key} >= len({items})", "not {items}")
    parts = [{"items": site.text(node.value), "key": site.text(node.slice)} for node in lookups]
    return _answering(site, [form.format(**part) for part in parts for form in forms])


def _sibling_branches(site: Site) -> list[str]:
    """The comparison that this `if` makes with one value, for each value of the failing case."""
    match site.node:
        case ast.If(ast.Compare(left, [ast.Eq()], [ast.Constant()])):
            return _answering(site, [f"{site.text(left)} == {v}" for v in site.scope.case_values])
    return []


def _guards(site: Site, pool: Pool) -> list[str]:
    simple = ("not {}", "{} < 0", "{} < 1", "{} is None", "len({}) < 2")
    names = site.scope.variables
    return _answering(site, [*pool.conditions, *(f.format(n) for n in names for f in simple)])


def _answering(site: Site, tests: list[str]) -> list[str]:
    """For each test, an `if` that would give the failing case its answer."""
    answer = site.scope.case.expected
    ending = f"raise {answer.name}" if isinstance(answer, Raises) else f"return {literal(answer)}"
    return [f"if {test}:\n    {ending}" for test in tests]


def _most_like(text: str, others: list[str]) -> list[str]:
    words = _words(text)

    def likeness(other: str) -> float:
        return len(words & _words(other)) / len(words | _words(other))

    # Code with nothing in common could do the learner's work again, wherever the fault is.
    return nlargest(MOST_ALIKE, (o for o in others if o != text and likeness(o)), key=likeness)


@cache
def _words(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w+|[^\w\s()]+", text.replace("'", '"')) or [""])


class _Lender:
    def __init__(self, experiment: Experiment, observations: list[Observation]) -> None:
        shown, kata = observations[0], experiment.runner.program.kata
        alike = [seen for seen in observations[1:] if not seen.lines.isdisjoint(shown.lines)]
        cases = [seen.case for seen in [shown, *alike[:: len(alike) // CASES_TO_COMPARE + 1]]]
        experiment.start_again()
        self._theirs = _values_held(experiment, cases)
        self._solution, self._worked = kata.solution, Held()
        if kata.solution:
            folder = CodeFolder(kata.solution.path.parent, {kata.name: kata.solution.content})
            program = Program(folder, kata)
            worked = Experiment(Runner(program, scratch=Scratch(program)))
            with worked.active(shown.case):
                worked.run(shown.case, MOST_STEPS)
                self._worked = _values_held(worked, cases)
            experiment.work += worked.work

    def pool(self, scope: Scope) -> Pool:
        pool = Pool([], [], [], [])
        lenders = [(scope.source, self._theirs)]
        lenders = [(self._solution, self._worked), *lenders] if self._solution else lenders
        for source, held in lenders:
            for name, function in _related(source, scope, everything=held is self._theirs):
                rename = _Renamer(
                    source,
                    function,
                    {v: s for (f, v), s in held.items() if f == name},
                    scope,
                    {v: s for (f, v), s in self._theirs.items() if f == scope.name},
                )
                _lend(function, rename, pool)
        pool.statements.sort(key=lambda code: "\n" in code)
        return Pool(*map(unique, pool))


class _Renamer:
    """Rewrites one function's code with another's variables, in the few likeliest ways."""

    def __init__(
        self,
        source: Source,
        function: ast.AST,
        held: dict[str, set[str]],
        scope: Scope,
        theirs: dict[str, set[str]],
    ) -> None:
        self._scope = scope
        self._options: dict[str, list[str]] = {}
        names = Scope(source, scope.name, function, scope.case, "").variables
        for name in unique([*names, *held]) if function is not scope.node else ():

            def likeness(other: str, name: str = name) -> float:
                ours, others = held.get(name, set()), theirs.get(other, set())
                shared = len(ours & others) / len(ours | others | {""})
                return shared + 0.3 * (name.replace("._", ".") == other.replace("._", "."))

            self._options[name] = [
                o for o in nlargest(2, scope.variables, key=likeness) if likeness(o)
            ]
        for statement in source.tree.body:  # A name that the learner's file lacks is spelled out.
            for name in set(names_bound(statement)) - scope.known:
                if isinstance(statement, ast.ImportFrom):
                    module = f"__import__({statement.module!r}, fromlist=['_'])"
                    self._options.setdefault(name, [f"{module}.{name}"])
                elif isinstance(statement, ast.Assign) and type(statement.value) is ast.Constant:
                    self._options.setdefault(name, [f"({ast.unparse(statement.value)})"])

    def __call__(self, node: ast.AST) -> Iterator[str]:
        text = ast.unparse(node)
        made = {
            n.id
            for c in ast.walk(node)
            if isinstance(c, ast.comprehension | ast.For)
            for n in ast.walk(c.target)
            if isinstance(n, ast.Name)
        }
        used = unique(m[0] for m in _NAME.finditer(text) if m[0] in self._options.keys() - made)
        for choice in islice(product(*(self._options[name] for name in used)), MOST_RENAMINGS):
            yield _renamed(text, dict(zip(used, choice, strict=True)))


def _renamed(code: str, names: dict[str, str]) -> str:
    return _NAME.sub(lambda match: names.get(match[0], match[0]), code)


def _lend(function: ast.AST, rename: _Renamer, pool: Pool) -> None:
    for node in ast.walk(function):
        for decorator in getattr(node, "decorator_list", ()):
            pool.expressions.append(ast.unparse(decorator))
        if not isinstance(node, ast.stmt) or isinstance(node, ast.FunctionDef | ast.ClassDef):
            continue
        for part, parent in expressions_in(node):
            if not isinstance(part, ast.Name | ast.Slice | ast.Starred):
                pool.expressions.extend(rename(part))
            if getattr(parent, "test", None) is part or isinstance(parent, ast.BoolOp):
                pool.conditions.extend(rename(part))
        if not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)):
            for code in rename(ast.If(node.test, node.body, []) if type(node) is ast.If else node):
                (pool.blocks if code.count("\n") > 1 else pool.statements).append(code)


def _related(source: Source, scope: Scope, *, everything: bool) -> Iterator[tuple[str, ast.AST]]:
    """The function of the same name and those that it calls, or with no such function, all."""
    functions = source.functions
    if not isinstance(scope.node, ast.FunctionDef):
        yield from (("", n) for n in source.tree.body if not isinstance(n, ast.FunctionDef))
    elif scope.name in functions:
        called = set(re.findall(r"(\w+)\(", source.text_of(functions[scope.name])))
        yield scope.name, functions[scope.name]
        yield from ((n, f) for n, f in functions.items() if f.name in called and n != scope.name)
    else:
        yield from functions.items()


def _values_held(experiment: Experiment, cases: list[Case]) -> Held:
    held: Held = defaultdict(set)
    files = {str(unit.source.path) for unit in experiment.units}
    returns: dict[str, int] = defaultdict(int)

    def note(number: int, frame: FrameType, event: str, value: Any) -> None:
        name = frame.f_code.co_qualname.replace(".<locals>", "")
        if event == "return" and frame.f_code.co_filename in files and returns[name] < 2:
            returns[name] += 1
            for variable, each in variables(frame).items():
                held[name, variable] |= {type(each).__name__, f"{number} {show(each)}"}

    for number, case in enumerate(cases):
        returns.clear()
        experiment.run(case, MOST_STEPS, partial(note, number))
    return held
