"""Reading one student's Python files, within a limit, and mending those that Python cannot read."""

import re
from contextlib import suppress
from pathlib import Path

from katas.files.archive_reading import Entry, RefusedError
from katas.files.errors import FileError
from katas.files.reading import decode
from katas.grading.intake.file_names import is_notebook
from katas.grading.intake.notebooks import MOST_NOTEBOOK_BYTES, notebook_code
from katas.grading.intake.submission import listed
from katas.pack.source import MOST_BYTES, Source, UnreadableError

MOST_CODE_BYTES = 2_000_000  # Python takes up to a hundred times as much memory to parse it.

CODING_COMMENT = re.compile(r"\A((?:.*\n)?)[ \t]*#.*coding[:=].*")


class SourceFiles:
    """Each file is read once. `notes` says, by file, what was mended."""

    def __init__(self) -> None:
        self.notes: dict[Entry, str] = {}
        self._sources: dict[Entry, Source] = {}
        self._bytes = 0

    def read(self, entry: Entry) -> Source:
        """Raises `RefusedError` for a file that is damaged or past a limit."""
        if entry not in self._sources:
            content = self._notebook(entry) if is_notebook(entry.name) else entry.read(MOST_BYTES)
            if self._bytes + len(content) > MOST_CODE_BYTES:
                raise RefusedError(f"is past the limit of {MOST_CODE_BYTES:,} bytes of code in all")
            self._bytes += len(content)
            self._sources[entry] = readable(Source(Path(entry.name), content))
            if self._sources[entry].content != content:
                self.notes[entry] = f"Converted {entry.name} to UTF-8, since Python cannot read it."
        return self._sources[entry]

    def _notebook(self, entry: Entry) -> bytes:
        code, broken = notebook_code(entry.read(MOST_NOTEBOOK_BYTES))
        if broken:
            self.notes[entry] = (
                f"Left out these code cells of {entry.name}, which are not valid Python: "
                f"{listed(broken)}."
            )
        return code


def readable(source: Source) -> Source:
    r"""The file as it is if Python reads it, and otherwise saved again as UTF-8.

    >>> readable(Source(Path(), b"# caf\xe9")).content
    b'# caf\xc3\xa9'
    """
    try:
        _ = source.text
    except UnreadableError:
        with suppress(FileError):  # If it is not text at all, the verdict says so.
            text = decode(source.content)
            # A `coding` comment would now be untrue. The line stays, so that line numbers do.
            return Source(source.path, CODING_COMMENT.sub(r"\1#", text).encode())
    return source
