"""A Jupyter notebook's code cells as one Python file."""

import ast
import re
import sys
from contextlib import suppress
from pathlib import Path

import msgspec

from katas.files.archive_reading import RefusedError
from katas.files.reading import decode
from katas.pack.source import MOST_BYTES, Definition, Source

MOST_NOTEBOOK_BYTES = 20_000_000  # Most of a notebook is the pictures that it drew.

# A cell that starts with any other `%%` is not Python.
PYTHON_CELL = re.compile(r"\A\s*%%(?:writefile|file|time|timeit|capture|prun)\b.*")
JUPYTER_LINE = re.compile(r"(?m)^([ \t]*)(?:[%!][A-Za-z]|\?|[\w.]+\?+[ \t]*$).*")


class _Cell(msgspec.Struct):
    cell_type: str
    source: str | list[str] = ""


class _Notebook(msgspec.Struct):
    cells: list[_Cell]


def notebook_code(content: bytes) -> tuple[bytes, list[int]]:
    """The code, and the numbers of the code cells that were left out because they are not Python.

    In a notebook, such a cell does not stop the others. If no cell is Python, all are kept, so
    that the verdict shows the error.
    """
    try:
        notebook = msgspec.json.decode(decode(content), type=_Notebook)
    except (ValueError, RecursionError):
        raise RefusedError("is not a notebook that can be read") from None
    code = ["".join(cell.source) for cell in notebook.cells if cell.cell_type == "code"]
    if sum(map(len, code)) > MOST_BYTES:
        raise RefusedError(f"has more than the limit of {MOST_BYTES:,} characters of code")
    cells = dict(enumerate(map(_without_jupyters_lines, code), start=1))
    broken = [number for number, cell in cells.items() if not _is_python(cell)]
    if len(broken) == len(cells):
        broken = []
    kept = (f"# Code cell {n}\n{_going_on(c)}\n" for n, c in cells.items() if n not in broken)
    return "\n".join(kept).encode(), broken


def _without_jupyters_lines(cell: str) -> str:
    r"""Lines such as `!pip install x` and `%matplotlib inline` are for Jupyter, not Python.

    >>> _without_jupyters_lines("%%time\n!ls\nrest = 7 %two")
    '\npass\nrest = 7 %two'
    """
    return cell if _is_python(cell) else JUPYTER_LINE.sub(r"\1pass", PYTHON_CELL.sub("", cell))


def _going_on(cell: str) -> str:
    r"""In a notebook, an error in trying the code out does not undo the definitions.

    So each statement between them that may fail goes under a `try` of its own.

    >>> _going_on("def f(): ...\nf(1)")
    'def f(): ...\ntry:\n    f(1)\nexcept Exception:\n    pass'
    """
    source = Source(Path(), cell.encode())
    body = source.tree.body if source.nodes else []
    if not any(map(_may_fail, body)):
        return cell
    lines, parts, end = source.text.split("\n"), [], 0
    handler = ast.ExceptHandler(ast.Name("Exception"), None, [ast.Pass()])
    with suppress(RecursionError, ValueError):  # It is nested too deep, or a number is too long.
        for node in body:
            start, end = end, node.end_lineno or 0
            if isinstance(node, Definition):
                parts += lines[start:end]
            else:
                guarded = ast.Try([node], [handler], [], []) if _may_fail(node) else node
                parts.append(ast.unparse(guarded))
        return "\n".join(parts)
    return cell


def _may_fail(statement: ast.stmt) -> bool:
    match statement:
        case ast.FunctionDef() | ast.ClassDef() | ast.Expr(ast.Constant()):
            return False
        case ast.ImportFrom(str(module)):
            return module not in sys.stdlib_module_names
        case ast.Import(aliases):
            return any(alias.name not in sys.stdlib_module_names for alias in aliases)
    return any(isinstance(node, ast.Call | ast.Expr | ast.Assert) for node in ast.walk(statement))


def _is_python(cell: str) -> bool:
    return bool(Source(Path(), cell.encode()).nodes)
