"""Drawing blocks as lines of text, for the terminal and for JSON's `message`."""

import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from itertools import groupby
from typing import Any, assert_never

from katas.terminal.lines import WIDTH, Line, Role, printable, prose_lines, wrapped
from katas.verdict import blocks
from katas.verdict.blocks import Block, heading, verdict_blocks
from katas.verdict.data import Status, Value, Verdict
from katas.verdict.values import clipped

LABEL_WIDTH = 10
FOLDED = "  # After some set-up. `kata trace` shows all of it."

STATUS_ROLES: dict[Status, Role] = {
    Status.PASSED: "passed",
    Status.FAILED: "failed",
    Status.ERROR: "failed",
    Status.NOT_STARTED: "waiting",
}

_TOKEN = re.compile(r"""["](?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|.""")


def message(verdict: Verdict) -> str:
    return as_text(verdict_blocks(verdict))


def as_text(shown: Iterable[Block]) -> str:
    return "\n".join(line.text for line in draw(shown))


def verdict_json(verdict: Verdict) -> dict[str, Any]:
    """A kata's entry in the output of `kata check --json`."""
    return {
        "name": verdict.name,
        "status": verdict.status.value,
        "passed": verdict.held,
        "total": len(verdict.rules),
        "message": message(verdict),
        "mistake": verdict.mistake,
        "task": verdict.task,
        "stand_ins": list(verdict.stand_ins),
        "lines": verdict.lines,
        "function": verdict.failure.function if verdict.failure else None,
        "tips": list(map(asdict, verdict.tips)),
    }


def report_lines(verdicts: Sequence[Verdict], width: int = WIDTH) -> list[Line]:
    """Several verdicts. Once one has said what to do, a kata that is not started gets one line."""
    lines: list[Line] = []
    for index, verdict in enumerate(verdicts):
        brief = verdict.status is Status.NOT_STARTED and not all(v.passed for v in verdicts[:index])
        shown = draw([heading(verdict)] if brief else verdict_blocks(verdict), width)
        lines += [*shown, Line()] if len(shown) > 1 and verdict is not verdicts[-1] else shown
    return lines


def draw(shown: Iterable[Block], width: int = WIDTH) -> list[Line]:
    """The blocks, with a blank line between them. Some stay close to the one above."""
    lines: list[Line] = []
    above = None
    for block in shown:
        if above and not _belong_together(above, block):
            lines.append(Line())
        lines += _block(block, width)
        above = block
    return lines


def pasteable(source: str, width: int) -> list[Line]:
    lines = printable(source).strip().splitlines()
    return [Line(part, "paste") for line in lines for part in _folded(line, width)]


def _belong_together(above: Block, below: Block) -> bool:
    if isinstance(below, blocks.Values):
        return not below.rows[0].of
    return isinstance(above, blocks.CodeLine) and isinstance(below, blocks.CodeLine)


def _block(block: Block, width: int) -> Iterable[Line]:
    match block:
        case blocks.Heading(title, score, status):
            room = width - len(score) - 2
            return [Line(f"{clipped(title, room):{room}}  {score}", STATUS_ROLES[status])]
        case blocks.Sentence(text, tone):
            return prose_lines(text, tone, width)
        case blocks.Bullets(sentences):
            return [line for text in sentences for line in prose_lines(f"- {text}", width=width)]
        case blocks.Case(source, setup) if setup or "\n" in source:
            lines = (f"  {line}" for line in printable(source).splitlines())
            shown = [Line(part, "code") for line in lines for part in _folded(line, width)]
            return [Line(FOLDED, "note"), *shown] if "\n" in setup and " = " in setup else shown
        case blocks.Case(source):
            return wrapped(source, "code", width, "  ", "      ", most=4)
        case blocks.Values(rows):
            return _values(rows, width)
        case blocks.CodeLine():
            return _code_line(block, width)
        case blocks.Listing(lines, caption):
            code = [f"    {printable(line)}".rstrip() for line in lines]
            code = [part for line in code for part in _continued(line, width)] if caption else code
            return prose_lines(caption, "note", width) + [Line(line, "code") for line in code]
    assert_never(block)


def _values(rows: Sequence[Value], width: int) -> Iterator[Line]:
    for title, group in groupby(rows, key=lambda value: value.of):
        yield from wrapped(title, "code", width, "  ", "      ")
        for value in group:
            yield from _value(value, width, margin="    " if title else "  ")


def _value(value: Value, width: int, margin: str) -> Iterator[Line]:
    """A value after its label. Signs under a wrong one mark the difference."""
    label, text = f"{margin}{value.label:{LABEL_WIDTH}} ", printable(value.text)
    start, end = value.mark if value.mark and not value.is_right else (0, 0)
    room = max(width - len(label), 20)
    wrapper = textwrap.TextWrapper(room, drop_whitespace=False, break_on_hyphens=False)
    for part in [part for line in text.split("\n") for part in wrapper.wrap(line)][:7]:
        yield Line(f"{label}{part}".rstrip(), "right" if value.is_right else "wrong")
        label = " " * len(label)
        if signs := "".join("^" if start <= at < end else " " for at in range(len(part))).rstrip():
            yield Line(f"{label}{signs}", "wrong")
        start, end = start - len(part), end - len(part)


def _code_line(block: blocks.CodeLine, width: int) -> Iterator[Line]:
    place = block.place
    title = f"{block.caption} {printable(str(place))}".strip()
    yield Line(f"  {title}", "mistake" if block.is_suspect else "note")
    code = printable(place.code.strip())
    parts = _continued(f"      {code}", width) if code else []
    for number, part in enumerate(parts):
        yield Line(part, "code")
        if number == 0 and place.column is not None:
            column = 6 + len(printable(place.code[: place.column].lstrip()))
            if column <= len(part):
                yield Line(f"{' ' * column}^", "wrong")


def _continued(line: str, width: int) -> list[str]:
    """A long line goes on below, since its end may be the part that matters."""
    margin = " " * min(len(line) - len(line.lstrip()) + 4, width // 2)
    return [part.text for part in wrapped(line, "code", width, "", margin, most=3)] or [""]


def _folded(line: str, width: int) -> list[str]:
    """A line of Python, broken only between brackets so that it still means the same.

    >>> print(*_folded('state = deal(10, "2 3 4 5", ["hit", "stand"])', 24), sep="\\n")
    state = deal(10,
        "2 3 4 5", ["hit",
        "stand"])
    """
    pieces, depth = [""], 0
    for token in _TOKEN.findall(line):
        depth += (token in "([{") - (token in ")]}")
        if token == " " and depth:
            pieces.append("")
        else:
            pieces[-1] += token
    margin, parts = " " * (len(line) - len(line.lstrip()) + 4), pieces[:1]
    for piece in pieces[1:]:
        if len(parts[-1]) + 1 + len(piece) <= width:
            parts[-1] += f" {piece}"
        else:
            parts.append(margin + piece)
    return parts
