"""What `kata play` and `kata duel` say: the engine's composition, a fault, and how a duel went."""

import json
from collections.abc import Sequence
from typing import Any

from katas.pack.course import Kata
from katas.playing.answers import Answer
from katas.playing.blame import Culprit, fault_blocks
from katas.playing.comparison import comparison_lines
from katas.playing.composition import FUNCTIONS, Composition
from katas.playing.duel import Duel
from katas.playing.entry import SIMPLE_OPTIONS, SIMPLE_TABLE
from katas.playing.line_up import line_up, listed
from katas.playing.rounds import Settings, StackedRound, reference_answer
from katas.terminal.lines import WIDTH, Line, Role, prose_lines, wrapped
from katas.verdict.data import Failure
from katas.verdict.text import draw
from katas.verdict.values import show

NO_START = "Your engine could not start"
REMEMBERS = (
    "This round goes right when it is the first, but not after others. Your code remembers "
    "something between rounds, or leaves something to chance."
)


def composition_lines(composition: Composition, width: int) -> list[Line]:
    heading, rows = line_up(composition)
    lines = [line for row in rows for line in _labelled(*row, width)]
    notes = [line for note in composition.folder.notes for line in prose_lines(note, "note", width)]
    return [Line(heading, "waiting"), *lines, *notes]


def simple_table_lines(composition: Composition, settings: Settings, width: int) -> list[Line]:
    """For a learner who has written kata 10's `apply`, and not yet the one that replaces it."""
    have_apply = [part.kata.name for part in composition.parts if "apply" in part.written]
    if have_apply != ["round_engine"] or settings == SIMPLE_TABLE:
        return []
    advice = "These rules need kata 12's `deal` and `apply`. To play on kata 10's own:"
    return [*prose_lines(advice, "note", width), _code(f"kata play {SIMPLE_OPTIONS}")]


def fault_lines(
    heading: str,
    failure: Failure | None,
    culprit: Culprit | None,
    width: int,
    paste: Sequence[Line] = (),
) -> list[Line]:
    explained = draw(fault_blocks(failure, culprit), width) if failure else []
    return _page(Line(heading, "failed"), explained, paste, _advice(culprit, width))


def duel_lines(duel: Duel, width: int = WIDTH) -> list[Line]:
    return [*composition_lines(duel.composition, width), Line(), *_result(duel, width)]


def duel_json(duel: Duel) -> dict[str, Any]:
    parts, culprit, difference = duel.composition.parts, duel.culprit, None
    if duel.difference:
        number, stacked, answer = duel.difference
        difference = {
            "round": number + 1,
            **dict(zip(("rules", "shoe", "bets", "moves"), stacked.arguments, strict=True)),
            "yours": _answer_json(answer),
            "reference": _answer_json(reference_answer(stacked)),
            "python": _python(duel.composition, stacked),
        }
    return {
        "status": duel.status,
        "rounds": duel.agreed,
        "seed": duel.seed,
        "yours": [part.kata.name for part in duel.composition.yours],
        "stand_ins": [part.kata.name for part in parts if not part.written],
        "not_covered": [kata.name for kata in _not_covered(duel)],
        "unfinished": {
            part.kata.name: [*part.unwritten, *part.begun]
            for part in duel.composition.yours
            if not part.is_whole
        },
        "reached": dict(sorted(duel.features.items())),
        "kata": culprit.kata.name if culprit else None,
        "function": culprit.function if culprit else None,
        "difference": difference,
        "message": "\n".join(line.text for line in duel_lines(duel)),
    }


def _result(duel: Duel, width: int) -> list[Line]:
    if duel.obstacle:
        return fault_lines(NO_START, duel.obstacle.failure, duel.culprit, width)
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
            draw(fault_blocks(explained, duel.culprit), width) if explained else [],
            [] if duel.repeats else prose_lines(REMEMBERS, "mistake", width),
            paste_lines(duel.composition, stacked, answer, duel.culprit, width),
            _advice(duel.culprit, width),
        )
    if duel.status == "not_started":
        advice = (
            "None of the functions that a round calls is yours, so a duel would only test the "
            f"worked solutions. Kata {duel.composition.parts[0].kata} has the first of them."
        )
        return _page(
            Line("There is nothing to duel yet", "failed"), prose_lines(advice, width=width)
        )
    return _agreement(duel, width)


def _agreement(duel: Duel, width: int) -> list[Line]:
    who = "Your engine agrees" if duel.composition.is_whole else "The parts that you wrote agree"
    rounds = f"{duel.agreed:,} round{'' if duel.agreed == 1 else 's'}"
    features = listed(f"{feature} ({count:,})" for feature, count in duel.features.most_common())
    idle = listed(f"{kata.number:02}" for kata in _not_covered(duel))
    limits = (
        "A duel plays single rounds: the deal, the moves, the dealer's turn and the payments. It "
        f"never runs katas {idle}, and it runs only some tasks of the others. "
        "`kata check --all` tests them all, and `kata play --own-table` deals you a game on your "
        "own shoe, chips and table."
    )
    return _page(
        Line(f"{who} with the reference on {rounds} (seed {duel.seed})", "passed"),
        prose_lines(f"There were rounds with {features}." if features else "", width=width),
        prose_lines(limits, "note", width),
    )


def _not_covered(duel: Duel) -> list[Kata]:
    return [kata for kata in duel.composition.course if kata.name not in FUNCTIONS]


def _round(stacked: StackedRound, width: int) -> list[Line]:
    settings = ", ".join(f"{name} = {json.dumps(v)}" for name, v in stacked.settings.items())
    facts = {
        "rules": settings or "the default",
        "bet" if len(stacked.bets) == 1 else "bets": " ".join(map(str, stacked.bets)),
        "shoe": " ".join(stacked.shoe),
        "moves": " ".join(stacked.moves) or "none",
    }
    return [line for fact in facts.items() for line in _labelled(*fact, "code", width)]


def paste_lines(
    composition: Composition,
    stacked: StackedRound,
    answer: Answer,
    culprit: Culprit | None,
    width: int,
) -> list[Line]:
    """Python that shows the fault: the one wrong call if it needs no stand-in, else the round."""
    caution = " (Ctrl-C stops a loop)" if answer.stopped else ""
    heading = Line(f"  To see it, start Python in your folder and paste this{caution}:")

    def to_paste(*code: str) -> list[Line]:
        return [heading, Line(), *(Line(text, "paste") for text in code)]

    whole_round = to_paste(*_python(composition, stacked).split("\n"))
    if not (culprit and culprit.call):
        return whole_round
    kata, call = culprit.kata, culprit.call
    results = [
        *_labelled("    returned", call.returned, "wrong", width, room=15),
        *_labelled("    expected", call.expected, "right", width, room=15),
    ]
    if all(part.is_whole for part in composition.parts if part.kata <= kata):
        one_call = to_paste(f"from {kata.name} import {call.function}", call.source)
        return [*one_call, Line(), *results]
    return [Line("  It comes from this call:"), _code(call.source), *results, Line(), *whole_round]


def _code(text: str) -> Line:
    return Line(f"      {text}", "code")


def _python(composition: Composition, stacked: StackedRound) -> str:
    settings, *others = stacked.arguments
    rules = ", ".join(f'"{name}": {show(value)}' for name, value in settings.items())
    call = f"play_round({{{rules}}}, {', '.join(map(json.dumps, others))})[-1]"
    finished = (
        all(composition.folder.source(kata.name) for kata in composition.course)
        and composition.is_whole
    )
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
    error = failure and (failure.value("raised") or failure.explanation)
    return {
        "report": answer.reports and answer.reports[-1],
        "error": error or answer.raised or None,
    }


def _labelled(label: str, text: str, role: Role, width: int, room: int = 11) -> list[Line]:
    return wrapped(text, role, width, f"  {label:{room}}", " " * (room + 2))


def _page(heading: Line, *blocks: Sequence[Line]) -> list[Line]:
    return [heading, *(line for block in blocks if block for line in (Line(), *block))]
