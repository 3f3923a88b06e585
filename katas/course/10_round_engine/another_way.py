"""Kata 10: a round, with one function that turns up each new card."""

from dataclasses import dataclass, replace

from cards import Card, names
from dealer_play import dealer_hits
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
    if not bets or min(bets) < 1:
        raise ValueError("bad bets")
    places = len(bets) + 1
    if len(shoe) < 2 * places:
        raise OutOfCardsError
    owners = [*range(len(bets)), None] * 2
    return Round(
        hands=tuple(Hand(n, bets[n], (shoe[n], shoe[n + places])) for n in range(len(bets))),
        dealer=(shoe[places - 1], shoe[2 * places - 1]),
        shoe=tuple(shoe[2 * places :]),
        shown=tuple(map(Shown, owners[:-1], shoe)),
    )


def turn_up(state: Round, seat: int | None) -> tuple[Card, Round]:
    """Take the top card out of the shoe, and show it for this seat."""
    if len(state.shoe) == 0:
        raise OutOfCardsError
    card, *rest = state.shoe
    return card, replace(state, shoe=tuple(rest), shown=state.shown + (Shown(seat, card),))


def play(state: Round, move: str) -> Round:
    hand = state.hand
    if move != "stand":
        card, state = turn_up(state, hand.seat)
        hand = replace(hand, cards=hand.cards + (card,))
    if move == "double":
        hand = replace(hand, bet=hand.bet * 2)
    return state.with_hand(replace(hand, done=hand.done or move != "hit"))


def next_turn(state: Round) -> Round:
    waiting = (n for n, hand in enumerate(state.hands) if hand.total <= 20 and not hand.done)
    return replace(state, turn=next(waiting, None))


def dealer_turn(state: Round, hits_soft_17: bool) -> Round:
    state = replace(state, turn=None, shown=state.shown + (Shown(None, state.dealer[1]),))
    live = [hand for hand in state.hands if hand.is_live]
    while live and dealer_hits(names(state.dealer), hits_soft_17):
        card, state = turn_up(state, None)
        state = replace(state, dealer=state.dealer + (card,))
    return state


def judge(hand: Hand, dealer: tuple[Card, ...], rake_percent: int = 0) -> Result:
    word = outcome(names(hand.cards), names(dealer))
    paid = payout(word, hand.bet, rake_percent)
    return Result(seat=hand.seat, outcome=word, stake=hand.bet, paid=paid)


def legal_moves(state: Round) -> tuple[str, ...]:
    if state.turn is None:
        return ()
    return ("hit", "stand") + ("double",) * (len(state.hand.cards) < 3)


def step(state: Round, already_shown: int, over: bool = False) -> Step:
    state = next_turn(state)
    if over or state.turn is None:
        state = dealer_turn(state, False)
        for hand in state.hands:
            state = replace(state, results=state.results + (judge(hand, state.dealer),))
    return state, (*state.shown[already_shown:], *state.results)


def deal(bets: list[int], shoe: list[Card]) -> Step:
    state = lay_out(bets, shoe)
    return step(state, 0, over=is_blackjack(names(state.dealer)))


def apply(state: Round, move: str) -> Step:
    if move in legal_moves(state):
        return step(play(state, move), len(state.shown))
    raise IllegalMoveError(move)
