"""The rules of a table, as one validated value, and the rule sets that have names."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields, replace
from enum import StrEnum
from fractions import Fraction
from functools import partial
from types import MappingProxyType

from reference_engine import settings
from reference_engine.errors import RulesError, quoted


class DoubleOn(StrEnum):
    """The two-card totals that may be doubled."""

    ANY = "any"
    NINE_TO_ELEVEN = "9-11"
    TEN_TO_ELEVEN = "10-11"

    def allows(self, total: int) -> bool:
        """Is this best total one of them? Soft hands start at 12, so only `ANY` takes those."""
        return total in _DOUBLING_TOTALS[self]


_DOUBLING_TOTALS = {
    DoubleOn.ANY: range(22),
    DoubleOn.NINE_TO_ELEVEN: range(9, 12),
    DoubleOn.TEN_TO_ELEVEN: range(10, 12),
}


class SplitBy(StrEnum):
    """What makes a pair: a king and a queen are one by value, but not by rank."""

    VALUE = "value"
    RANK = "rank"


class Surrender(StrEnum):
    """Whether giving up half the bet is allowed, and whether it escapes a dealer's natural.

    Early surrender does. Late surrender does not, so with no peek a late surrender still loses
    the whole bet to a natural. A surrender after a split is always late.
    """

    NONE = "none"
    LATE = "late"
    EARLY = "early"


@dataclass(frozen=True, kw_only=True, slots=True)
class Rules:
    """Every setting of a table. An impossible one raises `RulesError`.

    Settings may be written as they are in a file, and are stored exactly:

    >>> Rules(blackjack_pays="7:5", rake="5%").rake
    Fraction(1, 20)
    """

    decks: int | None = 6  # None is an infinite deck.
    hits_soft_17: bool = False
    blackjack_pays: Fraction = Fraction(3, 2)
    double_on: DoubleOn = DoubleOn.ANY
    double_after_split: bool = True
    split_by: SplitBy = SplitBy.VALUE
    max_hands: int = 4  # For each seat, so 1 means no splitting.
    resplit_aces: bool = False
    hit_split_aces: bool = False
    surrender: Surrender = Surrender.LATE
    surrender_after_split: bool = False
    peek: bool = True  # With no peek, a natural takes doubled and split bets too.
    insurance: bool = True
    even_money: bool = False  # A seat with a natural is offered insurance too.
    rake: Fraction = Fraction(0)  # Off each winning hand's winnings, and off insurance winnings.
    min_bet: int = 1
    max_bet: int | None = None
    cut_card: Fraction = Fraction(3, 4)
    fresh_shoe: bool = False  # Shuffle before every round, whatever the cut card says.

    def __post_init__(self) -> None:
        for field in fields(self):
            value = getattr(self, field.name)
            read = _READERS.get(field.name, settings.read_switch)
            try:
                # The class is frozen, so this is the one moment at which a field can be set.
                object.__setattr__(self, field.name, read(value))
            except ValueError as expected:
                raise RulesError(f"{field.name} must be {expected}, not {quoted(value)}.") from None
        if self.max_bet is not None and self.max_bet < self.min_bet:
            raise RulesError(f"max_bet ({self.max_bet}) is below min_bet ({self.min_bet}).")

    def __repr__(self) -> str:
        usual = Rules().to_dict()
        unusual = [f"{k}={v!r}" for k, v in self.to_dict().items() if v != usual[k]]
        return f"Rules({', '.join(unusual)})"

    @staticmethod
    def preset(name: str) -> "Rules":
        """Return the rule set with this name.

        >>> Rules.preset("h17")
        Rules(hits_soft_17=True)
        """
        if isinstance(name, str) and name.lower() in PRESETS:
            return PRESETS[name.lower()]
        raise RulesError(f"{quoted(name)} is not a preset. The presets are {', '.join(PRESETS)}.")

    def change(self, /, **changes: object) -> "Rules":
        """Return a copy with some settings changed. An unknown name raises `RulesError`.

        >>> Rules.preset("h17").change(decks="inf", surrender="none")
        Rules(decks='inf', hits_soft_17=True, surrender='none')
        """
        names = [field.name for field in fields(self)]
        for name in changes:
            if name not in names:
                raise RulesError(f"{quoted(name)} is not a setting. {_suggestion(name, names)}")
        return replace(self, **changes)  # type: ignore[arg-type]  # __post_init__ reads them.

    def to_dict(self) -> dict[str, bool | int | str]:
        """Return the settings as plain data, which `Rules(**data)` reads back."""
        data = {field.name: getattr(self, field.name) for field in fields(self)}
        return data | {
            "decks": self.decks or "inf",
            "blackjack_pays": settings.write_ratio(self.blackjack_pays),
            "double_on": self.double_on.value,
            "split_by": self.split_by.value,
            "surrender": self.surrender.value,
            "rake": settings.write_share(self.rake),
            "max_bet": self.max_bet or "inf",
            "cut_card": settings.write_share(self.cut_card),
        }


def _suggestion(name: str, names: list[str]) -> str:
    from difflib import get_close_matches  # Only a mistake pays for this import.

    close = get_close_matches(name[:60].lower(), names, n=1)
    return f"Did you mean {close[0]}?" if close else f"The settings are {', '.join(names)}."


# Every setting that is not simply true or false.
_READERS: dict[str, Callable[[object], object]] = {
    "decks": settings.read_decks,
    "blackjack_pays": settings.read_payout,
    "double_on": partial(settings.read_choice, DoubleOn),
    "split_by": partial(settings.read_choice, SplitBy),
    "max_hands": partial(settings.read_count, most=settings.MOST_HANDS),
    "surrender": partial(settings.read_choice, Surrender),
    "rake": settings.read_rake,
    "min_bet": partial(settings.read_count, most=settings.MOST_CHIPS),
    "max_bet": settings.read_limit,
    "cut_card": settings.read_cut_card,
}

PRESETS: Mapping[str, Rules] = MappingProxyType(
    {
        "default": Rules(),
        "h17": Rules(hits_soft_17=True),
        "european": Rules(
            peek=False, double_on=DoubleOn.NINE_TO_ELEVEN, max_hands=2, surrender=Surrender.NONE
        ),
        "single-deck": Rules(
            decks=1, hits_soft_17=True, blackjack_pays=Fraction(6, 5), surrender=Surrender.NONE
        ),
        "heads-up": Rules(
            hits_soft_17=True,
            max_hands=1,
            surrender=Surrender.NONE,
            rake=Fraction(5, 100),
            fresh_shoe=True,
        ),
        "home": Rules(hits_soft_17=True, split_by=SplitBy.RANK, surrender_after_split=True),
    }
)
