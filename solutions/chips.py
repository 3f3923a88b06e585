"""Kata 09: where the chips are kept."""

from typing import Protocol


class NotEnoughChipsError(ValueError):
    """A player was asked for more chips than they have."""


class ChipStore(Protocol):
    """Anything with these three methods is a store. A call that raises has changed nothing."""

    def balance(self, player: str) -> int:
        """Return the player's chips."""

    def deposit(self, player: str, chips: int) -> None:
        """Add to the player's chips."""

    def withdraw(self, player: str, chips: int) -> None:
        """Take from the player's chips."""


class Bank:
    """The plain store. Every balance is a whole number, and never below zero."""

    def __init__(self, balances: dict[str, int] | None = None) -> None:
        """Start with these balances, or with none."""
        self._balances: dict[str, int] = {}
        if balances is not None:
            for player, chips in balances.items():
                self.deposit(player, chips)

    def balance(self, player: str) -> int:
        """Return the player's chips, which is 0 for a stranger."""
        return self._balances.get(player, 0)

    def deposit(self, player: str, chips: int) -> None:
        """Add to the player's chips."""
        _check_amount(chips)
        self._balances[player] = self.balance(player) + chips

    def withdraw(self, player: str, chips: int) -> None:
        """Take from the player's chips. Raise NotEnoughChipsError if there are too few."""
        _check_withdrawal(self, player, chips)
        self._balances[player] = self.balance(player) - chips


class Ledger:
    """A store that writes down every change, and leaves the keeping to another store."""

    def __init__(self, store: ChipStore) -> None:
        self.store = store
        self.entries: list[tuple[str, int]] = []

    def balance(self, player: str) -> int:
        """Return the player's chips in the other store."""
        return self.store.balance(player)

    def deposit(self, player: str, chips: int) -> None:
        """Deposit in the other store, and write it down."""
        self.store.deposit(player, chips)
        self.entries.append((player, chips))

    def withdraw(self, player: str, chips: int) -> None:
        """Withdraw from the other store, and write it down as a negative amount."""
        self.store.withdraw(player, chips)
        self.entries.append((player, -chips))


def take_bets(store: ChipStore, bets: dict[str, int]) -> None:
    """Withdraw every player's bet, or raise and withdraw none."""
    for player, chips in bets.items():
        _check_withdrawal(store, player, chips)
    for player, chips in bets.items():
        store.withdraw(player, chips)


def _check_amount(chips: int) -> None:
    if type(chips) is not int or chips < 0:
        raise ValueError(f"chips come in whole numbers from 0, not {chips!r}")


def _check_withdrawal(store: ChipStore, player: str, chips: int) -> None:
    _check_amount(chips)
    if chips > store.balance(player):
        raise NotEnoughChipsError(f"{player} has {store.balance(player)} chips, not {chips}")
