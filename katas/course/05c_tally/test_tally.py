"""The rules of kata 05c."""

from katas.suite import rule
from tally import Tally


@rule(task=1)
def test_a_new_tally_has_its_chips_and_no_rounds():
    tally = Tally(100)
    assert tally.chips == 100
    assert tally.rounds == 0
    other = Tally(35)
    assert other.chips == 35
    assert tally.chips == 100


@rule(task=2)
def test_each_round_changes_the_chips():
    tally = Tally(100)
    tally.record(15)
    assert tally.chips == 115
    tally.record(-10)
    assert tally.chips == 105


@rule(task=2)
def test_every_round_is_counted_even_a_tie():
    tally = Tally(100)
    tally.record(15)
    tally.record(0)
    tally.record(-10)
    assert tally.rounds == 3


@rule(task=2)
def test_two_tallies_are_separate():
    mine = Tally(100)
    yours = Tally(100)
    mine.record(15)
    assert yours.chips == 100
    assert yours.rounds == 0


@rule(task=3)
def test_the_profit_is_counted_from_the_start():
    tally = Tally(50)
    assert tally.profit() == 0
    tally.record(-20)
    assert tally.profit() == -20
    tally.record(25)
    assert tally.profit() == 5


@rule(task=4)
def test_the_history_has_every_net_in_order():
    tally = Tally(100)
    tally.record(15)
    tally.record(0)
    tally.record(-10)
    assert tally.history() == [15, 0, -10]


@rule(task=4)
def test_each_tally_has_a_history_of_its_own():
    mine = Tally(100)
    yours = Tally(100)
    mine.record(15)
    assert yours.history() == []


@rule(task=4)
def test_changing_the_returned_list_does_not_change_the_tally():
    tally = Tally(100)
    tally.record(15)
    nets = tally.history()
    nets.append(999)
    assert tally.history() == [15], "999 was appended to the list that `history` had returned."
