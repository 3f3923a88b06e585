"""Kata 15: what each move is worth, with an infinite deck.

The tasks are in tasks/15_expected_value.md.
"""

from collections import Counter, defaultdict
from functools import cache

from cards import Rank
from dealer_play import dealer_hits
from hand_values import hand_value, is_blackjack
from player_options import Rules

NAMES = [rank.name.lower() for rank in Rank]  # The next card is any of these, equally often.
BUST = 22  # Stands for every total over 21.


def example_hand(total: int, soft: bool) -> list[str]:
    """Return some cards with this best total, to give to katas 03 and 04."""
    if soft:
        return ["ace"] * (total - 10)
    if total % 2 == 1:
        return ["three", *example_hand(total - 3, soft)]
    return ["two"] * (total // 2)


def lowest(hand: tuple[int, bool]) -> int:
    """Return the total with every ace as 1. Each new card makes this go up."""
    total, soft = hand
    return total - 10 if soft else total


# Every hand that is not bust, in an order where a new card always leads further down the list.
# So one pass along it, forwards or backwards, does the work of recursion.
HANDS = sorted(
    [(total, False) for total in range(2, 22)] + [(total, True) for total in range(11, 22)],
    key=lowest,
)


def next_totals(total: int, soft: bool) -> dict[tuple[int, bool], float]:
    """Return the chance of each (total, soft) that one more card can make."""
    hands = [hand_value([*example_hand(total, soft), name]) for name in NAMES]
    ways = Counter((min(new_total, BUST), new_soft) for new_total, new_soft in hands)
    return {hand: count / len(NAMES) for hand, count in ways.items()}


def dealer_odds(up: str, hits_soft_17: bool) -> dict[int, float]:
    """Return the chance of each final total, given that the dealer has no blackjack."""
    holes = [name for name in NAMES if not is_blackjack([up, name])]
    chances: defaultdict[tuple[int, bool], float] = defaultdict(float)
    for hole in holes:
        chances[hand_value([up, hole])] += 1 / len(holes)

    # Forwards: a hand that must hit passes all of its chance on to the hands that it can become.
    for hand in HANDS:
        if dealer_hits(example_hand(*hand), hits_soft_17):
            reached = chances.pop(hand, 0.0)
            for after, chance in next_totals(*hand).items():
                chances[after] += reached * chance
    return {total: chances[total, False] + chances[total, True] for total in range(17, BUST + 1)}


@cache
def stand_table(up: str, hits_soft_17: bool) -> tuple[float, ...]:
    """Return the value of standing on each total from 0 to 21."""
    odds = dealer_odds(up, hits_soft_17)
    values = []
    for total in range(BUST):
        wins = sum(chance for final, chance in odds.items() if final < total or final == BUST)
        loses = sum(chance for final, chance in odds.items() if total < final < BUST)
        values.append(wins - loses)
    return tuple(values)


def stand_value(total: int, up: str, hits_soft_17: bool) -> float:
    """Return the average profit of standing on this total, for each chip bet."""
    return -1.0 if total >= BUST else stand_table(up, hits_soft_17)[total]


def double_value(total: int, soft: bool, up: str, hits_soft_17: bool) -> float:
    """Return the average profit of doubling, for each chip of the first bet."""
    return 2 * sum(
        chance * stand_value(after, up, hits_soft_17)
        for (after, _), chance in next_totals(total, soft).items()
    )


@cache
def hit_table(up: str, hits_soft_17: bool) -> dict[tuple[int, bool], float]:
    """Return the value of hitting every hand. Going backwards, what each needs is known."""
    hitting = {}
    best = {(BUST, False): -1.0}
    for hand in reversed(HANDS):
        hitting[hand] = sum(chance * best[after] for after, chance in next_totals(*hand).items())
        best[hand] = max(hitting[hand], stand_value(hand[0], up, hits_soft_17))
    return hitting


def hit_value(total: int, soft: bool, up: str, hits_soft_17: bool) -> float:
    """Return the average profit of taking a card, and then hitting or standing as is best."""
    return hit_table(up, hits_soft_17)[total, soft]


def split_value(card: str, up: str, rules: Rules) -> float:
    """Return the average profit of splitting a pair of this card, once."""
    legal: tuple[str, ...] = ("stand",)
    if card != "ace":
        legal += ("hit", "double") if rules.double_after_split else ("hit",)
    best = [max(move_values([card, second], up, legal, rules).values()) for second in NAMES]
    return 2 * sum(best) / len(best)


def move_values(
    cards: list[str], up: str, legal: tuple[str, ...], rules: Rules
) -> dict[str, float]:
    """Return the value of each legal move for this hand."""
    total, soft = hand_value(cards)
    values: dict[str, float] = {}
    for move in legal:
        match move:
            case "hit":
                values[move] = hit_value(total, soft, up, rules.hits_soft_17)
            case "stand":
                values[move] = stand_value(total, up, rules.hits_soft_17)
            case "double":
                values[move] = double_value(total, soft, up, rules.hits_soft_17)
            case "split":
                values[move] = split_value(cards[0], up, rules)
            case "surrender":
                values[move] = -0.5
            case _:
                raise ValueError(f"{move} has no value")
    return values
