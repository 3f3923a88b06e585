"""Kata 18: the whole game. The tasks are in tasks/18_full_engine.md.

To play it: python full_engine.py [RULES.toml]
"""

import json
import sys
import tomllib
from collections.abc import Callable, Iterable
from dataclasses import asdict, fields
from pathlib import Path
from random import Random
from typing import Any, TypeVar

from cards import names, read_cards
from cash_out import Advice, advise, by_the_chart, exact_valuer
from chips import Bank
from hand_values import hand_value
from player_options import DOUBLING_TOTALS, Rules, apply, deal, legal_moves
from replay import to_json, view
from round_engine import Round
from shoe import Shoe
from strategy_chart import BASIC_STRATEGY, load_chart
from table import Table

T = TypeVar("T")
Settings = dict[str, Any]  # Rules as a file writes them, such as {"blackjack_pays": "6:5"}.
Report = dict[str, Any]  # A round as plain data, which any two engines can compare.

SHOE_SETTINGS = ("decks", "cut_card", "fresh_shoe")
CHOICES = {
    "double_on": tuple(DOUBLING_TOTALS),
    "split_by": ("value", "rank"),
    "surrender": ("none", "late", "early"),
}
HELP = """join NAME CHIPS, leave NAME, deal BET BET ... (one for each player), a move such as hit,
advice, advice OFFER, save FILE, load FILE, quit"""


def read_rules(settings: Settings) -> Rules:
    """Return the rules that the settings describe. Raise ValueError if they cannot be played."""
    raise NotImplementedError  # Task 1: replace this line with your code.


def report(rules: Rules, state: Round) -> Report:
    """Return what the players can see of a round, as plain data."""
    raise NotImplementedError  # Task 2


def play_round(settings: Settings, shoe: str, bets: list[int], moves: list[str]) -> list[Report]:
    """Play from a stacked shoe. Return a report after the deal and after each move."""
    raise NotImplementedError  # Task 2


def first_difference(
    ours: Callable[[T], object], theirs: Callable[[T], object], cases: Iterable[T]
) -> T | None:
    """Return the first case on which two functions disagree, or None if there is none."""
    raise NotImplementedError  # Task 3


def shrink(items: list[T], still_fails: Callable[[list[T]], bool]) -> list[T]:
    """Leave out items for as long as the list still fails. Return what is left."""
    raise NotImplementedError  # Task 3


class Game:
    """A table run by typed commands. Its settings, seed and commands decide everything."""

    def __init__(self, settings: Settings, seed: int) -> None:
        cut_percent = int(settings.get("cut_card", "75%").removesuffix("%"))
        if settings.get("fresh_shoe"):
            cut_percent = 0
        shoe = Shoe(int(settings.get("decks", 6)), Random(seed), cut_percent)
        self.settings = settings
        self.seed = seed
        self.table = Table(read_rules(settings), shoe, Bank())
        self.commands: list[str] = []  # Those that were carried out, in order.

    def command(self, line: str) -> None:
        """Carry out one command, or raise ValueError and change nothing."""
        raise NotImplementedError  # Task 4

    def advice(self, offer: int) -> Advice:
        """Return basic strategy's advice for the hand being played, given an offer for it."""
        raise NotImplementedError  # Task 4

    def save(self) -> str:
        """Return JSON text from which `load` can play this game again."""
        raise NotImplementedError  # Task 5


def load(text: str, watch: Callable[[Game], object]) -> Game:
    """Replay a saved game, calling `watch` after each command. Raise ValueError for a bad save."""
    raise NotImplementedError  # Task 5


# The keyboard and the screen. Nothing above this line reads or prints anything.


def show(game: Game) -> None:
    """Print the latest round, everyone's chips and what can be done next."""
    table = game.table
    if table.round is not None:
        seen = report(table.rules, table.round)
        print(f"  Dealer: {' '.join(seen['dealer'])} ({seen['dealer_total']})")
        for position, hand in enumerate(seen["hands"]):
            mark = ">" if position == seen["turn"] else " "
            player, cards = table.playing[hand["seat"]], " ".join(hand["cards"])
            print(f"{mark} {player}: {cards} ({hand['total']}), bet {hand['bet']}")
        for result in table.round.results:
            print(
                f"  {table.playing[result.seat]}: {result.outcome} {result.paid - result.stake:+}"
            )
    if table.to_play is not None:
        print(f"{table.to_play}: {', '.join(table.legal_moves())} or advice?")
    else:
        chips = [f"{player} has {table.store.balance(player)}." for player in table.players]
        print(*chips, "Type deal and a bet for each player." if chips else "Type join NAME CHIPS.")


def respond(game: Game, line: str) -> Game:
    """Do what one typed line asks. Return the game to go on with."""
    match line.split():
        case ["advice"]:
            advice = game.advice(0)
            print(f"{advice.move}: about {advice.expected_return:.2f} back for each chip bet")
        case ["advice", offer]:
            print(game.advice(int(offer)).recommendation)
        case ["save", file]:
            Path(file).write_text(game.save(), encoding="utf-8")
        case ["load", file]:
            return load(Path(file).read_text(encoding="utf-8"), show)
        case _:
            game.command(line)
            show(game)
    return game


def main(files: list[str]) -> None:
    """Play at the keyboard, under the rules in a TOML file if one is named."""
    settings = tomllib.loads(Path(files[0]).read_text(encoding="utf-8")) if files else {}
    game = Game(settings, seed=Random().getrandbits(64))
    print(HELP)
    for line in sys.stdin:
        if line.strip() == "quit":
            return
        try:
            game = respond(game, line.strip())
        except (ValueError, OSError) as error:
            print(error)


if __name__ == "__main__":
    main(sys.argv[1:])
