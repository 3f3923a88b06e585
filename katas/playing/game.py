"""`kata play`: the game loop and console of `blackjack play`, on the learner's table."""

import io
import sys
from functools import partial

from katas.playing import pages
from katas.playing.answers import Answer
from katas.playing.blame import Culprit, blame
from katas.playing.composition import Composition
from katas.playing.engine import Engine
from katas.playing.house import House
from katas.playing.rounds import StackedRound, settings_of
from katas.playing.table import EngineError, LearnersTable
from katas.terminal.lines import Line
from katas.terminal.screen import Screen
from katas.verdict.blocks import printed_blocks
from katas.verdict.text import draw
from reference_engine import Rules, Shoe, View
from reference_engine.cli.console import Console
from reference_engine.cli.game import Game
from reference_engine.cli.play import run_until_quit, say_goodbye, seat_players

MOST_CARDS_A_MOVE = 12  # The dealer's whole turn included.


class LearnersConsole(Console):
    """It shows the dealer's total as the learner's code counts it."""

    table: LearnersTable

    def describe_dealer(self, view: View) -> str:
        return self.table.describe_dealer(view)


def play_game(
    engine: Engine,
    composition: Composition,
    rules: Rules,
    shoe: Shoe,
    names: list[str],
    chips: int,
    console: LearnersConsole,
    screen: Screen,
) -> bool:
    """Play until the players stop, or else until the code fails. Return whether it held up."""

    def echo(printed: str) -> None:
        if printed.strip():
            screen.draw(draw(printed_blocks(printed), screen.width))

    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")  # A stray byte is a wrong answer, not a crash.

    def sit_down(table: LearnersTable) -> Game:
        console.table, game = table, Game(table, console, buy_in=chips, coach=table.coach)
        seat_players(game, [name.strip() for name in names], resuming=False)
        return game

    # Bad rules and bad names are refused before any of the learner's code runs.
    house, width = House(rules, shoe, engine.play), screen.width
    game = sit_down(LearnersTable(rules, shoe, house.act, echo))
    advice = pages.simple_table_lines(composition, settings_of(rules), width)
    screen.draw([*pages.composition_lines(composition, width), *advice, Line()])

    engine.choose(composition.selection)
    if obstacle := engine.obstacle():
        culprit = blame(composition, obstacle, engine.choose, engine.obstacle)
        screen.draw(pages.fault_lines(pages.NO_START, obstacle.failure, culprit, width))
        return False
    try:
        if composition.has_table:
            table = LearnersTable(rules, shoe, engine.act, echo)
            table.open(composition)
            game = sit_down(table)
        run_until_quit(game)
    except EngineError as error:
        if composition.has_table:
            trial = partial(error.happens_again, engine.act)
            culprit, paste = blame(composition, error.answer, engine.choose, trial), []
        else:
            stacked, culprit = _blame_the_round(error.answer, engine, composition, house)
            paste = pages.paste_lines(composition, stacked, error.answer, culprit, width)
        heading = f"Your engine failed {error}, so the game ends here"
        screen.draw([Line(), *pages.fault_lines(heading, error.failure, culprit, width, paste)])
        if shoe.seed is not None:
            screen.say(f"\nTo play the same cards again, use --seed {shoe.seed}.")
        return False
    say_goodbye(game.table, console, path=None)
    return True


def _blame_the_round(
    fault: Answer, engine: Engine, composition: Composition, house: House
) -> tuple[StackedRound, Culprit | None]:
    """The round with no more cards than it takes to fail, and the kata at fault."""
    stacked = house.stacked

    def trial(case: StackedRound = stacked) -> Answer | None:
        return answer if (answer := engine.play(case)).fails_like(fault) else None

    sizes = range(house.cards_drawn, house.cards_drawn + MOST_CARDS_A_MOVE + 1)
    shorter = [stacked._replace(shoe=stacked.shoe[:size]) for size in sizes]
    failing = (case for case in shorter if not fault.stopped and trial(case))
    return next(failing, shorter[-1]), blame(composition, fault, engine.choose, trial)
