"""Kata 10: a round, as a state that each move turns into the next.

The tasks are in tasks/10_round_engine.md.
"""

from dataclasses import dataclass, replace

from cards import Card, names
from dealer_play import play_dealer
from dealing import opening_deal
from hand_values import hand_value, is_blackjack, is_bust
from settlement import outcome, payout
from shoe import OutOfCardsError


class IllegalMoveError(ValueError):
    """The move is not allowed now."""


@dataclass(frozen=True)
class Hand:
    """One hand, and the chips riding on it. Seats count from 0."""

    seat: int
    bet: int
    cards: tuple[Card, ...]
    done: bool = False  # The player has finished with it.
    from_split: bool = False  # For kata 12.
    surrendered: bool = False  # For kata 12.

    @property
    def total(self) -> int:
        total, _ = hand_value(names(self.cards))
        return total

    @property
    def is_natural(self) -> bool:
        """Whether this is a blackjack. After a split, 21 in two cards is only 21."""
        return is_blackjack(names(self.cards)) and not self.from_split

    @property
    def is_live(self) -> bool:
        """Whether the result still depends on what the dealer draws."""
        return not (is_bust(names(self.cards)) or self.is_natural or self.surrendered)


@dataclass(frozen=True)
class Shown:
    """A card was turned face up, for a seat or, if `seat` is None, for the dealer."""

    seat: int | None
    card: Card


@dataclass(frozen=True)
class Result:
    """A bet was settled. `paid` is what came back, stake included."""

    seat: int
    outcome: str
    stake: int
    paid: int


Event = Shown | Result


@dataclass(frozen=True)
class Round:
    """Everything about a round at one moment, secrets included."""

    hands: tuple[Hand, ...]  # In the order they are played.
    dealer: tuple[Card, ...]  # The up card, the hole card, then any that were drawn.
    shoe: tuple[Card, ...]  # The cards still to come, top card first.
    shown: tuple[Shown, ...]  # Every card turned face up so far, in order.
    turn: int | None = 0  # A position in `hands`, or None when nobody has a move left.
    results: tuple[Result, ...] = ()
    questions: tuple[tuple[str, int], ...] = ()  # For kata 12.
    insurance: tuple[tuple[int, int], ...] = ()  # For kata 12.

    @property
    def hand(self) -> Hand:
        """The hand whose turn it is."""
        if self.turn is None:
            raise IllegalMoveError("the round is over")
        return self.hands[self.turn]

    @property
    def net(self) -> int:
        """What all the seats together won or lost. It is 0 until the round is settled."""
        return sum(result.paid - result.stake for result in self.results)

    def with_hand(self, *new: Hand) -> "Round":
        """Return a copy with this hand, or these, in place of the one whose turn it is."""
        assert self.turn is not None
        return replace(self, hands=self.hands[: self.turn] + new + self.hands[self.turn + 1 :])


Step = tuple[Round, tuple[Event, ...]]  # The next state, and what happened on the way to it.


def lay_out(bets: list[int], shoe: list[Card]) -> Round:
    """Return a round with the opening cards dealt, for one bet a seat."""
    # 1. Check each bet. That can wait until task 2.
    # 2. Deal with opening_deal. It returns three lists.
    # 3. Make a list with a Hand for each seat, and give it to _opening_shown, below.
    # 4. Return a Round. Turn each list into a tuple as you put it in a Hand or the Round.
    raise NotImplementedError  # Tasks 1 and 2: replace this line with your code.


def _opening_shown(hands: list[Hand], up: Card) -> list[Shown]:
    """Return the opening cards that are face up, in the order that they were dealt."""
    shown = [Shown(hand.seat, hand.cards[0]) for hand in hands]
    shown.append(Shown(None, up))
    shown += [Shown(hand.seat, hand.cards[1]) for hand in hands]
    return shown


def play(state: Round, move: str) -> Round:
    """Return the state after "hit", "stand" or "double", with the turn left where it is."""
    raise NotImplementedError  # Tasks 3 and 4


def next_turn(state: Round) -> Round:
    """Return the state with the turn at the first hand that can still play, or at None."""
    raise NotImplementedError  # Task 5


def dealer_turn(state: Round, hits_soft_17: bool) -> Round:
    """Return the state after the dealer has shown the hole card and drawn any cards."""
    # 1. Find how many cards the dealer draws: 0 if no hand is live, or else ask play_dealer.
    # 2. Move that many cards from the front of the shoe to the end of the dealer's cards.
    # 3. Make a Shown for each of the dealer's cards, except the up card.
    # 4. Return the state with dealer, shoe, shown and turn replaced.
    raise NotImplementedError  # Task 6


def judge(hand: Hand, dealer: tuple[Card, ...], rake_percent: int = 0) -> Result:
    """Return the result of a finished hand against the dealer's cards."""
    raise NotImplementedError  # Task 7


def legal_moves(state: Round) -> tuple[str, ...]:
    """Return the moves that `apply` will accept."""
    raise NotImplementedError  # Task 8


def deal(bets: list[int], shoe: list[Card]) -> Step:
    """Start a round, and go on until a player must choose or the round is over."""
    raise NotImplementedError  # Task 9


def apply(state: Round, move: str) -> Step:
    """Make a move, and go on until a player must choose or the round is over."""
    raise NotImplementedError  # Task 10


def _play_on(state: Round) -> Round:
    """Do everything that needs no choice from a player."""
    state = next_turn(state)
    if state.turn is not None and not is_blackjack(names(state.dealer)):
        return state
    state = dealer_turn(state, hits_soft_17=False)
    return replace(state, results=tuple(judge(hand, state.dealer) for hand in state.hands))
