"""The cards that the player has not seen: what is left in the shoe, and the hole card."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from reference_engine.advice.errors import HandError
from reference_engine.advice.totals import ACE, CARD_VALUES, TEN
from reference_engine.cards import Card, Rank, Suit
from reference_engine.rules import Rules, SplitBy

ONE_DECK = {value: 16 if value == TEN else 4 for value in CARD_VALUES}


@dataclass(frozen=True)
class Unseen:
    """A full shoe less the `gone` cards. An infinite deck never misses any.

    >>> from reference_engine import parse_hand
    >>> Unseen(Rules(decks=1), parse_hand("A K Q")).counts[10]
    14
    """

    rules: Rules
    gone: Sequence[Card]

    @cached_property
    def counts(self) -> dict[int, int]:
        """How many are left of each value. For an infinite deck, these are its proportions."""
        if self.rules.decks is None:
            return dict(ONE_DECK)
        counts = {value: count * self.rules.decks for value, count in ONE_DECK.items()}
        for card in self.gone:
            counts[card.value] -= 1
        return counts

    def count_rank(self, rank: Rank) -> int:
        """How many are left of one rank: the kings, say, among the cards worth ten."""
        if self.rules.decks is None:
            return len(Suit)
        left = len(Suit) * self.rules.decks - sum(card.rank is rank for card in self.gone)
        return max(0, min(left, self.counts[Card(rank).value]))

    def count_pairing(self, card: Card) -> int:
        """How many are left that would make a pair with this card."""
        if self.rules.split_by is SplitBy.RANK:
            return self.count_rank(card.rank)
        return self.counts[card.value]

    def chance_of_natural(self, up: Card) -> float:
        """The chance that the hole card gives the dealer a natural."""
        if up.value not in (TEN, ACE):
            return 0.0
        counts = self.counts
        return counts[21 - up.value] / sum(counts.values())

    def check(self) -> None:
        """Raise `HandError` if more of some card are gone than the shoe ever held."""
        decks = self.rules.decks
        if decks is None:
            return
        shoe = "one deck has" if decks == 1 else f"{decks} decks have"
        # People write 10 for any card worth ten, so a 10 with no suit counts only by its value.
        for name, each_deck, count in [
            *(
                (f"copies of {card}", 1, n)
                for card, n in Counter(c for c in self.gone if c.suit).items()
            ),
            *(
                (f"cards of rank {rank}", 4, n)
                for rank, n in Counter(card.rank for card in self.gone).items()
                if rank is not Rank.TEN
            ),
            ("cards worth 10", 16, sum(card.value == TEN for card in self.gone)),
        ]:
            if count > each_deck * decks:
                raise HandError(
                    f"These cards are impossible: they include {count} {name}, and {shoe} "
                    f"only {each_deck * decks}. Check the cards and the number of decks."
                )
        if len(self.gone) >= 52 * decks:
            raise HandError("Every card has been seen, which leaves no hole card for the dealer.")


def running_out() -> HandError:
    """The discards would come back into play, and nothing here knows which cards those are."""
    return HandError(
        "So many cards have been seen that the shoe could run out in this round, "
        "and then no exact value can be given."
    )
