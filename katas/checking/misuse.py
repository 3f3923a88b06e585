"""An error in a case's own lines: the learner's code does not have the shape that they rely on."""

import ast
import re

from katas.checking.source import Source
from katas.checking.verdict import Place

Definition = ast.FunctionDef | ast.ClassDef

GOT_NONE = "These lines got None from your code. Does a function end without returning a value?"
WRONG_SHAPE = (
    "These lines could not use what your code gave them. Compare what it returns with the task."
)


def explain_misuse(error: Exception, source: Source, starter: Source) -> tuple[str, Place | None]:
    """What to tell the learner, and the line of `source` to look at if one is known."""
    text = str(error)
    call = re.match(r"([\w.]+)\(\) (takes|missing|got) ", text)
    if isinstance(error, TypeError) and call and (theirs := find_definition(source, call[1])):
        why = f"The parameters of your `{call[1]}` do not fit this call."
        return why + _as_begun(starter, call[1]), source.place(theirs.lineno)
    if "NoneType" in text:
        return GOT_NONE, None
    if isinstance(error, AttributeError) and error.name:
        owner = (error.obj if isinstance(error.obj, type) else type(error.obj)).__name__
        if theirs := source.definition(owner):
            why = f"Your `{owner}` has no `{error.name}`."
            return why + _as_begun(starter, f"{owner}.{error.name}"), source.place(theirs.lineno)
    return WRONG_SHAPE, None


def find_definition(source: Source, dotted: str) -> Definition | None:
    """A function, a class, or a method such as `Shoe.draw`. A dataclass is its own `__init__`."""
    outer, _, inner = dotted.partition(".")
    found = source.definition(outer)
    if found is None or not inner:
        return found
    methods = (node for node in found.body if isinstance(node, ast.FunctionDef))
    return next((m for m in methods if m.name == inner), found if inner == "__init__" else None)


def _as_begun(starter: Source, dotted: str) -> str:
    node = find_definition(starter, dotted)
    if not isinstance(node, ast.FunctionDef):
        return ""
    return f" The starter began it with: `def {node.name}({ast.unparse(node.args)})`"
