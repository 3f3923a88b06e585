"""Pig, a game of dice. You race the computer to 50 points, and one bad roll loses your turn."""

import random
from collections.abc import Callable

GOAL = 50
COMPUTER_HOLDS_AT = 20


def play_turn(roll: Callable[[], int], rolls_again: Callable[[int], bool]) -> int:
    """Return the points of one turn: the sum of its rolls, or 0 if a 1 is rolled."""
    points = 0
    while True:
        die = roll()
        if die == 1:
            return 0
        points += die
        if not rolls_again(points):
            return points


def computer_rolls_again(points: int) -> bool:
    """Return whether the computer risks these points on another roll."""
    return points < COMPUTER_HOLDS_AT


def player_rolls_again(points: int) -> bool:
    """Ask whether the player risks these points on another roll."""
    return input(f"{points} this turn. Enter rolls, and h holds: ").strip().lower() != "h"


def roll_die() -> int:
    """Return a number from 1 to 6."""
    return random.randint(1, 6)


def test_a_turn_adds_up_its_rolls() -> None:
    dice = [6, 6, 5, 4]
    assert play_turn(lambda: dice.pop(0), computer_rolls_again) == 21


def test_a_1_loses_the_whole_turn() -> None:
    dice = [6, 6, 1]
    assert play_turn(lambda: dice.pop(0), computer_rolls_again) == 0


def test_the_computer_holds_at_20() -> None:
    assert computer_rolls_again(19)
    assert not computer_rolls_again(20)


def main() -> None:
    """Take turns until someone reaches the goal."""
    players = {"You": player_rolls_again, "The computer": computer_rolls_again}
    scores = {"You": 0, "The computer": 0}
    while True:
        for name, rolls_again in players.items():
            points = play_turn(roll_die, rolls_again)
            scores[name] += points
            print(f"{name} scored {points}, which makes {scores[name]}.")
            if scores[name] >= GOAL:
                print(f"{name} won!")
                return


if __name__ == "__main__":
    main()
