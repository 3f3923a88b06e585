"""The `>>>` examples in a starter's docstrings, as tests of the learner's module."""

import ast
import doctest
from collections.abc import Callable, Iterator
from importlib import import_module

import pytest

from katas.pack.course import Kata
from katas.suite.expectations import DoctestError


def doctests_of(kata: Kata) -> Iterator[tuple[str, Callable[[], None]]]:
    """A test for each docstring. It belongs to its function's task."""
    starter = kata.starter
    classes = {node.name: node for node in starter.nodes_of(ast.ClassDef)}
    for name, node in ({kata.name: starter.tree} | classes | starter.functions).items():
        if examples := doctest.DocTestParser().get_examples(ast.get_docstring(node) or ""):
            test = pytest.mark.rule(task=kata.task_of(name) or 1)(_test_of(examples, kata.name))
            yield f"test_the_examples_of_{name.replace('.', '_')}", test


def _test_of(examples: list[doctest.Example], module: str) -> Callable[[], None]:
    def test() -> None:
        names = dict(vars(import_module(module)))
        runner = doctest.DebugRunner(verbose=False, optionflags=doctest.ELLIPSIS)
        try:
            runner.run(doctest.DocTest(examples, names, module, None, None, None))
        except doctest.DocTestFailure as failure:
            shown = examples[: examples.index(failure.example) + 1]
            lines = [each.source for each in shown if not each.want or each is shown[-1]]
            raise DoctestError("".join(lines), failure.got, failure.example.want) from None
        except doctest.UnexpectedException as failure:
            raise failure.exc_info[1] from None

    return test
