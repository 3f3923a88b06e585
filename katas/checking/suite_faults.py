"""Tests that would hold without checking anything, as far as their text shows that."""

import ast
from collections.abc import Iterable, Iterator

from katas.pack.source import Source

RETURNS = "`{}` returns a value, and pytest never looks at it. Write `assert` in place of `return`."
REPEATED = "There is a `{}` on line {} already, and this one replaces it. Give it another name."
NOT_COLLECTED = (
    "pytest does not run `{}`. A test's name starts with `test_`, and its class's `Test`."
)
NO_ASSERT = "This line compares, and nothing looks at the answer. Put `assert` in front."
ALWAYS_TRUE = "This `assert` is given a tuple, which always counts as true. Take out the brackets."


def faults_in(tests: Source, collected: Iterable[str]) -> list[tuple[int, str]]:
    """Each line at fault, with a sentence. `collected` names the tests that pytest found."""
    names = {name.partition("[")[0].rpartition("::")[2] for name in collected}
    faults = [
        (again.lineno, REPEATED.format(again.name, first.lineno))
        for first, again in tests.redefinitions()
    ]
    for function in tests.nodes_of(ast.FunctionDef):
        if function.name in names:
            faults += _in_a_test(function, function.name)
        elif any("rule(" in ast.unparse(mark) for mark in function.decorator_list):
            faults.append((function.lineno, NOT_COLLECTED.format(function.name)))
    return sorted(faults)


def _in_a_test(node: ast.AST, name: str) -> Iterator[tuple[int, str]]:
    for inner in ast.iter_child_nodes(node):
        match inner:
            case ast.Return(value) if value and ast.unparse(value) != "None":
                yield inner.lineno, RETURNS.format(name)
            case ast.Expr(ast.Compare()):
                yield inner.lineno, NO_ASSERT
            case ast.Assert(ast.Tuple([_, *_])):
                yield inner.lineno, ALWAYS_TRUE
            case ast.With(items) if "aises" in ast.unparse(items[0]):
                pass  # A line there is run for the error that it raises.
            case ast.stmt() if not isinstance(inner, ast.FunctionDef | ast.ClassDef):
                yield from _in_a_test(inner, name)
