"""Kata 09: where the chips are kept, another way."""

from collections import Counter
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


def amount(chips: object) -> int:
    """Return the chips if they are an amount. Raise ValueError if not."""
    if type(chips) is int and chips >= 0:  # `isinstance` would let True through.
        return chips
    raise ValueError(f"not an amount of chips: {chips!r}")


class Bank:
    """The plain store. Every balance is a whole number, and never below zero."""

    def __init__(self, balances: dict[str, int] | None = None) -> None:
        """Start with these balances, or with none."""
        # No balance is stored: it is what came in less what went out. A Counter gives 0 for a
        # key that it has not seen.
        self._paid_in: Counter[str] = Counter()
        self._paid_out: Counter[str] = Counter()
        for player, chips in (balances or {}).items():
            self.deposit(player, chips)

    def balance(self, player: str) -> int:
        """Return the player's chips, which is 0 for a stranger."""
        return self._paid_in[player] - self._paid_out[player]

    def deposit(self, player: str, chips: int) -> None:
        """Add to the player's chips."""
        self._paid_in[player] += amount(chips)

    def withdraw(self, player: str, chips: int) -> None:
        """Take from the player's chips. Raise NotEnoughChipsError if there are too few."""
        if amount(chips) > self.balance(player):
            raise NotEnoughChipsError(f"{player} has fewer than {chips} chips")
        self._paid_out[player] += chips


class Ledger:
    """A store that writes down every change, and leaves the keeping to another store."""

    def __init__(self, store: ChipStore) -> None:
        self._store = store
        self.entries: list[tuple[str, int]] = []

    def balance(self, player: str) -> int:
        """Return the player's chips in the other store."""
        return self._store.balance(player)

    def deposit(self, player: str, chips: int) -> None:
        """Deposit in the other store, and write it down."""
        self._store.deposit(player, chips)
        self.entries.append((player, chips))

    def withdraw(self, player: str, chips: int) -> None:
        """Withdraw from the other store, and write it down as a negative amount."""
        self._store.withdraw(player, chips)
        self.entries.append((player, -chips))


def take_bets(store: ChipStore, bets: dict[str, int]) -> None:
    """Withdraw every player's bet, or raise and withdraw none."""
    for bet in bets.values():
        amount(bet)
    # Rehearse on a copy of the balances. If that raises, the real store has not been touched.
    rehearsal = Bank({player: store.balance(player) for player in bets})
    for target in (rehearsal, store):
        for player, bet in bets.items():
            target.withdraw(player, bet)
