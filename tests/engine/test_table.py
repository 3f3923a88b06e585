import inspect
import sys
from functools import partial
from itertools import count

import pytest

from reference_engine import Bank, History, Ledger, Move, Rules, Table, errors
from tests.engine.playing import legal, play_at, table_of


class FlakyBank(Bank):
    """A store that fails for the players in `down_for`."""

    down_for = ()

    def deposit(self, player, chips, reason=""):
        self._maybe_fail(player)
        super().deposit(player, chips)

    def withdraw(self, player, chips, reason=""):
        self._maybe_fail(player)
        super().withdraw(player, chips)

    def _maybe_fail(self, player):
        if player in self.down_for:
            raise ConnectionError("the database is down")


# Chip stores.


@pytest.mark.parametrize("store", [Bank(), Ledger()], ids=["bank", "ledger"])
def test_a_store_never_goes_below_zero_and_takes_only_whole_chips(store):
    store.deposit("Ann", 10, "buy-in")
    with pytest.raises(errors.NotEnoughChipsError):
        store.withdraw("Ann", 11, "bet")
    for chips in (-1, 1.5, True):
        for transfer in (store.deposit, store.withdraw):
            with pytest.raises(errors.ChipError):
                transfer("Ann", chips, "mistake")
    assert (store.balance("Ann"), store.balance("Stranger")) == (10, 0)


def test_a_ledger_records_every_transfer_and_no_refused_one():
    ledger = Ledger()
    play_at(table_of("6 A 5 8 K", ledger, Ann=100), "insure double", Ann=10)
    with pytest.raises(errors.NotEnoughChipsError):
        ledger.withdraw("Ann", 1000)
    assert [(each.chips, each.reason) for each in ledger.transfers] == [
        (100, "buy-in"),
        (-10, "bet"),
        (-5, "insure"),
        (-10, "double"),
        (40, "win"),
    ]


# Coming and going.


def test_a_newcomer_takes_the_first_free_seat():
    table = table_of("", Ann=1, Bob=1, Cy=1)
    table.leave("Bob")
    table.join("Di")
    assert table.players == ("Ann", "Di", "Cy")


def test_the_table_has_seven_seats():
    table = table_of("", **dict.fromkeys("ABCDEFG", 10))
    with pytest.raises(errors.TableError, match="full"):
        table.join("H", 10)
    assert table.balance("H") == 0


@pytest.mark.parametrize("seat", [0, 7, -1, True, "1"])
def test_a_named_seat_must_be_free(seat):
    with pytest.raises(errors.TableError, match="not free"):
        table_of("", Ann=10).join("Bob", seat=seat)


@pytest.mark.parametrize("name", ["Ann", "", " ", "x" * 61, "A\nB", "\x1b[31m", "\u202eAnn", 7])
def test_a_name_is_new_short_and_printable(name):
    with pytest.raises(errors.TableError):
        table_of("", Ann=10).join(name)


def test_a_player_who_leaves_gets_a_waiting_bet_back():
    table = table_of("", Ann=100)
    table.bet("Ann", 30)
    table.leave("Ann")
    assert (table.balance("Ann"), table.bets) == (100, {})


def test_in_mid_round_people_may_join_and_watchers_leave_but_players_stay():
    table = play_at(table_of("10 9 6 9", Ann=100, Bob=100), Ann=10)
    table.join("Cy", 100)
    table.leave("Bob")
    for action in (lambda: table.leave("Ann"), lambda: table.bet("Cy", 10), table.deal):
        with pytest.raises(errors.TableError):
            action()
    assert (table.players, table.playing) == (("Ann", "Cy"), ("Ann",))


# Bets and turns.


def test_a_bet_can_be_changed_up_to_all_the_players_chips():
    table = table_of("", Ann=100)
    for bet in (30, 100, 5):
        table.bet("Ann", bet)
        assert table.balance("Ann") == 100 - bet
    with pytest.raises(errors.NotEnoughChipsError):
        table.bet("Ann", 101)
    assert table.bets == {"Ann": 5}


def test_a_deal_needs_a_bet_from_someone_seated():
    table = table_of("10 9 6 9", Ann=100)
    for action in (table.deal, table.view, lambda: table.bet("Bob", 10)):
        with pytest.raises(errors.TableError):
            action()


def test_rounds_are_numbered_and_share_one_shoe():
    table = table_of("A 9 K 9 10 9 7 9", Ann=100)
    assert play_at(table, Ann=10).round_number == 1
    assert play_at(table, "stand", Ann=20).round_number == 2
    assert (table.balance("Ann"), table.shoe.cards_left) == (95, 0)


def test_nobody_plays_out_of_turn():
    table = play_at(table_of("2 3 9 4 5 9", Ann=10, Bob=10), Ann=10, Bob=10)
    with pytest.raises(errors.OutOfTurnError, match="Ann's turn"):
        table.play("Bob", Move.STAND)


@pytest.mark.parametrize(
    ("shoe", "move", "cost"),
    [("8 9 8 9 2", "double", 10), ("8 9 8 9 2", "split", 10), ("8 A 8 9", "insure", 5)],
)
def test_no_double_split_or_insurance_without_the_chips(shoe, move, cost):
    assert move in legal(play_at(table_of(shoe, Ann=10 + cost), Ann=10))
    table = play_at(table_of(shoe, Ann=9 + cost), Ann=10)
    before = table.round
    assert move not in legal(table.view())
    with pytest.raises(errors.NotEnoughChipsError):
        table.play("Ann", move)
    assert (table.round, table.balance("Ann")) == (before, cost - 1)


def test_a_round_that_runs_out_of_cards_can_be_called_off_with_every_stake_returned():
    table = play_at(table_of("8 A 8 9 3", Ann=100), "insure split", Ann=10)
    with pytest.raises(errors.OutOfCardsError):
        table.play("Ann", Move.DOUBLE)
    assert table.balance("Ann") == 75
    table.call_off()
    assert (table.balance("Ann"), table.in_round) == (100, False)


# A failing store.


def test_a_store_that_fails_mid_bet_loses_nobodys_chips():
    bank = FlakyBank()
    table = table_of("10 10 9 10 10 9", bank, Ann=100, Bob=100)
    table.bet("Ann", 10)
    bank.down_for = ["Ann", "Bob"]
    for player, bet in [("Bob", 10), ("Ann", 20), ("Ann", 5)]:
        with pytest.raises(errors.ChipError, match="database is down"):
            table.bet(player, bet)
    with pytest.raises(errors.ChipError):
        table.leave("Ann")
    assert (table.bets, table.balance("Ann"), table.balance("Bob")) == ({"Ann": 10}, 90, 100)
    bank.down_for = []
    play_at(table, "stand stand", Bob=10)
    assert (table.balance("Ann"), table.balance("Bob")) == (110, 110)


def test_a_store_that_fails_on_a_double_leaves_the_hand_to_be_played():
    bank = FlakyBank()
    table = play_at(table_of("6 9 5 9 K", bank, Ann=100), Ann=10)
    before, bank.down_for = table.round, ["Ann"]
    with pytest.raises(errors.ChipError):
        table.play("Ann", Move.DOUBLE)
    assert (table.round, table.balance("Ann")) == (before, 90)


def test_winnings_that_a_store_fails_to_take_stay_owed_and_are_paid_once():
    bank = FlakyBank()
    table = play_at(table_of("10 10 9 10 10 9", bank, Ann=100, Bob=100), "stand", Ann=10, Bob=10)
    bank.down_for = ["Ann"]
    with pytest.raises(errors.ChipError, match="still owes 20 to Ann"):
        table.play("Bob", Move.STAND)
    assert (table.balance("Ann"), table.owed("Ann"), table.balance("Bob")) == (90, 20, 110)
    bank.down_for = []
    table.bet("Bob", 10)
    table.pay_owed()
    assert (table.balance("Ann"), table.owed("Ann")) == (110, 0)


# Ctrl-C.


def interrupted(action, at):
    """Press Ctrl-C as the action's nth call begins or ends. False if it finishes before that."""
    moments = count()

    def press(frame, event, argument):
        in_engine = frame.f_globals["__name__"].startswith("reference_engine")
        if in_engine and not is_generator(frame) and next(moments) == at:
            raise KeyboardInterrupt

    sys.setprofile(press)
    try:
        action()
    except KeyboardInterrupt:
        return True
    finally:
        sys.setprofile(None)
    return False


def is_generator(frame):
    """Python swallows an exception raised while it throws a generator away."""
    return frame.f_code.co_flags & inspect.CO_GENERATOR


def bet_of(chips):
    return lambda table: table.bet("Ann", chips)


def move_of(move):
    return lambda table: table.play("Ann", move)


@pytest.mark.parametrize(
    ("shoe", "steps"),
    [
        ("", [bet_of(10)]),
        ("", [bet_of(30), bet_of(10)]),
        ("", [bet_of(10), lambda table: table.leave("Ann")]),
        ("8 9 8 9", [bet_of(10), Table.deal]),
        ("A 9 K 9", [bet_of(10), Table.deal]),
        ("8 A 8 K", [bet_of(10), Table.deal, move_of("insure")]),
        ("6 9 5 9 K", [bet_of(10), Table.deal, move_of("double")]),
        ("A 9 A 9 K K", [bet_of(10), Table.deal, move_of("split")]),
        ("K 9 K 9", [bet_of(10), Table.deal, move_of("stand")]),
        ("8 A 8 9", [bet_of(10), Table.deal, move_of("insure"), Table.call_off]),
    ],
)
def test_ctrl_c_at_any_moment_leaves_a_step_done_or_not_done(shoe, steps):
    def after(steps):
        table = table_of(shoe, Ledger(), Ann=100)
        for step in steps:
            step(table)
        return table

    def position(table):
        table.pay_owed()
        return table.balance("Ann"), table.bets, table.round, table.round_number, table.shoe

    either = [position(after(steps[:-1])), position(after(steps))]
    for moment in count():
        table = after(steps[:-1])
        if not interrupted(partial(steps[-1], table), at=moment):
            break
        assert position(table) in either
    assert moment > 10


# Records.


def test_history_keeps_each_hands_actions_with_times_from_the_clock():
    history = History(clock=count(100).__next__)
    table = table_of("8 9 8 9 3 K K A 9 K 9", history=history, Ann=100)
    play_at(table, "split double stand", Ann=10)
    play_at(table, Ann=10)
    assert [(each.round_number, each.player, each.actions) for each in history.hands] == [
        (1, "Ann", (("split", 100), ("double", 101))),
        (1, "Ann", (("stand", 102),)),
        (2, "Ann", ()),
    ]
    assert [each.result.net for each in history.hands] == [20, 0, 15]


def test_statistics_add_up_a_players_rounds():
    table = table_of("8 9 8 9 3 K K 10 A 6 9", rules=Rules(rake="10%"), Ann=100)
    play_at(table, "split double stand", Ann=10)
    play_at(table, "insure surrender", Ann=10)
    totals = table.statistics["Ann"]
    assert (totals.rounds, totals.hands) == (2, 3)
    assert (totals.wins, totals.pushes, totals.losses) == (1, 1, 1)
    assert (totals.wagered, totals.rake, totals.net) == (45, 2, 8)
