"""A verdict and a trace as the page draws them. docs/scripts/types.d.ts has the same shapes."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import asdict, replace
from itertools import islice
from typing import Any

from katas.learning.pages import instead_of_a_hint
from katas.learning.state import Result
from katas.pack.course import Kata
from katas.pack.program import Program
from katas.verdict import blocks
from katas.verdict.blocks import Block
from katas.verdict.data import Status, Verdict
from katas.verdict.hunt import Hunt, hunt_blocks
from katas.verdict.trace import Trace

Data = dict[str, Any]

MOST_PRINTING_CASES = 3
STILL_CHECKING = "checking the other rules…"

# Where the terminal's advice would be wrong in a page.
IN_A_PAGE = {
    r", and save\.$": ", and press Run.",
    r" Did you save it\? .*": " Reset brings back the starter, and My work has earlier versions.",
    r"`kata hint`": "the Hint button",
    r"In a terminal, `kata` and .*": "This page has no debugger, but Steps shows every line.",
}


def result_of(verdict: Verdict, program: Program) -> Data:
    """What the page stores: a workspace's `Result`, the task to hint at, and those that pass."""
    undone = {rule.task for rule in verdict.rules if not rule.held}
    done = sorted({rule.task for rule in verdict.rules} - undone)
    return asdict(Result.of(verdict, program)) | {"task": verdict.hint_task, "done": done}


def report_of(verdict: Verdict, program: Program, prints: dict[str, str], *, final: bool) -> Data:
    failure = verdict.failure and replace(verdict.failure, setup="")  # The prompt needs none.
    if failure and failure.task and program.source:  # The page shows it already.
        failure = replace(failure, task="", place=program.source.place(program.source.first_gap))
    heading, *rest = blocks.verdict_blocks(replace(verdict, failure=failure, tips=()))
    if verdict.not_run and not final:
        heading = replace(blocks.heading(verdict), score=STILL_CHECKING)
    tips = [asdict(tip) for tip in verdict.tips]
    advice = [{"kind": "tips", "text": blocks.BEFORE_TIPS, "tips": tips}] if tips else []
    marks = marks_in(rest, program.kata.filename)
    return {
        "blocks": [*drawn([heading]), *advice, *drawn([*rest, *_printed(verdict, prints)])],
        "marks": marks + [{"line": tip.line, "kind": "tip"} for tip in verdict.tips],
        "case": failure.case if failure and not failure.conversation else "",  # Not a command.
        "modules": list(program.contents),
        "instead_of_a_hint": in_a_page(instead_of_a_hint(verdict)),
    }


def hunt_report(hunt: Hunt, kata: Kata) -> Data:
    shown = hunt_blocks(hunt)
    return {
        "blocks": drawn(shown),
        "marks": [mark | {"kind": "suspect"} for mark in marks_in(shown, hunt.file)],
        "case": "",
        "modules": [kata.own_tests],
        "instead_of_a_hint": "",
    }


def marks_in(shown: Iterable[Block], file: str) -> list[Data]:
    """The lines of this file that the blocks point at."""
    return [
        {"line": block.place.line, "kind": "suspect" if block.is_suspect else "place"}
        for block in shown
        if isinstance(block, blocks.CodeLine) and block.place.file == file
    ]


def drawn(shown: Iterable[Block]) -> list[Data]:
    """Blocks as plain data, in the page's words."""
    return [
        asdict(replace(b, text=in_a_page(b.text)) if isinstance(b, blocks.Sentence) else b)
        for b in shown
    ]


def in_a_page(sentence: str) -> str:
    for pattern, instead in IN_A_PAGE.items():
        sentence = re.sub(pattern, instead, sentence)
    return sentence


def steps_of(trace: Trace, program: Program) -> Data:
    steps: list[Data] = [
        asdict(step)
        | {
            "changed": sorted(trace.changed(position)),
            "says": step.happening,
            "over": trace.over(position),
        }
        for position, step in enumerate(trace.steps)
    ]
    if steps and trace.ending:
        steps[-1]["says"] += f" {trace.ending}"
    return {
        "call": trace.call,
        "steps": steps,
        "files": trace.files,
        "modules": [*program.contents],
    }


def _printed(verdict: Verdict, prints: dict[str, str]) -> Iterator[Block]:
    """What the import printed, and on a pass the first cases. A failing case shows its own."""
    if "" in prints:
        yield from blocks.printed_blocks(prints[""], "When it was loaded, your code")
    cases = filter(None, prints) if verdict.status is Status.PASSED else ()
    for case in islice(cases, MOST_PRINTING_CASES):
        yield blocks.Case(case)
        yield from blocks.printed_blocks(prints[case])
