"""`blackjack round` and `blackjack replay`: one round from start to finish, with no questions."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

import typer

from reference_engine import files
from reference_engine.cli.console import Console
from reference_engine.cli.options import AsciiOnly, AsJson, Colour, Seed, StackedCards, choose_shoe
from reference_engine.cli.rule_options import RuleOptions, takes_rules
from reference_engine.errors import FileError, IllegalMoveError
from reference_engine.replays import replay_steps
from reference_engine.round import Step
from reference_engine.saves import round_from_json, round_to_json
from reference_engine.shoe import Shoe
from reference_engine.state import Round
from reference_engine.table_saves import TABLE_FORMAT, table_from_json


@takes_rules
def play_round(
    rules: RuleOptions,
    shoe: StackedCards = None,
    seed: Seed = None,
    moves: Annotated[
        str, typer.Option("--moves", metavar="MOVES", help='Every move, as in "decline hit stand".')
    ] = "",
    bet: Annotated[int, typer.Option(metavar="N", help="The bet, in chips.")] = 10,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the round, for blackjack replay.")
    ] = None,
    as_json: AsJson = False,
    ascii_only: AsciiOnly = False,
    colour: Colour = True,
) -> None:
    """Play one seat's round from a list of moves."""
    table_rules = rules.resolve()
    steps = list(replay_steps(table_rules, [bet], choose_shoe(table_rules, shoe, seed), moves))
    state, _ = steps[-1]
    if not state.is_over:
        cards = " ".join(map(str, state.hand.cards))
        raise IllegalMoveError(
            f"Move {len(state.moves) + 1} is missing, for {cards} against {state.up_card}. "
            f"Add one of these to --moves: {', '.join(state.legal_moves)}."
        )
    if save is not None:
        _save_round(save, state)
    if as_json:
        print(json.dumps(_summary(state)))
    else:
        _show(steps, ["Player"], Console(ascii_only=ascii_only, colour=colour))


@takes_rules
def replay_round(
    rules: RuleOptions,
    file: Annotated[Path, typer.Argument(metavar="FILE", hidden=True)],
    as_json: AsJson = False,
    ascii_only: AsciiOnly = False,
    colour: Colour = True,
) -> None:
    """Show a saved round, or a saved game's latest, move by move.

    FILE comes from the --save option of round or play. With rule options, show what the same
    cards and moves come to under those rules.
    """
    saved, names = _load_round(file)
    table_rules, shoe = rules.resolve(saved.rules), saved.opening_shoe
    if table_rules != saved.rules:
        # Other rules might call for a shuffle, so fix the cards where they are.
        shoe = Shoe.stacked(saved.shoe.cards[shoe.position :])
    steps = list(replay_steps(table_rules, saved.bets, shoe, saved.moves))
    if as_json:
        print(json.dumps(_summary(steps[-1][0])))
    else:
        _show(steps, names, Console(ascii_only=ascii_only, colour=colour))


def _save_round(path: Path, state: Round) -> None:
    """Replace an earlier round, but never a game or anything else that a slip might name."""
    with files.naming(path):
        is_taken = path.is_file() and path.stat().st_size > 0
    if is_taken:
        try:
            round_from_json(files.read_text(path))
        except FileError:
            message = f"{files.shown(path)} exists and is not a saved round. Choose another name."
            raise FileError(message) from None
    files.write_text(path, round_to_json(state))


def _load_round(path: Path) -> tuple[Round, Sequence[str]]:
    text = files.read_text(path)
    with files.naming(path):
        if files.parse_json(text).get("format") != TABLE_FORMAT:
            state = round_from_json(text)
            seats = range(len(state.bets))
            return state, ["Player"] if len(seats) == 1 else [f"Seat {seat + 1}" for seat in seats]
        table = table_from_json(text)
        if table.round is None:
            raise FileError("This game has no round to replay yet.")
        return table.round, table.playing


def _show(steps: Sequence[Step], names: Sequence[str], console: Console) -> None:
    for number, (state, events) in enumerate(steps):
        console.show_events(events, state.view(), names)
        if number in (0, len(steps) - 1):
            console.show_table(state.view(), names)
    if state.is_over:
        console.say(f"Net: {state.net:+}" if state.net else "Net: 0")
    else:
        console.say("The round is not finished.")


def _summary(state: Round) -> dict[str, Any]:
    """The JSON for a round. It is made from the view, so an unfinished one keeps its secret."""
    view = state.view()
    hands: list[dict[str, Any]] = [
        {
            "cards": [str(card) for card in hand.cards],
            "outcome": None,
            "seat": hand.seat,
            "total": hand.total,
            "bet": hand.bet,
        }
        for hand in view.hands
    ]
    for hand, result in zip(hands, view.results, strict=False):
        hand.update(outcome=result.outcome, payout=result.payout, rake=result.rake, net=result.net)
    return {
        "net": state.net,
        "dealer": [str(card) for card in view.dealer],
        "hands": hands,
        "insurance": [each._asdict() | {"net": each.net} for each in view.insurance_results],
        "over": view.is_over,
    }
