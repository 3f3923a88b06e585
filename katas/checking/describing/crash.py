"""The moment of an error in the learner's code: the operation that failed, and its values."""

import ast
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, pairwise
from traceback import walk_tb
from types import FrameType, TracebackType
from typing import NamedTuple

from katas.checking.describing.kinds import UNKNOWN, peek, said
from katas.pack.source import Source

# These change a list or a set where it is, and return None.
CHANGERS = {"append", "extend", "insert", "remove", "sort", "reverse", "shuffle", "clear", "add"}


class Diagnosis(NamedTuple):
    """`topic` names the kind of fault. With a `line`, the fault is certain to be on it."""

    topic: str
    says: str
    line: int | None = None


def check_inside(loop: ast.For | ast.While) -> str:
    """A sentence for a loop that ran no times, if the check that is meant for that is in it."""
    if not isinstance(loop, ast.For):
        return ""
    own, items = names_in(loop.target), names_in(loop.iter) - {"range", "len", "enumerate"}
    for check in (node for node in ast.walk(loop) if isinstance(node, ast.If)):
        if (asked := names_in(check.test) - {"len", "list", "tuple"}) and asked <= items - own:
            return (
                f" The check on line {check.lineno} is inside the loop, so it did not run either."
            )
    return ""


def looped_over(loop: ast.For) -> ast.expr:
    match loop.iter:
        case ast.Call(ast.Name("enumerate"), [items, *_]):
            return items
    return loop.iter


def names_in(node: ast.AST) -> set[str]:
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}


@dataclass(frozen=True)
class Crash:
    """`step` is the learner's part of the traceback that is to be explained."""

    error: BaseException
    step: TracebackType
    source: Source

    @property
    def frame(self) -> FrameType:
        return self.step.tb_frame

    @property
    def line(self) -> int:
        return self.step.tb_lineno

    @cached_property
    def statement(self) -> ast.stmt | None:
        return self.source.statement_at(self.line)

    @cached_property
    def operation(self) -> ast.AST | None:
        """The expression that failed, by Python's own record of it, or else its statement."""
        where = next(islice(self.frame.f_code.co_positions(), self.step.tb_lasti // 2, None))
        expressions = self.source.nodes_of(ast.expr)
        ending = (n for n in expressions if (n.end_lineno, n.end_col_offset) == where[1::2])
        return next((n for n in ending if n.col_offset == where[2]), self.statement)

    @cached_property
    def scope(self) -> ast.AST:
        """The function that the line is in, or else the file."""
        functions = self.source.nodes_of(ast.FunctionDef)
        around = [f for f in functions if f.lineno <= self.line <= f.end_lineno]
        return around[-1] if around else self.source.tree

    def text(self, node: ast.AST) -> str:
        text = self.source.text_of(node)
        return text if len(text) <= 40 and "\n" not in text else f"{text[:36].split()[0]} ..."

    def value(self, node: ast.expr) -> object:
        if isinstance(node, ast.Call) and getattr(node.func, "attr", "") in CHANGERS:
            return None
        return peek(node, self.frame)

    def said(self, node: ast.expr) -> str:
        return said(self.text(node), self.value(node))

    def operands(self) -> list[ast.expr]:
        """Those of the operation that have a known value, and then the others on its line."""
        found: list[ast.AST] = []
        for node in filter(None, (self.operation, self.statement)):
            waiting = [node]
            for each in waiting:
                waiting += (n for n in ast.iter_child_nodes(each) if not isinstance(n, ast.stmt))
            found += waiting[1:]
        read = (n for n in found if not isinstance(getattr(n, "ctx", None), ast.Store))
        return [n for n in read if isinstance(n, ast.expr) and self.value(n) is not UNKNOWN]

    def bindings(self, name: str, scope: ast.AST | None = None) -> list[ast.stmt]:
        """The statements that give a variable of this function a value, in order."""
        names = (
            n for n in ast.walk(scope or self.scope) if isinstance(n, ast.Name | ast.Attribute)
        )
        lines = {n.lineno for n in names if type(n.ctx) is ast.Store and ast.unparse(n) == name}
        return list(filter(None, map(self.source.statement_at, sorted(lines))))

    def origin(self, node: ast.expr) -> str:
        """A sentence on where a variable got its value, if only one place can have given it."""
        name = self.text(node)
        is_a_parameter = any(getattr(n, "arg", None) == name for n in ast.walk(self.scope))
        match self.bindings(name):
            case [ast.For(iter=ast.Call(ast.Name("range"))) as loop]:
                return f"The loop on line {loop.lineno} gives `{name}` each position, not an item."
            case [ast.For(target=ast.Name()) as loop] if loop.lineno != self.line:
                items = self.text(loop.iter)
                return f"The loop on line {loop.lineno} gives `{name}` each item of `{items}`."
            case [ast.Assign(value=ast.Call(ast.Name("input")))]:
                return f"`{name}` came from `input`, which always gives text."
            case [ast.Assign() as given] if given.lineno != self.line and not is_a_parameter:
                return f"`{name}` got that value on line {given.lineno}."
        return self._caller_of(node)

    def _caller_of(self, node: ast.expr) -> str:
        """Where a parameter that the value is made from was given, if by the learner's own call."""
        code, steps = self.frame.f_code, pairwise(walk_tb(self.error.__traceback__))
        caller, line = next((one for one, (frame, _) in steps if frame is self.frame), (None, 0))
        if caller and caller.f_code.co_filename == code.co_filename and line != self.line:
            for name in sorted(names_in(node)):
                is_given = name in code.co_varnames[: code.co_argcount] and name != "self"
                if is_given and not self.bindings(name):
                    return f"`{name}` came from the call of `{code.co_name}` on line {line}."
        return ""
