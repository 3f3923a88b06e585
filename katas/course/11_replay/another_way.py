"""Kata 11: hiding, saving and replaying a round. The tasks are in tasks/11_replay.md."""

import json
from dataclasses import fields, replace
from itertools import accumulate
from random import Random
from typing import Any

from cards import Card, read_card
from round_engine import Hand, Result, Round, Shown, apply, deal
from shoe import Shoe

VERSION = 1


def view(state: Round) -> Round:
    """Return the round as a player may see it: no shoe, and no hole card until the end."""
    face_up = len(state.dealer) if state.turn is None else 1
    return replace(state, dealer=state.dealer[:face_up], shoe=())


def simplify(value: Any) -> Any:
    """Take one layer off a value. `json.dumps` calls this for whatever it cannot write."""
    if isinstance(value, Card):
        return str(value)
    return {field.name: getattr(value, field.name) for field in fields(value)}


# For each field that holds objects, the class that they are.
CLASSES = {"hands": Hand, "shown": Shown, "results": Result}
CARD_FIELDS = ("card", "cards", "dealer", "shoe")


def restore(name: str, value: Any) -> Any:
    """Undo the saving of one value. The name of its field says what it used to be."""
    if isinstance(value, list):
        return tuple(restore(name, item) for item in value)
    if name in CLASSES:
        return build(CLASSES[name], value)
    if name in CARD_FIELDS:
        if not isinstance(value, str):
            raise ValueError(f"not a card: {value!r}")
        return read_card(value)
    return value


def build(kind: Any, data: Any) -> Any:
    """Make a dataclass of this kind from an object with a key for each of its fields."""
    wanted = [field.name for field in fields(kind)]
    if not isinstance(data, dict) or any(name not in data for name in wanted):
        raise ValueError(f"a {kind.__name__} needs the keys {wanted}")
    return kind(*[restore(name, data[name]) for name in wanted])


def to_json(state: Round) -> str:
    """Return the whole round, secrets included, as JSON text."""
    return json.dumps({"version": VERSION, **simplify(state)}, default=simplify)


def from_json(text: str) -> Round:
    """Return the round that `to_json` saved. Raise ValueError if the text is not one."""
    data = json.loads(text)  # Its own error is a kind of ValueError.
    if not isinstance(data, dict) or data.get("version") != VERSION:
        raise ValueError(f"not a saved round of version {VERSION}")
    state: Round = build(Round, data)
    return state


def replay(seed: int, decks: int, bets: list[int], moves: list[str]) -> list[Round]:
    """Play a round again from its seed. Return the state after the deal and after each move."""
    first, _ = deal(bets, Shoe(decks, Random(seed)).remaining())
    # `accumulate` is a running total, with "apply a move" in the place of "add a number".
    return list(accumulate(moves, lambda state, move: apply(state, move)[0], initial=first))
