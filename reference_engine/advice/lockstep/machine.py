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
    player, dealer = PlayerHands(chart, rules, bet), DealerHands(rules)
    hands, results = [position.hand for position in player.positions], _Results(rules)
    stood, gave_up = ([results.of(h._replace(surrendered=s)) for h in hands] for s in (False, True))
    cards, ups = len(CARDS), len(UPS)
    turns, dealers_turns = (ups, ups, len(hands)), (len(results), len(dealer.hands))
    _, after_first, after_up, after_second, playing, drawing, paused = _blocks(
        (), (cards,), (cards, ups), (ups, len(hands)), turns, dealers_turns, turns
    )

    # On coming to each of the dealer's hands: [whether any hand is live, result, dealer's hand].
    draws = np.outer([False, True], dealer.draws)[:, np.newaxis]
    event = np.add.outer(np.arange(len(results)) * ENDINGS, list(map(_ending, dealer.hands)))
    at_dealer = Step(np.where(draws, drawing, START), np.where(draws, 0, event))
    opening = np.array(dealer.opening)

    # On coming to each of the player's positions: [up card, hole card, position].
    moves = np.array([[list(Move).index(m) for m in row] for row in player.moves]).T[:, np.newaxis]
    makes = {move: np.broadcast_to(moves == n, turns) for n, move in enumerate(Move)}
    is_finished = makes[Move.STAND] | makes[Move.SURRENDER]
    is_live = makes[Move.STAND] & [hand.is_live for hand in hands]
    result = np.select([makes[Move.STAND], makes[Move.SURRENDER]], [stood, gave_up])
    is_paused = makes[Move.SPLIT] | (is_finished & [hand.from_split for hand in hands])
    then = _at(at_dealer, is_live.astype(int), result, opening[..., np.newaxis])
    at_player = Step(
        np.select([is_paused, is_finished], [paused, then.state], playing),
        np.select([is_paused, is_finished], [result * ENDINGS, then.event]),
    )

    # On being dealt the hole card, which may end the round before any play.
    after, one_card = np.array(player.after), np.array(player.of_one_card)
    at_hole = Step(at_player.state.copy(), at_player.event.copy())
    for position in np.unique(after[one_card[0], 0]):
        for up, hole, hand in _ended_by_a_peek(chart, rules, hands[position]):
            at_hole.state[up, hole, position] = START
            at_hole.event[up, hole, position] = event[results.of(hand), opening[up, hole]]

    # A row for each state, block by block, and a column for each card.
    up_, hole_, position_, _ = np.indices((*turns, 1), sparse=True)
    dealing = (after_first, after_up[:, _COLUMN], after_second[up_[..., 0, 0], after[one_card[0]]])
    steps = [
        *(Step(states, np.zeros_like(states)) for states in dealing),
        _at(at_hole, up_[:, 0], _COLUMN, position_[0]),
        _at(at_player, up_, hole_, after.transpose(1, 0, 2)[:, np.newaxis]),
        _at(at_dealer, 1, np.arange(len(results)).reshape(-1, 1, 1), np.array(dealer.after)),
    ]
    dealers_turn = _at(at_dealer, np.arange(2), 0, opening.reshape(-1, 1))
    next_hand = playing.reshape(ups * ups, -1)[:, one_card.ravel()]
    states = np.hstack([dealers_turn.state, next_hand])
    events = np.hstack([dealers_turn.event, np.zeros_like(next_hand)])
    splitting = [SPLIT + CARDS.index(hand.cards[0]) for hand in hands]
    next_seat, way_on = tabulate_seats(rules.max_hands)
    pauses = Pauses(
        int(paused.min()),
        np.select([makes[Move.SPLIT], is_live], [splitting, LIVE], DEAD).ravel(),
        np.arange(0, states.size, states.shape[1]).repeat(len(hands)),
        np.array(next_seat),
        np.array(way_on),
        Step(states.ravel(), events.ravel()),
    )
    return Machine(
        np.concatenate([step.state.ravel() for step in steps]).astype(np.int32),
        np.concatenate([step.event.ravel() for step in steps]).astype(np.uint8),
        results.nets(),
        pauses,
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
