"""One kata's code, taken out of a notebook or out of a file that holds several katas."""

import ast
import re
from dataclasses import dataclass, field, is_dataclass, replace
from itertools import takewhile
from typing import Any

from katas.grading.intake.file_names import asked_for
from katas.grading.intake.source_files import Cell
from katas.grading.intake.statements import Statement, needed_for, statements_in
from katas.pack.course import Kata
from katas.pack.source import Definition
from katas.verdict.data import Place, Tip


@dataclass
class Extract:
    """A module, and for each of its lines the cell and the line that it came from."""

    name: str  # Of the student's file.
    lines: list[str] = field(default_factory=list)
    origins: list[tuple[int | None, int]] = field(default_factory=list)
    may_be_trials: set[int] = field(default_factory=set)  # Cells below the kata that had to be run.

    def add(self, text: str, cell: int | None = None, first_line: int = 1) -> None:
        for line, code in enumerate([*text.split("\n"), ""], start=first_line):
            self.lines.append(code)
            self.origins.append((cell, max(line, 1)))

    def original(self, place: Place) -> Place:
        cell, line = self.origins[min(max(place.line, 1), len(self.origins)) - 1]
        file = f"{self.name}, code cell {cell}" if cell else self.name
        return replace(place, file=file, line=line)


def extract(kata: Kata, name: str, cells: list[Cell], earlier: dict[Kata, list[Cell]]) -> Extract:
    """`earlier` has the code that is graded as each earlier kata of the assignment.

    Where these cells have the same code, it is imported from that kata, so that a worked solution
    can stand in and one bug costs points once.
    """
    found = Extract(name)
    if "run_program" in kata.suite.text or not asked_for(kata):  # It is a whole program.
        for cell in cells:
            found.add(cell.text, cell.number, cell.lines_above + 1)
        return found
    own = [each for each in statements_in(cells) if _module(each) != kata.name]
    wanted, borrowed = _wanted(kata, own), {}
    for other, other_cells in earlier.items():
        theirs = [each for each in statements_in(other_cells) if _module(each) != other.name]
        for function in sorted(asked_for(other) - asked_for(kata)):
            if _code_of(function, own) == _code_of(function, theirs) != []:
                borrowed[function] = other.name
    needed = needed_for(wanted, own, borrowed)
    read = {name for each in needed for name in each.reads | each.uses}

    for each in own:
        if _module(each) == "__future__":
            found.add(each.text, each.cell.number, each.line)
    for function, module in borrowed.items():
        if function in read | wanted:
            found.add(f"from {module} import {function}")
    if "display" in read:
        found.add("display = print")  # Jupyter has it built in.
    for each in own:
        is_a_star = bool(_module(each)) and not each.binds
        if each in needed and each.cannot_fail:
            found.add(each.text, each.cell.number, each.line)
        elif (each in needed or is_a_star) and _module(each) != "__future__":
            found.add(each.guarded, each.cell.number, each.line - 1)
    if not any(each.binds & asked_for(kata) for each in needed):
        for cell in cells:  # So that the verdict shows what is wrong with them.
            if not cell.source.nodes and set(defined_in(cell.text)) & asked_for(kata):
                found.add(cell.text, cell.number, cell.lines_above + 1)
    below = takewhile(lambda each: not isinstance(each.node, Definition), reversed(needed))
    found.may_be_trials = {n for each in below if (n := each.cell.number) and not each.is_import}
    found.add("")
    return found


def defined_in(text: str) -> list[str]:
    """The functions and classes in code that need not be valid Python."""
    return re.findall(r"(?m)^[ \t]*(?:def|class)[ \t]+(\w+)", text)


def cited(part: Any, extracts: dict[str, Extract], own_file: str) -> Any:
    """A verdict, or any part of one, with each place as the student sees it in their own file."""

    def place_in_text(match: re.Match[str]) -> str:
        place = Place(match[1] or own_file, int(match[2]))
        return str(cited(place, extracts, own_file)) if place.file in extracts else match[0]

    if isinstance(part, Tip) and own_file in extracts:
        place = cited(Place(own_file, part.line), extracts, own_file)
        return Tip(place.line, f"In {place.file}: {cited(part.says, extracts, own_file)}")
    if isinstance(part, Place):
        return extracts[part.file].original(part) if part.file in extracts else part
    if type(part) is str:
        return re.sub(r"(?:\b(\w+\.py), )?\b[Ll]ine (\d{1,7})", place_in_text, part)
    if isinstance(part, tuple):
        return tuple(cited(each, extracts, own_file) for each in part)
    if is_dataclass(part) and not isinstance(part, type):
        return replace(
            part, **{name: cited(each, extracts, own_file) for name, each in vars(part).items()}
        )
    return part


def _wanted(kata: Kata, statements: list[Statement]) -> set[str]:
    """What the kata asks for, and any other function, class or constant that its tests mention."""
    mentioned = set(re.findall(r"\w+", kata.suite.text + kata.starter.text))
    return asked_for(kata) | {
        name
        for each in statements
        for name in each.binds & mentioned
        if isinstance(each.node, ast.FunctionDef | ast.ClassDef) or name[0].isupper()
    }


def _code_of(name: str, statements: list[Statement]) -> list[str]:
    return [ast.dump(each.node) for each in needed_for([name], statements) if not each.is_import]


def _module(statement: Statement) -> str | None:
    return statement.node.module if isinstance(statement.node, ast.ImportFrom) else None
