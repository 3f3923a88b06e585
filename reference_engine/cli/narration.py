"""The console's sentences for a round's results, a table's rules and a player's totals."""

from collections.abc import Sequence

from rich.text import Text

from reference_engine.commentary import tell_outcome
from reference_engine.records import Statistics
from reference_engine.rules import DoubleOn, Rules, Surrender
from reference_engine.seats import HandResult, InsuranceResult
from reference_engine.settings import write_ratio, write_share
from reference_engine.state import View


def tell_results(view: View, names: Sequence[str]) -> list[Text]:
    """A line for every hand and every insurance bet of a finished round, seat by seat."""
    results = sorted(view.results + view.insurance_results, key=lambda result: result.seat)
    return [_tell_result(result, names) for result in results]


def tell_rules(rules: Rules) -> str:
    """The sign on the table: the rules that a player needs first."""
    signs = [
        "An infinite deck" if rules.decks is None else _counted(rules.decks, "deck"),
        f"blackjack pays {write_ratio(rules.blackjack_pays)}",
        f"dealer {'hits' if rules.hits_soft_17 else 'stands on'} soft 17",
        "no surrender" if rules.surrender is Surrender.NONE else f"{rules.surrender} surrender",
    ]
    if rules.double_on is not DoubleOn.ANY:
        signs.append(f"double on {rules.double_on}")
    if rules.max_hands == 1:
        signs.append("no splitting")
    if not rules.peek:
        signs.append("no peek")
    if rules.insurance and rules.even_money:
        signs.append("even money")
    if rules.rake:
        signs.append(f"{write_share(rules.rake)} rake on winnings")
    if rules.min_bet > 1:
        signs.append(f"minimum bet {rules.min_bet}")
    if rules.max_bet is not None:
        signs.append(f"maximum bet {rules.max_bet}")
    return ", ".join(signs) + "."


def tell_statistics(player: str, chips: int, totals: Statistics) -> str:
    line = f"{player} has {_counted(chips, 'chip')}"
    if not totals.rounds:
        return f"{line}."
    change = f"{'up' if totals.net > 0 else 'down'} {abs(totals.net)}" if totals.net else "even"
    hands = f"{totals.wins} won, {totals.pushes} pushed, {totals.losses} lost"
    return f"{line}, {change} after {_counted(totals.rounds, 'round')} (hands: {hands})."


def _tell_result(result: HandResult | InsuranceResult, names: Sequence[str]) -> Text:
    story = tell_outcome(result, names)
    if result.net == 0:
        return Text(f"{story}, bet returned")
    money = (f"{result.net:+}", "bold green" if result.net > 0 else "bold red")
    rake = f" after a rake of {result.rake}" if result.rake else ""
    return Text.assemble(f"{story}, ", money, rake)


def _counted(number: int, thing: str) -> str:
    return f"{number} {thing}{'' if number == 1 else 's'}"
