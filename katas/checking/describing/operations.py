"""An error explained from its operation: which value, what it is, and what was wanted of it."""

import ast
import difflib
import inspect
import re
import traceback
from collections import Counter
from collections.abc import Sized
from itertools import islice, pairwise

from katas.checking.describing.crash import CHANGERS, Crash, Diagnosis
from katas.checking.describing.kinds import KINDS, SIZED, UNKNOWN, brief, counted, is_empty, kind_of

ENDLESS_CALLS = "a function that calls itself for ever"
NEEDS_ITEMS = "This line needs something that has items, such as a list."
A_POSITION = "A position in square brackets must be a whole number."

# Python names the type of the value at fault. These say what the operation wanted in its place.
WANTED = {
    r"'(\w+)' object is not iterable|non-iterable (\w+)|type '(\w+)' is not": NEEDS_ITEMS,
    r"'(\w+)' object is not subscriptable|type '(\w+)' is not subs": (
        "Square brackets take an item out of something that has items in order, such as a list."
    ),
    r"'(\w+)' object is not callable": "Round brackets after it try to call it like a function.",
    r"object of type '(\w+)' has no len": "`len` counts the items of something such as a list.",
    r"'(\w+)' object cannot be interpreted as an integer": "This call needs a whole number there.",
    r"indices must be integers.*, not '?(\w+)": A_POSITION,
    r"'(\w+)' object (?:does not|doesn't) support item": (
        "Its items cannot be changed. Only those of a list or a dictionary can."
    ),
    r"requires string as left operand, not (\w+)": "Only text can be looked for in text.",
    r"unhashable type: '(\w+)'": "That cannot go in a set or be a key, since it could change.",
    r"argument must be .*, not '?(\w+)|expected str instance, (\w+)": "This call cannot use that.",
}
GIVES_NONE = (
    "`.{0}()` changes the {1} itself and returns None, so {2}. Call it on a line of its own, and "
    "then use the {1}."
)


def diagnose_operation(crash: Crash) -> Diagnosis | None:
    error, node = crash.error, crash.operation
    if isinstance(error, AttributeError) and isinstance(node, ast.Attribute | ast.Call):
        return _missing_attribute(crash, error, getattr(node, "func", node))
    if isinstance(error, IndexError | KeyError):
        return _missing_item(crash)
    if isinstance(error, ValueError):
        return _unusable_value(crash)
    if isinstance(error, RecursionError):
        return _endless_calls(crash)
    if isinstance(error, ZeroDivisionError):
        divisor = getattr(node, "right", None) or getattr(node, "value", None)
        why = f"`{crash.text(divisor)}` is 0" if isinstance(divisor, ast.expr) else "A value is 0"
        return Diagnosis("dividing by zero", f"{why} here, so this line divides by zero.")
    if isinstance(node, ast.Call) and "for +: 'int' and 'str'" in str(error) and node.args:
        says = f"{crash.said(node.args[0])}. Its items are text, and text is no number, even if it"
        return Diagnosis("text where a number belongs", f"{says} has digits. `int()` converts it.")
    if isinstance(error, TypeError):
        return _two_kinds(crash) or _wrong_arguments(crash) or _wrong_kind(crash)
    return None


def _endless_calls(crash: Crash) -> Diagnosis | None:
    """The first few calls of the function that kept calling itself, and how they go on."""
    frames = [frame for frame, _ in traceback.walk_tb(crash.error.__traceback__)]
    [(code, _)] = Counter(frame.f_code for frame in frames).most_common(1)
    names = [name for name in inspect.getargs(code).args if name != "self"]
    function = crash.source.functions.get(code.co_qualname) or crash.scope
    if any(crash.bindings(name, function) for name in names) or not code.co_name.isidentifier():
        return None  # What it was given is no longer known.
    given = (
        [frame.f_locals.get(name) for name in names] for frame in frames if frame.f_code is code
    )
    calls = [f"`{code.co_name}({', '.join(map(brief, values))})`" for values in islice(given, 40)]
    if again := next(
        (one for one, other in pairwise(calls) if one == other and "..." not in one), ""
    ):
        says = f"The call {again} makes the very same call again, so it never ends."
        return Diagnosis(ENDLESS_CALLS, f"{says} Should it stop there, or go on to a smaller case?")
    shown = ", ".join(calls[: 5 if len(calls[0]) < 30 else 2])
    says = f"The calls go {shown} and so on, and none of them stops. Which one should?"
    return Diagnosis(ENDLESS_CALLS, says) if len(calls) > 5 and len(shown) < 160 else None


def _two_kinds(crash: Crash) -> Diagnosis | None:
    """A sign between two values that do not go together."""
    match crash.operation:
        case ast.BinOp(left, sign, right) | ast.AugAssign(left, sign, right):
            is_adding = isinstance(sign, ast.Add)
        case ast.Compare(left, [ast.Lt() | ast.LtE() | ast.Gt() | ast.GtE(), *_], [right, *_]):
            is_adding = False
        case _:
            return None
    one, other = crash.value(left), crash.value(right)
    for side, value in ((left, one), (right, other)):
        if value is None or callable(value):
            return _about(crash, side, "")
    known = [side for side in (left, right) if crash.value(side) is not UNKNOWN]
    if not known or type(one) is type(other):
        return None
    topic, why = "two values that do not go together", "This sign cannot work with these two."
    if is_adding and type(one) in (list, tuple):
        kind = type(one).__name__
        topic, why = (
            f"adding one item to a {kind}",
            f"`+` can only join a {kind} to another {kind}.",
        )
        if type(other) not in (list, tuple) and not isinstance(right, ast.Constant):
            how = "A list takes one item with `.append`, or inside square brackets of its own."
            why += f" {how if kind == 'list' else 'A tuple of one item needs a comma: `(x,)`.'}"
    elif isinstance(crash.operation, ast.AugAssign) and type(other) in (list, tuple):
        why = "The left side is the one that is changed. Is that the one that should be?"
    elif is_adding and str(crash.error).endswith("and 'list'"):
        topic = "adding one item to a list"
        why = "`+` can only join a list to another list. A list with `x` in it is written `[x]`."
    elif str in (type(one), type(other)) and {type(one), type(other)} & {int, float}:
        topic = "text where a number belongs"
        why = "Text is no number, even if it has digits in it. `int()` and `str()` convert."
    elif isinstance(one, Sized) != isinstance(other, Sized) and len(known) == 2:
        whole = crash.text(left if isinstance(one, Sized) else right)
        topic, why = (
            "a whole collection in place of an item",
            f"Is only one item of `{whole}` meant?",
        )
    origins = filter(None, map(crash.origin, known))
    return Diagnosis(topic, " ".join([", and ".join(map(crash.said, known)) + ".", *origins, why]))


def _wrong_arguments(crash: Crash) -> Diagnosis | None:
    pattern = r"(takes|expected) .*argument|missing \d+ required|an unexpected keyword|got multiple"
    if not (isinstance(call := crash.operation, ast.Call) and re.search(pattern, str(crash.error))):
        return None
    name = ast.unparse(call.func).rpartition(".")[2]
    theirs = [f for f in crash.source.nodes_of(ast.FunctionDef) if f.name == name]
    given = f"This call gives `{name}` {counted(len(call.args) + len(call.keywords), 'value')}"
    if len(theirs) == 1:
        takes = ", ".join(each.arg for each in theirs[0].args.args)
        why = (
            f"but line {theirs[0].lineno} defines it as `{name}({takes})`. Give one value for each."
        )
    else:
        why = "which does not fit its parameters. Give it one value for each."
    return Diagnosis("a call that does not fit the parameters", f"{given}, {why}")


def _wrong_kind(crash: Crash) -> Diagnosis | None:
    for pattern, wanted in WANTED.items():
        if found := re.search(pattern, str(crash.error)):
            kind = next(filter(None, found.groups()))
            for node in _likeliest_first(crash, wanted):
                if kind in (
                    type(value := crash.value(node)).__name__,
                    getattr(value, "__name__", 0),
                ):
                    return _about(crash, node, wanted)
            for plain, words in KINDS.items():
                if plain.__name__ == kind != "NoneType":
                    says = f"A call on this line gave {words}. {wanted}{_usual_cause(crash, plain)}"
                    return Diagnosis(f"{words} where that cannot be used", says)
            if kind == "NoneType":
                why = "A call on this line gave None. Does that function end without a `return`?"
                return Diagnosis("None from a function", why)
    return None


def _likeliest_first(crash: Crash, wanted: str) -> list[ast.expr]:
    """Two values on a line may be of the kind that Python names."""
    operands = crash.operands()
    match crash.operation:
        case ast.Compare(_, _, [right]) if wanted == NEEDS_ITEMS:
            return sorted(operands, key=lambda node: node is not right)
        case ast.Subscript(_, position) if wanted == A_POSITION:
            return sorted(operands, key=lambda node: node is not position)
        case ast.Call(function) if "not callable" not in str(crash.error):
            return [node for node in operands if node is not function]
    return operands


def _about(crash: Crash, node: ast.expr, wanted: str) -> Diagnosis:
    """One value that is not of the kind `wanted`."""
    value, name, operation = crash.value(node), crash.text(node), crash.operation
    is_called = isinstance(operation, ast.Call) and operation.func is node
    if value is None:
        return _none(crash, node)
    if isinstance(value, type) and value.__module__ == "builtins" and not is_called:
        says = f"`{name}` is Python's own name for a type, and is not one of your variables."
        mine = [n for n, each in crash.frame.f_locals.items() if isinstance(each, value)]
        close = difflib.get_close_matches(name, mine, 1, 0)
        guess = f" Did you mean `{close[0]}`?" if close else " To call it, use round brackets."
        return Diagnosis("a wrong name", says + guess, crash.line)
    if callable(value) and not is_called:
        line = crash.line
        for given in crash.bindings(name):  # A variable that was meant to hold its result.
            if isinstance(given, ast.Assign) and isinstance(given.value, ast.Attribute):
                name, line = crash.text(given.value), given.lineno
        says = f"`{name}` is a function that has not been called. A call needs round brackets"
        return Diagnosis("a function that is not called", f"{says}: `{name}(...)`.", line)
    if is_called and (hidden := _hidden_function(crash, node)):
        return hidden
    if is_called and isinstance(value, Sized):
        wanted += " To look something up in it, use square ones."
    if wanted == A_POSITION and isinstance(value, float):
        wanted += " `/` always gives a decimal point, and `//` does not."
    parts = f"{crash.said(node)}.", crash.origin(node), wanted + _usual_cause(crash, type(value))
    return Diagnosis(f"{kind_of(value)} where that cannot be used", " ".join(filter(None, parts)))


def _usual_cause(crash: Crash, kind: type) -> str:
    called = getattr(getattr(crash.operation, "func", None), "id", "")
    if called in ("list", "tuple") and "not iterable" in str(crash.error):
        return f" `{called}(x)` takes the items out of `x`. A list with `x` in it is written `[x]`."
    if getattr(getattr(crash.operation, "func", None), "attr", "") == "extend":
        return " `.extend` adds each item of a list. To add one item, there is `.append`."
    is_looped_over = isinstance(crash.statement, ast.For) and "not iterable" in str(crash.error)
    return " To count up to a number, use `range`." if is_looped_over and kind is int else ""


def _none(crash: Crash, node: ast.expr) -> Diagnosis:
    name, topic = crash.text(node), "None from a method that changes a list"
    givers = [node, *(getattr(each, "value", None) for each in crash.bindings(name))]
    for call in (each for each in givers if isinstance(each, ast.Call)):
        if (method := getattr(call.func, "attr", "")) in CHANGERS:
            then = "there is no list here to go on with"
            if call is not node:
                then = f"`{name}` becomes None here, and line {crash.line} cannot use it"
            return Diagnosis(topic, GIVES_NONE.format(method, "list", then), call.lineno)
    is_from_a_call = any(isinstance(each, ast.Call) for each in givers)
    guess = (
        "Does a function end without a `return`?"
        if is_from_a_call
        else "Can it be None on purpose? Then check for that first."
    )
    parts = f"`{name}` is None here, which this line cannot use.", crash.origin(node), guess
    return Diagnosis("None where a value belongs", " ".join(filter(None, parts)))


def _hidden_function(crash: Crash, node: ast.expr) -> Diagnosis | None:
    """A value that is called, where a function or a method has the same name."""
    name, topic = crash.text(node), "a variable that hides a function"
    if isinstance(node, ast.Attribute):
        member = getattr(type(crash.value(node.value)), node.attr, None)
        if isinstance(member, property) or not callable(member):
            says = f"{crash.said(node)}, and no method. Read it with no round brackets after it."
            return Diagnosis("a property that is called", says, crash.line)
        given = crash.bindings(f"self.{node.attr}", crash.source.tree)
    else:
        is_hidden = name in crash.frame.f_builtins or callable(crash.frame.f_globals.get(name))
        given = crash.bindings(name) if is_hidden else []
    for statement in given[:1]:
        says = (
            f"This line gives `{name}` a value, which hides the function of the same name. So line "
            f"{crash.line} cannot call it. Give the variable another name."
        )
        return Diagnosis(topic, says, statement.lineno)
    return None


def _missing_attribute(crash: Crash, error: AttributeError, node: ast.expr) -> Diagnosis | None:
    if not (isinstance(node, ast.Attribute) and error.name == node.attr):
        return None
    owner, name, text = error.obj, node.attr, crash.text(node.value)
    if owner is None:
        return _none(crash, node.value)
    if (callable(owner) and not isinstance(owner, type)) or (text == "list" and owner is list):
        return _about(crash, node.value, "")
    start = crash.source.functions.get(f"{type(owner).__name__}.__init__")
    for local in crash.bindings(name.lstrip("_"), start) if start else ():
        says = (
            "This line sets only a variable, which is lost when the method ends. Line "
            f"{crash.line} needs it kept in the object, as `self.{name}`."
        )
        return Diagnosis("a missing `self.`", says, local.lineno)
    close = difflib.get_close_matches(
        name, [n for n in dir(owner) if not n.startswith("__")], 1, 0.7
    )
    has_it = [
        kind_of(k())
        for k in (list, str, dict, set)
        if hasattr(k, name) and type(owner) in (*SIZED, int)
    ]
    what = (
        f"`{text}` is {kind_of(owner)}"
        if crash.value(node.value) is UNKNOWN
        else crash.said(node.value)
    )
    then = f"Did you mean `.{close[0]}`?" if close else ""
    parts = (
        f"{what}, which has no `.{name}`.",
        crash.origin(node.value),
        f"Only {has_it[0]} has that." if has_it else then,
    )
    line = crash.line if close and not has_it else None
    return Diagnosis(
        "a method or an attribute that is not there", " ".join(filter(None, parts)), line
    )


def _missing_item(crash: Crash) -> Diagnosis | None:
    match crash.operation:
        case ast.Subscript(owner, key) | ast.Call(ast.Attribute(owner, "pop"), [key]):
            index = crash.value(key)
        case ast.Call(ast.Attribute(owner, "pop")):
            key, index = owner, UNKNOWN
        case _:
            return None
    items, name = crash.value(owner), crash.text(owner)
    if isinstance(items, dict):
        wanted = brief(crash.error.args[0]) if crash.error.args else "that"
        close = difflib.get_close_matches(wanted.lower(), [*map(brief, items)], 1, 0.7)
        hint = f" It has {close[0]}." if close else " Should it, or should the code ask first?"
        return Diagnosis("a key that is not there", f"`{name}` has no key {wanted}.{hint}")
    if not isinstance(items, Sized):
        return None
    if is_empty(items):
        return Diagnosis(
            "an item of an empty list",
            _when_empty(crash, owner, f"`{crash.text(crash.operation)}` has no item to give"),
        )
    asked = (
        f"`{crash.text(key)}` is {index}"
        if not isinstance(key, ast.Constant)
        else f"This asks for position {index}"
    )
    has = f"`{name}` is {brief(items)}, whose positions go from 0 to {len(items) - 1}"
    why = ""
    for loop in (
        n
        for name_ in ast.walk(key)
        if isinstance(name_, ast.Name)
        for n in crash.bindings(name_.id)
    ):
        if isinstance(loop, ast.For) and not isinstance(loop.iter, ast.Call):
            why = f" {crash.origin(loop.target)} An item is not a position."
    return Diagnosis(
        "a position past the end",
        f"{asked}, but {has}.{why}"
        if index is not UNKNOWN
        else f"{has}. This line asks for another.",
    )


def _when_empty(crash: Crash, node: ast.expr, problem: str) -> str:
    name = crash.text(node)
    if crash.bindings(name) and name not in inspect.getargs(crash.frame.f_code).args:
        return f"`{name}` is empty at this point, so {problem}. Where should it get its items?"
    if origin := crash.origin(node):
        return f"`{name}` is empty, so {problem}. {origin} Should it ever be empty?"
    return f"`{name}` is empty, so {problem}. Check for that case before this line runs."


def _unusable_value(crash: Crash) -> Diagnosis | None:
    message = str(crash.error)
    match crash.operation:
        case ast.Call(ast.Attribute(owner, "remove" | "index" as method), [item, *_]):
            if UNKNOWN not in (items := crash.value(owner), crash.value(item)):
                says = (
                    f"`.{method}` looks for an item with that value. {crash.said(item)}, which is "
                    f"not in `{crash.text(owner)}`: {brief(items)}. {crash.origin(item)}"
                )
                return Diagnosis("looking for an item that is not there", says.strip())
        case ast.Call(ast.Name(function), [items, *_]) if is_empty(crash.value(items)):
            says = _when_empty(crash, items, f"`{function}` has nothing to work on")
            return Diagnosis("an item of an empty list", says)
        case ast.Call(ast.Name("int" | "float" as function), [text, *_]):
            if crash.value(text) is not UNKNOWN:
                says = f"{crash.said(text)}, and `{function}` cannot read a number from that."
                return Diagnosis("text where a number belongs", says)
    if counts := re.search(r"(too many|not enough) values to unpack", message):
        given = getattr(crash.statement, "value", None)
        is_known = isinstance(given, ast.expr) and crash.value(given) is not UNKNOWN
        what = f"{crash.said(given)}. " if given and is_known else ""
        says = f"{what}This line needs one item for each of its names, and there are {counts[1]}."
        return Diagnosis("unpacking the wrong number of items", says)
    return None
