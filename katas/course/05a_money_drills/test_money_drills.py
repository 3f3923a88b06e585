"""The rules of kata 05a. With `function`, 3.0 does not count as 3: money must be an `int`."""

from katas.suite import function, rule

share = function("share")
sale_price = function("sale_price")
parking_fee = function("parking_fee")
interest = function("interest")


@rule(task=1)
def test_coins_are_shared_equally_and_the_rest_are_left_over():
    assert share(17, 5) == (3, 2)
    assert share(12, 4) == (3, 0)
    assert share(2, 5) == (0, 2)


@rule(task=2)
def test_the_discount_comes_off_the_price():
    assert sale_price(200, 25) == 150
    assert sale_price(80, 0) == 80
    assert sale_price(100, 29) == 71


@rule(task=2)
def test_the_discount_is_rounded_down():
    assert sale_price(25, 10) == 23
    assert sale_price(99, 50) == 50


@rule(task=2)
def test_percent_is_10_if_it_is_left_out():
    assert sale_price(200) == 180


@rule(task=3)
def test_each_full_hour_costs_2():
    assert parking_fee(150, False, False) == 4
    assert parking_fee(60, False, False) == 2
    assert parking_fee(59, False, False) == 0


@rule(task=3)
def test_a_lost_ticket_costs_30():
    assert parking_fee(150, False, True) == 30
    assert parking_fee(1200, False, True) == 30


@rule(task=3)
def test_a_driver_with_a_permit_never_pays():
    assert parking_fee(150, True, False) == 0
    assert parking_fee(150, True, True) == 0


@rule(task=4)
def test_interest_is_rounded_down_only_once():
    assert interest(250, 4) == 10
    assert interest(99, 5) == 4
    assert interest(100, 29) == 29
