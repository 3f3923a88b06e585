"""Saves, charts and rule files from release 6834e21 open whole."""

import json
from xml.etree import ElementTree

import pytest

from reference_engine import (
    Rules,
    load_rules,
    parse_hand,
    round_from_json,
    round_to_json,
    table_from_json,
    table_to_json,
)
from reference_engine.advice import derive_chart, format_chart, load_chart

TWO_DECKS = Rules(decks=2, hits_soft_17=True)


def holds_all_of(new, old):
    """Is everything in the old JSON in the new, which may have more keys?"""
    if isinstance(old, dict):
        return all(key in new and holds_all_of(new[key], old[key]) for key in old)
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds_all_of, new, old))
    return new == old


@pytest.mark.parametrize(
    ("name", "load", "save"),
    [
        ("round.json", round_from_json, round_to_json),
        ("natural_against_ace.json", round_from_json, round_to_json),
        ("table.json", table_from_json, table_to_json),
    ],
)
def test_a_save_loses_nothing_when_it_is_saved_again(released, name, load, save):
    text = (released / name).read_text("utf-8")
    assert holds_all_of(json.loads(save(load(text))), json.loads(text))


@pytest.mark.parametrize(
    ("name", "rules", "net"),
    [
        ("round.json", Rules.preset("home").change(rake="5%"), 140),
        ("natural_against_ace.json", Rules(), 15),
    ],
)
def test_a_round_replays_to_the_same_end(released, name, rules, net):
    state = round_from_json((released / name).read_text("utf-8"))
    assert (state.rules, state.is_over, state.net) == (rules, True, net)


def test_a_game_carries_on_in_the_middle_of_its_round(released, run):
    played = run("blackjack", "play", "--resume", "table.json", cwd=released, typed="s\ns\n")
    assert "Round 2, continued" in played.stdout
    table = table_from_json((released / "table.json").read_text("utf-8"))
    assert table.round.dealer == parse_hand("7H 7S 8H")
    assert [table.balance(name) for name in ("Ann", "Zoë")] == [1040, 1000]


@pytest.mark.parametrize(("name", "rules"), [("chart.json", TWO_DECKS), ("chart.csv", None)])
def test_a_chart_has_every_cell(released, name, rules):
    chart = load_chart(released / name)
    assert (chart.cells, chart.rules, chart.notes) == (derive_chart(TWO_DECKS).cells, rules, ())


def test_a_chart_draws_the_cells_that_its_picture_had(released):
    def words(picture):
        return " ".join(ElementTree.fromstring(picture).itertext()).split()

    drawn = format_chart(load_chart(released / "chart.json"), "svg")
    assert words(drawn) == words((released / "chart.svg").read_text("utf-8"))


def test_a_rule_file_gives_the_same_rules(released):
    assert load_rules(released / "rules.toml") == Rules.preset("european").change(rake="5%")
