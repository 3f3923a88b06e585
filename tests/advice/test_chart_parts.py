"""A chart in several files reads like the same chart in one."""

import json
from pathlib import Path

import pytest

from reference_engine.advice import load_chart, save_chart
from reference_engine.errors import FileError
from tests.advice.test_chart_files import CSV, H17, JSON, grid, section

HARD, SOFT, PAIRS = (grid(section(kind)) for kind in ("hard", "soft", "pair"))
PARTS = {"hard.csv": HARD, "soft.csv": SOFT, "pairs.csv": PAIRS}


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Put files into the folder `mine`, and return their paths."""
    monkeypatch.chdir(tmp_path)
    Path("mine").mkdir()

    def write(files):
        for name, text in files.items():
            Path("mine", name).write_text(text, "utf-8")
        return [f"mine/{name}" for name in files]

    return write


def by_total(card):
    return "22" if card == "A" else str(2 * int(card))


SPLIT_UP = {
    "named after their sections": PARTS,
    "longer names": {
        "H17HardTotals.tsv": HARD.replace(",", "\t"),
        "hits_soft_17_soft-hands.txt": SOFT,
        "late surrender pair-splitting.CSV": PAIRS,
    },
    "titles inside": {"1.csv": HARD, "2.csv": f"Soft\n{SOFT}", "3.csv": f"Pairs\n{PAIRS}"},
    "a title wins over a name": {"a.csv": HARD, "soft.csv": f"{SOFT}Pairs\n{PAIRS}"},
    "pairs by total": PARTS | {"pairs.csv": grid(section("pair", by_total))},
    "pairs by both cards": PARTS | {"pairs.csv": grid(section("pair", "{0}{0}".format))},
    "json sections": {
        f"{n}.json": json.dumps({key: JSON[key]})
        for n, key in enumerate(["hard", "soft", "pairs", "surrender"])
    },
    "json rows": {
        f"{key}.json": json.dumps(JSON[key]) for key in ("hard", "soft", "pairs", "surrender")
    },
    "the same in two spellings": {"a.csv": CSV, "a.json": json.dumps(JSON)},
    "a whole chart, whatever its name": {"no_surrender.csv": CSV.replace("hard ", "")},
}


@pytest.mark.parametrize("layout", SPLIT_UP)
def test_the_files_or_their_folder_give_the_whole_chart(write, layout):
    paths = write(SPLIT_UP[layout])
    write({"README.txt": "Mine", "chart.png": "", "._hard.csv": "\0", "~$hard.csv": "\0"})
    for chart in (load_chart(*paths), load_chart(*reversed(paths)), load_chart("mine")):
        assert (chart.cells, chart.notes) == (H17.cells, ())


def test_the_name_and_rules_come_from_a_file_that_has_them(write):
    write(PARTS)
    assert (load_chart("mine").name, load_chart("mine").rules) == ("mine", None)
    save_chart(H17, "mine/all.json")
    assert load_chart("mine") == H17


@pytest.mark.parametrize(
    ("files", "message"),
    [
        (
            PARTS | {"more.csv": grid({"hard 16": "S" * 10})},
            "row hard 16, column 7: mine.hard.csv has H, and mine.more.csv has S",
        ),
        (
            {"a.json": json.dumps(JSON), "b.json": json.dumps(JSON | {"rules": {"decks": 2}})},
            r"the rules: mine.a.json has Rules.*, and mine.b.json has Rules\(decks=2\)",
        ),
        (
            {"a.json": json.dumps(JSON), "surrender.csv": grid({"16": "N" * 10})},
            "surrender row hard 16, column 9: mine.a.json has Y, and mine.surrender.csv has N",
        ),
        (
            PARTS | {"soft.csv": SOFT.replace("13,H", "13,X")},
            "^mine.soft.csv: Line 3: 'X' at row soft",
        ),
        ({"hard.csv": HARD}, "^mine: .* no pairs, no soft hands"),
        ({"soft.csv": SOFT}, "no pairs, no hard hands"),
        ({"notes.md": ""}, "^mine: This folder has no .csv"),
        ({f"{n}.csv": CSV for n in range(21)}, "up to 20 files, not 21"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_fault_names_its_files(write, files, message):
    write(files)
    with pytest.raises(FileError, match=message):
        load_chart("mine")


@pytest.mark.parametrize(
    "command",
    ["edge --decks inf", "advise 8,8 --up A --decks inf", "simulate --rounds 50 --seed 1"],
)
def test_every_command_takes_a_repeated_option_or_a_folder(write, blackjack, command):
    def answer(*charts):
        options = [f"--chart={chart}" for chart in charts]
        ran = blackjack(*command.split(), *options, "--h17", "--json")
        assert ran.status == 0, ran.err
        return json.loads(ran.out) | {"warnings": []}

    assert answer(*write(PARTS)) == answer("mine") == answer("h17")


def test_an_audit_takes_several_files(write, blackjack):
    options = [f"--audit={path}" for path in write(PARTS)]
    assert json.loads(blackjack("chart", *options, "--h17", "--json").out)["wrong_cells"] == []


def test_two_whole_charts_are_not_reduced_to_the_last(refusal):
    assert "Two files differ" in refusal("edge", "--chart", "s17", "--chart", "h17")


def test_converting_never_writes_over_one_of_the_files(write, refusal):
    write(PARTS)
    assert "write over" in refusal("chart", "--chart", "mine", "--out", "mine/soft.csv")
