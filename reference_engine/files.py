"""Reading files as people save them, and writing them so that a crash never leaves half of one.

Every failure is a `FileError`. Inside `with naming(path)`, its message starts with the file.
Each parser is imported where it is used, to keep `import reference_engine` quick.
"""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from reference_engine.errors import BlackjackError, FileError, quoted

MOST_BYTES = 1_000_000
MOST_DEPTH = 20


def shown(path: str | Path) -> str:
    """A file's name, as it is unless that would upset a terminal."""
    name = str(path)
    return name if name.isprintable() and len(name) < 1000 else quoted(name)


@contextmanager
def naming(path: str | Path) -> Iterator[None]:
    """Turn whatever goes wrong with a file into one `FileError` that starts with its name."""
    try:
        yield
    except BlackjackError as error:
        raise FileError(f"{shown(path)}: {error}") from error
    except OSError as error:
        raise FileError(f"{shown(path)}: {error.strerror or error}.") from error


def read_text(path: str | Path, most_bytes: int = MOST_BYTES) -> str:
    """Read a text file in any common encoding, with any line ends."""
    with naming(path):
        with Path(path).open("rb") as file:
            data = file.read(most_bytes + 1)
        if len(data) > most_bytes:
            raise FileError(f"The file is too large: the limit is {most_bytes:,} bytes.")
        text = decode(data)
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def write_text(path: str | Path, text: str) -> None:
    """Write UTF-8 text with `write_bytes`."""
    write_bytes(path, text.encode("utf-8"))


def write_bytes(path: str | Path, data: bytes) -> None:
    """Write a file in one step: whenever the program dies, it holds the old data or the new."""
    with naming(path):
        target = Path(os.path.realpath(path))  # Write through a link; do not replace it.
        if target.exists() and not target.is_file():
            raise FileError("This is not an ordinary file. Choose another name.")
        draft = target.with_name(f".{target.name}.{os.getpid()}.tmp")
        try:
            with draft.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def remove_drafts(path: str | Path) -> None:
    """Clear away what `write_text` left beside a file if it was killed half-way."""
    target = Path(os.path.realpath(path))
    with suppress(OSError):  # A draft that will not go does no harm.
        for neighbour in target.parent.iterdir():
            if re.fullmatch(rf"\.{re.escape(target.name)}\.\d+\.tmp", neighbour.name):
                neighbour.unlink()


def parse_json(text: str) -> dict[str, Any]:
    """Read one JSON object."""
    import json

    _check_size(text)
    try:
        data = json.loads(text.removeprefix("\ufeff"), object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise FileError(f"This is not valid JSON ({where}: {error.msg}).") from None
    except FileError:
        raise
    except RecursionError:
        raise _too_deep() from None
    except ValueError:
        raise FileError("A number in it is too long.") from None
    if not isinstance(data, dict):
        raise FileError("Expected one JSON object, in {braces}.")
    _check_depth(data)
    return data


def format_json(data: dict[str, Any]) -> str:
    """Write one JSON object, laid out for people to read."""
    import json

    return json.dumps(data, indent=2, allow_nan=False) + "\n"


def parse_toml(
    text: str, examples: str = 'decks = 6, peek = false or rake = "5%"'
) -> dict[str, Any]:
    """Read a TOML document. `examples` are settings to show to someone who has made a slip."""
    import tomllib

    _check_size(text)
    # tomllib takes quadratic time over a name with thousands of dots, which is nesting too.
    if any(line.partition("=")[0].count(".") > 500 for line in text.split("\n")):
        raise _too_deep()
    try:
        data = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        hint = f"Settings look like {examples}."
        raise FileError(f"This is not valid TOML: {str(error)[:200]}. {hint}") from None
    except RecursionError:
        raise _too_deep() from None
    except ValueError:
        raise FileError("A number in it is too long.") from None
    _check_depth(data)
    return data


def check_version(version: object, newest: int) -> None:
    """Refuse a format that this release does not know."""
    if isinstance(version, str | float) and re.fullmatch(r"[0-9]{1,9}(\.0)?", str(version)):
        version = int(float(version))  # Some tools write 1 as "1" or 1.0.
    if type(version) is not int or version < 1:
        raise FileError(f"The version must be a whole number from 1, not {quoted(version)}.")
    if version > newest:
        raise FileError(
            f"This is format version {quoted(version)}, and this release reads up to {newest}. "
            "Upgrade blackjack-katas to open it."
        )


def decode(data: bytes) -> str:
    r"""UTF-8, UTF-16 or UTF-32 with a byte order mark, and plain UTF-8 or Windows-1252.

    >>> decode(b"title = 'Caf\xe9'")
    "title = 'Café'"
    """
    from bs4 import UnicodeDammit

    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup
    if text is None or "\0" in text:
        raise FileError("This is not a text file. Save it as plain text, in UTF-8.")
    return text


def _check_size(text: str) -> None:
    if len(text) > MOST_BYTES:
        raise FileError(f"The text is too large: the limit is {MOST_BYTES:,} characters.")
    if not text.strip():
        raise FileError("There is nothing in it.")


def _check_depth(data: object, depth: int = 0) -> None:
    if depth > MOST_DEPTH:
        raise _too_deep()
    if isinstance(data, dict | list):
        for item in data.values() if isinstance(data, dict) else data:
            _check_depth(item, depth + 1)


def _too_deep() -> FileError:
    return FileError(f"It is nested too deeply: the limit is {MOST_DEPTH} levels.")


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data = {}
    for key, value in pairs:
        if key in data:
            raise FileError(f"{quoted(key)} is given twice. Keep one.")
        data[key] = value
    return data
