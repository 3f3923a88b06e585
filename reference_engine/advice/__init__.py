"""Advice: what the chart says, what a hand is worth, and whether to take an offer for it.

>>> advice = Advisor().advise(Situation.of("A 7", up="9"))
>>> advice.chart_move, round(advice.values.expected_return, 3)
(Move.HIT, 0.902)

The promised interface is the names in `__all__` and the errors in `errors`, as far as the manual's
"Advice reference" describes them. Only the values of a finite shoe and the simulation of a chart
need NumPy, which is imported when they are first asked for.
"""

from reference_engine.advice.advisor import Advice, Advisor
from reference_engine.advice.cash_out import CashOut, weigh_offer
from reference_engine.advice.charts.audit import Audit, audit_chart
from reference_engine.advice.charts.chart import Chart
from reference_engine.advice.charts.derive import derive_chart
from reference_engine.advice.charts.storage import format_chart, load_chart, parse_chart, save_chart
from reference_engine.advice.edge import calculator_for, player_edge
from reference_engine.advice.odds import dealer_odds
from reference_engine.advice.review import Review, review_move
from reference_engine.advice.simulation import Simulation, simulate
from reference_engine.advice.situation import Situation
from reference_engine.advice.values import Calculator, Values

__all__ = [
    "Advice",
    "Advisor",
    "Audit",
    "Calculator",
    "CashOut",
    "Chart",
    "Review",
    "Simulation",
    "Situation",
    "Values",
    "audit_chart",
    "calculator_for",
    "dealer_odds",
    "derive_chart",
    "format_chart",
    "load_chart",
    "parse_chart",
    "player_edge",
    "review_move",
    "save_chart",
    "simulate",
    "weigh_offer",
]
