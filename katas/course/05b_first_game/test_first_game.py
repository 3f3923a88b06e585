"""The rules of kata 05b. Each one plays your game with cards that it has chosen.

`game.after(2)` is what the game printed after the second line that was typed, and before the third.
`game.after(0)` is what it printed before anything was typed.
"""

import re

from katas.suite import rule, run_program
from katas.suite.hands import CARDS


def play(cards, typed, later=()):
    """The `later` lines only bring the game to its end. It need not ask for them yet."""
    game = run_program(typed=[*typed, *later], args=cards)
    if len(game.typed) >= len(typed):
        game.unread.clear()
    return game


def deal(cards, seed=0):
    """What the game shows after a bet. Whatever happens at its next question is for later tasks."""
    game = run_program(typed=["37", "s", "q"], args=cards, seed=seed)
    if game.typed:
        game.unread.clear()
    if len(game.typed) > 1:
        game.error = None
    return game.after(1)


def words(text):
    """The words and numbers in the text, in small letters, and without any colour codes."""
    return re.findall(r"[a-z]+|\d+", re.sub(r"\x1b\[[\d;]*m", "", text).lower())


def must_show(text, wanted, what):
    assert wanted in words(text), f"The game should have shown {wanted}, which is {what}."


def must_hide(text, card, why):
    assert card not in words(text), f"The game showed the {card}, but {why}."


def must_ask_for_every_line(game):
    assert not game.unread, "The game should have asked another question."


@rule(task=1)
def test_the_player_starts_with_100_chips():
    game = play("", [], later=["q"])
    assert game.printed, "Nothing was printed. If you wrote `main`, does the last line call it?"
    must_show(game.after(0), "100", "the number of chips, before asking for a bet")


@rule(task=1)
def test_the_game_asks_for_a_bet_and_q_ends_it():
    must_ask_for_every_line(play("", ["q"]))


@rule(task=2)
def test_the_player_sees_the_first_two_cards_and_their_total():
    shown = deal("five eight nine queen")
    must_show(shown, "five", "the player's first card")
    must_show(shown, "eight", "the player's second card")
    must_show(shown, "13", "the total of the player's five and eight")
    must_show(deal("ace ace nine queen"), "12", "the total of the player's two aces")


@rule(task=2)
def test_the_dealer_shows_the_third_card_and_hides_the_fourth():
    shown = deal("five eight nine queen")
    must_show(shown, "nine", "the dealer's first card")
    must_hide(shown, "queen", "the dealer's second card is hidden until the player stands")


@rule(task=2)
def test_the_deck_is_shuffled_and_has_every_card():
    seen = []
    for seed in range(80):
        seen += words(deal("", seed))
        if set(seen) >= set(CARDS):
            break
    for card in CARDS:
        assert card in seen, f"In 80 games, no {card} was dealt. Is it in the deck? Do you shuffle?"


@rule(task=3)
def test_a_hit_deals_the_next_card():
    game = play("five eight nine queen seven", ["37", "h", "s"], later=["q"])
    must_hide(game.after(1), "seven", "the player had not asked for a card yet")
    must_show(game.after(2), "seven", "the card that the player took")
    must_show(game.after(2), "20", "the player's new total")


@rule(task=3)
def test_the_player_may_hit_again_and_again():
    game = play("two three nine queen four ace king", ["37", "h", "h", "h", "s"], later=["q"])
    must_show(game.after(3), "20", "the total of two, three, four and ace")
    must_show(game.after(4), "king", "the third card that the player took")
    must_ask_for_every_line(game)


@rule(task=3)
def test_a_player_who_stands_gets_no_card():
    game = play("five eight nine queen seven", ["37", "s"], later=["q"])
    must_ask_for_every_line(game)
    must_hide(game.after(2), "seven", "nobody should have taken that card")


@rule(task=3)
def test_the_turn_is_over_at_21_or_more():
    game = play("five eight nine queen king", ["37", "h"], later=["q"])
    must_show(game.after(2), "23", "the player's new total")
    game = play("five six nine queen king", ["37", "h"], later=["q"])
    must_show(game.after(2), "21", "the player's new total")
    game = play("ace king nine queen", ["37"], later=["q"])
    must_show(game.after(1), "21", "the player's total")


@rule(task=3)
def test_after_any_other_answer_the_game_asks_again():
    for answer in ["x", ""]:
        game = play("five eight nine queen seven", ["37", answer, "h", "s"], later=["q"])
        must_hide(game.after(2), "seven", "only `h` takes a card")
        must_hide(game.after(2), "queen", "only `s` ends the player's turn")
        must_show(game.after(3), "seven", "the card that the player took")


@rule(task=4)
def test_the_dealer_turns_the_hidden_card_over_and_draws_to_17():
    game = play("king nine two four five seven jack", ["37", "s"], later=["q"])
    must_show(game.after(2), "four", "the dealer's hidden card")
    must_show(game.after(2), "five", "the first card that the dealer draws")
    must_show(game.after(2), "seven", "the second card that the dealer draws")
    must_hide(game.after(2), "jack", "the dealer stands on 18")


@rule(task=4)
def test_a_win_adds_the_bet_and_a_loss_takes_it_away():
    game = play("king queen nine jack", ["37", "s"], later=["q"])
    must_show(game.after(2), "137", "100 chips and the 37 that were won")
    game = play("king eight nine jack", ["37", "s"], later=["q"])
    must_show(game.after(2), "63", "100 chips less the 37 that were lost")
    game = play("king nine nine jack", ["37", "s"], later=["q"])
    must_show(game.after(2), "100", "the number of chips after a tie")


@rule(task=4)
def test_whoever_is_bust_loses():
    game = play("king six jack six queen king", ["37", "h"], later=["q"])
    must_show(game.after(2), "63", "100 chips less the 37 that were lost")
    game = play("king three jack six queen", ["37", "s"], later=["q"])
    must_show(game.after(2), "137", "100 chips and the 37 won from a bust dealer")


@rule(task=4)
def test_a_blackjack_wins_3_for_every_2():
    game = play("ace king nine jack", ["37"], later=["q"])
    must_show(game.after(1), "155", "100 chips and the 55 that a blackjack wins")


@rule(task=4)
def test_the_dealer_stands_on_a_soft_17():
    game = play("king eight ace six three", ["37", "s"], later=["q"])
    must_show(game.after(2), "137", "the number of chips when 18 beats the dealer's soft 17")


@rule(task=4)
def test_the_dealer_draws_the_cards_after_the_players():
    game = play("five eight jack six seven two", ["37", "h", "s"], later=["q"])
    must_show(game.after(3), "two", "the dealer's card, since the player took the seven")
    must_show(game.after(3), "137", "the number of chips when 20 beats 18")


@rule(task=5)
def test_each_round_has_a_new_deck_and_the_chips_carry_over():
    game = play("five eight nine queen seven", ["37", "h", "s", "6", "s", "50", "h", "s", "q"])
    must_show(game.after(4), "eight", "on top of the new deck again in round 2")
    must_show(game.after(5), "131", "137 chips less the 6 that were lost in round 2")
    must_show(game.after(8), "181", "131 chips and the 50 that were won in round 3")
    must_ask_for_every_line(game)


@rule(task=5)
def test_the_game_ends_when_the_chips_are_gone():
    must_ask_for_every_line(play("king eight nine jack", ["99", "s", "1", "s"]))


@rule(task=6)
def test_a_bet_must_be_a_whole_number():
    for answer in ["lots", "2.5", ""]:
        game = play("king queen nine jack", [answer, "37", "s", "q"])
        must_hide(game.after(1), "nine", "no cards are dealt until there is a bet")
        must_show(game.after(3), "137", "100 chips and the 37 that were won")


@rule(task=6)
def test_a_bet_is_from_1_up_to_the_players_chips():
    for answer in ["101", "0", "-5"]:
        game = play("king queen nine jack", [answer, "100", "s", "q"])
        must_hide(game.after(1), "nine", f"{answer} is not a bet that the player may make")
        must_show(game.after(3), "200", "100 chips and the 100 that were won")


@rule(task=6)
def test_the_highest_bet_follows_the_chips():
    game = play("king eight nine jack", ["37", "s", "64", "62", "s", "q"])
    must_hide(game.after(3), "nine", "a player with 63 chips cannot bet 64")
    game = play("king queen nine jack", ["37", "s", "137", "s", "q"])
    must_show(game.after(4), "274", "137 chips and the 137 that were won")


@rule(task=6)
def test_the_game_asks_as_often_as_it_has_to_and_q_still_ends_it():
    must_ask_for_every_line(play("king queen nine jack", ["500", "lots", "0", "lots", "q"]))
