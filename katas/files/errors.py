"""The errors that a `kata` command reports as a message instead of a traceback."""

import reprlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


class UsageError(Exception):
    """Bad usage or input. The message says what was wrong and what to do next."""


class FileError(UsageError):
    """A file cannot be read or written. Inside `naming`, the message need not say which."""


@contextmanager
def naming(path: str | Path) -> Iterator[None]:
    """Turn whatever goes wrong with a file into one `FileError` that starts with its name."""
    try:
        yield
    except FileError as error:
        raise FileError(f"{shown(path)}: {error}") from error
    except OSError as error:
        raise FileError(f"{shown(path)}: {error.strerror or error}.") from error


def shown(path: str | Path) -> str:
    """A file's name, as it is unless that would upset a terminal."""
    name = str(path)
    return name if name.isprintable() and len(name) < 1000 else quoted(name)


def quoted(value: object) -> str:
    """Someone's input for a message: short, on one line, and with no control codes."""
    shortener = reprlib.Repr()
    shortener.maxstring = shortener.maxother = 60
    shortener.maxlevel = 2
    try:
        return shortener.repr(value)
    except ValueError:  # Python will not write out a number with thousands of digits.
        return "an enormous number"
