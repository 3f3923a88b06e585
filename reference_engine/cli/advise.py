"""`blackjack advise`: the chart's move, every move's value, and the verdict on an offer."""

import json
from collections.abc import Iterator
from fractions import Fraction
from typing import Annotated, Any

import typer
from rich.text import Text

from reference_engine.advice import Advice, Advisor, CashOut, Situation
from reference_engine.advice.cash_out import Recommendation
from reference_engine.advice.errors import HandError
from reference_engine.advice.values import ROUNDING
from reference_engine.advice.wording import describe_rules
from reference_engine.cli.chart_options import ChartSource, SeenCards, Setting
from reference_engine.cli.console import Console
from reference_engine.cli.options import AsJson, Colour
from reference_engine.cli.rule_options import RuleOptions, takes_rules
from reference_engine.moves import Move
from reference_engine.rules import Rules


def _override(move: str) -> Any:
    help_text = f"Whether the hand may {move}, whatever the rules say."
    return typer.Option(f"--can-{move}/--cannot-{move}", help=help_text, show_default=False)


@takes_rules
def advise(
    rules: RuleOptions,
    cards: Annotated[list[str], typer.Argument(metavar="HAND", hidden=True)],
    up: Annotated[str, typer.Option(metavar="CARD", help="The dealer's up card.")],
    seen: SeenCards = None,
    chart: ChartSource = None,
    bet: Annotated[
        str | None, typer.Option(metavar="N", help="The bet on the hand: 1 if it is left out.")
    ] = None,
    offer: Annotated[
        str | None, typer.Option(metavar="N", help="A cash-out offer, stake included.")
    ] = None,
    hands: Annotated[
        int, typer.Option(metavar="N", help="How many hands you hold, after a split.")
    ] = 1,
    can_double: Annotated[bool | None, _override("double")] = None,
    can_split: Annotated[bool | None, _override("split")] = None,
    can_surrender: Annotated[bool | None, _override("surrender")] = None,
    before_peek: Annotated[
        bool | None,
        typer.Option(
            "--before-peek/--after-peek",
            help="Whether the dealer has looked: usually so, except for early surrender.",
            show_default=False,
        ),
    ] = None,
    as_json: AsJson = False,
    colour: Colour = True,
) -> None:
    """Value a hand's moves, and a cash-out offer.

    HAND is your cards, as in: blackjack advise "A 7" --up 9
    """
    setting = Setting.read(rules, chart, seen)
    if before_peek is False and not setting.rules.peek:
        raise HandError("The dealer never peeks at this table. Leave out --after-peek.")
    situation = Situation.of(
        " ".join(cards),
        up,
        seen=setting.seen,
        hands=hands,
        can_double=can_double,
        can_split=can_split,
        can_surrender=can_surrender,
        before_peek=before_peek,
    )
    advice = Advisor(setting.rules, setting.chart).advise(situation, bet, offer)
    setting.tell_remarks()
    if as_json:
        print(json.dumps(_summary(advice) | setting.remarks))
        return
    console = Console(colour=colour)
    for line in _tell(situation, advice, setting.rules):
        console.say(line)


def _summary(advice: Advice) -> dict[str, object]:
    values, cash_out = advice.values, advice.cash_out
    return {
        "action": advice.chart_move,
        "best_action": values.best_move,
        "values": values.moves,
        "expected_return": values.expected_return,
        "recommendation": cash_out and cash_out.recommendation,
        "offer_return": cash_out and cash_out.offer_return,
        "insurance": values.insurance,
        "before_peek": values.before_peek,
    }


def _tell(situation: Situation, advice: Advice, rules: Rules) -> Iterator[str | Text]:
    values, best = advice.values, advice.values.best_move
    total = "blackjack" if situation.is_natural else _describe_total(situation)
    yield Text(f"{situation} ({total})", "bold")
    yield Text(describe_rules(rules), "dim")
    yield ""
    yield "  move          value   return"
    for move, value in sorted(values.moves.items(), key=lambda item: -item[1]):
        yield Text(f"  {move:<10}{value:+9.4f}{1 + value:9.4f}", "bold" if move is best else "")
    yield ""
    gain = values.value - values[advice.chart_move]
    if gain <= ROUNDING:
        verdict = ", and that is best."
        yield Text.assemble("The chart says ", (advice.chart_move, "bold green"), verdict)
    else:
        better = f" is better by {gain:.2g} of a bet."
        yield Text.assemble(
            f"The chart says {advice.chart_move}, but here ", (best, "bold green"), better
        )
    if Move.SPLIT in values.moves and rules.max_hands > 2:
        yield "The value of splitting assumes resplitting at every chance allowed (CDP)."
    if values.before_peek:
        yield "The dealer has yet to peek, so these values allow for a natural."
    if values.insurance is not None:
        verdict = "take it" if values.insurance > 0 else "decline it"
        offer = "Insurance (even money)" if situation.is_natural else "Insurance"
        yield f"{offer}, when offered, is worth {values.insurance:+.4f}: {verdict}."
    if advice.cash_out is not None:
        yield _tell_cash_out(advice.cash_out)


def _describe_total(situation: Situation) -> str:
    return f"{'soft' if situation.soft else 'hard'} {situation.total}"


def _tell_cash_out(cash_out: CashOut) -> Text:
    takes = cash_out.recommendation is Recommendation.CASH_OUT
    worth = cash_out.bet * Fraction(cash_out.expected_return)
    places = 2 if cash_out.bet >= 10 else 4
    return Text.assemble(
        ("Cash out" if takes else "Play on", "bold green"),
        f": the offer is {float(cash_out.offer):,.{places}f}, and if you {cash_out.move} "
        f"you get back {float(worth):,.{places}f} on average.",
    )
