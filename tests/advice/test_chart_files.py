"""Charts as people save them read like clean ones, and what would need a guess is refused."""

import json
import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from reference_engine import Rank, Rules
from reference_engine.advice import format_chart, load_chart, parse_chart, save_chart
from reference_engine.advice.charts.chart import Play
from reference_engine.advice.charts.spellings import Section, read_rows
from reference_engine.advice.errors import ChartError
from reference_engine.errors import FileError
from reference_engine.rules import PRESETS
from tests.advice.charts import PAIRS, UPS, chart_with, differences

H17 = load_chart("h17")
CSV = format_chart(H17, "csv")
JSON = json.loads(format_chart(H17, "json"))
HEADER, *LINES = CSV.splitlines()
GRID = {line.split(",")[0]: line.split(",")[1:] for line in LINES}


def grid(rows=GRID, header=UPS, separator=",", corner="hand"):
    lines = [[corner, *header], *([label, *cells] for label, cells in rows.items())]
    return "".join(separator.join(line) + "\n" for line in lines)


def section(kind, label=str):
    return {label(row.split()[1]): cells for row, cells in GRID.items() if row.startswith(kind)}


def relabelled(hard, soft, pair):
    softs = section("soft", lambda n: "soft 12" if n == "12" else soft.format(n, int(n) - 11))
    return section("hard", hard.format) | softs | section("pair", pair.format)


def recoded(codes):
    return {row: [codes.get(cell, cell) for cell in cells] for row, cells in GRID.items()}


def pairs_by_total(aces):
    """Pairs under their totals, and aces last, under this label."""
    totals = section("pair", lambda card: "aces" if card == "A" else f"pair {2 * int(card)}")
    return grid(section("hard") | section("soft", "soft {}".format) | totals).replace("aces", aces)


def yes_or_no():
    """Splits and surrenders as rows of Y and N, with the totals' rows left to say the rest."""
    rows = {row: [Play(c).without_surrender for c in cells] for row, cells in GRID.items()}
    for pair in PAIRS:
        answers = [{"P": "Y", "Pd": "Y/N"}.get(cell, "N") for cell in rows.pop(pair)]
        rows[pair.replace("pair ", "split")] = answers
    for label, row in [*((n, f"hard {n}") for n in (15, 16, 17)), ("88", "pair 8")]:
        rows[f"surrender{label}"] = ["Y" if cell[0] == "R" else "N" for cell in GRID[row]]
    return grid(rows, corner="dealerCard")


def cell_a_line():
    lines = ["player_group,player_total,pair_rank,dealer_up,action"]
    for row, cells in GRID.items():
        kind, number = row.replace("A", "11").split()
        hand = f"NA,{number}" if kind == "pair" else f"{number},NA"
        lines += [f"{kind},{hand},{up},{cell}" for up, cell in enumerate(cells, start=2)]
    return "\n".join(lines)


def merged_down_the_side():
    """As a spreadsheet saves merged cells: the text in the first, and nothing in the others."""
    lines = [",,,Dealer's up card", ",".join(["", "", "", *UPS])]
    for kind in ("hard", "soft", "pair"):
        for place, (label, cells) in enumerate(section(kind).items()):
            caption = "Your hand" if len(lines) == 2 else ""
            lines.append(",".join([caption, "" if place else kind.title(), label, *cells]))
    return "\n".join(lines)


WORDS = {
    "H": "Hit",
    "S": "STAND",
    "D": "double",
    "Ds": '"Double, else stand"',
    "P": "Split",
    "Rh": "surrender",
    "Rs": "Surrender",
    "Rp": "surrender",
}
LAYOUTS = {
    "as written": CSV,
    "bare labels": grid(relabelled("{}", "A{1}", "{0}{0}")).replace("1010", "TT"),
    "prefixed labels": grid(relabelled("H{}", "soft{}", "P{}")),
    "quoted commas": grid(relabelled("hard{}", '"A,{1}"', '"{0},{0}"')),
    "bare commas": grid(relabelled("{}", "A,{1}", "{0},{0}")),
    "dashes": grid(relabelled("{}", "A-{1}", "{0}–{0}")),
    "colons": grid(relabelled("Hard {}", "a:{1}", "{0}{0}")),
    "semicolons": grid(relabelled("{}", "A,{1}", "{0},{0}"), separator=";"),
    "tabs": grid(separator="\t"),
    "spaces and empty columns": grid(separator=" , ").replace("\n", ",,\n"),
    "mark and old line ends": "\ufeff" + CSV.replace("\n", "\r"),
    "ace as 11": grid(header=[*UPS[:8], "T", "11"]),
    "ace first, as 1": grid({r: c[-1:] + c[:-1] for r, c in GRID.items()}, ["1", *UPS[:-1]]),
    "13 columns": grid(
        {r: c[:9] + c[8:9] * 3 + c[9:] for r, c in GRID.items()}, [*UPS[:9], *"JQKA"]
    ),
    "columns in words": grid(header=[*(rank.name.title() for rank in list(Rank)[1:10]), "ACE"]),
    "no corner": CSV.removeprefix("hand,"),
    "two label columns": CSV.replace(" ", ",").replace("hand", "kind,hand"),
    "other codes": grid(recoded({"D": "Dh", "P": "SP", "Pd": "Ph", "Rh": "Uh", "Rs": "us"})),
    "surrender, else split, as Usp": grid(recoded({"Rp": "Usp", "P": "SP"})),
    "surrender, else split, as RSP": grid(recoded({"Rp": "RSP"})),
    "aces as 1111": grid(relabelled("{}", "A{1}", "{0}{0}")).replace("AA", "1111"),
    "aces as 11,11": grid(relabelled("{}", "A{1}", "{0},{0}")).replace("A,A", "11,11"),
    "aces as 1-1": CSV.replace("pair A", "1-1"),
    **{f"pair totals and {n}": pairs_by_total(f"pair {n}") for n in ("22", "12", "2", "11", "A")},
    "pair totals, going down": "\n".join([HEADER, *pairs_by_total("P12").splitlines()[:0:-1]]),
    "pair totals, with sixes by name": pairs_by_total("aces")
    .replace("pair 12", "66")
    .replace("aces", "pair 12"),
    "pair cards and 12": CSV.replace("pair A", "pair 12"),
    "pair totals, a cell a line": re.sub(
        r"pair,NA,(\d+)", lambda card: f"pair,{2 * int(card[1])},NA", cell_a_line()
    ),
    "pair totals in json": json.dumps(
        JSON | {"pairs": dict(zip(range(4, 23, 2), JSON["pairs"].values(), strict=True))}
    ),
    "json with other titles": json.dumps(JSON)
    .replace('"pairs"', '"Splits"')
    .replace('"soft"', '"soft_totals"'),
    "json with titles in camel case": json.dumps(JSON)
    .replace('"pairs"', '"pairSplits"')
    .replace('"soft"', '"softTotals"'),
    "titles that end in strategy": "Late Surrender Strategy\n"
    + "".join(f"{kind} strategy\n{grid(section(kind))}" for kind in ("hard", "soft", "pair")),
    "S for soft": grid(relabelled("H{}", "S{}", "P{}")),
    "S for soft, with a run": grid(relabelled("H{}", "S{}", "P{}")).replace("S20", "S20-S21"),
    "two aces among the soft hands too": grid(section("hard"))
    + grid(section("soft"), corner="Soft").replace("12", "AA")
    + grid(section("pair"), corner="Pairs"),
    "two aces among the soft hands only": grid(section("hard"))
    + grid(section("soft") | {"AA": GRID["pair A"]}, corner="Soft")
    + grid(section("pair"), corner="Pairs").rpartition("\nA,")[0],
    "an empty column between up cards": grid(
        {r: [*c[:5], "", *c[5:]] for r, c in GRID.items()}, [*UPS[:5], "", *UPS[5:]]
    ),
    "bare surrenders": grid(recoded({"Rh": "R", "Rs": "Sr", "Rp": "R"})),
    "words": grid(recoded(WORDS)),
    "titles and a note": (
        f"Dealer hits soft 17, late surrender\n\n{CSV},,\nKey: H = hit, S = stand\nH,S,D\n2024\n"
    ),
    "sections under titles": (
        f"Hard totals\n{grid(section('hard'))}\nSOFT TOTALS\n{grid(section('soft'))}"
        f",,,\n{grid(section('pair'), corner='Pairs')}"
    ),
    "captions beside titles": "".join(
        f"{kind},Dealer up card\n{grid(section(kind), corner='Player')}"
        for kind in ("hard", "soft", "pair")
    ),
    "merged cells": merged_down_the_side(),
    "notes that start like rows": f"{CSV}\nH17\nSoft 17, dealer hits\n6,decks\n",
    "every ten in one column": grid(header=[*UPS[:8], "10/J/Q/K", "A/11"]),
    "yes or no": yes_or_no(),
    "a cell a line": cell_a_line(),
    "json": format_chart(H17, "json"),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_chart(layout):
    chart = parse_chart(LAYOUTS[layout])
    assert (differences(chart, H17), chart.notes) == (set(), ())


@pytest.mark.parametrize(
    ("label", "first", "last"),
    [
        ("17+", "hard 17", "hard 21"),
        ("13-16", "hard 13", "hard 16"),
        ("5 to 8", "hard 5", "hard 8"),
        ("8 or less", "hard 4", "hard 8"),
        ("≤8", "hard 4", "hard 8"),
        ("soft 19 and up", "soft 19", "soft 21"),
        ("A,2-A,3", "soft 13", "soft 14"),
        ("A8+", "soft 19", "soft 21"),
        ("22", "pair 2", "pair 2"),
        ("11", "hard 11", "hard 11"),
        ("10-11", "hard 10", "hard 11"),
        ("1010", "pair 10", "pair 10"),
        ("Aces", "pair A", "pair A"),
    ],
)
def test_a_label_may_stand_for_a_run_of_rows(label, first, last):
    rows, _ = read_rows(label, Section())
    assert (str(rows[0]), str(rows[-1])) == (first, last)


def test_obvious_rows_are_filled_in_and_that_is_said():
    obvious = ["hard 4", "hard 7", "hard 18", "hard 21", "soft 20", "pair 5"]
    chart = parse_chart(grid({row: cells for row, cells in GRID.items() if row not in obvious}))
    assert differences(chart, H17) == set()
    assert chart.notes == (
        "Filled in rows that the chart leaves out: hard 4, hard 7 (hit); "
        "hard 18, hard 21, soft 20 (stand); pair 5 (play the total).",
    )


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        (CSV + "hard 2" + ",H" * 10 + "\nsoft 11" + ",-" * 10, "hard 2, soft 11"),
        (
            grid({"2": "H" * 10, "3": "H" * 10} | relabelled("{}", "A{1}", "{0}{0}")),
            "hard 2, hard 3",
        ),
        (grid(GRID | {"22": "S" * 10, "23": "S" * 10}), "hard 22, hard 23"),
        (json.dumps(JSON | {"soft": JSON["soft"] | {"22": {"2": "S"}}}), "soft 22"),
        (cell_a_line() + "\nhard,3,NA,2,H\nhard,3,NA,3,H", "hard 3"),
    ],
    ids=["named", "bare", "bust", "json", "a cell a line"],
)
def test_rows_for_hands_that_cannot_arise_are_passed_over_and_that_is_said(text, rows):
    chart = parse_chart(text)
    assert chart.cells == H17.cells
    assert chart.notes == (f"Passed over rows for hands that cannot arise: {rows}.",)


def without(*starts):
    return grid({row: cells for row, cells in GRID.items() if not row.startswith(starts)})


def test_a_chart_with_no_pairs_never_splits_and_that_is_said():
    chart = parse_chart(without("pair"))
    assert chart.notes == ("The chart has no pairs, so it never splits.",)
    for pair, total in [("pair 8", "hard 16"), ("pair A", "soft 12"), ("pair 5", "hard 10")]:
        assert [chart[pair, up] for up in UPS] == GRID[total]
    assert not any("split" in play.moves for play in chart.cells.values())


def with_json(change):
    data = json.loads(LAYOUTS["json"])
    change(data)
    return json.dumps(data)


REFUSED = {
    "it has no pairs, no soft hands. If": without("pair", "soft"),
    "it has no soft hands. If": without("soft"),
    "it has no hard hands. If": without("hard"),
    "it has no hard 9, no soft 13, no pair 8. Fill": without("hard 9", "soft 13", "pair 8"),
    "it has no column A. Fill": grid({r: c[:-1] for r, c in GRID.items()}, UPS[:-1]),
    "it has no pair A. Fill": pairs_by_total("aces").partition("aces")[0],
    "Pair 12 could be sixes or aces": pairs_by_total("AA").replace("pair 14", "pair 12"),
    "'hard 4' has more plays": CSV.replace(",7,", ",,", 1),
    "'doubles' holds plays, but is not": with_json(lambda d: d.update(doubles=d.pop("pairs"))),
    "both by a card .pair 3. and by their total .pair 20": CSV.replace("pair 10", "pair 20"),
    "Line 36: 'X' at row pair 8, column 2": pairs_by_total("AA").replace("pair 16,P", "pair 16,X"),
    "'16-13' does not name a hand": CSV + "16-13" + ",S" * 10,
    "hole at row hard 16, column 2": grid({r: c for r, c in GRID.items() if r != "hard 16"}),
    "Line 7: .* hole at row hard 9, column 3": CSV.replace("hard 9,H,D", "hard 9,H,"),
    "hole at row hard 4, column A": grid({r: c[:-1] for r, c in GRID.items()}, UPS[:-1]),
    "'X' at row hard 9, column 3 is not a play": CSV.replace("hard 9,H,D", "hard 9,H,X"),
    "'1' at row hard 4, column 2 is not a play": grid(recoded({"H": "1", "S": "0"})),
    "'s8' does not name a hand": CSV.replace("pair 8", "s8"),
    "'S18' does not name a hand": CSV.replace("soft 18", "S18"),
    "'hard 22' does not name a hand": CSV.replace("pair 2", "hard 22"),
    "'H' does not name a hand": "\n".join(map(",".join, [UPS, *GRID.values()])),
    "No line names the dealer's up cards.* starts with 'hard 4'": "\n".join(LINES),
    "two plays for row hard 12, column 4": grid(section("hard")) + grid(section("soft")),
    "two plays for row hard 4, column 10": grid({"4": [*"H" * 10, "S"]}, [*UPS, "K"]),
    "'hard 9' has more plays": CSV.replace("hard 9,", "hard 9,H,"),
    "column 'X' is not an up card": CSV.replace(",7,", ",X,", 1),
    "column '7/8' is not an up card": CSV.replace(",7,", ",7/8,", 1),
    "side by side": "\n".join(f"{line},,{line}" for line in CSV.splitlines()),
    "'X' at row hard 18, column 2": grid(GRID | {"hard 18": ["X"]}),
    "row hard 9, column 3 splits what is not a pair": CSV.replace("hard 9,H,D", "hard 9,H,P"),
    "'N' at row hard 9, column 3 fits only a pair": CSV.replace("hard 9,H,D", "hard 9,H,N"),
    "'12' in row 'hard 4' is not an up card": cell_a_line().replace("NA,2,", "NA,12,", 1),
    "hole at row soft 18, column A": with_json(lambda data: data["soft"]["18"].pop("A")),
    "'Z' at row pair A, column 2": with_json(lambda data: data["pairs"]["A"].update({"2": "Z"})),
    "surrender row hard 16, column 9": with_json(lambda d: d["surrender"]["16"].update({"9": 3})),
    "section hard must be an object": with_json(lambda data: data.update(hard=[])),
    "rules, decks must be": with_json(lambda data: data["rules"].update(numberOfDecks=0)),
    "numberOfDecks is null": with_json(lambda data: data["rules"].update(numberOfDecks=None)),
    "give decks twice": with_json(lambda data: data["rules"].update(decks=1)),
    "format version 2": with_json(lambda data: data.update(version=2)),
    "not valid JSON": LAYOUTS["json"][:-20],
    "not valid JSON .line 1": "// Mine\n" + LAYOUTS["json"],
    "has no rows": HEADER,
    "nothing in it": " \n",
    "over 2,000 lines": "a\n" * 2001,
    "over 200,000 characters": "a" * 200_001,
}


@pytest.mark.parametrize("message", REFUSED)
def test_what_cannot_be_read_is_refused_by_name(message):
    with pytest.raises(ChartError, match=message):
        parse_chart(REFUSED[message])


def test_json_keeps_surrender_in_its_own_section_except_for_pairs():
    data = json.loads(LAYOUTS["json"])
    assert (data["hard"]["17"]["A"], data["surrender"]["17"]) == ("S", {"A": True})
    assert data["pairs"]["8"]["A"] == "Rp"
    assert data["rules"] == {
        "name": "h17",
        "dealerHitsSoft17": True,
        "blackjackPayout": 1.5,
        "doubleAfterSplit": True,
        "resplitAces": False,
        "surrender": "late",
        "numberOfDecks": 6,
        "dealerPeek": True,
    }


@pytest.mark.parametrize("rules", [*PRESETS.values(), Rules(decks="inf", blackjack_pays="4:3")])
def test_any_rules_come_back_from_json(rules):
    chart = replace(H17, rules=rules)
    assert parse_chart(format_chart(chart, "json")) == chart


@pytest.mark.parametrize("form", ["json", "csv"])
@pytest.mark.parametrize("play", Play)
def test_every_code_comes_back_from_a_file(play, form, tmp_path):
    rows = ["pair 9"] if "split" in play.moves else ["pair 9", "hard 9", "soft 19"]
    chart = chart_with(dict.fromkeys(rows, play))
    save_chart(chart, tmp_path / f"mine.{form}")
    assert load_chart(tmp_path / f"mine.{form}").cells == chart.cells


def test_a_key_that_is_not_understood_is_mentioned():
    chart = parse_chart(with_json(lambda data: data.update(surender=data.pop("surrender"))))
    assert "'surender'" in chart.notes[0]


def test_a_file_in_another_encoding_is_read_and_a_bad_one_is_named(tmp_path):
    (tmp_path / "excel.txt").write_text(LAYOUTS["tabs"], encoding="utf-16")
    assert load_chart(tmp_path / "excel.txt").cells == H17.cells
    (tmp_path / "bad.csv").write_text(CSV.replace("hard 9,H", "hard 9,?"))
    with pytest.raises(FileError, match=r"bad\.csv: Line 7: '\?' at row hard 9, column 2"):
        load_chart(tmp_path / "bad.csv")


def test_someone_s_words_stay_words():
    name = '=1+1</title><script>alert("x")</script>'
    chart = replace(H17, name=name, description="a & b\x00\x1b")
    picture = ElementTree.fromstring(format_chart(chart, "svg"))
    texts = [element.text for element in picture]
    assert name in texts
    assert texts.count("Rp") == 2  # Its cell, and the key.
    assert "=" not in format_chart(chart, "csv")
