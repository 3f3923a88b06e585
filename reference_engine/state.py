"""A round at one moment: all of it (`Round`), and as much as a player may know (`View`).

Both are named tuples, the cheapest frozen value that Python has: every move makes a new one.
"""

from typing import NamedTuple

from reference_engine import legality
from reference_engine.cards import Card
from reference_engine.errors import RoundOverError
from reference_engine.moves import Move, Question
from reference_engine.rules import Rules
from reference_engine.seats import Hand, HandResult, InsuranceResult
from reference_engine.shoe import Shoe


class View(NamedTuple):
    """What a player can see: no shoe, no seed, and no hole card until it is turned."""

    rules: Rules
    bets: tuple[int, ...]
    hands: tuple[Hand, ...]
    dealer: tuple[Card, ...]  # Only the up card while the round goes on.
    turn: int | None
    question: Question | None
    legal_moves: tuple[Move, ...]
    insured: tuple[int, ...]
    results: tuple[HandResult, ...]
    insurance_results: tuple[InsuranceResult, ...]

    @property
    def is_over(self) -> bool:
        return self.turn is None

    @property
    def hand(self) -> Hand:
        """The hand whose turn it is. Raises `RoundOverError` if there is none."""
        if self.turn is None:
            raise _round_over()
        return self.hands[self.turn]

    @property
    def up_card(self) -> Card:
        return self.dealer[0]


class Round(NamedTuple):
    """Everything about a round, secrets included. Give a player or a strategy `view()`."""

    rules: Rules
    bets: tuple[int, ...]  # Each seat's first bet.
    opening_shoe: Shoe  # As it stood before the round's first card.
    cards_drawn: int
    hands: tuple[Hand, ...]  # In the order they are played.
    dealer: tuple[Card, ...]  # The up card, the hole card, then any drawn.
    turn: int | None  # An index into `hands`, or None when the round is over.
    question: Question | None
    insured: tuple[int, ...]  # The seats that took insurance.
    moves: tuple[Move, ...]
    results: tuple[HandResult, ...]  # One for each hand, once the round is over.
    insurance_results: tuple[InsuranceResult, ...]

    @property
    def is_over(self) -> bool:
        return self.turn is None

    @property
    def hand(self) -> Hand:
        """The hand whose turn it is. Raises `RoundOverError` if there is none."""
        if self.turn is None:
            raise _round_over()
        return self.hands[self.turn]

    @property
    def up_card(self) -> Card:
        return self.dealer[0]

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        """Exactly the moves that `apply` will accept."""
        if self.turn is None:
            return ()
        return legality.legal_moves(self.rules, self.hands[self.turn], self.hands, self.question)

    @property
    def shoe(self) -> Shoe:
        """The shoe as it stands now. Deal the next round from it."""
        return self.opening_shoe.after(self.cards_drawn)

    @property
    def net(self) -> int:
        """What all the seats together won or lost. It is 0 until the round is settled."""
        net = 0
        for result in self.results + self.insurance_results:
            net += result.net
        return net

    def net_for(self, seat: int) -> int:
        """What one seat won or lost, over all its hands and its insurance."""
        results = self.results + self.insurance_results
        return sum(result.net for result in results if result.seat == seat)

    def view(self) -> View:
        """The round with its secrets left out."""
        return View(
            self.rules,
            self.bets,
            self.hands,
            self.dealer if self.is_over else self.dealer[:1],
            self.turn,
            self.question,
            self.legal_moves,
            self.insured,
            self.results,
            self.insurance_results,
        )


def _round_over() -> RoundOverError:
    return RoundOverError("The round is over, so no hand is waiting for a move. Deal another.")
