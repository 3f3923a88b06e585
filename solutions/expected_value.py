"""Kata 15: what each move is worth, with an infinite deck."""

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


@cache
def next_totals(total: int, soft: bool) -> dict[tuple[int, bool], float]:
    """Return the chance of each (total, soft) that one more card can make."""
    chances: dict[tuple[int, bool], float] = {}
    for name in NAMES:
        new_total, new_soft = hand_value([*example_hand(total, soft), name])
        after = (min(new_total, BUST), new_soft)
        chances[after] = chances.get(after, 0.0) + 1 / len(NAMES)
    return chances


@cache
def dealer_odds(up: str, hits_soft_17: bool) -> dict[int, float]:
    """Return the chance of each final total, given that the dealer has no blackjack."""
    starts = [hand_value([up, hole]) for hole in NAMES if not is_blackjack([up, hole])]
    return {
        final: sum(_ends_on(final, *start, hits_soft_17) for start in starts) / len(starts)
        for final in range(17, BUST + 1)
    }


@cache
def _ends_on(final: int, total: int, soft: bool, hits_soft_17: bool) -> float:
    """Return the chance that a dealer who holds this total finishes on `final`."""
    if not dealer_hits(example_hand(total, soft), hits_soft_17):
        return 1.0 if total == final else 0.0
    return sum(
        chance * _ends_on(final, *after, hits_soft_17)
        for after, chance in next_totals(total, soft).items()
    )


def stand_value(total: int, up: str, hits_soft_17: bool) -> float:
    """Return the average profit of standing on this total, for each chip bet."""
    if total >= BUST:
        return -1.0
    value = 0.0
    for final, chance in dealer_odds(up, hits_soft_17).items():
        if final == BUST or final < total:
            value += chance
        elif final > total:
            value -= chance
    return value


def double_value(total: int, soft: bool, up: str, hits_soft_17: bool) -> float:
    """Return the average profit of doubling, for each chip of the first bet."""
    return 2 * sum(
        chance * stand_value(new_total, up, hits_soft_17)
        for (new_total, _), chance in next_totals(total, soft).items()
    )


@cache
def hit_value(total: int, soft: bool, up: str, hits_soft_17: bool) -> float:
    """Return the average profit of taking a card, and then hitting or standing as is best."""
    value = 0.0
    for (new_total, new_soft), chance in next_totals(total, soft).items():
        best = stand_value(new_total, up, hits_soft_17)
        if new_total < BUST:
            best = max(best, hit_value(new_total, new_soft, up, hits_soft_17))
        value += chance * best
    return value


def split_value(card: str, up: str, rules: Rules) -> float:
    """Return the average profit of splitting a pair of this card, once."""
    one_hand = 0.0
    for (total, soft), chance in next_totals(*hand_value([card])).items():
        choices = [stand_value(total, up, rules.hits_soft_17)]
        if card != "ace":
            choices.append(hit_value(total, soft, up, rules.hits_soft_17))
            if rules.double_after_split:
                choices.append(double_value(total, soft, up, rules.hits_soft_17))
        one_hand += chance * max(choices)
    return 2 * one_hand


def move_values(
    cards: list[str], up: str, legal: tuple[str, ...], rules: Rules
) -> dict[str, float]:
    """Return the value of each legal move for this hand."""
    total, soft = hand_value(cards)
    values = {
        "hit": hit_value(total, soft, up, rules.hits_soft_17),
        "stand": stand_value(total, up, rules.hits_soft_17),
        "double": double_value(total, soft, up, rules.hits_soft_17),
        "split": split_value(cards[0], up, rules),
        "surrender": -0.5,
    }
    return {move: values[move] for move in legal}
