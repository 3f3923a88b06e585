"""Mistakes found in other people's blackjack programs, none of which this engine may make."""

import pytest

from reference_engine import (
    Move,
    Rules,
    Shoe,
    dealer_hits,
    errors,
    hand_value,
    is_natural,
    parse_card,
    parse_hand,
)
from tests.engine.playing import hands, play, play_at, play_like_the_dealer, table_of, text

# Reading cards.


def test_a_card_may_take_three_characters():
    card = parse_card("10h")
    assert (card.rank.name, card.suit.name) == ("TEN", "HEARTS")


@pytest.mark.parametrize("word", ["nothing", "joker"])
def test_a_word_is_not_a_card_just_because_it_hides_one(word):
    for parse in (parse_card, parse_hand):
        with pytest.raises(errors.CardError):
            parse(word)


def test_the_unicode_knight_is_not_in_the_deck():
    assert parse_card("\U0001f0be") == parse_card("KH")
    with pytest.raises(errors.CardError):
        parse_card("\U0001f0bc")


# Hand values.


def test_two_aces_are_neither_22_nor_2():
    assert hand_value(parse_hand("A A")).total == 12


def test_an_ace_drops_to_1_when_a_later_card_needs_it_to():
    assert hand_value(parse_hand("A 5 K")).total == 16


def test_more_than_one_ace_can_drop():
    assert hand_value(parse_hand("A K A")).total == 12


def test_a_hand_with_an_ace_can_be_hard():
    assert hand_value(parse_hand("A 6 K")) == (17, False)


@pytest.mark.parametrize("cards", ["7 7 7", "4 7"])
def test_only_an_ace_and_a_ten_are_a_natural(cards):
    assert not is_natural(parse_hand(cards))


# The shoe, and dealing.


@pytest.mark.parametrize(("decks", "size"), [(1, 52), (2, 104)])
def test_each_deck_adds_52_cards(decks, size):
    assert Shoe.shuffled(decks, seed=1).cards_left == size


def test_one_deck_has_no_53rd_card():
    _, empty = Shoe.shuffled(1, seed=1).draw(52)
    with pytest.raises(errors.OutOfCardsError):
        empty.draw()


def test_cards_are_dealt_one_each_in_turn():
    state = play("2 3 4 5")
    assert (hands(state), text(state.dealer)) == (["2 4"], "3 5")


def test_dealt_cards_leave_the_shoe():
    assert play("2 3 4 5 6 7").shoe.cards_left == 2


def test_one_deck_never_deals_a_card_twice():
    for seed in range(50):
        state = play_like_the_dealer(Rules(decks=1), Shoe.shuffled(1, seed), bets=[10] * 7)
        cards = [*state.dealer, *(card for hand in state.hands for card in hand.cards)]
        assert len(set(cards)) == len(cards)


# The dealer.


def test_the_dealer_draws_on_16_even_when_ahead():
    assert text(play("10 10 5 6 K", "stand").dealer) == "10 6 K"


def test_the_dealer_draws_as_often_as_it_takes():
    assert text(play("10 2 10 3 4 K", "stand").dealer) == "2 3 4 K"


def test_the_dealer_does_not_stand_on_16():
    assert dealer_hits(parse_hand("10 6"), hits_soft_17=False)


def test_under_h17_the_dealer_stands_on_a_hard_17_with_an_ace():
    assert text(play("10 10 10 6 A 4", "stand", hits_soft_17=True).dealer) == "10 6 A"


# Settlement.


def test_a_tie_is_a_push():
    assert play("K K 8 8", "stand").net == 0


def test_three_sevens_lose_to_a_natural():
    assert play("7 A 7 K 7", "decline hit", peek=False).net == -10


def test_a_natural_pays_three_to_two():
    assert play("A 10 K 9").net == 15


def test_a_lost_stake_is_taken_once():
    assert play_at(table_of("10 10 7 9", Ann=100), "stand", Ann=10).balance("Ann") == 90


# The round.


def test_a_natural_ends_the_round_and_is_paid_once():
    table = play_at(table_of("A 10 K 9", Ann=100), Ann=10)
    with pytest.raises(errors.RoundOverError):
        table.play("Ann", Move.STAND)
    assert table.balance("Ann") == 115


def test_nobody_acts_against_a_natural_that_the_dealer_has_peeked_at():
    state = play("5 A 6 K", "decline")
    assert (state.is_over, state.net) == (True, -10)


def test_a_hit_does_not_show_the_hole_card():
    assert text(play("2 9 3 K 4", "hit").view().dealer) == "9"


def test_a_strategy_is_shown_the_up_card_and_not_the_hole_card():
    view = play("2 5 3 K").view()
    assert (text(view.dealer), str(view.up_card)) == ("5", "5")


@pytest.mark.parametrize("bet", [0, -1])
def test_a_bet_is_at_least_one_chip(bet):
    with pytest.raises(errors.BetError):
        play("10 9 10 9", bets=[bet])
    with pytest.raises(errors.BetError):
        table_of("10 9 10 9", Ann=100).bet("Ann", bet)


# Splitting, doubling, surrender and insurance.


def test_an_ace_and_a_ten_after_a_split_pay_even_money():
    assert play("A 10 A 9 K 5", "split").results[0].net == 10


def test_a_double_doubles_the_real_bet():
    assert play_at(table_of("6 10 5 9 K", Ann=100), "double", Ann=10).balance("Ann") == 120


def test_a_double_needs_the_chips():
    with pytest.raises(errors.NotEnoughChipsError):
        play_at(table_of("6 10 5 9 K", Ann=1), "double", Ann=1)


def test_insurance_pays_two_to_one_on_top_of_its_stake():
    assert play("10 A 9 K", "insure").net == 0


def test_a_surrender_takes_no_card_and_half_the_stake():
    state = play("10 10 6 9 5", "surrender")
    assert (hands(state), state.net) == (["10 6"], -5)


# The table.


def test_two_broke_neighbours_both_leave():
    table = table_of("", rules=Rules(min_bet=5), Ann=4, Bob=4, Cy=5)
    assert table.remove_broke_players() == ("Ann", "Bob")
    assert table.players == ("Cy",)


def test_players_do_not_share_a_hand():
    table = play_at(table_of("2 3 9 4 5 9 6", Ann=10, Bob=10), "hit", Ann=10, Bob=10)
    assert hands(table.view()) == ["2 4 6", "3 5"]


def test_first_base_acts_first():
    table = table_of("2 3 9 4 5 9")
    table.join("Third", 10, seat=6)
    table.join("First", 10, seat=0)
    assert play_at(table, Third=10, First=10).to_play == "First"
