"""A student's Python file or notebook as code that Python can read."""

import ast
import re
import warnings
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from katas.files.archive_reading import Entry, RefusedError
from katas.files.errors import FileError
from katas.files.extras import needing_extra
from katas.files.reading import decode
from katas.grading.intake.file_names import is_notebook
from katas.grading.intake.submission import listed
from katas.pack.source import MOST_BYTES, Source, UnreadableError

MOST_NOTEBOOK_BYTES = 20_000_000  # Most of a notebook is the pictures that it drew.
MOST_CHARACTERS_TO_TRANSFORM = 20_000  # IPython reads the whole cell again for each `%` or `!`.

PYTHON_MAGICS = {"writefile", "file", "time", "timeit", "capture", "prun"}
# Rich text or a notebook, a web page, a PDF, a Word file, or what Git LFS leaves in a file's place.
ANOTHER_FORMAT = re.compile(rb'\s*(\{\\rtf|\{\s*"|<[!?h]|%PDF|PK\x03|version https://git-lfs)')
CODING_COMMENT = re.compile(r"\A((?:.*\n)?)[ \t]*#.*coding[:=].*")


@dataclass(frozen=True)
class Cell:
    """A plain Python file is one cell, with no number."""

    text: str
    number: int | None = None
    lines_above: int = 0  # Those of the cell that are not in `text`.

    @cached_property
    def source(self) -> Source:
        return Source(Path(), self.text.encode(errors="replace"))


@dataclass(frozen=True)
class Code:
    """For a notebook, `text` is for people to read. What is run is extracted from the `cells`."""

    source: Source
    text: str
    cells: list[Cell]
    note: str  # What was mended.


def read_code(entry: Entry) -> Code:
    """Raises `RefusedError` for a file that is damaged or past a limit."""
    if is_notebook(entry.name):
        cells = _read_cells(entry.read(MOST_NOTEBOOK_BYTES))
        whole = "\n".join(f"# Code cell {cell.number}\n{cell.text}\n" for cell in cells)
        broken = listed(cell.number for cell in cells if not cell.source.nodes)
        note = f"These code cells of {entry.name} are not valid Python: {broken}." if broken else ""
        return Code(Cell(whole).source, whole, cells, note)
    content = entry.read(MOST_BYTES)
    source = readable(Source(Path(entry.name), content))
    if ANOTHER_FORMAT.match(source.content):
        raise RefusedError("is not Python code, but another kind of file with that name")
    note = "" if source.content == content else f"Converted {entry.name} to UTF-8, for Python."
    try:
        return Code(source, source.text, [Cell(source.text)], note)
    except UnreadableError:  # The verdict will say why.
        return Code(source, source.content.decode("latin-1"), [], note)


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


def _read_cells(content: bytes) -> list[Cell]:
    with needing_extra("grading", "Reading a notebook"):
        from nbformat import convert, reader

    try:
        with warnings.catch_warnings(action="ignore"):
            cells = convert(reader.reads(decode(content)), 4).cells
        texts = ["".join(cell.source) for cell in cells if cell.cell_type == "code"]
    except Exception:  # A foreign or damaged file can fail in any of the library's layers.
        raise RefusedError("is not a notebook that can be read") from None
    if sum(map(len, texts)) > MOST_BYTES:
        raise RefusedError(f"has more than the limit of {MOST_BYTES:,} characters of code")
    return [_as_python(Cell(text, number)) for number, text in enumerate(texts, start=1)]


def _as_python(cell: Cell) -> Cell:
    r"""What Jupyter would run. A cell that is not valid even there stays as it is.

    >>> _as_python(Cell("%%time\nfiles = !ls", 3))
    Cell(text="files = get_ipython().getoutput('ls')\n", number=3, lines_above=1)
    """
    if cell.source.nodes or len(cell.text) > MOST_CHARACTERS_TO_TRANSFORM:
        return cell
    with needing_extra("grading", "Reading a notebook"):
        from IPython.core.inputtransformer2 import TransformerManager

    blank = cell.text[: len(cell.text) - len(cell.text.lstrip())].count("\n")
    with suppress(SyntaxError, ValueError, RuntimeError):
        text = re.sub(r"(?m)^%run (?:-i )?(?:\./)?(\w+)\.py *$", r"from \1 import *", cell.text)
        python = TransformerManager().transform_cell(text)
        cell = Cell(python, cell.number, cell.lines_above + blank)
    match cell.source.tree.body if cell.source.nodes else []:
        case [ast.Expr(ast.Call(ast.Attribute(attr="run_cell_magic"), [magic, _, body]))]:
            if isinstance(body, ast.Constant) and getattr(magic, "value", "") in PYTHON_MAGICS:
                return _as_python(Cell(str(body.value), cell.number, cell.lines_above + 1))
    return cell
