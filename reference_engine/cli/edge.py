"""`blackjack edge`: the exact value of a round."""

import json

from reference_engine.advice import player_edge
from reference_engine.advice.wording import describe_rules
from reference_engine.cli.chart_options import ChartSource, SeenCards, Setting, chart_name
from reference_engine.cli.console import Console
from reference_engine.cli.options import AsJson, Colour
from reference_engine.cli.rule_options import RuleOptions, takes_rules


@takes_rules
def edge(
    rules: RuleOptions,
    chart: ChartSource = None,
    seen: SeenCards = None,
    as_json: AsJson = False,
    colour: Colour = True,
) -> None:
    """Work out who has the edge, with best play or with a chart."""
    setting = Setting.read(rules, chart, seen)
    value = player_edge(setting.rules, setting.chart, setting.seen)
    setting.tell_remarks()
    if as_json:
        print(json.dumps({"player_ev": value} | setting.remarks))
        return

    play = "best play for the exact cards"
    if setting.chart is not None:
        play = f"the chart {chart_name(setting.chart)}"
    elif setting.rules.max_hands > 2:
        play += ", resplitting at every chance (CDP)"
    console = Console(colour=colour)
    console.say(describe_rules(setting.rules), "dim")
    finite = setting.rules.decks is not None
    shoe = "a fresh shoe less the cards seen" if seen and finite else "a fresh shoe"
    console.say(f"One round off {shoe}, with {play}.")
    side, verb = ("player", "win") if value > 0 else ("house", "lose")
    console.say(
        f"The {side} has an edge of {abs(value):.4%}: "
        f"on average you {verb} {abs(value) * 100:.2f} for every 100 you bet.",
        "bold",
    )
    if finite and not setting.rules.fresh_shoe and not seen:
        console.say("Dealing on to the cut card changes that a little: simulate measures it.")
