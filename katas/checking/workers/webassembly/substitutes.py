"""Substitutes for what Pyodide lacks, and noticing when code needs something that it cannot have.

Code that passes has passed. But if code fails after `on_missing` was called, the fault may be ours.
"""

import asyncio
import sys
import threading
import time
from collections.abc import Callable, Collection
from concurrent.futures import Future, ThreadPoolExecutor
from traceback import walk_stack
from typing import Any

from katas.files.locations import PACKAGE


class _LoopWithoutSockets(asyncio.BaseEventLoop):
    """Pyodide's own loop belongs to JavaScript, and cannot be waited for."""

    def __init__(self) -> None:
        super().__init__()
        self._selector = self

    def select(self, seconds: float | None) -> list[object]:
        time.sleep(1 if seconds is None else seconds)
        return []

    def _process_events(self, events: list[object]) -> None:
        """There are none."""

    def _write_to_self(self) -> None:
        """There is no other thread to wake."""


def provide_an_event_loop() -> None:
    class Policy(asyncio.DefaultEventLoopPolicy):  # type: ignore[misc, valid-type, unused-ignore]
        _loop_factory = _LoopWithoutSockets

    asyncio._set_running_loop(None)
    asyncio.set_event_loop_policy(Policy())
    asyncio.run = asyncio.runners.run


def notice_what_is_missing(modules: Collection[str], on_missing: Callable[[str], None]) -> None:
    """`modules` are those that the grader's own Python has."""
    _run_threads_in_turn(lambda: on_missing("threads"))

    class LastFinder:
        def find_spec(self, name: str, path: object, target: object = None) -> None:
            if name.partition(".")[0] in modules and not _a_library_is_importing():
                on_missing(f"the module {name}")

    sys.meta_path.append(LastFinder())


def _a_library_is_importing() -> bool:
    """Libraries try to import much that they can do without."""
    files = (frame.f_code.co_filename for frame, _ in walk_stack(sys._getframe()))
    passing_it_on = ("<frozen importlib", f"{PACKAGE}/")
    importers = (f for f in files if not f.startswith(passing_it_on) and "/importlib/" not in f)
    return next(importers, "/lib/").startswith(("/lib/", "<frozen"))


def _run_threads_in_turn(on_thread: Callable[[], None]) -> None:
    """A thread runs to its end as soon as it is started, which is one order that it might take."""

    def start(thread: Any) -> None:
        on_thread()
        thread._started.set()
        try:
            thread.run()
        except (Exception, SystemExit):
            thread._invoke_excepthook(thread)

    def submit(pool: object, task: Callable[..., object], /, *args: Any, **kwargs: Any) -> Any:
        on_thread()
        future: Future[object] = Future()
        try:
            future.set_result(task(*args, **kwargs))
        except Exception as error:
            future.set_exception(error)
        return future

    substitutes = {"start": start, "join": lambda *_, **__: None, "is_alive": lambda _: False}
    for name, substitute in substitutes.items():
        setattr(threading.Thread, name, substitute)
    ThreadPoolExecutor.submit = submit  # type: ignore[method-assign]
