"""Where players' chips are kept while they are not on the table."""

from collections.abc import Mapping
from typing import NamedTuple, Protocol

from reference_engine.errors import ChipError, NotEnoughChipsError, quoted


class ChipStore(Protocol):
    """What a table needs of a store. A call either happens in full, or raises and does nothing."""

    def balance(self, player: str) -> int:
        """The player's chips: 0 for a stranger."""

    def deposit(self, player: str, chips: int, reason: str) -> None:
        """Add to the player's chips."""

    def withdraw(self, player: str, chips: int, reason: str) -> None:
        """Take from the player's chips, or raise `NotEnoughChipsError`."""


class Bank:
    """The plain store: a balance for each player, which never goes below zero.

    >>> bank = Bank({"Ann": 100})
    >>> bank.withdraw("Ann", 10)
    >>> bank.balance("Ann")
    90
    """

    def __init__(self, balances: Mapping[str, int] | None = None) -> None:
        self._balances: dict[str, int] = {}
        for player, chips in (balances or {}).items():
            self.deposit(player, chips)

    def balance(self, player: str) -> int:
        return self._balances.get(player, 0)

    def deposit(self, player: str, chips: int, reason: str = "") -> None:
        check_chips(chips)
        self._balances[player] = self.balance(player) + chips

    def withdraw(self, player: str, chips: int, reason: str = "") -> None:
        check_chips(chips)
        if chips > self.balance(player):
            raise NotEnoughChipsError(f"{player} has {self.balance(player)} chips, not {chips}.")
        self._balances[player] = self.balance(player) - chips


class Transfer(NamedTuple):
    """One line of a ledger. `chips` is negative for a withdrawal."""

    player: str
    chips: int
    reason: str


class Ledger:
    """A store that records every transfer, and leaves the keeping to another store.

    >>> ledger = Ledger()
    >>> ledger.deposit("Ann", 100, "buy-in")
    >>> ledger.transfers
    [Transfer(player='Ann', chips=100, reason='buy-in')]
    """

    def __init__(self, store: ChipStore | None = None) -> None:
        self._store = Bank() if store is None else store
        self.transfers: list[Transfer] = []

    def balance(self, player: str) -> int:
        return self._store.balance(player)

    def deposit(self, player: str, chips: int, reason: str = "") -> None:
        self._store.deposit(player, chips, reason)
        self.transfers.append(Transfer(player, chips, reason))

    def withdraw(self, player: str, chips: int, reason: str = "") -> None:
        self._store.withdraw(player, chips, reason)
        self.transfers.append(Transfer(player, -chips, reason))


def check_chips(chips: int) -> None:
    """Raise `ChipError` unless this is an amount of chips."""
    if type(chips) is not int or chips < 0:
        raise ChipError(f"Chips come in whole numbers from 0, not {quoted(chips)}.")
