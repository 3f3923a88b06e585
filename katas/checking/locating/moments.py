"""One run of a case, as the moments in it: each line that was about to run, and its values."""

import ast
from dataclasses import dataclass
from functools import cache
from types import FrameType
from typing import Any

from katas.checking.describing.kinds import UNKNOWN, peek
from katas.checking.locating.experiment import Experiment
from katas.checking.running.meter import outer_variables, variables
from katas.checking.running.runner import Case, copied
from katas.pack.source import Source

MOST_ITEMS_KEPT = 60
MOST_MOMENTS = 1_500
BLOCKS = ast.stmt | ast.ExceptHandler | ast.match_case
RESULT = "return"  # The key of what a call returned, among its last moment's values.


@dataclass(frozen=True, eq=False)
class Moment:
    """`values` has the variables, and by their text, what the line compares or loops over."""

    line: int
    call: int  # Each call of a function has a number of its own.
    values: dict[str, object]
    statement: ast.stmt | None

    def value_of(self, node: ast.expr) -> Any:
        return self.values.get(ast.unparse(node), UNKNOWN)

    @property
    def is_return(self) -> bool:
        return RESULT in self.values


def moments_of(experiment: Experiment, case: Case, source: Source) -> list[Moment]:
    """Those of this file. If the case is endless, they are its first."""
    moments, calls = list[Moment](), dict[FrameType, int]()
    statement_at = cache(source.statement_at)

    def note(frame: FrameType, event: str, value: Any) -> None:
        is_hidden = frame.f_code.co_name.endswith(("comp>", "<genexpr>", "<lambda>"))
        if frame.f_code.co_filename != str(source.path) or is_hidden or event == "exception":
            return
        if len(moments) < MOST_MOMENTS:
            statement, values = (
                statement_at(frame.f_lineno),
                outer_variables(frame) | variables(frame),
            )
            for node in looked_at(statement) if event == "line" else ():
                if (found := peek(node, frame)) is not UNKNOWN:
                    values[ast.unparse(node)] = found
            values |= {RESULT: value} if event == "return" else {}
            kept = {name: _kept(each) for name, each in values.items()}
            moments.append(
                Moment(frame.f_lineno, calls.setdefault(frame, len(calls)), kept, statement)
            )

    experiment.run(case, 20 * MOST_MOMENTS, note)
    return moments


def header(statement: ast.stmt | None) -> list[ast.AST]:
    """Its nodes, but for those of any statement inside it."""
    nodes: list[ast.AST] = [statement] if statement else []
    for node in nodes:
        nodes += (n for n in ast.iter_child_nodes(node) if not isinstance(n, BLOCKS))
    return nodes


def looked_at(statement: ast.stmt | None) -> list[ast.expr]:
    found = [statement.iter] if isinstance(statement, ast.For) else []
    for node in header(statement):
        match node:
            case ast.Compare(left, _, others):
                found += [left, *others]
            case ast.Subscript(ctx=ast.Load()):
                found.append(node)
            case ast.Call(ast.Name("enumerate") | ast.Attribute(_, "remove"), arguments):
                found += arguments
    return [node for node in found if not isinstance(node, ast.Name)]


def _kept(value: Any) -> object:
    """As it is now, unless it is too large to be worth a sentence."""
    try:
        is_small = type(value) in (list, dict, set) and len(value) < MOST_ITEMS_KEPT
        return copied(value) if is_small else value
    except RecursionError:
        return value
