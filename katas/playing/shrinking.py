"""Making a round that shows a fault as small as possible.

Smaller means fewer seats, then fewer cards, fewer moves, fewer unusual rules, and plainer bets and
cards. Small edits are tried for as long as one helps. They can end in a dead end, such as a fault
in totals that was first seen after a split, so fresh short rounds are tried as well.
"""

from collections.abc import Callable, Iterator
from itertools import combinations, product
from random import Random

from katas.playing.answers import Answer
from katas.playing.rounds import StackedRound, card, opening, reference_answer
from katas.playing.sampling import RANKS, SPARE_CARDS, random_round
from reference_engine import Round, apply
from reference_engine.errors import OutOfCardsError

FRESH_ROUNDS = 600
LONGEST_TO_COMB = 12  # In cards. Trying every card for every pair of them grows quickly.
MOST_STOPS = 4  # Each costs a second or more, so a hang is shrunk only this far.
PLAIN_MOVES = ("stand", "hit", "decline", "insure", "surrender", "double", "split")
PLAIN_BETS = (10, 100, 5, 15, 1)
PLAIN_CARDS = "10 9 8 7 6 5 4 3 2 A K Q J".split()  # noqa: SIM905


class Shrinker:
    """`play` gives the learner's answer. `best` always differs from the reference."""

    def __init__(
        self, stacked: StackedRound, answer: Answer, play: Callable[[StackedRound], Answer]
    ) -> None:
        self.best, self.answer = stacked, answer
        self._play = play
        self._size = _size(stacked, _walk(stacked))
        self._tried: set[str] = set()
        self._stops = 0
        self._spare: list[str] = PLAIN_CARDS[:SPARE_CARDS]

    def shrink(self) -> None:
        # A shoe with no card to spare is kept only if that is what shows the fault.
        used = self.best.shoe[: _walk(self.best)[-1].cards_drawn]
        if not self._keep_if_wrong(self.best._replace(shoe=used + self._spare)):
            self._spare = self.best.shoe[len(used) :]
        self._edit()
        for fresh in _fresh_rounds(self.best):
            if self._try(fresh):
                self._edit()
        self._drop_spare_cards()

    def _edit(self) -> None:
        while any(map(self._try, _edits(self.best))):
            pass

    def _try(self, candidate: StackedRound) -> bool:
        """Trim a candidate to what the reference plays of it, and keep it if that is progress."""
        padded = candidate._replace(shoe=candidate.shoe + PLAIN_CARDS)
        try:
            states = _walk(padded)
        except OutOfCardsError:
            return False
        end = states[-1]
        moves = candidate.moves[: len(end.moves) + (not end.is_over)]  # With any refused move.
        trimmed = padded._replace(shoe=padded.shoe[: end.cards_drawn] + self._spare, moves=moves)
        size = _size(trimmed, states)
        if size >= self._size or not self._keep_if_wrong(trimmed):
            return False
        self._size = size
        return True

    def _keep_if_wrong(self, candidate: StackedRound) -> bool:
        if self._stops >= MOST_STOPS or repr(candidate) in self._tried:
            return False
        self._tried.add(repr(candidate))
        answer = self._play(candidate)
        self._stops += answer.stopped
        if answer.agrees_with(reference_answer(candidate)):
            return False
        self.best, self.answer = candidate, answer
        return True

    def _drop_spare_cards(self) -> None:
        """Keep only those that the learner's engine draws, so that it does not just run out."""
        for length in range(_walk(self.best)[-1].cards_drawn, len(self.best.shoe)):
            shorter = self.best._replace(shoe=self.best.shoe[:length])
            answer = self._play(shorter)
            alike = (bool(answer.failure), answer.raised) == (
                bool(self.answer.failure),
                self.answer.raised,
            )
            if alike and not answer.agrees_with(reference_answer(shorter)):
                self.best, self.answer = shorter, answer
                return


def _walk(stacked: StackedRound) -> list[Round]:
    """The reference engine's states, up to the first move that it would refuse."""
    states = [opening(stacked)]
    for move in stacked.moves:
        if move not in states[-1].legal_moves:
            break
        states.append(apply(states[-1], move)[0])
    return states


def _size(stacked: StackedRound, states: list[Round]) -> tuple[object, ...]:
    used = stacked.shoe[: states[-1].cards_drawn]
    oddities = [PLAIN_CARDS.index(c) if c in PLAIN_CARDS else len(PLAIN_CARDS) for c in used]
    return (
        len(stacked.bets),
        len(used),
        len(stacked.moves),
        len(stacked.settings),
        [PLAIN_MOVES.index(move) for move in stacked.moves],
        [PLAIN_BETS.index(bet) if bet in PLAIN_BETS else 100 + bet for bet in stacked.bets],
        sum(oddities),
        oddities,
    )


def _edits(stacked: StackedRound) -> Iterator[StackedRound]:
    """Rounds much like this one, the boldest changes first."""
    settings, _, bets, moves = stacked
    states = _walk(stacked)
    shoe = stacked.shoe[: states[-1].cards_drawn]
    if len(bets) > 1:
        seats = range(len(bets))
        yield from (_keeping(stacked, states, [seat]) for seat in seats)
        yield from (_keeping(stacked, states, [s for s in seats if s != gone]) for gone in seats)
    yield from (stacked._replace(moves=moves[:count]) for count in range(len(moves)))
    ranks = [card(each).rank.value for each in shoe]
    yield StackedRound({}, ranks, [10] * len(bets), moves)
    yield stacked._replace(shoe=ranks)
    yield stacked._replace(settings={})
    for name in settings:
        yield stacked._replace(settings={k: v for k, v in settings.items() if k != name})
    for fewer in (moves, *_plainer_moves(moves)):
        yield stacked._replace(moves=fewer)
        for place in range(len(shoe)):
            yield stacked._replace(shoe=_without(shoe, place), moves=fewer)
            yield stacked._replace(shoe=_without(shoe, place, 2), moves=fewer)
    for seat in range(len(bets)):
        for bet in PLAIN_BETS:
            yield stacked._replace(bets=[*bets[:seat], bet, *bets[seat + 1 :]])
    for place in range(len(shoe)):
        for plain in PLAIN_CARDS:
            yield stacked._replace(shoe=[*shoe[:place], plain, *shoe[place + 1 :]])
    for first, second in combinations(range(len(shoe)), 2):
        swapped = list(shoe)
        swapped[first], swapped[second] = shoe[second], shoe[first]
        yield stacked._replace(shoe=swapped)
    if len(bets) * 2 + 2 < len(shoe) <= LONGEST_TO_COMB:
        # One card in place of two, such as a 6 for an ace and a 5.
        for (first, second), plain in product(combinations(range(len(shoe)), 2), PLAIN_CARDS[:10]):
            yield stacked._replace(
                shoe=[*shoe[:first], plain, *_without(shoe, second)[first + 1 :]]
            )


def _plainer_moves(moves: list[str]) -> Iterator[list[str]]:
    for place, move in enumerate(moves):
        yield _without(moves, place)
        for plainer in PLAIN_MOVES[: min(PLAIN_MOVES.index(move), 3)]:
            yield [*moves[:place], plainer, *moves[place + 1 :]]


def _without(items: list[str], place: int, count: int = 1) -> list[str]:
    return items[:place] + items[place + count :]


def _keeping(stacked: StackedRound, states: list[Round], seats: list[int]) -> StackedRound:
    """The round with only these seats, each holding the same cards and making the same moves."""
    end, places = states[-1], len(stacked.bets) + 1
    owners = [*range(places), *range(places)]  # Of each card drawn. The last place is the dealer.
    for seat in range(len(stacked.bets)):
        held = sum(len(hand.cards) for hand in end.hands if hand.seat == seat)
        owners += [seat] * (held - 2)
    gone = set(range(len(stacked.bets))) - set(seats)
    shoe = [c for i, c in enumerate(stacked.shoe) if i >= len(owners) or owners[i] not in gone]
    turns = zip(stacked.moves, states, strict=False)
    moves = [move for move, state in turns if state.hand.seat in seats]
    return StackedRound(stacked.settings, shoe, [stacked.bets[seat] for seat in seats], moves)


def _fresh_rounds(like: StackedRound) -> Iterator[StackedRound]:
    """Short rounds, mostly from the same cards, stopped after each of their first moves."""
    chance = Random(0)
    own = like.shoe[: _walk(like)[-1].cards_drawn]
    for _ in range(FRESH_ROUNDS):
        pack = chance.choice([own, [*own, "A", "10"], RANKS.split(), ["A", "10", "9"]])
        bets = chance.choices(
            [*like.bets, *PLAIN_BETS[:3]], k=chance.choice([1, min(len(like.bets), 2)])
        )
        fresh = random_round(
            chance, chance.choice([like.settings, {}]), bets, pack, spare=0
        ).stacked
        for count in range(min(len(fresh.moves), 3) + 1):
            yield fresh._replace(moves=fresh.moves[:count])
