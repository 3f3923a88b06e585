"""The calls that an ordinary test makes into the learner's code, with their real arguments."""

import inspect
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from types import FrameType

from katas.checking.running import assertions
from katas.checking.running.meter import Meter
from katas.checking.running.runner import Runner
from katas.verdict.values import show

MOST_CALLS = 2_000


@dataclass(eq=False)
class RecordedCall:
    """Each argument is kept with its text at the start, since the code may go on to change it."""

    name: str  # Of the function or the method, or of the class that is being made.
    owner: object  # A method's `self`.
    arguments: list[tuple[str, object, str]]  # Any keyword, the value, and its text.
    line: int  # Of the test file.
    module: str
    result: object = None

    @property
    def objects(self) -> list[object]:
        return [self.owner, self.result, *(value for _, value, _ in self.arguments)]


class CallRecorder:
    """Calls that Python makes by itself, as for `==` or a property, are left out."""

    def __init__(self, runner: Runner, meter: Meter) -> None:
        self.calls: list[RecordedCall] = []
        self.is_last_open = False  # Whether the learner's code last ran in the last of the calls.
        self._own = runner.importer.own
        self._meter = meter
        self._outermost: FrameType | None = None

    @contextmanager
    def recording(self) -> Iterator[None]:
        before = sys.getprofile()
        sys.setprofile(self._hear)
        try:
            yield
        finally:
            sys.setprofile(before)

    def _hear(self, frame: FrameType, event: str, value: object) -> None:
        if event == "return" and frame is self._outermost:
            self._outermost = None
            if self.is_last_open and frame.f_code.co_name != "__init__":
                self.calls[-1].result = value
        elif event == "call" and not self._outermost and frame.f_code.co_filename in self._own:
            self._outermost, self._meter.steps = frame, 0  # Each call has steps of its own.
            call = _call_in(frame) if len(self.calls) < MOST_CALLS else None
            self.is_last_open = call is not None
            self.calls += [call] if call else []


def _call_in(frame: FrameType) -> RecordedCall | None:
    code, (names, stars, keywords, values) = frame.f_code, inspect.getargvalues(frame)
    name, owner, result = code.co_name, None, None
    is_resumed = code.co_flags & inspect.CO_GENERATOR and frame.f_lineno != code.co_firstlineno
    if is_resumed or not name.isidentifier():
        return None
    home, _, _ = code.co_qualname.rpartition(".")
    function = frame.f_globals.get(name)
    if home and names and not home.endswith("<locals>"):
        function = inspect.getattr_static(frame.f_globals.get(home), name, None)
        if isinstance(function, staticmethod | classmethod):
            name, names = code.co_qualname, names[isinstance(function, classmethod) :]
        else:
            owner, names = values[names[0]], names[1:]
    if name == "__init__":
        name, owner, result = type(owner).__name__, None, owner
    elif name.startswith("__") or isinstance(function, property):
        return None
    defaults = getattr(function, "__defaults__", None) or ()
    count = len(names) - code.co_kwonlyargcount
    given = [("", values.get(each)) for each in names[:count]]
    for default in reversed(defaults):
        if not given or given[-1][1] is not default:
            break
        given.pop()
    given += [("", value) for value in values.get(stars or "", ())]
    given += [(each, values.get(each)) for each in names[count:]]
    given += values.get(keywords or "", {}).items()
    arguments = [(keyword, value, show(value, on_one_line=True)) for keyword, value in given]
    caller = frame.f_back
    while caller and assertions.NAME not in caller.f_globals:
        caller = caller.f_back
    line, module = caller.f_lineno if caller else 0, frame.f_globals.get("__name__", "")
    return RecordedCall(name, owner, arguments, line, module, result)
