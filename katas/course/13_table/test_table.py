"""The rules of kata 13. A shoe is written top card first: each seat, up card, each seat, hole.

`stacked_table` puts those cards on top of one deck, so 52 are left once they have all been used.
"""

from functools import cache

from katas.suite import Raises, rule, script
from katas.suite.cards import cards, events
from katas.suite.rounds import played_rounds
from reference_engine import Rules

SEVEN = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus"]
ANN, BOTH = {"Ann": 10}, {"Ann": 10, "Bo": 20}

joined = script("""
    from table import stacked_table
    table = stacked_table("", {})
    for player in $names:
        table.join(player)
    table.players
""")
after_joining = script("""
    from table import stacked_table
    table = stacked_table("", {})
    table.join("Ann")
    table.playing, table.to_play, table.store.balance("Ann")
""")
after_leaving = script("""
    from table import stacked_table
    table = stacked_table("", {"Ann": 100, "Bo": 50, "Cy": 20})
    for player in $leaving:
        table.leave(player)
    for player in $joining:
        table.join(player)
    table.players, table.store.balance("Ann")
""")
after_refused_join = script("""
    from table import stacked_table
    table = stacked_table("", dict.fromkeys($names, 100))
    try:
        table.join($player)
    except ValueError:
        pass
    len(table.players)
""")
broke = script("""
    from table import stacked_table
    table = stacked_table("", $balances, min_bet=$min_bet)
    table.remove_broke_players(), table.players, table.store.balance("Ann")
""")

DEAL = """
    from table import stacked_table
    table = stacked_table($shoe, {"Ann": 100, "Bo": 100})
    events = table.deal($bets)
"""
BALANCES = 'table.store.balance("Ann"), table.store.balance("Bo")'
balances_after_deal = script(DEAL + f"    {BALANCES}")
seats_after_deal = script(
    DEAL + "    table.playing, [hand.bet for hand in table.round.hands], table.players"
)
cards_after_deal = script(
    DEAL + "    table.round.hands[0].cards, table.round.dealer, table.to_play"
)
shoe_after_deal = script(
    DEAL + "    len(table.shoe), table.shoe.remaining() == list(table.round.shoe)"
)
events_of_deal = script(DEAL + "    events")
second_deal = script(DEAL + f"    events = table.deal($next_bets)\n    {BALANCES}, table.playing")
sitting_order = script("""
    from table import stacked_table
    table = stacked_table("2 3 4 5 6 7", $balances)
    events = table.deal($bets)
    table.playing
""")
bets_afterwards = script("""
    from table import stacked_table
    table = stacked_table("2 3 4 5 6 7", {"Ann": 100, "Bo": 100})
    bets = $bets
    events = table.deal(bets)
    bets
""")
dealt_under = script("""
    from table import stacked_table
    table = stacked_table($shoe, {"Ann": 100}, **$rules)
    events = table.deal({"Ann": 10})
    table.store.balance("Ann"), table.to_play
""")
LIMITS = """
    from table import stacked_table
    balances = {"Ann": 1000, "Bo": 20}
    table = stacked_table("2 3 4 5 6 7", balances, **$rules)
"""
FIVE_TO_FIFTY = {"min_bet": 5, "max_bet": 50}
bets_taken = script(LIMITS + f"    events = table.deal($bets)\n    {BALANCES}", rules={})
SUPPRESS = "\n    from contextlib import suppress"
after_refused_deal = script(
    SUPPRESS
    + LIMITS
    + """\
    with suppress(ValueError):
        table.deal($bets)
    chips = [table.store.balance(player) for player in table.players]
    chips, len(table.shoe), table.round is None
""",
    rules=FIVE_TO_FIFTY,
)
unseated_bet = script("""
    from table import stacked_table
    table = stacked_table("2 3 4 5 6 7", {"Ann": 100})
    table.store.deposit("Bo", 100)
    len(table.deal($bets))
""")
after_refused_second_deal = script("""
    from contextlib import suppress
    from table import stacked_table
    table = stacked_table($shoe, {"Ann": 100, "Bo": 100})
    events = table.deal({"Ann": 10})
    before = table.round
    with suppress(ValueError):
        table.deal($bets)
    table.round == before, table.playing, table.to_play, table.store.balance("Bo")
""")

PLAY = """
    from table import stacked_table
    table = stacked_table($shoe, $balances)
    events = table.deal($bets)
    for move in $moves:
        events = table.play(table.to_play, move)
"""
RICH = {"Ann": 100, "Bo": 100}


def after_moves(last_lines):
    return script(PLAY + f"    {last_lines}", bets=ANN, balances=RICH)


balances_after = after_moves(BALANCES)
turn_after = after_moves("table.to_play, [hand.cards for hand in table.round.hands]")
shoe_after = after_moves("len(table.shoe), table.shoe.remaining() == list(table.round.shoe)")
events_after = after_moves("events")
moves_after = after_moves("table.legal_moves()")
then_play = after_moves("len(table.play($player, $move))")
then_leave = after_moves("table.leave($player)\n    table.players, table.playing")
then_remove_broke = after_moves("table.remove_broke_players()")
then_join = after_moves('table.join("Cy")\n    table.players, table.playing')
moves_under = script("""
    from table import stacked_table
    table = stacked_table("8 9 8 K", {"Ann": 100}, **$rules)
    events = table.deal({"Ann": 10})
    table.legal_moves()
""")
NO_ROUND = """
    from table import stacked_table
    table = stacked_table("", {"Ann": 100})
"""
moves_before_any_round = script(NO_ROUND + "    table.legal_moves()")
play_before_any_round = script(NO_ROUND + '    table.play("Ann", "hit")')
after_refused_move = script("""
    from contextlib import suppress
    from table import stacked_table
    table = stacked_table("5 9 6 K 10", {"Ann": $chips, "Bo": 100})
    events = table.deal({"Ann": 10})
    before = table.round
    with suppress(ValueError):
        table.play($player, $move)
    table.store.balance("Ann"), len(table.shoe), table.round == before
""")
with_a_ledger = script("""
    from chips import Ledger
    from table import stacked_table
    table = stacked_table($shoe, {"Ann": 100})
    table.store = ledger = Ledger(table.store)
    events = table.deal({"Ann": 10})
    events = table.play("Ann", $move)
    ledger.balance("Ann"), sum(change for player, change in ledger.entries)
""")
evening = script(
    """
    def play_rounds(table, rounds):
        for bets, moves in rounds:
            events = table.deal(dict(bets))
            for move in moves:
                events = table.play(table.to_play, move)
    from table import stacked_table
    table = stacked_table($shoe, {"Ann": 100, "Bo": 100}, **$rules)
    play_rounds(table, $rounds)  # Bets, then moves.
    table.store.balance("Ann"), table.store.balance("Bo"), len(table.shoe)
""",
    rules={},
)

WORN_SHOE = """
    from random import Random
    from shoe import Shoe
    from table import stacked_table
    table = stacked_table("", {"Ann": 100, "Bo": 100, "Cy": 100})
    table.shoe = shoe = Shoe(1, Random(1), cut_percent=$cut_percent)
    drawn = [shoe.draw() for _ in range(52 - $left)]
"""
shuffle_due = script(WORN_SHOE + "    table.will_shuffle($seats), len(shoe)")
left_after_deal = script(WORN_SHOE + "    events = table.deal($bets)\n    len(shoe)")
left_after_refusal = script(
    SUPPRESS
    + WORN_SHOE
    + "    with suppress(ValueError):\n        table.deal($bets)\n    len(shoe)"
)
left_after_moves = script("""
    from cards import read_cards
    from table import stacked_table
    table = stacked_table("", {"Ann": 100})
    drawn = [table.shoe.draw() for _ in range(42)]
    table.shoe.stack(read_cards($shoe))
    events = table.deal({"Ann": 10})
    for move in $moves:
        events = table.play("Ann", move)
    len(table.shoe)
""")

RUN_OUT = """
    from dataclasses import replace
    from table import stacked_table
    table = stacked_table($shoe, {"Ann": 100, "Bo": 100})
    events = table.deal($bets)
    for move in $moves:
        events = table.play(table.to_play, move)
    table.round = replace(table.round, shoe=())  # No card is left.
    events = table.play(table.to_play, $last_move)
"""
called_off = script(RUN_OUT + "    events, table.round is None, len(table.shoe)", bets=ANN)
given_back = script(RUN_OUT + f"    {BALANCES}", bets=ANN)


@rule(task=1)
def test_players_are_seated_in_the_order_that_they_join():
    assert joined(["Ann"]) == ["Ann"]
    assert joined(["Cy", "Ann", "Bo"]) == ["Cy", "Ann", "Bo"]
    assert joined(SEVEN) == SEVEN
    assert after_joining() == ([], None, 0)


@rule(task=1)
def test_there_are_seven_seats_and_nobody_gets_two():
    assert joined(["Ann", "Ann"]) == Raises("TableError")
    assert joined(["Ann", "Bo", "Ann"]) == Raises("TableError")
    assert joined([*SEVEN, "Hal"]) == Raises("TableError")
    assert after_refused_join(["Ann"], "Ann") == 1
    assert after_refused_join(list("ABCDEFG"), "H") == 7


@rule(task=1)
def test_a_player_who_leaves_gives_up_a_seat_and_no_chips():
    assert after_leaving(["Ann"], []) == (["Bo", "Cy"], 100)
    assert after_leaving(["Bo"], []) == (["Ann", "Cy"], 100)
    assert after_leaving(["Ann"], ["Ann"]) == (["Bo", "Cy", "Ann"], 100)
    assert after_leaving(["Di"], []) == Raises("TableError")
    assert after_leaving(["Ann", "Ann"], []) == Raises("TableError")


@rule(task=2, points=2)
def test_everyone_who_cannot_make_the_smallest_bet_is_unseated():
    assert broke({"Ann": 100}, 1) == ([], ["Ann"], 100)
    assert broke({"Ann": 0, "Bo": 100}, 1) == (["Ann"], ["Bo"], 0)
    assert broke({"Ann": 4, "Bo": 5}, 5) == (["Ann"], ["Bo"], 4)
    assert broke({"Ann": 0, "Bo": 0, "Cy": 9}, 1) == (["Ann", "Bo"], ["Cy"], 0)
    assert broke({"Cy": 0, "Bo": 9, "Ann": 0}, 1) == (["Cy", "Ann"], ["Bo"], 0)


@rule(task=3)
def test_the_deal_takes_each_bet_once():
    assert balances_after_deal("2 3 4 5", ANN) == (90, 100)
    assert balances_after_deal("2 3 4 5 6 7", BOTH) == (90, 80)
    assert balances_after_deal("2 3 4 5", {"Bo": 100}) == (100, 0)
    assert bets_afterwards(BOTH) == BOTH
    assert bets_afterwards(ANN) == ANN


@rule(task=3, points=2)
def test_those_who_bet_play_in_the_order_that_they_sit():
    seated = ["Ann", "Bo"]
    assert seats_after_deal("2 3 4 5 6 7", BOTH) == (seated, [10, 20], seated)
    assert seats_after_deal("2 3 4 5 6 7", {"Bo": 20, "Ann": 10}) == (seated, [10, 20], seated)
    assert seats_after_deal("2 3 4 5", {"Bo": 20}) == (["Bo"], [20], seated)
    assert sitting_order({"Cy": 5, "Ann": 5, "Bo": 5}, {"Bo": 5, "Cy": 5}) == ["Cy", "Bo"]


@rule(task=3)
def test_the_cards_of_the_deal_come_out_of_the_shoe():
    assert cards_after_deal("2 3 4 5", ANN) == (cards("2 4"), cards("3 5"), "Ann")
    assert shoe_after_deal("2 3 4 5", ANN) == (52, True)
    assert shoe_after_deal("2 3 4 5 6 7 8", BOTH) == (53, True)
    assert shoe_after_deal("A 9 K 7", ANN) == (52, True)
    assert events_of_deal("2 3 4 5", ANN) == events("2 3 4")
    assert events_of_deal("A 9 K 7", ANN) == events("A 9 K 7 blackjack")


@rule(task=4, points=2)
def test_a_round_that_ends_at_the_deal_is_paid_once():
    assert balances_after_deal("A 9 K 7", ANN) == (115, 100)
    assert balances_after_deal("5 K 6 A", ANN) == (90, 100)
    assert balances_after_deal("A 9 K 7", {"Bo": 10}) == (100, 115)
    assert balances_after_deal("5 A K 6 K A", BOTH) == (90, 100)
    assert balances_after_deal("A 5 9 K 6 7", BOTH) == (90, 80)
    assert second_deal("A 9 K 7 2 3 4 5", ANN, {"Bo": 20}) == (115, 80, ["Bo"])
    assert dealt_under("A 9 K 7", {"blackjack_pays": (6, 5)}) == (112, None)
    assert dealt_under("5 K 6 A", {"peek": False}) == (90, "Ann")


@rule(task=5)
def test_every_bet_must_be_within_the_limits():
    assert bets_taken({"Ann": 1}) == (999, 20)
    assert bets_taken({"Ann": 1000}) == (0, 20)
    assert bets_taken({"Ann": 0}) == Raises("TableError")
    assert bets_taken({"Ann": 10, "Bo": 0}) == Raises("TableError")
    assert bets_taken({"Ann": -1}) == Raises("TableError")
    assert bets_taken({"Ann": 50, "Bo": 5}, FIVE_TO_FIFTY) == (950, 15)
    for bets in [{"Ann": 4}, {"Ann": 51}, {"Ann": 5, "Bo": 4}, {"Bo": 5, "Ann": 51}, {"Bo": 51}]:
        assert bets_taken(bets, FIVE_TO_FIFTY) == Raises("TableError")
    assert bets_taken({"Ann": 4}, {"min_bet": 5}) == Raises("TableError")


@rule(task=5)
def test_a_deal_needs_a_free_table_and_seated_players_with_chips():
    assert bets_taken({}) == Raises("TableError")
    assert unseated_bet({"Bo": 10}) == Raises("TableError")
    assert unseated_bet({"Ann": 10, "Bo": 10}) == Raises("TableError")
    assert second_deal("2 3 4 5 6 7 8 9", ANN, {"Bo": 20}) == Raises("TableError")
    assert second_deal("A 2 3 K 4 5 6 7 8 9", BOTH, ANN) == Raises("TableError")
    assert bets_taken({"Bo": 21}) == Raises("NotEnoughChipsError")
    assert bets_taken({"Ann": 2.5}) == Raises(ValueError)


@rule(task=5)
def test_a_refused_deal_changes_nothing():
    for bets in [{"Ann": 10, "Bo": 4}, {"Ann": 10, "Bo": 21}, {"Ann": 10, "Cy": 10}]:
        assert after_refused_deal(bets) == ([1000, 20], 58, True)
    assert after_refused_second_deal("2 3 4 5", {"Bo": 20}) == (True, ["Ann"], "Ann", 100)
    assert after_refused_second_deal("A 9 K 7", {"Bo": 101}) == (True, ["Ann"], None, 100)


@rule(task=6)
def test_a_move_changes_the_round_and_uses_up_its_cards():
    assert turn_after("10 9 6 K 2", ["hit"]) == ("Ann", [cards("10 6 2")])
    assert turn_after("10 9 6 K", ["stand"]) == (None, [cards("10 6")])
    assert turn_after("2 3 9 4 5 K", ["stand"], BOTH) == ("Bo", [cards("2 4"), cards("3 5")])
    assert shoe_after("10 9 6 K 2", ["hit"]) == (52, True)
    assert shoe_after("10 2 9 3 4 K", ["stand"]) == (52, True)
    assert shoe_after("8 9 8 K 2", ["split"]) == (52, True)
    assert events_after("10 9 6 K 2", ["hit"]) == events("2")
    assert events_after("10 9 6 K", ["stand"]) == events("K lose")


@rule(task=6, points=2)
def test_the_end_of_a_round_pays_each_result_to_its_player():
    assert balances_after("10 9 K 8", ["stand"]) == (110, 100)
    assert balances_after("10 9 6 K", ["stand"]) == (90, 100)
    assert balances_after("10 9 9 K", ["stand"]) == (100, 100)
    assert balances_after("10 9 6 K", ["surrender"]) == (95, 100)
    assert balances_after("10 9 K 8", ["stand"], {"Bo": 20}) == (100, 120)
    assert balances_after("A 10 9 K 6 K", ["stand"], BOTH) == (115, 80)


@rule(task=7)
def test_a_double_or_a_split_or_insurance_costs_more_chips():
    assert balances_after("10 9 6 K 2", ["hit"]) == (90, 100)
    assert balances_after("5 9 6 K 2", ["double"]) == (80, 100)
    assert balances_after("5 9 6 K 10", ["double"]) == (120, 100)
    assert balances_after("8 9 8 K 2", ["split"]) == (80, 100)
    assert balances_after("10 A 9 7", ["insure"]) == (85, 100)
    assert balances_after("10 A 9 7", ["insure"], {"Ann": 7}) == (90, 100)
    assert balances_after("10 A 9 7", ["decline"]) == (90, 100)
    assert balances_after("5 5 9 6 6 K 2", ["double"], BOTH) == (80, 80)
    assert balances_after("5 9 6 K 2", ["double"], {"Bo": 20}) == (100, 60)
    assert balances_after("5 5 9 6 6 K 2", ["stand", "double"], BOTH) == (90, 60)
    assert balances_after("A 5 9 A 6 K 2 3 4", ["split", "double"], BOTH) == (80, 60)
    assert with_a_ledger("5 9 6 K 10", "double") == (120, 20)
    assert evening("5 9 6 K 10", [(ANN, ["double"])], {"max_bet": 10}) == (120, 100, 52)


@rule(task=7)
def test_a_seat_with_several_results_is_paid_for_each():
    assert balances_after("A 10 A 9 K K", ["split"]) == (120, 100)
    assert balances_after("10 A 9 K", ["insure"]) == (100, 100)
    assert balances_after("A 10 9 A 6 K 9 9", ["split", "stand"], BOTH) == (120, 80)


@rule(task=8)
def test_the_legal_moves_are_those_that_the_player_can_pay_for():
    every_move = ("hit", "stand", "double", "split", "surrender")
    assert moves_after("8 9 8 K", [], ANN, {"Ann": 20}) == every_move
    assert moves_after("8 9 8 K", [], ANN, {"Ann": 19}) == ("hit", "stand", "surrender")
    assert moves_after("8 9 8 K", [], ANN, {"Ann": 10}) == ("hit", "stand", "surrender")
    assert moves_after("8 A 8 7", [], {"Ann": 7}, {"Ann": 10}) == ("insure", "decline")
    assert moves_after("8 A 8 7", [], {"Ann": 7}, {"Ann": 9}) == ("decline",)
    assert moves_after("8 8 9 8 8 K", ["stand"], BOTH, {"Ann": 10, "Bo": 40}) == every_move
    assert moves_after("8 9 8 K", [], {"Bo": 20}, {"Ann": 0, "Bo": 40}) == every_move
    assert moves_after("A 8 9 A 8 K 2 3", ["split"], BOTH, {"Ann": 100, "Bo": 39}) == (
        ("hit", "stand", "surrender")
    )
    assert moves_under({"surrender": "none", "max_hands": 1}) == ("hit", "stand", "double")
    assert moves_under({"max_bet": 10}) == every_move
    assert moves_after("8 9 8 K", ["stand"]) == ()
    assert moves_before_any_round() == ()


@rule(task=9)
def test_only_the_player_whose_turn_it_is_can_move():
    assert then_play("2 3 9 4 5 K 6", [], "Bo", "hit", BOTH) == Raises("TableError")
    assert then_play("2 3 9 4 5 K 6", ["stand"], "Ann", "hit", BOTH) == Raises("TableError")
    assert then_play("2 3 9 4 5 K 6", [], "Bo", "split", BOTH) == Raises("TableError")
    assert then_play("10 9 6 K 2", [], "Cy", "hit") == Raises("TableError")
    assert then_play("10 9 6 K 2", ["stand"], "Ann", "hit") == Raises("TableError")
    assert play_before_any_round() == Raises("TableError")


@rule(task=9)
def test_a_move_must_be_legal_and_paid_for():
    illegal, too_dear = Raises("IllegalMoveError"), Raises("NotEnoughChipsError")
    assert then_play("5 9 6 K 10", [], "Ann", "split") == illegal
    assert then_play("5 9 6 K 10", [], "Ann", "double", {"Ann": 1}, {"Ann": 1}) == too_dear
    assert then_play("8 9 8 K 2", [], "Ann", "split", ANN, {"Ann": 19}) == too_dear
    assert then_play("8 A 8 K", [], "Ann", "insure", ANN, {"Ann": 14}) == too_dear
    balances = {"Ann": 100, "Bo": 39}
    assert then_play("A 5 9 A 6 K 2 3 K", ["split"], "Bo", "double", BOTH, balances) == too_dear
    assert balances_after("5 9 6 K 10", ["double"], ANN, {"Ann": 20}) == (40, 0)
    assert balances_after("10 9 K 8", ["stand"], ANN, {"Ann": 10}) == (20, 0)


@rule(task=9)
def test_a_refused_move_changes_nothing():
    assert after_refused_move(100, "Bo", "double") == (90, 53, True)
    assert after_refused_move(100, "Ann", "split") == (90, 53, True)
    assert after_refused_move(15, "Ann", "double") == (5, 53, True)


@rule(task=9)
def test_an_illegal_move_is_illegal_whatever_it_would_cost():
    illegal = Raises("IllegalMoveError")
    assert then_play("5 9 6 K 10", [], "Ann", "split", ANN, {"Ann": 10}) == illegal


@rule(task=9)
def test_players_can_join_but_not_leave_during_a_round():
    assert then_leave("10 9 6 K", [], "Ann") == Raises("TableError")
    assert then_leave("10 9 6 K", [], "Bo") == Raises("TableError")
    assert then_leave("10 9 6 K", ["stand"], "Ann") == (["Bo"], ["Ann"])
    assert then_remove_broke("10 9 6 K", []) == Raises("TableError")
    assert then_remove_broke("10 9 6 K", [], {"Ann": 100}) == Raises("TableError")
    assert then_remove_broke("10 9 6 K", ["stand"], {"Ann": 100}) == ["Ann"]
    assert then_join("2 3 9 4 5 K", ["stand"], BOTH) == (["Ann", "Bo", "Cy"], ["Ann", "Bo"])


@rule(task=9, points=3)
def test_the_chips_end_up_as_they_do_on_the_reference_engine():
    rounds = [(ANN, ["stand"]), ({"Bo": 5}, ["hit"])]
    assert evening("10 9 K 8 10 9 6 8 K", rounds) == (110, 95, 52)
    assert evening.agrees_with(whole_rounds())


@rule(task=10)
def test_a_shuffle_is_due_at_the_cut_card():
    assert shuffle_due(75, 52, 1) == (False, 52)
    assert shuffle_due(75, 14, 1) == (False, 14)
    assert shuffle_due(75, 13, 1) == (True, 13)
    assert shuffle_due(50, 27, 1) == (False, 27)
    assert shuffle_due(50, 26, 1) == (True, 26)


@rule(task=10)
def test_a_shuffle_is_due_with_fewer_than_six_cards_a_hand():
    for seats, enough in [(1, 12), (2, 18), (4, 30), (7, 48)]:
        assert shuffle_due(100, enough, seats) == (False, enough)
        assert shuffle_due(100, enough - 1, seats) == (True, enough - 1)


@rule(task=10, points=2)
def test_the_deal_shuffles_first_exactly_when_a_shuffle_is_due():
    assert left_after_deal(75, 40, ANN) == 36
    assert left_after_deal(75, 13, ANN) == 48
    assert left_after_deal(75, 14, ANN) == 10
    assert left_after_deal(75, 17, BOTH) == 46
    assert left_after_deal(75, 18, BOTH) == 12
    assert left_after_deal(100, 0, ANN) == 48


@rule(task=10)
def test_nothing_else_shuffles_the_shoe():
    assert left_after_moves("2 9 3 K 4", ["hit"]) == 10
    assert left_after_moves("2 9 3 K 4", ["hit", "stand"]) == 10
    assert left_after_moves("A 9 K 7", []) == 10
    assert left_after_refusal(75, 13, {"Ann": 0}) == 13
    assert left_after_refusal(75, 13, {"Ann": 101}) == 13


@rule(task=11)
def test_a_round_that_runs_out_of_cards_is_called_off():
    assert called_off("5 9 6 K 2 3", [], "hit") == ((), True, 52)
    assert called_off("10 9 6 2 2 3", [], "stand") == ((), True, 52)
    assert called_off("2 9 3 K 4 5", ["hit"], "hit") == ((), True, 52)
    assert called_off("5 9 6 K", [], "split") == Raises("IllegalMoveError")
    assert called_off("5 9 6 K", [], "double", {"Ann": 100}) == Raises("NotEnoughChipsError")


@rule(task=11, points=2)
def test_calling_off_gives_back_every_chip_and_no_more():
    assert given_back("5 9 6 K", [], "hit") == (100, 100)
    assert given_back("5 9 6 K", [], "double") == (100, 100)
    assert given_back("8 9 8 K", [], "split") == (100, 100)
    assert given_back("5 9 6 K", [], "hit", {"Bo": 20}) == (100, 100)
    assert given_back("8 9 8 K 2", ["split"], "hit") == (100, 100)
    assert given_back("5 5 9 6 6 K 2", ["double"], "hit", BOTH) == (100, 100)
    assert given_back("K 5 9 6 6 K K", ["hit"], "hit", BOTH) == (100, 100)
    assert given_back("K 5 9 6 6 K", ["surrender"], "hit", BOTH) == (100, 100)
    assert given_back("8 5 9 8 6 K 2", ["split"], "hit", BOTH) == (100, 100)
    assert given_back("A 5 9 A 6 K 2 2", ["split"], "hit", BOTH) == (100, 100)
    assert given_back("5 A 6 7", ["insure"], "hit", {"Bo": 20}) == (100, 100)
    assert given_back("5 5 A 6 6 7", ["decline", "insure"], "hit", BOTH) == (100, 100)
    assert given_back("5 5 A 6 6 7", ["insure", "insure"], "hit", BOTH) == (100, 100)


# The table that a rule above sweeps. The reference engine gives the answers.


@cache
def whole_rounds():
    table = []
    for settings, rules in [
        ({}, Rules()),
        ({"rake_percent": 20}, Rules(rake="20%")),
        ({"peek": False}, Rules(peek=False)),
    ]:
        for shoe, bets, moves, states in played_rounds(
            rules, 12, seats=(2,), bets=(5, 10), pack="A A 3 6 8 8 K Q"
        ):
            rounds = [({"Ann": bets[0], "Bo": bets[1]}, moves)]
            expected = (100 + states[-1].net_for(0), 100 + states[-1].net_for(1), 53)
            table.append(((shoe, rounds, settings), expected))
    return sorted(table, key=lambda row: len(row[0][0].split()))
