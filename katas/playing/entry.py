"""The way into a folder's engine, which is kata 18's `play_round` at every table but one.

Kata 12 replaces kata 10's `deal`, `apply` and `legal_moves`, so `play_round` never calls those.
They are the whole game at a table with no splits, surrender or insurance, so there they play it.
"""

from importlib import import_module
from typing import Any

from katas.playing.rounds import Settings

ENGINE = "full_engine"
SIMPLE_TABLE: Settings = {"max_hands": 1, "surrender": "none", "insurance": False}
SIMPLE_OPTIONS = "--max-hands 1 --surrender none --no-insurance"


def play_round(settings: Settings, shoe: str, bets: list[int], moves: list[str]) -> Any:
    """A report after the deal and after each move, from whichever modules are importable."""
    engine = import_module(ENGINE)
    if settings != SIMPLE_TABLE:
        return engine.play_round(settings, shoe, bets, moves)

    simple, rules = import_module("round_engine"), engine.read_rules(settings)

    def report(state: object) -> object:
        return engine.report(rules, state) | {"legal_moves": list(simple.legal_moves(state))}

    state, _ = simple.deal(bets, import_module("cards").read_cards(shoe))
    reports = [report(state)]
    for move in moves:
        state, _ = simple.apply(state, move)
        reports.append(report(state))
    return reports
