"""Making a file that an editor saved in its own way into one that Python reads."""

import codecs
import re
from pathlib import Path

from katas.pack.source import Source, UnreadableError
from reference_engine.errors import FileError
from reference_engine.files import decode


def as_utf8(content: bytes) -> tuple[bytes, str]:
    r"""Python source in plain UTF-8, and the name of the encoding that it had if that was another.

    >>> as_utf8(b"# caf\xe9")
    (b'# caf\xc3\xa9', 'Windows-1252 (cp1252)')
    """
    if content.startswith(codecs.BOM_UTF8):
        return content.removeprefix(codecs.BOM_UTF8), "UTF-8 with a byte order mark (BOM)"
    if _python_reads(content):
        return content, ""
    encoding = "UTF-16" if b"\0" in content else "Windows-1252 (cp1252)"
    try:
        text = decode(content).lstrip("\ufeff")
    except FileError:
        if b"\0" in content:
            return content, ""  # The verdict will say what is wrong with it.
        # Such as Cyrillic or Japanese. Its comments come out garbled, but its code is whole.
        text, encoding = content.decode("cp1252", "replace"), "an unknown encoding"
    if text.encode() == content:
        encoding = "UTF-8 with a wrong `coding` comment"
    # A `coding` comment would now be untrue. The line stays, so that line numbers do.
    return re.sub(r"\A((?:.*\n)?)[ \t]*#.*coding[:=].*", r"\1#", text).encode(), encoding


def _python_reads(content: bytes) -> bool:
    try:
        return isinstance(Source(Path(), content).text, str)
    except UnreadableError:
        return False
