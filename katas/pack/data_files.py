"""The files other than Python that some code may read, such as `data/values.json`.

Nothing is run to find them. A file counts if the code has its name in quotes, or the name of the
folder beside the code that it is in.
"""

import re
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from katas.pack.source import MOST_BYTES

MOST_FILES = 200

DataFiles = dict[str, tuple[int, int]]  # By path: the size, and a checksum of the start.


def data_files(folder: Path, modules: Iterable[bytes]) -> DataFiles:
    code, found = b"\n".join(modules), {}
    with suppress(OSError):
        named = [p for p in sorted(folder.iterdir()) if _is_data(p) and is_named(p.name, code)]
        for file in islice((file for path in named for file in _files_in(path)), MOST_FILES):
            with suppress(OSError), file.open("rb") as opened:
                checksum = zlib.crc32(opened.read(MOST_BYTES))
                found[file.relative_to(folder).as_posix()] = file.stat().st_size, checksum
    return found


def is_named(file: str, code: bytes) -> bool:
    name = file.encode(errors="replace")
    return name in code and bool(re.search(rb"""["'/\\]%s["'/\\]""" % re.escape(name), code))


def _files_in(path: Path) -> Iterator[Path]:
    if path.is_file():
        yield path
    elif path.is_dir() and not path.is_symlink():
        for inner in filter(_is_data, sorted(path.iterdir())):
            yield from _files_in(inner)


def _is_data(path: Path) -> bool:
    """Editors keep drafts and backups beside the file that is open."""
    return not (path.name.startswith((".", "#", "__")) or path.name.endswith((".py", "~")))
