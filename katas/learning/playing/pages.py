"""What `kata play` and `kata duel` say: the line-up, a fault, and how a duel went."""

import json
import textwrap
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from katas.checking.catalog import course
from katas.checking.message import WIDTH, Line, Role, failure_text, prose_lines
from katas.checking.results import show
from katas.checking.verdict import Failure
from katas.learning.playing.blame import Culprit
from katas.learning.playing.comparison import comparison_lines
from katas.learning.playing.duel import Duel
from katas.learning.playing.entry import SIMPLE_OPTIONS, SIMPLE_TABLE
from katas.learning.playing.lineup import FUNCTIONS, Lineup, Part
from katas.learning.playing.rounds import Answer, Settings, Stacked, reference_answer

REMEMBERS = (
    "This round goes right when it is the first, but not after others. Your code remembers "
    "something between rounds, or leaves something to chance."
)


def lineup_lines(lineup: Lineup, width: int) -> list[Line]:
    """Which parts of the engine are the learner's, and which are worked solutions."""
    whole = [part for part in lineup.parts if part.is_whole]
    lines = _labelled("yours", _katas(whole), "right", width)
    for part in lineup.yours:
        if not part.is_whole:
            lines += _labelled("in part", _share(part), "mistake", width)
    if absent := [part for part in lineup.parts if not part.written]:
        lines += _labelled("stand-ins", f"the worked solutions of {_katas(absent)}", "note", width)
    if not lineup.yours:
        heading = "None of this engine is yours yet"
    else:
        heading = "All of this engine is yours" if lineup.is_whole else "Your part of this engine"
    notes = [line for note in lineup.folder.notes for line in prose_lines(note, "note", width)]
    return [Line(heading, "waiting"), *lines, *notes]


def simple_table_lines(lineup: Lineup, settings: Settings, width: int) -> list[Line]:
    """For a learner who has written kata 10's `apply`, and not yet the one that replaces it."""
    have_apply = [part.kata.name for part in lineup.parts if "apply" in part.written]
    if have_apply != ["round_engine"] or settings == SIMPLE_TABLE:
        return []
    advice = "These rules need kata 12's `deal` and `apply`. To play on kata 10's own:"
    return [*prose_lines(advice, "note", width), _code(f"kata play {SIMPLE_OPTIONS}")]


def printed_lines(printed: str) -> list[Line]:
    """What the learner's code printed during one deal or move."""
    return _failure(Failure(printed=printed), None) if printed.strip() else []


def obstacle_lines(failure: Failure, culprit: Culprit | None, width: int) -> list[Line]:
    return _page(
        Line("Your engine could not start", "failed"),
        _failure(failure, culprit),
        _advice(culprit, width),
    )


def accident_lines(
    lineup: Lineup, stacked: Stacked, answer: Answer, culprit: Culprit | None, width: int
) -> list[Line]:
    moment = f'the move "{stacked.moves[-1]}"' if stacked.moves else "the deal"
    return _page(
        Line(f"Your engine failed on {moment}, so the game ends here", "failed"),
        _failure(answer.failure, culprit),
        _paste(lineup, stacked, answer, culprit, width),
        _advice(culprit, width),
    )


def duel_lines(duel: Duel, width: int = WIDTH) -> list[Line]:
    return [*lineup_lines(duel.lineup, width), Line(), *_result(duel, width)]


def duel_json(duel: Duel) -> dict[str, Any]:
    parts, culprit, difference = duel.lineup.parts, duel.culprit, None
    if duel.difference:
        number, stacked, answer = duel.difference
        difference = {
            "round": number + 1,
            **dict(zip(("rules", "shoe", "bets", "moves"), stacked.arguments, strict=True)),
            "yours": _answer_json(answer),
            "reference": _answer_json(reference_answer(stacked)),
            "python": _python(duel.lineup, stacked),
        }
    return {
        "status": duel.status,
        "rounds": duel.agreed,
        "seed": duel.seed,
        "yours": [part.kata.name for part in duel.lineup.yours],
        "stand_ins": [part.kata.name for part in parts if not part.written],
        "unfinished": {
            part.kata.name: [*part.unwritten, *part.begun]
            for part in duel.lineup.yours
            if not part.is_whole
        },
        "reached": dict(sorted(duel.sights.items())),
        "kata": culprit.kata.name if culprit else None,
        "function": culprit.function if culprit else None,
        "difference": difference,
        "message": "\n".join(line.text for line in duel_lines(duel)),
    }


def _result(duel: Duel, width: int) -> list[Line]:
    if duel.obstacle:
        return obstacle_lines(duel.obstacle, duel.culprit, width)
    if duel.difference:
        number, stacked, answer = duel.difference
        verb = "failed" if answer.failure and not answer.raised else "differs from the reference"
        reference = reference_answer(stacked)
        # A refusal or an empty shoe is in the comparison, and the line that raised it is no clue.
        explained = None if answer.raised else answer.failure
        return _page(
            Line(f"Your engine {verb} in round {number + 1:,} (seed {duel.seed})", "failed"),
            _round(stacked, width),
            comparison_lines(stacked, answer, reference, width),
            _failure(explained, duel.culprit),
            [] if duel.repeats else prose_lines(REMEMBERS, "mistake", width),
            _paste(duel.lineup, stacked, answer, duel.culprit, width),
            _advice(duel.culprit, width),
        )
    if duel.status == "not_started":
        advice = (
            "None of the functions that a round calls is yours, so a duel would only test the "
            f"worked solutions. Kata {duel.lineup.parts[0].kata} has the first of them."
        )
        return _page(
            Line("There is nothing to duel yet", "failed"), prose_lines(advice, width=width)
        )
    return _agreement(duel, width)


def _agreement(duel: Duel, width: int) -> list[Line]:
    who = "Your engine agrees" if duel.lineup.is_whole else "The parts that you wrote agree"
    rounds = f"{duel.agreed:,} round{'' if duel.agreed == 1 else 's'}"
    sights = _listed(f"{sight} ({count:,})" for sight, count in duel.sights.most_common())
    idle = _listed(f"{kata.number:02}" for kata in course() if kata.name not in FUNCTIONS)
    limits = (
        f"A round does not use katas {idle}, nor every task of the others. "
        "`kata check --all` covers those."
    )
    return _page(
        Line(f"{who} with the reference on {rounds} (seed {duel.seed})", "passed"),
        prose_lines(f"There were rounds with {sights}." if sights else "", width=width),
        prose_lines(limits, "note", width),
    )


def _share(part: Part) -> str:
    gaps = [*part.unwritten, *(f"the rest of {name}" for name in part.begun)]
    return (
        f"{part.kata.slug}: your {_listed(part.written)}, with the worked solution standing in for "
        f"{_listed(gaps)}"
    )


def _katas(parts: list[Part]) -> str:
    return ", ".join(part.kata.slug for part in parts)


def _round(stacked: Stacked, width: int) -> list[Line]:
    settings = ", ".join(f"{name} = {json.dumps(v)}" for name, v in stacked.settings.items())
    facts = {
        "rules": settings or "the default",
        "bet" if len(stacked.bets) == 1 else "bets": " ".join(map(str, stacked.bets)),
        "shoe": " ".join(stacked.shoe),
        "moves": " ".join(stacked.moves) or "none",
    }
    return [line for fact in facts.items() for line in _labelled(*fact, "code", width)]


def _failure(failure: Failure | None, culprit: Culprit | None) -> list[Line]:
    if failure is None:
        return []
    place = failure.place or (culprit and culprit.place)
    text = failure_text(replace(failure, case="", place=place), mistake=None)
    lines = text.split("\n")
    return [Line(f"  {line}".rstrip(), "code" if line[:1] == " " else "prose") for line in lines]


def _paste(
    lineup: Lineup, stacked: Stacked, answer: Answer, culprit: Culprit | None, width: int
) -> list[Line]:
    """Python that shows the fault: the one wrong call if it needs no stand-in, else the round."""
    caution = " (Ctrl-C stops a loop)" if answer.stopped else ""
    heading = Line(f"  To see it, start Python in your folder and paste this{caution}:")

    def to_paste(*code: str) -> list[Line]:
        return [heading, Line(), *(Line(text, "paste") for text in code)]

    whole_round = to_paste(*_python(lineup, stacked).split("\n"))
    if not (culprit and culprit.call):
        return whole_round
    kata, call = culprit.kata, culprit.call
    results = [
        *_labelled("    returned", call.returned, "wrong", width, room=15),
        *_labelled("    expected", call.expected, "right", width, room=15),
    ]
    if all(part.is_whole for part in lineup.parts if part.kata <= kata):
        one_call = to_paste(f"from {kata.name} import {call.function}", call.source)
        return [*one_call, Line(), *results]
    return [Line("  It comes from this call:"), _code(call.source), *results, Line(), *whole_round]


def _code(text: str) -> Line:
    return Line(f"      {text}", "code")


def _python(lineup: Lineup, stacked: Stacked) -> str:
    settings, *others = stacked.arguments
    rules = ", ".join(f'"{name}": {show(value)}' for name, value in settings.items())
    call = f"play_round({{{rules}}}, {', '.join(map(json.dumps, others))})[-1]"
    finished = all(lineup.folder.source(kata.name) for kata in course()) and lineup.is_whole
    if finished and settings != SIMPLE_TABLE:
        return f"from full_engine import play_round\n{call}"
    return f"from katas.your_engine import load_engine\nplay_round = load_engine()\n{call}"


def _advice(culprit: Culprit | None, width: int) -> list[Line]:
    if culprit is None:
        return prose_lines("No one kata could be blamed. Run `kata check --all`.", "mistake", width)
    where = f", at `{culprit.function}` ({culprit.place})" if culprit.place else ""
    return [
        *prose_lines(f"Look at kata {culprit.kata}{where}.", "mistake", width),
        *prose_lines(f"`kata check {culprit.kata.number}` may say more.", "note", width),
    ]


def _answer_json(answer: Answer) -> dict[str, Any]:
    failure = answer.failure
    error = failure and (failure.facts.get("raised") or failure.explanation)
    return {
        "report": answer.reports and answer.reports[-1],
        "error": error or answer.raised or None,
    }


def _labelled(label: str, text: str, role: Role, width: int, room: int = 11) -> list[Line]:
    first, rest = f"  {label:{room}}", " " * (room + 2)
    wrapped = textwrap.wrap(text, width, initial_indent=first, subsequent_indent=rest)
    return [Line(line, role) for line in wrapped]


def _listed(words: Iterable[str]) -> str:
    *most, last = list(words) or [""]
    return f"{', '.join(most)} and {last}" if most else last


def _page(heading: Line, *blocks: list[Line]) -> list[Line]:
    return [heading, *(line for block in blocks if block for line in (Line(), *block))]
