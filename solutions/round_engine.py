"""Kata 10: a round, as a state that each move turns into the next."""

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
    for bet in bets:
        if bet < 1:
            raise ValueError(f"a bet is at least one chip, not {bet}")
    pairs, dealer, rest = opening_deal(shoe, len(bets))
    hands = [Hand(seat, bet, tuple(pairs[seat])) for seat, bet in enumerate(bets)]
    shown = _opening_shown(hands, dealer[0])
    return Round(tuple(hands), tuple(dealer), tuple(rest), tuple(shown))


def _opening_shown(hands: list[Hand], up: Card) -> list[Shown]:
    """Return the opening cards that are face up, in the order that they were dealt."""
    shown = [Shown(hand.seat, hand.cards[0]) for hand in hands]
    shown.append(Shown(None, up))
    shown += [Shown(hand.seat, hand.cards[1]) for hand in hands]
    return shown


def play(state: Round, move: str) -> Round:
    """Return the state after "hit", "stand" or "double", with the turn left where it is."""
    hand = state.hand
    if move == "stand":
        return state.with_hand(replace(hand, done=True))
    if move == "double":
        hand = replace(hand, bet=2 * hand.bet, done=True)
    if not state.shoe:
        raise OutOfCardsError("the shoe is empty")
    card = state.shoe[0]
    state = state.with_hand(replace(hand, cards=(*hand.cards, card)))
    return replace(state, shoe=state.shoe[1:], shown=(*state.shown, Shown(hand.seat, card)))


def next_turn(state: Round) -> Round:
    """Return the state with the turn at the first hand that can still play, or at None."""
    for position, hand in enumerate(state.hands):
        if not hand.done and hand.total < 21:
            return replace(state, turn=position)
    return replace(state, turn=None)


def dealer_turn(state: Round, hits_soft_17: bool) -> Round:
    """Return the state after the dealer has shown the hole card and drawn any cards."""
    drawn = 0
    if any(hand.is_live for hand in state.hands):
        try:
            final = play_dealer(names(state.dealer), names(state.shoe), hits_soft_17)
        except ValueError:
            raise OutOfCardsError("the shoe ran out before the dealer could stand") from None
        drawn = len(final) - len(state.dealer)
    dealer = state.dealer + state.shoe[:drawn]
    shown = state.shown + tuple(Shown(None, card) for card in dealer[1:])
    return replace(state, dealer=dealer, shoe=state.shoe[drawn:], shown=shown, turn=None)


def judge(hand: Hand, dealer: tuple[Card, ...], rake_percent: int = 0) -> Result:
    """Return the result of a finished hand against the dealer's cards."""
    ending = outcome(names(hand.cards), names(dealer))
    return Result(hand.seat, ending, hand.bet, payout(ending, hand.bet, rake_percent))


def legal_moves(state: Round) -> tuple[str, ...]:
    """Return the moves that `apply` will accept."""
    if state.turn is None:
        return ()
    if len(state.hand.cards) == 2:
        return ("hit", "stand", "double")
    return ("hit", "stand")


def deal(bets: list[int], shoe: list[Card]) -> Step:
    """Start a round, and go on until a player must choose or the round is over."""
    state = _play_on(lay_out(bets, shoe))
    return state, state.shown + state.results


def apply(state: Round, move: str) -> Step:
    """Make a move, and go on until a player must choose or the round is over."""
    if move not in legal_moves(state):
        raise IllegalMoveError(f"{move!r} is not allowed now")
    after = _play_on(play(state, move))
    return after, after.shown[len(state.shown) :] + after.results


def _play_on(state: Round) -> Round:
    """Do everything that needs no choice from a player."""
    state = next_turn(state)
    if state.turn is not None and not is_blackjack(names(state.dealer)):
        return state
    state = dealer_turn(state, hits_soft_17=False)
    return replace(state, results=tuple(judge(hand, state.dealer) for hand in state.hands))
