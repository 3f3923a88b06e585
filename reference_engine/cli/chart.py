"""`blackjack chart`: show, export or audit a strategy chart."""

import json
import os
from collections.abc import Iterator
from dataclasses import asdict, replace
from itertools import zip_longest
from pathlib import Path
from typing import Annotated

import typer
from rich.text import Text

from reference_engine import files
from reference_engine.advice import (
    Audit,
    Chart,
    audit_chart,
    derive_chart,
    format_chart,
    save_chart,
)
from reference_engine.advice.charts.as_svg import COLOURS, HOW_TO_READ
from reference_engine.advice.charts.chart import ROWS, Kind, Play
from reference_engine.advice.charts.storage import chart_files
from reference_engine.advice.errors import ChartError
from reference_engine.advice.totals import CARD_WORTH
from reference_engine.advice.wording import describe_rules
from reference_engine.cli.chart_options import ChartSource, Setting, chart_name
from reference_engine.cli.console import Console
from reference_engine.cli.options import AsJson, Colour
from reference_engine.cli.rule_options import RuleOptions, takes_rules

SECTION_WIDTH = 37


@takes_rules
def show_chart(
    rules: RuleOptions,
    chart: ChartSource = None,
    audit: Annotated[
        list[str] | None,
        typer.Option(metavar="FILE", help="List this chart's wrong cells, the costliest first."),
    ] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the chart to .json, .csv or .svg.")
    ] = None,
    form: Annotated[
        str | None, typer.Option("--format", metavar="json|csv|svg", help="Print it in this form.")
    ] = None,
    as_json: AsJson = False,
    colour: Colour = True,
) -> None:
    """Make, export or audit a strategy chart."""
    if audit and (chart or out or form):
        raise ChartError("--audit takes the chart to check, and no --chart, --out or --format.")
    if as_json and form not in (None, "json"):
        raise ChartError("Give --json or --format, not both.")
    setting = Setting.read(rules, audit or chart)
    shown = setting.chart or derive_chart(setting.rules)
    if audit:
        _report(audit_chart(shown, setting.rules), shown, setting, as_json, Console(colour=colour))
        return

    # The JSON format has a place for the rules, and a chart read from CSV has none of its own.
    export = replace(shown, rules=shown.rules or setting.rules)
    text = format_chart(export, form or "json") if as_json or form is not None else None
    if out is not None:
        if os.path.realpath(out) in map(os.path.realpath, chart_files(chart or [])):
            raise ChartError("That would write over the chart being read. Choose another --out.")
        save_chart(export, out)
    setting.tell_remarks()
    if text is not None:
        print(text, end="")
    elif out is not None:
        Console(colour=colour).say(f"Wrote {files.shown(out)}.")
    else:
        Console(colour=colour).say(Text("\n").join(_draw(shown)))


def _draw(chart: Chart) -> Iterator[Text]:
    """The hard totals on the left, and soft totals and pairs on the right: 76 columns in all."""
    yield Text(chart_name(chart), "bold")
    if chart.rules is not None:
        yield Text(describe_rules(chart.rules), "dim")
    yield Text(HOW_TO_READ)
    yield Text()
    right = [*_section(chart, Kind.SOFT), Text(), *_section(chart, Kind.PAIR)]
    for left, beside in zip_longest(_section(chart, Kind.HARD), right, fillvalue=Text()):
        gap = " " * (SECTION_WIDTH + 2 - len(left)) if beside else ""
        yield Text.assemble(left, gap, beside)
    yield Text()
    for play in Play:
        if play in chart.cells.values():
            yield Text.assemble(_cell(play), f" {play.meaning}")


def _section(chart: Chart, kind: Kind) -> Iterator[Text]:
    columns = "".join(f"{card!s:>3}" for card in CARD_WORTH.values())
    yield Text(f"{kind.title():>6} {columns}", "bold")
    for row in ROWS:
        if row.kind is kind:
            cells = [_cell(chart.cells[row, up]) for up in CARD_WORTH]
            yield Text.assemble((f"{row.label:>6} ", "bold"), *cells)


def _cell(play: Play) -> Text:
    return Text(f"{play:>3}", f"black on {COLOURS[play.moves[0]]}")


def _report(audit: Audit, chart: Chart, setting: Setting, as_json: bool, console: Console) -> None:
    setting.tell_remarks()
    if as_json:
        totals = {"player_ev": audit.player_edge, "best_ev": audit.best_edge, "cost": audit.cost}
        cells = [asdict(cell) for cell in audit.wrong_cells]
        print(json.dumps(totals | {"wrong_cells": cells} | setting.remarks))
        return
    console.say(f"Audit of {chart_name(chart)}", "bold")
    console.say(describe_rules(setting.rules), "dim")
    console.say()
    if audit.wrong_cells:
        console.say("  hand     up   says  should be     cost in a million bets")
    else:
        console.say("No cell is wrong for this table.")
    for cell in audit.wrong_cells:
        place = f"  {cell.row:<8}{cell.up:>3}    "
        cost = f"{cell.cost * 1e6:>30,.2f}"
        console.say(Text.assemble(place, _cell(cell.play), "   ", _cell(cell.better), cost))
    console.say()
    console.say(
        f"A round is worth {audit.player_edge:+.4%} with this chart, "
        f"and {audit.best_edge:+.4%} with basic strategy."
    )
