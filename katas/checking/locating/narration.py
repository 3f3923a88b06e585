"""What a line was doing at the moment when it made the failing case go wrong."""

import ast
from itertools import pairwise
from typing import Any

from katas.checking.describing.crash import looped_over
from katas.checking.describing.kinds import DATA, SIZED, brief, listed
from katas.checking.locating.experiment import Edit
from katas.checking.locating.moments import Moment, header
from katas.checking.locating.questions import Ask
from katas.checking.locating.sites import unique
from katas.pack.source import Source
from katas.verdict.values import show

WHEN_EQUAL = "What should happen when the two sides are equal? Check the comparison's sign."
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")


def what_happened(edit: Edit, moments: list[Moment], mended: list[Moment], *, is_sure: bool) -> str:
    """A sentence, or nothing. `mended` is the same case with the edit made."""
    end, source = _first_difference(moments, mended), edit.unit.source
    moment = _last_time_at(edit.line, [*moments[end : end + 1], *moments[:end]])
    if moment is None or edit.ask is Ask.NOT_RESET:
        return ""
    call = [each for each in moments if each.call == moment.call]
    before, after = call[: call.index(moment)], call[call.index(moment) + 1 :]
    statement, values = moment.statement, values_at(moment)
    if edit.ask is Ask.MISSING_VALUE and edit.part in moment.values:
        return f"`{edit.part}` still held {brief(moment.values[edit.part])} here."
    if isinstance(statement, ast.Return):
        if edit.ask in (Ask.TOO_DEEP, Ask.NEEDLESS, Ask.LEAVING) and (
            turn := _time_round(before, moment, source)
        ):
            return f"It returned here on {turn}, so the loop never saw the rest."
        if not values:
            never = _never_true(before, source)
            return never and f"{never.removesuffix('.')}, so the code came to this line."
    if edit.added or not values:
        return ""
    if isinstance(statement, ast.If | ast.While) and after and mended[end:]:
        first = statement.body[0].lineno
        was = after[0].line == first
        if after[0] is moments[min(end, len(moments) - 1)] and was != (mended[end].line == first):
            when = "" if isinstance(statement.test, ast.Name) else f" when {values}"
            if is_sure and _compares_equals(moment):
                return f"This condition was {was}{when}. {WHEN_EQUAL}"
            should = f", and it should have been {not was}" if is_sure else ""
            return f"This condition was {was}{when}{should}."
    return f"Here {values}."


def how_it_ended(call: list[Moment], source: Source) -> str:
    """For want of anything better: a loop that was left early, or where the answer came from."""
    for at, moment in enumerate(call):
        is_leaving = isinstance(moment.statement, ast.Break | ast.Return)
        if is_leaving and (turn := _time_round(call[:at], moment, source)):
            return f"Line {moment.line} left the loop on {turn}. Is that where it should stop?"
    if not (call and call[-1].is_return and isinstance(call[-1].statement, ast.Return)):
        return ""
    why = _never_true(call, source) or _last_decision(call)
    return f"{why} {_sources_of_the_answer(call)}".strip()


def _last_decision(call: list[Moment]) -> str:
    """The `if` that led straight to a call's `return`."""
    match call[-3:]:
        case [Moment(statement=ast.If(body=[first, *_])) as asked, ending, _]:
            when = f" when {values}" if (values := values_at(asked)) else ""
            return (
                f"The condition on line {asked.line} was {ending.line == first.lineno}{when}, so "
                f"the answer came from line {ending.line}."
            )
    return ""


def _sources_of_the_answer(call: list[Moment]) -> str:
    """The line that last changed each variable of a call's `return`."""
    last, told = call[-1], []
    for name in unique(node.id for node in header(last.statement) if isinstance(node, ast.Name)):
        pairs = ((a.line, a.values.get(name), b.values.get(name)) for a, b in pairwise(call))
        lines = [line for line, old, new in pairs if show(old) != show(new)]
        if lines and type(value := last.values.get(name)) in DATA:
            told.append(f"`{name}` was {brief(value)} (last changed on line {lines[-1]})")
    return f"At the `return` on line {last.line}, {listed(told[:2])}." if told else ""


def _compares_equals(moment: Moment) -> bool:
    match getattr(moment.statement, "test", None):
        case ast.Compare(left, [ast.Lt() | ast.LtE() | ast.Gt() | ast.GtE()], [right]):
            one, other = moment.value_of(left), moment.value_of(right)
            return type(one) in (int, float, str) and one == other
    return False


def values_at(moment: Moment) -> str:
    """Those that a line looks at, as in "`x` was 5 and `seq[i]` was 7"."""
    nodes = header(moment.statement)
    known = [n for n in nodes if isinstance(n, ast.expr) and ast.unparse(n) in moment.values]
    parts = {inner for node in known for inner in list(ast.walk(node))[1:]}
    is_a_loop = isinstance(moment.statement, ast.For)
    told: dict[str, None] = {}
    for node in known:
        value, is_given = moment.value_of(node), type(getattr(node, "ctx", None)) is ast.Store
        is_written_out = isinstance(node, ast.Constant | ast.List | ast.Tuple | ast.UnaryOp)
        is_whole = node not in parts and not (is_a_loop and isinstance(node, ast.Call))
        if (is_whole or (is_a_loop and isinstance(node, ast.Name))) and not (
            is_given or is_written_out or callable(value) or brief(value).startswith("<")
        ):
            told[f"`{ast.unparse(node)}` was {brief(value)}"] = None
    text = listed(list(told)[:3])
    return text if len(text) < 130 else ""


def items_of(loop: ast.For, moment: Moment) -> Any:
    """What a loop goes through, if that is known."""
    items = moment.value_of(looped_over(loop))
    return items if type(items) in SIZED else None


def _first_difference(moments: list[Moment], mended: list[Moment]) -> int:
    def state(moment: Moment) -> object:
        return moment.line, {n: show(v) for n, v in moment.values.items() if n.isidentifier()}

    pairs = enumerate(zip(moments, mended, strict=False))
    return next((at for at, (one, other) in pairs if state(one) != state(other)), len(moments))


def _last_time_at(line: int, moments: list[Moment]) -> Moment | None:
    for moment in reversed(moments):
        lines = {getattr(node, "lineno", 0) for node in header(moment.statement)}
        if line in lines and not moment.is_return:
            return moment
    return None


def _time_round(before: list[Moment], moment: Moment, source: Source) -> str:
    """As in "the first of 3 items", if the moment is inside a `for` loop that had more to go."""
    for loop in [n for n in source.nodes_of(ast.For) if n.lineno < moment.line <= n.end_lineno][
        -1:
    ]:
        outside = (
            at for at, m in enumerate(before) if not loop.lineno <= m.line <= loop.end_lineno
        )
        turns = [m for m in before[max(outside, default=0) :] if m.line == loop.lineno]
        items = items_of(loop, turns[0]) if turns else None
        if items and len(turns) < min(len(items), len(ORDINALS)):
            return f"the {ORDINALS[len(turns) - 1]} of {len(items)} items"
    return ""


def _never_true(before: list[Moment], source: Source) -> str:
    """The `if` in a loop that was asked every time round, and never held."""
    ran = {moment.line for moment in before}
    for loop in source.nodes_of(ast.For | ast.While):
        for node in loop.body if loop.lineno in ran else ():
            if node.lineno not in ran:
                return f"The loop on line {loop.lineno} ran no times."
            if isinstance(node, ast.If) and node.body[0].lineno not in ran:
                return f"The `if` on line {node.lineno} was never true."
    return ""
