"""The calculator for a finite shoe: it chooses which tables to make, and reads values off them."""

from functools import lru_cache

import numpy as np

from reference_engine.advice.charts.chart import Chart
from reference_engine.advice.finite.dealer import Dealer, Flags, Floats, Hand
from reference_engine.advice.finite.player import Shoe, Table, make_table
from reference_engine.advice.finite.splits import SplitHand, most_pair_cards_out, split_value
from reference_engine.advice.situation import Situation
from reference_engine.advice.totals import CARD_VALUES, CARD_WORTH
from reference_engine.advice.unseen import Unseen, running_out
from reference_engine.advice.values import ExactCalculator
from reference_engine.cards import DECK, Card
from reference_engine.errors import RulesError
from reference_engine.moves import Move
from reference_engine.rules import Rules

EVERY_UP = tuple(CARD_VALUES)


class FiniteShoe(ExactCalculator):
    """Values a hand exactly, for the cards held and any others that have been seen.

    >>> shoe = FiniteShoe(Rules(decks=1))
    >>> shoe.values(Situation.of("10 2", up="4")).best_move
    Move.HIT
    >>> shoe.values(Situation.of("8 4", up="4")).best_move
    Move.STAND

    With `every_hand`, one question works out all the hands against all the up cards. That is
    slower for one hand, and much faster for hundreds from the same shoe.
    """

    def __init__(
        self, rules: Rules, chart: Chart | None = None, *, every_hand: bool = False
    ) -> None:
        if rules.decks is None:
            raise RulesError("FiniteShoe needs a number of decks. For inf, use InfiniteDeck.")
        super().__init__(rules, chart)
        self._size = len(DECK) * rules.decks
        self._every_hand = every_hand
        self._table = lru_cache(maxsize=4)(self._make_table)
        self._plays = lru_cache(maxsize=128)(self._make_plays)
        self._split_hands = lru_cache(maxsize=32)(self._make_split_hands)

    def _play(self, situation: Situation, move: Move) -> float:
        if move is Move.SPLIT:
            return self._split(situation)
        if move is Move.HIT and len(situation.cards + situation.seen) + 2 == self._size:
            raise running_out()  # The only card left is the dealer's.
        ups, held = self._ups(situation), tuple([card.value for card in situation.cards])
        return self._plays(held, situation.seen, ups)[move][ups.index(situation.up.value)]

    def _make_plays(
        self, held: Hand, seen: tuple[Card, ...], ups: tuple[int, ...]
    ) -> dict[Move, list[float]]:
        """What each move but a split is worth, against each up card."""
        first, drawn = ((), held) if self._every_hand and len(held) == 2 else (held, ())
        table = self._table(tuple(sorted(first)), seen, ups)
        row = 0, table.place(drawn)
        played = np.where(table.played[row] > 0, table.played[row], 1)  # At 0 it is never used.
        return {move: (net[row] / played).tolist() for move, net in table.net.items()}

    def _split(self, situation: Situation) -> float:
        card, up, unseen = situation.cards[0], situation.up, situation.unseen(self.rules)
        resplits, ups = self._resplits(situation), self._ups(situation)
        any_card, pair_card = self._split_hands(card.value, situation.seen, resplits, ups)
        column = ups.index(up.value)
        value = split_value(
            list(map(SplitHand, any_card[:, column].tolist(), pair_card[:, column].tolist())),
            pair_cards=unseen.count_pairing(card),
            cards=sum(unseen.counts.values()),
            resplits=resplits,
        )
        return value / (1 - unseen.chance_of_natural(up)) if self.rules.peek else value

    def _make_split_hands(
        self, card: int, seen: tuple[Card, ...], resplits: int, ups: tuple[int, ...]
    ) -> tuple[Floats, Floats]:
        """Both fields of a `SplitHand`, as [pair cards out, up card]."""
        shoe, pair = self._shoe((card, card), seen), CARD_VALUES.index(card)
        most_out = min(most_pair_cards_out(resplits), shoe[pair])
        shoes = tuple(
            (*shoe[:pair], shoe[pair] - out, *shoe[pair + 1 :]) for out in range(most_out + 1)
        )
        options = self._options_after_split(card, ups)
        stands = not (options[Move.HIT].any() or options[Move.DOUBLE].any())
        dealer = self._dealer(ups)
        table = make_table((card,), shoes, dealer, self.rules, self.chart, one_card_only=stands)
        seconds = [table.place((second,)) for second in CARD_VALUES]

        # Give each two-card hand the best of its options: [shoe, second card, up card].
        worth = np.full((len(shoes), len(seconds), len(ups)), -np.inf)
        for move, is_option in options.items():
            worth = np.where(is_option, np.maximum(worth, table.net[move][:, seconds]), worth)

        any_card = (table.chances[:, 0, :, np.newaxis] * worth).sum(axis=1)
        return (
            _given_up_card(any_card, table.shown[:, 0]),
            _given_up_card(worth[:, pair], table.shown[:, seconds[pair]]),
        )

    def _options_after_split(self, card: int, ups: tuple[int, ...]) -> dict[Move, Flags]:
        """Where each move is open to a split hand that splits no more: [second card, up card]."""
        moves = (Move.STAND, Move.HIT, Move.DOUBLE, Move.SURRENDER)
        ups = ups if self.chart else ups[:1]  # With no chart, one column stands for them all.
        is_option = {move: np.zeros((len(CARD_WORTH), len(ups)), bool) for move in moves}
        for row, second in enumerate(CARD_WORTH.values()):
            cards = CARD_WORTH[card], second
            hands = [Situation(cards=cards, up=CARD_WORTH[up], hands=2) for up in ups]
            legal = [move for move in hands[0].legal_moves(self.rules) if move is not Move.SPLIT]
            for column, hand in enumerate(hands):
                for move in self._options(hand, legal):
                    is_option[move][row, column] = True
        return is_option

    def _ups(self, situation: Situation) -> tuple[int, ...]:
        return EVERY_UP if self._every_hand else (situation.up.value,)

    def _make_table(self, first: Hand, seen: tuple[Card, ...], ups: tuple[int, ...]) -> Table:
        shoes = (self._shoe(first, seen),)
        return make_table(first, shoes, self._dealer(ups), self.rules, self.chart)

    def _shoe(self, held: Hand, seen: tuple[Card, ...]) -> Shoe:
        gone = (*seen, *(CARD_WORTH[card] for card in held))
        return tuple(Unseen(self.rules, gone).counts.values())

    def _dealer(self, ups: tuple[int, ...]) -> Dealer:
        return Dealer(ups, self.rules.hits_soft_17)


def _given_up_card(values: Floats, shown: Floats) -> Floats:
    """Divide out the chance of the up card. Where there is none, the value is never used."""
    return values / np.where(shown > 0, shown, 1)
