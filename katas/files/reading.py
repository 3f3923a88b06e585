"""Reading text as people save it. Every failure is a `FileError`."""

import re
import tomllib
from pathlib import Path
from typing import Any

from katas.files.errors import FileError, naming, quoted

MOST_BYTES = 1_000_000


def read_text(path: Path) -> str:
    """A text file, with its line ends as Python writes them."""
    with naming(path), path.open("rb") as file:
        data = file.read(MOST_BYTES + 1)
        if len(data) > MOST_BYTES:
            raise FileError(f"The file is too large: the limit is {MOST_BYTES:,} bytes.")
        return decode(data).lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def decode(data: bytes) -> str:
    r"""UTF-8, UTF-16 or UTF-32 with a byte order mark, and plain UTF-8 or Windows-1252.

    >>> decode(b"title = 'Caf\xe9'")
    "title = 'Café'"
    """
    from bs4 import UnicodeDammit  # Slow to import, and few commands need it.

    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup
    if text is None or "\0" in text:
        raise FileError("This is not a text file. Save it as plain text, in UTF-8.")
    return text


def parse_toml(text: str, examples: str) -> dict[str, Any]:
    """`examples` are settings to show to someone who has made a slip."""
    if not text.strip():
        raise FileError("There is nothing in it.")
    try:
        # tomllib takes quadratic time over a name with thousands of dots.
        if any(line.partition("=")[0].count(".") > 500 for line in text.split("\n")):
            raise RecursionError
        return tomllib.loads(text)
    except RecursionError:
        raise FileError("It is nested too deeply.") from None
    except ValueError as error:
        hint = f"Settings look like {examples}."
        raise FileError(f"This is not valid TOML: {str(error)[:200]}. {hint}") from None


def check_version(version: object, newest: int) -> None:
    """Refuse a format that this release does not know. Some tools write 1 as "1" or 1.0."""
    if not re.fullmatch(r"[1-9][0-9]{0,8}(\.0)?", str(version)):
        raise FileError(f"The version must be a whole number from 1, not {quoted(version)}.")
    if float(str(version)) > newest:
        raise FileError(
            f"This is format version {version}, and this release reads up to {newest}. "
            "Upgrade blackjack-katas to open it."
        )
