"""Seeded rounds for the sweeps of the later katas, played on the reference engine."""

from collections.abc import Collection
from typing import NamedTuple

from katas.suite.sampling import chance
from reference_engine import Round, Rules, Shoe, apply, deal, parse_hand

EVERY_RANK = "A A 2 3 4 5 6 7 8 9 10 J Q K"  # Aces twice, since that is where mistakes hide.


class Played(NamedTuple):
    """A finished round. `shoe` holds the cards that it used, top card first, and one more."""

    shoe: str
    bets: list[int]
    moves: list[str]
    states: list[Round]  # After the deal, and after each move.


def played_rounds(
    rules: Rules,
    count: int,
    *,
    seats: Collection[int] = (1,),
    bets: Collection[int] = (10,),
    pack: str = EVERY_RANK,
) -> list[Played]:
    """Rounds of random legal moves on cards drawn from `pack`, shortest first."""
    luck = chance(f"{rules}/{count}/{pack}")
    cards = parse_hand(pack)
    rounds = []
    for _ in range(count):
        stakes = luck.choices(list(bets), k=luck.choice(list(seats)))
        stack = luck.choices(cards, k=20 + 12 * rules.max_hands * len(stakes))
        states = [deal(rules, stakes, Shoe(tuple(stack)))[0]]
        while not states[-1].is_over:
            legal = states[-1].legal_moves
            weights = [3 if move == "split" else 2 if move == "hit" else 1 for move in legal]
            states.append(apply(states[-1], luck.choices(legal, weights)[0])[0])
        shoe = " ".join(map(str, stack[: states[-1].cards_drawn + 1]))
        rounds.append(Played(shoe, stakes, [move.value for move in states[-1].moves], states))
    return sorted(rounds, key=lambda played: (len(played.bets), played.states[-1].cards_drawn))
