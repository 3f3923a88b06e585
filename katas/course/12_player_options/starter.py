"""Kata 12: splits, surrender and insurance, under any table's rules.

The tasks are in tasks/12_player_options.md.
"""

from dataclasses import dataclass, replace

from cards import Card, Rank, names
from hand_values import hand_value, is_blackjack, is_bust
from round_engine import (
    Hand,
    IllegalMoveError,
    Result,
    Round,
    Step,
    dealer_turn,
    judge,
    lay_out,
    next_turn,
    play,
)
from settlement import payout

DOUBLING_TOTALS = {"any": range(21), "9-11": (9, 10, 11), "10-11": (10, 11)}


@dataclass(frozen=True)
class Rules:
    """Everything that differs from one table to another."""

    hits_soft_17: bool = False
    blackjack_pays: tuple[int, int] = (3, 2)  # Wins 3 for every 2 bet.
    rake_percent: int = 0
    double_on: str = "any"  # A key of DOUBLING_TOTALS.
    double_after_split: bool = True
    split_by: str = "value"  # Or "rank", where a king and a queen are no pair.
    max_hands: int = 4  # For each seat, so 1 means no splitting.
    resplit_aces: bool = False
    hit_split_aces: bool = False
    surrender: str = "late"  # Or "none", or "early", which escapes a dealer's blackjack.
    surrender_after_split: bool = False
    peek: bool = True  # The dealer checks for a blackjack before anyone plays.
    insurance: bool = True
    min_bet: int = 1  # For kata 13.
    max_bet: int | None = None  # For kata 13. None is no limit.


def split(state: Round) -> Round:
    """Return the state with the hand whose turn it is made into two hands of one card."""
    raise NotImplementedError  # Task 1: replace this line with your code.


def can_split(rules: Rules, state: Round) -> bool:
    """Return whether the hand whose turn it is may be split."""
    raise NotImplementedError  # Task 2


def _is_split_ace(hand: Hand) -> bool:
    """Return whether this hand came from splitting a pair of aces."""
    return hand.from_split and hand.cards[0].rank == Rank.ACE


def legal_moves(rules: Rules, state: Round) -> tuple[str, ...]:
    """Return the moves that `apply` will accept."""
    raise NotImplementedError  # Tasks 3, 4 and 10


def settle_hand(rules: Rules, hand: Hand, dealer: tuple[Card, ...]) -> Result:
    """Return the result of a finished hand under these rules."""
    # 1. If the hand was surrendered, return its Result at once.
    # 2. If it is a 21 from a split, choose its outcome yourself, and ask payout what that pays.
    # 3. Otherwise ask judge for the result.
    # 4. If that is a blackjack, replace what it paid, using the table's own odds.
    raise NotImplementedError  # Tasks 5 to 7


def _less_rake(rules: Rules, winnings: int) -> int:
    """Return what is left of the winnings after the table has taken its rake."""
    return winnings - winnings * rules.rake_percent // 100


def settle_insurance(rules: Rules, seat: int, stake: int, dealer: tuple[Card, ...]) -> Result:
    """Return the result of a seat's side bet that the dealer has a blackjack."""
    raise NotImplementedError  # Task 8


def questions(rules: Rules, state: Round) -> tuple[tuple[str, int], ...]:
    """Return each (question, seat) to be asked before the peek, for a round just laid out."""
    raise NotImplementedError  # Task 9


def choose_option(state: Round, move: str) -> Round:
    """Return the state after "surrender", "insure" or "decline", with the turn left where it is."""
    raise NotImplementedError  # Task 11


def play_on(rules: Rules, state: Round) -> Round:
    """Do everything that needs no choice from a player."""
    raise NotImplementedError  # Tasks 12 and 14


def finish(rules: Rules, state: Round) -> Round:
    """Return the state after the dealer's turn, with every hand and then any insurance settled."""
    state = dealer_turn(state, rules.hits_soft_17)
    results = [settle_hand(rules, hand, state.dealer) for hand in state.hands]
    for seat, stake in state.insurance:
        results.append(settle_insurance(rules, seat, stake, state.dealer))
    return replace(state, results=tuple(results))


def deal(rules: Rules, bets: list[int], shoe: list[Card]) -> Step:
    """Start a round, and go on until a player must choose or the round is over."""
    state = lay_out(bets, shoe)
    state = play_on(rules, replace(state, questions=questions(rules, state)))
    return state, state.shown + state.results


def apply(rules: Rules, state: Round, move: str) -> Step:
    """Make a move, and go on until a player must choose or the round is over."""
    # 1. Raise IllegalMoveError if the move is not legal.
    # 2. Make the move with split, choose_option or play.
    # 3. Call play_on, and return the state and the events, as in kata 10.
    raise NotImplementedError  # Task 13
