"""The rules of kata 18. A shoe is written top card first: each seat, up card, each seat, hole.

Your modules are imported inside the rules, so that the tables are built once and not on each save.
"""

import json
import re
import runpy
import sys
from collections import Counter
from contextlib import chdir, contextmanager
from functools import cache
from io import StringIO
from itertools import combinations
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from katas.suite import ANY, About, Raises, Such, function, rule, script
from katas.suite.rounds import EVERY_RANK, played_rounds
from katas.suite.sampling import chance
from reference_engine import Rules, hand_value
from reference_engine.advice import Situation
from reference_engine.advice.infinite import InfiniteDeck
from reference_engine.rules import PRESETS

read_rules = function("read_rules")
field = script("""
    from full_engine import read_rules
    rules = read_rules($settings)
    getattr(rules, $name)
""")
are_the_rules = script("""
    from player_options import Rules
    from full_engine import read_rules
    # A field that the settings do not name keeps its default.
    read_rules($settings) == Rules(**$fields)
""")
settings_afterwards = script("""
    from full_engine import read_rules
    settings = $settings
    read_rules(settings)
    settings
""")

REPORT = """
    from cards import read_cards
    from player_options import Rules, deal
    from full_engine import report
    rules = Rules(**$rules)
    state, _ = deal(rules, $bets, read_cards($shoe))
"""
keys_reported = script(REPORT + "    sorted(report(rules, state))", bets=[10], rules={})
reported = script(REPORT + "    report(rules, state)[$key]", bets=[10], rules={})
through_the_round = script("""
    from full_engine import play_round
    reports = play_round($settings, $shoe, $bets, $moves)
    [each[$key] for each in reports]
""")
# A verdict folds away what is above the last import, and shows only the keys that are wrong.
key_by_key = script(
    """
    def every(key): return [report[key] for report in reports]
    def key_counts(): return [len(report) for report in reports]
    from full_engine import play_round
    reports = play_round($settings, $shoe, $bets, $moves)
    (every("hands"), every("dealer"), every("dealer_total"), every("turn"), """
    """every("question"), every("legal_moves"), every("results"), key_counts())"""
)
play_round = script("""
    from full_engine import play_round
    play_round($settings, $shoe, $bets, $moves)
""")

abs_and_int = script("""
    from full_engine import first_difference
    cases = iter($cases)
    found = first_difference(abs, int, cases)
    cases_not_read = list(cases)
    found, cases_not_read
""")
two_lookups = script("""
    from full_engine import first_difference
    ours, theirs = $ours, $theirs
    first_difference(ours.get, theirs.get, $cases)
""")
int_and_json = script("""
    from json import loads
    from full_engine import first_difference
    cases = $cases  # Both int and json.loads refuse "x" with a ValueError.
    first_difference(int, loads, cases), first_difference(loads, int, cases)
""")
int_and_an_answer = script("""
    from full_engine import first_difference
    def other(case):  # It gives an answer, where int raises ValueError.
        return $answer
    cases = $cases
    first_difference(int, other, cases), first_difference(other, int, cases)
""")
CRASH = """
    from full_engine import first_difference
    def crashes(case):
        return 1 / case
"""
ours_crashes = script(CRASH + "    first_difference(crashes, str, [0])")
theirs_crashes = script(CRASH + "    first_difference(str, crashes, [0])")
both_crash = script(CRASH + "    first_difference(crashes, crashes, [0])")
shrunk = script("""
    from full_engine import shrink
    def still_fails(items):
        return all(needed in items for needed in $needed)
    shrink($items, still_fails)
""")
shrunk_among = script("""
    from full_engine import shrink
    def still_fails(items):
        return items in $failing
    shrink($items, still_fails)
""")

# Most games here have one deck, since six take much longer to shuffle and to save.
ONE_DECK = {"decks": 1}
GAME = """
    from cards import read_cards
    from full_engine import Game
    game = Game($settings, seed=1)
    game.table.shoe.stack(read_cards($shoe))
    for line in $lines:
        game.command(line)
"""
seated = script(
    GAME + "    [(name, game.table.store.balance(name)) for name in game.table.players]",
    shoe="",
    settings=ONE_DECK,
)
then_command = script(GAME + "    game.command($last)", shoe="10 9 6 7 5 K", settings=ONE_DECK)
commands = script(GAME + "    game.commands", shoe="", settings=ONE_DECK)
advice = script(
    GAME
    + """\
    advice = game.advice($offer)
    advice.move, advice.expected_return, advice.recommendation
""",
    settings=ONE_DECK,
)
refused = script(
    """
    from contextlib import suppress
    from cards import read_cards
    from full_engine import Game
    game = Game({"decks": 1, "min_bet": 5}, seed=1)
    game.table.shoe.stack(read_cards("10 9 6 7 5 K"))
    for line in $lines:
        with suppress(ValueError):  # The last line is refused.
            game.command(line)
    table = game.table
    game.commands, table.players, table.store.balance("Ann"), len(table.shoe)
"""
)
shoe_of_a_game = script("""
    from random import Random
    from shoe import Shoe
    from full_engine import Game
    game = Game($settings, seed=7)
    game.command("join Ann 100")
    shoe = game.table.shoe
    shoe.remaining() == Shoe($decks, Random(7)).remaining()
""")
left_at_the_cut_card = script("""
    from full_engine import Game
    game = Game($settings, seed=7)
    game.command("join Ann 100")
    shoe = game.table.shoe
    while not shoe.needs_shuffle():
        shoe.draw()
    len(shoe)
""")

saved = script("""
    from json import loads
    from full_engine import Game
    game = Game($settings, seed=$seed)
    for line in $lines:
        game.command(line)
    loads(game.save())
""")
saved_round = script("""
    from json import loads
    from cards import read_cards
    from replay import to_json
    from full_engine import Game
    game = Game({"decks": 1}, seed=1)
    game.table.shoe.stack(read_cards($shoe))
    game.command("join Ann 100")
    game.command("deal 10")
    saved = loads(game.save())["round"]
    isinstance(saved, dict), saved == loads(to_json(game.table.round))
""")
watched = script("""
    from json import dumps
    players_watched = []
    def note_the_players(game):
        players_watched.append(list(game.table.players))
    from full_engine import load
    saved = {"settings": {"min_bet": 5}, "seed": 7, "commands": $lines, "round": None}
    game = load(dumps(saved), note_the_players)
    players_watched, game.settings, game.seed, len(game.commands)
""")
loaded_again = script("""
    def deal_and_play(game, steps):
        for _ in range(steps):
            moves = game.table.legal_moves()
            game.command(moves[0] if moves else "deal 10")
    from full_engine import Game, load
    game = Game($settings, seed=$seed)
    game.command("join Ann 1000")
    deal_and_play(game, $steps)  # That many commands.
    old, new = game.table, load(game.save(), lambda game: None).table
    new.round == old.round, new.store.balance("Ann") == old.store.balance("Ann")
""")
loaded = script("""
    from full_engine import load
    load($text, lambda game: None).commands
""")
loaded_after_changing = script("""
    from json import dumps, loads
    from full_engine import Game, load
    game = Game({"decks": 1}, seed=1)
    game.command("join Ann 100")
    game.command("deal 10")
    saved = loads(game.save()) | $changes
    load(dumps(saved), lambda game: None).commands
""")
loaded_in_another_order = script("""
    from json import dumps, loads
    from full_engine import Game, load
    game = Game({"decks": 1}, seed=1)
    game.command("join Ann 100")
    game.command("deal 10")
    saved = loads(game.save())
    saved["round"] = dict(reversed(saved["round"].items()))  # Keys backwards.
    load(dumps(saved), lambda game: None).commands
""")
loaded_with_another_round = script("""
    from json import dumps, loads
    from full_engine import Game, load
    game = Game({"decks": 1}, seed=1)
    game.command("join Ann 100")
    game.command("deal 10")
    saved = loads(game.save())
    saved["round"][$part] = $value
    load(dumps(saved), lambda game: None).commands
""")

screen_after = script("""
    from contextlib import redirect_stdout
    from io import StringIO
    from cards import read_cards
    from full_engine import Game, respond
    game = Game({"decks": 1}, seed=1)
    game.table.shoe.stack(read_cards($shoe))
    for line in $lines:
        with redirect_stdout(StringIO()) as screen:
            game = respond(game, line)
    screen.getvalue()  # What the last line printed.
""")

REFUSED = Raises(ValueError)
ANN, BO = "join Ann 100", "join Bo 50"
KEYS = ["hands", "dealer", "dealer_total", "turn", "question", "legal_moves", "results"]


@rule(task=1, points=2)
def test_a_setting_sets_the_field_of_the_same_name():
    assert sets({"hits_soft_17": True}, hits_soft_17=True)
    assert sets({"peek": False, "max_hands": 2}, peek=False, max_hands=2)
    assert sets({"max_bet": 500}, max_bet=500)
    assert sets({})
    for name, value in UNUSUAL:
        assert sets({name: value}, **{name: value})


@rule(task=1, points=2)
def test_odds_and_the_rake_and_no_limit_are_written_as_text():
    assert sets({"blackjack_pays": "6:5"}, blackjack_pays=(6, 5))
    assert sets({"blackjack_pays": "2:1"}, blackjack_pays=(2, 1))
    assert sets({"blackjack_pays": "13:10"}, blackjack_pays=(13, 10))
    assert sets({"rake": "5%"}, rake_percent=5)
    assert sets({"rake": "25%"}, rake_percent=25)
    assert sets({"max_bet": "inf"}, max_bet=None)


@rule(task=1)
def test_the_settings_of_the_shoe_are_ignored_and_left_in_place():
    assert sets({"decks": 2, "cut_card": "50%", "fresh_shoe": True})
    assert sets({"decks": "inf", "peek": False}, peek=False)
    settings = {"decks": 2, "rake": "5%", "blackjack_pays": "6:5", "max_bet": "inf"}
    assert settings_afterwards(settings) == settings
    usual = {name: value for name, value in Rules().to_dict().items() if name != "even_money"}
    assert sets(usual)


@rule(task=1)
def test_an_unknown_key_or_choice_is_refused():
    assert read_rules({"hits_soft_71": True}) == REFUSED
    assert read_rules({"rake_percent": 5}) == REFUSED
    assert read_rules({"__doc__": "Our table"}) == REFUSED
    assert read_rules({"peek": False, "limit": "inf"}) == REFUSED
    assert read_rules({"surrender": "always"}) == REFUSED
    assert read_rules({"double_on": "8-11"}) == REFUSED
    assert read_rules({"split_by": "late"}) == REFUSED
    assert read_rules({"hits_soft_71": False}) == REFUSED
    assert read_rules({"surrender": False}) == REFUSED


@rule(task=1)
def test_odds_or_a_rake_in_any_other_form_are_refused():
    for odds in ["1.5:1", "3/2", "3", "3:", "3:2:1", "-3:2", "3:+2", "3:0", "3:00", "", 1.5, 0]:
        assert read_rules({"blackjack_pays": odds}) == REFUSED
    for rake in ["2.5%", "%", "5%%", "-5%", "1_0%", "15", "", 0.05, 0]:
        assert read_rules({"rake": rake}) == REFUSED


@rule(task=2)
def test_a_report_describes_each_hand_in_plain_data():
    assert keys_reported("10 9 6 7") == sorted(KEYS)
    assert reported("10 9 6 7", "hands") == [hand(0, 10, ["10", "6"], 16, False)]
    hands = [hand(0, 10, ["AS", "6H"], 17, True), hand(1, 5, ["K", "2"], 12, False)]
    assert reported("AS K 9 6H 2 7", "hands", [10, 5]) == hands


@rule(task=2, points=2)
def test_a_report_gives_nothing_away_about_the_hole_card():
    assert reported("10 9D 6 7", "dealer") == ["9D"]
    assert reported("10 9 6 7", "dealer_total") == 9
    assert reported("A 9 K 7", "dealer") == ["9", "7"]
    assert reported("A 9 K 7", "dealer_total") == 16
    assert reported("A A K A", "dealer_total") == 12


@rule(task=2)
def test_a_report_says_who_may_do_what_and_how_it_ended():
    assert reported("A 10 9 K 6 7", "turn", [10, 5]) == 1
    assert reported("10 9 6 7", "legal_moves") == ["hit", "stand", "double", "surrender"]
    assert reported("10 9 6 7", "legal_moves", [10], {"surrender": "none"}) == (
        ["hit", "stand", "double"]
    )
    assert reported("10 9 6 7", "question") == None  # noqa: E711
    assert reported("10 A 6 7", "question") == "insurance"
    assert reported("10 A 6 7", "question", [10], {"surrender": "early"}) == "early_surrender"
    assert reported("10 9 6 7", "results") == []
    assert reported("A 9 K 7", "results") == [result(0, "blackjack", 10, 25)]


@rule(task=2, points=2)
def test_there_is_a_report_after_the_deal_and_after_each_move():
    assert through_the_round({}, "10 9 2 7 4 5 K", [10], [], "turn") == [0]
    assert through_the_round({}, "10 9 2 7 4 5 K", [10], ["hit"], "turn") == [0, 0]
    assert through_the_round({}, "10 9 2 7 4 5 K", [10], ["hit", "hit"], "turn") == [0, 0, None]
    assert through_the_round({}, "8 9 8 7 2 3", [10], ["split", "stand"], "turn") == [0, 0, 1]
    soft, hard = hand(0, 10, ["A", "6"], 17, True), hand(0, 10, ["A", "6", "K"], 17, False)
    assert through_the_round({}, "A 9 6 7 K", [10], ["hit"], "hands") == [[soft], [hard]]
    settings = {"hits_soft_17": True}
    assert through_the_round(settings, "10 A 9 6 4", [10], ["decline", "stand"], "dealer") == (
        [["A"], ["A"], ["A", "6", "4"]]
    )


@rule(task=2)
def test_a_round_that_cannot_be_played_raises_its_error():
    assert play_round({}, "10 9 6 7 5 K", [10], ["split"]) == Raises("IllegalMoveError")
    assert play_round({}, "10 9 9 K", [10], ["stand", "hit"]) == Raises("IllegalMoveError")
    assert play_round({}, "10 9 6 7", [10], ["hit"]) == Raises("OutOfCardsError")
    assert play_round({"peak": True}, "10 9 6 7", [10], []) == REFUSED


@rule(task=2, points=5)
def test_whole_rounds_match_the_reference_engine_under_many_rule_sets():
    # Rows with `patience` are left out when a mistake is named, which keeps that quick.
    assert key_by_key.agrees_with(duel_by_key()[::2])
    assert key_by_key.agrees_with(duel_by_key()[1::2], patience=5)
    assert play_round.agrees_with(duel()[::50], patience=5)


@rule(task=3, points=2)
def test_the_first_case_with_different_answers_is_found():
    assert two_lookups({"a": 1, "b": 2}, {"a": 1, "b": 3}, ["a", "b"]) == "b"
    assert two_lookups({0: 1, 5: 1}, {0: 2, 5: 2}, [0, 5]) == 0
    assert two_lookups({"a": [1, 2]}, {"a": [1, 2]}, ["a", "b"]) == None  # noqa: E711
    ours, theirs = {"a": {"bet": 5, "seat": 0}}, {"a": {"seat": 0, "bet": 5}}
    assert two_lookups(ours, theirs, ["a"]) == None  # noqa: E711
    assert abs_and_int([]) == (None, [])
    assert abs_and_int([2, 0, -3, -4, 5]) == (-3, [-4, 5])


@rule(task=3)
def test_a_refusal_is_an_answer_that_equals_only_another_refusal():
    assert int_and_json(["1", "x", "2"]) == (None, None)
    assert int_and_json(["1", "x", "2.5", "[]"]) == ("2.5", "2.5")
    for answer in [None, False, "", "error", "ValueError"]:
        assert int_and_an_answer(answer, ["x"]) == ("x", "x")


@rule(task=3)
def test_any_other_error_is_let_through():
    assert theirs_crashes() == Raises(ZeroDivisionError)
    assert ours_crashes() == Raises(ZeroDivisionError)
    assert both_crash() == Raises(ZeroDivisionError)


@rule(task=3, points=2)
def test_shrinking_leaves_out_every_item_that_is_not_needed():
    assert shrunk([1, 9], [5, 1, 8, 2, 9]) == [1, 9]
    assert shrunk([9, 1], [9, 5, 8, 1, 2]) == [9, 1]
    assert shrunk([1, 2], [1, 2]) == [1, 2]
    assert shrunk([], [1, 2]) == []
    assert shrunk([7], [7, 7, 7]) == [7]
    assert shrunk([3, 17], list(range(20))) == [3, 17]


@rule(task=3)
def test_shrinking_goes_on_until_no_single_item_can_go():
    assert shrunk_among([[1, 2, 3], [1, 3], [3]], [1, 2, 3]) == [3]
    assert shrunk_among([[1, 2, 3], [1, 3], [1]], [1, 2, 3]) == [1]
    assert shrunk_among([[1, 2, 1], [1, 2]], [1, 2, 1]) == [1, 2]
    assert shrunk_among.agrees_with(awkward_failures())


@rule(task=4, points=2)
def test_players_join_with_their_chips_and_leave():
    assert seated([ANN]) == [("Ann", 100)]
    assert seated([BO, ANN]) == [("Bo", 50), ("Ann", 100)]
    assert seated([ANN, BO, "leave Ann"]) == [("Bo", 50)]
    assert seated([ANN, "leave Ann", "join Ann 5"]) == [("Ann", 105)]
    assert seated(["  join\tAnn   100 "]) == [("Ann", 100)]


@rule(task=4, points=2)
def test_bets_go_in_seat_order_and_a_move_is_for_whoever_is_to_play():
    assert seated([ANN, "deal 10"], "10 9 9 9") == [("Ann", 90)]
    assert seated([ANN, "deal 10", "stand"], "10 9 9 9") == [("Ann", 110)]
    assert seated([BO, ANN, "deal 10 20"], "10 5 9 9 6 9 K") == [("Bo", 40), ("Ann", 80)]
    lines = [BO, ANN, "deal 10 20", "surrender", " double "]
    assert seated(lines, "10 5 9 9 6 9 K") == [("Bo", 45), ("Ann", 140)]
    lines = [BO, ANN, "deal 10 20", "split", "stand", "stand", "stand"]
    assert seated(lines, "8 10 9 8 10 9 K K") == [("Bo", 50), ("Ann", 120)]


@rule(task=4)
def test_broke_players_are_removed_only_between_rounds():
    assert seated([ANN, "deal 100"], "10 9 7 9") == [("Ann", 0)]
    assert seated([ANN, "deal 100", "stand"], "10 9 7 9") == []
    assert seated([ANN, "deal 100"], "10 K 7 A") == []
    assert seated([ANN, BO], "", {"min_bet": 60}) == [("Ann", 100)]
    assert seated([ANN, "deal 10", "join Bo 0"], "10 9 7 9") == [("Ann", 90), ("Bo", 0)]


@rule(task=4)
def test_each_line_that_is_carried_out_is_written_down():
    lines = [ANN, " deal  10", "stand", "leave Ann"]
    assert commands(lines, "10 9 9 9") == lines


@rule(task=4, points=2)
def test_any_other_line_is_refused():
    for line in ["dance", "", "hit", "join Bo", "join Bo x", "join Bo +5", "join Bo 5 5", ANN]:
        assert then_command([ANN], line) == REFUSED
    for line in ["leave", "leave Bo", "leave Ann now", "deal", "deal x", "deal 5 5", "deal 101"]:
        assert then_command([ANN], line) == REFUSED
    assert then_command([], "Join Ann 100") == REFUSED
    for line in ["deal 10", "deal +5 10", "deal 10 1_0", "join Cy 1_0"]:
        assert then_command([ANN, BO], line) == REFUSED
    for line in ["split", "dance", "HIT", "hit me", "deal 10", "leave Ann"]:
        assert then_command([ANN, "deal 10"], line) == REFUSED


@rule(task=4)
def test_a_line_that_is_refused_changes_nothing():
    for line in ["dance", ANN, "join Bo x", "join Bo -5", "join Bo ²", "deal 1", "deal 101"]:
        assert refused([ANN, line]) == ([ANN], ["Ann"], 100, 58)
    assert refused([ANN, "deal 10", "split"]) == ([ANN, "deal 10"], ["Ann"], 90, 54)
    full_table = [f"join {name} 5" for name in "ABCDEFG"]
    assert refused([*full_table, ANN]) == (full_table, list("ABCDEFG"), 0, 58)


@rule(task=4)
def test_the_seed_and_the_settings_make_the_shoe():
    for settings, decks, left in [
        ({}, 6, 78),
        ({"decks": 2, "cut_card": "50%"}, 2, 52),
        ({"decks": 1, "fresh_shoe": True}, 1, 52),
    ]:
        assert shoe_of_a_game(settings, decks) == True
        assert left_at_the_cut_card(settings) == left


@rule(task=4, points=2)
def test_advice_is_the_move_of_the_chart_at_its_exact_value():
    assert advice("10 K 6 7", [ANN, "deal 10"], 6) == ("surrender", About(0.5), "cash_out")
    assert advice("10 K 6 7", [ANN, "deal 10"], 5) == ("surrender", About(0.5), "continue")
    # With an infinite deck a hit is worth a little more here, but the chart is for six.
    assert advice("A 5 2 7", [ANN, "deal 10"], 0) == ("double", returns("A 2", "5", "double"), ANY)
    assert advice("6 6 5 7", [ANN, "deal 100"], 0) == ("hit", returns("6 5", "6", "hit"), ANY)
    h17 = {"hits_soft_17": True}
    assert advice("10 6 7 7", [ANN, "deal 10"], 0, h17) == (
        ("stand", returns("10 7", "6", "stand", **h17), "continue")
    )


@rule(task=4)
def test_there_is_no_advice_without_a_hand_to_play():
    assert advice("", [ANN], 5) == REFUSED
    assert advice("A 9 K 7", [ANN, "deal 10"], 5) == REFUSED


@rule(task=5, points=2)
def test_a_save_holds_the_settings_and_seed_and_commands_and_round():
    assert saved({}, 1, []) == {"settings": {}, "seed": 1, "commands": [], "round": None}
    settings = {"decks": 2, "rake": "5%"}
    assert saved(settings, 7, [ANN]) == (
        {"settings": settings, "seed": 7, "commands": [ANN], "round": None}
    )
    assert saved_round("10 9 6 7") == (True, True)
    assert saved_round("A 9 K 7") == (True, True)


@rule(task=5, points=2)
def test_loading_carries_out_each_command_and_then_calls_watch():
    assert watched([]) == ([], {"min_bet": 5}, 7, 0)
    assert watched([ANN, BO, "leave Ann"]) == ([["Ann"], ["Ann", "Bo"], ["Bo"]], ANY, 7, 3)
    assert loaded_again({}, 1, 1) == (True, True)
    assert loaded_again({}, 0, 1) == (True, True)
    assert loaded_in_another_order() == [ANN, "deal 10"]
    assert loaded_again({"decks": 1, "hits_soft_17": True}, 2, 40) == (True, True)


@rule(task=5)
def test_a_text_that_is_not_a_save_is_refused():
    for text in ["not JSON", "{}", "[]", "5", "null"]:
        assert loaded(text) == REFUSED
    whole = {"settings": {}, "seed": 1, "commands": [], "round": None}
    for missing in whole:
        assert loaded(json.dumps({key: whole[key] for key in whole if key != missing})) == REFUSED


@rule(task=5)
def test_a_save_that_no_longer_plays_out_the_same_way_is_refused():
    assert loaded_after_changing({}) == [ANN, "deal 10"]
    assert loaded_after_changing({"seed": 2}) == REFUSED
    assert loaded_after_changing({"round": None}) == REFUSED
    assert loaded_after_changing({"commands": [ANN]}) == REFUSED
    assert loaded_after_changing({"commands": [ANN, "deal 20"]}) == REFUSED
    assert loaded_after_changing({"commands": [ANN, "dance", "deal 10"]}) == REFUSED
    for part, value in OTHER_PARTS.items():
        assert loaded_with_another_round(part, value) == REFUSED


@rule(task=5)
def test_the_screen_shows_the_round_and_what_can_be_done():
    shoe, lines = "KS 2C 9D 7H 3C 8H", [ANN, BO, "deal 20 30", "stand", "stand"]
    assert screen_after(shoe, lines[:2]) == showing("Ann 100", "Bo 50")
    assert screen_after(shoe, lines[:3]) == showing(
        "9D 9", "> Ann KS 7H 17 20", "Bo 2C 3C 5 30", "Ann hit stand double surrender", but="8H"
    )
    assert screen_after(shoe, lines[:4]) == showing("> Bo 2C 3C", "Bo hit stand", but="> KS")
    assert screen_after(shoe, lines) == showing(
        "9D 8H 17", "Ann push 0", "Bo lose -30", "Ann 100", "Bo 20"
    )
    assert screen_after("8S 2C 9D 8H 3C 7H KD QD", [*lines[:3], "split", "stand"]) == showing(
        "Ann 8S KD", "> Ann 8H QD", "Bo 2C 3C", but="> Bo"
    )


@rule(task=5)
def test_the_keyboard_gives_advice():
    shoe, lines = "10 K 6 7", [ANN, "deal 10"]
    assert screen_after(shoe, [*lines, "advice"]) == showing("surrender 0.50")
    assert screen_after(shoe, [*lines, "advice 6"]) == showing("cash_out")
    assert screen_after(shoe, [*lines, "advice 5"]) == showing("continue")


@rule(task=5)
def test_the_keyboard_game_runs_until_quit_and_outlives_a_bad_line():
    must_show([ANN, " quit ", BO], showing("Ann 100", but="Bo"))
    must_show(["dance", ANN, "quit"], showing("Ann 100"))
    must_show(["load nowhere", ANN, "quit"], showing("nowhere", "Ann 100"))


@rule(task=5)
def test_the_keyboard_game_saves_and_replays():
    has_a_new_seed = seed_of_a_game() != seed_of_a_game()
    assert has_a_new_seed, "Each call of `main` must use a new seed."
    typed = [ANN, "save game", "leave Ann", "load game", BO, "quit"]
    must_show(typed, showing("Bo 50", times={"Ann": 3}))


@rule(task=5)
def test_the_keyboard_game_takes_its_rules_from_a_file():
    typed, wanted = [ANN, "join Bo 49", "quit"], showing("Ann 100", but="49")
    must_show(typed, wanted, ["rules.toml"], as_a_program=True)
    must_show(typed, wanted, ["rules.toml"])


# What the rules above compare with. The reference engine gives the answers.

UNUSUAL = [
    ("double_on", "9-11"),
    ("double_on", "10-11"),
    ("double_after_split", False),
    ("split_by", "rank"),
    ("resplit_aces", True),
    ("hit_split_aces", True),
    ("surrender", "none"),
    ("surrender", "early"),
    ("surrender_after_split", True),
    ("insurance", False),
    ("min_bet", 5),
]
OTHER_PARTS = {
    "hands": [],
    "dealer": ["2S", "2S", "2S"],
    "shoe": [],
    "shown": [],
    "turn": 1,
    "results": [{"seat": 0, "outcome": "win", "stake": 10, "paid": 500}],
}
RULE_SETS = [
    *PRESETS.values(),
    Rules(surrender="early", blackjack_pays="7:5", rake="33%", resplit_aces=True),
    Rules(hit_split_aces=True, double_after_split=False, double_on="10-11", insurance=False),
    Rules(surrender="early", peek=False, surrender_after_split=True, max_hands=3),
]
MANY_PAIRS = "A A K Q 8 8 5"


def sets(settings, **fields):
    """Whether these settings give these fields, and leave every other at its default."""
    for name, value in fields.items():
        assert field(settings, name) == value
    return are_the_rules(settings, fields) == True


def hand(seat, bet, cards, total, soft):
    return {"seat": seat, "bet": bet, "cards": cards, "total": total, "soft": soft}


def result(seat, outcome, stake, paid):
    return {"seat": seat, "outcome": outcome, "stake": stake, "paid": paid}


def report_of(state):
    dealer = state.view().dealer
    settled = [result(r.seat, r.outcome.value, r.hand.bet, r.payout) for r in state.results]
    insured = [result(r.seat, "insurance", r.stake, r.payout) for r in state.insurance_results]
    return {
        "hands": [hand(h.seat, h.bet, [*map(str, h.cards)], h.total, h.soft) for h in state.hands],
        "dealer": [*map(str, dealer)],
        "dealer_total": hand_value(dealer).total,
        "turn": state.turn,
        "question": state.question and state.question.value,
        "legal_moves": [move.value for move in state.legal_moves],
        "results": settled + insured,
    }


@cache
def duel():
    table, usual = [], Rules().to_dict()
    for rules in RULE_SETS:
        settings = {key: value for key, value in rules.to_dict().items() if value != usual[key]}
        for pack in [EVERY_RANK, MANY_PAIRS]:
            played = played_rounds(rules, 12, seats=(1, 1, 1, 2, 3), bets=(1, 10, 45), pack=pack)
            for shoe, bets, moves, states in played:
                table.append(((settings, shoe, bets, moves), [*map(report_of, states)]))
    return sorted(table, key=lambda row: len(row[0][1].split()))


@cache
def duel_by_key():
    table = []
    for case, reports in duel():
        values = [[report[key] for report in reports] for key in KEYS]
        table.append((case, (*values, [len(KEYS)] * len(reports))))
    return table


@cache
def awkward_failures():
    """Failures that follow no pattern. Any list that cannot lose one more item will do."""
    luck, items, table = chance(18), [1, 2, 3, 4], []
    parts = [list(part) for size in range(4) for part in combinations(items, size)]
    for _ in range(30):
        failing = [items, *luck.sample(parts, 7)]
        ends = [
            part
            for part in failing
            if not any(list(less) in failing for less in part and combinations(part, len(part) - 1))
        ]
        table.append(((failing, items), Such(" or ".join(map(str, ends)), ends.__contains__)))
    return table


@cache
def returns(cards, up, move, **rules):
    return About(1 + InfiniteDeck(Rules(**rules)).values(Situation.of(cards, up=up))[move])


def showing(*groups, but=None, times=None):
    """Any wording in which each group of words shares a line, and the group `but` does not."""

    def test(text):
        lines = [set(words_in(line)) for line in text.splitlines()]
        said = Counter(words_in(text))

        def has(group):
            return any(set(group.split()) <= line for line in lines)

        return (
            all(map(has, groups))
            and not (but and has(but))
            and all(said[word] >= least for word, least in (times or {}).items())
        )

    wanted = [f'a line with "{group}"' for group in groups]
    wanted += [f'no line with "{but}"'] if but else []
    wanted += [f'"{word}" at least {least} times' for word, least in (times or {}).items()]
    return Such(", and ".join(wanted), test)


@contextmanager
def at_the_keyboard(typed):
    """In a folder that has only rules.toml, type these lines. It gives the screen."""
    with TemporaryDirectory() as folder, chdir(folder), pytest.MonkeyPatch.context() as patch:
        Path("rules.toml").write_text("min_bet = 50", encoding="utf-8")
        patch.setattr("sys.stdin", StringIO("\n".join(typed)))
        patch.setattr("sys.stdout", screen := StringIO())
        patch.setattr("sys.argv", ["full_engine.py"])
        yield screen


def must_show(typed, wanted, files=(), as_a_program=False):
    from full_engine import HELP, main

    with at_the_keyboard(typed) as screen:
        if as_a_program:
            sys.argv += files
            runpy.run_module("full_engine", run_name="__main__")
        else:
            main(list(files))
    starts_with_help = HELP in screen.getvalue()
    assert starts_with_help, "The game should start by printing `HELP`."
    printed = screen.getvalue().replace(HELP, "")
    given = f"The command is `python full_engine.py {files[0]}`. " if as_a_program else ""
    given += "rules.toml says `min_bet = 50`. " if files else ""
    screen_is_right = wanted.accepts(printed)
    if not screen_is_right:
        print(printed.strip())  # For the verdict to show.
    assert screen_is_right, f"{given}The lines typed are {typed}. The game should print {wanted}."


def seed_of_a_game():
    from full_engine import main

    with at_the_keyboard(["save game", "quit"]):
        main([])
        return json.loads(Path("game").read_text(encoding="utf-8"))["seed"]


def words_in(text):
    return re.findall(r">|\d+\.\d+|-?\w+", text)
