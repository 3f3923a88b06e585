"""Kata 05b: a game of blackjack. Play it with `python first_game.py`."""

import random
import sys

from dealer_play import play_dealer
from hand_values import hand_value, is_bust
from settlement import outcome, payout

NUMBERS = ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
NAMES = NUMBERS + ["jack", "queen", "king", "ace"]
MESSAGES = {
    "blackjack": "Blackjack!",
    "win": "You win!",
    "dealer_bust": "The dealer is bust. You win!",
    "push": "It is a tie.",
    "lose": "The dealer wins.",
    "bust": "You are bust.",
}


def ask_bet(chips: int) -> int:
    """Return a bet that the player can afford, or 0 if they want to quit."""
    while True:
        answer = input("Your bet, or q to quit? ")
        if answer == "q":
            return 0
        if answer.isdecimal() and 1 <= int(answer) <= chips:
            return int(answer)
        print(f"Please type a whole number from 1 to {chips}.")


def new_deck() -> list[str]:
    """Return a shuffled deck, with any cards that the command names on top."""
    deck = NAMES * 4
    random.shuffle(deck)
    return sys.argv[1:] + deck


def describe(hand: list[str]) -> str:
    """Return text such as "five, eight: 13"."""
    total, _ = hand_value(hand)
    cards = ", ".join(hand)
    return f"{cards}: {total}"


def play_player(cards: list[str], deck: list[str]) -> list[str]:
    """Return the player's final hand. The cards that it takes are removed from the deck."""
    hand = list(cards)
    while True:
        print(f"You have {describe(hand)}")
        total, _ = hand_value(hand)
        if total >= 21:
            return hand
        answer = input("Hit or stand (h/s)? ")
        if answer == "s":
            return hand
        if answer == "h":
            hand.append(deck.pop(0))


def play_round() -> str:
    """Deal and play one round, and return its outcome."""
    deck = new_deck()
    player = [deck.pop(0), deck.pop(0)]
    dealer = [deck.pop(0), deck.pop(0)]
    print(f"The dealer shows {dealer[0]}.")

    player = play_player(player, deck)
    if not is_bust(player):
        dealer = play_dealer(dealer, deck, hits_soft_17=False)
        print(f"The dealer has {describe(dealer)}")
    return outcome(player, dealer)


def main() -> None:
    """Play until the player quits or has no chips."""
    chips = 100
    while chips > 0:
        print(f"You have {chips} chips.")
        bet = ask_bet(chips)
        if bet == 0:
            break
        result = play_round()
        print(MESSAGES[result])
        chips = chips - bet + payout(result, bet)
    print(f"You leave with {chips} chips. Goodbye.")


if __name__ == "__main__":
    main()
