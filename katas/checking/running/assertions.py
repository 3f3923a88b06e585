"""What a failed assertion compared.

A suite's `assert` lines are compiled so that each notes its two sides. They mean what they did.
Assertions that are functions, such as unittest's and NumPy's, have theirs as arguments.
"""

import ast
import operator
import traceback
from collections.abc import Callable
from functools import lru_cache
from types import CodeType
from typing import Any

from katas.pack.source import Source, statements_in
from katas.suite.cases import Call, plain, required_handler
from katas.suite.expectations import Comparison, fits

NAME = "@assertions"  # No Python that people write can spell it.

OPERATORS: dict[type[ast.cmpop], tuple[str, Callable[[Any, Any], object]]] = {
    ast.Eq: ("==", operator.eq),
    ast.NotEq: ("!=", operator.ne),
    ast.Lt: ("<", operator.lt),
    ast.LtE: ("<=", operator.le),
    ast.Gt: (">", operator.gt),
    ast.GtE: (">=", operator.ge),
    ast.Is: ("is", operator.is_),
    ast.IsNot: ("is not", operator.is_not),
    ast.In: ("in", lambda item, items: item in items),
    ast.NotIn: ("not in", lambda item, items: item not in items),
}
_BY_SIGN = dict(OPERATORS.values()) | {"true": lambda x, _: x, "false": lambda x, _: not x}

# By what follows "assert" in a function's name. Any other with "equal" or "close" in it is "==".
FUNCTIONS = {
    **{"true": "true", "false": "false", "is": "is", "isnone": "is", "isnot": "is not"},
    **{"isnotnone": "is not", "in": "in", "notin": "not in", "notequal": "!=", "less": "<"},
    **{"lessequal": "<=", "greater": ">", "greaterequal": ">=", "notalmostequal": "!="},
    "countequal": "has the items of",
}


class Assertions:
    """What a suite's `assert` lines call. `last` is the latest comparison, if it did not hold."""

    def __init__(self) -> None:
        self.last: Comparison | None = None

    def check(self, sign: str, left: object, right: object = None) -> bool:
        if sign != "==":
            left, right = plain(left), plain(right)
        holds = bool(_BY_SIGN[sign](left, right))
        self.last = None if holds else Comparison(sign, left, right)
        return holds

    def equal(self, left: object, right: object) -> object:
        """`==` where it need not be true, as beside an `or`."""
        call, other = (left, right) if isinstance(left, Call) else (right, left)
        if not isinstance(call, Call):
            return left == right
        case = call.expecting(plain(other))
        return fits(required_handler().result_of(case, may_raise=True), case.expected)

    plain = staticmethod(plain)

    def behind(self, error: BaseException) -> Comparison | None:
        """The comparison that raised this, if one did."""
        frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
        if not (isinstance(error, AssertionError) and frames):
            return None
        if NAME in frames[-1].f_globals and self.last:
            return self.last
        inside = max(
            (at for at, f in enumerate(frames) if NAME in f.f_globals), default=len(frames)
        )
        for frame in frames[inside + 1 : inside + 2]:
            code, name = frame.f_code, frame.f_code.co_name.lower().removeprefix("assert")
            sign = FUNCTIONS.get(name, "==" if "equal" in name or "close" in name else "")
            names = [each for each in code.co_varnames[: code.co_argcount] if each != "self"]
            if sign and code.co_name.startswith("assert"):
                names = ["first_seq", "second_seq"] if name == "countequal" else names
                left, right, *_ = *(frame.f_locals.get(n) for n in names if n != "msg"), None, None
                return Comparison(sign, left, right)
        return None


@lru_cache(maxsize=8)
def compiled(source: Source) -> CodeType:
    """The file's code, which needs an `Assertions` under `NAME` among its globals."""
    tree = Source(source.path, source.content).tree  # One of our own, to change.
    for node in statements_in(tree):
        if isinstance(node, ast.Assert):
            node.test = _checked(node.test)
    return compile(tree, str(source.path), "exec", dont_inherit=True, optimize=0)


def _checked(test: ast.expr) -> ast.expr:
    match test:
        case ast.BoolOp(ast.And(), values):
            test.values = list(map(_checked, values))
            return test
        case ast.Compare(left, [sign], [right]):
            return _call("check", test, ast.Constant(OPERATORS[type(sign)][0]), left, right)
        case ast.UnaryOp(ast.Not(), operand):
            return _call("check", test, ast.Constant("false"), _InnerComparisons().visit(operand))
    return _call("check", test, ast.Constant("true"), _InnerComparisons().visit(test))


class _InnerComparisons(ast.NodeTransformer):
    """Makes a `Call` in any of them stand for what it returns."""

    def visit_Compare(self, node: ast.Compare) -> ast.expr:
        self.generic_visit(node)
        if [type(sign) for sign in node.ops] == [ast.Eq]:
            return _call("equal", node, node.left, *node.comparators)
        node.left, *node.comparators = (
            _call("plain", n, n) for n in (node.left, *node.comparators)
        )
        return node


def _call(method: str, where: ast.expr, *arguments: ast.expr) -> ast.expr:
    owner = ast.Name(NAME, ast.Load())
    call = ast.Call(ast.Attribute(owner, method, ast.Load()), list(arguments), [])
    for node in (owner, call.func, call, *(a for a in arguments if not hasattr(a, "lineno"))):
        ast.copy_location(node, where)
        node.end_lineno, node.end_col_offset = where.lineno, where.col_offset
    return call
