"""Reading one student's Python files, within a limit, and mending those that Python cannot read."""

import re
from contextlib import suppress
from pathlib import Path

from katas.files.archive_reading import Entry, RefusedError
from katas.files.errors import FileError
from katas.files.reading import decode
from katas.grading.intake.file_names import is_notebook
from katas.grading.intake.notebooks import MOST_NOTEBOOK_BYTES, Cell, read_cells
from katas.grading.intake.statements import statements_in
from katas.grading.intake.submission import listed
from katas.pack.source import MOST_BYTES, Source, UnreadableError

MOST_CODE_BYTES = 2_000_000  # Python takes up to a hundred times as much memory to parse it.

CODING_COMMENT = re.compile(r"\A((?:.*\n)?)[ \t]*#.*coding[:=].*")


class SourceFiles:
    """Each file is read once. `notes` says, by file, what was mended."""

    def __init__(self) -> None:
        self.notes: dict[Entry, str] = {}
        self.sources: dict[Entry, Source] = {}
        self.notebooks: dict[Entry, list[Cell]] = {}
        self._bytes = 0

    def read(self, entry: Entry) -> Source:
        """Raises `RefusedError` for a file that is damaged or past a limit."""
        if entry not in self.sources:
            content = self._notebook(entry) if is_notebook(entry.name) else entry.read(MOST_BYTES)
            if self._bytes + len(content) > MOST_CODE_BYTES:
                raise RefusedError(f"is past the limit of {MOST_CODE_BYTES:,} bytes of code in all")
            self._bytes += len(content)
            self.sources[entry] = readable(Source(Path(entry.name), content))
            if self.sources[entry].content != content:
                self.notes[entry] = f"Converted {entry.name} to UTF-8, since Python cannot read it."
        return self.sources[entry]

    def _notebook(self, entry: Entry) -> bytes:
        """All of its code, for people to read. What is run is extracted from the cells."""
        cells = self.notebooks[entry] = read_cells(entry.read(MOST_NOTEBOOK_BYTES))
        statements_in(cells)  # For its limit.
        if broken := [cell.number for cell in cells if not cell.source.nodes]:
            self.notes[entry] = (
                f"These code cells of {entry.name} are not valid Python: {listed(broken)}."
            )
        return b"\n".join(
            b"# Code cell %d\n%s\n" % (c.number or 0, c.source.content) for c in cells
        )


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


def text_of(source: Source) -> str:
    try:
        return source.text
    except UnreadableError:
        return ""
