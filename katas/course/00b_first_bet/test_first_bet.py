"""The rules of kata 00b. Each one runs your program, types a bet, and looks for a line."""

from katas.suite import rule, run_program


@rule(task=1)
def test_it_says_what_the_bet_is():
    assert "You bet 10 chips." in run_program(typed=["10"]).printed
    assert "You bet 25 chips." in run_program(typed=["25"]).printed


@rule(task=2)
def test_a_win_pays_back_twice_the_bet():
    printed = run_program(typed=["10"]).printed
    assert "1010" not in printed, "1010 is the text 10, twice. `int` turns text into a number."
    assert "A win pays back 20 chips." in printed
    assert "A win pays back 14 chips." in run_program(typed=["7"]).printed


@rule(task=3)
def test_a_loss_leaves_100_less_the_bet():
    assert "A loss leaves you 90 chips." in run_program(typed=["10"]).printed
    assert "A loss leaves you 65 chips." in run_program(typed=["35"]).printed
    assert "A loss leaves you 0 chips." in run_program(typed=["100"]).printed
