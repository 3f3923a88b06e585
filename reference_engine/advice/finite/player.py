"""What standing, hitting and doubling are worth on every hand that can grow from a first one."""

from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np

from reference_engine.advice.charts.chart import Chart
from reference_engine.advice.finite.dealer import Dealer, Flags, Floats, Hand, Integers
from reference_engine.advice.totals import ACE, CARD_VALUES, TEN
from reference_engine.advice.unseen import running_out
from reference_engine.hands import HandValue
from reference_engine.moves import Move
from reference_engine.rules import Rules

Shoe = tuple[int, ...]  # How many cards there are of each value, from twos to aces.

PIPS = np.array([1 if card == ACE else card for card in CARD_VALUES])  # An ace at its lowest.


@dataclass(frozen=True)
class Draws:
    """Every set of cards that has at most some number of pips, from the fewest pips up."""

    counts: Integers  # [draw, card value]
    pips: Integers  # [draw]
    after: Integers  # [draw, card value]: the draw with that card added, or -1 for too many pips.


@dataclass(frozen=True)
class Table:
    """Net values, each times the chance of its up card: [shoe, row, up card].

    Where the dealer peeks, a round that ends in a dealer's natural adds nothing to them.
    """

    draws: Draws
    kept: list[int]  # The draws that it has rows for.
    chances: Floats  # [shoe, row, card value]: of that card being next.
    shown: Floats  # The chance of the up card.
    played: Floats  # The chance of the up card, and that no peek ends the round.
    net: dict[Move, Floats]

    def place(self, cards: Hand) -> int:
        """Find the row for drawing these cards."""
        place = 0
        for card in cards:
            place = self.draws.after[place, CARD_VALUES.index(card)]
        return self.kept.index(place)


def make_table(
    first: Hand,
    shoes: tuple[Shoe, ...],
    dealer: Dealer,
    rules: Rules,
    chart: Chart | None,
    *,
    one_card_only: bool = False,
) -> Table:
    """Value `first` plus every draw from each shoe, played on by the chart or else at its best.

    The shoes no longer hold `first`, but do still hold the up card. With `one_card_only`, as for a
    split ace, only standing on `first` plus one card is worth reading.
    """
    draws, totals, soft = _hands(first, one_card_only)
    stand = _stand_returns(first, one_card_only, shoes, dealer, float(2 - rules.rake))
    left = np.maximum(np.array(shoes, float)[:, np.newaxis] - draws.counts, 0)
    size = left @ np.ones((len(PIPS), 1))  # A product is faster than `sum` on such short rows.
    chances = left / np.maximum(size, 1)
    hits = None if chart is None else _chart_hits(chart, dealer.ups)[totals, soft]

    # These hold what comes back, stake included. So a bust hand, in the extra last row, is zero.
    stood = np.concatenate([stand, np.zeros_like(stand[:, :1])], axis=1)
    played_on = stood.copy()
    hit = np.zeros_like(stand)
    starts = np.searchsorted(draws.pips, range(draws.pips[-1] + 1)).tolist()
    for level in reversed(list(map(slice, starts, starts[1:]))):  # The draws with equal pips.
        hit[:, level] = _mean(chances[:, level], played_on.take(draws.after[level], axis=1))
        takes_card = hit[:, level] > stand[:, level] if hits is None else hits[level]
        may_hit = totals[level, np.newaxis] < 21
        played_on[:, level] = np.where(takes_card & may_hit, hit[:, level], stand[:, level])

    # A hand that is asked about is never more than two cards on, so only those are kept.
    near = np.flatnonzero(draws.counts @ np.ones_like(PIPS) <= 2 - min(len(first), 2))
    stand, hit, chances, left, size = (each[:, near] for each in (stand, hit, chances, left, size))
    one_card = _mean(chances, stood[:, draws.after[near]])

    shown = chances[..., [CARD_VALUES.index(up) for up in dealer.ups]]
    no_natural = shown.copy()
    for column, up in enumerate(dealer.ups):
        if up in (TEN, ACE):
            hole_cards = left[..., CARD_VALUES.index(21 - up)]
            no_natural[..., column] *= 1 - hole_cards / np.maximum(size[..., 0] - 1, 1)
    played = no_natural if rules.peek else shown
    net = {
        Move.STAND: stand - played,
        Move.HIT: hit - played,
        Move.DOUBLE: 2 * (one_card - played),
        Move.SURRENDER: no_natural / 2 - played,
    }
    return Table(draws, near.tolist(), chances, shown, played, net)


def _mean(chances: Floats, values: Floats) -> Floats:
    """Average [shoe, draw, next card, up card] over the next card."""
    return (chances[..., np.newaxis, :] @ values)[..., 0, :]


@lru_cache(maxsize=32)
def _stand_returns(
    first: Hand, one_card_only: bool, shoes: tuple[Shoe, ...], dealer: Dealer, win: float
) -> Floats:
    """The costly part. It is remembered, since it is the same however the hands are played."""
    draws, totals, _ = _hands(first, one_card_only)
    left = np.array(shoes, float)[:, np.newaxis] - draws.counts
    possible = (left >= 0).all(axis=-1)
    left = left[possible]
    _check_enough_cards(left, dealer)
    returns = np.zeros((*possible.shape, len(dealer.ups)))
    totals = np.broadcast_to(totals, possible.shape)
    returns[possible] = dealer.stand_returns(left, totals[possible], win)
    return returns


def _check_enough_cards(left: Floats, dealer: Dealer) -> None:
    """Refuse a shoe that can run out. With 17 pips left in it, the dealer always finishes."""
    short = left[left @ PIPS < 17]
    if len(short) == 0:
        return
    ups = short[:, [CARD_VALUES.index(up) for up in dealer.ups]]
    shown = ups / np.maximum(short.sum(axis=1, keepdims=True), 1)
    if not np.allclose(dealer.chance_of_finishing(short), shown, rtol=0, atol=1e-12):
        raise running_out()


def _chart_hits(chart: Chart, ups: tuple[int, ...]) -> Flags:
    """Where the chart hits when it can only hit or stand: [total, soft, up card]."""
    hits = np.ones((22, 2, len(ups)), bool)
    for soft, lowest in [(False, 4), (True, 12)]:
        for total in range(lowest, 22):
            hits[total, int(soft)] = [chart.hits(HandValue(total, soft), up) for up in ups]
    return hits


@lru_cache(maxsize=32)
def _hands(first: Hand, one_card_only: bool) -> tuple[Draws, Integers, Integers]:
    """The draws that do not bust `first`, the best total of each hand, and 1 where it is soft."""
    held = sum(1 if card == ACE else card for card in first)
    draws = _draws(TEN if one_card_only else 21 - held)
    hard = held + draws.pips
    soft = ((ACE in first) | (draws.counts[:, -1] > 0)) & (hard <= 11)
    return draws, hard + 10 * soft, soft.astype(np.intp)


@cache
def _draws(most_pips: int) -> Draws:
    every = _every_draw()
    kept = np.searchsorted(every.pips, most_pips, side="right")
    after = every.after[:kept]
    return Draws(every.counts[:kept], every.pips[:kept], np.where(after < kept, after, -1))


@cache
def _every_draw() -> Draws:
    counts = np.zeros((1, len(PIPS)), np.intp)
    for card, pips in enumerate(PIPS):
        kept, copies = np.nonzero(np.add.outer(counts @ PIPS, range(0, 22, pips)) <= 21)
        counts = counts[kept]
        counts[:, card] = copies

    # Name each draw by one number: its counts in base 32, under its pips. Adding a card then
    # adds a constant to the name, and sorting by name sorts by pips.
    step = 32 ** np.arange(len(PIPS), dtype=np.int64) + PIPS * np.int64(32) ** len(PIPS)
    counts = counts[np.argsort(counts @ step)]
    names = counts @ step
    after = np.searchsorted(names, names + step[:, np.newaxis]).T  # Sorted rows search faster.
    return Draws(counts, counts @ PIPS, np.where(after < len(names), after, -1))
