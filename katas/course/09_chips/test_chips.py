"""The rules of kata 09.

In task 1 each case has players of its own. Banks that share their records by mistake then break
the rule about sharing, and not some earlier one.
"""

from functools import cache

from katas.suite import Raises, Such, rule, script
from katas.suite.sampling import chance
from reference_engine.chips import Bank

balance = script("""
    from chips import Bank
    Bank($balances).balance($player)
""")
balance_in_an_empty_bank = script("""
    from chips import Bank
    Bank().balance("Cy")
""")
after_a_deposit = script("""
    from chips import Bank
    bank = Bank($balances)
    bank.deposit($player, $chips)
    [bank.balance(player) for player in $players]
""")
after_a_withdrawal = script("""
    from chips import Bank
    bank = Bank($balances)
    bank.withdraw($player, $chips)
    [bank.balance(player) for player in $players]
""")
in_the_other_bank = script("""
    from chips import Bank
    first, second = Bank(), Bank()
    first.deposit("Lee", 5)
    second.balance("Lee")
""")
dictionary_after_a_deposit = script("""
    from chips import Bank
    balances = $balances
    bank = Bank(balances)
    bank.deposit("Mo", 5)
    balances
""")
after_changing_the_dictionary = script("""
    from chips import Bank
    balances = {"Ned": 100}
    bank = Bank(balances)
    balances["Ned"] = 0
    bank.balance("Ned") > 0
""")
after_changes = script("""
    def call_each(bank, calls):
        for name, player, chips in calls:
            method = bank.deposit if name == "deposit" else bank.withdraw
            method(player, chips)
    from chips import Bank
    bank = Bank({"Ann": 20, "Bo": 0})
    call_each(bank, $calls)
    bank.balance("Ann"), bank.balance("Bo")
""")

deposit = script("""
    from chips import Bank
    bank = Bank({"Ann": 10})
    bank.deposit($player, $chips)
    bank.balance("Ann")
""")
withdraw = script("""
    from chips import Bank
    bank = Bank({"Ann": 10})
    bank.withdraw($player, $chips)
    bank.balance("Ann")
""")
after_a_refused_deposit = script("""
    from contextlib import suppress
    from chips import Bank
    bank = Bank({"Ann": 10})
    with suppress(ValueError):
        bank.deposit("Ann", $chips)
    bank.balance("Ann")
""")
after_a_refused_withdrawal = script("""
    from contextlib import suppress
    from chips import Bank
    bank = Bank({"Ann": 10})
    with suppress(ValueError):
        bank.withdraw("Ann", $chips)
    bank.balance("Ann")
""")

bank_behind_a_ledger = script("""
    from chips import Bank, Ledger
    bank = Bank({"Ann": 100})
    ledger = Ledger(bank)
    ledger.withdraw("Ann", 10)
    ledger.deposit("Bo", 25)
    bank.balance("Ann"), bank.balance("Bo")
""")
ledger_over_a_changed_bank = script("""
    from chips import Bank, Ledger
    bank = Bank({"Ann": 100})
    ledger = Ledger(bank)
    before = ledger.balance("Ann")
    bank.deposit("Ann", 5)
    before, ledger.balance("Ann"), ledger.balance("Cy")
""")
entries_of_new_ledgers = script("""
    from chips import Bank, Ledger
    first, second = Ledger(Bank()), Ledger(Bank())
    list(first.entries), first.entries is second.entries
""")
entries = script("""
    from chips import Bank, Ledger
    ledger = Ledger(Bank({"Ann": 100}))
    ledger.withdraw("Ann", $first)
    ledger.deposit($player, $second)
    ledger.balance("Ann")
    ledger.entries
""")
call_on_a_ledger = script("""
    from chips import Bank, Ledger
    ledger = Ledger(Bank({"Ann": 10}))
    getattr(ledger, $method)("Ann", $chips)
    ledger.balance("Ann")
""")
entries_after_a_refusal = script("""
    from contextlib import suppress
    from chips import Bank, Ledger
    ledger = Ledger(Bank({"Ann": 10}))
    with suppress(ValueError):
        getattr(ledger, $method)("Ann", $chips)
    ledger.entries
""")
ledger_over_a_ledger = script("""
    from chips import Bank, Ledger
    inner = Ledger(Bank({"Ann": 100}))
    outer = Ledger(inner)
    for _ in range(2):
        outer.withdraw("Ann", 10)
    inner.deposit("Ann", 5)
    outer.balance("Ann"), outer.entries, inner.entries
""")
ledger_over_a_store_that_lends = script("""
    from chips import Ledger
    class Lender:
        def balance(self, player): return 3
        def deposit(self, player, chips): pass
        def withdraw(self, player, chips): pass
    ledger = Ledger(Lender())
    ledger.withdraw("Ann", $taken)
    ledger.deposit("Bo", $given)
    ledger.balance("Ann"), ledger.entries
""")

balances_after_betting = script("""
    from chips import Bank, take_bets
    bank = Bank({"Ann": 100, "Bo": 5})
    take_bets(bank, $bets)
    bank.balance("Ann"), bank.balance("Bo")
""")
bets_afterwards = script("""
    from chips import Bank, take_bets
    bets = {"Ann": 10}
    take_bets(Bank({"Ann": 100}), bets)
    bets
""")
entries_after_betting = script("""
    from chips import Bank, Ledger, take_bets
    ledger = Ledger(Bank({"Ann": 100, "Bo": 5, "Cy": 20}))
    take_bets(ledger, $bets)
    ledger.entries
""")
entries_after_refused_bets = script("""
    from contextlib import suppress
    from chips import Bank, Ledger, take_bets
    ledger = Ledger(Bank({"Ann": 100, "Bo": 5, "Cy": 20}))
    with suppress(ValueError):
        take_bets(ledger, $bets)
    ledger.entries
""")
bets_at_another_store = script("""
    from chips import take_bets
    calls = []
    class Store:
        def balance(self, player): return 10
        def deposit(self, player, chips): calls.append((player, chips))
        def withdraw(self, player, chips): calls.append((player, -chips))
    # A Store is not a Bank. It notes each change of chips in `calls`.
    take_bets(Store(), $bets)
    calls
""")

NOT_AMOUNTS = [-1, 2.5, 2.0, "5", True, False, None]
REFUSED = Raises(ValueError, but_not="NotEnoughChipsError")
TOO_FEW = Raises("NotEnoughChipsError")


@rule(task=1)
def test_a_bank_starts_with_the_balances_that_it_is_given():
    assert balance({"Ann": 100}, "Ann") == 100
    assert balance({"Al": 7, "Bo": 30}, "Bo") == 30


@rule(task=1)
def test_a_stranger_has_no_chips():
    assert balance({"Di": 100}, "Cy") == 0
    assert balance({}, "Cy") == 0
    assert balance_in_an_empty_bank() == 0


@rule(task=1)
def test_a_deposit_adds_to_the_chips_of_one_player():
    assert after_a_deposit({"Ed": 100, "Flo": 7}, "Ed", 30, ["Ed", "Flo"]) == [130, 7]
    assert after_a_deposit({}, "Gus", 5, ["Gus"]) == [5]


@rule(task=1)
def test_a_withdrawal_takes_from_the_chips_of_one_player():
    assert after_a_withdrawal({"Hal": 100, "Ida": 7}, "Hal", 30, ["Hal", "Ida"]) == [70, 7]


@rule(task=1, points=2)
def test_a_bank_shares_its_records_with_nobody():
    assert in_the_other_bank() == Such("0", lambda chips: chips == 0)
    assert dictionary_after_a_deposit({"Mo": 100}) == {"Mo": 100}
    assert dictionary_after_a_deposit({}) == {}
    assert after_changing_the_dictionary() == True


@rule(task=2, points=2)
def test_an_amount_is_a_whole_number_from_0():
    for chips in NOT_AMOUNTS:
        assert deposit("Ann", chips) == REFUSED
        assert withdraw("Ann", chips) == REFUSED
    assert deposit("Cy", -1) == REFUSED
    assert withdraw("Cy", -1) == REFUSED
    assert deposit("Ann", 0) == 10
    assert deposit("Ann", 10**20) == 10**20 + 10


@rule(task=2)
def test_a_starting_balance_must_be_an_amount_too():
    for chips in NOT_AMOUNTS:
        assert balance({"Ann": chips}, "Cy") == REFUSED
        assert balance({"Ann": 2, "Bo": chips, "Cy": 10}, "Ann") == REFUSED
    assert balance({"Ann": 0}, "Ann") == 0


@rule(task=2, points=2)
def test_a_player_can_withdraw_all_that_they_have_and_no_more():
    assert withdraw("Ann", 11) == TOO_FEW
    assert withdraw("Ann", 10) == 0
    assert withdraw("Ann", 0) == 10
    assert withdraw("Cy", 1) == TOO_FEW
    assert withdraw("Cy", 0) == 10
    assert after_changes.agrees_with(histories())


@rule(task=2)
def test_a_refused_call_leaves_the_balance_as_it_was():
    assert after_a_refused_withdrawal(11) == 10
    for chips in NOT_AMOUNTS:
        assert after_a_refused_deposit(chips) == 10
        assert after_a_refused_withdrawal(chips) == 10


@rule(task=3)
def test_a_new_ledger_has_an_empty_list_of_its_own():
    assert entries_of_new_ledgers() == ([], False)


@rule(task=3)
def test_a_ledger_leaves_the_keeping_to_its_store():
    assert bank_behind_a_ledger() == (90, 25)
    assert ledger_over_a_changed_bank() == (100, 105, 0)


@rule(task=3, points=2)
def test_a_ledger_writes_down_every_change_in_order():
    assert entries(10, "Ann", 25) == [("Ann", -10), ("Ann", 25)]
    assert entries(100, "Bo", 1) == [("Ann", -100), ("Bo", 1)]
    assert entries(0, "Ann", 0) == [("Ann", 0), ("Ann", 0)]


@rule(task=3)
def test_a_refused_call_raises_its_error_and_is_not_written_down():
    assert call_on_a_ledger("withdraw", 11) == TOO_FEW
    assert entries_after_a_refusal("withdraw", 11) == []
    for method in ["deposit", "withdraw"]:
        for chips in [-1, "5"]:
            assert call_on_a_ledger(method, chips) == REFUSED
            assert entries_after_a_refusal(method, chips) == []


@rule(task=3)
def test_a_ledger_works_with_any_store():
    taken = [("Ann", -10), ("Ann", -10)]
    assert ledger_over_a_ledger() == (85, taken, [*taken, ("Ann", 5)])
    assert ledger_over_a_store_that_lends(10, 5) == (3, [("Ann", -10), ("Bo", 5)])
    assert ledger_over_a_store_that_lends(0.5, 2.5) == (3, [("Ann", -0.5), ("Bo", 2.5)])
    assert ledger_over_a_store_that_lends(-1, -2) == (3, [("Ann", 1), ("Bo", -2)])


@rule(task=4)
def test_bets_that_can_be_paid_are_withdrawn_once_and_in_order():
    assert balances_after_betting({"Ann": 10, "Bo": 2}) == (90, 3)
    assert balances_after_betting({"Ann": 100, "Bo": 5}) == (0, 0)
    assert entries_after_betting({"Cy": 7, "Ann": 9, "Bo": 1}) == [
        ("Cy", -7),
        ("Ann", -9),
        ("Bo", -1),
    ]
    assert entries_after_betting({"Ann": 0, "Di": 0}) == [("Ann", 0), ("Di", 0)]
    assert entries_after_betting({}) == []
    assert bets_afterwards() == {"Ann": 10}
    assert bets_at_another_store({"Bo": 10, "Ann": 3}) == [("Bo", -10), ("Ann", -3)]


@rule(task=4, points=2)
def test_no_bet_is_taken_if_one_player_has_too_few_chips():
    for bets in [{"Ann": 10, "Bo": 6}, {"Bo": 6, "Ann": 10}, {"Ann": 1, "Di": 1, "Bo": 1}]:
        assert balances_after_betting(bets) == TOO_FEW
        assert entries_after_refused_bets(bets) == []
    assert bets_at_another_store({"Ann": 11}) == TOO_FEW


@rule(task=4)
def test_no_bet_is_taken_if_one_is_not_an_amount():
    for chips in NOT_AMOUNTS:
        assert balances_after_betting({"Ann": 10, "Bo": chips}) == REFUSED
        assert entries_after_refused_bets({"Ann": 2, "Bo": chips, "Cy": 1}) == []
    assert bets_at_another_store({"Ann": -1}) == REFUSED


# The table that a rule above sweeps. The reference engine gives the answers.


@cache
def histories():
    """Short runs of calls. A run that asks for too much ends there."""
    rng, table = chance(9), []
    for length in sorted([2, 3, 4, 5] * 15):
        bank, calls = Bank({"Ann": 20, "Bo": 0}), []
        for _ in range(length):
            method, player = rng.choice(["deposit", "withdraw"]), rng.choice(["Ann", "Ann", "Bo"])
            chips = rng.choice([1, 5, 15, bank.balance(player)])
            calls.append((method, player, chips))
            if method == "withdraw" and chips > bank.balance(player):
                table.append(((calls,), TOO_FEW))
                break
            getattr(bank, method)(player, chips)
        else:
            table.append(((calls,), (bank.balance("Ann"), bank.balance("Bo"))))
    return table
