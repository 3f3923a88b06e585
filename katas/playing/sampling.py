"""The rounds of a duel. A seed and a round's number decide it, whichever worker plays it.

A fair shoe resplits aces about once in five thousand rounds. So many shoes here are rich in aces
or pairs, and the moves lean towards splitting.
"""

from collections.abc import Iterator
from functools import lru_cache
from random import Random
from typing import NamedTuple

from katas.playing.answers import Answer
from katas.playing.entry import SIMPLE_TABLE
from katas.playing.rounds import REFUSED, Settings, StackedRound, opening, report, settings_of
from reference_engine import Move, Round, Suit, apply
from reference_engine.errors import OutOfCardsError
from reference_engine.rules import PRESETS

PLAIN_ROUNDS = 40  # One seat and the default rules first, so that a plain bug has a plain case.
ROUNDS_A_RULE_SET = 10
SPARE_CARDS = 12  # So that an engine that draws too many shows it, and does not just run out.

RANKS = "A 2 3 4 5 6 7 8 9 10 J Q K"
PACKS = {RANKS: 5, "A A A A 10 K 9 5": 2, "8 8 8 8 A K Q 3": 2, "A A 2 3 4 5 6": 2, "A K Q J 10": 1}
SEATS = {1: 60, 2: 24, 3: 10, 4: 2, 5: 2, 6: 1, 7: 1}
BETS = (10, 10, 1, 2, 5, 15, 45, 100, 101, 999)  # Odd ones, where halves and rakes are rounded.
LEANING = {Move.SPLIT: 8, Move.HIT: 3, Move.STAND: 3}  # Any other move has a weight of 1.
NAMED_RULES = [settings_of(rules) for rules in PRESETS.values()]
UNUSUAL_RULES: dict[str, tuple[object, ...]] = {
    "hits_soft_17": (True,),
    "blackjack_pays": ("6:5", "7:5", "1:1", "2:1"),
    "double_on": ("9-11", "10-11"),
    "double_after_split": (False,),
    "split_by": ("rank",),
    "max_hands": (1, 2, 3),
    "resplit_aces": (True,),
    "hit_split_aces": (True,),
    "surrender": ("none", "early", "early"),
    "surrender_after_split": (True,),
    "peek": (False,),
    "insurance": (False,),
    "rake": ("5%", "10%", "29%", "33%"),
}


class Sample(NamedTuple):
    stacked: StackedRound
    states: list[Round]  # The reference engine's, after the deal and after each move.

    def tests(self, number: int) -> Iterator[tuple[StackedRound, Answer]]:
        """The round and its right answer. Now and then, also a move that must be refused."""
        yield self.stacked, Answer([report(state) for state in self.states])
        if number % 8 == 0 and self.stacked.moves:
            chance = Random(number)
            step = chance.randrange(len(self.stacked.moves))
            illegal = chance.choice([m for m in Move if m not in self.states[step].legal_moves])
            moves = [*self.stacked.moves[:step], illegal.value]
            yield self.stacked._replace(moves=moves), Answer(raised=REFUSED)

    def features(self) -> list[str]:
        """What happened in the round that a duel should not go without."""
        end = self.states[-1]
        split = [hand for hand in end.hands if hand.from_split]
        seen = {
            "several seats": len(end.bets) > 1,
            "a double": Move.DOUBLE in end.moves,
            "a split": bool(split),
            "resplit aces": any(hand.is_split_ace and hand.number > 1 for hand in split),
            "a surrender": Move.SURRENDER in end.moves,
            "a surrender after a split": any(hand.surrendered for hand in split),
            "insurance": bool(end.insured),
            "a rake on insurance": any(result.rake for result in end.insurance_results),
        }
        return [feature for feature, happened in seen.items() if happened]


def sample(seed: int, number: int) -> Sample:
    """Round `number` of a duel, counting from 0."""
    chance = Random(f"{seed}/{number}")
    plain = number < PLAIN_ROUNDS
    settings = {} if plain else _rule_set(seed, number // ROUNDS_A_RULE_SET)
    [seats] = [1] if plain else chance.choices(list(SEATS), list(SEATS.values()))
    [pack] = chance.choices(list(PACKS), list(PACKS.values()))
    cards = pack.split()
    if chance.random() < 0.25:
        cards = [rank + suit for rank in cards for suit in Suit]
    bets = [10] if plain else chance.choices(BETS, k=seats)
    # A shoe that ends with the round catches code that wants one card more than it needs.
    spare = 0 if chance.random() < 0.1 else SPARE_CARDS
    return random_round(chance, settings, bets, cards, spare)


def random_round(
    chance: Random, settings: Settings, bets: list[int], pack: list[str], spare: int
) -> Sample:
    """A whole round of legal moves, on cards drawn from `pack`."""
    shoe: list[str] = []
    while True:
        shoe += chance.choices(pack, k=12 + 8 * len(bets))
        try:
            states = [opening(StackedRound(settings, shoe, bets, []))]
            while legal := states[-1].legal_moves:
                [move] = chance.choices(legal, [LEANING.get(move, 1) for move in legal])
                states.append(apply(states[-1], move)[0])
        except OutOfCardsError:
            continue
        shoe = shoe[: states[-1].cards_drawn] + chance.choices(pack, k=spare)
        moves = [move.value for move in states[-1].moves]
        return Sample(StackedRound(settings, shoe, bets, moves), states)


@lru_cache(maxsize=1)
def _rule_set(seed: int, number: int) -> Settings:
    chance = Random(f"{seed}/rules/{number}")
    if number % 4 == 0:
        return NAMED_RULES[number // 4 % len(NAMED_RULES)]
    if number % 10 == 5:
        return SIMPLE_TABLE
    unusual = UNUSUAL_RULES.items()
    return {name: chance.choice(values) for name, values in unusual if chance.random() < 0.4}
