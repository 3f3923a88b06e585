"""Validating an engine's reports: not that they are right, but that they can be drawn.

A total of 32 for three aces is valid, and shows at the table. A total of None is not.
"""

from collections.abc import Collection
from typing import Any

from katas.playing.answers import Report, Scene
from katas.playing.rounds import StackedRound
from katas.verdict.data import Failure, Value
from katas.verdict.values import show
from reference_engine import Move, Outcome, Question, Rank, Suit
from reference_engine.settings import MOST_CHIPS

LARGEST = MOST_CHIPS**2
CARDS = {rank + suit for rank in Rank for suit in ("", *Suit)}
OUTCOMES = [*(outcome.value for outcome in Outcome), "insurance"]
MOVES = [move.value for move in Move]
QUESTIONS = [question.value for question in Question]


class InvalidReportError(Exception):
    """`value`, found as `where`, is not the `wanted` kind of thing."""

    def __init__(self, where: str, value: object, wanted: str) -> None:
        super().__init__(where)
        self.failure = Failure(
            f"The round cannot go on from this: {where} must be {wanted}.",
            values=(Value("gave", show(value)),),
        )


def validate_reports(reports: Any, stacked: StackedRound) -> None:
    """Raise `InvalidReportError` unless these could be the reports of this round."""
    if not isinstance(reports, list) or len(reports) != len(stacked.moves) + 1:
        wanted = "a list of reports, one for the deal and one for each move"
        raise InvalidReportError("what `play_round` returns", reports, wanted)
    for report in reports:
        _check_report(report, len(stacked.bets))
    # The console declines by itself for a player who cannot pay, and would do so for ever.
    if stacked.moves.count("decline") > len(Question) * len(stacked.bets):
        wanted = "None once every seat has answered"
        raise InvalidReportError("the question", reports[-2]["question"], wanted)


def validate_scene(scene: Scene) -> None:
    """The same for the learner's own table."""
    for name in ("players", "playing"):
        for player in _listed(f"the table's `{name}`", getattr(scene, name)):
            _check_word(f"each of the table's `{name}`", player, scene.balances)
    for player, chips in scene.balances.items():
        _check_number(f"{player}'s balance", chips)
    if scene.report is not None:
        _check_report(scene.report, len(_listed("the table's `playing`", scene.playing, least=1)))
        _check_turn(scene.report | {"legal_moves": scene.legal_moves})
    if scene.advice is not None:
        _check_word("the move that `choose` returns", scene.advice, MOVES)


def _check_report(report: Any, seats: int) -> None:
    _check_keys("a report", report, "hands dealer dealer_total turn question legal_moves results")
    _check_cards("the dealer's hand", report["dealer"])
    _check_number("the dealer's total", report["dealer_total"])
    for hand in _listed('a report\'s "hands"', report["hands"], least=1):
        _check_hand(hand, seats)
    for result in _listed('a report\'s "results"', report["results"]):
        _check_result(result, seats)
    _check_turn(report)


def _check_hand(hand: Any, seats: int) -> None:
    _check_keys("a hand", hand, "seat bet cards total soft")
    _check_number("a hand's seat", hand["seat"], range(seats))
    _check_number("a hand's bet", hand["bet"], range(LARGEST))
    _check_cards("a hand's cards", hand["cards"])
    _check_number("a hand's total", hand["total"])
    if not isinstance(hand["soft"], bool):
        raise InvalidReportError("whether a hand is soft", hand["soft"], "True or False")


def _check_result(result: Any, seats: int) -> None:
    _check_keys("a result", result, "seat outcome stake paid")
    _check_number("a result's seat", result["seat"], range(seats))
    _check_word("an outcome", result["outcome"], OUTCOMES)
    _check_number("a result's stake", result["stake"])
    _check_number("what a bet is paid", result["paid"])


def _check_turn(report: Report) -> None:
    over = report["turn"] is None
    for move in _listed("the legal moves", report["legal_moves"], least=0 if over else 1):
        _check_word("a legal move", move, MOVES)
    if report["question"] is not None or "decline" in report["legal_moves"]:
        _check_word("the question", report["question"], QUESTIONS)
    if not over:
        _check_number("the turn", report["turn"], range(len(report["hands"])))
    elif sum(r["outcome"] != "insurance" for r in report["results"]) != len(report["hands"]):
        raise InvalidReportError(
            "a finished round's results", report["results"], "one for each hand"
        )


def _check_keys(where: str, value: object, keys: str) -> None:
    if not isinstance(value, dict) or value.keys() != set(keys.split()):
        raise InvalidReportError(
            where, value, f"a dictionary with the keys {', '.join(keys.split())}"
        )


def _check_number(where: str, value: object, allowed: range = range(-LARGEST, LARGEST)) -> None:
    if not isinstance(value, int) or isinstance(value, bool):
        raise InvalidReportError(where, value, "a whole number (an int)")
    if not allowed.start <= value < allowed.stop:
        raise InvalidReportError(where, value, f"from {allowed.start:,} to {allowed.stop - 1:,}")


def _check_word(where: str, value: object, words: Collection[str]) -> None:
    if not isinstance(value, str) or value not in words:
        raise InvalidReportError(where, value, f"one of {', '.join(map(show, words))}")


def _check_cards(where: str, cards: object) -> None:
    if not all(isinstance(each, str) and each in CARDS for each in _listed(where, cards, least=1)):
        raise InvalidReportError(where, cards, 'cards written as text, such as "10H"')


def _listed(where: str, value: object, least: int = 0) -> list[Any]:
    if not isinstance(value, list) or len(value) < least:
        raise InvalidReportError(where, value, "a list with something in it" if least else "a list")
    return value
