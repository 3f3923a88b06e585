"""Moving chips between a store and the table, so that none is lost on the way.

A withdrawal that fails has simply not happened. A payment that fails stays owed until it works.
A transfer that goes through is always noted, even if Ctrl-C comes in the middle of it.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from reference_engine.chips import ChipStore, Transfer
from reference_engine.errors import ChipError, NotEnoughChipsError

Answer = TypeVar("Answer")

Note = Callable[[], object]
"""Records that a transfer was made. Calling it twice must be the same as calling it once."""


class Cashier:
    """The table's only way to its chip store. Whatever the store raises becomes a `ChipError`."""

    def __init__(self, store: ChipStore) -> None:
        self.store = store
        self.debts: list[Transfer] = []  # Payments for `pay_debts` to make.

    def balance(self, player: str) -> int:
        return _ask_store(self.store.balance, player)

    def check_can_pay(self, player: str, chips: int) -> int:
        """Return the player's balance, or raise `NotEnoughChipsError` if it is too small."""
        balance = self.balance(player)
        if balance < chips:
            raise NotEnoughChipsError(f"{player} has {balance} chips, and this takes {chips}.")
        return balance

    def take(self, player: str, chips: int, reason: str, note: Note = lambda: None) -> None:
        """Withdraw chips and call `note`, or raise with nothing taken."""
        after = self.check_can_pay(player, chips) - chips
        self._transfer(self.store.withdraw, player, chips, reason, after, note)

    def give(self, player: str, chips: int, reason: str, note: Note = lambda: None) -> None:
        """Deposit chips and call `note`, or raise with nothing given."""
        after = self.balance(player) + chips
        self._transfer(self.store.deposit, player, chips, reason, after, note)

    def pay_debts(self) -> None:
        """Make every payment that can be made, and raise if any is still owed."""
        failure = None
        for debt in self.debts:
            try:
                self.give(*debt, note=partial(self._strike_off, debt))
            except ChipError as error:
                failure = error
        if failure is not None:
            owed = ", ".join(f"{debt.chips} to {debt.player}" for debt in self.debts)
            raise ChipError(f"The chip store failed, so the table still owes {owed}.") from failure

    def _strike_off(self, paid: Transfer) -> None:
        # Two split hands may be owed equal payments, and only one of them has been made.
        self.debts = [debt for debt in self.debts if debt is not paid]

    def _transfer(
        self,
        method: Callable[[str, int, str], None],
        player: str,
        chips: int,
        reason: str,
        after: int,
        note: Note,
    ) -> None:
        try:
            _ask_store(method, player, chips, reason)
            note()
        except ChipError:
            raise
        except BaseException:
            # Ctrl-C may have come just before the chips moved, or just after. The balance tells.
            with suppress(ChipError):
                if self.balance(player) == after:
                    note()
            raise


def _ask_store(method: Callable[..., Answer], *arguments: Any) -> Answer:
    try:
        return method(*arguments)
    except ChipError:
        raise
    except Exception as error:  # The store is someone else's code: a database, perhaps.
        raise ChipError(f"The chip store failed, and no chips moved: {error}") from error
