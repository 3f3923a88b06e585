"""Kata 18: the whole game. To play it: python full_engine.py [RULES.toml]"""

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
    known = [field.name for field in fields(Rules) if field.name != "rake_percent"]
    chosen: Settings = {}
    for name, value in settings.items():
        if name in CHOICES and value not in CHOICES[name]:
            raise ValueError(f"{name} must be one of {CHOICES[name]}, not {value!r}")
        if name == "blackjack_pays":
            chosen[name] = _odds(str(value))
        elif name == "rake":
            chosen["rake_percent"] = _percent(str(value))
        elif name == "max_bet" and value == "inf":
            chosen[name] = None
        elif name in known:
            chosen[name] = value
        elif name not in SHOE_SETTINGS:
            raise ValueError(f"{name!r} is not a setting")
    return Rules(**chosen)


def _odds(text: str) -> tuple[int, int]:
    match text.split(":"):
        case [wins, bet] if wins.isdecimal() and bet.isdecimal() and int(bet) > 0:
            return int(wins), int(bet)
    raise ValueError(f"write odds in whole numbers, such as 3:2, not {text!r}")


def _percent(text: str) -> int:
    if not text.endswith("%") or not text[:-1].isdecimal():
        raise ValueError(f"write a rake in whole numbers, such as 5%, not {text!r}")
    return int(text[:-1])


def report(rules: Rules, state: Round) -> Report:
    """Return what the players can see of a round, as plain data."""
    dealer = view(state).dealer
    hands = []
    for hand in state.hands:
        total, soft = hand_value(names(hand.cards))
        cards = [str(card) for card in hand.cards]
        hands.append(
            {"seat": hand.seat, "bet": hand.bet, "cards": cards, "total": total, "soft": soft}
        )
    return {
        "hands": hands,
        "dealer": [str(card) for card in dealer],
        "dealer_total": hand_value(names(dealer))[0],
        "turn": state.turn,
        "question": state.questions[0][0] if state.questions else None,
        "legal_moves": list(legal_moves(rules, state)),
        "results": [asdict(result) for result in state.results],
    }


def play_round(settings: Settings, shoe: str, bets: list[int], moves: list[str]) -> list[Report]:
    """Play from a stacked shoe. Return a report after the deal and after each move."""
    rules = read_rules(settings)
    state, _ = deal(rules, bets, read_cards(shoe))
    reports = [report(rules, state)]
    for move in moves:
        state, _ = apply(rules, state, move)
        reports.append(report(rules, state))
    return reports


def first_difference(
    ours: Callable[[T], object], theirs: Callable[[T], object], cases: Iterable[T]
) -> T | None:
    """Return the first case on which two functions disagree, or None if there is none."""
    for case in cases:
        if _answer(ours, case) != _answer(theirs, case):
            return case
    return None


def _answer(function: Callable[[T], object], case: T) -> object:
    try:
        return function(case)
    except ValueError:
        return ValueError  # Two refusals agree, whatever their wording.


def shrink(items: list[T], still_fails: Callable[[list[T]], bool]) -> list[T]:
    """Leave out items for as long as the list still fails. Return what is left."""
    for position in range(len(items)):
        shorter = items[:position] + items[position + 1 :]
        if still_fails(shorter):
            return shrink(shorter, still_fails)
    return list(items)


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
            case ["join", player, chips] if chips.isdecimal():
                table.join(player)
                table.store.deposit(player, int(chips))
            case ["leave", player]:
                table.leave(player)
            case ["deal", *bets] if len(bets) == len(table.players) and "".join(bets).isdecimal():
                table.deal({player: int(bets[seat]) for seat, player in enumerate(table.players)})
            case [move] if table.to_play is not None:
                table.play(table.to_play, move)
            case _:
                raise ValueError(f"cannot {line!r} now. The commands are:\n{HELP}")
        if table.to_play is None:
            table.remove_broke_players()
        self.commands.append(line)

    def advice(self, offer: int) -> Advice:
        """Return basic strategy's advice for the hand being played, given an offer for it."""
        if self.table.round is None:
            raise ValueError("no hand is being played")
        valuer = by_the_chart(load_chart(BASIC_STRATEGY), exact_valuer(self.table.rules))
        return advise(valuer, self.table.round, self.table.legal_moves(), offer)

    def save(self) -> str:
        """Return JSON text from which `load` can play this game again."""
        saved = {"settings": self.settings, "seed": self.seed, "commands": self.commands}
        return json.dumps(saved | {"round": _latest_round(self)})


def _latest_round(game: Game) -> object:
    return None if game.table.round is None else json.loads(to_json(game.table.round))


def load(text: str, watch: Callable[[Game], object]) -> Game:
    """Replay a saved game, calling `watch` after each command. Raise ValueError for a bad save."""
    match json.loads(text):
        case {"settings": settings, "seed": seed, "commands": commands, "round": latest}:
            game = Game(settings, seed)
            for line in commands:
                game.command(line)
                watch(game)
            if _latest_round(game) == latest:
                return game
    raise ValueError("this is not a saved game, or it no longer plays out the same way")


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
