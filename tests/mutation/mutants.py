"""The mutants of a file, made with mutmut's operators.

mutmut's own runner leaves out module-level code and decorated functions, which here hold rules
of the game, so its operators are applied to the whole tree.
"""

from collections import Counter
from typing import NamedTuple

import libcst as cst
from mutmut.mutation.mutators import mutation_operators


class Mutant(NamedTuple):
    name: str  # Where it is and what it changes, without line numbers, which move.
    code: str


class _Finder(cst.CSTVisitor):
    def __init__(self):
        self.changes = []
        self._scope = []

    def on_visit(self, node):
        # Types and docstrings do not run, and no task promises an error's wording.
        if isinstance(node, cst.Annotation | cst.Raise) or _is_docstring(node):
            return False
        if isinstance(node, cst.FunctionDef | cst.ClassDef):
            self._scope.append(node.name.value)
        where = ".".join(self._scope) or "module"
        for kind, _, operator in mutation_operators:
            if isinstance(node, kind):
                self.changes += [(where, node, new) for new in operator(node)]
        if isinstance(node, cst.If):  # So that a check which does nothing but raise is tested.
            self.changes.append((where, node.test, cst.Name("False")))
        return True

    def on_leave(self, node):
        if isinstance(node, cst.FunctionDef | cst.ClassDef):
            self._scope.pop()


def _is_docstring(node):
    return isinstance(node, cst.Expr) and isinstance(node.value, cst.SimpleString)


def mutants(source):
    module = cst.parse_module(source)
    pieces = [module.code_for_node(statement) for statement in module.body]
    seen, codes = Counter(), set()
    for index, statement in enumerate(module.body):
        statement.visit(finder := _Finder())
        for where, old, new in finder.changes:
            piece = module.code_for_node(statement.deep_replace(old, new))
            code = "".join([*pieces[:index], piece, *pieces[index + 1 :]])
            if piece != pieces[index] and code not in codes:
                codes.add(code)
                name = f"{where}: {_first_difference(pieces[index], piece)}"
                seen[name] += 1
                yield Mutant(name if seen[name] == 1 else f"{name} ({seen[name]})", code)


def _first_difference(source, code):
    before, after = source.splitlines(), code.splitlines()
    old, new = next(pair for pair in zip(before, [*after, ""], strict=False) if pair[0] != pair[1])
    if len(after) < len(before):
        return f"{old.strip()} => removed"
    return f"{old.strip()} => {new.strip()}"
