import json
from dataclasses import FrozenInstanceError, fields
from fractions import Fraction

import pytest

from reference_engine import BlackjackError, Rules, Shoe, load_rules
from reference_engine.errors import FileError, RulesError
from reference_engine.rules import PRESETS
from tests.engine.playing import play, play_like_the_dealer

REFUSED = "refused"

# A setting, another value for it, and a round: its net by default, then with that value.
ROUNDS_THAT_CHANGE = [
    ("hits_soft_17", True, "10 6 8 A 4", "stand", 100, -100),
    ("blackjack_pays", "6:5", "A 9 K 9", "", 150, 120),
    ("blackjack_pays", "7:5", "A 9 K 9", "", 150, 140),
    ("double_on", "9-11", "A 9 7 9 2", "double", 200, REFUSED),
    ("double_on", "10-11", "5 9 4 9 K", "double", 200, REFUSED),
    ("double_after_split", False, "8 9 8 9 3 K K", "split double stand", 200, REFUSED),
    ("split_by", "rank", "K 9 Q 9 K K", "split stand stand", 200, REFUSED),
    ("max_hands", 2, "9 9 9 9 9 K K K", "split split stand stand stand", 300, REFUSED),
    ("resplit_aces", True, "A 9 A 9 A K K K", "split split", REFUSED, 300),
    ("hit_split_aces", True, "A 9 A 9 2 7 K", "split hit stand", REFUSED, 200),
    ("surrender", "none", "10 9 6 9", "surrender", -50, REFUSED),
    ("surrender", "early", "10 K 6 A", "surrender", REFUSED, -50),
    ("surrender_after_split", True, "8 9 8 9 8 K", "split surrender stand", REFUSED, -50),
    ("peek", False, "6 K 5 A K", "double", REFUSED, -200),
    ("insurance", False, "10 A 9 K", "insure", 0, REFUSED),
    ("even_money", True, "A A K K", "insure", REFUSED, 100),
    ("rake", "5%", "10 9 10 9", "stand", 100, 95),
    ("min_bet", 101, "10 9 10 9", "stand", 100, REFUSED),
    ("max_bet", 99, "10 9 10 9", "stand", 100, REFUSED),
]
SHUFFLES_THAT_CHANGE = [("decks", 1), ("decks", None), ("cut_card", "25%"), ("fresh_shoe", True)]


@pytest.mark.parametrize(("name", "value", "shoe", "moves", "usual", "changed"), ROUNDS_THAT_CHANGE)
def test_a_setting_changes_the_result_of_a_round(name, value, shoe, moves, usual, changed):
    def net(**settings):
        try:
            state = play(shoe, moves, bets=[100], **settings)
        except BlackjackError:
            return REFUSED
        assert state.is_over
        return state.net

    assert (net(), net(**{name: value})) == (usual, changed)


@pytest.mark.parametrize(("name", "value"), SHUFFLES_THAT_CHANGE)
def test_a_setting_of_the_shoe_changes_the_results_of_a_seed(name, value):
    def nets(rules):
        shoe = Shoe.shuffled(rules.decks, seed=1)
        for _ in range(30):
            state = play_like_the_dealer(rules, shoe)
            shoe = state.shoe
            yield state.net

    assert list(nets(Rules())) != list(nets(Rules(**{name: value})))


def test_no_setting_is_left_out_above():
    tested = {case[0] for case in ROUNDS_THAT_CHANGE + SHUFFLES_THAT_CHANGE}
    assert tested == {field.name for field in fields(Rules)}


@pytest.mark.parametrize(
    ("name", "exact", "spellings"),
    [
        ("blackjack_pays", Fraction(7, 5), ["7:5", "7/5", "7 to 5", "1.4", 1.4, "14:10"]),
        ("rake", Fraction(1, 40), ["2.5%", "2.5 %", 0.025, ".025", "1/40"]),
        ("decks", None, ["inf", "Infinite", float("inf")]),
        ("decks", 2, [2, "2", 2.0]),
        ("surrender", "early", ["Early", " early "]),
    ],
)
def test_a_setting_is_stored_exactly_however_it_is_written(name, exact, spellings):
    for spelling in spellings:
        assert getattr(Rules(**{name: spelling}), name) == exact


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("decks", [0, 9, 1.5, True, "six", [6]]),
        ("blackjack_pays", ["3:0", 0, "-3:2", "lots", "1e999999999", float("nan"), True, None]),
        ("rake", [5, "100%", "-1%", float("inf")]),
        ("cut_card", [0, 75, "101%"]),
        ("max_hands", [0, 9, None]),
        ("double_on", ["8-11", 9]),
        ("surrender", [True, "sometimes"]),
        ("peek", ["no", 0, None]),
        ("min_bet", [0, 2.5]),
    ],
)
def test_an_impossible_setting_is_refused_by_name(name, values):
    for value in values:
        with pytest.raises(RulesError, match=f"{name} must be"):
            Rules(**{name: value})


def test_the_maximum_bet_cannot_be_below_the_minimum():
    with pytest.raises(RulesError, match="below min_bet"):
        Rules(min_bet=10, max_bet=5)


def test_rules_are_a_frozen_value():
    assert {Rules(rake="5%")} == {Rules(rake=0.05)}
    with pytest.raises(FrozenInstanceError):
        Rules().decks = 1


def test_the_presets_are_the_games_that_they_are_named_for():
    assert dict(PRESETS) == {
        "default": Rules(),
        "h17": Rules(hits_soft_17=True),
        "european": Rules(peek=False, double_on="9-11", max_hands=2, surrender="none"),
        "single-deck": Rules(decks=1, hits_soft_17=True, blackjack_pays="6:5", surrender="none"),
        "heads-up": Rules(
            hits_soft_17=True, max_hands=1, surrender="none", rake="5%", fresh_shoe=True
        ),
        "home": Rules(hits_soft_17=True, split_by="rank", max_hands=4, surrender_after_split=True),
    }


TOML = '# Café rules\npreset = "h17"\ndecks = 2\nblackjack-pays = "6:5"\nrake = 0.05\n'
JSON = json.dumps({"preset": "h17", "decks": 2, "blackjack_pays": "6:5", "rake": "5%"}, indent=1)


@pytest.mark.parametrize("content", [TOML, JSON], ids=["toml", "json"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_rules_load_from_a_file_however_it_was_saved(tmp_path, content, encoding, line_end):
    path = tmp_path / "rules.txt"
    mark = "\ufeff" if encoding == "utf-16-be" else ""
    path.write_bytes((mark + content).replace("\n", line_end).encode(encoding))
    assert load_rules(path) == Rules(hits_soft_17=True, decks=2, blackjack_pays="6:5", rake="5%")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        pytest.param(content, message, id=f"{number} {message}")
        for number, (content, message) in enumerate(
            [
                (b"", "nothing in it"),
                (b"decks = ", "not valid TOML"),
                (b'{"decks": 2', "not valid JSON"),
                (b'{"decks": null}', "is null"),
                (b"deks = 2", "Did you mean decks"),
                (b"decks = 20", "decks must be"),
                (b'preset = "vegas"', "not a preset"),
                (b'{"decks": 2, "decks": 4}', "twice"),
                (b"max_hands = 2\nmax-hands = 3", "twice"),
                (b"version = 2\nside_bets = true", "Upgrade"),
                (b"#" * 2_000_000, "too large"),
                (b"decks = " + b"[" * 5000, "too deeply"),
                (b"a." * 5000 + b"a = 1", "too deeply"),
                (b'{"decks": ' + b"[" * 50 + b"]" * 50 + b"}", "too deeply"),
                (b"decks = " + b"9" * 5000, "too long"),
                (b"decks = 0x" + b"f" * 5000, "decks must be"),
                (b"\x89PNG\r\n\x1a\n\0\0", "not a text file"),
            ]
        )
    ],
)
def test_a_bad_rules_file_gets_one_clear_message(tmp_path, content, message):
    path = tmp_path / "mine.toml"
    path.write_bytes(content)
    with pytest.raises(FileError, match=rf"mine\.toml: .*{message}"):
        load_rules(path)


def test_rules_pasted_from_a_web_page_load_too(tmp_path):
    path = tmp_path / "rules.toml"
    path.write_text("version = “1”\nrake\u00a0=\u00a0“5%”", encoding="utf-8")
    assert load_rules(path) == Rules(rake="5%")


def test_a_name_that_is_neither_preset_nor_file_lists_the_presets():
    with pytest.raises(RulesError, match=r"'vegas'.*european"):
        load_rules("vegas")
