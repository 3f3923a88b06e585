"""Reading a table however a spreadsheet saved it, and writing one that holds no formula."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path

from katas.verdict.text import printable
from reference_engine.errors import FileError
from reference_engine.files import naming, read_text

MOST_BYTES = 50_000_000
MOST_CELLS = 5_000_000
SEPARATORS = ",;\t|"

Rows = list[list[str]]


def readings(path: Path) -> Iterator[Rows]:
    """Each way to read the file as a table: one a separator, or for a workbook, one a sheet.

    Whoever knows which headers to expect can tell the right one, which no sniffing can.
    """
    with naming(path), path.open("rb") as file:
        start = file.read(4)
    if start in (b"PK\3\4", b"\xd0\xcf\x11\xe0"):
        with naming(path):
            yield from _sheets(path)
        return
    text = read_text(path, MOST_BYTES)
    for separator in SEPARATORS:
        try:
            lines = io.StringIO(text)
            yield list(csv.reader(lines, delimiter=separator, skipinitialspace=True))
        except csv.Error:
            continue


def csv_bytes(rows: Iterable[Sequence[object]]) -> bytes:
    """UTF-8, with the mark that Excel needs in order to know that, if it makes a difference."""
    text = io.StringIO()
    csv.writer(text).writerows([as_text(str(cell)) for cell in row] for row in rows)
    return text.getvalue().encode("ascii" if text.getvalue().isascii() else "utf-8-sig")


def as_text(cell: str) -> str:
    """A cell that no spreadsheet will take for a formula.

    >>> [as_text(cell) for cell in ("=1+1", " @x", "-2.5", "-", "Ada")]
    ["'=1+1", "' @x", '-2.5', '-', 'Ada']
    """
    cell = printable(cell)
    is_formula = cell.lstrip().startswith(tuple("=+-@＝＋－＠"))
    return f"'{cell}" if is_formula and not re.fullmatch(r"-[\d.,]*", cell) else cell


def _sheets(path: Path) -> list[Rows]:
    import openpyxl

    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > MOST_BYTES:
                raise FileError(f"It unpacks to more than the limit of {MOST_BYTES:,} bytes.")
        with path.open("rb") as file, warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(file, read_only=True, data_only=True)
            sheets: list[Rows] = []
            for sheet in book.worksheets:
                rows = islice(sheet.values, MOST_CELLS // (sheet.max_column or 1000))
                sheets.append([["" if cell is None else str(cell) for cell in row] for row in rows])
            return sheets
    except FileError:
        raise
    except Exception:  # A foreign or damaged file can fail in any of the library's layers.
        raise FileError(
            "This kind of workbook cannot be read. Save it as CSV, or as .xlsx with no password."
        ) from None
