"""The value of a split, from the values of single hands.

Every hand of a split starts from the same card, and cards that the other hands draw unseen do
not change its odds. Only two facts about them do: how many drew a pair card and were split
again, and how many are known not to have. And "not a pair card" is "any card, less a pair card",
so everything comes down to single hands dealt from a shoe that is short of a few pair cards.

For a chart this is exact. For best play it is the convention called CDP: resplit at every
chance, and play each of those single hands at its best for the pair cards that are out.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple


class SplitHand(NamedTuple):
    """The value of one hand of a split, before its second card is dealt."""

    any_card: float  # Whatever that card is, with no further split.
    pair_card: float  # If that card makes the pair again, with no further split.


def most_pair_cards_out(resplits: int) -> int:
    """How many more pair cards `split_value` takes out of the shoe, at most."""
    return 2 * resplits


def split_value(hands: Sequence[SplitHand], pair_cards: int, cards: int, resplits: int) -> float:
    """Add up a split, in a shoe of `cards` of which `pair_cards` make the pair again.

    `hands[n]` is a single hand with `n` more pair cards out of the shoe.

    >>> split_value([SplitHand(any_card=0.25, pair_card=0.1)], 22, 309, resplits=0)
    0.5
    """

    @cache
    def hand(pairs: int, others: int, may_pair: bool) -> float:
        """One hand's value times the chance that earlier hands drew these second cards."""
        if others > 0:
            return hand(pairs, others - 1, may_pair) - hand(pairs + 1, others - 1, may_pair)
        if pairs > pair_cards:
            return 0.0
        chance = 1.0
        for out in range(pairs):
            chance *= (pair_cards - out) / (cards - out)
        value = hands[pairs].any_card
        if not may_pair and pairs < pair_cards:
            value -= (pair_cards - pairs) / (cards - pairs) * hands[pairs].pair_card
        return chance * value

    def deal(waiting: int, pairs: int, others: int) -> float:
        """The hands still waiting for a second card: the next one either pairs or does not."""
        if waiting == 0 or pairs == resplits:
            return waiting * hand(pairs, others, may_pair=True) if waiting else 0.0
        return (
            deal(waiting + 1, pairs + 1, others)
            + hand(pairs, others, may_pair=False)
            + deal(waiting - 1, pairs, others + 1)
        )

    return deal(waiting=2, pairs=0, others=0)
