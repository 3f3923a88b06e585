"""A round as kata 18's `play_round` takes it, and the reference engine's answer to it."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from typing import Any, NamedTuple

from katas.files.errors import UsageError
from katas.playing.answers import Answer, Report
from reference_engine import Round, Rules, Shoe, apply, deal, hand_value, parse_card
from reference_engine.errors import BlackjackError, IllegalMoveError, OutOfCardsError

Settings = dict[str, Any]  # The rules that differ from the default, as a file writes them.

REFUSED = IllegalMoveError.__name__
RAN_OUT = OutOfCardsError.__name__

# The shoe and the chips are kept on our side, so their rules never reach the learner's engine.
KEPT_BY_THE_TABLE = ("decks", "cut_card", "fresh_shoe", "min_bet", "max_bet")
NOT_IN_THE_COURSE = ("even_money",)

card = cache(parse_card)


class StackedRound(NamedTuple):
    """Everything that decides a round. The moves may stop before it is over."""

    settings: Settings
    shoe: list[str]
    bets: list[int]
    moves: list[str]

    @property
    def arguments(self) -> tuple[Settings, str, list[int], list[str]]:
        return dict(self.settings), " ".join(self.shoe), list(self.bets), list(self.moves)

    @property
    def rules(self) -> Rules:
        return _rules(tuple(self.settings.items()))


@contextmanager
def bad_input_as_usage_errors() -> Iterator[None]:
    try:
        yield
    except BlackjackError as error:
        raise UsageError(str(error)) from None


def settings_of(rules: Rules) -> Settings:
    """The rules as the course's engine reads them. One that it lacks is refused by name.

    >>> settings_of(Rules(decks=2, rake="5%"))
    {'rake': '5%'}
    """
    usual, written = Rules().to_dict(), rules.to_dict()
    if (rules.rake * 100).denominator != 1:
        raise UsageError(
            f"The course's engine has no rake of {written['rake']}: it takes whole percents, "
            "such as 5%. `blackjack play` takes any rake."
        )
    settings = {k: v for k, v in written.items() if v != usual[k] and k not in KEPT_BY_THE_TABLE}
    for name in settings.keys() & NOT_IN_THE_COURSE:
        raise UsageError(f"The course's engine has no rule {name}. `blackjack play` has it.")
    return settings


def opening(stacked: StackedRound) -> Round:
    """The reference engine's state after the deal."""
    return deal(stacked.rules, stacked.bets, Shoe(tuple(map(card, stacked.shoe))))[0]


def reference_answer(stacked: StackedRound) -> Answer:
    """
    >>> answer = reference_answer(StackedRound({}, "10 9 6 7 5 K".split(), [10], ["hit"]))
    >>> answer.reports[-1]["results"]
    [{'seat': 0, 'outcome': 'dealer_bust', 'stake': 10, 'paid': 20}]
    """
    try:
        states = [opening(stacked)]
        for move in stacked.moves:
            states.append(apply(states[-1], move)[0])
    except IllegalMoveError:
        return Answer(raised=REFUSED)
    except OutOfCardsError:
        return Answer(raised=RAN_OUT)
    return Answer([report(state) for state in states])


def report(state: Round) -> Report:
    """A state of the reference engine, as kata 18's `report` would give it."""
    view = state.view()
    results = [(r.seat, r.outcome.value, r.hand.bet, r.payout) for r in view.results]
    results += [(r.seat, "insurance", r.stake, r.payout) for r in view.insurance_results]
    return {
        "hands": [
            {
                "seat": hand.seat,
                "bet": hand.bet,
                "cards": list(map(_spelled, hand.cards)),
                "total": hand.total,
                "soft": hand.soft,
            }
            for hand in view.hands
        ],
        "dealer": list(map(_spelled, view.dealer)),
        "dealer_total": hand_value(view.dealer).total,
        "turn": view.turn,
        "question": view.question and view.question.value,
        "legal_moves": [move.value for move in view.legal_moves],
        "results": [
            {"seat": seat, "outcome": outcome, "stake": stake, "paid": paid}
            for seat, outcome, stake, paid in results
        ],
    }


_spelled = cache(str)


@lru_cache(maxsize=256)
def _rules(settings: tuple[tuple[str, Any], ...]) -> Rules:
    return Rules(**dict(settings))
