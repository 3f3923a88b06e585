"""Kata 11: hiding, saving and replaying a round. The tasks are in tasks/11_replay.md."""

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
    raise NotImplementedError  # Task 1: replace this line with your code.


def to_json(state: Round) -> str:
    """Return the whole round, secrets included, as JSON text."""
    raise NotImplementedError  # Task 2


def from_json(text: str) -> Round:
    """Return the round that `to_json` saved. Raise ValueError if the text is not one."""
    raise NotImplementedError  # Task 3


def replay(seed: int, decks: int, bets: list[int], moves: list[str]) -> list[Round]:
    """Play a round again from its seed. Return the state after the deal and after each move."""
    raise NotImplementedError  # Task 4
