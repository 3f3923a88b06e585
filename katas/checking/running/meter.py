"""Counting the lines that a program runs, so that work can be limited without a clock."""

import sys
from collections.abc import Callable, Container, Iterator
from contextlib import contextmanager
from types import FrameType, FunctionType, ModuleType
from typing import Any

from katas.checking.running.captured_io import Interruption
from katas.checking.running.importer import SOURCE

NOT_VALUES = (FunctionType, ModuleType, type)
GROWING, MOST_BYTES = {int, str, list, tuple}, 200_000

Observer = Callable[[FrameType, str, Any], None]  # It is told what `sys.settrace` tells.


class OutOfSteps(Interruption):
    """The code has run more lines than it was allowed."""


class Meter:
    """Counts the lines that run in some files, and ends the code after `most` of them."""

    def __init__(
        self, files: Container[str], most: int | None, observer: Observer | None = None
    ) -> None:
        self.steps = 0
        self._files = files
        self._most = sys.maxsize if most is None else most
        self._observer = observer

    @property
    def ran_out(self) -> bool:
        return self.steps > self._most

    @contextmanager
    def counting(self) -> Iterator[None]:
        files, most, observer = self._files, self._most, self._observer

        def on_call(frame: FrameType, event: str, value: Any) -> Any:
            # Reading `f_code` would be heard by the audit hook, which is slow.
            return on_step if frame.f_globals.get(SOURCE) in files else None

        def on_step(frame: FrameType, event: str, value: Any) -> Any:
            self.steps += 1
            if not self.steps % 16 and any(map(_is_huge, frame.f_locals.values())):
                self.steps += most
            # Python stops tracing once this raises, and a generator that is closing would hide it.
            if self.steps > most and event == "line":
                raise OutOfSteps
            if observer:
                observer(frame, event, value)
            return on_step

        before = sys.gettrace()
        if observer or most < sys.maxsize:
            sys.settrace(on_call)
        try:
            yield
        finally:
            sys.settrace(before)


def _is_huge(value: Any) -> bool:
    """A value that doubles in a loop fills the memory in very few lines."""
    return type(value) in GROWING and value.__sizeof__() > MOST_BYTES


def variables(frame: FrameType) -> dict[str, object]:
    """A function's variables, with each attribute of an ordinary `self` as one of them."""
    found = {name: value for name, value in frame.f_locals.items() if name.isidentifier()}
    if frame.f_code.co_name == "<module>":
        plain = ((n, v) for n, v in found.items() if not isinstance(v, NOT_VALUES))
        return {name: value for name, value in plain if not name.startswith("__")}
    me = found.get("self")
    if hasattr(me, "__dict__") and not any("__repr__" in vars(k) for k in type(me).__mro__[:-1]):
        del found["self"]
        found |= {f"self.{name}": value for name, value in vars(me).items()}
    return found


def outer_variables(frame: FrameType) -> dict[str, object]:
    """The file's own variables that a function uses. Names in capitals are constants."""
    names = (n for n in frame.f_code.co_names if n in frame.f_globals and not n.isupper())
    plain = (bool, int, float, str, list, dict, set)
    used = {name: frame.f_globals[name] for name in names if not name.startswith("__")}
    return {name: value for name, value in used.items() if type(value) in plain}
