"""`kata play`: the game loop and console of `blackjack play`, on the learner's table."""

import io
import sys

from katas.playing import pages
from katas.playing.blame import Culprit, blame, blame_import, where_it_stopped
from katas.playing.composition import Composition
from katas.playing.engine import Engine
from katas.playing.own_session import OwnSession, OwnTableError
from katas.playing.rounds import StackedRound, settings_of
from katas.playing.table import EngineError, LearnersTable
from katas.terminal.lines import Line
from katas.terminal.screen import Screen
from reference_engine import Rules, Shoe, View, hand_value
from reference_engine.cli.console import Console
from reference_engine.cli.game import Game
from reference_engine.cli.play import run_until_quit, say_goodbye, seat_players
from reference_engine.commentary import describe_total

MOST_CARDS_A_MOVE = 12  # The dealer's whole turn included.


class LearnersConsole(Console):
    """It shows the dealer's total as the learner's code counts it."""

    table: LearnersTable | OwnSession

    def describe_dealer(self, view: View) -> str:
        total = self.table.report["dealer_total"]
        if total == hand_value(view.dealer).total:
            return super().describe_dealer(view)
        return describe_total(total, soft=False)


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
        if lines := pages.printed_lines(printed, screen.width):
            screen.draw(lines)

    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")  # A stray byte is a wrong answer, not a crash.
    # Bad rules and bad names are refused before any of the learner's code runs.
    console.table = table = LearnersTable(rules, shoe, engine, echo)
    game, names = Game(table, console, buy_in=chips), [name.strip() for name in names]
    seat_players(game, names, resuming=False)
    advice = pages.simple_table_lines(composition, settings_of(rules), screen.width)
    screen.draw([*pages.composition_lines(composition, screen.width), *advice, Line()])

    if failure := engine.load(composition.selection).failure:
        culprit = blame_import(engine, composition, failure)
        screen.draw(pages.obstacle_lines(failure, culprit, screen.width))
        return False
    try:
        if composition.has_table:
            console.table = own = OwnSession(rules, shoe, engine.act, echo)
            game = Game(own, console, buy_in=chips, coach=own.coach)
            seat_players(game, names, resuming=False)
        run_until_quit(game)
    except OwnTableError as error:
        culprit = where_it_stopped(composition.course, error.failure)
        screen.draw([Line(), *pages.own_table_lines(error, culprit, screen.width)])
    except EngineError as error:
        stacked, culprit = _look_into(error, engine, composition, table)
        lines = pages.failure_lines(composition, stacked, error.answer, culprit, screen.width)
        screen.draw([Line(), *lines])
    else:
        say_goodbye(game.table, console, path=None)
        return True
    if shoe.seed is not None:
        screen.say(f"\nTo play the same cards again, use --seed {shoe.seed}.")
    return False


def _look_into(
    error: EngineError, engine: Engine, composition: Composition, table: LearnersTable
) -> tuple[StackedRound, Culprit | None]:
    """The round with no more cards than it takes to fail, and the kata at fault."""
    stacked, failure = error.stacked, error.answer.failure
    assert failure is not None
    drawn = table.round.cards_drawn if table.round and table.in_round else 2 * len(stacked.bets) + 2
    shorter = [
        stacked._replace(shoe=stacked.shoe[: drawn + more]) for more in range(MOST_CARDS_A_MOVE + 1)
    ]
    if error.answer.stopped:
        return shorter[-1], where_it_stopped(composition.course, failure)

    def fails_alike(case: StackedRound) -> bool:
        again = engine.play(case).failure
        return again is not None and again.values == failure.values

    stacked = next(filter(fails_alike, shorter), shorter[-1])
    culprit = blame(engine, composition, stacked, lambda: fails_alike(error.stacked))
    return stacked, culprit or where_it_stopped(composition.course, failure)
