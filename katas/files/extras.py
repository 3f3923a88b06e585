"""Libraries that come with an extra, and not with every install."""

from collections.abc import Iterator
from contextlib import contextmanager

from katas.files.errors import UsageError


@contextmanager
def needing_extra(extra: str, purpose: str) -> Iterator[None]:
    """Goes around the import of such a library. `purpose` is like "Reading a notebook"."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise UsageError(
            f"{purpose} needs {error.name}, which comes with the `{extra}` extra, "
            f'blackjack-katas[{extra}]. In the course\'s folder, run: pip install ".[{extra}]"'
        ) from None
