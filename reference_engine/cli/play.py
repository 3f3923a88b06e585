"""`blackjack play`: setting a game up, or picking a saved one up, and saying goodbye."""

import os
import random
import shlex
from functools import lru_cache, partial
from pathlib import Path
from typing import Annotated

import typer

from reference_engine import files
from reference_engine.advice.coach import Coach
from reference_engine.cards import parse_hand
from reference_engine.cli.console import Console, Quit
from reference_engine.cli.game import Game
from reference_engine.cli.narration import tell_rules, tell_statistics
from reference_engine.cli.options import AsciiOnly, Colour, Seed, StackedCards, choose_shoe
from reference_engine.cli.rule_options import RuleOptions, takes_rules
from reference_engine.errors import ChipError, FileError, TableError
from reference_engine.settings import MOST_CHIPS
from reference_engine.table import Table
from reference_engine.table_saves import table_from_json, table_to_json


@takes_rules
def play(
    rules: RuleOptions,
    names: Annotated[list[str] | None, typer.Argument(metavar="NAMES", hidden=True)] = None,
    chips: Annotated[int, typer.Option(metavar="N", help="Each new player's chips.")] = 1000,
    seed: Seed = None,
    shoe: StackedCards = None,
    save: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="Save after every step. If FILE exists, carry on from it."
        ),
    ] = None,
    resume: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Like --save, but FILE must exist.")
    ] = None,
    with_coach: Annotated[
        bool, typer.Option("--coach", help="After each mistake, say what it cost.")
    ] = False,
    ascii_only: AsciiOnly = False,
    colour: Colour = True,
) -> None:
    """Play at the console, alone or with friends at one keyboard.

    NAMES are the players, up to seven.
    """
    if save and resume and save != resume:
        raise FileError("A game has one file. Give --save or --resume, not both.")
    path = resume or save
    resuming = path is not None and (resume is not None or os.path.lexists(path))
    if path is not None and resuming:
        table = _load_table(path, rules, seed, shoe)
    else:
        if seed is None and shoe is None:
            seed = random.SystemRandom().randrange(10**9)
        table = Table(rules.resolve(), choose_shoe(rules.resolve(), shoe, seed))
        names = names or ["Player"]

    console = Console(ascii_only=ascii_only, colour=colour)
    coach = Coach(table.rules) if with_coach else None
    game = Game(table, console, buy_in=chips, coach=coach)
    seat_players(game, [name.strip() for name in names or []], resuming)
    if path is not None:
        files.remove_drafts(path)
        write_if_new = lru_cache(maxsize=1)(partial(files.write_text, path))
        game.save = lambda: write_if_new(table_to_json(table))
        game.save()  # Find out now, not in mid-round, if the file cannot be written.

    run_until_quit(game)
    if game.save is not None:
        game.save()  # Ctrl-C may have come before the last step was written.
    if coach is not None:
        console.say(coach.summary(), "cyan")
    say_goodbye(table, console, path)


def run_until_quit(game: Game) -> None:
    """Say how to play, and play until the players stop, by Ctrl-C if they like."""
    console = game.console
    try:
        console.say(tell_rules(game.table.rules))
        console.say("At a bet, Enter takes the [usual]; you can also type leave or join NAME.")
        console.say("Type quit to stop at any time.")
        game.run()
    except KeyboardInterrupt:
        console.say()
    except Quit:
        pass
    console.say()


def _load_table(path: Path, rules: RuleOptions, seed: int | None, cards: str | None) -> Table:
    """Load a game. The command that began it may be run again, but not one that contradicts it."""
    text = files.read_text(path)
    with files.naming(path):
        table = table_from_json(text)
        advice = "Leave that option out, or start a new game in another file."
        if rules.resolve(table.rules) != table.rules:
            raise FileError(f"This game has other rules. {advice}")
        if seed is not None and seed != table.shoe.seed:
            raise FileError(f"This game has another seed. {advice}")
        if cards is not None and parse_hand(cards) != table.shoe.cards:
            raise FileError(f"This game has another shoe. {advice}")
    return table


def seat_players(game: Game, names: list[str], resuming: bool) -> None:
    table = game.table
    newcomers = [name for name in names if name not in table.statistics]
    least = table.rules.min_bet if newcomers else 1
    if not least <= game.buy_in <= MOST_CHIPS:
        raise ChipError(f"--chips must be from {least}, the smallest bet, to {MOST_CHIPS:,}.")
    for name in names:
        if not (resuming and name in table.seats):
            game.seat(name)
    if not table.players:
        raise TableError("Everyone has left this game. Name a player to sit down.")


def say_goodbye(table: Table, console: Console, path: Path | None) -> None:
    table.pay_owed()  # Ctrl-C may have come in the middle of a payout.
    if path is None:  # With no way to come back, nobody should lose what is on the table.
        if table.in_round:
            table.call_off()
            console.say("The round is unfinished, so its bets are returned.")
        for player in table.players:
            table.take_back_bet(player)
    for player, totals in table.statistics.items():
        console.say(tell_statistics(player, table.balance(player), totals))
    if path is not None:
        staked = ", with the bets that are on the table" if table.in_round or table.bets else ""
        console.say(f"The game is saved{staked}. To carry on:")
        console.say(f"blackjack play --resume {shlex.quote(files.shown(path))}")
    elif table.shoe.seed is not None:
        console.say(f"To play the same cards again, use --seed {table.shoe.seed}.")
