"""Things that happened in the failing case, and are seldom meant. Each is true of that run."""

import ast
from collections.abc import Iterator
from enum import Enum
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from katas.checking.describing.crash import CHANGERS, check_inside, looped_over, names_in
from katas.checking.describing.in_words import is_only_out_of_order
from katas.checking.describing.kinds import UNKNOWN, brief, counted, is_empty, kind_of, listed, said
from katas.checking.describing.operations import GIVES_NONE
from katas.checking.describing.shown import Shown
from katas.checking.locating.moments import MOST_ITEMS_KEPT, RESULT, Moment, header
from katas.checking.locating.narration import items_of, values_at
from katas.pack.source import Source
from katas.suite.expectations import Changed, fits
from katas.verdict.values import show

ORDERS = {
    "sort": "`.sort()` puts the items in order from the smallest up",
    "sorted": "`sorted` puts the items in order from the smallest up",
    "set": "A set keeps its items in no particular order",
    "reverse": "`.reverse()` turns the list round",
}
ROWS = (list, tuple, str)
NO_ANSWER = "ending with no answer"
NONE_FROM_A_CALL = "returning what gives None"
NEVER_EQUAL = "comparing different kinds of value"
ENDLESS = "a loop that never ends"

Call = list[Moment]  # The moments of one call of a function.


class Event(NamedTuple):
    """If it `is_a_gap`, something is missing after its line. If it `is_weak`, any mend beats it."""

    line: int
    topic: str
    says: str
    is_a_gap: bool = False
    is_weak: bool = False
    other: int = 0  # Another line, at which a change would only make up for this.


def events_in(
    moments: list[Moment], source: Source, shown: Shown, *, gave_none: bool
) -> list[Event]:
    """The most telling first."""
    by_call = groupby(sorted(moments, key=lambda moment: moment.call), lambda moment: moment.call)
    calls = [list(call) for _, call in by_call][:20]
    checks = [
        _kept_from_before,
        _endless_loops,
        _never_equal,
        _item_as_position,
        _changed_in_a_loop,
    ]
    if is_only_out_of_order(shown.result, shown.expected):
        checks.insert(0, _reordered)
    found = [event for check in checks for call in calls for event in check(call, source)]
    if isinstance(shown.result, Changed):
        found[:0] = _changed_argument(calls[0] if calls else [], shown.result)
    if gave_none:
        ends = [call for call in calls if call[-1].values.get(RESULT, UNKNOWN) is None]
        lost = [event for call in ends for event in _no_answer(call, source, shown.function)]
        # A line that gave the None explains what the learner sees. A gap may only follow from one.
        found = lost[:1] + found if lost and lost[0].topic == NONE_FROM_A_CALL else found + lost[:1]
    return found + [event for call in calls[:1] for event in _overwritten(call, shown)]


def _kept_from_before(call: Call, source: Source) -> Iterator[Event]:
    """A variable outside the function, or a default, that an earlier call has changed."""
    starts = {
        ast.unparse(node.targets[0]): (node.value, node.lineno, "outside any function")
        for node in source.tree.body
        if isinstance(node, ast.Assign)
    }
    if function := source.functions.get(source.function_at(call[0].line) or ""):
        for given, default in zip(
            function.args.args[::-1], function.args.defaults[::-1], strict=False
        ):
            if isinstance(default, ast.List):
                starts[given.arg] = default, function.lineno, "as a default"
    for name, (start, line, how) in starts.items() if function and call[0].call == 0 else ():
        first, last = (moment.values.get(name) for moment in (call[0], call[-1]))
        is_plain = type(first) in (int, float, list) and isinstance(start, ast.Constant | ast.List)
        if is_plain and show(first) != show(last) and show(first) != ast.unparse(start):
            says = (
                f"`{name}` still held {brief(first)} from the call before. It is made {how}, so "
                "that happens only once. Give it its first value inside the function."
            )
            yield Event(line, "remembering between calls", says)


def _endless_loops(call: Call, source: Source) -> Iterator[Event]:
    late = call[len(call) // 2 :] if len(call) > 100 and not call[-1].is_return else []
    for loop in source.nodes_of(ast.While | ast.For):
        turns = [moment for moment in late if moment.line == loop.lineno]
        if len(turns) < 4:
            continue
        if isinstance(loop, ast.For):
            if len(items_of(loop, turns[0]) or ()) < len(items_of(loop, turns[-1]) or ()):
                says = f"This loop never ends, since `{ast.unparse(loop.iter)}` grows as it goes."
                yield Event(loop.lineno, ENDLESS, says)
            continue
        names = sorted(names_in(loop.test) & turns[0].values.keys())
        same = [name for name in names if _stays([turn.values.get(name) for turn in turns])]
        if same and same == names:
            stay = listed([f"`{name}` stays {brief(turns[0].values[name])}" for name in same[:3]])
            says = f"This `while` never ends: {stay} each time round."
            setters = [
                (node.id, node.lineno)
                for node in ast.walk(loop)
                if isinstance(node, ast.Name)
                and isinstance(node.ctx, ast.Store)
                and node.id in same
                and any(moment.line == node.lineno for moment in late)
            ]
            question = "What must change inside it?"
            for name, line in setters[:1]:
                question = f"Line {line} gives `{name}` the value that it has already."
            yield Event(loop.lineno, ENDLESS, f"{says} {question}")


def _stays(values: list[Any]) -> bool:
    """Only of plain data that was kept as it was at each moment. An object may change inside."""
    first = values[0]
    parts = first if type(first) in (list, tuple) and len(first) < MOST_ITEMS_KEPT else [first]
    is_plain = all(type(part) in (bool, int, float, str, type(None)) for part in parts)
    return is_plain and all(type(value) is type(first) and value == first for value in values)


def _never_equal(call: Call, source: Source) -> Iterator[Event]:
    """Values that look the same, and are of kinds that are never equal."""
    for moment in call:
        compares = (node for node in header(moment.statement) if isinstance(node, ast.Compare))
        asks = (ast.Eq, ast.NotEq, ast.In)
        sides = [(n.left, n.comparators[0]) for n in compares if type(n.ops[0]) in asks]
        values = [tuple(map(moment.value_of, pair)) for pair in sides]
        if any(type(one) is type(other) for one, other in values):
            continue  # The line allows for both kinds.
        for (left, right), (one, whole) in zip(sides, values, strict=True):
            is_among = isinstance(one, Enum) and isinstance(whole, list | tuple) and whole
            if _are_never_equal(one, other := whole[0] if is_among else whole):
                both = f"{said(ast.unparse(left), one)}, and {said(ast.unparse(right), whole)}."
                why = f"Python never counts {kind_of(one)} as equal to {kind_of(other)}."
                how = " To ask whether it is empty, look at its length." if is_empty(one) else ""
                yield Event(moment.line, NEVER_EQUAL, f"{both} {why}{how}")
                return


def _are_never_equal(one: Any, other: Any) -> bool:
    kinds = {type(one), type(other)}
    if kinds == {list, tuple}:
        return list(one) == list(other)
    if isinstance(one, Enum) != isinstance(other, Enum) and str in kinds:
        return not (isinstance(one, str) and isinstance(other, str))
    return kinds == {str, int} and str(one) == str(other)


def _item_as_position(call: Call, source: Source) -> Iterator[Event]:
    for turn in (m for m in call if isinstance(m.statement, ast.For)):
        match turn.statement:
            case ast.For(ast.Name(item), ast.Name(items)) if type(turn.values.get(items)) in ROWS:
                for use in (n for n in ast.walk(turn.statement) if isinstance(n, ast.Subscript)):
                    has_run = any(moment.line == use.lineno for moment in call)
                    if item in names_in(use.slice) and has_run and ast.unparse(use.value) == items:
                        says = (
                            f"The loop on line {turn.line} gives `{item}` each item of `{items}`. "
                            f"`{ast.unparse(use)}` uses it as a position, and an item is not that."
                        )
                        yield Event(use.lineno, "an item used as a position", says)
                        return


def _changed_in_a_loop(call: Call, source: Source) -> Iterator[Event]:
    for loop in source.nodes_of(ast.For):
        is_by_position = ast.unparse(loop.iter).startswith("range(")
        names = _lists_gone_through(loop)
        last_turn = max((at for at, m in enumerate(call) if m.line == loop.lineno), default=0)
        for before, after in pairwise(call[: last_turn + 1]):
            is_inside = loop.lineno < before.line <= loop.end_lineno
            for name in names if is_inside and not isinstance(before.statement, ast.Assign) else ():
                old, new = before.values.get(name), after.values.get(name)
                if type(old) is list and type(new) is list and len(new) < len(old):
                    effect = (
                        "the loop's positions no longer fit" if is_by_position else "it skips one"
                    )
                    says = (
                        f"This line takes an item out of `{name}` while the loop on line "
                        f"{loop.lineno} is going through it. The later items move up, so {effect}. "
                        "Build a new list, or loop over a copy."
                    )
                    yield Event(
                        before.line, "changing a list in a loop over it", says, other=loop.lineno
                    )
                    return


def _lists_gone_through(loop: ast.For) -> list[str]:
    """From the front, by their items or by their positions."""
    match looped_over(loop):
        case ast.Name(name):
            return [name]
        case ast.Call(ast.Name("range"), [_] | [_, _]):
            uses = (node for node in ast.walk(loop) if isinstance(node, ast.Subscript))
            position = ast.unparse(loop.target)
            return [ast.unparse(use.value) for use in uses if position in names_in(use.slice)]
    return []


def _changed_argument(call: Call, changed: Changed) -> Iterator[Event]:
    for name in (
        [n for n, value in call[0].values.items() if value == changed.before][:1] if call else ()
    ):
        for before, after in pairwise(call):
            if after.values.get(name) != changed.before:
                kind = type(changed.before).__name__
                says = (
                    f"This line changes `{name}`, the {kind} that the function was given. Its "
                    f"caller still needs it as it was. Work on a copy: `{kind}({name})` makes one."
                )
                yield Event(before.line, "changing an argument", says)
                return


def loops_that_never_run(moments: list[Moment], ever_run: set[int]) -> Iterator[Event]:
    """`ever_run` has the lines that any case of the suite runs."""
    for moment in moments:
        loop = moment.statement
        if isinstance(loop, ast.For) and ast.unparse(loop.iter) in moments[0].values:
            continue  # It has been given no items.
        if isinstance(loop, ast.For | ast.While) and loop.body[0].lineno not in ever_run:
            why = values_at(moment)
            says = f"This loop ran no times{why and f', since {why}'}."
            yield Event(
                loop.lineno,
                "a loop that runs no times",
                f"{says} Is that what you meant?",
                is_weak=True,
            )
            return


def _reordered(call: Call, source: Source) -> Iterator[Event]:
    """What decided the order of the items, the latest first."""
    for moment in reversed(call):
        for node in (each for each in header(moment.statement) if isinstance(each, ast.Call)):
            name = ast.unparse(node.func).rpartition(".")[2]
            if name in ORDERS and not node.keywords:
                says = f"{ORDERS[name]}. Is that the order that the task asks for?"
                yield Event(moment.line, "items in the wrong order", says)
            elif name == "remove" and isinstance(node.func, ast.Attribute) and node.args:
                items, item = moment.value_of(node.func.value), moment.value_of(node.args[0])
                is_returned = (
                    ast.unparse(node.func.value) in ast.unparse(call[-1].statement or node).split()
                )
                runs = [key for key, _ in groupby(items)] if type(items) is list else []
                if is_returned and runs.count(item) > 1:
                    says = (
                        f"`.remove` always takes out the first item with that value. Here it took "
                        f"the first {brief(item)} out of {brief(items)}. Is that the one to go?"
                    )
                    yield Event(
                        moment.line, "`.remove` taking the first match", says, other=call[-1].line
                    )


def _no_answer(call: Call, source: Source, wanted_of: str) -> Iterator[Event]:
    """A call ended with None. `wanted_of` names the function that the case called."""
    last, name = call[-1], source.function_at(call[-1].line) or ""
    function = source.functions.get(name)
    returns = (
        [n for n in ast.walk(function) if isinstance(n, ast.Return) and n.value] if function else []
    )
    if function is None or not (returns or function.name == wanted_of):
        return
    body = [n for n in function.body if not _is_prose(n)]
    end = (body or function.body)[-1].end_lineno or last.line
    if not body or (len(body) == 1 and ast.unparse(body[0]) in ("return", "pass")):
        says = f"`{name}` is not written yet. This line is all that it has, so it returns None."
        yield Event(end, "a function that is not written", says)
    elif isinstance(last.statement, ast.Return):
        if ast.unparse(last.statement) in ("return", "return None"):
            yield Event(last.line, NO_ANSWER, "This `return` gives None. What is the answer here?")
        elif isinstance(given := last.statement.value, ast.Call):
            called = ast.unparse(given.func)
            if called == "print":
                says = "`print` only shows a value, and gives None. Return the value itself."
                yield Event(last.line, NONE_FROM_A_CALL, says)
            elif "." in called and (method := called.rpartition(".")[2]) in CHANGERS:
                says = GIVES_NONE.format(method, "list", "that is what this line returns")
                yield Event(last.line, NONE_FROM_A_CALL, says)
    elif returns:
        yield _past_every_return(call, end)
    elif "print(" not in source.text_of(function):
        says = f"`{name}` has no `return`, so its caller gets None. End it by returning the answer."
        yield Event(end, NO_ANSWER, says, is_a_gap=True)


def _is_prose(node: ast.stmt | None) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def _past_every_return(call: Call, end: int) -> Event:
    last = next((m for m in call[::-1] if not (m.is_return or _is_prose(m.statement))), call[-1])
    loops = (m.statement for m in call if isinstance(m.statement, ast.For | ast.While))
    loop = next((n for n in loops if n.lineno <= last.line <= (n.end_lineno or 0)), None)
    if loop is None:
        values = values_at(last)
        says = (
            f"The function ended after line {last.line}{values and f', where {values}'}. No "
            "`return` was reached, so it gave None. What should it return in that case?"
        )
        return Event(end, NO_ANSWER, says, is_a_gap=True)
    turns = [moment for moment in call if moment.line == loop.lineno and not moment.is_return]
    topic, how = (
        "no answer after a loop",
        f"ran {counted(len(turns) - 1, 'time')} and never returned.",
    )
    if len(turns) == 1:
        why = values_at(turns[0])
        topic, how = "a loop that runs no times", f"ran no times{why and f', since {why}'}."
        how += check_inside(loop)
    says = (
        f"The loop on line {loop.lineno} {how} No `return` comes after the loop, so the function "
        "gave None. What should it return then?"
    )
    return Event(loop.end_lineno or end, topic, says, is_a_gap=True)


def _overwritten(call: Call, shown: Shown) -> Iterator[Event]:
    """The variable that is returned was given the right answer, and then another."""
    last = call[-1].statement
    if not (shown.function and isinstance(last, ast.Return) and isinstance(last.value, ast.Name)):
        return
    name, steps = last.value.id, list(pairwise(call))
    changes = [(a, b.values[name]) for a, b in steps if a.values.get(name) != b.values.get(name)]
    for (giver, value), (changer, _) in pairwise(changes[-2:]):
        is_replaced = name not in (getattr(n, "id", "") for n in header(changer.statement)[2:])
        is_a_start = giver is call[0] or not isinstance(changer.statement, ast.Assign)
        if fits(value, shown.expected) and is_replaced and not is_a_start:
            says = (
                f"Line {giver.line} gave `{name}` the right answer, {brief(value)}. Then this line "
                f"changed it to {brief(shown.result)}. Should this line have run?"
            )
            yield Event(changer.line, "overwriting the right answer", says, is_weak=True)
