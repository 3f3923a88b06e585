"""The rules of kata 02a."""

from condition_drills import grade, is_warm_colour, may_ride, water_state
from katas.suite import rule


@rule(task=1)
def test_it_is_water_from_1_to_99():
    assert water_state(20) == "water"
    assert water_state(1) == "water"
    assert water_state(99) == "water"


@rule(task=1)
def test_it_is_ice_at_0_or_below():
    assert water_state(-5) == "ice"
    assert water_state(0) == "ice"


@rule(task=1)
def test_it_is_steam_at_100_or_above():
    assert water_state(150) == "steam"
    assert water_state(100) == "steam"


@rule(task=2)
def test_only_red_and_orange_are_warm():
    assert is_warm_colour("blue") == False
    assert is_warm_colour("red") == True
    assert is_warm_colour("orange") == True
    assert is_warm_colour("range") == False


@rule(task=3)
def test_from_140_anyone_may_ride():
    assert may_ride(170, False) == True
    assert may_ride(170, True) == True
    assert may_ride(140, False) == True


@rule(task=3)
def test_from_120_to_139_an_adult_must_come_too():
    assert may_ride(130, True) == True
    assert may_ride(130, False) == False
    assert may_ride(120, True) == True
    assert may_ride(139, True) == True
    assert may_ride(139, False) == False


@rule(task=3)
def test_under_120_nobody_may_ride():
    assert may_ride(100, False) == False
    assert may_ride(119, True) == False


@rule(task=4)
def test_80_or_more_is_a_distinction():
    assert grade(90) == "distinction"
    assert grade(80) == "distinction"


@rule(task=4)
def test_50_is_the_lowest_pass():
    assert grade(79) == "pass"
    assert grade(50) == "pass"
    assert grade(49) == "fail"
