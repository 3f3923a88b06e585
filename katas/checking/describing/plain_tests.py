"""An ordinary test that failed, as a case to show: its calls, its result and what it expected."""

import ast
import re
import traceback
from contextlib import suppress
from types import FrameType
from typing import Any

from katas.checking.describing.calls import RecordedCall
from katas.checking.describing.kinds import DATA, brief, listed
from katas.checking.describing.shown import Shown
from katas.checking.running import assertions
from katas.pack.course import Kata
from katas.pack.source import Source
from katas.suite.expectations import ANY, Comparison, DoctestError, Failed, Raises, Such
from katas.verdict.values import show, unpacked

# What a sign asks of the learner's side, when that is on the left and when it is on the right.
WANTED = {
    "!=": ("anything but {}", "anything but {}"),
    "is not": ("anything but {}", "anything but {}"),
    "<": ("less than {}", "more than {}"),
    "<=": ("at most {}", "at least {}"),
    ">": ("more than {}", "less than {}"),
    ">=": ("at least {}", "at most {}"),
    "in": ("one of {}", "something with {} in it"),
    "not in": ("none of {}", "something without {} in it"),
    "has the items of": ("the items of {}, in any order", "the items of {}, in any order"),
    "true": ("a value that counts as true", ""),
    "false": ("a value that counts as false", ""),
}
EXPECTED_SIDE = r"(?i)(self\.)?(expect|want|(answer|correct)\w*(?![\w(]))|(pytest\.)?approx"
PLAIN = (type(None), bool, int, float, str, bytes, tuple, frozenset)  # Identity tells nothing.


def shown_of(
    failed: Failed, calls: list[RecordedCall], is_in_last_call: bool, tests: Source, kata: Kata
) -> Shown:
    """`is_in_last_call` says that the learner's code was last running in the last of the calls."""
    error = failed.error
    if isinstance(error, DoctestError):
        got, want = (_as_value(text.strip()) for text in (error.got, error.want))
        return Shown(error.source.strip(), got, want)
    steps = traceback.walk_tb(error.__traceback__)
    frames = [(frame, line) for frame, line in steps if assertions.NAME in frame.f_globals]
    in_file = [(f, line) for f, line in frames if f.f_code.co_filename == str(tests.path)]
    frame, line = in_file[-1] if in_file else (None, 0)
    statement = tests.statement_at(line)
    writer, sides = _Writer(calls, frame, statement, tests), _sides(statement)
    if failed.comparison:
        sign, *values = failed.comparison
        set_up = {earlier.name for earlier in kata.earlier}
        at = _learners_side(failed.comparison, sides, [c for c in calls if c.module not in set_up])
        result, expected = values[at], _wanted(sign, at, values[at], values[1 - at])
        is_direct = bool(calls) and result is calls[-1].result and writer.ends_in_a_call(sides, at)
        if is_direct or not sides:
            return writer.last_call(result, expected, is_direct=is_direct)
        return writer.expression(sides[at], result, expected)
    expected = _error_wanted(tests, line) or _value_wanted(statement, sides, frame)
    if calls and re.search("DID NOT RAISE|not raised", str(error)):
        return writer.last_call(calls[-1].result, expected)
    if calls and is_in_last_call and _is_from_a_call(error, frames):
        return writer.last_call(failed, expected)
    node = sides[0] if sides else getattr(statement, "value", statement)
    return writer.expression(node, failed, expected) if node else Shown(result=failed)


class _Writer:
    """Writes calls as Python. An object goes by the name that the test has for it."""

    def __init__(
        self,
        calls: list[RecordedCall],
        frame: FrameType | None,
        statement: ast.stmt | None,
        tests: Source,
    ) -> None:
        self._calls = calls
        self._settings = _settings_before(statement, tests)
        self._variables = dict(frame.f_locals) if frame else {}
        self._variables |= getattr(self._variables.pop("self", None), "__dict__", {})
        self._made = {id(c.result): c for c in calls if not isinstance(c.result, PLAIN)}
        self._names = {id(v): name for name, v in self._variables.items() if name.isidentifier()}
        lines = range(statement.lineno, (statement.end_lineno or 0) + 1) if statement else ()
        self._here = [call for call in calls if call.line in lines]
        self._named: dict[int, object] = {}  # The objects whose names have been written.

    def ends_in_a_call(self, sides: list[ast.expr], at: int) -> bool:
        """Whether this side is a call of the learner's, or a variable that holds its result."""
        if not sides or isinstance(sides[at], ast.Name):
            return True
        return _name_called(sides[at]) == self._calls[-1].name.rpartition(".")[2] or (
            _name_called(sides[at]) in self._variables
        )

    def last_call(self, result: object, expected: object, *, is_direct: bool = True) -> Shown:
        if not self._calls:
            return Shown("", result, expected)
        *earlier, last = self._calls
        source = self._after_what_it_needs(self._text(last), earlier)
        return self._shown(source, result, expected, last.name if is_direct else "")

    def expression(self, node: ast.AST, result: object, expected: object) -> Shown:
        earlier, node = list(self._calls), ast.parse(ast.unparse(node))
        parts: dict[str, object] = {}
        text = re.sub(r"\bself\.", "", ast.unparse(node)).partition("\n")[0]
        for call in (each for each in ast.walk(node) if isinstance(each, ast.Call)):
            made = [c for c in self._here if c in earlier and c.name == _name_called(call)]
            if made and len(made) == text.count(f"{made[0].name}(") == 1:
                written = re.sub(r"\bself\.", "", ast.unparse(call))
                text = text.replace(written, written := self._text(made[-1]))
                parts[f"`{written if len(written) < 40 else made[0].name}` returned"] = made[
                    -1
                ].result
            earlier = [each for each in earlier if each not in made]
        for name in sorted(set(re.findall(r"(?<![\w.])\w+", text)) & self._variables.keys()):
            self._named[id(self._variables[name])] = parts[f"`{name}` is"] = self._variables[name]
        shown = self._shown(self._after_what_it_needs(text, earlier), result, expected, "")
        # A yes or no, a count or an error hides the values that it was worked out from.
        is_hidden = isinstance(result, int | Failed)
        told = [
            f"{part} {brief(v)}" for part, v in parts.items() if v is not result and type(v) in DATA
        ]
        return shown._replace(made_from=f"{listed(told[:3])}." if is_hidden and told else "")

    def _shown(self, source: str, result: object, expected: object, function: str) -> Shown:
        texts = [text for call in self._calls[-1:] for _, _, text in call.arguments]
        has_an_empty_one = not {"[]", "()", "{}", '""'}.isdisjoint(texts)
        return Shown(source, result, expected, function, ", ".join(texts), has_an_empty_one)

    def _after_what_it_needs(self, last: str, earlier: list[RecordedCall]) -> str:
        """The calls that made or used its objects, and those made only for their effect."""
        lines, first_texts = [last], dict[int, str]()
        settings = dict(self._settings)

        def add_settings(down_to: int) -> None:
            for line in sorted((n for n in settings if n >= down_to), reverse=True):
                name, text = settings.pop(line)
                if id(self._variables.get(name)) in self._named:
                    lines.append(text)

        for call in reversed(earlier):
            add_settings(call.line)
            is_named = id(call.result) in self._named and call.result is not None
            shared = [o for o in call.objects if id(o) in self._named and not isinstance(o, PLAIN)]
            if is_named or shared or (call.result is None and call.owner is None):
                is_new = is_named and call.result is not call.owner
                target = f"{self._names[id(call.result)]} = " if is_new else ""
                lines.append(target + self._text(call))
                first_texts |= {id(value): text for _, value, text in call.arguments}
                if is_new and isinstance(call.result, PLAIN):
                    del self._named[id(call.result)]
        given = [key for key in first_texts if key in self._named and key not in self._made]
        lines += [f"{self._names[key]} = {first_texts[key]}" for key in given]
        return "\n".join(reversed(lines))

    def _text(self, call: RecordedCall) -> str:
        parts = [
            f"{keyword}={self._value(value, text)}" if keyword else self._value(value, text)
            for keyword, value, text in call.arguments
        ]
        owner = "" if call.owner is None else f"{self._value(call.owner, '', is_owner=True)}."
        return f"{owner}{call.name}({', '.join(parts)})"

    def _value(self, value: object, text: str, *, is_owner: bool = False) -> str:
        key, maker = id(value), self._made.get(id(value))
        is_an_object = is_owner or (maker and type(value) not in (list, dict, set))
        if key in self._names and (is_an_object or key in self._named):
            self._named[key] = value
            return self._names[key]
        if is_an_object and (maker := self._made.pop(key, None)):
            return self._text(maker)
        return text or show(value, on_one_line=True)


def _settings_before(statement: ast.stmt | None, tests: Source) -> dict[int, tuple[str, str]]:
    """The lines at which the test itself changes an object, each with that object's name."""
    test = tests.functions.get(tests.function_at(statement.lineno) or "") if statement else None
    return {
        node.lineno: (re.split(r"\W", text := ast.unparse(node))[0], text)
        for node in (test.body if test and statement else [])
        if statement
        and node.lineno < statement.lineno
        and isinstance(node, ast.Assign)
        and isinstance(node.targets[0], ast.Attribute | ast.Subscript)
    }


def _sides(statement: ast.stmt | None) -> list[ast.expr]:
    """What an assertion compares, or the one thing that it tests."""
    match statement:
        case ast.Assert(ast.Compare(left, [_], [right])):
            return [left, right]
        case ast.Assert(ast.UnaryOp(ast.Not(), test)) | ast.Assert(test):
            return [test]
        case ast.Expr(ast.Call() as call) if _name_called(call).startswith("assert"):
            return call.args[:2]
    return []


def _learners_side(comparison: Comparison, sides: list[ast.expr], calls: list[RecordedCall]) -> int:
    """0 for the left, or 1 for the right."""
    if len(sides) < 2 or comparison.sign in ("true", "false"):
        return 0

    latest = [call for call in calls if call.name != type(call.result).__name__][-2:]

    def likeliness(at: int) -> tuple[bool, ...]:
        text, value = ast.unparse(sides[at]), comparison[1 + at]
        return (
            not re.match(EXPECTED_SIDE, text),
            any(isinstance(node, ast.Name) for node in ast.walk(sides[at])),
            any(value is call.result for call in latest),
            any(f"{call.name}(" in text for call in latest),
            at == (comparison.sign.endswith("in") and isinstance(comparison.right, str)),
        )

    return max((0, 1), key=likeliness)


def _wanted(sign: str, at: int, result: object, other: object) -> object:
    if sign in ("true", "false") and isinstance(result, bool):
        return not result
    if sign in WANTED:
        return Such(WANTED[sign][at].format(show(other)), lambda _: False)
    return _aligned(result, other) if sign == "==" else other


def _aligned(result: Any, expected: Any) -> object:
    """`expected`, with the result's own part wherever `==` would not tell the two apart."""
    with suppress(Exception):
        if type(expected) in (list, tuple) and isinstance(result, type(expected)):
            return type(expected)([*map(_aligned, result, expected), *expected[len(result) :]])
        if type(expected) is dict and isinstance(result, dict):
            return {key: _aligned(result.get(key, ANY), part) for key, part in expected.items()}
        if (type(result), type(expected)) == (int, float) and expected.is_integer():
            return int(expected)
        if type(expected) in PLAIN and unpacked(result) is result and result == expected:
            return result
    return expected


def _error_wanted(tests: Source, line: int) -> Raises | None:
    """That of any `pytest.raises` or `assertRaises` around this line."""
    for node in tests.nodes_of(ast.With | ast.Expr):
        call: Any = node.items[0].context_expr if isinstance(node, ast.With) else node.value
        is_around = node.lineno <= line <= node.end_lineno
        if is_around and re.match(r"(assertR|r)aises", _name_called(call)) and call.args:
            return Raises(ast.unparse(call.args[0]))
    return None


def _value_wanted(
    statement: ast.stmt | None, sides: list[ast.expr], frame: FrameType | None
) -> object:
    """The side of an `==` that was never reached, if it can be had without running anything."""
    plain = [n for n in sides if not any(isinstance(each, ast.Call) for each in ast.walk(n))]
    match statement:
        case ast.Assert(ast.Compare(_, [ast.Eq() | ast.Is()])):
            is_equality = True
        case _:
            name = _name_called(getattr(statement, "value", ast.Pass())).lower()
            is_equality = name.endswith(("equal", "assertis")) and "not" not in name
    if frame and is_equality and len(sides) == 2 and len(plain) == 1:
        with suppress(Exception):
            return eval(ast.unparse(plain[0]), frame.f_globals | dict(frame.f_locals))
    return ANY


def _is_from_a_call(error: BaseException, frames: list[tuple[FrameType, int]]) -> bool:
    """Whether the error came from further in than the test's own lines."""
    *_, (innermost, _) = traceback.walk_tb(error.__traceback__)
    return not frames or innermost is not frames[-1][0]


def _name_called(node: ast.AST) -> str:
    called = getattr(node, "func", None)
    return getattr(called, "attr", None) or getattr(called, "id", "")


def _as_value(text: str) -> object:
    """What a doctest shows, as the value that it stands for."""
    try:
        return ast.literal_eval(text or "None")
    except (ValueError, SyntaxError):
        return Such(text, lambda _: False)
