"""Running the machine on many shoes at once, and adding up its events."""

from itertools import count

import numpy as np
from numpy.typing import NDArray

from reference_engine.advice.lockstep.hands import CARDS
from reference_engine.advice.lockstep.machine import ENDINGS, START, Machine, Numbers, Pauses
from reference_engine.advice.lockstep.shoes import Shoes
from reference_engine.rules import Rules
from reference_engine.shoe import Shoe

MOST_SHOES = 12_000  # Enough to hide the cost of calling NumPy, and few enough to stay in a cache.
CARDS_A_ROUND = 6  # A little over the mean.

Events = NDArray[np.uint8]
Nets = NDArray[np.int64]


def play_rounds(machine: Machine, rules: Rules, rounds: int, seed: str) -> tuple[int, int]:
    """The sum of the rounds' nets, and of their squares."""
    cut, total, squares = cut_card_place(rules), 0, 0
    a_shoe = max(cut // CARDS_A_ROUND, 1)
    shoes = Shoes(rules.decks, min(rounds // a_shoe + 1, MOST_SHOES), seed)
    while rounds:
        nets = play_shoes(machine, shoes, min(rounds // a_shoe + 1, MOST_SHOES), cut)[:rounds]
        total += int(nets.sum())
        squares += int(np.square(nets, dtype=float).sum())  # As integers, they could overflow.
        rounds -= len(nets)
    return total, squares


def cut_card_place(rules: Rules) -> int:
    """How many cards must have been dealt for the engine to shuffle before the next round."""
    shoe = Shoe.shuffled(rules.decks, seed=0)
    return next(dealt for dealt in count(1) if shoe.after(dealt).ready_for(rules).shuffle)


def play_shoes(machine: Machine, shoes: Shoes, how_many: int, cut: int) -> Nets:
    """Play each shoe from a shuffle to its cut card. Gives each round's net, shoe after shoe."""
    in_play, states = np.arange(how_many), np.full(how_many, START, np.int32)
    seats, log = np.zeros(how_many, np.intp), list[Events]()
    while len(in_play):
        if 0 < shoes.size <= len(log):  # The rounds that are left go on with their discards.
            cards = shoes.deal(len(log) - shoes.size, in_play, _discards(log, in_play))
        else:
            cards = shoes.deal(len(log), in_play, shoes.size)
        places = np.add(states, cards, dtype=np.intp)
        states, events = machine.next.take(places), machine.events.take(places)
        if len(paused := (states >= machine.pauses.first).nonzero()[0]):
            states[paused], seats[paused], endings = _resume(
                machine.pauses, states[paused].astype(np.intp), seats[paused]
            )
            events[paused] += endings.astype(np.uint8)
        if len(in_play) == how_many:
            log.append(events)
        else:
            log.append(np.zeros(how_many, np.uint8))
            log[-1][in_play] = events
        if len(log) >= cut:
            unfinished = (states != START).nonzero()[0]
            in_play, states, seats = in_play[unfinished], states[unfinished], seats[unfinished]
    return _nets(machine, np.array(log).T.ravel())


def _resume(pauses: Pauses, states: Numbers, seats: Numbers) -> tuple[Numbers, Numbers, Numbers]:
    """For paused shoes: their next states, their seats, and the endings of any that are over."""
    pause = (states - pauses.first) // len(CARDS)
    heard = seats + pauses.news[pause]
    place = pauses.dealer[pause] + pauses.way_on[heard]
    return pauses.resume.state[place], pauses.next_seat[heard], pauses.resume.event[place]


def _discards(log: list[Events], shoes: Numbers) -> Numbers:
    """How many cards each of these shoes had dealt when its latest round began."""
    has_ended = np.array([events[shoes] % ENDINGS != 0 for events in reversed(log)])
    return np.asarray(len(log) - has_ended.argmax(axis=0))


def _nets(machine: Machine, log: Events) -> Nets:
    """Each hand of a split is paid by the next ending in the log, which is its own round's."""
    events = log.take((log != 0).nonzero()[0])
    is_of_a_split = (events & (ENDINGS - 1)) == 0  # ENDINGS is 8, and this is faster than `%`.
    lasts, hands = events[~is_of_a_split], is_of_a_split.nonzero()[0]
    rounds = hands - np.arange(len(hands))
    nets: Nets = machine.nets.take(lasts)
    np.add.at(nets, rounds, machine.nets[events[hands] + lasts[rounds] % ENDINGS])
    return nets
