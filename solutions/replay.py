"""Kata 11: hiding, saving and replaying a round."""

import json
from dataclasses import fields, replace
from random import Random
from typing import Any

from cards import Card, read_card
from round_engine import Hand, Result, Round, Shown, apply, deal
from shoe import Shoe

VERSION = 1


def view(state: Round) -> Round:
    """Return the round as a player may see it: no shoe, and no hole card until the end."""
    if state.turn is None:
        return replace(state, shoe=())
    return replace(state, shoe=(), dealer=state.dealer[:1])


def to_json(state: Round) -> str:
    """Return the whole round, secrets included, as JSON text."""
    return json.dumps({"version": VERSION} | _as_dict(state), default=_plain)


def _plain(value: object) -> object:
    """Return something that JSON can hold, for a value that it cannot."""
    if isinstance(value, Card):
        return str(value)
    return _as_dict(value)


def _as_dict(value: Any) -> dict[str, Any]:
    return {field.name: getattr(value, field.name) for field in fields(value)}


def from_json(text: str) -> Round:
    """Return the round that `to_json` saved. Raise ValueError if the text is not one."""
    data = json.loads(text)
    try:
        if data["version"] != VERSION:
            raise ValueError(f"cannot read a round saved as version {data['version']}")
        return Round(
            hands=tuple(_hand(hand) for hand in data["hands"]),
            dealer=_cards(data["dealer"]),
            shoe=_cards(data["shoe"]),
            shown=tuple(Shown(each["seat"], read_card(each["card"])) for each in data["shown"]),
            turn=data["turn"],
            results=tuple(Result(**result) for result in data["results"]),
            questions=tuple((question, seat) for question, seat in data["questions"]),
            insurance=tuple((seat, stake) for seat, stake in data["insurance"]),
        )
    except (KeyError, TypeError) as error:
        raise ValueError(f"this is not a saved round: {error}") from None


def _hand(data: dict[str, Any]) -> Hand:
    return replace(Hand(**data), cards=_cards(data["cards"]))


def _cards(words: list[str]) -> tuple[Card, ...]:
    return tuple(read_card(word) for word in words)


def replay(seed: int, decks: int, bets: list[int], moves: list[str]) -> list[Round]:
    """Play a round again from its seed. Return the state after the deal and after each move."""
    state, _ = deal(bets, Shoe(decks, Random(seed)).remaining())
    states = [state]
    for move in moves:
        state, _ = apply(state, move)
        states.append(state)
    return states
