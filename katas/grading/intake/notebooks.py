"""A Jupyter notebook's code cells, each as plain Python."""

import ast
import warnings
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from katas.files.archive_reading import RefusedError
from katas.files.extras import needing_extra
from katas.files.reading import decode
from katas.pack.source import MOST_BYTES, Source

MOST_NOTEBOOK_BYTES = 20_000_000  # Most of a notebook is the pictures that it drew.
MOST_CHARACTERS_TO_TRANSFORM = 20_000  # IPython reads the whole cell again for each `%` or `!`.

PYTHON_MAGICS = {"writefile", "file", "time", "timeit", "capture", "prun"}


@dataclass(frozen=True)
class Cell:
    """A plain Python file is one cell, with no number."""

    text: str
    number: int | None = None
    lines_above: int = 0  # Those of the cell that are not in `text`.

    @cached_property
    def source(self) -> Source:
        return Source(Path(), self.text.encode(errors="replace"))


def read_cells(content: bytes) -> list[Cell]:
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
        python = TransformerManager().transform_cell(cell.text)
        cell = Cell(python, cell.number, cell.lines_above + blank)
    match cell.source.tree.body if cell.source.nodes else []:
        case [ast.Expr(ast.Call(ast.Attribute(attr="run_cell_magic"), [magic, _, body]))]:
            if isinstance(body, ast.Constant) and getattr(magic, "value", "") in PYTHON_MAGICS:
                return _as_python(Cell(str(body.value), cell.number, cell.lines_above + 1))
    return cell
