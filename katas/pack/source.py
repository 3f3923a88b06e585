"""One Python file: decoding it as Python would, and what its syntax tree tells us."""

import ast
import re
import warnings
from _thread import RLock
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from importlib.util import decode_source
from itertools import accumulate
from pathlib import Path
from types import CodeType
from typing import Any, Self

from katas.verdict.data import Place

MOST_BYTES = 1_000_000

# Grading parses in threads, which share the warning filters and, in Python 3.11, a count of depth.
_PARSING = RLock()

_SAVE_AS_UTF8 = 'In your editor choose "Save with Encoding" or "Save As", and pick UTF-8.'


Definition = ast.FunctionDef | ast.ClassDef


class UnreadableError(Exception):
    """The file is not text that Python can read. The message is for the learner."""

    def __init__(self, message: str, line: int = 1) -> None:
        super().__init__(message)
        self.line = line


@dataclass(frozen=True)
class Source:
    """A file's bytes as they were when it was read. Nothing here ever touches cached bytecode."""

    path: Path
    content: bytes

    @classmethod
    def read(cls, path: Path) -> Self:
        return cls(path, path.read_bytes())

    def __reduce__(self) -> tuple[type["Source"], tuple[Path, bytes]]:
        return Source, (self.path, self.content)  # Without the syntax tree and the code.

    @cached_property
    def text(self) -> str:
        name = self.path.name
        if len(self.content) > MOST_BYTES:
            raise UnreadableError(f"{name} is over {MOST_BYTES:,} bytes, too large for a kata.")
        if self.content.startswith((b"\xff\xfe", b"\xfe\xff")) or b"\0" in self.content[:2]:
            raise UnreadableError(
                f"{name} is saved as UTF-16, which Python cannot read. {_SAVE_AS_UTF8}"
            )
        if b"\0" in self.content:
            raise UnreadableError(
                f"{name} is not plain text: it holds null bytes. {_SAVE_AS_UTF8}",
                self._line_at(self.content.index(b"\0")),
            )
        try:
            return decode_source(self.content)
        except (UnicodeError, SyntaxError, LookupError) as error:
            raise self._encoding_error(error) from None

    @cached_property
    def tree(self) -> ast.Module:
        with _PARSING, warnings.catch_warnings(action="ignore"):
            return ast.parse(self.text, str(self.path))

    @cached_property
    def code(self) -> CodeType:
        with _PARSING, warnings.catch_warnings(action="ignore"):
            return compile(self.text, str(self.path), "exec", dont_inherit=True)

    @cached_property
    def nodes(self) -> list[ast.AST]:
        """Every node of the tree, or none if the file does not parse."""
        return list(ast.walk(self.tree)) if self.is_python else []

    @cached_property
    def is_python(self) -> bool:
        try:
            return bool(self.tree)
        except (UnreadableError, SyntaxError, ValueError, RecursionError, MemoryError):
            return False

    def nodes_of(self, kind: Any) -> list[Any]:
        if kind not in self._nodes_by_kind:
            self._nodes_by_kind[kind] = [node for node in self.nodes if isinstance(node, kind)]
        return list(self._nodes_by_kind[kind])

    @cached_property
    def _nodes_by_kind(self) -> dict[Any, list[ast.AST]]:
        return {}

    @property
    def is_empty(self) -> bool:
        """Whether it has no code, though it may have comments."""
        return self.is_python and not self.tree.body

    @property
    def first_gap(self) -> int:
        """The line of a starter at which there is first something to write."""
        gap = re.search(r"    raise NotImplementedError|^# Tasks? 1\b|\n?\Z", self.text, re.M)
        return self.text[: gap.start() if gap else 0].count("\n") + 1

    @property
    def imports(self) -> set[str]:
        """The top-level names that the file imports, wherever it does so."""
        return {name.partition(".")[0] for name in self.imported_names()}

    def imported_names(self, package: str = "") -> frozenset[str]:
        """Each import in full, as `mylib.values.VALUES`. Relative ones start from `package`."""
        return _imported_names(self.content, package)

    @cached_property
    def imports_at_the_top(self) -> list[ast.ImportFrom]:
        """Each `from ... import` that is outside any function."""
        inner = {node for function in self.functions.values() for node in ast.walk(function)}
        return [node for node in self.nodes_of(ast.ImportFrom) if node not in inner]

    def statement_at(self, line: int) -> ast.stmt | None:
        """The innermost one that has this line."""
        around = [n for n in self.nodes_of(ast.stmt) if n.lineno <= line <= n.end_lineno]
        return around[-1] if around else None

    @property
    def defined(self) -> set[str]:
        """The names of its functions and classes."""
        return {node.name for node in self.nodes_of(Definition)}

    def definition(self, dotted: str) -> Definition | None:
        """The outermost `def` or `class` of this name, or a method such as `Shoe.draw`.

        A class with no `__init__`, such as a dataclass, stands for its own.
        """
        outer, _, inner = dotted.partition(".")
        found = next((n for n in self.nodes if isinstance(n, Definition) and n.name == outer), None)
        if found is None or not inner:
            return found
        methods = (node for node in found.body if isinstance(node, ast.FunctionDef))
        return next((m for m in methods if m.name == inner), found if inner == "__init__" else None)

    def redefinitions(self) -> Iterator[tuple[ast.FunctionDef, ast.FunctionDef]]:
        """Each function or method, with a later one that replaces it by accident."""
        for scope in self.nodes_of(ast.Module | ast.ClassDef):
            seen: dict[str, ast.FunctionDef] = {}
            for node in scope.body:
                if isinstance(node, ast.FunctionDef) and not _may_share_its_name(node):
                    first = seen.setdefault(node.name, node)
                    if first is not node:
                        yield first, node

    @cached_property
    def functions(self) -> dict[str, ast.FunctionDef]:
        """Its functions and methods, by names such as `names` and `Card.value`."""
        found = {}
        for node in self.tree.body if self.is_python else ():
            if isinstance(node, ast.FunctionDef):
                found[node.name] = node
            elif isinstance(node, ast.ClassDef):
                methods = (each for each in node.body if isinstance(each, ast.FunctionDef))
                found |= {f"{node.name}.{method.name}": method for method in methods}
        return found

    def function_at(self, line: int) -> str | None:
        around = self.functions.items()
        return next((n for n, f in around if f.lineno <= line <= (f.end_lineno or 0)), None)

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    @cached_property
    def utf8(self) -> bytes:
        """The text as the syntax tree measures it."""
        return self.text.encode()

    def offset(self, line: int, column: int) -> int:
        return self._line_starts[line - 1] + column

    def span(self, node: Any) -> tuple[int, int]:
        """Where a node is in `utf8`."""
        start = self.offset(node.lineno, node.col_offset)
        return start, self.offset(node.end_lineno, node.end_col_offset)

    def text_of(self, node: ast.AST) -> str:
        return self.utf8[slice(*self.span(node))].decode(errors="replace")

    def margin(self, line: int) -> str:
        text = self.lines[line - 1]
        return text[: len(text) - len(text.lstrip())]

    def code_line_beside(self, line: int, step: int) -> int:
        """The nearest line above or below that has code, or this one if its function ends here."""
        for other in range(line + step, len(self.lines) + 1 if step > 0 else 0, step):
            if (text := self.lines[other - 1].strip()) and not text.startswith("#"):
                return line if step > 0 and text.startswith(("def ", "class ", "@")) else other
        return line

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *accumulate(len(line) + 1 for line in self.utf8.split(b"\n"))]

    def place(self, line: int, column: int | None = None) -> Place:
        try:
            code = "".join(self.lines[line - 1 : line])
        except UnreadableError:
            code = ""
        return Place(self.path.name, line, code[:200], column)

    def loop_around(self, lines: set[int]) -> int | None:
        """The first line of the loop to blame for running on `lines` without end."""
        loops = [
            node
            for node in self.nodes
            if isinstance(node, ast.While | ast.For)
            and node.lineno <= min(lines)
            and max(lines) <= (node.end_lineno or node.lineno)
        ]
        # A `for` inside a `while` is seldom the one that does not end.
        loops.sort(key=lambda loop: (isinstance(loop, ast.While), loop.lineno))
        return loops[-1].lineno if loops else None

    def does_the_same_as(self, other: "Source") -> bool:
        """Whether the two differ only in comments, docstrings and layout."""
        if self.content == other.content:
            return True
        # Most files differ in how many statements they have, which is quick to see.
        sizes = [len(_without_prose(each.tree)) for each in (self, other) if each.is_python]
        return len(sizes) == 2 and sizes[0] == sizes[1] and self._outline == other._outline

    @cached_property
    def _outline(self) -> list[tuple[object, ...]]:
        """The kind and the plain values of each node, leaving out docstrings."""
        prose: set[ast.AST] = set()
        for node in self.nodes:
            if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
                prose.update((node, node.value))
        return [
            (type(node), *(v for _, v in ast.iter_fields(node) if isinstance(v, str | int | float)))
            for node in self.nodes
            if node not in prose
        ]

    def _line_at(self, offset: int) -> int:
        return len(re.findall(rb"\r\n?|\n", self.content[:offset])) + 1

    def _encoding_error(self, error: Exception) -> UnreadableError:
        try:
            self.content.decode("utf-8")
        except UnicodeDecodeError as bad:
            character = self.content[bad.start : bad.start + 1].decode("cp1252", "replace")
            return UnreadableError(
                f'{self.path.name} is not saved as UTF-8, so Python cannot read the "{character}" '
                f"on this line. It looks like Windows-1252 (cp1252). {_SAVE_AS_UTF8}",
                self._line_at(bad.start),
            )
        return UnreadableError(
            f"The `coding` comment at the top of {self.path.name} does not fit the file ({error}). "
            "Delete that comment."
        )


def first_line(node: ast.stmt) -> int:
    """A definition begins at its first decorator."""
    return min(each.lineno for each in [node, *getattr(node, "decorator_list", [])])


def statements_in(tree: ast.AST) -> list[Any]:
    """At any depth. This is far quicker than `ast.walk`, which visits every expression too."""
    found = [tree]
    for node in found:
        for field in ("body", "orelse", "finalbody", "handlers", "cases"):
            found += getattr(node, field, ())
    return found


@lru_cache(maxsize=50)  # A save changes one file, and the others need not be parsed again.
def _imported_names(content: bytes, package: str) -> frozenset[str]:
    names: set[str] = set()
    source = Source(Path(), content)
    for node in statements_in(source.tree) if source.is_python else ():
        if isinstance(node, ast.Import):
            names.update(f"{alias.name}.*" for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            start = package.rsplit(".", node.level - 1)[0] if node.level else ""
            module = ".".join(filter(None, (start, node.module)))
            names.update(f"{module}.{alias.name}" for alias in node.names if module)
    return frozenset(names)


def _without_prose(tree: ast.AST) -> list[ast.AST]:
    return [
        n
        for n in statements_in(tree)
        if type(n) is not ast.Expr or type(n.value) is not ast.Constant
    ]


def _may_share_its_name(function: ast.FunctionDef) -> bool:
    decorators = " ".join(map(ast.unparse, function.decorator_list))
    return bool(re.search(r"\b(overload|register|getter|setter|deleter)\b", decorators))
