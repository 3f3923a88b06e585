"""A verdict's wording, as a list of typed blocks.

Three places draw each kind of block: `text.py` for the terminal and for JSON, `verdict.html` in
`grading/reports/templates` for the class report, and `docs/scripts/blocks.js` for the page.
"""

import re
import textwrap
from dataclasses import dataclass, field
from typing import Literal

from katas.verdict.data import Cause, Failure, Place, Status, Value, Verdict

MOST_PRINTED_LINES = 8
MOST_CASE_LINES = 6
BEFORE_TIPS = "Your code is right. If you like, you can also make it easier to read:"


@dataclass(frozen=True)
class Heading:
    title: str
    score: str
    status: Status
    kind: str = field(default="heading", init=False)


@dataclass(frozen=True)
class Sentence:
    """Prose, in which backticks mark code."""

    text: str
    tone: Literal["prose", "mistake", "note"] = "prose"
    kind: str = field(default="sentence", init=False)


@dataclass(frozen=True)
class Bullets:
    sentences: tuple[str, ...]
    kind: str = field(default="bullets", init=False)


@dataclass(frozen=True)
class Case:
    """Python that the learner can paste. Its `setup` comes before it, and is folded away."""

    source: str
    setup: str = ""
    kind: str = field(default="case", init=False)


@dataclass(frozen=True)
class Values:
    """What a case gave, beside what was expected."""

    rows: tuple[Value, ...]
    kind: str = field(default="values", init=False)


@dataclass(frozen=True)
class CodeLine:
    """A line of the learner's code, and what happened there or that it is a suspect."""

    place: Place
    caption: str = ""
    is_suspect: bool = False
    kind: str = field(default="code_line", init=False)


@dataclass(frozen=True)
class Listing:
    """Lines that are shown as they are, such as an example or what the code printed."""

    lines: tuple[str, ...]
    caption: str = ""
    kind: str = field(default="listing", init=False)


Block = Heading | Sentence | Bullets | Case | Values | CodeLine | Listing


def verdict_blocks(verdict: Verdict) -> list[Block]:
    notes = (Sentence(note, "note") for note in verdict.notes)
    return [heading(verdict), *broken_rule_blocks(verdict), *tip_blocks(verdict), *notes]


def tip_blocks(verdict: Verdict) -> list[Block]:
    tips = Bullets(tuple(f"Line {tip.line}: {tip.says}" for tip in verdict.tips))
    return [Sentence(BEFORE_TIPS), tips] if verdict.tips else []


def heading(verdict: Verdict) -> Heading:
    """The kata, where it stands, and how many rules hold."""
    task, score = verdict.task, f"{verdict.held} of {len(verdict.rules)} rules hold"
    if task is None:
        standing = "passed"
    elif verdict.status is Status.ERROR:
        standing = "could not run"
    else:
        standing = f"task {task} of {len(verdict.tasks)}: {verdict.tasks[task - 1]}"
    if verdict.status is Status.NOT_STARTED:
        score = "not started"
    return Heading(f"{verdict.title} · {standing}", score, verdict.status)


def broken_rule_blocks(verdict: Verdict) -> list[Block]:
    """The first rule that does not hold, and all that is known of it."""
    failure, rule = verdict.failure, verdict.broken_rule
    if failure is None:
        return []
    if verdict.status is not Status.FAILED or rule is None:
        return failure_blocks(failure)
    label = "Next rule" if failure.cause is Cause.UNWRITTEN else "Broken rule"
    return [Sentence(f"{label}: {rule.title}"), *failure_blocks(failure)]


def failure_blocks(failure: Failure) -> list[Block]:
    """A case of several lines comes after the advice, which it would push out of sight."""
    case: list[Block] = [folded(failure.case, failure.setup)] if failure.case else []
    if any(failure.conversation) or failure.differs_at is not None:
        case.append(_conversation(failure.conversation, failure.differs_at))
    if failure.values:
        case.append(Values(failure.values))
    remark = failure.remark and f"The test says: {failure.remark}"
    difference = "" if failure.mistake else failure.difference
    case += [Sentence(text) for text in (difference, remark) if text]
    advice: list[Block] = []
    if failure.place:
        advice.append(CodeLine(failure.place, failure.happened, failure.is_suspect))
    if failure.variables:
        advice.append(Values(failure.variables))
    if failure.mistake:
        advice.append(Sentence(failure.mistake, "mistake"))
    if failure.explanation:
        advice.append(Sentence(failure.explanation))
    is_long = failure.case.count("\n") > 1 or len(failure.conversation) > 4
    ordered = (
        advice + case if is_long and (failure.is_suspect or failure.mistake) else case + advice
    )
    return markdown_blocks(failure.task) + ordered + printed_blocks(failure.printed)


def folded(source: str, setup: str = "") -> Case:
    """The last few statements of a case. Its imports and anything earlier join its set-up."""
    statements = re.split(r"\n+(?=[^\s)\]}])(?!el[si])", source.strip())
    start = len(statements) - 1
    while start and not statements[start - 1].startswith(("from ", "import ")):
        if (
            sum(len(each) // 76 + each.count("\n") + 1 for each in statements[start - 1 :])
            > MOST_CASE_LINES
        ):
            break
        start -= 1
    return Case("\n".join(statements[start:]), "\n".join([setup, *statements[:start]]).strip())


def _conversation(lines: tuple[str, ...], differs_at: int | None) -> Listing:
    """What a program showed, up to a line past the first that is wrong."""
    marked = [f"{'>' if at == differs_at else ' '} {line}" for at, line in enumerate(lines)]
    marked += [">"] if differs_at == len(lines) else []
    end = len(marked) if differs_at is None else differs_at + 2
    start = min(end, len(marked)) - MOST_PRINTED_LINES
    start = start if start > 1 else 0
    left_out = f", after {start:,} more lines" if start else ""
    return Listing(tuple(marked[start:end]), f"The screen showed{left_out}:")


def printed_blocks(printed: str, who: str = "Your code") -> list[Block]:
    lines = printed.splitlines()
    more = f" (the first {MOST_PRINTED_LINES} lines)" if len(lines) > MOST_PRINTED_LINES else ""
    shown = Listing(tuple(lines[:MOST_PRINTED_LINES]), f"{who} printed{more}:")
    return [shown] if lines else []


def markdown_blocks(text: str) -> list[Block]:
    """A task or a hint, as paragraphs, lists and code. A table keeps its layout, as code does."""
    blocks: list[Block] = []
    for index, piece in enumerate(re.split(r"^(?:```|~~~).*\n?", text, flags=re.M)):
        if index % 2:
            blocks.append(Listing(tuple(piece.splitlines())))
            continue
        for paragraph in re.split(r"\n\s*\n", piece.strip("\n")):
            if paragraph.startswith(("    ", "\t", ">>>", "|")):
                blocks.append(Listing(tuple(textwrap.dedent(paragraph).splitlines())))
                continue
            parts = re.split(r"^(?:[-*] |(?=\d\. ))", re.sub(r"\A#+ ", "", paragraph), flags=re.M)
            opening, *items = (" ".join(part.split()) for part in parts)
            if opening:
                blocks.append(Sentence(opening))
            if items:
                blocks.append(Bullets(tuple(items)))
    return blocks
