"""A function or a class that is missing, or does not have the shape that a case relies on."""

import ast
import difflib
import re

from katas.checking.describing.shown import Shown
from katas.pack.source import Definition, Source
from katas.verdict.data import Cause, Failure, Place

WRONG_SHAPE = (
    "These lines could not use what your code gave them. Compare what it returns with the task."
)
GOT_NONE = "These lines got None from your code. Does a function end without returning a value?"


def describe_missing(name: str, source: Source, starter: Source) -> Failure:
    top = [node.name for node in source.tree.body if isinstance(node, Definition)]
    strangers = [each for each in top if not starter.definition(each)]
    close = "".join(difflib.get_close_matches(name, strangers, n=1, cutoff=0.4))
    place: Place | None
    if nested := source.definition(name):
        why = (
            "The name is given another value after this line, so rename that variable."
            if name in top
            else "It is indented inside something else: start this line at the left edge."
        )
        place = source.place(nested.lineno)
    elif renamed := source.definition(close):
        why = f"If `{close}` is meant to be it, change the name back."
        place = source.place(renamed.lineno)
    else:
        why, place = _as_begun(starter, name).strip(), None
    opening = f"{source.path.name} has no `{name}`, which the tests need."
    return Failure(f"{opening} {why}", Cause.MISNAMED, place=place).with_certain_place()


def describe_misfit(
    error: Exception, case: Shown, source: Source, starter: Source
) -> Failure | None:
    """An error that a case's own lines raised, and not a line of the learner's."""
    call = re.match(r"([\w.]+)\(\) (takes|missing|got) ", str(error))
    name = call[1] if call else case.function
    owner, wanted = name.removesuffix(".__init__"), "__init__"
    if isinstance(error, AttributeError) and error.name:
        owner = (error.obj if isinstance(error.obj, type) else type(error.obj)).__name__
        wanted = error.name
    if misnamed := _misnamed_method(owner, wanted, source, starter):
        return misnamed
    if isinstance(error, TypeError) and (theirs := source.definition(name)):
        why = f"The parameters of your `{name}` do not fit this call.{_as_begun(starter, name)}"
        left_out = re.search(r"missing .*: '(\w+)'", str(error))
        if left_out and _parameters(theirs) == _parameters(starter.definition(name)) != []:
            why = f"This call leaves out `{left_out[1]}`, so that parameter needs a default value."
        elif "takes no arguments" in str(error):
            why = f"Your `{name}` cannot take values: it has no `__init__`, and no `@dataclass`."
        return Failure(why, place=source.place(theirs.lineno))
    if not (case.is_script and case.source):
        return None
    if "NoneType" in str(error):
        wanted = rf"\.{error.name}\b" if isinstance(error, AttributeError) else r"\["
        if part := re.search(rf"(\w+(?:\.\w+)+){wanted}", case.source.splitlines()[-1]):
            return Failure(f"`{part[1]}` is None after your code has run. What should it hold?")
        return Failure(GOT_NONE, Cause.RETURNS_NOTHING)
    if isinstance(error, AttributeError) and error.name and (theirs := source.definition(owner)):
        why = f"Your `{owner}` has no `{wanted}`.{_as_begun(starter, f'{owner}.{wanted}')}"
        return Failure(why, place=source.place(theirs.lineno))
    return Failure(WRONG_SHAPE)


def _misnamed_method(owner: str, wanted: str, source: Source, starter: Source) -> Failure | None:
    """A method that the class lacks, where it has one of its own with nearly that name."""
    strangers = source.functions.keys() - starter.functions.keys()
    own = {
        f.name: f
        for n, f in source.functions.items()
        if n in strangers and n.startswith(f"{owner}.")
    }
    close = difflib.get_close_matches(wanted, own, n=1, cutoff=0.75)
    if f"{owner}.{wanted}" in source.functions or not close:
        return None
    why = f"Your `{owner}` has no `{wanted}`. If `{close[0]}` is meant to be it, change the name."
    place = source.place(own[close[0]].lineno)
    return Failure(why, Cause.MISNAMED, place=place).with_certain_place()


def _parameters(node: ast.AST | None) -> list[str]:
    return [each.arg for each in node.args.args] if isinstance(node, ast.FunctionDef) else []


def _as_begun(starter: Source, dotted: str) -> str:
    node = starter.definition(dotted)
    if isinstance(node, ast.FunctionDef):
        return f" The starter began it with: `def {node.name}({ast.unparse(node.args)})`"
    return f" The starter began it with: `class {dotted}`" if node and "." not in dotted else ""
