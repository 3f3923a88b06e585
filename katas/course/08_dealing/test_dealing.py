"""The rules of kata 08. Every case also checks that the deck is left as it was."""

from functools import cache

from katas.suite import Raises, function, rule, script
from reference_engine.dealing import deal_cards

deal_in_turn = function("deal_in_turn")
deal_by_hand = function("deal_by_hand")
deal_all = function("deal_all")
opening_deal = function("opening_deal")

first_player_draws = script("""
    from dealing import deal_all
    hands = deal_all([], 2)
    hands[0].append(99)
    hands
""")
deck_after_the_only_player_draws = script("""
    from dealing import deal_all
    deck = [1, 2]
    hands = deal_all(deck, 1)
    hands[0].append(99)
    deck
""")
last_player_draws = script("""
    from dealing import deal_all
    hands = deal_all([1], 3)
    hands[-1].append(99)
    hands
""")
deck_after_a_draw = script("""
    from dealing import deal_by_hand, deal_in_turn
    deck = [1, 2]
    for deal in [deal_in_turn, deal_by_hand]:
        hands, rest = deal(deck, 1, 2)
        hands[0].append(99)
    deck
""")
same_cards_dealt = script("""
    from dealing import deal_all, deal_by_hand, deal_in_turn
    deck = [object()]  # It is equal to nothing but itself.
    in_turn, rest = deal_in_turn(deck, 1, 1)
    by_hand, rest = deal_by_hand(deck, 1, 1)
    in_turn == [deck], by_hand == [deck], deal_all(deck, 1) == [deck]
""")
error_comes_from_the_shoe = script("""
    from shoe import OutOfCardsError
    from dealing import deal_in_turn
    is_the_shoes_own_error = False
    try:
        deal_in_turn([], 1, 1)
    except ValueError as error:
        is_the_shoes_own_error = isinstance(error, OutOfCardsError)
    is_the_shoes_own_error
""")

TOO_SHORT = Raises("OutOfCardsError")
SENSELESS = Raises(ValueError, but_not="OutOfCardsError")


@rule(task=1, points=2)
def test_cards_go_round_one_at_a_time_and_the_rest_are_left():
    assert deal_in_turn([1, 2, 3, 4], 2, 2) == ([[1, 3], [2, 4]], [])
    assert deal_in_turn([1, 2, 3, 4, 5, 6, 7], 3, 2) == ([[1, 4], [2, 5], [3, 6]], [7])
    assert deal_in_turn([1, 2, 3, 4, 5], 1, 2) == ([[1, 2]], [3, 4, 5])
    assert deal_in_turn.agrees_with(deals("card_at_a_time", numbered))


@rule(task=1)
def test_cards_of_any_kind_can_be_dealt_in_turn_even_equal_ones():
    assert deal_in_turn(["K", "A", "K", "A"], 2, 1) == ([["K"], ["A"]], ["K", "A"])
    assert deal_in_turn.agrees_with(deals("card_at_a_time", assorted))


@rule(task=2, points=2)
def test_each_player_gets_a_whole_hand_before_the_next():
    assert deal_by_hand([1, 2, 3, 4], 2, 2) == ([[1, 2], [3, 4]], [])
    assert deal_by_hand([1, 2, 3, 4, 5, 6, 7], 3, 2) == ([[1, 2], [3, 4], [5, 6]], [7])
    assert deal_by_hand.agrees_with(deals("hand_at_a_time", numbered))
    assert deck_after_a_draw() == [1, 2]


@rule(task=2)
def test_cards_of_any_kind_can_be_dealt_by_hand_even_equal_ones():
    assert deal_by_hand(["K", "A", "K", "A"], 1, 2) == ([["K", "A"]], ["K", "A"])
    assert deal_by_hand.agrees_with(deals("hand_at_a_time", assorted))


@rule(task=3, points=2)
def test_dealing_goes_round_until_no_card_is_left():
    assert deal_all([1, 2, 3, 4], 2) == [[1, 3], [2, 4]]
    assert deal_all([1, 2, 3, 4, 5], 2) == [[1, 3, 5], [2, 4]]
    assert deal_all.agrees_with(whole_decks(numbered))
    assert deal_all.agrees_with(whole_decks(assorted))
    assert same_cards_dealt() == (True, True, True)


@rule(task=3)
def test_a_player_who_gets_no_card_has_an_empty_hand():
    assert deal_all([1], 3) == [[1], [], []]
    assert deal_all([], 2) == [[], []]
    assert deal_all([], 1) == [[]]


@rule(task=3)
def test_every_hand_is_a_list_of_its_own():
    assert deck_after_the_only_player_draws() == [1, 2]
    assert first_player_draws() == [[99], []]
    assert last_player_draws() == [[1], [], [99]]


@rule(task=4)
def test_a_deal_needs_at_least_one_player():
    for players in [0, -1]:
        for deck in [[1, 2, 3], []]:
            assert deal_in_turn(deck, players, 1) == SENSELESS
            assert deal_by_hand(deck, players, 1) == SENSELESS
            assert deal_all(deck, players) == SENSELESS


@rule(task=4)
def test_a_hand_needs_at_least_one_card():
    for deal in [deal_in_turn, deal_by_hand]:
        assert deal([1, 2, 3], 2, 0) == SENSELESS
        assert deal([1, 2, 3], 2, -1) == SENSELESS
        assert deal([1, 2, 3], -1, -1) == SENSELESS
        assert deal([1, 2, 3], -2, -2) == SENSELESS


@rule(task=4, points=2)
def test_a_deck_that_is_too_short_is_an_error():
    for deal in [deal_in_turn, deal_by_hand]:
        assert deal([1, 2, 3], 2, 2) == TOO_SHORT
        assert deal([], 1, 1) == TOO_SHORT
        assert deal.agrees_with([((numbered(p * e - 1), p, e), TOO_SHORT) for p, e in SHAPES])
    assert error_comes_from_the_shoe() == True


@rule(task=5, points=2)
def test_each_seat_and_then_the_dealer_get_a_card_and_then_another():
    assert opening_deal([2, 3, 4, 5], 1) == ([[2, 4]], [3, 5], [])
    assert opening_deal([1, 2, 3, 4, 5, 6, 7], 2) == ([[1, 4], [2, 5]], [3, 6], [7])
    assert opening_deal.agrees_with(openings())


@rule(task=5)
def test_a_round_needs_a_seat_and_two_cards_for_everyone():
    assert opening_deal([1, 2, 3, 4], 0) == SENSELESS
    assert opening_deal([1, 2, 3, 4], -1) == SENSELESS
    assert opening_deal([], 0) == SENSELESS
    assert opening_deal([1, 2, 3], 1) == TOO_SHORT
    assert opening_deal([1, 2, 3, 4, 5], 2) == TOO_SHORT
    assert opening_deal([], 1) == TOO_SHORT


# The tables that the rules above sweep. The reference engine gives the answers.

# Players and cards each: every small deal, and then some that are longer than one deck.
SMALL = [(players, each) for players in range(1, 7) for each in range(1, 7)]
SHAPES = [*sorted(SMALL, key=sum), (4, 13), (2, 30), (60, 2)]


def numbered(size):
    return list(range(1, size + 1))


def assorted(size):
    """Cards that repeat, cannot be sorted or put in a set, or count as false."""
    kinds = ["K", 0, "K", None, [1, 2], "", 7]
    return [kinds[place % len(kinds)] for place in range(size)]


def dealt(deck, players, each, mode):
    hands, rest = deal_cards(deck, players, each, mode)
    return [list(hand) for hand in hands], list(rest)


@cache
def deals(mode, make_deck):
    cases = [(make_deck(p * e + spare), p, e) for p, e in SHAPES for spare in [0, 1, p + e + 1]]
    cases.append((make_deck(416), 3, 2))
    return [(case, dealt(*case, mode)) for case in cases]


@cache
def whole_decks(make_deck):
    sizes = [*range(1, 14), 52, 53, 416]
    cases = [(make_deck(n), players) for n in sizes for players in range(1, min(n, 9) + 1)]
    return [(case, dealt(*case, None, "until_empty")[0]) for case in cases]


@cache
def openings():
    table = []
    for make_deck in [numbered, assorted]:
        for seats in range(1, 10):
            for spare in [0, 1, 5, 60]:
                deck = make_deck(2 * seats + 2 + spare)
                (*hands, dealer), rest = dealt(deck, seats + 1, 2, "card_at_a_time")
                table.append(((deck, seats), (hands, dealer, rest)))
    return table
