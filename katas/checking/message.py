"""A verdict as a short message: lines of text, each with a role that a front end may colour."""

import re
import textwrap
from typing import Any, Literal, NamedTuple

from katas.checking.catalog import Kata, course
from katas.checking.folder import packaged
from katas.checking.folding import folded
from katas.checking.verdict import Failure, Status, Verdict

WIDTH = 80
MOST_LINES = 23  # With watch's two lines of keys, a verdict stays within 25.
MOST_PRINTED_LINES = 5

# Below the heading, only a `paste` line has no margin: Python's prompt refuses an indented line.
Role = Literal[
    "passed", "failed", "waiting", "prose", "code", "paste", "wrong", "right", "mistake", "note"
]
STATUS_ROLES: dict[Status, Role] = {
    Status.PASSED: "passed",
    Status.FAILED: "failed",
    Status.ERROR: "failed",
    Status.NOT_STARTED: "waiting",
}

# Control characters, line separators, direction overrides and lone surrogates.
_UNPRINTABLE = re.compile("[\0-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


class Line(NamedTuple):
    text: str = ""
    role: Role = "prose"


def printable(text: str) -> str:
    r"""`text` with everything that could steer a terminal spelled out.

    >>> print(printable("\x1b[2J"))
    \x1b[2J
    """
    text = text.replace("\r\n", "\n").expandtabs(4)
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


def message(verdict: Verdict) -> str:
    return "\n".join(line.text for line in verdict_lines(verdict))


def verdict_json(verdict: Verdict) -> dict[str, Any]:
    """A kata's entry in the output of `kata check --json`."""
    return {
        "name": verdict.kata.name,
        "status": verdict.status.value,
        "passed": verdict.held,
        "total": len(verdict.rules),
        "message": message(verdict),
        "mistake": verdict.mistake,
        "task": verdict.task.number if verdict.task else None,
        "stand_ins": list(verdict.stand_ins),
    }


def heading(verdict: Verdict, width: int = WIDTH) -> Line:
    """The kata, where it stands, and how many rules hold."""
    task, tasks = verdict.task, len(verdict.kata.tasks)
    left = f"{verdict.kata} · "
    right = f"{verdict.held} of {len(verdict.rules)} rules hold"
    if task is None:
        left += "passed"
    elif verdict.status is Status.ERROR:
        left += "could not run"
    else:
        left += f"task {task.number} of {tasks}: {task.title}"
    if verdict.status is Status.NOT_STARTED:
        right = "not started"
    room = width - len(right) - 2
    return Line(f"{_clip(left, room):{room}}  {right}", STATUS_ROLES[verdict.status])


def verdict_lines(verdict: Verdict, width: int = WIDTH) -> list[Line]:
    """The whole message. What the learner printed gives way first when there is too much."""
    failure, task = verdict.failure, verdict.task
    blocks = []
    if failure and task and failure.unwritten and verdict.status is Status.NOT_STARTED:
        blocks += [
            markdown_lines(task.text, width),
            prose_lines(failure.explanation, "note", width),
        ]
    elif failure:
        if verdict.status is Status.FAILED and verdict.broken_rule:
            label = "Next rule" if failure.unwritten else "Broken rule"
            blocks.append(prose_lines(f"{label}: {verdict.broken_rule.title}", "prose", width))
        blocks += _failure_blocks(failure, verdict.mistake, width)
    notes = [*verdict.notes, _stand_in_note(verdict)]
    noted = [line for note in notes for line in prose_lines(note, "note", width, most=3)]

    lines = [heading(verdict, width), *_spaced(blocks)]
    room = MOST_LINES - len(lines) - len(_spaced([noted])) - 1
    printed = _printed(failure.printed, width, room) if failure else []
    return [*lines, *_spaced([printed, noted])][:MOST_LINES]


def report_lines(verdicts: list[Verdict], width: int = WIDTH) -> list[Line]:
    """Several verdicts. Once one has said what to do, a kata that is not started gets one line."""
    lines: list[Line] = []
    for index, verdict in enumerate(verdicts):
        brief = verdict.status is Status.NOT_STARTED and not all(v.passed for v in verdicts[:index])
        shown = [heading(verdict, width)] if brief else verdict_lines(verdict, width)
        lines += [*shown, Line()] if len(shown) > 1 and verdict is not verdicts[-1] else shown
    return lines


def failure_text(failure: Failure, mistake: str | None) -> str:
    """One rule's failure by itself, as pytest reports it."""
    blocks = _failure_blocks(failure, mistake, WIDTH)
    blocks.append(_printed(failure.printed, WIDTH, MOST_LINES))
    lines = _spaced(blocks)[1:]
    return "\n".join(text if role == "paste" else text[2:] for text, role in lines)


def markdown_lines(text: str, width: int = WIDTH) -> list[Line]:
    """A task or a hint, whose Markdown has only paragraphs, lists and fenced code."""
    blocks = []
    for index, piece in enumerate(re.split(r"^```.*\n?", text, flags=re.M)):
        if index % 2:
            blocks.append([Line(f"    {line}".rstrip(), "code") for line in piece.splitlines()])
            continue
        for paragraph in piece.strip().split("\n\n"):
            items = (" ".join(item.split()) for item in re.split(r"\n(?=- )", paragraph))
            blocks.append(
                [line for item in items for line in prose_lines(item, "prose", width, 99)]
            )
    return _spaced(blocks)[1:]


def _failure_blocks(failure: Failure, mistake: str | None, width: int) -> list[list[Line]]:
    evidence = _case(failure.case, width)
    for label, value in failure.facts.items():
        role: Role = "right" if label == "expected" else "wrong"
        evidence += _wrap(value, role, width, f"  {label:<11}", " " * 13, most=3)
    said = prose_lines(mistake or failure.explanation, "mistake" if mistake else "prose", width)
    place = _place(failure, width)
    # After a case of many lines, what is wrong matters more than the line of code.
    room = MOST_LINES - 4 - len(evidence) - len(_spaced([said]))
    return [evidence, place[: max(room - 1, 0)], said]


def _case(source: str, width: int) -> list[Line]:
    if "\n" not in source:
        return _wrap(source, "code", width, "  ", "      ", most=4)
    lines = printable(source).splitlines()
    return [Line(part, "paste") for line in lines for part in folded(line, width)]


def _place(failure: Failure, width: int) -> list[Line]:
    place = failure.place
    if place is None:
        return []
    lines = [Line(f"  {printable(str(place))}", "note")]
    code = _clip(printable(place.code.strip()), width - 6)
    if code:
        lines.append(Line(f"      {code}", "code"))
    if code and place.column is not None:
        column = len(printable(place.code[: place.column].lstrip()))
        if column <= len(code):
            lines.append(Line(f"      {' ' * column}^", "wrong"))
    return lines


def _printed(text: str, width: int, room: int) -> list[Line]:
    printed = printable(text).splitlines()
    room = min(room - 1, MOST_PRINTED_LINES)
    if not printed or room < 1:
        return []
    more = f" (the first {room} lines)" if len(printed) > room else ""
    shown = [Line(f"      {_clip(line, width - 6)}".rstrip(), "code") for line in printed[:room]]
    return [Line(f"  Your code printed{more}:", "note"), *shown]


def _stand_in_note(verdict: Verdict) -> str:
    stand_ins = [kata for kata in course() if kata.name in verdict.stand_ins]
    if not stand_ins:
        return ""
    if len(stand_ins) > 1:
        listed = ", ".join(f"{kata.number:02}" for kata in stand_ins)
        return (
            f"This kata builds on katas {listed}, directly or through others. Yours do not pass "
            "yet, so the worked solutions stood in for them."
        )
    [kata] = stand_ins
    route = _route(verdict.kata, kata)
    note = f"Your {kata.name} does not pass yet, so the worked solution stood in for it."
    return f"{note} This kata uses it through {' and '.join(route)}." if route else note


def _route(kata: Kata, earlier: Kata) -> list[str]:
    """The fewest katas by way of which the course has `kata` import `earlier`."""
    routes: dict[Kata, list[str]] = {kata: []}
    waiting = [kata]
    for each in waiting:
        imports = packaged(each.solution).imports
        if earlier.name in imports:
            return routes[each]
        for other in course():
            if other.name in imports and other not in routes:
                routes[other] = [*routes[each], other.name]
                waiting.append(other)
    return []


def prose_lines(text: str, role: Role = "prose", width: int = WIDTH, most: int = 6) -> list[Line]:
    return _wrap(text, role, width, "  ", "    " if text.startswith("- ") else "  ", most)


def _wrap(text: str, role: Role, width: int, first: str, rest: str, most: int) -> list[Line]:
    wrapped = textwrap.wrap(
        printable(text[: width * (most + 1)]),
        width,
        initial_indent=first,
        subsequent_indent=rest,
        max_lines=most,
        placeholder=" ...",
        break_on_hyphens=False,
    )
    return [Line(line, role) for line in wrapped]


def _clip(text: str, width: int) -> str:
    return text if len(text) <= width else text[: width - 3] + "..."


def _spaced(blocks: list[list[Line]]) -> list[Line]:
    """The blocks that are not empty, with a blank line before each."""
    return [line for block in blocks if block for line in (Line(), *block)]
