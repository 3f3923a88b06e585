"""What each move is worth, and the part of working it out that is the same for any shoe.

A value is the mean net profit for each unit of the first bet: 0 breaks even, and a surrender
is -0.5. It is for a bet that divides evenly, so that no fraction of a chip is rounded away.
"""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from reference_engine.advice.charts.chart import Chart
from reference_engine.advice.errors import HandError
from reference_engine.advice.situation import Situation
from reference_engine.advice.totals import ACE
from reference_engine.moves import Move
from reference_engine.rules import Rules, Surrender

# Sums of floats that are equal on paper can differ by about this much.
ROUNDING = 1e-12


@dataclass(frozen=True)
class Values:
    """The value of every legal move, and so of the hand.

    >>> values = Values({Move.STAND: -0.52, Move.SURRENDER: -0.5})
    >>> values.best_move, values.expected_return
    (Move.SURRENDER, 0.5)
    """

    moves: Mapping[Move, float]
    insurance: float | None = None  # Of taking it when it is offered, or None if it never is.
    before_peek: bool = False  # If so, the values allow for losing to the natural it may find.

    def __getitem__(self, move: Move | str) -> float:
        return self.moves[Move(move)]

    def __iter__(self) -> Iterator[Move]:
        return iter(self.moves)

    @property
    def best_move(self) -> Move:
        """The move that earns `value`."""
        return max(self.moves, key=self.moves.__getitem__)

    @property
    def value(self) -> float:
        """What the hand is worth, played at its best."""
        return self.moves[self.best_move]

    @property
    def expected_return(self) -> float:
        """What comes back for each unit bet, stake included: 1 breaks even."""
        return 1 + self.value


class Calculator(Protocol):
    """Anything that can value a hand. `InfiniteDeck` and `FiniteShoe` are two."""

    def values(self, situation: Situation) -> Values:
        """Value every legal move, or raise `HandError` if the hand is impossible."""


class ExactCalculator(ABC):
    """Naturals, surrender, insurance and the peek. A subclass supplies the play of the cards.

    After the move that is valued, play follows the chart, or is the best possible if there is none.
    """

    def __init__(self, rules: Rules, chart: Chart | None = None) -> None:
        self.rules = rules
        self.chart = chart
        self._known_moves: dict[Hashable, tuple[Move, ...]] = {}

    def values(self, situation: Situation) -> Values:
        """Value every legal move, or raise `HandError` if the hand is impossible."""
        situation.check(self.rules)
        return self._values(situation, self._legal_moves(situation))

    def worth(self, situation: Situation) -> float:
        """The value of a hand that is known to be possible, played by the chart or at its best."""
        moves = self._options(situation, self._legal_moves(situation))
        return self._values(situation, moves).value

    @abstractmethod
    def _play(self, situation: Situation, move: Move) -> float:
        """The value of a hit, stand, double or split, once any peek has found no natural."""

    def _legal_moves(self, situation: Situation) -> tuple[Move, ...]:
        """They are the same against every up card, so each hand's are worked out once."""
        overrides = situation.can_double, situation.can_split, situation.can_surrender
        hand = tuple([card.rank for card in situation.cards]), situation.hands, overrides
        if hand not in self._known_moves:
            self._known_moves[hand] = situation.legal_moves(self.rules)
        return self._known_moves[hand]

    def _resplits(self, situation: Situation) -> int:
        """How many more times a pair that is split now will be split, if it keeps pairing."""
        hands = situation.hands + 1
        if hands >= self.rules.max_hands:
            return 0
        again = Situation(cards=(situation.cards[0],) * 2, up=situation.up, hands=hands)
        splits = Move.SPLIT in self._options(again, self._legal_moves(again))
        return self.rules.max_hands - hands if splits else 0

    def _options(self, situation: Situation, legal: Sequence[Move]) -> Sequence[Move]:
        """The moves to choose among: any legal one, or only the chart's."""
        return legal if self.chart is None else (self.chart.choose(situation, legal, self.rules),)

    def _values(self, situation: Situation, moves: Iterable[Move]) -> Values:
        rules = self.rules
        natural = situation.unseen(rules).chance_of_natural(situation.up)
        before_peek = self._is_before_peek(situation)
        pending = natural if rules.peek and before_peek else 0.0  # That the peek will find one.
        lurking = 0.0 if rules.peek else natural  # That one turns up after the play.
        if rules.peek and not before_peek and natural == 1:
            raise HandError(
                f"Every unseen card gives the dealer's {situation.up} a natural, "
                "so the peek would have ended the round."
            )
        insurance = self._insurance(situation, natural)
        insures = before_peek and self.chart is None  # A chart never takes insurance.
        side_bet = max(insurance or 0.0, 0.0) if insures else 0.0
        early = rules.surrender is Surrender.EARLY and situation.hands == 1
        is_natural = situation.is_natural

        def value(move: Move) -> float:
            if is_natural:
                wins = float(rules.blackjack_pays * (1 - rules.rake))
                return (1 - pending - lurking) * wins + side_bet
            if move is Move.SURRENDER:
                late = -0.5 - (pending + lurking) / 2 + side_bet
                if not early:
                    return late
                # With a peek, early surrender is asked first and rules out insurance.
                return max(-0.5, late) if rules.peek else -0.5 + side_bet
            played = self._play(situation, move) if pending < 1 else 0.0
            return (1 - pending) * played - pending + side_bet

        return Values({move: value(move) for move in moves}, insurance, pending > 0)

    def _is_before_peek(self, situation: Situation) -> bool:
        if situation.before_peek is not None:
            return situation.before_peek
        rules = self.rules
        early = rules.peek and rules.surrender is Surrender.EARLY
        return early and situation.is_opening and Move.SURRENDER in self._legal_moves(situation)

    def _insurance(self, situation: Situation, natural: float) -> float | None:
        """Half a bet, at 2:1 less the rake. A natural is asked only where there is even money."""
        offered = self.rules.insurance and situation.up.value == ACE
        if not (offered and situation.is_opening):
            return None
        if situation.is_natural and not self.rules.even_money:
            return None
        return natural * float(1 - self.rules.rake) - (1 - natural) / 2
