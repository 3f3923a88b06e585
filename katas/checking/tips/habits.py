"""Tips about Python that works, where there is a plainer or a safer way to write it."""

import ast
from collections.abc import Iterator

from katas.checking.tips.suggestion import Suggestion, blocks_in, change
from katas.pack.course import Kata
from katas.pack.source import Definition, Source

WRITTEN_AGAIN = (
    "This looks like kata {0.label} written out again. Use that work: "
    "`from {0.name} import {1}`. Then a bug has to be mended in only one place."
)
CATCHES_EVERYTHING = (
    "This `except` catches every error, so it would hide a misspelt name too. Name the one error "
    "that you expect, as in `except ValueError:`."
)
CHAIN = (
    "These {} branches each turn one value into one answer. A dictionary holds such pairs in less "
    "space, and one look-up then does the work of every branch."
)
ALREADY_A_BOOL = "The condition is already True or False, so it needs no `if`. Write `{}`."
EQUALS_TRUE = "There is no need to compare with {}. Write just `{}`."
OVER_ITEMS = (
    "`{0}` is used only to look in `{1}`. Loop over the items themselves: `for item in {1}:`."
)

LONG_CHAIN = 6
LONGEST_QUOTE = 50


def earlier_katas(source: Source, kata: Kata) -> Iterator[Suggestion]:
    """The course imports a function of an earlier kata here, but this file has its own."""
    model = kata.solution or kata.starter
    for node in model.nodes_of(ast.ImportFrom):
        earlier, names = kata.course.named(node.module or ""), {each.name for each in node.names}
        for own in (each for each in source.tree.body if isinstance(each, Definition)):
            if earlier and own.name in names - model.defined and not own.decorator_list:
                importing = change(source, own, f"from {earlier.name} import {own.name}")
                yield Suggestion(own.lineno, WRITTEN_AGAIN.format(earlier, own.name), [importing])


def catching_everything(source: Source, kata: Kata) -> Iterator[Suggestion]:
    for node in source.nodes_of(ast.ExceptHandler):
        passes_it_on = ast.unparse(node.body[-1]) == "raise"
        if not passes_it_on and getattr(node.type, "id", node.type) in (None, "Exception"):
            start = source.span(node)[0]
            end = source.span(node.type)[1] if node.type else start + len("except")
            named = start, end, "except (ValueError, LookupError, TypeError, OSError)"
            yield Suggestion(node.lineno, CATCHES_EVERYTHING, [named])


def chains_of_answers(source: Source, kata: Kata) -> Iterator[Suggestion]:
    """The first branch becomes a look-up, and the others are then never true."""
    chains: dict[tuple[str | None, str, str], list[tuple[ast.If, ast.expr, ast.expr]]] = {}
    for node in source.nodes_of(ast.If):
        match node.test, node.body:
            case ast.Compare(left, [ast.Eq()], [ast.Constant() as key]), [
                ast.Return(ast.Constant() as value) | ast.Assign(_, ast.Constant() as value) as does
            ]:
                target = source.text_of(does).removesuffix(source.text_of(value))
                kind = source.function_at(node.lineno), source.text_of(left), target
                chains.setdefault(kind, []).append((node, key, value))
    for (_, subject, _), branches in chains.items():
        if len({source.text_of(value) for _, _, value in branches}) >= LONG_CHAIN:
            (first, _, answer), *others = sorted(branches, key=lambda branch: branch[0].lineno)
            table = ast.unparse(ast.Dict([k for _, k, _ in branches], [v for *_, v in branches]))
            changes = [change(source, each.test, "False") for each, _, _ in others]
            changes += [change(source, first.test, f"{subject} in {table}")]
            changes += [change(source, answer, f"{table}[{subject}]")]
            yield Suggestion(first.lineno, CHAIN.format(len(branches)), changes)


def choosing_true_or_false(source: Source, kata: Kata) -> Iterator[Suggestion]:
    """`if x: return True`, and then `return False`, in any of its forms."""
    for block in blocks_in(source):
        for at, node in enumerate(block):
            if not isinstance(node, ast.If) or source.text_of(node).startswith("elif"):
                continue
            match node.body, (otherwise := node.orelse or block[at + 1 : at + 2]):
                case [ast.Return(yes)], [ast.Return(no)]:
                    start = "return "
                case [ast.Assign([ast.Name(one)], yes)], [ast.Assign([ast.Name(other)], no)]:
                    start = f"{one} = " if one == other and node.orelse else ""
                case _:
                    continue
            if start and (better := _in_place_of_a_choice(node.test, yes, no, source)):
                shorter = change(source, node, start + better, otherwise[0])
                yield Suggestion(node.lineno, ALREADY_A_BOOL.format(start + better), [shorter])
    for choice in source.nodes_of(ast.IfExp):
        if better := _in_place_of_a_choice(choice.test, choice.body, choice.orelse, source):
            shorter = change(source, choice, better)
            yield Suggestion(choice.lineno, ALREADY_A_BOOL.format(better), [shorter])


def comparing_with_true(source: Source, kata: Kata) -> Iterator[Suggestion]:
    for node in source.nodes:
        match node:
            case ast.Compare(left, [ast.Eq() | ast.NotEq() as sign], [ast.Constant(bool(value))]):
                if plain := _quoted(left, source, opposite=value != isinstance(sign, ast.Eq)):
                    says = EQUALS_TRUE.format(value, plain)
                    yield Suggestion(node.lineno, says, [change(source, node, plain)])


def looping_over_positions(source: Source, kata: Kata) -> Iterator[Suggestion]:
    for loop in source.nodes_of(ast.For):
        index, inside = ast.unparse(loop.target), list(ast.walk(loop))
        name = ast.unparse(loop.iter).replace("(0, ", "(").removeprefix("range(len(")[:-2]
        read = [n for n in inside if isinstance(getattr(n, "ctx", None), ast.Load)]
        looks = [node for node in read if ast.unparse(node) == f"{name}[{index}]"]
        texts = list(map(ast.unparse, read))
        if looks and len(looks) == texts.count(index) == texts.count(name) - 1:
            changes = [change(source, look, "item") for look in looks]
            changes.append(change(source, loop.target, f"item in {name}", loop.iter))
            yield Suggestion(loop.lineno, OVER_ITEMS.format(index, name), changes)


def _in_place_of_a_choice(test: ast.expr, yes: object, no: object, source: Source) -> str:
    match yes, no:
        case ast.Constant(bool(a)), ast.Constant(bool(b)) if a != b and _is_a_bool(test):
            is_harder_to_read = b and isinstance(test, ast.BoolOp)  # As in `not (a and not b)`.
            return "" if is_harder_to_read else _quoted(test, source, opposite=b)
    return ""


def _is_a_bool(node: ast.expr) -> bool:
    """`if cards:` works on a list, but `return cards` would give the list."""
    if isinstance(node, ast.BoolOp):
        return all(map(_is_a_bool, node.values))
    return isinstance(node, ast.Compare) or ast.unparse(node).startswith(
        ("not ", "is_", "any(", "all(")
    )


def _quoted(node: ast.expr, source: Source, *, opposite: bool) -> str:
    """Nothing, if it is too long for a sentence."""
    text = source.text_of(node)
    if len(text) > LONGEST_QUOTE or "\n" in text:
        return ""
    if opposite and isinstance(node, ast.BoolOp | ast.Compare):
        return f"not ({text})"
    return f"not {text}" if opposite else text
