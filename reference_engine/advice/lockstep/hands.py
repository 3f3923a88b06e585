"""Every hand that a chart can lead to, and every one of the dealer's, as the engine plays them."""

from collections.abc import Callable, Hashable
from typing import Generic, NamedTuple, TypeVar

from reference_engine import legality
from reference_engine.advice.charts.chart import Chart
from reference_engine.advice.situation import Situation
from reference_engine.advice.totals import CARD_WORTH
from reference_engine.cards import Card, Rank
from reference_engine.dealer import dealer_hits
from reference_engine.hands import hand_value, is_natural
from reference_engine.moves import Move
from reference_engine.rules import Rules
from reference_engine.seats import Hand

Item = TypeVar("Item")

CARDS = tuple(Card(rank) for rank in Rank)  # In an array, a card is its place here.
UPS = tuple(CARD_WORTH.values())


class Numbering(Generic[Item]):
    """It numbers items as they are met. Those with the same key share the first one's number."""

    def __init__(self, key: Callable[[Item], Hashable]) -> None:
        self.items: list[Item] = []
        self._key = key
        self._numbers: dict[Hashable, int] = {}

    def __call__(self, item: Item) -> int:
        number = self._numbers.setdefault(self._key(item), len(self.items))
        if number == len(self.items):
            self.items.append(item)
        return number


class Position(NamedTuple):
    """A hand, and how many hands its seat holds."""

    hand: Hand
    hands: int


class PlayerHands:
    """`moves[position][up]` is the chart's move. `after[position][up][card]` is where that leads.

    A hand of one card hits, and one that has ended by itself stands.
    """

    def __init__(self, chart: Chart, rules: Rules, bet: int) -> None:
        self._chart, self._rules = chart, rules
        self._number = Numbering(self._all_that_matters)
        self.positions = self._number.items
        # [how many hands the seat holds, less one][card]
        self.of_one_card = [
            [self._number(_one_card(card, bet, hands)) for card in CARDS]
            for hands in range(1, rules.max_hands + 1)
        ]
        self.moves: list[list[Move]] = []
        self.after: list[list[list[int]]] = []
        for position in self.positions:  # The list grows as new positions are met.
            moves = self._chart_moves(position)
            after = {move: self._after(position, move) for move in dict.fromkeys(moves)}
            self.moves.append(moves)
            self.after.append([after[move] for move in moves])

    def _legal_moves(self, position: Position) -> tuple[Move, ...]:
        hand, seat = position.hand, [position.hand] * position.hands
        if legality.is_finished(self._rules, hand, seat):
            return ()
        return legality.legal_moves(self._rules, hand, seat, question=None)

    def _all_that_matters(self, position: Position) -> Hashable:
        hand = position.hand
        if len(hand.cards) == 1:
            return position
        first, second, *more = hand.cards
        pair = first if first.value == second.value and not more else None
        marks = hand.from_split, hand.doubled, hand.is_natural
        return hand.total, hand.soft, pair, marks, self._legal_moves(position)

    def _chart_moves(self, position: Position) -> list[Move]:
        cards = position.hand.cards
        if len(cards) == 1:
            return [Move.HIT] * len(UPS)
        if not (legal := self._legal_moves(position)):
            return [Move.STAND] * len(UPS)
        return [self._chart.choose(Situation(cards=cards, up=up), legal, self._rules) for up in UPS]

    def _after(self, position: Position, move: Move) -> list[int]:
        hand = position.hand
        if move is Move.DOUBLE:
            hand = hand._replace(bet=2 * hand.bet, doubled=True)
        elif move is not Move.HIT:
            return [0] * len(CARDS)  # No card comes.
        return [self._number(Position(hand.with_card(card), position.hands)) for card in CARDS]


class DealerHands:
    """`opening[up][hole]` and `after[hand][card]` are places in `hands`."""

    def __init__(self, rules: Rules) -> None:
        number = Numbering[tuple[Card, ...]](lambda cards: (hand_value(cards), is_natural(cards)))
        self.hands = number.items
        self.opening = [[number((up, hole)) for hole in UPS] for up in UPS]
        self.draws: list[bool] = []
        self.after: list[list[int]] = []
        for hand in self.hands:  # The list grows as new hands are met.
            self.draws.append(draws := dealer_hits(hand, rules.hits_soft_17))
            self.after.append([number((*hand, card)) if draws else 0 for card in CARDS])


def _one_card(card: Card, bet: int, hands: int) -> Position:
    return Position(Hand(0, 0, bet, (card,), *hand_value([card]), from_split=hands > 1), hands)
