"""`blackjack round`, `replay` and `rules`, and the rule options that every command shares."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from reference_engine import Rules, load_rules, round_to_json
from reference_engine.cli.rule_options import RuleOptions
from tests.engine.playing import play


def test_round_prints_one_json_object(blackjack):
    run = blackjack("round", "--shoe", "10 9 6 7 5 K", "--moves", "hit", "--bet", "10", "--json")
    result = json.loads(run.out)
    assert (run.status, result["net"], result["dealer"]) == (0, 10, ["9", "7", "K"])
    assert [(hand["cards"], hand["outcome"]) for hand in result["hands"]] == [
        (["10", "6", "5"], "dealer_bust")
    ]


def test_round_tells_the_story_in_words(blackjack):
    out = blackjack("round", "--shoe", "10 A 9 K", "--moves", "insure", "--ascii").out
    assert "Player takes insurance.\nThe dealer peeks, and has blackjack." in out
    assert out.endswith("Player: the dealer wins, -10\nPlayer: insurance pays, +10\nNet: 0\n")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--shoe", "10 9 6 7"], "Move 1 is missing"),
        (["--shoe", "10 A 6 7"], "insure, decline"),
        (["--shoe", "10 9 6 7", "--moves", "split"], "Move 1: Cannot split"),
        (["--shoe", "10 9 6 8", "--moves", "stand hit"], "Move 2, hit, is left over"),
        (["--shoe", "10 9 6 8", "--moves", "fold"], "'fold' is not a move"),
        (["--shoe", "10 9 6 7", "--moves", "stand"], "ran out"),
        (["--shoe", "10 9 X 7"], "'X' is not a card"),
        (["--shoe", "A 9 K 9", "--bet", "0"], "minimum"),
        (["--shoe", "A 9 K 9", "--seed", "1"], "either"),
        ([], "either"),
        (["--shoe", "A 9 K 9", "--decks", "9"], "decks must be"),
        (["--shoe", "A 9 K 9", "--rake", "5"], "such as 5%"),
        (["--shoe", "A 9 K 9", "--rules", "vegas"], "neither a preset nor a file"),
        (["--shoe", "A 9 K 9", "--rules", "."], "denied" if os.name == "nt" else "directory"),
        (["--shoe", "A 9 K 9", "--save", "nowhere/round.json"], "No such file"),
    ],
)
def test_bad_input_gets_one_message_and_status_2(refusal, arguments, message):
    assert message in refusal("round", "--json", *arguments)


def test_every_override_reaches_the_rules(blackjack):
    overrides = (
        "--decks inf --h17 --no-das --surrender early --max-hands 2 --resplit-aces "
        "--blackjack-pays 7:5 --no-peek --no-insurance --rake 5%"
    )
    Path("mine.toml").write_text(blackjack("rules", *overrides.split()).out)
    assert load_rules("mine.toml") == Rules(
        decks=None,
        hits_soft_17=True,
        double_after_split=False,
        surrender="early",
        max_hands=2,
        resplit_aces=True,
        blackjack_pays="7:5",
        peek=False,
        insurance=False,
        rake="5%",
    )


def test_overrides_go_on_top_of_a_preset(blackjack):
    Path("mine.json").write_text(blackjack("rules", "--rules", "home", "--s17", "--json").out)
    assert load_rules("mine.json") == Rules.preset("home").change(hits_soft_17=False)


def test_with_no_rules_option_a_command_can_supply_its_own_base():
    own = Rules(decks=2)
    assert not RuleOptions().given
    assert RuleOptions(None, {"peek": False}).resolve(own) == Rules(decks=2, peek=False)
    assert RuleOptions(Rules()).resolve(own) == Rules()


def test_replay_shows_a_saved_round_as_it_was_played(blackjack):
    played = blackjack("round", "--seed", "7", "--moves", "stand", "--save", "round.json")
    assert played.status == 0
    assert blackjack("replay", "round.json") == played


def test_replay_can_try_the_same_cards_under_other_rules(blackjack):
    blackjack("round", "--shoe", "A 9 K 9", "--save", "round.json")
    run = blackjack("replay", "round.json", "--blackjack-pays", "6:5", "--json")
    assert json.loads(run.out)["net"] == 12


def test_replay_keeps_the_hole_card_of_an_unfinished_round_down(blackjack):
    Path("round.json").write_text(round_to_json(play("2 3 9 4 5 Q", bets=[10, 10])), "utf-16")
    assert json.loads(blackjack("replay", "round.json", "--json").out)["dealer"] == ["9"]
    out = blackjack("replay", "round.json").out
    assert "Seat 2" in out
    assert "Q" not in out


def test_replay_names_the_file_that_it_cannot_read(refusal):
    assert "round.json: No such file" in refusal("replay", "round.json")
    Path("round.json").write_text('{"format": "blackjack-round", "version": 2}')
    assert "round.json: This is format version 2" in refusal("replay", "round.json")


def test_saving_a_round_never_overwrites_another_kind_of_file(refusal):
    Path("notes.txt").write_text("Mine")
    assert "not a saved round" in refusal("round", "--shoe", "A 9 K 9", "--save", "notes.txt")
    assert Path("notes.txt").read_text() == "Mine"


def test_importing_the_engine_loads_nothing_heavy():
    script = "import sys, reference_engine; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"typer", "rich", "numpy", "tomllib", "json"} & set(loaded)


@pytest.mark.parametrize("hand", ["A x", "A A A A A"])
def test_a_refusal_can_be_shown_on_an_ascii_console(refusal, hand):
    assert refusal("advise", hand, "--up", "9", "--decks", "1").isascii()
