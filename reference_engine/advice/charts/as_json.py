"""Charts as JSON: `hard`, `soft` and `pairs` rows, a `surrender` section, and the rules."""

import json
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from reference_engine import files
from reference_engine.advice.charts.chart import ROWS, Chart, Kind
from reference_engine.advice.charts.parts import Entry, Part
from reference_engine.advice.charts.spellings import (
    Section,
    read_cell,
    read_column,
    read_heading,
    read_rows,
)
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


def read_json(text: str) -> Part:
    """Read a chart, or some of its sections, or the bare rows of one."""
    data = files.parse_json(text)
    files.check_version(data.pop("version", VERSION), VERSION)
    name, description = _text(data, "name"), _text(data, "description")
    notes: list[str] = []
    rules = _read_rules(data.pop("rules", None), notes)
    entries: list[Entry] = []
    for usual, section in SECTIONS.items():
        titles = [key for key in data if section.kind and read_heading(key) == section]
        for title in [usual] if usual in data else titles:
            entries += _read_section(data.pop(title), usual, section)
    if not entries and any(read_rows(key, Section()) for key in data):
        entries, data = list(_read_section(data, "the file", Section())), {}
    # Pairs under another title must not be passed over, or the chart would never split.
    tables = [key for key, value in data.items() if _holds_plays(value)]
    if tables and not any(row.kind is Kind.PAIR for entry in entries for row in entry.rows):
        raise ChartError(
            f"{quoted(tables[0])} holds plays, but is not a section. "
            "The sections are hard, soft, pairs and surrender."
        )
    if data:
        notes.append(f"Passed over keys that a chart does not have: {quoted(list(data))}.")
    return Part(entries, name, rules, description, tuple(notes))


def _holds_plays(value: object) -> bool:
    """Whether a section or a row has an up card with a play, in any of its rows."""
    rows = [value, *value.values()] if isinstance(value, dict) else []
    cells = (cell for row in rows if isinstance(row, dict) for cell in row.items())
    return any(read_column(up) and read_cell(str(play)) for up, play in cells)


def _read_section(rows: object, title: str, section: Section) -> Iterator[Entry]:
    for label, row in _items(rows, f"The section {title}"):
        for column, cell in _items(row, f"The row {quoted(label)} in {title}"):
            up = read_column(column)
            if up is None:
                raise ChartError(
                    f"The column {quoted(column)} of row {quoted(label)} in {title} "
                    "is not an up card. The columns are 2 to 10 and A."
                )
            yield Entry(label, section, up, "" if cell is None else str(cell))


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


def _read_rules(data: object, notes: list[str]) -> Rules | None:
    if data is None:
        return None
    known = Rules().to_dict()
    names = SETTINGS | {key: name for name in known for key in (name, _camel(name))}
    settings, unknown = {}, []
    for key, value in _items(data, "The section rules"):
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
        notes.append(f"Passed over rules that are not known here: {quoted(unknown)}.")
    try:
        return Rules().change(**settings)
    except RulesError as error:
        raise ChartError(f"In the chart's rules, {error}") from None


def _write_rules(rules: Rules) -> dict[str, object]:
    settings: dict[str, object] = dict(rules.to_dict())
    if Fraction(str(float(rules.blackjack_pays))) == rules.blackjack_pays:
        settings["blackjack_pays"] = float(rules.blackjack_pays)
    usual = Rules().to_dict()
    title = next((name for name, preset in PRESETS.items() if preset == rules), "custom")
    written = {"name": title} | {key: settings.pop(name) for key, name in SETTINGS.items()}
    return written | {_camel(name): v for name, v in settings.items() if v != usual[name]}


def _camel(name: str) -> str:
    first, *others = name.split("_")
    return first + "".join(word.title() for word in others)


def _items(value: object, what: str) -> Iterator[tuple[str, object]]:
    if isinstance(value, dict):
        yield from value.items()
    elif value is not None:
        raise ChartError(f"{what} must be an object, in {{braces}}, not {quoted(value)}.")


def _text(data: dict[str, Any], key: str) -> str:
    value = data.pop(key, None)
    if not isinstance(value, str | None):
        raise ChartError(f"The chart's {key} must be text, not {quoted(value)}.")
    return value or ""
