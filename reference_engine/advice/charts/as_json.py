"""Charts as JSON: `hard`, `soft` and `pairs` rows, a `surrender` section, and the rules."""

import json
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from reference_engine import files
from reference_engine.advice.charts.chart import ROWS, Chart, Kind
from reference_engine.advice.charts.draft import Draft
from reference_engine.advice.charts.spellings import Section, read_column
from reference_engine.advice.errors import ChartError
from reference_engine.advice.totals import CARD_WORTH
from reference_engine.errors import RulesError, quoted
from reference_engine.rules import PRESETS, Rules

VERSION = 1

SECTIONS = {
    "hard": Section(Kind.HARD),
    "soft": Section(Kind.SOFT),
    "pairs": Section(Kind.PAIR),
    "surrender": Section(surrender=True),
}

# The format's own seven settings, which are always written, and what `Rules` calls them.
SETTINGS = {
    "dealerHitsSoft17": "hits_soft_17",
    "blackjackPayout": "blackjack_pays",
    "doubleAfterSplit": "double_after_split",
    "resplitAces": "resplit_aces",
    "surrender": "surrender",
    "numberOfDecks": "decks",
    "dealerPeek": "peek",
}


def read_json(text: str, name: str) -> Chart:
    """Read a chart, which takes this name if it has none of its own."""
    data = files.parse_json(text)
    files.check_version(data.pop("version", VERSION), VERSION)
    name, description = _text(data, "name") or name, _text(data, "description")
    draft = Draft()
    rules = _read_rules(data.pop("rules", None), draft)
    for title, section in SECTIONS.items():
        for label, row in _entries(data.pop(title, None), f"The section {title}"):
            for column, cell in _entries(row, f"The row {quoted(label)} in {title}"):
                up = read_column(column)
                if up is None:
                    raise ChartError(
                        f"The column {quoted(column)} of row {quoted(label)} in {title} "
                        "is not an up card. The columns are 2 to 10 and A."
                    )
                draft.add(label, section, up, "" if cell is None else str(cell))
    if data:
        draft.notes.append(f"Passed over keys that a chart does not have: {quoted(list(data))}.")
    return draft.finish(name, rules, description)


def write_json(chart: Chart) -> str:
    """Write a chart with one row to a line, so that it can be read and edited by eye."""
    data: dict[str, Any] = {"version": VERSION, "name": chart.name}
    if chart.description:
        data["description"] = chart.description
    if chart.rules is not None:
        data["rules"] = _write_rules(chart.rules)
    data |= {title: {} for title in SECTIONS}
    for row in ROWS:
        section = data["pairs" if row.kind is Kind.PAIR else row.kind]
        for up, card in CARD_WORTH.items():
            play = chart.cells[row, up]
            if row.kind is Kind.HARD and play is play.with_surrender:
                data["surrender"].setdefault(row.label, {})[str(card)] = True
                play = play.without_surrender
            section.setdefault(row.label, {})[str(card)] = play
    return _lay_out(data, levels=2) + "\n"


def _lay_out(value: object, levels: int, indent: str = "") -> str:
    if levels == 0 or not isinstance(value, dict) or not value:
        return json.dumps(value)
    inner = indent + "  "
    lines = [f'{inner}"{key}": {_lay_out(item, levels - 1, inner)}' for key, item in value.items()]
    return "{\n" + ",\n".join(lines) + f"\n{indent}}}"


def _read_rules(data: object, draft: Draft) -> Rules | None:
    if data is None:
        return None
    names = SETTINGS | {
        key: name for name in Rules().every_setting() for key in (name, _camel(name))
    }
    settings, unknown = {}, []
    for key, value in _entries(data, "The section rules"):
        if key == "name":
            continue
        if key not in names:
            unknown.append(key)
        elif names[key] in settings:
            raise ChartError(f"The chart's rules give {names[key]} twice, in two spellings.")
        elif value is None and names[key] != "max_bet":  # As decks, it would quietly mean infinite.
            raise ChartError(f"In the chart's rules, {key} is null. Give it a value.")
        else:
            settings[names[key]] = value
    if unknown:
        draft.notes.append(f"Passed over rules that are not known here: {quoted(unknown)}.")
    try:
        return Rules().change(**settings)
    except RulesError as error:
        raise ChartError(f"In the chart's rules, {error}") from None


def _write_rules(rules: Rules) -> dict[str, object]:
    settings: dict[str, object] = dict(rules.every_setting())
    if Fraction(str(float(rules.blackjack_pays))) == rules.blackjack_pays:
        settings["blackjack_pays"] = float(rules.blackjack_pays)
    usual = Rules().every_setting()
    title = next((name for name, preset in PRESETS.items() if preset == rules), "custom")
    written = {"name": title} | {key: settings.pop(name) for key, name in SETTINGS.items()}
    return written | {_camel(name): v for name, v in settings.items() if v != usual[name]}


def _camel(name: str) -> str:
    first, *others = name.split("_")
    return first + "".join(word.title() for word in others)


def _entries(value: object, what: str) -> Iterator[tuple[str, object]]:
    if isinstance(value, dict):
        yield from value.items()
    elif value is not None:
        raise ChartError(f"{what} must be an object, in {{braces}}, not {quoted(value)}.")


def _text(data: dict[str, Any], key: str) -> str:
    value = data.pop(key, None)
    if not isinstance(value, str | None):
        raise ChartError(f"The chart's {key} must be text, not {quoted(value)}.")
    return value or ""
