"""`blackjack advise`, `edge`, `chart` and `simulate`, and the coach in `blackjack play`."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from reference_engine import Rules
from reference_engine.advice import format_chart, load_chart, player_edge, save_chart, simulate
from tests.advice.charts import chart_with

H17 = load_chart("h17")


@pytest.fixture
def answer(blackjack):
    """Run a command that must succeed, and return its JSON."""

    def run(*arguments):
        status, out, _ = blackjack(*arguments, "--json")
        assert status == 0
        return json.loads(out)

    return run


def test_advise_gives_values_as_net_and_the_return_as_one_more(answer):
    advice = answer("advise", "A 7", "--up", "9", "--decks", "inf", "--bet", "100", "--offer", "82")
    assert advice["action"] == advice["best_action"] == "hit"
    assert advice["values"] == pytest.approx(
        {"stand": -0.183163, "hit": -0.100744, "double": -0.290219, "surrender": -0.5}, abs=1e-6
    )
    assert advice["expected_return"] == 1 + advice["values"]["hit"]
    assert advice["recommendation"] == "continue"


def test_with_no_offer_there_is_no_recommendation(answer):
    assert answer("advise", "A", "7", "--up", "9")["recommendation"] is None


def test_the_chart_knows_totals_and_the_values_know_cards(answer, blackjack):
    hand = ["advise", "10 6", "--up", "10", "--cannot-surrender", "--seen", "5 5", "--seen", "4"]
    advice = answer(*hand)
    assert (advice["action"], advice["best_action"]) == ("hit", "stand")
    assert "The chart says hit, but here stand is better by" in blackjack(*hand).out


@pytest.mark.parametrize("command", [["advise", "10 6", "--up", "10"], ["edge"]], ids=str)
def test_cards_seen_are_not_silently_ignored_by_an_infinite_deck(answer, command):
    assert answer(*command, "--decks", "inf", "--seen", "5 5")["notes"] == [
        "The cards seen make no difference to an infinite deck."
    ]


def test_a_cash_out_names_the_move_that_earns_the_value(blackjack):
    out = blackjack("advise", "10 7", "--up", "A", "--h17", "--offer", "0.49").out
    assert "Play on: the offer is 0.4900, and if you surrender you get back 0.5000" in out


def test_a_chart_brings_its_rules_and_warns_of_others(answer, blackjack):
    hand = ["advise", "10 7", "--up", "A"]
    assert answer(*hand, "--chart", "h17") == answer(*hand, "--h17")
    assert blackjack(*hand, "--chart", "h17", "--decks", "2").err == (
        "Warning: The chart was made for decks = 6, but the table has 2.\n"
    )
    assert len(answer(*hand, "--chart", "h17", "--rules", "default")["warnings"]) == 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["advise", "A A A A A", "--up", "9", "--decks", "1"], "one deck has only 4"),
        (["advise", "K Q 5", "--up", "9"], "bust"),
        (["advise", "K joker", "--up", "9"], "'joker' is not a card"),
        (["advise", "K 5", "--up", "9", "--bet", "0"], "more than zero"),
        (["advise", "K 5", "--up", "9", "--bet", "10", "--offer", "-1"], "negative"),
        (["advise", "K 5", "--up", "A", "--no-peek", "--after-peek"], "never peeks"),
        (["edge", "--chart", "missing.csv"], "neither a file nor a bundled chart"),
        (["chart", "--chart", "s17", "--out", "chart.png"], ".json, .csv or .svg"),
        (["chart", "--chart", "s17", "--format", "xml"], "not 'xml'"),
        (["chart", "--audit", "s17", "--out", "chart.csv"], "--audit takes"),
        (["simulate", "--rounds", "0"], "Play 1 to"),
        (["simulate", "--chart", "s17", "--strategy", "mine.py"], "not both"),
        (["simulate", "--strategy", "missing.py"], "missing.py: No such file"),
    ],
)
def test_bad_input_gets_one_message(refusal, arguments, message):
    assert message in refusal(*arguments)


def test_edge_is_for_best_play_or_for_a_chart(answer, blackjack):
    infinite = Rules(decks="inf")
    assert answer("edge", "--decks", "inf")["player_ev"] == player_edge(infinite)
    with_chart = answer("edge", "--decks", "inf", "--s17", "--chart", "h17")["player_ev"]
    assert with_chart == player_edge(infinite, H17)
    assert "The house has an edge of 0.4" in blackjack("edge", "--decks", "inf").out


def test_chart_is_drawn_with_codes_as_well_as_colours(blackjack, monkeypatch):
    plain = blackjack("chart", "--chart", "h17").out
    assert "    16   S  S  S  S  S  H  H Rh Rh Rh" in plain
    assert " Rp surrender, else split" in plain
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    assert "\x1b[30;" in blackjack("chart", "--chart", "h17").out


@pytest.mark.parametrize("form", ["json", "csv", "svg"])
def test_chart_is_exported_to_a_file_or_printed(blackjack, form):
    assert blackjack("chart", "--decks", "inf", "--out", f"mine.{form}").status == 0
    printed = blackjack("chart", "--decks", "inf", "--format", form).out
    assert Path(f"mine.{form}").read_text(encoding="utf-8") == printed


def test_a_chart_is_never_written_over_itself(refusal):
    Path("mine.csv").write_text(text := format_chart(H17, "csv") + "My notes\n")
    assert "write over" in refusal("chart", "--chart", "mine.csv", "--out", "./mine.csv")
    assert Path("mine.csv").read_text() == text


def test_a_chart_s_name_is_shown_as_text(blackjack):
    save_chart(replace(H17, name="[red]mine\x1b[2J"), "mine.json")
    assert blackjack("chart", "--chart", "mine.json").out.startswith(r"'[red]mine\x1b[2J'")


@pytest.mark.slow
def test_an_audit_names_the_wrong_cell_and_shows_the_chart_s_name_as_text(answer, blackjack):
    chart = replace(chart_with({("hard 16", "6"): "H"}), name="[red]mine\x1b[2J")
    save_chart(chart, "mine.json")
    [cell] = answer("chart", "--audit", "mine.json")["wrong_cells"]
    assert (cell["row"], cell["up"], cell["play"], cell["better"]) == ("hard 16", "6", "H", "S")
    out = blackjack("chart", "--audit", "mine.json").out
    assert "[red]mine" in out
    assert "\x1b" not in out


def test_simulate_gives_what_its_function_gives(answer):
    result = simulate(H17, rounds=500, seed=4)
    printed = answer("simulate", "--rounds", "500", "--seed", "4", "--h17")
    assert (printed["rounds"], printed["mean"], printed["stderr"]) == (
        500,
        result.mean,
        result.stderr,
    )


def test_simulate_plays_the_functions_in_a_file_and_keeps_their_prints_out(answer, monkeypatch):
    monkeypatch.syspath_prepend(Path.cwd())
    Path("mine.py").write_text(
        "print('hello')\ndef timid(hand, legal): return 'stand'\ndef betting(seen): return 2\n"
    )
    files = ["--strategy", "mine.py:timid", "--betting", "mine.py"]
    printed = answer("simulate", "--rounds", "300", "--seed", "4", *files)
    assert printed["mean"] == 2 * simulate(lambda *_: "stand", rounds=300, seed=4).mean


@pytest.mark.parametrize(
    ("code", "message"),
    [("def strategy(:", "SyntaxError at line 1"), ("x = 1", "no function named 'strategy'")],
)
def test_a_strategy_file_that_cannot_be_used_says_why(refusal, monkeypatch, code, message):
    monkeypatch.syspath_prepend(Path.cwd())
    Path("mine.py").write_text(code)
    assert message in refusal("simulate", "--strategy", "mine.py")
