import pytest

from reference_engine import deal_cards
from reference_engine.errors import DealingError, OutOfCardsError


def words(dealt):
    return ["".join(hand) for hand in dealt.hands]


def test_a_card_at_a_time_goes_round_the_table():
    assert words(deal_cards("abcdefg", players=3, cards_each=2)) == ["ad", "be", "cf"]


def test_a_hand_at_a_time_finishes_each_player_first():
    assert words(deal_cards("abcdefg", 3, 2, mode="hand_at_a_time")) == ["ab", "cd", "ef"]


def test_dealing_until_empty_leaves_the_first_players_a_card_ahead():
    assert words(deal_cards("abcdefg", 3, mode="until_empty")) == ["adg", "be", "cf"]
    assert words(deal_cards("a", 2, mode="until_empty")) == ["a", ""]


def test_hands_can_be_sorted():
    assert words(deal_cards("dcba", 2, 2, sort_by=str)) == ["bd", "ac"]


def test_the_result_counts_players_cards_dealt_and_cards_left():
    dealt = deal_cards("abcdefg", 3, 2)
    assert (dealt.players, dealt.cards_dealt, dealt.cards_left, dealt.rest) == (3, 6, 1, ("g",))


@pytest.mark.parametrize("mode", ["card_at_a_time", "hand_at_a_time"])
def test_the_supply_is_checked_before_any_card_is_drawn(mode):
    deck = list("abcde")
    with pytest.raises(OutOfCardsError, match="needs 6 cards, and the deck has 5"):
        deal_cards(deck, 3, 2, mode)
    assert deck == list("abcde")
    assert deal_cards(deck, 5, 1, mode).cards_left == 0


@pytest.mark.parametrize("cards_each", [None, 0, -1, 1.5, True])
def test_a_count_is_checked_only_by_the_modes_that_use_it(cards_each):
    with pytest.raises(DealingError, match="cards_each"):
        deal_cards("abcd", 2, cards_each)
    assert deal_cards("abcd", 2, cards_each, mode="until_empty").cards_dealt == 4


@pytest.mark.parametrize("players", [0, -1, 2.0, 10**9])
def test_every_mode_needs_a_sensible_number_of_players(players):
    with pytest.raises(DealingError, match="players"):
        deal_cards("abcd", players, mode="until_empty")


def test_an_unknown_mode_is_named():
    with pytest.raises(DealingError, match="'from_the_bottom'"):
        deal_cards("abcd", 2, 2, mode="from_the_bottom")
