"""Reading a table however a spreadsheet saved it, and writing one."""

import csv
import io
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

from katas.files.errors import FileError, naming
from katas.files.extras import needing_extra
from katas.files.reading import decode
from katas.terminal.lines import printable

MOST_BYTES = 50_000_000
MOST_CELLS = 5_000_000
MOST_ROWS_ABOVE_THE_HEADER = 20
SEPARATORS = ",;\t|"

Table = list[list[str]]


def tables_in(path: Path) -> Iterator[tuple[int, Table]]:
    """Each way to read the file as a table under a header, with the number of rows above that.

    There is one for each separator or sheet, and each row near the top. Whoever knows which
    headings to expect can tell the right one, which no sniffing can.
    """
    with naming(path):
        with path.open("rb") as file:
            content = file.read(MOST_BYTES + 1)
        if len(content) > MOST_BYTES:
            raise FileError(f"The file is too large: the limit is {MOST_BYTES:,} bytes.")
        is_a_workbook = content.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0"))
        tables = _sheets(content) if is_a_workbook else _split(decode(content).lstrip("\ufeff"))
    for table in tables:
        filled = (top for top, row in enumerate(table) if any(map(str.strip, row)))
        for top in islice(filled, MOST_ROWS_ABOVE_THE_HEADER):
            yield top, table[top:]


def plain_heading(cell: str) -> str:
    """Only the letters and digits, in lower case."""
    return re.sub(r"[\W_]", "", narrow(cell).casefold())


def narrow(cell: str) -> str:
    """Without spaces around it, and with ordinary digits and brackets for full-width ones."""
    return unicodedata.normalize("NFKC", cell).strip()


def plain_id(cell: str) -> str:
    """An id without what a spreadsheet does to one that looks like a number.

    >>> [plain_id(cell) for cell in ("1,024", "1024.0", "'001024", '="1024"', "ab.12")]
    ['1024', '1024', '1024', '1024', 'ab.12']
    """
    text = cell.strip().lstrip("'=").strip('"')
    text = re.sub(r"(?<=\d)[.,]00?$", "", text)
    if re.fullmatch(r"\d{1,3}([,.'\s]\d{3})+|\d+", text):
        return re.sub(r"\D", "", text).lstrip("0") or "0"
    return text


def number_in(cell: str) -> float | None:
    """A number of points. "1,250" could be two numbers, and "+5" a change, so those are none.

    >>> [number_in(cell) for cell in ("7.5", "7,5", "7.50E+00", "1,000.00", "1,250", "+5", "85%")]
    [7.5, 7.5, 7.5, 1000.0, None, None, None]
    """
    text = re.sub(r"(?<=\d)[ ',.](?=\d{3}[.,])", "", narrow(cell).lstrip("'"))
    if re.fullmatch(r"(?![1-9]\d*,\d{3}$)(\d{1,7}([.,]\d*)?|[.,]\d+)([Ee][-+]0?\d)?", text):
        return float(text.replace(",", "."))
    return None


def id_key(id_: str) -> str:
    """What two spellings of one id have in common."""
    return plain_id(narrow(id_)).casefold()


def csv_bytes(rows: Iterable[Iterable[object]]) -> bytes:
    """UTF-8, with the mark that Excel needs in order to know that, if it makes a difference."""
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode("ascii" if text.getvalue().isascii() else "utf-8-sig")


def as_text(cell: str) -> str:
    """A cell that no spreadsheet will take for a formula.

    >>> [as_text(cell) for cell in ("=1+1", " @x", "-2.5", "-", "Ada")]
    ["'=1+1", "' @x", '-2.5', '-', 'Ada']
    """
    cell = printable(cell)
    is_formula = cell.lstrip().startswith(tuple("=+-@＝＋－＠"))
    return f"'{cell}" if is_formula and not re.fullmatch(r"-[\d.,]*", cell) else cell


def _split(text: str) -> Iterator[Table]:
    csv.field_size_limit(MOST_BYTES)
    for separator in SEPARATORS:
        # Spaces belong to their cell, unless someone has typed them before opening quotes.
        is_padded = re.search(rf'{re.escape(separator)} +"[^"\r\n{separator}]', text) is not None
        with suppress(csv.Error):
            lines = io.StringIO(text, newline="")
            yield list(csv.reader(lines, delimiter=separator, skipinitialspace=is_padded))


def _sheets(content: bytes) -> list[Table]:
    with needing_extra("grading", "Reading a workbook"):
        import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MOST_BYTES:
                raise FileError(f"It unpacks to more than the limit of {MOST_BYTES:,} bytes.")
        with warnings.catch_warnings(action="ignore"):
            values, formulas = (
                openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=data_only)
                for data_only in (True, False)
            )
            return list(map(_sheet, values.worksheets, formulas.worksheets))
    except FileError:
        raise
    except Exception:  # A foreign or damaged file can fail in any of the library's layers.
        raise FileError(
            "This kind of workbook cannot be read. Save it as CSV, or as .xlsx with no password."
        ) from None


def _sheet(values: Any, formulas: Any) -> Table:
    rows = islice(zip(values, formulas, strict=True), MOST_CELLS // (values.max_column or 1000))
    return [list(map(_as_shown, *cells)) for cells in rows]


def _as_shown(cell: Any, written: Any) -> str:
    if cell.value is None and cell.data_type == "n" and written.data_type == "f":
        raise FileError(
            f"The formula in row {written.row}, cell {written.coordinate}, has no value. Open the "
            "workbook in a spreadsheet and save it, or write the value itself."
        )
    if type(cell.value) in (int, float) and "%" in cell.number_format:
        is_scaled = "%" in re.sub(r'".*?"|\\.', "", cell.number_format)  # Or it is only text.
        return f"{cell.value * 100 if is_scaled else cell.value:g}%"
    return "" if cell.value is None else str(cell.value)
