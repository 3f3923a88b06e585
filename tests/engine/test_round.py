import pytest

from reference_engine import Move, Question, apply, errors, parse_card
from reference_engine import events as ev
from tests.engine.playing import events_of, hands, legal, outcomes, play, text

# The deal.


def test_cards_go_to_each_seat_the_up_card_each_seat_again_and_the_hole():
    state = play("2 3 4 5 6 7 8 9", bets=[10, 20, 30])
    assert (hands(state), text(state.dealer)) == (["2 6", "3 7", "4 8"], "5 9")


def test_with_no_peek_the_hole_card_is_dealt_at_the_same_point():
    assert text(play("2 K 3 4 5", "hit", peek=False).dealer) == "K 4"


@pytest.mark.parametrize("bets", [[], [10] * 8, [1.5], [True], ["10"], [10**20]])
def test_a_round_takes_one_to_seven_whole_bets(bets):
    with pytest.raises(errors.BetError):
        play("5 " * 20, bets=bets)


def test_table_limits_include_their_ends_and_bind_only_the_first_bet():
    state = play("5 5 9 6 6 9 K K", "double double", bets=[5, 50], min_bet=5, max_bet=50)
    assert [state.net_for(0), state.net_for(1), state.net] == [10, 100, 110]


# Naturals.


@pytest.mark.parametrize("settings", [{}, {"surrender": "early"}, {"peek": False}])
def test_a_natural_ends_play_without_a_question(settings):
    assert play("A A K 9", **settings).net == 15
    assert outcomes(play("A A K K", **settings)) == ["push"]


def test_a_seat_with_a_natural_is_passed_over():
    state = play("A 10 A K 9 7", bets=[10, 10])
    assert (state.question, state.hand.seat) == (Question.INSURANCE, 1)


def test_a_natural_beats_a_three_card_21():
    assert play(shoe="7 K 7 A 7", peek=False, moves="hit").net == -10


def test_with_no_peek_doubles_and_splits_are_lost_to_a_natural():
    assert play("8 K 8 A 3 K K", "split double stand", peek=False).net == -30


# Playing a hand.


def test_a_hand_ends_by_itself_at_21():
    assert play("A 9 5 9 5", "hit").is_over


def test_a_double_takes_exactly_one_card():
    state = play("2 9 3 9 2", "double")
    assert (hands(state), state.net) == (["2 3 2"], -20)


@pytest.mark.parametrize(
    ("double_on", "allowed"), [("9-11", [9, 10, 11]), ("10-11", [10, 11]), ("any", range(5, 13))]
)
def test_doubling_can_be_limited_to_some_totals(double_on, allowed):
    for total in range(5, 13):
        state = play(f"2 9 {total - 2} 9", double_on=double_on)
        assert (Move.DOUBLE in state.legal_moves) == (total in allowed)


def test_after_a_hit_a_hand_can_only_hit_or_stand():
    assert legal(play("2 9 2 9 2", "hit")) == "hit stand"


# Splitting.


def test_the_first_split_hand_is_played_out_before_the_second_gets_a_card():
    assert hands(play("8 9 8 9 2 3 4", "split hit")) == ["8 2 3", "8"]
    assert hands(play("8 9 8 9 2 3 4", "split hit stand")) == ["8 2 3", "8 4"]


def test_a_resplit_hand_is_played_next_and_each_hand_has_its_own_result():
    state = play("8s 9 8h 9 8d A K 9", "split split stand stand stand")
    assert hands(state) == ["8S A", "8D K", "8H 9"]
    assert [hand.number for hand in state.hands] == [0, 1, 2]
    assert outcomes(state) == ["win", "push", "lose"]


def test_the_limit_on_hands_is_for_each_seat():
    state = play("8 8 9 8 8 9 8 8", "split", bets=[10, 10], max_hands=2)
    assert Move.SPLIT not in state.legal_moves
    state, _ = apply(apply(state, "stand")[0], "stand")
    assert (state.hand.seat, Move.SPLIT in state.legal_moves) == (1, True)


def test_split_aces_get_one_card_each():
    state = play("A 9 A 9 2 A", "split")
    assert (hands(state), state.is_over) == (["A 2", "A A"], True)


def test_an_ace_that_may_be_split_again_may_do_nothing_else_but_stand():
    settings = {"resplit_aces": True, "surrender_after_split": True}
    assert legal(play("A 9 A 9 A", "split", **settings)) == "stand split"
    assert play("A 9 A 9 A A", "split", max_hands=2, **settings).is_over


def test_an_ace_drawn_to_a_split_card_is_not_a_split_ace():
    assert legal(play("8 9 8 9 A", "split")) == "hit stand double"


def test_21_after_a_split_is_not_a_natural():
    assert outcomes(play("K 6 K 5 A A K", "split")) == ["push", "push"]


# Surrender and insurance.


def test_late_surrender_comes_after_the_peek():
    assert outcomes(play("10 K 6 A")) == ["lose"]


def test_early_surrender_is_a_real_decision_before_the_peek():
    with_natural, without = (play(f"10 K 6 {hole}", surrender="early") for hole in "A7")
    assert with_natural.view() == without.view()
    assert legal(without) == "surrender decline"
    assert apply(with_natural, "surrender")[0].net == -5
    assert apply(with_natural, "decline")[0].net == -10
    assert legal(apply(without, "decline")[0]) == "hit stand double surrender"


def test_early_surrender_needs_no_question_when_there_will_be_no_peek():
    assert play("10 9 6 9", surrender="early").question is None
    assert play("10 K 6 A", "surrender", surrender="early", peek=False).net == -5


def test_early_surrender_is_offered_to_all_before_insurance_is_offered_to_the_rest():
    state = play("10 10 A 6 9 K", "surrender decline insure", bets=[10, 10], surrender="early")
    assert (state.net_for(0), state.net_for(1)) == (-5, 0)


def test_with_no_peek_a_late_surrender_still_loses_all_to_a_natural():
    assert play("10 K 6 A", "surrender", peek=False).net == -10
    assert play("10 K 6 9", "surrender", peek=False).net == -5


def test_a_surrender_after_a_split_is_never_early():
    settings = {"surrender": "early", "surrender_after_split": True, "peek": False}
    assert play("8 K 8 A 7 7", "split surrender surrender", **settings).net == -20


def test_insurance_is_lost_if_the_dealer_has_no_natural():
    assert play("10 A 10 8", "insure stand").net == 5
    assert play("10 A 10 5 5", "insure stand").net == -15


def test_insurance_is_half_the_first_bet_rounded_down():
    (insurance,) = play("6 A 5 K 2", "insure double", bets=[15], peek=False).insurance_results
    assert (insurance.stake, insurance.payout, insurance.net) == (7, 21, 14)


def test_insurance_is_offered_only_against_an_ace():
    assert play("10 K 9 8").question is None


# The dealer, and paying.


@pytest.mark.parametrize(
    ("shoe", "moves"), [("10 2 6 3 K", "hit"), ("10 2 6 3", "surrender"), ("A 2 K 3", "")]
)
def test_the_dealer_draws_only_if_a_live_hand_needs_it(shoe, moves):
    assert text(play(f"{shoe} 9 9 9", moves).dealer) == "2 3"


def test_one_live_hand_is_enough_and_a_bust_hand_still_loses():
    state = play("10 10 6 6 2 10 K K", "hit stand", bets=[10, 10])
    assert outcomes(state) == ["bust", "dealer_bust"]


def test_the_rake_comes_off_each_winning_hand_and_off_insurance():
    state = play("9 9 9 9 K 8", "split stand stand", bets=[100], rake="5%")
    assert [(each.payout, each.rake, each.net) for each in state.results] == [
        (195, 5, 95),
        (0, 0, -100),
    ]
    assert play("10 A 9 K", "insure", bets=[100], rake="5%").insurance_results[0].rake == 5


# Illegal moves.


@pytest.mark.parametrize(
    ("shoe", "moves", "settings", "move", "error"),
    [
        ("A 9 K 9", "", {}, "stand", errors.RoundOverError),
        ("10 A 6 9", "", {}, "hit", errors.QuestionPendingError),
        ("10 A 6 9", "", {}, "surrender", errors.QuestionPendingError),
        ("10 A 6 9", "", {"surrender": "early"}, "insure", errors.QuestionPendingError),
        ("10 9 6 9", "", {}, "decline", errors.NothingToDeclineError),
        ("10 9 6 9", "", {}, "insure", errors.CannotInsureError),
        ("10 A 6 9", "", {"bets": [1]}, "insure", errors.CannotInsureError),
        ("A 9 A 9 A", "split", {"resplit_aces": True}, "hit", errors.CannotHitError),
        ("2 9 3 9 4", "hit", {}, "double", errors.CannotDoubleError),
        ("10 9 6 9", "", {}, "split", errors.CannotSplitError),
        ("8 9 8 9", "", {"max_hands": 1}, "split", errors.CannotSplitError),
        ("A 9 A 9 A", "split", {"hit_split_aces": True}, "split", errors.CannotSplitError),
        ("2 9 3 9 4", "hit", {}, "surrender", errors.CannotSurrenderError),
        ("10 9 6 9", "", {}, "fold", errors.UnknownMoveError),
    ],
)
def test_each_kind_of_illegal_move_has_its_own_error(shoe, moves, settings, move, error):
    state = play(shoe, moves, **settings)
    with pytest.raises(error, match=move):
        apply(state, move)
    assert state == play(shoe, moves, **settings)


# Events and views.


def test_events_tell_the_round_in_order():
    shoe, moves = "10 A 6 5 4 2", "insure hit stand"
    state = play(shoe, moves)
    assert events_of(shoe, moves) == (
        ev.RoundDealt(play(shoe).hands, up_card=parse_card("A")),
        ev.MoveMade(seat=0, hand=0, move=Move.INSURE),
        ev.DealerPeeked(natural=False),
        ev.MoveMade(seat=0, hand=0, move=Move.HIT),
        ev.CardDealt(seat=0, hand=0, card=parse_card("4")),
        ev.MoveMade(seat=0, hand=0, move=Move.STAND),
        ev.HoleCardTurned(parse_card("5")),
        ev.DealerDrew(parse_card("2")),
        *state.insurance_results,
        *state.results,
    )


def test_a_view_shows_the_hole_card_once_it_is_turned():
    assert text(play("10 9 10 8").view().dealer) == "9"
    assert text(play("10 9 10 8", "stand").view().dealer) == "9 8"


def test_a_finished_round_has_no_hand_to_play():
    state = play("A 9 K 9")
    assert state.legal_moves == ()
    for each in (state, state.view()):
        with pytest.raises(errors.RoundOverError):
            _ = each.hand
