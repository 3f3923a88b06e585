"""The rules of kata 10. A shoe is written top card first: each seat, up card, each seat, hole."""

from functools import cache

from katas.suite import Raises, rule, script
from katas.suite.cards import card, cards, events
from katas.suite.rounds import played_rounds
from reference_engine import Rules, dealer, parse_hand

opening_cards = script("""
    from cards import read_cards
    from round_engine import lay_out
    state = lay_out($bets, read_cards($shoe))
    [hand.cards for hand in state.hands], state.dealer, state.shoe
""")
opening_bets = script("""
    from cards import read_cards
    from round_engine import lay_out
    state = lay_out($bets, read_cards($shoe))
    [(h.seat, h.bet, h.done) for h in state.hands], state.turn, state.results
""")
opening_shown = script("""
    from cards import read_cards
    from round_engine import lay_out
    state = lay_out($bets, read_cards($shoe))
    [(shown.seat, shown.card) for shown in state.shown]
""")
opening_is_frozen = script("""
    from cards import read_cards
    from round_engine import lay_out
    shoe = read_cards($shoe)
    state = lay_out([10], shoe)
    isinstance(state.hands, tuple), isinstance(state.shown, tuple), len(shoe)
""")
opening_defaults = script("""
    from cards import read_cards
    from round_engine import lay_out
    state = lay_out([10], read_cards("2 3 4 5"))
    hand = state.hands[0]
    hand.from_split, hand.surrendered, state.questions, state.insurance
""")
is_frozen = script("""
    from cards import read_cards
    from round_engine import Result, lay_out
    state = lay_out([10], read_cards("2 3 4 5"))
    # Only a value that is frozen all the way down can go in a set.
    len({state, Result(0, "win", 10, 20)})
""")
are_dataclasses = script("""
    from dataclasses import is_dataclass
    from round_engine import Hand, Result, Round
    # Later katas copy these with `replace`, which works only on a dataclass.
    is_dataclass(Hand), is_dataclass(Result), is_dataclass(Round)
""")

after_playing = script("""
    from cards import read_cards
    from round_engine import lay_out, play
    state = play(lay_out([10], read_cards($shoe)), $move)
    hand = state.hands[0]
    hand.cards, hand.bet, hand.done, state.shoe, state.turn
""")
double_after_a_hit = script("""
    from cards import read_cards
    from round_engine import lay_out, play
    state = lay_out([10], read_cards("5 9 6 7 2 3"))
    hand = play(play(state, "hit"), "double").hand
    hand.cards, hand.bet, hand.done
""")
second_seat_plays = script("""
    from cards import read_cards
    from round_engine import Round, lay_out, play
    state = lay_out([10, 25], read_cards("2 3 9 4 5 7 K Q"))
    state = play(Round(state.hands, state.dealer, state.shoe, state.shown, turn=1), $move)
    shown = [(each.seat, each.card) for each in state.shown[4:]]
    [(hand.cards, hand.bet) for hand in state.hands], shown
""")
seat_shown = script("""
    from cards import read_cards
    from round_engine import Hand, lay_out, play
    state = lay_out([10], read_cards("2 9 3 7 K"))
    state = play(state.with_hand(Hand(4, 10, state.hand.cards)), $move)
    state.shown[-1].seat
""")
marks_after_playing = script("""
    from cards import read_cards
    from round_engine import Hand, Round, lay_out, play
    state = lay_out([10], read_cards("8 9 3 7 K"))
    hands = (Hand(0, 10, state.hand.cards, from_split=True),)
    state = Round(hands, state.dealer, state.shoe, state.shown, insurance=((0, 5),))
    state = play(state, $move)
    state.hand.from_split, state.insurance, isinstance(state.shown, tuple)
""")

turn = script(
    """
    from cards import read_cards
    from round_engine import Hand, Round, next_turn
    hands = tuple(Hand(3, 10, tuple(read_cards(text)), done) for text, done in $held)
    after = next_turn(Round(hands, (), (), (), turn=$turn, insurance=((0, 5),)))
    rest_kept = Round(hands, (), (), (), after.turn, insurance=((0, 5),))
    after.turn, after == rest_kept
""",
    turn=0,
)
dealer_plays = script("""
    from cards import read_cards
    from round_engine import dealer_turn, lay_out
    state = dealer_turn(lay_out([10], read_cards($shoe)), $hits_soft_17)
    shown = [(each.seat, each.card) for each in state.shown[3:]]
    state.dealer, state.shoe, shown, state.turn
""")
dealer_against = script(
    """
    from cards import read_cards
    from round_engine import Hand, Round, dealer_turn, lay_out
    hands = tuple(Hand(0, 10, tuple(read_cards(text)), **$marks) for text in $hands)
    new = lay_out([10], read_cards("2 10 2 6 5 K"))
    state = Round(hands, new.dealer, new.shoe, new.shown, insurance=((0, 5),))
    state = dealer_turn(state, False)
    state.dealer, len(state.shown), state.turn, state.insurance
""",
    marks={},
)

judged = script(
    """
    from cards import read_cards
    from round_engine import Hand, judge
    hand = Hand(2, $bet, tuple(read_cards($cards)))
    result = judge(hand, tuple(read_cards($dealer)), *$rake)
    result.seat, result.outcome, result.stake, result.paid
""",
    rake=[],
)
moves_allowed = script("""
    from cards import read_cards
    from round_engine import Hand, Round, legal_moves
    hands = [Hand(0, 10, tuple(read_cards(cards))) for cards in $hands]
    legal_moves(Round(tuple(hands), (), (), (), turn=$turn))
""")
moves_after_a_split = script("""
    from cards import read_cards
    from round_engine import Hand, Round, legal_moves
    hand = Hand(0, 10, tuple(read_cards("8 3")), from_split=True)
    legal_moves(Round((hand,), (), (), ()))
""")

ROUND = """
    from cards import read_cards
    from round_engine import apply, deal
    state, events = deal($bets, read_cards($shoe))
    for move in $moves:
        state, events = apply(state, move)
"""
net = script(ROUND + "    state.turn, state.net", bets=[10])
hand_to_play = script(ROUND + "    state.hand.cards", bets=[10])
ending = script(
    ROUND + "    state.dealer, [(r.outcome, r.stake, r.paid) for r in state.results]",
    bets=[10],
)
last_events = script(ROUND + "    events", bets=[10])
results_are_a_tuple = script(ROUND + "    isinstance(state.results, tuple)", bets=[10])
results_by_seat = script("""
    from cards import read_cards
    from round_engine import Hand, Round, apply, lay_out
    state = lay_out([10, 20, 30], read_cards("K K K K 9 8 7 8"))
    hands = [Hand(s, h.bet, h.cards) for h, s in zip(state.hands, $seats)]
    state = Round(tuple(hands), state.dealer, state.shoe, state.shown)
    for _ in hands:
        state, events = apply(state, "stand")
    [(result.seat, result.outcome) for result in state.results]
""")

NO_BET = Raises(ValueError, but_not="OutOfCardsError")


@rule(task=1, points=2)
def test_each_seat_and_the_dealer_get_a_card_and_then_another():
    assert opening_cards([10], "2 3 4 5") == ([cards("2 4")], cards("3 5"), ())
    assert opening_cards([10], "2 3 4 5 6 7") == ([cards("2 4")], cards("3 5"), cards("6 7"))
    assert opening_cards([10, 10], "2 3 4 5 6 7 8") == (
        [cards("2 5"), cards("3 6")],
        cards("4 7"),
        cards("8"),
    )
    assert opening_is_frozen("2 3 4 5 6") == (True, True, 5)


@rule(task=1)
def test_each_hand_has_its_own_seat_and_bet():
    assert opening_bets([1], "2 3 4 5") == ([(0, 1, False)], 0, ())
    assert opening_bets([25, 5], "A 3 4 K 6 7") == ([(0, 25, False), (1, 5, False)], 0, ())
    assert opening_bets([5] * 7, "2 " * 16) == ([(seat, 5, False) for seat in range(7)], 0, ())


@rule(task=1)
def test_the_data_types_stay_frozen_and_keep_their_defaults():
    assert opening_defaults() == (False, False, (), ())
    assert is_frozen() == 2
    assert are_dataclasses() == (True, True, True)


@rule(task=1)
def test_every_card_but_the_hole_card_is_shown():
    assert opening_shown([10], "2 3 4 5") == [(0, card("2")), (None, card("3")), (0, card("4"))]
    shown = [(0, card("2")), (1, card("3")), (None, card("4")), (0, card("5")), (1, card("6"))]
    assert opening_shown([10, 10], "2 3 4 5 6 7") == shown


@rule(task=2)
def test_a_round_needs_real_bets_and_enough_cards():
    assert opening_cards([0], "2 3 4 5") == NO_BET
    assert opening_cards([-1], "2 3 4 5") == NO_BET
    assert opening_cards([10, 0], "2 3 4 5 6 7") == NO_BET
    assert opening_cards([], "2 3 4 5") == NO_BET
    assert opening_cards([10], "2 3 4") == Raises("OutOfCardsError")


@rule(task=3)
def test_standing_takes_no_card():
    assert after_playing("5 9 6 7 K", "stand") == (cards("5 6"), 10, True, cards("K"), 0)
    assert after_playing("5 9 6 7", "stand") == (cards("5 6"), 10, True, (), 0)


@rule(task=3)
def test_a_hit_takes_the_top_card_of_the_shoe():
    assert after_playing("5 9 6 7 2 3 4", "hit") == (cards("5 6 2"), 10, False, cards("3 4"), 0)
    assert after_playing("5 9 6 7 2 3 2", "hit") == (cards("5 6 2"), 10, False, cards("3 2"), 0)
    assert after_playing("K 9 6 7 Q", "hit") == (cards("K 6 Q"), 10, False, (), 0)


@rule(task=4)
def test_a_double_doubles_the_bet_for_exactly_one_card():
    assert after_playing("5 9 6 7 2 3", "double") == (cards("5 6 2"), 20, True, cards("3"), 0)
    assert double_after_a_hit() == (cards("5 6 2 3"), 20, True)


@rule(task=4, points=2)
def test_a_move_changes_only_the_hand_whose_turn_it_is():
    first = (cards("2 4"), 10)
    assert second_seat_plays("stand") == ([first, (cards("3 5"), 25)], [(1, card("5"))])
    assert second_seat_plays("hit") == (
        [first, (cards("3 5 K"), 25)],
        [(1, card("5")), (1, card("K"))],
    )
    assert second_seat_plays("double") == (
        [first, (cards("3 5 K"), 50)],
        [(1, card("5")), (1, card("K"))],
    )
    for move in ["stand", "hit", "double"]:
        assert marks_after_playing(move) == (True, ((0, 5),), True)
    assert seat_shown("hit") == 4
    assert seat_shown("double") == 4


@rule(task=4)
def test_an_empty_shoe_gives_no_card():
    assert after_playing("5 9 6 7", "hit") == Raises("OutOfCardsError")
    assert after_playing("5 9 6 7", "double") == Raises("OutOfCardsError")


@rule(task=5, points=2)
def test_the_turn_goes_to_the_first_hand_that_can_play():
    assert turn([("K Q", False)]) == (0, True)
    assert turn([("K Q", True)]) == (None, True)
    assert turn([("5 6", False), ("2 3", False)]) == (0, True)
    assert turn([("5 6", True), ("2 3", False), ("2 3", False)]) == (1, True)
    assert turn([("7 7 7", False), ("A K", False), ("8", False)]) == (2, True)
    assert turn([("K Q 2", False)]) == (None, True)
    assert turn([("A A K", False), ("2 3", False)], 1) == (0, True)
    assert turn([("5 6", False)], None) == (0, True)


@rule(task=6, points=2)
def test_the_dealer_shows_the_hole_card_and_draws_by_the_rule():
    assert dealer_plays("K 9 Q 8 5", False) == (cards("9 8"), cards("5"), [(None, card("8"))], None)
    shown = [(None, card("7")), (None, card("5"))]
    assert dealer_plays("K 9 Q 7 5 2", False) == (cards("9 7 5"), cards("2"), shown, None)
    assert dealer_plays.agrees_with(dealers_turns())
    assert dealer_plays("K 9 Q 2 3", False) == Raises("OutOfCardsError")


@rule(task=6)
def test_the_dealer_draws_only_if_some_hand_is_live():
    stays, draws = (cards("10 6"), 4, None, ((0, 5),)), (cards("10 6 5"), 5, None, ((0, 5),))
    assert dealer_against(["K 5"]) == draws
    assert dealer_against(["K Q 2"]) == stays
    assert dealer_against(["A K"]) == stays
    assert dealer_against(["7 7 7"]) == draws
    assert dealer_against(["K Q 2", "K 8", "A K"]) == draws
    assert dealer_against(["A K"], {"from_split": True}) == draws
    assert dealer_against(["K 6"], {"surrendered": True}) == stays


@rule(task=7)
def test_a_hand_is_judged_and_paid_as_in_kata_05():
    assert judged(10, "K 9", "K 8") == (2, "win", 10, 20)
    assert judged(10, "K 8", "K 9") == (2, "lose", 10, 0)
    assert judged(10, "K 8", "K 8") == (2, "push", 10, 10)
    assert judged(5, "A K", "7 7 7") == (2, "blackjack", 5, 12)
    assert judged(10, "K Q 2", "K 6 9") == (2, "bust", 10, 0)
    assert judged(100, "K 2", "K 6 9") == (2, "dealer_bust", 100, 200)
    assert judged(100, "K 9", "K 8", [5]) == (2, "win", 100, 195)


@rule(task=8)
def test_only_two_cards_can_be_doubled():
    assert moves_allowed(["5 6"], 0) == ("hit", "stand", "double")
    assert moves_allowed(["K Q"], 0) == ("hit", "stand", "double")
    assert moves_allowed(["2 4 5"], 0) == ("hit", "stand")
    assert moves_allowed(["2 4 5", "5 6"], 1) == ("hit", "stand", "double")
    assert moves_allowed(["5 6", "2 2 2 2"], 1) == ("hit", "stand")
    assert moves_allowed(["5 6"], None) == ()
    assert moves_after_a_split() == ("hit", "stand", "double")


@rule(task=9)
def test_a_blackjack_on_either_side_ends_the_round_at_the_deal():
    assert net("A 10 K 9", []) == (None, 15)
    assert net("5 A 6 K", []) == (None, -10)
    assert net("5 K 6 A", []) == (None, -10)
    assert net("A A K K", []) == (None, 0)


@rule(task=10)
def test_a_round_goes_on_until_every_hand_is_finished():
    assert net("10 9 6 7 2 K", []) == (0, 0)
    assert net("10 9 6 7 2 K", ["hit"]) == (0, 0)
    assert net("10 9 6 7 5 K", ["hit"]) == (None, 10)
    assert net("10 9 6 8 K", ["hit"]) == (None, -10)
    assert net("5 9 6 8 9", ["double"]) == (None, 20)
    assert net("10 A 8 6 3", ["stand"]) == (None, 10)
    assert net("10 10 9 8 7 K", ["stand"], [10, 5]) == (1, 0)
    assert results_by_seat([1, 0, 0]) == [(1, "win"), (0, "push"), (0, "lose")]
    assert hand_to_play("10 9 8 K", ["stand"]) == Raises("IllegalMoveError")


@rule(task=10)
def test_one_seat_finishing_does_not_end_the_round_for_the_next():
    assert net("A 5 10 K 6 9", [], [10, 5]) == (1, 0)
    assert net("10 5 10 6 6 9 K", ["hit"], [10, 5]) == (1, 0)


@rule(task=10)
def test_an_illegal_move_is_refused():
    assert net("2 9 3 7 4 5 K", ["hit", "double"]) == Raises("IllegalMoveError")
    assert net("8 9 8 7 4 5 K", ["split"]) == Raises("IllegalMoveError")
    assert net("10 9 8 K 4", ["stand", "hit"]) == Raises("IllegalMoveError")
    assert net("A 10 K 9", ["stand"]) == Raises("IllegalMoveError")
    for almost in ["Hit", "h", ""]:
        assert net("2 9 3 7 4 5 K", [almost]) == Raises("IllegalMoveError")


@rule(task=10)
def test_the_events_are_what_this_call_showed_and_then_the_results():
    assert last_events("2 9 3 7 4", []) == events("2 9 3")
    assert last_events("2 9 3 7 4", ["hit"]) == events("4")
    assert last_events("2 9 3 7 2", ["hit"]) == events("2")
    assert last_events("10 9 8 9", ["stand"]) == events("9 push")
    assert last_events("A 10 K 9", []) == events("A 10 K 9 blackjack")
    assert last_events("10 9 6 7 5 K", ["hit"]) == events("5 7 K dealer_bust")
    assert last_events("10 10 9 8 7 K", ["stand"], [10, 5]) == ()
    assert results_are_a_tuple("A 10 K 9", []) == True
    assert results_are_a_tuple("10 9 8 K", ["stand"]) == True


@rule(task=10, points=3)
def test_whole_rounds_end_as_they_do_on_the_reference_engine():
    assert ending("10 9 8 K", ["stand"]) == (cards("9 K"), [("lose", 10, 0)])
    assert ending.agrees_with(whole_rounds())


# The tables that the rules above sweep. The reference engine gives the answers.


@cache
def dealers_turns():
    table = []
    for start in ["2 3", "A 6", "6 A", "A A", "A 5", "K 6", "K 7", "A 7"]:
        for rest in ["A 2 K 4 9", "4 A 5 K 2", "K 6 A A 3", "2 2 2 2 2 2 2"]:
            for hits_soft_17 in [False, True]:
                (up, hole), shoe = parse_hand(start), iter(parse_hand(rest))
                final = dealer.play_dealer((up, hole), shoe.__next__, hits_soft_17)
                shown = [(None, each) for each in cards(final[1:])]
                expected = (cards(final), cards(shoe), shown, None)
                table.append(((f"K {up} 2 {hole} {rest}", hits_soft_17), expected))
    return table


@cache
def whole_rounds():
    rules = Rules(max_hands=1, surrender="none", insurance=False)
    table = []
    for shoe, bets, moves, states in played_rounds(
        rules, 120, seats=(1, 1, 1, 2, 3), bets=(5, 10, 100)
    ):
        results = [(r.outcome.value, r.hand.bet, r.payout) for r in states[-1].results]
        table.append(((shoe, moves, bets), (cards(states[-1].dealer), results)))
    return table
