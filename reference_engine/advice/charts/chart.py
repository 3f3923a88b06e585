"""A strategy chart, and looking a hand up in it. No probability is worked out here."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from reference_engine.advice.errors import ChartError
from reference_engine.advice.situation import Situation
from reference_engine.advice.totals import ACE, CARD_VALUES, CARD_WORTH
from reference_engine.hands import HandValue, hand_value
from reference_engine.moves import Move
from reference_engine.rules import Rules


class Kind(StrEnum):
    """The three sections of a chart."""

    HARD = "hard"
    SOFT = "soft"
    PAIR = "pair"


class Row(NamedTuple):
    """A total, or for a pair the value of one of its cards."""

    kind: Kind
    number: int

    def __str__(self) -> str:
        return f"{self.kind} {self.label}"

    @property
    def label(self) -> str:
        """The row's name within its section."""
        return str(CARD_WORTH[self.number] if self.kind is Kind.PAIR else self.number)

    @property
    def as_total(self) -> "Row":
        """Where a pair is looked up when it is not split."""
        if self.kind is not Kind.PAIR:
            return self
        return Row(Kind.SOFT, 12) if self.number == ACE else Row(Kind.HARD, 2 * self.number)


ROWS = (
    *(Row(Kind.HARD, total) for total in range(4, 22)),
    *(Row(Kind.SOFT, total) for total in range(12, 22)),
    *(Row(Kind.PAIR, card) for card in CARD_VALUES),
)

_ROWS_BY_NAME = {str(row): row for row in ROWS}
_UPS_BY_NAME = {str(card): value for value, card in CARD_WORTH.items()}


class Play(StrEnum):
    """What a cell says: a first choice, and what to do when that is not allowed."""

    HIT = "H"
    STAND = "S"
    DOUBLE_OR_HIT = "D"
    DOUBLE_OR_STAND = "Ds"
    SPLIT = "P"
    SPLIT_IF_DAS = "Pd"
    SPLIT_IF_DAS_OR_HIT = "Ph"
    SURRENDER_OR_HIT = "Rh"
    SURRENDER_OR_STAND = "Rs"
    SURRENDER_OR_DOUBLE = "Rd"
    SURRENDER_OR_DOUBLE_OR_STAND = "Rds"
    SURRENDER_OR_SPLIT = "Rp"

    def __repr__(self) -> str:
        return repr(self.value)

    @staticmethod
    def of(*moves: Move) -> "Play":
        """
        >>> Play.of(Move.DOUBLE, Move.STAND)
        'Ds'
        """
        return next(play for play in Play if play.moves == moves)

    @property
    def moves(self) -> tuple[Move, ...]:
        """The choices, in order. If none of them is allowed, a pair is played as its total."""
        return _CHOICES[self]

    @property
    def without_surrender(self) -> "Play":
        return Play.of(*self.moves[1:]) if self.moves[0] is Move.SURRENDER else self

    @property
    def with_surrender(self) -> "Play":
        moves = (Move.SPLIT,) if self.needs_das else self.without_surrender.moves
        return Play.of(Move.SURRENDER, *moves)

    @property
    def needs_das(self) -> bool:
        """Does it split only where doubling after a split is allowed?"""
        return self in (Play.SPLIT_IF_DAS, Play.SPLIT_IF_DAS_OR_HIT)

    @property
    def meaning(self) -> str:
        """
        >>> Play("Ds").meaning
        'double, else stand'
        """
        words = ", else ".join(self.moves)
        return words.replace("split", "split if you may double after") if self.needs_das else words


_CHOICES = {
    Play.HIT: (Move.HIT,),
    Play.STAND: (Move.STAND,),
    Play.DOUBLE_OR_HIT: (Move.DOUBLE, Move.HIT),
    Play.DOUBLE_OR_STAND: (Move.DOUBLE, Move.STAND),
    Play.SPLIT: (Move.SPLIT,),
    Play.SPLIT_IF_DAS: (Move.SPLIT,),
    Play.SPLIT_IF_DAS_OR_HIT: (Move.SPLIT, Move.HIT),
    Play.SURRENDER_OR_HIT: (Move.SURRENDER, Move.HIT),
    Play.SURRENDER_OR_STAND: (Move.SURRENDER, Move.STAND),
    Play.SURRENDER_OR_DOUBLE: (Move.SURRENDER, Move.DOUBLE, Move.HIT),
    Play.SURRENDER_OR_DOUBLE_OR_STAND: (Move.SURRENDER, Move.DOUBLE, Move.STAND),
    Play.SURRENDER_OR_SPLIT: (Move.SURRENDER, Move.SPLIT),
}

Cells = Mapping[tuple[Row, int], Play]  # By row, and the value of the up card.

# These say how much is bet and when the shoe is shuffled, which no chart or value depends on.
OUTSIDE_THE_HAND = ("min_bet", "max_bet", "cut_card", "fresh_shoe")


def cell_name(row: Row, up: int) -> str:
    """
    >>> cell_name(Row(Kind.SOFT, 18), 11)
    'row soft 18, column A'
    """
    return f"row {row}, column {CARD_WORTH[up]}"


@dataclass(frozen=True)
class Chart:
    """A play for every hand against every up card. One with a hole raises `ChartError`."""

    name: str
    cells: Cells
    rules: Rules | None = None  # The table it was made for, if it says.
    description: str = ""
    notes: tuple[str, ...] = ()  # What was filled in or passed over when it was read.

    def __post_init__(self) -> None:
        for row in ROWS:
            for up in CARD_VALUES:
                if (row, up) not in self.cells:
                    raise ChartError(f"The chart has a hole at {cell_name(row, up)}. Fill it in.")
                play = self.cells[row, up]
                if Move.SPLIT in play.moves and row.kind is not Kind.PAIR:
                    raise ChartError(f"{play} at {cell_name(row, up)} splits what is not a pair.")

    def __repr__(self) -> str:
        return f"<Chart {self.name!r}>"

    def __getitem__(self, cell: tuple[str, str]) -> Play:
        """A cell by its labels, such as `chart["soft 18", "A"]`. Others raise `KeyError`."""
        row, column = cell
        return self.cells[_ROWS_BY_NAME[row], _UPS_BY_NAME[column]]

    def lookup(self, situation: Situation, rules: Rules | None = None) -> Move:
        """The chart's move, which is always a legal one. With no rules given, its own apply.

        >>> from reference_engine.advice import load_chart
        >>> load_chart("s17").lookup(Situation.of("A 7", up="4"))
        Move.DOUBLE
        >>> load_chart("s17").lookup(Situation.of("A 2 5", up="4"))
        Move.STAND
        """
        situation.check()
        rules = rules or self.rules or Rules()
        return self.choose(situation, situation.legal_moves(rules), rules)

    def choose(self, situation: Situation, legal: Collection[Move], rules: Rules) -> Move:
        """The chart's first choice among these moves: the pair's row, then the total's."""
        for row in rows_for(situation):
            play = self.cells[row, situation.up.value]
            for move in play.moves:
                barred = move is Move.SPLIT and play.needs_das and not rules.double_after_split
                if move in legal and not barred:
                    return move
        return Move.STAND  # A split ace, which may not take the card that the chart wants.

    def hits(self, hand: HandValue, up: int) -> bool:
        """Does the chart hit this total when it can only hit or stand?"""
        return Move.HIT in self.cells[_row_of(hand), up].moves

    def warnings(self, rules: Rules) -> tuple[str, ...]:
        """One sentence for each way in which this table is not the one the chart was made for."""
        if self.rules is None:
            return ()
        own, table = _as_text(self.rules), _as_text(rules)
        return tuple(
            f"The chart was made for {name} = {own[name]}, but the table has {table[name]}."
            for name in own
            if own[name] != table[name]
            and name not in (*OUTSIDE_THE_HAND, "insurance", "even_money")
        )


def rows_for(situation: Situation) -> tuple[Row, ...]:
    """Where to look a hand up, in order."""
    total = _row_of(hand_value(situation.cards))
    return (Row(Kind.PAIR, situation.cards[0].value), total) if situation.is_pair else (total,)


def _row_of(hand: HandValue) -> Row:
    return Row(Kind.SOFT if hand.soft else Kind.HARD, hand.total)


def _as_text(rules: Rules) -> dict[str, str]:
    return {name: str(value).lower() for name, value in rules.to_dict().items()}
