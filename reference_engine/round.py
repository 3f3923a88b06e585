"""The round: state and move in, new state and events out.

    deal -> early surrender? -> insurance? -> peek -> each hand in turn -> dealer -> settlement

- Nothing here reads a file, a clock or a global random generator.
- A state is never changed. Each call works on a draft, so an error leaves no trace.
- Every state returned is either over or waiting on a player: the rest has already happened.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from operator import attrgetter

from reference_engine import events as ev
from reference_engine.cards import Card
from reference_engine.dealer import play_dealer
from reference_engine.dealing import deal_cards
from reference_engine.errors import BetError, RoundOverError, quoted
from reference_engine.hands import hand_value, is_natural
from reference_engine.legality import check_move, is_finished
from reference_engine.moves import Move, Question, parse_move
from reference_engine.rules import Rules, Surrender
from reference_engine.seats import (
    MOST_SEATS,
    Hand,
    HandResult,
    InsuranceResult,
    settle_hand,
    settle_insurance,
)
from reference_engine.settings import MOST_CHIPS
from reference_engine.shoe import Shoe
from reference_engine.state import Round

Step = tuple[Round, tuple[ev.Event, ...]]

# There are few of these events and they are frozen, so each is made once and shared.
# A frozen dataclass is slow to make, and long simulations would show it.
_move_made = cache(ev.MoveMade)
_card_dealt = cache(ev.CardDealt)
_dealer_drew = cache(ev.DealerDrew)
_hole_card_turned = cache(ev.HoleCardTurned)
_dealer_peeked = cache(ev.DealerPeeked)

_round_fields = attrgetter(*Round._fields)


def deal(rules: Rules, bets: Iterable[int], shoe: Shoe) -> Step:
    """Start a round with one bet a seat, shuffling first if the rules call for it.

    >>> state, events = deal(Rules(), bets=[10], shoe=Shoe.stacked("10 9 6 7 5 K"))
    >>> state.legal_moves
    (Move.HIT, Move.STAND, Move.DOUBLE, Move.SURRENDER)
    """
    bets = tuple(bets)
    if not 1 <= len(bets) <= MOST_SEATS:
        raise BetError(f"A round takes 1 to {MOST_SEATS} bets, one a seat, not {len(bets)}.")
    for bet in bets:
        check_bet(rules, bet)
    draft = _Draft(rules, bets, shoe.ready_for(rules))
    draft.deal_opening_cards()
    return draft.finished()


def apply(state: Round, move: Move | str) -> Step:
    """Make a move for the hand whose turn it is, and play on until someone must choose again.

    A move that is not in `state.legal_moves` raises a subclass of `IllegalMoveError`.

    >>> state, events = deal(Rules(), bets=[10], shoe=Shoe.stacked("10 9 6 7 5 K"))
    >>> state, events = apply(state, Move.HIT)
    >>> state.net
    10
    """
    if type(move) is not Move:
        move = parse_move(move)
    if state.turn is None:
        raise RoundOverError(f"Cannot {move}: the round is over. Deal another.")
    check_move(move, state.rules, state.hands[state.turn], state.hands, state.question)
    draft = _Draft(*state)
    draft.make(move, state.turn)
    return draft.finished()


def check_bet(rules: Rules, bet: int) -> None:
    """Raise `BetError` unless this is a whole number of chips within the table's limits."""
    if type(bet) is not int:
        raise BetError(f"A bet is a whole number of chips, not {quoted(bet)}.")
    if bet < rules.min_bet:
        raise BetError(f"A bet of {quoted(bet)} is below the table's minimum of {rules.min_bet}.")
    most = rules.max_bet or MOST_CHIPS
    if bet > most:
        raise BetError(f"A bet of {quoted(bet)} is above the table's maximum of {most}.")


@dataclass(slots=True)
class _Draft:
    """The next state while it is being worked out: a `Round`, field for field, that can change."""

    rules: Rules
    bets: tuple[int, ...]
    opening_shoe: Shoe
    cards_drawn: int = 0
    hands: tuple[Hand, ...] = ()
    dealer: tuple[Card, ...] = ()
    turn: int | None = None
    question: Question | None = None
    insured: tuple[int, ...] = ()
    moves: tuple[Move, ...] = ()
    results: tuple[HandResult, ...] = ()
    insurance_results: tuple[InsuranceResult, ...] = ()
    events: tuple[ev.Event, ...] = ()

    def finished(self) -> Step:
        return Round._make(_round_fields(self)), self.events

    # Before play.

    def deal_opening_cards(self) -> None:
        if self.opening_shoe.position == 0 and self.opening_shoe.seed is not None:
            self.events += (ev.Shuffled(),)
        places = len(self.bets) + 1  # The dealer is dealt to last, like one more seat.
        pairs = deal_cards(self.take(2 * places), places, 2).hands
        for seat, bet in enumerate(self.bets):
            total, soft = hand_value(pairs[seat])
            self.hands += (Hand(seat, 0, bet, pairs[seat], total, soft),)
        self.dealer = pairs[-1]
        self.events += (ev.RoundDealt(self.hands, self.dealer[0]),)

        if self.dealer[0].value < 10:
            self.play_from(0)
        elif self.rules.peek and self.rules.surrender is Surrender.EARLY:
            self.ask(Question.EARLY_SURRENDER, 0)
        else:
            self.offer_insurance()

    def ask(self, question: Question, first_seat: int) -> None:
        """Put the question to the next seat that has something to decide, or else move on."""
        asks_naturals = self.rules.even_money and question is Question.INSURANCE
        for hand in self.hands[first_seat:]:
            if not hand.surrendered and (asks_naturals or not hand.is_natural):
                self.question, self.turn = question, hand.seat
                return
        self.question = None
        if question is Question.EARLY_SURRENDER:
            self.offer_insurance()
        else:
            self.peek()

    def offer_insurance(self) -> None:
        if self.rules.insurance and self.dealer[0].value == 11:
            self.ask(Question.INSURANCE, 0)
        else:
            self.peek()

    def peek(self) -> None:
        if self.rules.peek:
            natural = is_natural(self.dealer)
            self.events += (_dealer_peeked(natural),)
            if natural:
                self.settle()
                return
        self.play_from(0)

    # The players' turns.

    def make(self, move: Move, turn: int) -> None:
        hand = self.hands[turn]
        self.moves += (move,)
        self.events += (_move_made(hand.seat, hand.number, move),)
        match move:
            case "stand":
                turn += 1
            case "hit":
                self.add_card(turn, hand)
            case "double":
                self.add_card(turn, hand._replace(bet=2 * hand.bet, doubled=True))
            case "split":
                self.split(turn, hand)
            case "surrender":
                self.put(turn, hand._replace(surrendered=True))
            case "insure":
                self.insured += (hand.seat,)
        if self.question is None:
            self.play_from(turn)
        else:
            self.ask(self.question, turn + 1)

    def play_from(self, turn: int) -> None:
        """Give the turn to the next hand that has a choice to make, or else to the dealer."""
        while turn < len(self.hands):
            hand = self.hands[turn]
            if len(hand.cards) == 1:
                self.add_card(turn, hand)  # Half of a split pair, whose turn has come.
            elif is_finished(self.rules, hand, self.hands):
                turn += 1
            else:
                self.turn = turn
                return
        self.settle()

    def add_card(self, turn: int, hand: Hand) -> None:
        (card,) = self.take(1)
        self.put(turn, hand.with_card(card))
        self.events += (_card_dealt(hand.seat, hand.number, card),)

    def split(self, turn: int, hand: Hand) -> None:
        first, second = (
            Hand(hand.seat, number, hand.bet, (card,), *hand_value([card]), from_split=True)
            for number, card in enumerate(hand.cards, start=hand.number)
        )
        waiting = (
            other._replace(number=other.number + 1) if other.seat == hand.seat else other
            for other in self.hands[turn + 1 :]
        )
        self.hands = (*self.hands[:turn], first, second, *waiting)

    def put(self, turn: int, hand: Hand) -> None:
        hands = list(self.hands)
        hands[turn] = hand
        self.hands = tuple(hands)

    # The dealer's turn.

    def settle(self) -> None:
        self.turn = None
        self.events += (_hole_card_turned(self.dealer[1]),)
        for hand in self.hands:
            if hand.is_live:
                self.dealer = play_dealer(self.dealer, self.draw_face_up, self.rules.hits_soft_17)
                break
        for seat in self.insured:
            insurance = settle_insurance(self.rules, seat, self.bets[seat], self.dealer)
            self.insurance_results += (insurance,)
            self.events += (insurance,)
        for hand in self.hands:
            result = settle_hand(self.rules, hand, self.dealer)
            self.results += (result,)
            self.events += (result,)

    # The shoe.

    def take(self, count: int) -> tuple[Card, ...]:
        """The next cards. The shoe itself stays as it was: only the count of cards drawn moves."""
        shoe = self.opening_shoe
        start = shoe.position + self.cards_drawn
        self.cards_drawn += count
        cards = shoe.cards[start : start + count]
        if len(cards) == count:
            return cards
        if start <= len(shoe.cards) and not shoe.is_infinite:
            self.events += (ev.DiscardsReshuffled(),)
        return shoe.upcoming(self.cards_drawn)[-count:]

    def draw_face_up(self) -> Card:
        (card,) = self.take(1)
        self.events += (_dealer_drew(card),)
        return card
