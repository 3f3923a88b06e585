"""A round by a chart, as tables in which to look up a state and a card.

The states come in blocks, in the order of a round:

    the deal             START, [first card], [first card, up card], [up card, position]
    the player's turn    [up card, hole card, position]
    the dealer's turn    [result, dealer's hand]
    paused               [up card, hole card, position]

A split seat's other hands would make millions of states. So the machine pauses when a pair is
split, and when a hand of a split is finished, and the one in `seats` says how to go on.

A card may also cause an event, which is `result * ENDINGS + ending`. The result is how the player's
hand finished, and the ending is how the dealer's did. Most rounds have one event, on their last
card. Each hand of a split has its own, with an ending of 0, and the round's then has a result of 0.
"""

from collections.abc import Iterator
from math import prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from reference_engine.advice.charts.chart import Chart
from reference_engine.advice.lockstep.hands import CARDS, UPS, DealerHands, Numbering, PlayerHands
from reference_engine.advice.lockstep.seats import DEAD, LIVE, SPLIT, tabulate_seats
from reference_engine.advice.strategies import ask_chart
from reference_engine.cards import Card, parse_hand
from reference_engine.hands import hand_value, is_natural
from reference_engine.moves import Move
from reference_engine.round import apply, deal
from reference_engine.rules import Rules
from reference_engine.seats import Hand, settle_hand
from reference_engine.shoe import Shoe

Numbers = NDArray[np.intp]

START = 0
# A dealer's hand for each ending, from 1: the totals from 17 to 21, bust, and a natural.
DEALER_ENDS = tuple(map(parse_hand, ("K 7", "K 8", "K 9", "K K", "K 6 5", "K 6 6", "K A")))
ENDINGS = len(DEALER_ENDS) + 1

_COLUMN = np.array([[up.value for up in UPS].index(card.value) for card in CARDS])  # [card]


class Step(NamedTuple):
    """Where the machine goes, and what it reports on the way. The arrays have one shape."""

    state: Numbers
    event: Numbers


class Pauses(NamedTuple):
    """How to go on from a paused state. A pause is its number within its block."""

    first: int  # The first paused state.
    news: Numbers  # [pause]
    dealer: Numbers  # [pause]: where the entries for the dealer's two cards begin in `resume`.
    next_seat: Numbers  # [seat + news]
    way_on: Numbers  # [seat + news]
    resume: Step  # [dealer + way on]


class Machine(NamedTuple):
    """States go up in thirteens, so that `state + card` is a place in `next` and `events`."""

    next: NDArray[np.int32]
    events: NDArray[np.uint8]
    nets: NDArray[np.int64]  # [result * ENDINGS + ending]: the chips that the hand won.
    pauses: Pauses


def make_machine(chart: Chart, rules: Rules, bet: int) -> Machine:
    return _Tables(chart, rules, bet).machine()


class _Tables:
    """It works backwards through a round, since each part leads to the one after it."""

    def __init__(self, chart: Chart, rules: Rules, bet: int) -> None:
        self._chart, self._rules, self._results = chart, rules, _Results(rules)
        self._player, self._dealer = PlayerHands(chart, rules, bet), DealerHands(rules)
        self._hands = hands = [position.hand for position in self._player.positions]
        self._stood = [self._results.of(hand) for hand in hands]
        self._gave_up = [self._results.of(hand._replace(surrendered=True)) for hand in hands]
        self._opening = np.array(self._dealer.opening)  # [up card, hole card]
        self._after = np.array(self._player.after)  # [position, up card, card]
        self._one_card = np.array(self._player.of_one_card)

        cards, ups = len(CARDS), len(UPS)
        dealing = (), (cards,), (cards, ups), (ups, len(hands))
        turns, drawing = (ups, ups, len(hands)), (len(self._results), len(self._dealer.hands))
        blocks = _blocks(*dealing, turns, drawing, turns)
        *self._dealing, self._playing, self._drawing, self._paused = blocks

        moves = np.array([[move.value for move in row] for row in self._player.moves]).T[
            :, np.newaxis
        ]
        self._makes = {move: np.broadcast_to(moves == move.value, turns) for move in Move}
        self._is_live = self._makes[Move.STAND] & [hand.is_live for hand in hands]

    def machine(self) -> Machine:
        """A row for each state, block by block, and a column for each card."""
        at_dealer = self._at_the_dealers_hands()
        at_player = self._at_the_players_positions(at_dealer)
        at_hole = self._at_the_hole_card(at_player, at_dealer)
        _, after_first, after_up, after_second = self._dealing
        up, hole, position, _ = np.indices((*self._playing.shape, 1), sparse=True)
        result = np.arange(len(self._results)).reshape(-1, 1, 1)
        two_cards = self._after[self._one_card[0]]  # [first card, up card, second card]
        dealing = after_first, after_up[:, _COLUMN], after_second[up[..., 0, 0], two_cards]
        steps = [
            *(Step(states, np.zeros_like(states)) for states in dealing),
            _at(at_hole, up[:, 0], _COLUMN, position[0]),
            _at(at_player, up, hole, self._after.transpose(1, 0, 2)[:, np.newaxis]),
            _at(at_dealer, 1, result, np.array(self._dealer.after)),
        ]
        return Machine(
            np.concatenate([step.state.ravel() for step in steps]).astype(np.int32),
            np.concatenate([step.event.ravel() for step in steps]).astype(np.uint8),
            self._results.nets(),
            self._pauses(at_dealer),
        )

    def _at_the_dealers_hands(self) -> Step:
        """On coming to each: [whether any hand is live, result, dealer's hand]."""
        draws = np.outer([False, True], self._dealer.draws)[:, np.newaxis]
        endings = [_ending(hand) for hand in self._dealer.hands]
        events = np.add.outer(np.arange(len(self._results)) * ENDINGS, endings)
        return Step(np.where(draws, self._drawing, START), np.where(draws, 0, events))

    def _at_the_players_positions(self, at_dealer: Step) -> Step:
        """On coming to each: [up card, hole card, position]."""
        stands, gives_up = self._makes[Move.STAND], self._makes[Move.SURRENDER]
        is_finished, is_split = stands | gives_up, [hand.from_split for hand in self._hands]
        is_paused = self._makes[Move.SPLIT] | (is_finished & is_split)
        result = np.select([stands, gives_up], [self._stood, self._gave_up])
        then = _at(at_dealer, self._is_live.astype(int), result, self._opening[..., np.newaxis])
        return Step(
            np.select([is_paused, is_finished], [self._paused, then.state], self._playing),
            np.select([is_paused, is_finished], [result * ENDINGS, then.event]),
        )

    def _at_the_hole_card(self, at_player: Step, at_dealer: Step) -> Step:
        """The same, except where a peek ends the round before any play."""
        state, event = at_player.state.copy(), at_player.event.copy()
        for position in np.unique(self._after[self._one_card[0], 0]):
            for up, hole, hand in _ended_by_a_peek(self._chart, self._rules, self._hands[position]):
                ended = _at(at_dealer, 0, self._results.of(hand), self._opening[up, hole])
                state[up, hole, position], event[up, hole, position] = ended
        return Step(state, event)

    def _pauses(self, at_dealer: Step) -> Pauses:
        dealers = self._opening.reshape(-1, 1)
        dealers_turn = _at(at_dealer, np.arange(2), 0, dealers)
        next_hand = self._playing.reshape(len(dealers), -1)[:, self._one_card.ravel()]
        states = np.hstack([dealers_turn.state, next_hand])
        events = np.hstack([dealers_turn.event, np.zeros_like(next_hand)])
        splitting = [SPLIT + CARDS.index(hand.cards[0]) for hand in self._hands]
        news = np.select([self._makes[Move.SPLIT], self._is_live], [splitting, LIVE], DEAD)
        next_seat, way_on = tabulate_seats(self._rules.max_hands)
        return Pauses(
            first=int(self._paused.min()),
            news=news.ravel(),
            dealer=np.arange(0, states.size, states.shape[1]).repeat(len(self._hands)),
            next_seat=np.array(next_seat),
            way_on=np.array(way_on),
            resume=Step(states.ravel(), events.ravel()),
        )


class _Results:
    """Finished hands, told apart only by what they are paid."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._number = Numbering[tuple[int, ...]](lambda nets: nets)
        self._number((0,) * len(DEALER_ENDS))  # A result of 0 is no hand, which wins nothing.

    def __len__(self) -> int:
        return len(self._number.items)

    def of(self, hand: Hand) -> int:
        return self._number(tuple(settle_hand(self._rules, hand, end).net for end in DEALER_ENDS))

    def nets(self) -> NDArray[np.int64]:
        return np.array([(0, *nets) for nets in self._number.items], np.int64).ravel()


def _blocks(*shapes: tuple[int, ...]) -> Iterator[Numbers]:
    """Arrays of states with these shapes, each carrying on from the one before."""
    first = 0
    for shape in shapes:
        yield (first + np.arange(prod(shape)).reshape(shape)) * len(CARDS)
        first += prod(shape)


def _at(step: Step, *index: Numbers | int) -> Step:
    return Step(step.state[index], step.event[index])


def _ending(dealer: tuple[Card, ...]) -> int:
    """The dealer stops below 17 only when no hand is live, and then any total will do."""
    return ENDINGS - 1 if is_natural(dealer) else min(max(hand_value(dealer).total, 17), 22) - 16


def _ended_by_a_peek(chart: Chart, rules: Rules, hand: Hand) -> Iterator[tuple[int, int, Hand]]:
    """The up card, the hole card and the finished hand, wherever a natural ends the round early."""
    for up, hole in ((-1, -2), (-2, -1)):  # An ace and a ten, either way round.
        shoe = Shoe((hand.cards[0], UPS[up], hand.cards[1], UPS[hole]))
        state, _ = deal(rules, [hand.bet], shoe)
        while state.question:
            state, _ = apply(state, ask_chart(chart, state))
        if state.is_over:
            yield up, hole, state.hands[0]
