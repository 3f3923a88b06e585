"""Showing how far a long job has got: a bar on a terminal, and a few plain lines anywhere else."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

SECONDS_BETWEEN_LINES = 10


@contextmanager
def progress_bar(doing: str, total: int, things: str) -> Iterator[Callable[[int], None]]:
    """Gives a function to tell how many are done. It draws on standard error."""
    if not sys.stderr.isatty():
        yield _plain_lines(doing, total, things)
        return
    from rich import progress
    from rich.console import Console

    columns = (
        doing,
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        f"{things}, time left",
        progress.TimeRemainingColumn(),
    )
    with progress.Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("", total=total)
        yield lambda done: bar.update(task, completed=done)


def _plain_lines(doing: str, total: int, things: str) -> Callable[[int], None]:
    last_line = time.monotonic()

    def show(done: int) -> None:
        nonlocal last_line
        if time.monotonic() - last_line > SECONDS_BETWEEN_LINES:
            print(f"{doing}: {done} of {total} {things}.", file=sys.stderr, flush=True)
            last_line = time.monotonic()

    return show
