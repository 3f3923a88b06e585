"""A name that has no value. Where it might come from is looked at before how it is spelt."""

import ast
import difflib
import re
import sys
from importlib import import_module

from katas.checking.describing.crash import CHANGERS, Crash, Diagnosis, check_inside, looped_over
from katas.checking.describing.kinds import SIZED, is_empty, kind_of

USUAL_MODULES = ("collections", "math", "functools", "fractions", "dataclasses")
FROM_OTHER_LANGUAGES = {"true": "True", "false": "False", "none": "None", "null": "None"}


def diagnose_name(crash: Crash) -> Diagnosis:
    name = "".join(re.findall(r"'(\w+)'", str(crash.error))[:1])
    me = crash.frame.f_locals.get("self")
    members = {*getattr(me, "__dict__", ()), *vars(type(me))} if me is not None else set()
    for member in (each for each in (name, f"_{name}") if each in members):
        says = f"`{member}` belongs to the object. Inside a method, write `self.{member}`."
        return Diagnosis("a missing `self.`", says, crash.line)
    is_local = isinstance(crash.error, UnboundLocalError) or crash.scope is crash.source.tree
    if is_local and (given := crash.bindings(name)):
        return _no_value_yet(crash, name, given)
    start = crash.source.functions.get(f"{type(me).__name__}.__init__")
    for given_once in crash.bindings(name, start) if start else ():
        says = (
            f"`{name}` is lost when this method ends, and line {crash.line} needs it. To keep it "
            f"in the object, write `self.{name}` in both places."
        )
        return Diagnosis("a missing `self.`", says, given_once.lineno)
    topic, why = _what_was_meant(crash, name)
    return Diagnosis(topic, f"Python does not know `{name}` here. {why}", crash.line)


def _no_value_yet(crash: Crash, name: str, given: list[ast.stmt]) -> Diagnosis:
    """A variable that this function does give a value somewhere."""
    topic, outer = "a variable that has no value yet", crash.frame.f_globals
    if callable(outer.get(name, crash.frame.f_builtins.get(name))) and _is_called(crash, name):
        says = (
            f"This line makes `{name}` a variable, and in all of this function that hides the "
            f"function `{name}`. Give the variable another name."
        )
        return Diagnosis("a variable that hides a function", says, given[0].lineno)
    if name in outer and crash.scope is not crash.source.tree:
        says = (
            f"This function changes `{name}`, so `{name}` is its own variable and not the one "
            "outside it. Give it its first value inside the function."
        )
        return Diagnosis(topic, says, crash.line)
    starts = [each for each in given if not _builds_on(each, name)]
    close = difflib.get_close_matches(name, list(crash.frame.f_locals), 1, 0.8)
    if close and not starts:
        return Diagnosis(
            "a wrong name", f"`{name}` has no value. Did you mean `{close[0]}`?", crash.line
        )
    if not starts:
        says = f"This line builds on `{name}`, which has no value yet. Give it a starting value"
        return Diagnosis(topic, f"{says} earlier, before any loop.", crash.line)
    for loop in (node for node in ast.walk(crash.scope) if isinstance(node, ast.For)):
        has_them_all = all(loop.lineno <= s.lineno <= (loop.end_lineno or 0) for s in starts)
        items = looped_over(loop)
        if has_them_all and crash.line > (loop.end_lineno or 0) and is_empty(crash.value(items)):
            says = (
                f"The loop on line {loop.lineno} ran no times, since `{crash.text(items)}` is "
                f"empty. So `{name}` never got a value.{check_inside(loop)} What should happen "
                "when there are no items?"
            )
            return Diagnosis("a loop that runs no times", says)
    lines = " or ".join(str(each.lineno) for each in starts[:4])
    if starts[0].lineno >= crash.line:
        return Diagnosis(topic, f"`{name}` is used here, before line {lines} gives it a value.")
    says = f"`{name}` gets a value only on line {lines}, and in this case that did not run."
    return Diagnosis(topic, f"{says} What should `{name}` be then?")


def _what_was_meant(crash: Crash, name: str) -> tuple[str, str]:
    frame, source, topic = crash.frame, crash.source, "a wrong name"
    mine = [each for each in frame.f_locals if each.isidentifier()]
    names = (node for node in ast.walk(crash.scope) if isinstance(node, ast.Name))
    read = {node.id for node in names if isinstance(node.ctx, ast.Load)}
    parameters = [node.arg for node in getattr(getattr(crash.scope, "args", None), "args", ())]
    unused = [each for each in parameters if each not in read and each != "self"]
    if name.lower() in FROM_OTHER_LANGUAGES:
        return topic, f"Did you mean `{FROM_OTHER_LANGUAGES[name.lower()]}`? Capitals matter."
    if re.match(rf"\s*{name}\s*==", source.lines[crash.line - 1]):
        return "`==` in place of `=`", "`==` only compares. A single `=` gives a name its value."
    if name == "self":
        return "a missing `self.`", "A method needs `self` as its first parameter."
    for module in USUAL_MODULES if len(name) > 2 and not unused else ():
        if name in getattr(imported := import_module(module), "__all__", dir(imported)):
            return "a missing import", f"It is in the module `{module}`, and has to be imported."
    for owner in mine if re.search(rf"\b{name}[.(]", source.lines[crash.line - 1]) else ():
        if type(value := frame.f_locals[owner]) in SIZED and hasattr(value, name):
            says = f"It is a method of {kind_of(value)}, and goes after it: `{owner}.{name}(...)`."
            return "a method used as a function", says
    if _is_called(crash, name):
        functions = [n for n, v in (frame.f_builtins | frame.f_globals).items() if callable(v)]
        if close := difflib.get_close_matches(name, functions, 1, 0.75):
            return topic, f"Did you mean `{close[0]}`?"
        if source.definition(name):
            return topic, "Its `def` has to run before this line does, and outside any function."
        return "a function that is not there", "No function of that name is written or imported."
    if name in sys.stdlib_module_names and f"{name}." in source.lines[crash.line - 1]:
        return "a missing import", f"It is a module, so the file needs `import {name}` at the top."
    is_made_elsewhere = any(type(s) is ast.Assign for s in crash.bindings(name, source.tree))
    if unused and not (is_made_elsewhere or difflib.get_close_matches(name, mine, 1, 0.75)):
        meant = difflib.get_close_matches(name, unused, 1, 0)[0]
        return topic, f"The function's parameter is called `{meant}`, and nothing uses it."
    own = [*mine, *(n for n in frame.f_globals if n[:2] != "__" and n not in source.functions)]
    inside = [each for each in mine if each in name.split("_") or name in each.split("_")]
    if close := difflib.get_close_matches(name, own, 1, 0.7) or (
        [] if is_made_elsewhere else inside
    ):
        return topic, f"Did you mean `{close[0]}`?"
    for loop in (node for node in ast.walk(crash.scope) if isinstance(node, ast.For)):
        if (variable := ast.unparse(loop.target)) in set(mine) - read:
            return topic, f"The loop on line {loop.lineno} calls each item `{variable}`."
    for other, function in source.functions.items():
        theirs = {getattr(n, "arg", None) for n in ast.walk(function)}
        if function is not crash.scope and (name in theirs or crash.bindings(name, function)):
            says = f"It is a variable of `{other}`, and one function cannot see another's."
            return "another function's variable", f"{says} {_in_sight(mine)}"
    if re.search(rf"\b{name}\.({'|'.join(CHANGERS)})\(", source.lines[crash.line - 1]):
        return "a list that was never made", "A list has to be made before it is added to."
    errors = [each for each in frame.f_builtins if each.endswith("Error")]
    if close := difflib.get_close_matches(name, errors, 1, 0.8):
        return topic, f"Did you mean `{close[0]}`?"
    return topic, f"Nothing gives it a value, and if it is text, it needs quotes. {_in_sight(mine)}"


def _in_sight(names: list[str]) -> str:
    plain = [f"`{name}`" for name in names if not name.startswith("__")]
    return f"The variables here are {', '.join(plain[:6])}." if plain else ""


def _is_called(crash: Crash, name: str) -> bool:
    calls = (n for n in ast.walk(crash.statement or crash.scope) if isinstance(n, ast.Call))
    return any(getattr(call.func, "id", "") == name for call in calls)


def _builds_on(statement: ast.stmt, name: str) -> bool:
    used = ast.walk(statement.value) if isinstance(statement, ast.Assign) else ()
    return isinstance(statement, ast.AugAssign) or any(getattr(n, "id", "") == name for n in used)
