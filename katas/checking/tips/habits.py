"""Tips about Python that works, where there is a plainer or a safer way to write it."""

import ast
from collections.abc import Iterator

from katas.pack.course import Kata
from katas.pack.source import Source
from katas.verdict.data import Tip

GLOBAL = (
    "With `global`, one call can change what the next call does. Pass `{}` to the function as an "
    "argument, and `return` its new value."
)
CATCHES_EVERYTHING = (
    "This `except` catches every error, so it would hide a misspelt name too. Name the one error "
    "that you expect, as in `except ValueError:`, or check with `if` first."
)
SHARED_DEFAULT = (
    "This default is made once, and every call then shares it. Make the empty one inside the "
    "function."
)
ALREADY_A_BOOL = "The condition is already True or False, so it needs no `if`. Write `{}`."
EQUALS_TRUE = "There is no need to compare with {}. Write just `{}`."
OVER_ITEMS = (
    "`{0}` is used only to look in `{1}`. Loop over the items themselves: `for item in {1}:`."
)
ENUMERATE = "To get each position together with its item, write `for {}, item in enumerate({}):`."
HIDES = "`{0}` is one of Python's own functions, and this variable hides it. Choose another name."

OFTEN_HIDDEN = {"sum", "min", "max", "len", "list", "dict", "set", "str", "int", "range", "sorted"}
GIVE_BOOLS = {"any", "all", "isinstance", "bool"}
LONGEST_QUOTE = 50


def global_variables(source: Source, kata: Kata) -> Iterator[Tip]:
    for node in source.nodes:
        if isinstance(node, ast.Global):
            yield Tip(node.lineno, GLOBAL.format(node.names[0]))


def catching_everything(source: Source, kata: Kata) -> Iterator[Tip]:
    for node in source.nodes:
        match node:
            case ast.ExceptHandler(body=[*_, ast.Raise(None)]):
                pass  # It passes the error on.
            case ast.ExceptHandler(None | ast.Name("Exception" | "BaseException")):
                yield Tip(node.lineno, CATCHES_EVERYTHING)


def shared_defaults(source: Source, kata: Kata) -> Iterator[Tip]:
    for function in source.functions.values():
        for default in function.args.defaults:
            match default:
                case ast.List([]) | ast.Dict([]):
                    yield Tip(default.lineno, SHARED_DEFAULT)


def choosing_true_or_false(source: Source, kata: Kata) -> Iterator[Tip]:
    """`if x: return True`, and then `return False`, in any of its forms."""
    for node, after in _with_the_next(source):
        match node.body, node.orelse or after:
            case [ast.Return(yes)], [ast.Return(no)]:
                start = "return "
            case [ast.Assign([one], yes)], [ast.Assign([other], no)] if node.orelse:
                if source.text_of(one) != source.text_of(other):
                    continue
                start = f"{source.text_of(one)} = "
            case _:
                continue
        if better := _in_place_of_a_choice(node.test, yes, no, source):
            yield Tip(node.lineno, ALREADY_A_BOOL.format(start + better))
    for choice in (each for each in source.nodes if isinstance(each, ast.IfExp)):
        if better := _in_place_of_a_choice(choice.test, choice.body, choice.orelse, source):
            yield Tip(choice.lineno, ALREADY_A_BOOL.format(better))


def comparing_with_true(source: Source, kata: Kata) -> Iterator[Tip]:
    for node in source.nodes:
        match node:
            case ast.Compare(left, [ast.Eq() | ast.NotEq() as sign], [ast.Constant(bool(value))]):
                plain = _quoted(left, source, opposite=value != isinstance(sign, ast.Eq))
                yield Tip(node.lineno, EQUALS_TRUE.format(value, plain))


def looping_over_positions(source: Source, kata: Kata) -> Iterator[Tip]:
    for loop in source.nodes:
        match loop:
            case ast.For(
                ast.Name(index),
                ast.Call(
                    ast.Name("range"),
                    [ast.Call(ast.Name("len"), [items])]
                    | [ast.Constant(0), ast.Call(ast.Name("len"), [items])],
                ),
            ):
                name = source.text_of(items)
                inside = [node for statement in loop.body for node in ast.walk(statement)]
                texts = [source.text_of(node) for node in inside if _is_read(node)]
                looks = texts.count(f"{name}[{index}]")
                if looks and looks == texts.count(index) == texts.count(name):
                    yield Tip(loop.lineno, OVER_ITEMS.format(index, name))
                elif looks and looks == texts.count(name) and _is_taught("enumerate", kata):
                    yield Tip(loop.lineno, ENUMERATE.format(index, name))


def hiding_built_ins(source: Source, kata: Kata) -> Iterator[Tip]:
    for node in source.nodes:
        match node:
            case ast.Assign([ast.Name(name)]) | ast.For(ast.Name(name)) if name in OFTEN_HIDDEN:
                yield Tip(node.lineno, HIDES.format(name))


def _with_the_next(source: Source) -> Iterator[tuple[ast.If, list[ast.stmt]]]:
    """Each `if`, and the statement that follows it, if there is one."""
    for parent in source.nodes:
        for block in (getattr(parent, "body", None), getattr(parent, "orelse", None)):
            if not isinstance(block, list):
                continue
            for at, node in enumerate(block):
                if isinstance(node, ast.If):
                    yield node, block[at + 1 : at + 2]


def _in_place_of_a_choice(test: ast.expr, yes: object, no: object, source: Source) -> str:
    match yes, no:
        case ast.Constant(bool(a)), ast.Constant(bool(b)) if a != b and _is_a_bool(test, source):
            is_harder_to_read = b and isinstance(test, ast.BoolOp)  # As in `not (a and not b)`.
            return "" if is_harder_to_read else _quoted(test, source, opposite=b)
    return ""


def _is_a_bool(node: ast.expr, source: Source) -> bool:
    """`if cards:` works on a list, but `return cards` would give the list."""
    match node:
        case ast.Compare() | ast.UnaryOp(ast.Not()):
            return True
        case ast.BoolOp(_, values):
            return any(_is_a_bool(value, source) for value in values)
        case ast.Call(ast.Name(name)) if name in source.functions:
            return getattr(source.functions[name].returns, "id", "") == "bool"
        case ast.Call(ast.Name(name)) | ast.Attribute(_, name):
            return name in GIVE_BOOLS or name.startswith("is_")
        case ast.Name(name):
            hints = (a.annotation for a in source.nodes if isinstance(a, ast.arg) and a.arg == name)
            return {getattr(hint, "id", "") for hint in hints} == {"bool"}
    return False


def _quoted(node: ast.expr, source: Source, *, opposite: bool) -> str:
    text = source.text_of(node)
    if len(text) > LONGEST_QUOTE or "\n" in text:
        text = "..."
    if opposite and isinstance(node, ast.BoolOp | ast.Compare):
        return f"not ({text})"
    return f"not {text}" if opposite else text


def _is_read(node: ast.AST) -> bool:
    return isinstance(getattr(node, "ctx", None), ast.Load)


def _is_taught(name: str, kata: Kata) -> bool:
    """A course's own code uses nothing before it has been taught."""
    return any(f"{name}(" in (each.solution or each.starter).text for each in [*kata.earlier, kata])
