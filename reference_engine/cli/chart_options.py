"""`--chart` and `--seen`, written once for the commands that give advice."""

import sys
from dataclasses import dataclass
from typing import Annotated

import typer

from reference_engine.advice import Chart, load_chart
from reference_engine.cli.rule_options import RuleOptions
from reference_engine.errors import quoted
from reference_engine.rules import Rules

ChartSource = Annotated[
    list[str] | None,
    typer.Option(
        "--chart",
        metavar="FILE",
        help="A chart in JSON or CSV, or s17 or h17. "
        "For one in several files, repeat this or name their folder.",
    ),
]
SeenCards = Annotated[
    list[str] | None,
    typer.Option("--seen", metavar="CARDS", help="Other cards known to be out of the shoe."),
]


@dataclass(frozen=True)
class Setting:
    """The rules in force, the chart if one was named, and any cards seen."""

    rules: Rules
    chart: Chart | None
    seen: str

    @staticmethod
    def read(
        rules: RuleOptions, sources: list[str] | None, seen: list[str] | None = None
    ) -> "Setting":
        """A chart's own rules apply, except where the command line says otherwise."""
        chart = load_chart(*sources) if sources else None
        return Setting(rules.resolve(chart.rules if chart else None), chart, " ".join(seen or []))

    @property
    def remarks(self) -> dict[str, tuple[str, ...]]:
        """What there is to say about all this, under its keys in JSON."""
        notes = self.chart.notes if self.chart else ()
        if self.seen and self.rules.decks is None:
            notes += ("The cards seen make no difference to an infinite deck.",)
        return {"notes": notes, "warnings": self.chart.warnings(self.rules) if self.chart else ()}

    def tell_remarks(self) -> None:
        """They go to standard error, so that they never end up in a file or a script's input."""
        for key, remarks in self.remarks.items():
            for remark in remarks:
                print(f"{key.removesuffix('s').title()}: {remark}", file=sys.stderr)


def chart_name(chart: Chart) -> str:
    """The chart's name, as it is unless that would upset a terminal."""
    return chart.name if chart.name.isprintable() and len(chart.name) < 100 else quoted(chart.name)
