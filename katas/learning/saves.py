"""Noticing saves.

File events are only a nudge to look sooner. What counts is whether the files' contents differ, and
they are looked at a few times a second anyway. So it does not matter how an editor saves, whether
a file's size or time changed, or whether the file system sends events at all.
"""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from katas.files.errors import UsageError
from katas.pack.folder import CodeFolder, Contents

POLL_SECONDS = 0.25
MID_SAVE_SECONDS = 0.2
SECOND_WRITE_SECONDS = 0.04
MOST_WRITES = 5  # In one save.


def changed_since(before: CodeFolder) -> set[str]:
    """The modules that were read from `before` and differ now, once a half-done save is over."""
    deadline = time.monotonic() + MID_SAVE_SECONDS
    while True:
        now = CodeFolder(before.path)
        changed = {name for name, source in before.read.items() if now.source(name) != source}
        # Editors empty or move the old file before they write the new one.
        whole = all((source := now.source(name)) and source.content for name in changed)
        if whole or time.monotonic() > deadline:
            return changed
        time.sleep(0.005)


def half_written(folder: CodeFolder, contents: Contents, *, patiently: bool) -> set[str]:
    """The modules of which only the start had reached the disk when they were read.

    Call it after the check, which has by then used up most of the time that a second write needs.
    To leave such a version out of the history loses nothing, since the file has all of it and more.
    """
    read = {name: content for name, content in contents.items() if content is not None}
    wait = MID_SAVE_SECONDS if patiently else SECOND_WRITE_SECONDS
    with suppress(OSError):
        written = max((folder.file(name).stat().st_mtime for name in read), default=0)
        time.sleep(min(max(written + wait - time.time(), 0), wait))
    halves = set()
    for name, content in read.items():
        with suppress(UsageError):
            now = CodeFolder(folder.path).source(name)
            if now and now.content != content and now.content.startswith(content):
                halves.add(name)
    return halves


@contextmanager
def nudges(path: Path, nudge: Callable[[], None]) -> Iterator[None]:
    """Call `nudge` from another thread when the file system reports a change."""
    stop = threading.Event()

    def listen() -> None:
        with suppress(ImportError, OSError, RuntimeError):  # Polling carries on without events.
            import watchfiles

            logging.getLogger("watchfiles").setLevel(logging.ERROR)
            for _ in watchfiles.watch(
                path,
                watch_filter=lambda change, file: file.endswith(".py"),
                step=4,
                debounce=100,
                recursive=False,
                stop_event=stop,
            ):
                nudge()

    thread = threading.Thread(target=listen, daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join(timeout=2)
