"""The rules of kata 12. A shoe is written top card first: each seat, up card, each seat, hole."""

from functools import cache
from itertools import combinations, product

from katas.suite import Raises, rule, script
from katas.suite.cards import cards, events
from katas.suite.rounds import played_rounds
from reference_engine import Rules, hand_value, legality, parse_hand, seats

SPLIT, GAVE_UP = {"from_split": True}, {"surrendered": True}
EARLY, NO_PEEK = {"surrender": "early"}, {"peek": False}
USUAL = {
    "hits_soft_17": False,
    "blackjack_pays": (3, 2),
    "rake_percent": 0,
    "double_on": "any",
    "double_after_split": True,
    "split_by": "value",
    "max_hands": 4,
    "resplit_aces": False,
    "hit_split_aces": False,
    "surrender": "late",
    "surrender_after_split": False,
    "peek": True,
    "insurance": True,
    "min_bet": 1,
    "max_bet": None,
}

ONE_HAND = """
    from cards import read_cards
    from round_engine import Hand, Round
    from player_options import Rules, {0}
    hand = Hand(0, 10, tuple(read_cards($cards)), from_split={1})
    rules = Rules(**$rules)
    {0}(rules, Round((hand,), (), (), ()))
"""
splits = script(ONE_HAND.format("can_split", False), rules={})
resplits = script(ONE_HAND.format("can_split", True), rules={})
first_moves = script(ONE_HAND.format("legal_moves", False), rules={})
moves_after_split = script(ONE_HAND.format("legal_moves", True), rules={})
splits_among = script("""
    from cards import read_cards
    from round_engine import Hand, Round
    def pairs_of_eights(seats, turn):
        pair = tuple(read_cards("8 8"))
        hands = [Hand(s, 10, pair, done=i < turn, from_split=seats.count(s) > 1)
            for i, s in enumerate(seats)]
        return Round(tuple(hands), (), (), (), turn=turn)
    from player_options import Rules, can_split
    # One hand for each seat in the list. A seat that is there twice has split.
    state = pairs_of_eights(seats=$seats, turn=$turn)
    can_split(Rules(max_hands=$max_hands), state)
""")
usual = script("""
    from player_options import Rules
    getattr(Rules(), $setting)
""")
rules_are_frozen = script("""
    from player_options import Rules
    len({Rules(), Rules()})  # Only a frozen Rules can go in a set.
""")
after_splitting = script("""
    from cards import read_cards
    from round_engine import Round, lay_out
    from player_options import split
    state = lay_out($bets, read_cards($shoe))
    state = split(Round(state.hands, state.dealer, state.shoe, state.shown, $turn))
    [(h.seat, h.bet, h.cards, h.from_split) for h in state.hands]
""")
second_split = script("""
    from cards import read_cards
    from round_engine import Round, lay_out, play
    from player_options import split
    state = split(lay_out([5, 25], read_cards("8S 2 9 8H 3 7 8D")))
    state = Round(state.hands, state.dealer, state.shoe, state.shown, turn=1)
    state = split(play(state, "hit"))
    [(hand.seat, hand.cards) for hand in state.hands]
""")
rest_after_splitting = script("""
    from dataclasses import replace
    from cards import read_cards
    from round_engine import lay_out
    from player_options import split
    state = lay_out([10, 10], read_cards("2 8 A 3 8 7 5 6"))
    state = replace(state, turn=1, insurance=((1, 5),))
    after = split(state)
    only_hands_changed = replace(after, hands=state.hands) == state
    only_hands_changed, [hand.done for hand in after.hands]
""")
moves_beside_a_split = script("""
    from cards import read_cards
    from round_engine import Hand, Round
    from player_options import Rules, legal_moves
    half = Hand(0, 10, tuple(read_cards("A 5")), done=True, from_split=True)
    whole = Hand(1, 10, tuple(read_cards("A A")))
    state = Round((half, half, whole), (), (), (), turn=2)
    legal_moves(Rules(double_after_split=False), state)
""")
moves_at_turn = script("""
    from cards import read_cards
    from round_engine import Round, lay_out
    from player_options import Rules, legal_moves
    state = lay_out([10, 10], read_cards("10 8 9 6 8 7"))
    state = Round(state.hands, state.dealer, state.shoe, state.shown, turn=$turn)
    legal_moves(Rules(), state)
""")

settled = script(
    """
    from cards import read_cards
    from round_engine import Hand
    from player_options import Rules, settle_hand
    hand = Hand(2, $bet, tuple(read_cards($cards)), **$marks)
    rules = Rules(**$rules)
    result = settle_hand(rules, hand, tuple(read_cards($dealer)))
    result.seat, result.outcome, result.stake, result.paid
""",
    marks={},
    rules={},
)
insurance_settled = script(
    """
    from cards import read_cards
    from player_options import Rules, settle_insurance
    rules = Rules(**$rules)
    result = settle_insurance(rules, 2, $stake, tuple(read_cards($dealer)))
    result.seat, result.outcome, result.stake, result.paid
""",
    rules={},
)

asked = script(
    """
    from cards import read_cards
    from round_engine import lay_out
    from player_options import Rules, questions
    rules = Rules(**$rules)
    questions(rules, lay_out($bets, read_cards($shoe)))
""",
    rules={},
    bets=[10],
)
answers = script("""
    from cards import read_cards
    from round_engine import Round, lay_out
    from player_options import Rules, legal_moves
    new = lay_out($bets, read_cards("8 8 A 8 8 7"))
    waiting = $questions
    state = Round(new.hands, new.dealer, (), new.shown, turn=1, questions=waiting)
    legal_moves(Rules(surrender="early"), state)
""")
CHOICE = """
    from dataclasses import replace
    from cards import read_cards
    from round_engine import lay_out
    from player_options import choose_option
    state = lay_out([10, $bet, 20], read_cards("8 8 8 A 8 8 8 7 5"))
    state = replace(state, turn=1, insurance=((0, 5),), questions=$questions)
"""
after_choosing = script(
    CHOICE + "    state = choose_option(state, $move)\n    state.questions, state.insurance", bet=30
)
hands_after_choosing = script(
    CHOICE
    + "    state = choose_option(state, $move)\n"
    + "    [(hand.bet, hand.surrendered, hand.done) for hand in state.hands]",
    bet=30,
)
kept_by_choosing = script(
    CHOICE
    + "    after = choose_option(state, $move)\n"
    + "    (after.hands == state.hands, after.turn, after.dealer == state.dealer, "
    + "after.shoe == state.shoe, after.shown == state.shown, after.results)",
    bet=30,
)

played_on = script("""
    from cards import read_cards
    from round_engine import Round, lay_out
    from player_options import Rules, play_on
    new = lay_out([10, 10], read_cards($shoe))
    waiting = $questions
    state = Round(new.hands, new.dealer, new.shoe, new.shown, questions=waiting)
    state = play_on(Rules(), state)
    state.turn, state.net
""")
ROUND = """
    from cards import read_cards
    from player_options import Rules, apply, deal
    rules = Rules(**$rules)
    state, events = deal(rules, $bets, read_cards($shoe))
    for move in $moves:
        state, events = apply(rules, state, move)
"""
net = script(ROUND + "    state.turn, state.net", rules={}, bets=[10])
hands = script(ROUND + "    [hand.cards for hand in state.hands], state.turn", rules={}, bets=[10])
last_events = script(
    ROUND + "    events",
    rules={},
    bets=[10],
)
ending = script(
    ROUND + "    state.dealer, [(r.seat, r.stake, r.paid) for r in state.results]",
    rules={},
    bets=[10],
)


@rule(task=1)
def test_a_table_has_the_usual_rules_unless_it_says_otherwise():
    assert usual.agrees_with([((setting,), value) for setting, value in USUAL.items()])
    assert rules_are_frozen() == 1


@rule(task=1, points=2)
def test_a_split_puts_two_hands_of_one_card_in_place_of_the_pair():
    assert after_splitting([10], "K 9 Q 7 2 3", 0) == [
        (0, 10, cards("K"), True),
        (0, 10, cards("Q"), True),
    ]
    first, second = (
        [(0, 5, cards("K"), True), (0, 5, cards("Q"), True)],
        [(1, 25, cards("8 8"), False)],
    )
    assert after_splitting([5, 25], "K 8 9 Q 8 7 2 3", 0) == first + second
    first, second = [(0, 5, cards("K Q"), False)], [(1, 25, cards("8"), True)] * 2
    assert after_splitting([5, 25], "K 8 9 Q 8 7 2 3", 1) == first + second
    assert second_split() == [
        (0, cards("8S")),
        (0, cards("8H")),
        (0, cards("8D")),
        (1, cards("2 3")),
    ]
    assert rest_after_splitting() == (True, [False, False, False])


@rule(task=2)
def test_only_two_cards_of_one_value_can_be_split():
    assert splits("10 J") == True
    assert splits("8 8") == True
    assert splits("8 9") == False
    assert splits("8S 8H") == True
    assert splits("K Q") == True
    assert splits("A K") == False
    assert splits("4 4 4") == False
    assert splits("2 2 5") == False
    assert resplits("8") == False


@rule(task=2)
def test_some_tables_split_only_cards_of_one_rank():
    assert splits("K Q", {"split_by": "rank"}) == False
    assert splits("K K", {"split_by": "rank"}) == True
    assert splits("KS KH", {"split_by": "rank"}) == True
    assert splits.agrees_with(pairs())


@rule(task=2)
def test_each_seat_has_a_limit_on_its_hands():
    assert splits_among([0], 0, 1) == False
    assert splits_among([0], 0, 2) == True
    assert splits_among([0, 0], 1, 2) == False
    assert splits_among([0, 0, 0], 0, 4) == True
    assert splits_among([0, 0, 0, 0], 0, 4) == False
    assert splits_among([0, 0, 0, 0], 3, 5) == True
    assert splits_among([0, 1], 0, 2) == True
    assert splits_among([0, 0, 1], 2, 2) == True
    assert splits_among([0, 1, 1], 2, 2) == False


@rule(task=2)
def test_aces_are_split_again_only_if_the_table_allows_it():
    assert splits("A A") == True
    assert resplits("8 8") == True
    assert resplits("A A") == False
    assert resplits("A A", {"resplit_aces": True}) == True
    assert resplits("A 5", {"resplit_aces": True}) == False
    assert resplits("A A", {"resplit_aces": True, "max_hands": 1}) == False
    assert resplits("A A", {"hit_split_aces": True}) == False


@rule(task=3)
def test_only_two_cards_can_be_doubled_or_surrendered():
    assert first_moves("10 6") == ("hit", "stand", "double", "surrender")
    assert first_moves("8 8") == ("hit", "stand", "double", "split", "surrender")
    assert first_moves("2 4 5") == ("hit", "stand")
    assert first_moves("2 2 2 2") == ("hit", "stand")
    assert moves_at_turn(0) == ("hit", "stand", "double", "surrender")
    assert moves_at_turn(1) == ("hit", "stand", "double", "split", "surrender")
    assert moves_at_turn(None) == ()


@rule(task=3)
def test_the_table_says_what_can_be_doubled_or_surrendered():
    assert first_moves("4 5", {"double_on": "9-11"}) == ("hit", "stand", "double", "surrender")
    assert first_moves("4 5", {"double_on": "10-11"}) == ("hit", "stand", "surrender")
    assert first_moves("A 8", {"double_on": "9-11"}) == ("hit", "stand", "surrender")
    assert first_moves("10 6", {"surrender": "none"}) == ("hit", "stand", "double")
    assert first_moves("10 6", EARLY) == ("hit", "stand", "double", "surrender")
    assert first_moves.agrees_with(moves_for_every_total())


@rule(task=4)
def test_the_table_says_what_is_allowed_after_a_split():
    assert moves_after_split("8 3") == ("hit", "stand", "double")
    assert moves_after_split("8 3", {"double_after_split": False}) == ("hit", "stand")
    every_move = ("hit", "stand", "double", "surrender")
    assert moves_after_split("8 3", {"surrender_after_split": True}) == every_move
    assert first_moves("8 3", {"double_after_split": False}) == every_move
    assert moves_beside_a_split() == ("hit", "stand", "double", "split", "surrender")


@rule(task=4)
def test_a_split_ace_gets_one_card_unless_the_table_allows_more():
    assert moves_after_split("A 5") == ("stand",)
    assert moves_after_split("A 5", {"hit_split_aces": True}) == ("hit", "stand", "double")
    assert moves_after_split("A 5", {"surrender_after_split": True}) == ("stand",)
    assert moves_after_split("A A", {"resplit_aces": True}) == ("stand", "split")
    assert moves_after_split("5 A") == ("hit", "stand", "double")
    assert first_moves("A 5") == ("hit", "stand", "double", "surrender")


@rule(task=4, points=2)
def test_the_settings_work_together_as_on_the_reference_engine():
    assert first_moves.agrees_with(moves_under_two_settings(False, "K Q", "A A", "2 4 5"))
    assert moves_after_split.agrees_with(moves_under_two_settings(True, "8 3", "A A", "A 2 3"))


@rule(task=5)
def test_an_ordinary_hand_is_judged_with_the_rake():
    assert settled(10, "K 9", "K 8") == (2, "win", 10, 20)
    assert settled(10, "K 8", "K 9") == (2, "lose", 10, 0)
    assert settled(100, "K 9", "K 8", {}, {"rake_percent": 5}) == (2, "win", 100, 195)
    assert settled(100, "K 8", "K 8", {}, {"rake_percent": 5}) == (2, "push", 100, 100)


@rule(task=5)
def test_a_surrendered_hand_gets_half_its_bet_back():
    assert settled(10, "K 6", "K 9", GAVE_UP) == (2, "surrender", 10, 5)
    assert settled(7, "K 6", "K 9", GAVE_UP) == (2, "surrender", 7, 3)
    assert settled(10, "K 6", "K 6 9", GAVE_UP) == (2, "surrender", 10, 5)
    assert settled(10, "K 6", "7 7 7", GAVE_UP) == (2, "surrender", 10, 5)
    assert settled(100, "K 6", "K 9", GAVE_UP, {"rake_percent": 10}) == (2, "surrender", 100, 50)
    half = 10**17 + 1  # Too many digits for a float.
    assert settled(2 * half, "K 6", "K 9", GAVE_UP) == (2, "surrender", 2 * half, half)


@rule(task=5)
def test_only_an_early_surrender_escapes_a_blackjack():
    assert settled(10, "K 6", "A K", GAVE_UP) == (2, "lose", 10, 0)
    assert settled(10, "K 6", "A K", GAVE_UP, EARLY) == (2, "surrender", 10, 5)
    assert settled(10, "K 6", "A K", GAVE_UP | SPLIT, EARLY) == (2, "lose", 10, 0)
    assert settled(10, "K 6", "K 9", GAVE_UP | SPLIT) == (2, "surrender", 10, 5)


@rule(task=6, points=2)
def test_21_after_a_split_is_an_ordinary_21():
    assert settled(10, "A K", "K 9", SPLIT) == (2, "win", 10, 20)
    assert settled(10, "K A", "K 6 6", SPLIT) == (2, "dealer_bust", 10, 20)
    assert settled(10, "A K", "7 7 7", SPLIT) == (2, "push", 10, 10)
    assert settled(10, "A K", "A K", SPLIT) == (2, "lose", 10, 0)
    assert settled(10, "A 9", "K Q", SPLIT) == (2, "push", 10, 10)
    assert settled(100, "A K", "K 9", SPLIT, {"rake_percent": 5}) == (2, "win", 100, 195)


@rule(task=7, points=2)
def test_a_blackjack_wins_at_the_odds_of_the_table():
    for bet, odds, paid in [(10, (3, 2), 25), (10, (6, 5), 22), (9, (6, 5), 19), (45, (7, 5), 108)]:
        rules = {"blackjack_pays": odds}
        assert settled(bet, "A K", "K 9", {}, rules) == (2, "blackjack", bet, paid)
    for odds, paid in [((1, 1), 20), ((3, 3), 20), ((4, 2), 30)]:
        assert settled(10, "A K", "K 9", {}, {"blackjack_pays": odds}) == (2, "blackjack", 10, paid)
    rules = {"blackjack_pays": (6, 5), "rake_percent": 5}
    assert settled(100, "A K", "K 9", {}, rules) == (2, "blackjack", 100, 214)
    assert settled.agrees_with(settlements())


@rule(task=8)
def test_insurance_wins_2_to_1_against_a_blackjack():
    assert insurance_settled(5, "A K") == (2, "insurance", 5, 15)
    assert insurance_settled(5, "A 9") == (2, "insurance", 5, 0)
    assert insurance_settled(5, "A 5 5") == (2, "insurance", 5, 0)
    assert insurance_settled(5, "K A") == (2, "insurance", 5, 15)
    assert insurance_settled(1, "A 10", {"blackjack_pays": (6, 5)}) == (2, "insurance", 1, 3)
    assert insurance_settled(50, "A K", {"rake_percent": 5}) == (2, "insurance", 50, 145)
    assert insurance_settled(17, "A K", {"rake_percent": 5}) == (2, "insurance", 17, 50)
    assert insurance_settled(50, "A K", {"rake_percent": 29}) == (2, "insurance", 50, 121)


@rule(task=9)
def test_insurance_is_offered_against_an_ace():
    assert asked("10 A 6 7") == (("insurance", 0),)
    assert asked("10 A 6 K") == (("insurance", 0),)
    assert asked("10 9 6 7") == ()
    assert asked("10 K 6 A") == ()
    assert asked("10 A 6 7", {"insurance": False}) == ()
    assert asked("10 A 6 7", NO_PEEK) == (("insurance", 0),)
    assert asked("10 A 6 7", {}, [1]) == (("insurance", 0),)


@rule(task=9)
def test_early_surrender_is_offered_before_the_peek():
    assert asked("10 K 6 7", EARLY) == (("early_surrender", 0),)
    assert asked("10 10 6 7", EARLY) == (("early_surrender", 0),)
    assert asked("10 9 6 A", EARLY) == ()
    assert asked("10 A 6 7", EARLY) == (("early_surrender", 0), ("insurance", 0))
    assert asked("10 A 6 7", EARLY | {"insurance": False}) == (("early_surrender", 0),)
    assert asked("10 K 6 7", EARLY | NO_PEEK) == ()
    assert asked("10 A 6 7", EARLY | NO_PEEK) == (("insurance", 0),)
    assert asked("10 K 6 7", {"surrender": "none"}) == ()


@rule(task=9)
def test_each_question_goes_round_every_seat_without_a_natural():
    assert asked("A A K 7") == ()
    assert asked("A K K 7", EARLY) == ()
    assert asked("8 A 8 A 8 K 8 7", {}, [10, 10, 10]) == (("insurance", 0), ("insurance", 2))
    early = (("early_surrender", 0), ("early_surrender", 1))
    assert asked("8 8 A 8 8 7", EARLY, [10, 10]) == (*early, ("insurance", 0), ("insurance", 1))


@rule(task=10)
def test_a_waiting_question_allows_only_its_answers():
    assert answers([10, 10], (("insurance", 1),)) == ("insure", "decline")
    assert answers([1, 2], (("insurance", 1),)) == ("insure", "decline")
    assert answers([10, 1], (("insurance", 1),)) == ("decline",)
    assert answers([10, 1], (("early_surrender", 1),)) == ("surrender", "decline")
    both = (("early_surrender", 1), ("insurance", 0))
    assert answers([10, 10], both) == ("surrender", "decline")


@rule(task=11)
def test_insuring_or_declining_answers_one_question():
    mine, last = ("insurance", 1), ("insurance", 2)
    assert after_choosing((mine, last), "decline") == ((last,), ((0, 5),))
    assert after_choosing((("early_surrender", 1), mine), "decline") == ((mine,), ((0, 5),))
    assert after_choosing((mine, last), "insure") == ((last,), ((0, 5), (1, 15)))
    assert after_choosing((mine,), "insure", 7) == ((), ((0, 5), (1, 3)))
    assert kept_by_choosing((mine, last), "decline") == (True, 1, True, True, True, ())
    assert kept_by_choosing((mine, last), "insure") == (True, 1, True, True, True, ())


@rule(task=11)
def test_a_surrender_ends_the_hand_and_its_questions():
    after = [(10, False, False), (30, True, True), (20, False, False)]
    assert hands_after_choosing((), "surrender") == after
    assert kept_by_choosing((), "surrender") == (False, 1, True, True, True, ())
    assert after_choosing((), "surrender") == ((), ((0, 5),))
    waiting = (("early_surrender", 1), ("insurance", 0), ("insurance", 1))
    assert hands_after_choosing(waiting, "surrender") == after
    assert after_choosing(waiting, "surrender") == ((("insurance", 0),), ((0, 5),))
    waiting = (("early_surrender", 1), ("early_surrender", 2))
    assert after_choosing(waiting, "surrender") == (waiting[1:], ((0, 5),))


@rule(task=12)
def test_questions_come_first_and_then_the_peek():
    assert played_on("8 8 A 8 8 7", ()) == (0, 0)
    assert played_on("8 8 A 8 8 7", (("insurance", 1),)) == (1, 0)
    assert played_on("8 8 A 8 8 K", (("early_surrender", 1), ("insurance", 0))) == (1, 0)
    assert played_on("8 8 A 8 8 K", ()) == (None, -20)
    assert net("5 K 6 A", []) == (None, -10)


@rule(task=13)
def test_each_move_does_what_it_says():
    assert net("A 9 K 7", []) == (None, 15)
    assert hands("10 9 6 K 2", ["hit"]) == ([cards("10 6 2")], 0)
    assert hands("10 K 6 9 2", ["surrender"]) == ([cards("10 6")], None)
    assert net("10 K 6 9 2", ["surrender"]) == (None, -5)
    assert net("5 9 6 8 9", ["double"]) == (None, 20)
    assert net("10 10 K 6 6 9", ["surrender"], {}, [10, 10]) == (1, 0)
    assert net("10 A 9 K", ["insure"]) == (None, 0)
    assert net("10 A 9 K", ["decline"]) == (None, -10)
    assert net("10 A 9 7", ["insure"]) == (0, 0)
    assert net("10 A 9 7", ["insure", "stand"]) == (None, 5)
    assert net("10 A 6 7", ["insure", "surrender"]) == (None, -10)
    assert net("8 8 A 8 8 7", ["insure", "decline"], {}, [10, 10]) == (0, 0)


@rule(task=13)
def test_an_illegal_move_is_refused():
    assert net("10 9 6 K 2 3", ["split"]) == Raises("IllegalMoveError")
    assert net("10 9 6 K 2 3", ["insure"]) == Raises("IllegalMoveError")
    assert net("10 9 6 K 2 3", ["hit", "surrender"]) == Raises("IllegalMoveError")
    assert net("10 9 6 K 2 3", ["fold"]) == Raises("IllegalMoveError")
    assert net("10 A 6 7 2 3", ["hit"]) == Raises("IllegalMoveError")
    assert net("10 9 6 K 2 3", ["stand", "hit"]) == Raises("IllegalMoveError")


@rule(task=14, points=2)
def test_a_split_hand_gets_its_second_card_when_its_turn_comes():
    assert hands("8 9 8 K 2 3 4", ["split"]) == ([cards("8 2"), cards("8")], 0)
    assert hands("8 9 8 K 2 3 4", ["split", "hit", "stand"]) == ([cards("8 2 3"), cards("8 4")], 1)
    assert hands("K 9 Q K A 5", ["split"]) == ([cards("K A"), cards("Q 5")], 1)
    assert hands("A 9 A K 5 6", ["split"]) == ([cards("A 5"), cards("A 6")], None)
    assert hands("A 9 A K 5 A", ["split"], {"resplit_aces": True}) == (
        [cards("A 5"), cards("A A")],
        1,
    )
    assert hands("8 9 8 K 8 2", ["split", "split"]) == ([cards("8 2"), cards("8"), cards("8")], 0)
    assert net("A 10 A 9 K K", ["split"]) == (None, 20)
    assert net("A 10 9 A 6 K 2 3", ["split", "surrender"], {}, [10, 20]) == (None, -30)


@rule(task=14)
def test_the_events_are_what_this_call_showed_and_then_the_results():
    assert last_events("8 9 8 K 2", ["split"]) == events("2")
    assert last_events("10 9 6 K 2", ["hit"]) == events("2")
    assert last_events("2 9 3 K 2", ["hit"]) == events("2")
    assert last_events("A 9 A K 5 9", ["split"]) == events("5 9 K lose win")
    assert last_events("10 A 9 7", ["insure"]) == ()
    assert last_events("10 A 9 K", ["insure"]) == events("K lose insurance")
    assert last_events("10 9 6 K", ["stand"]) == events("K lose")


@rule(task=14, points=3)
def test_every_setting_changes_how_some_round_ends():
    illegal = Raises("IllegalMoveError")
    for setting, shoe, moves, usually, with_it in [
        ({"hits_soft_17": True}, "10 6 8 A 3", "stand", 10, -10),
        ({"blackjack_pays": (6, 5)}, "A 9 K 7", "", 15, 12),
        ({"rake_percent": 10}, "10 9 K 8", "stand", 10, 9),
        ({"double_on": "9-11"}, "5 9 3 8 K", "double", 20, illegal),
        ({"double_on": "10-11"}, "5 9 4 8 K", "double", 20, illegal),
        ({"double_after_split": False}, "9 9 9 8 2 K K", "split double stand", 30, illegal),
        ({"split_by": "rank"}, "K 9 Q 8 A A", "split", 20, illegal),
        ({"max_hands": 2}, "K 9 K 8 K A A A", "split split", 30, illegal),
        ({"resplit_aces": True}, "A 9 A 8 A K K K", "split split", illegal, 30),
        ({"hit_split_aces": True}, "A 9 A 8 5 5 K", "split hit", illegal, 20),
        ({"surrender": "none"}, "10 K 6 9", "surrender", -5, illegal),
        (EARLY, "10 K 6 A", "surrender", illegal, -5),
        ({"surrender_after_split": True}, "K 9 K 8 6 A", "split surrender", illegal, 5),
        (NO_PEEK, "5 K 6 A 9", "double", illegal, -20),
        ({"insurance": False}, "10 A 9 K", "insure", 0, illegal),
    ]:
        for rules, end in [({}, usually), (setting, with_it)]:
            assert net(shoe, moves.split(), rules) == (end if end is illegal else (None, end))


@rule(task=14, points=3)
def test_whole_rounds_end_as_they_do_on_the_reference_engine():
    assert ending.agrees_with(whole_rounds())


# The tables that the rules above sweep. The reference engine gives the answers.


def reference_rules(settings):
    """The reference engine spells two of the settings differently."""
    settings = dict(settings)
    odds, rake = settings.pop("blackjack_pays", (3, 2)), settings.pop("rake_percent", 0)
    return Rules(blackjack_pays=f"{odds[0]}:{odds[1]}", rake=f"{rake}%", **settings)


@cache
def reference_hand(text, bet=10, **marks):
    text = tuple(parse_hand(text))
    return seats.Hand(2, 0, bet, text, *hand_value(text), **marks)


def reference_moves(rules, hand):
    return tuple(move.value for move in legality.legal_moves(rules, hand, [hand], None))


@cache
def pairs():
    table = []
    for split_by in ["value", "rank"]:
        rules = Rules(split_by=split_by)
        for first, second in product(["A", "2", "9", "10", "J", "K"], repeat=2):
            text = f"{first}S {second}H"
            allowed = "split" in reference_moves(rules, reference_hand(text))
            table.append(((text, {"split_by": split_by}), allowed))
    return table


@cache
def moves_for_every_total():
    every_total = [f"2 {n}" for n in range(2, 10)] + [f"K {n}" for n in range(2, 11)] + ["A 9"]
    table = []
    for double_on in ["any", "9-11", "10-11"]:
        rules = Rules(double_on=double_on)
        for text in every_total:
            moves = reference_moves(rules, reference_hand(text))
            table.append(((text, {"double_on": double_on}), moves))
    return table


@cache
def two_settings():
    unusual = [
        ("double_on", "10-11"),
        ("double_after_split", False),
        ("split_by", "rank"),
        ("max_hands", 1),
        ("resplit_aces", True),
        ("hit_split_aces", True),
        ("surrender", "none"),
        ("surrender_after_split", True),
    ]
    return [(dict(two), Rules(**dict(two))) for two in combinations(unusual, 2)]


@cache
def moves_under_two_settings(from_split, *held):
    return [
        ((text, settings), reference_moves(rules, reference_hand(text, from_split=from_split)))
        for text in held
        for settings, rules in two_settings()
    ]


@cache
def settlements():
    held = [("A K", {}), ("K 9", {}), ("7 7 7", {}), ("A K", SPLIT), ("8 8 8", SPLIT)]
    table = []
    for bet, settings in [
        (5, {"rake_percent": 20}),
        (33, {"blackjack_pays": (6, 5), "rake_percent": 5}),
        (50, {"blackjack_pays": (2, 1), "rake_percent": 29}),
    ]:
        rules = reference_rules(settings)
        for (text, marks), dealer in product(held, ["K 9", "A K", "7 7 7", "K 6 9"]):
            hand = reference_hand(text, bet, **marks)
            result = seats.settle_hand(rules, hand, reference_hand(dealer).cards)
            expected = (2, result.outcome.value, bet, result.payout)
            table.append(((bet, text, dealer, marks, settings), expected))
    return table


@cache
def whole_rounds():
    table = []
    for settings, pack in [
        ({}, "A A 3 6 8 8 K Q"),
        (EARLY | {"surrender_after_split": True}, "A A 8 8 K Q"),
        (NO_PEEK | {"hits_soft_17": True}, "A A 6 6 K"),
        (NO_PEEK | EARLY | {"rake_percent": 20}, "A A 8 K Q"),
        ({"resplit_aces": True, "max_hands": 3}, "A A A 7 K"),
    ]:
        rules = reference_rules(settings)
        for shoe, bets, moves, states in played_rounds(
            rules, 10, seats=(1, 2), bets=(5, 10), pack=pack
        ):
            end = states[-1]
            results = [(r.seat, r.hand.bet, r.payout) for r in end.results]
            results += [(r.seat, r.stake, r.payout) for r in end.insurance_results]
            table.append(((shoe, moves, settings, bets), (cards(end.dealer), results)))
    return sorted(table, key=lambda row: len(row[0][0].split()))
