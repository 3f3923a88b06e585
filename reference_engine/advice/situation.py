"""A decision that a player faces: the one input to a chart, a calculator or a strategy."""

from collections.abc import Iterable
from dataclasses import dataclass

from reference_engine import legality
from reference_engine.advice.errors import HandError
from reference_engine.advice.unseen import Unseen
from reference_engine.cards import Card, Rank, parse_card, parse_hand
from reference_engine.errors import quoted
from reference_engine.hands import hand_value, is_natural
from reference_engine.moves import Move
from reference_engine.rules import Rules
from reference_engine.seats import Hand
from reference_engine.settings import MOST_HANDS, is_whole
from reference_engine.state import View

PLAYS = (Move.HIT, Move.STAND, Move.DOUBLE, Move.SPLIT, Move.SURRENDER)

Cards = str | Iterable[Card | str]


@dataclass(frozen=True, kw_only=True, slots=True)
class Situation:
    """A hand against an up card. `Situation.of` makes one from text, and checks it."""

    cards: tuple[Card, ...]  # After a split, the card that was split comes first.
    up: Card
    seen: tuple[Card, ...] = ()  # Any other cards known to be out of the shoe.
    hands: int = 1  # How many the seat holds: more than one after a split.
    # None leaves each of these to the cards and the rules.
    can_double: bool | None = None
    can_split: bool | None = None
    can_surrender: bool | None = None
    before_peek: bool | None = None  # None is True only while early surrender is on offer.

    @staticmethod
    def of(
        cards: Cards,
        up: Card | str,
        *,
        seen: Cards = (),
        hands: int = 1,
        can_double: bool | None = None,
        can_split: bool | None = None,
        can_surrender: bool | None = None,
        before_peek: bool | None = None,
    ) -> "Situation":
        """Read the cards, or raise `CardError`. A hand with no decision raises `HandError`.

        >>> Situation.of("A 7", up="9").total
        18
        """
        situation = Situation(
            cards=read_cards(cards),
            up=up if isinstance(up, Card) else parse_card(str(up)),
            seen=read_cards(seen),
            hands=hands,
            can_double=can_double,
            can_split=can_split,
            can_surrender=can_surrender,
            before_peek=before_peek,
        )
        situation.check()
        return situation

    @staticmethod
    def at_table(view: View, discards: Iterable[Card] = ()) -> "Situation":
        """The decision that a round is waiting on. `discards` are cards from earlier rounds."""
        hand, legal = view.hand, view.legal_moves
        others = [card for other in view.hands if other is not hand for card in other.cards]
        # While a question is being asked, the legal moves are its answers and not the plays.
        playing = view.question is None
        return Situation(
            cards=hand.cards,
            up=view.up_card,
            seen=(*discards, *others),
            hands=sum(other.seat == hand.seat for other in view.hands),
            can_double=Move.DOUBLE in legal if playing else None,
            can_split=Move.SPLIT in legal if playing else None,
            can_surrender=Move.SURRENDER in legal if playing else None,
            before_peek=not playing,
        )

    def __str__(self) -> str:
        return f"{' '.join(map(str, self.cards))} against {self.up}"

    @property
    def total(self) -> int:
        return hand_value(self.cards).total

    @property
    def soft(self) -> bool:
        return hand_value(self.cards).soft

    @property
    def is_opening(self) -> bool:
        """Are these the seat's first two cards?"""
        return len(self.cards) == 2 and self.hands == 1

    @property
    def is_natural(self) -> bool:
        return self.hands == 1 and is_natural(self.cards)

    @property
    def is_pair(self) -> bool:
        """Are these two cards of one value? Whether they may be split is up to the rules."""
        return len(self.cards) == 2 and self.cards[0].value == self.cards[1].value

    def legal_moves(self, rules: Rules) -> tuple[Move, ...]:
        """The ways to play the hand. One that has ended by itself, at 21, can only stand.

        >>> Situation.of("8 8", up="A", can_surrender=False).legal_moves(Rules())
        (Move.HIT, Move.STAND, Move.DOUBLE, Move.SPLIT)
        """
        hand = Hand(0, 0, rules.min_bet, self.cards, *hand_value(self.cards), self.hands > 1)
        if hand.total >= 21:
            return (Move.STAND,)
        allowed = legality.legal_moves(rules, hand, [hand] * self.hands, question=None)
        overrides = (None, None, self.can_double, self.can_split, self.can_surrender)
        return tuple(
            move
            for move, override in zip(PLAYS, overrides, strict=True)
            if (move in allowed if override is None else override)
        )

    def unseen(self, rules: Rules) -> Unseen:
        """The cards that may still come."""
        return Unseen(rules, (*self.cards, self.up, *self.seen))

    def check(self, rules: Rules | None = None) -> None:
        """Raise `HandError` unless a player could face this: at this table, if given its rules."""
        if len(self.cards) < 2:
            raise HandError(f"A hand has at least two cards, such as A 7, not {len(self.cards)}.")
        if self.total > 21:
            cards = quoted(" ".join(map(str, self.cards)))
            raise HandError(f"{cards} is bust, at {self.total}, so there is nothing to decide.")
        if self.can_split and not self.is_pair:
            raise HandError(f"Only a pair can be split, and {self} is not one.")
        if not is_whole(self.hands, 1, MOST_HANDS):
            raise HandError(f"A seat holds 1 to {MOST_HANDS} hands, not {quoted(self.hands)}.")
        if self.before_peek and not self.is_opening:
            raise HandError("Only a seat's first two cards can be waiting for the dealer's peek.")
        if rules is None:
            return
        if self.hands > rules.max_hands:
            raise HandError(
                f"A seat cannot hold {self.hands} hands: max_hands is {rules.max_hands}."
            )
        is_split_ace = self.hands > 1 and self.cards[0].rank is Rank.ACE
        if is_split_ace and len(self.cards) > 2 and not rules.hit_split_aces:
            raise HandError(
                f"A split ace gets only one card at this table, so {self} is impossible. "
                "If another card was split, write that one first."
            )
        self.unseen(rules).check()


def read_cards(cards: Cards) -> tuple[Card, ...]:
    """Take cards as one text, or one by one as cards or their names."""
    if isinstance(cards, str):
        return parse_hand(cards)
    return tuple(card if isinstance(card, Card) else parse_card(str(card)) for card in cards)
