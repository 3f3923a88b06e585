"""The three questions about a hand, behind one door: the chart, the values and the offer."""

from dataclasses import dataclass
from math import ceil

from reference_engine.advice.cash_out import Amount, CashOut, read_bet, weigh_offer
from reference_engine.advice.charts.chart import Chart
from reference_engine.advice.charts.derive import chart_for
from reference_engine.advice.edge import calculator_for
from reference_engine.advice.situation import Situation
from reference_engine.advice.values import Calculator, Values
from reference_engine.moves import Move
from reference_engine.round import check_bet
from reference_engine.rules import Rules


@dataclass(frozen=True)
class Advice:
    """The chart's move, every move's value, and the verdict on an offer if there was one."""

    chart_move: Move  # A chart knows only totals, so this may not be `values.best_move`.
    values: Values
    cash_out: CashOut | None = None


class Advisor:
    """Advises on hands at one table. With no rules given, the chart's own apply.

    >>> advice = Advisor().advise(Situation.of("A 7", up="9"), bet=100, offer=82)
    >>> print(advice.chart_move, round(advice.values.value, 4), advice.cash_out.recommendation)
    hit -0.0985 continue
    """

    def __init__(
        self,
        rules: Rules | None = None,
        chart: Chart | None = None,
        calculator: Calculator | None = None,
    ) -> None:
        self.rules = rules or (chart and chart.rules) or Rules()
        self.chart = chart or chart_for(self.rules)
        self.calculator = calculator or calculator_for(self.rules)
        # One sentence for each way in which a chart that was passed in is for another table.
        self.warnings = chart.warnings(self.rules) if chart else ()

    def advise(
        self, situation: Situation, bet: Amount | None = None, offer: Amount | None = None
    ) -> Advice:
        """Advise on a hand, and on an offer for it. With no bet, the offer is for each unit bet."""
        if bet is not None:
            check_bet(self.rules, ceil(read_bet(bet)))  # It may be money, which has fractions.
        values = self.calculator.values(situation)
        cash_out = None if offer is None else weigh_offer(values, 1 if bet is None else bet, offer)
        return Advice(self.chart.lookup(situation, self.rules), values, cash_out)
