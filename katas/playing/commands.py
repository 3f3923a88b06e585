"""`kata play` and `kata duel`. The rest of this package is imported only when one of them runs."""

import json
import os
from typing import Annotated

import typer

from katas.learning.commands.arguments import AsJson, Folder
from katas.learning.find_folder import find_code
from katas.pack.course import built_in_course
from katas.pack.folder import CodeFolder
from katas.playing.rounds import bad_input_as_usage_errors
from katas.terminal.progress_bar import progress_bar
from katas.terminal.screen import Screen
from reference_engine.cli.options import AsciiOnly, Colour, Seed, StackedCards, choose_shoe
from reference_engine.cli.rule_options import RuleOptions, takes_rules

MOST_ROUNDS = 10_000_000


@bad_input_as_usage_errors()
@takes_rules
def play(
    rules: RuleOptions,
    names: Annotated[list[str] | None, typer.Argument(metavar="NAMES", hidden=True)] = None,
    folder: Folder = None,
    chips: Annotated[int, typer.Option(metavar="N", help="Each new player's chips.")] = 1000,
    own_table: Annotated[
        bool,
        typer.Option(
            "--own-table", help="Use your shoe, chips and table, and your chart as coach."
        ),
    ] = False,
    seed: Seed = None,
    shoe: StackedCards = None,
    ascii_only: AsciiOnly = False,
    colour: Colour = True,
) -> None:
    """Play blackjack on your own code. Worked solutions stand in for the rest.

    NAMES are the players, up to seven.
    """
    import secrets

    from katas.playing.engine import Engine

    course = built_in_course()
    code, table_rules = CodeFolder(find_code(folder, None).path), rules.resolve()
    if seed is None and shoe is None:
        seed = secrets.randbelow(10**9)
    cards = choose_shoe(table_rules, shoe, seed)
    if not colour:
        os.environ["NO_COLOR"] = "1"  # For the line-up and any verdict too.
    with Engine(course, code) as engine:  # Its process starts up while we import the console.
        from katas.playing.composition import Composition
        from katas.playing.game import LearnersConsole, play_game

        console = LearnersConsole(ascii_only=ascii_only, colour=colour)
        players, screen = names or ["Player"], Screen()
        held = play_game(
            engine,
            Composition.of(course, code, with_table=own_table),
            table_rules,
            cards,
            players,
            chips,
            console,
            screen,
        )
    raise typer.Exit(0 if held else 1)


def duel(
    folder: Folder = None,
    rounds: Annotated[
        int, typer.Option(metavar="N", min=1, max=MOST_ROUNDS, help="How many rounds to play.")
    ] = 5000,
    seed: Annotated[int, typer.Option(metavar="S", help="Another seed plays other rounds.")] = 1,
    as_json: AsJson = False,
) -> None:
    """Play many rounds on your code and on the reference engine, and show the first difference.

    Only what one round needs is run: not your shoe, chips, table or strategies.
    """
    from katas.playing import pages
    from katas.playing.composition import Composition
    from katas.playing.duel import run_duel

    course = built_in_course()
    composition, screen = Composition.of(course, CodeFolder(find_code(folder, None).path)), Screen()
    with progress_bar("Duelling", rounds, "rounds") as progress:
        result = run_duel(composition, rounds, seed, progress)
    if as_json:
        print(json.dumps(pages.duel_json(result)))
    else:
        screen.draw(pages.duel_lines(result, screen.width))
    raise typer.Exit(0 if result.status == "passed" else 1)
