"""Two engines' answers side by side, with the rows that differ marked."""

import textwrap
from itertools import zip_longest

from katas.playing.answers import Answer, Report
from katas.playing.rounds import RAN_OUT, REFUSED, StackedRound
from katas.terminal.lines import Line

LABEL = 11
ORDER = ("engine", "hand", "dealer", "turn", "question", "can", "result")
ERRORS = {REFUSED: "refuses the last move", RAN_OUT: "runs out of cards", "": "fails, as below"}


def comparison_lines(
    stacked: StackedRound, yours: Answer, reference: Answer, width: int
) -> list[Line]:
    """The first step at which both have a report and they differ, or else the last."""
    pairs = zip(yours.reports or (), reference.reports or (), strict=False)
    step = next((i for i, (one, other) in enumerate(pairs) if one != other), len(stacked.moves))
    left, right = (
        _rows(answer.reports[step]) if answer.reports else {"engine": ERRORS[answer.raised]}
        for answer in (yours, reference)
    )
    labels = sorted(right | left, key=lambda label: ORDER.index(label.split()[0]))
    both = bool(yours.reports and reference.reports)
    column = (width - LABEL - 4) // 2
    moment = f"move {step}" if step else "deal"
    lines = [Line(f"  {moment:{LABEL}}{'yours':{column + 2}}reference", "waiting")]
    for label in labels:
        cells = [side.get(label, "none" if both else "") for side in (left, right)]
        differs = label == "engine" or (both and cells[0] != cells[1])
        start = f"{'>' if differs else ' '} {label}"
        for one, other in zip_longest(*(textwrap.wrap(c, column) for c in cells), fillvalue=""):
            text = f"{start:{LABEL + 2}}{one:{column + 2}}{other}"
            lines.append(Line(text.rstrip(), "wrong" if differs else "prose"))
            start = ""
    return lines


def _rows(report: Report) -> dict[str, str]:
    """Everything in a report, so that two that differ have a row that differs."""
    seated = any(each["seat"] for each in (*report["hands"], *report["results"]))

    def seat(each: Report) -> str:
        return f"seat {each['seat']}: " if seated else ""

    def numbered(word: str, texts: list[str]) -> dict[str, str]:
        return {f"{word} {number}": text for number, text in enumerate(texts, start=1)}

    hands = [
        f"{seat(h)}{' '.join(h['cards'])} = {'soft ' * h['soft']}{h['total']}, bet {h['bet']}"
        for h in report["hands"]
    ]
    results = [
        f"{seat(r)}{r['outcome']}, {r['paid']} back for {r['stake']}" for r in report["results"]
    ]
    rows = {
        "dealer": f"{' '.join(report['dealer'])} = {report['dealer_total']}",
        "turn": "nobody's" if report["turn"] is None else f"hand {report['turn'] + 1}",
        "question": report["question"],
        "can": ", ".join(report["legal_moves"]),
    }
    filled = {label: text for label, text in rows.items() if text}
    return numbered("hand", hands) | filled | numbered("result", results)
