"""Showing how far grading has got: a bar on a terminal, and a few plain lines anywhere else."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

SECONDS_BETWEEN_LINES = 10


@contextmanager
def progress_bar(students: int) -> Iterator[Callable[[], None]]:
    """Gives a function to call as each student is finished. It draws on standard error."""
    if not sys.stderr.isatty():
        yield _plain_lines(students)
        return
    from rich import progress
    from rich.console import Console

    columns = (
        progress.TextColumn("Grading"),
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TextColumn("students, time left"),
        progress.TimeRemainingColumn(),
    )
    with progress.Progress(*columns, console=Console(stderr=True), refresh_per_second=4) as bar:
        task = bar.add_task("", total=students)
        yield lambda: bar.advance(task)


def _plain_lines(students: int) -> Callable[[], None]:
    done, last_line = 0, time.monotonic()

    def advance() -> None:
        nonlocal done, last_line
        done += 1
        if time.monotonic() - last_line > SECONDS_BETWEEN_LINES:
            print(f"Graded {done} of {students}.", file=sys.stderr, flush=True)
            last_line = time.monotonic()

    return advance
