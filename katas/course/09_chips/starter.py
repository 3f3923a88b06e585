"""Kata 09: where the chips are kept. The tasks are in tasks/09_chips.md."""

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
        raise NotImplementedError  # Tasks 1 and 2: replace this line with your code.

    def balance(self, player: str) -> int:
        """Return the player's chips, which is 0 for a stranger."""
        raise NotImplementedError  # Task 1

    def deposit(self, player: str, chips: int) -> None:
        """Add to the player's chips."""
        raise NotImplementedError  # Tasks 1 and 2

    def withdraw(self, player: str, chips: int) -> None:
        """Take from the player's chips. Raise NotEnoughChipsError if there are too few."""
        raise NotImplementedError  # Tasks 1 and 2


class Ledger:
    """A store that writes down every change, and leaves the keeping to another store."""

    def __init__(self, store: ChipStore) -> None:
        raise NotImplementedError  # Task 3

    def balance(self, player: str) -> int:
        """Return the player's chips in the other store."""
        raise NotImplementedError  # Task 3

    def deposit(self, player: str, chips: int) -> None:
        """Deposit in the other store, and write it down."""
        raise NotImplementedError  # Task 3

    def withdraw(self, player: str, chips: int) -> None:
        """Withdraw from the other store, and write it down as a negative amount."""
        raise NotImplementedError  # Task 3


def take_bets(store: ChipStore, bets: dict[str, int]) -> None:
    """Withdraw every player's bet, or raise and withdraw none."""
    raise NotImplementedError  # Task 4
