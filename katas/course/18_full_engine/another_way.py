"""Kata 18: the whole game. The tasks are in tasks/18_full_engine.md.

To play it: python full_engine.py [RULES.toml]
"""

import json
import re
import sys
import tomllib
from collections.abc import Callable, Iterable
from dataclasses import fields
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


def numbers_in(text: object, shape: str) -> tuple[int, ...]:
    """Return the whole numbers in a text of this shape, where each N stands for some digits."""
    found = re.fullmatch(shape.replace("N", "([0-9]+)"), text) if isinstance(text, str) else None
    if found is None:
        raise ValueError(f"{text!r} is not written as {shape}, with N a whole number")
    return tuple(int(digits) for digits in found.groups())


def read_rules(settings: Settings) -> Rules:
    """Return the rules that the settings describe. Raise ValueError if they cannot be played."""
    plain_keys = {field.name for field in fields(Rules)} - {"rake_percent"}
    chosen: dict[str, Any] = {}
    for key, value in settings.items():
        match key, value:
            case "blackjack_pays", _:
                wins, for_every = numbers_in(value, "N:N")
                if for_every == 0:
                    raise ValueError(f"odds of {value} cannot be paid")
                chosen[key] = (wins, for_every)
            case "rake", _:
                chosen["rake_percent"] = numbers_in(value, "N%")[0]
            case "max_bet", "inf":
                chosen[key] = None
            case _ if key in CHOICES and value not in CHOICES[key]:
                raise ValueError(f"{key} must be one of {CHOICES[key]}")
            case _ if key in plain_keys:
                chosen[key] = value
            case _ if key not in SHOE_SETTINGS:
                raise ValueError(f"unknown setting: {key}")
    return Rules(**chosen)


def report(rules: Rules, state: Round) -> Report:
    """Return what the players can see of a round, as plain data."""
    # Kata 11 already turns a round into plain data. Start from that, and add the totals.
    seen = view(state)
    data = json.loads(to_json(seen))
    hands = []
    for hand, saved in zip(seen.hands, data["hands"], strict=True):
        total, soft = hand_value(names(hand.cards))
        kept = {key: saved[key] for key in ("seat", "bet", "cards")}
        hands.append(kept | {"total": total, "soft": soft})
    return {key: data[key] for key in ("dealer", "turn", "results")} | {
        "hands": hands,
        "dealer_total": hand_value(names(seen.dealer))[0],
        "legal_moves": list(legal_moves(rules, state)),
        "question": seen.questions[0][0] if seen.questions else None,
    }


def play_round(settings: Settings, shoe: str, bets: list[int], moves: list[str]) -> list[Report]:
    """Play from a stacked shoe. Return a report after the deal and after each move."""
    rules = read_rules(settings)
    steps = [deal(rules, bets, read_cards(shoe))]
    for move in moves:
        latest, _ = steps[-1]
        steps.append(apply(rules, latest, move))
    return [report(rules, state) for state, _ in steps]


def answers(function: Callable[[T], object], case: T) -> list[object]:
    """Return the answer in a list, or an empty list for a ValueError, so no answer can mimic it."""
    try:
        return [function(case)]
    except ValueError:
        return []


def first_difference(
    ours: Callable[[T], object], theirs: Callable[[T], object], cases: Iterable[T]
) -> T | None:
    """Return the first case on which two functions disagree, or None if there is none."""
    return next((case for case in cases if answers(ours, case) != answers(theirs, case)), None)


def shrink(items: list[T], still_fails: Callable[[list[T]], bool]) -> list[T]:
    """Leave out items for as long as the list still fails. Return what is left."""
    # Leave out long runs first, then shorter ones. Stop when not even one item can go.
    kept = list(items)
    size = max(len(kept) // 2, 1)
    while True:
        length_before = len(kept)
        for start in reversed(range(0, len(kept), size)):
            shorter = kept[:start] + kept[start + size :]
            if still_fails(shorter):
                kept = shorter
        if size == 1 and len(kept) == length_before:
            return kept
        size = max(size // 2, 1)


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
        table = self.table
        match line.split():
            case ["join", name, digits]:
                (chips,) = numbers_in(digits, "N")
                table.join(name)
                table.store.deposit(name, chips)
            case ["leave", name]:
                table.leave(name)
            case ["deal", *words] if len(words) == len(table.players):
                bets = [numbers_in(word, "N")[0] for word in words]
                table.deal(dict(zip(table.players, bets, strict=True)))
            case [move] if table.to_play is not None:
                table.play(table.to_play, move)
            case _:
                raise ValueError(f"cannot do that now: {line!r}")
        if table.to_play is None:
            table.remove_broke_players()
        self.commands.append(line)

    def advice(self, offer: int) -> Advice:
        """Return basic strategy's advice for the hand being played, given an offer for it."""
        table = self.table
        if table.round is None:
            raise ValueError("no round has been dealt")
        valuer = by_the_chart(load_chart(BASIC_STRATEGY), exact_valuer(table.rules))
        return advise(valuer, view(table.round), table.legal_moves(), offer)

    def save(self) -> str:
        """Return JSON text from which `load` can play this game again."""
        latest = self.table.round
        return json.dumps(
            {
                "settings": self.settings,
                "seed": self.seed,
                "commands": self.commands,
                "round": None if latest is None else json.loads(to_json(latest)),
            }
        )


def load(text: str, watch: Callable[[Game], object]) -> Game:
    """Replay a saved game, calling `watch` after each command. Raise ValueError for a bad save."""
    match json.loads(text):
        case {"settings": dict(settings), "seed": int(seed), "commands": [*lines], "round": saved}:
            game = Game(settings, seed)
        case _:
            raise ValueError("not a saved game")
    for line in lines:
        if not isinstance(line, str):
            raise ValueError(f"not a command: {line!r}")
        game.command(line)
        watch(game)
    if json.loads(game.save())["round"] != saved:
        raise ValueError("the commands do not lead to the saved round")
    return game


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
