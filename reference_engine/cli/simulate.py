"""`blackjack simulate`: play many rounds, and report the mean with its error."""

import json
import math
import random
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from typing import Annotated

import typer

from reference_engine import advice
from reference_engine.advice.charts.derive import chart_for
from reference_engine.advice.errors import SimulationError
from reference_engine.advice.strategies import Strategy
from reference_engine.advice.wording import describe_rules
from reference_engine.cli.chart_options import ChartSource, Setting, chart_name
from reference_engine.cli.console import Console
from reference_engine.cli.options import AsJson, Colour, Seed
from reference_engine.cli.rule_options import RuleOptions, takes_rules
from reference_engine.cli.simulate_files import FunctionInFile
from reference_engine.rules import Rules
from reference_engine.settings import write_share


@takes_rules
def simulate(
    rules: RuleOptions,
    rounds: Annotated[int, typer.Option(metavar="N", help="How many to play.")] = 100_000,
    seed: Seed = None,
    chart: ChartSource = None,
    strategy: Annotated[
        str | None,
        typer.Option(metavar="FILE.py[:NAME]", help="Play by a function, named strategy or NAME."),
    ] = None,
    betting: Annotated[
        str | None,
        typer.Option(metavar="FILE.py[:NAME]", help="Bet by a function, named betting or NAME."),
    ] = None,
    fresh_shoe: Annotated[
        bool, typer.Option("--fresh-shoe", help="Shuffle before every round.")
    ] = False,
    workers: Annotated[
        int | None,
        typer.Option(
            "--workers", "--jobs", metavar="N", help="How many processes: usually one a core."
        ),
    ] = None,
    as_json: AsJson = False,
    colour: Colour = True,
) -> None:
    """Play many rounds by a chart or a Python function."""
    if chart and strategy is not None:
        raise SimulationError("Give --chart or --strategy, not both.")
    setting = Setting.read(rules, chart)
    table = setting.rules.change(fresh_shoe=True) if fresh_shoe else setting.rules
    seed = random.SystemRandom().randrange(10**9) if seed is None else seed
    # What someone's code prints must not end up in the JSON.
    with redirect_stdout(sys.stderr):
        player: advice.Chart | Strategy = (
            FunctionInFile.find(strategy, "strategy")
            if strategy is not None
            else setting.chart or chart_for(table)
        )
        bettor = None if betting is None else FunctionInFile.find(betting, "betting")
        with _progress_bar(rounds, colour) as progress:
            result = advice.simulate(
                player,
                table,
                rounds=rounds,
                seed=seed,
                betting=bettor,
                workers=workers,
                progress=progress,
            )
    setting.tell_remarks()
    if as_json:
        stderr = result.stderr if math.isfinite(result.stderr) else None
        summary = {"rounds": result.rounds, "mean": result.mean, "stderr": stderr, "seed": seed}
        print(json.dumps(summary | setting.remarks))
        return
    name = f"the chart {chart_name(player)}" if isinstance(player, advice.Chart) else player
    console = Console(colour=colour)
    console.say(f"{describe_rules(table)}, {_describe_shuffling(table)}", "dim")
    console.say(f"Played by {name}, with seed {seed}.")
    _tell_result(result, console)


def _tell_result(result: advice.Simulation, console: Console) -> None:
    if result.rounds == 1:
        console.say(f"1 round: {result.mean:+g} bets.", "bold")
        return
    mean, error = result.mean, result.stderr
    console.say(
        f"{result.rounds:,} rounds: {mean:+.3%} of a bet a round, standard error {error:.3%}.",
        "bold",
    )
    console.say(
        f"The true mean is probably between {mean - 2 * error:+.3%} and {mean + 2 * error:+.3%}."
    )


def _describe_shuffling(rules: Rules) -> str:
    if rules.fresh_shoe or rules.decks is None:
        return "fresh shoe"
    return f"cut card at {write_share(rules.cut_card)}"


@contextmanager
def _progress_bar(rounds: int, colour: bool) -> Iterator[Callable[[int], None]]:
    """A bar on standard error if that is a terminal, which goes when the run ends."""
    import rich.console
    import rich.progress

    screen = rich.console.Console(stderr=True, color_system="auto" if colour else None)
    # It is drawn by hand, because Rich would start a thread, and threads do not survive a fork.
    with rich.progress.Progress(
        *rich.progress.Progress.get_default_columns(),
        "{task.completed:,} rounds",
        console=screen,
        auto_refresh=False,
        transient=True,
        disable=not screen.is_terminal,
        redirect_stdout=False,
        redirect_stderr=False,
    ) as bar:
        task = bar.add_task("Playing", total=rounds)
        yield lambda done: bar.update(task, completed=done, refresh=True)
