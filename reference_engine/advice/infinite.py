"""Values for an infinite deck, where no card changes the odds of the next.

So a hand is only a total, and each value is a mean over the next card of values already known.
Remembering those turns a tree of millions of hands into a few hundred sums.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import cache

from reference_engine.advice.charts.chart import Chart
from reference_engine.advice.odds import Odds, dealer_odds
from reference_engine.advice.situation import Situation
from reference_engine.advice.totals import CARD_WORTH, TEN, add_card
from reference_engine.advice.values import ExactCalculator
from reference_engine.hands import HandValue, hand_value
from reference_engine.moves import Move
from reference_engine.rules import Rules
from reference_engine.settlement import Outcome

CHANCES = {card: (4 if card == TEN else 1) / 13 for card in CARD_WORTH}


def over_next_card(hand: HandValue, value: Callable[[HandValue], float]) -> float:
    """The mean value of the hand with one more card."""
    return sum(chance * value(add_card(hand, card)) for card, chance in CHANCES.items())


class InfiniteDeck(ExactCalculator):
    """Values a hand as if the shoe had infinitely many decks, whatever `rules.decks` says.

    >>> values = InfiniteDeck(Rules()).values(Situation.of("A 7", up="9"))
    >>> values.best_move, round(values.expected_return, 6)
    (Move.HIT, 0.899256)
    """

    def __init__(self, rules: Rules, chart: Chart | None = None) -> None:
        super().__init__(rules.change(decks=None), chart)
        # Each calculator has its own memory, because its answers depend on its rules.
        self._dealer = cache(self._dealer_odds)
        self._stand = cache(self._stand_on)
        self._hit = cache(self._hit_on)

    def _play(self, situation: Situation, move: Move) -> float:
        hand, up = hand_value(situation.cards), situation.up.value
        if move is Move.STAND:
            return self._stand(hand.total, up)
        if move is Move.HIT:
            return self._hit(hand, up)
        if move is Move.DOUBLE:
            return 2 * over_next_card(hand, lambda after: self._stand(after.total, up))
        return self._split(situation)

    def _dealer_odds(self, up: int) -> Odds:
        odds = dealer_odds(CARD_WORTH[up], self.rules)
        if not self.rules.peek:
            return odds
        # The peek has ruled out a natural, which makes every other end more likely.
        natural = odds.pop(Outcome.BLACKJACK)
        return {end: chance / (1 - natural) for end, chance in odds.items()}

    def _stand_on(self, total: int, up: int) -> float:
        if total > 21:
            return -1.0
        odds = self._dealer(up)
        wins = odds[Outcome.BUST] + sum(odds[lower] for lower in range(17, total))
        losses = 1 - wins - odds.get(total, 0.0)
        return wins * float(1 - self.rules.rake) - losses

    def _hit_on(self, hand: HandValue, up: int) -> float:
        return over_next_card(hand, lambda after: self._hit_or_stand(after, up))

    def _hit_or_stand(self, hand: HandValue, up: int) -> float:
        if hand.total >= 21:
            return self._stand(hand.total, up)
        if self.chart is None:
            return max(self._hit(hand, up), self._stand(hand.total, up))
        return self._hit(hand, up) if self.chart.hits(hand, up) else self._stand(hand.total, up)

    def _split(self, situation: Situation) -> float:
        """Two hands that each start from one card, and are split again whenever they may be."""
        card, unseen = situation.cards[0], situation.unseen(self.rules)
        again = unseen.count_pairing(card) / 52
        after = Situation(cards=(), up=situation.up, hands=2, can_split=False)
        worth = {
            value: self.worth(replace(after, cards=(card, second)))
            for value, second in CARD_WORTH.items()
        }
        one_hand = sum(chance * worth[value] for value, chance in CHANCES.items())

        def hands(waiting: int, resplits: int) -> float:
            if waiting == 0 or resplits == 0:
                return waiting * one_hand
            # If the next hand pairs, it is not played but becomes two more that are waiting.
            paired = hands(waiting + 1, resplits - 1) - worth[card.value]
            return one_hand + again * paired + (1 - again) * hands(waiting - 1, resplits)

        return hands(waiting=2, resplits=self._resplits(situation))
