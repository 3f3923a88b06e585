"""Kata 12: splits, surrender and insurance, under any table's rules."""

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


def can_split(rules: Rules, state: Round) -> bool:
    """Return whether the hand whose turn it is may be split."""
    hand = state.hand
    if len(hand.cards) != 2:
        return False
    if sum(other.seat == hand.seat for other in state.hands) >= rules.max_hands:
        return False
    if _is_split_ace(hand) and not rules.resplit_aces:
        return False
    first, second = hand.cards
    if rules.split_by == "rank":
        return first.rank == second.rank
    return first.value == second.value


def _is_split_ace(hand: Hand) -> bool:
    """Return whether this hand came from splitting a pair of aces."""
    return hand.from_split and hand.cards[0].rank == Rank.ACE


def split(state: Round) -> Round:
    """Return the state with the hand whose turn it is made into two hands of one card."""
    halves = [replace(state.hand, cards=(card,), from_split=True) for card in state.hand.cards]
    return state.with_hand(*halves)


def legal_moves(rules: Rules, state: Round) -> tuple[str, ...]:
    """Return the moves that `apply` will accept."""
    if state.turn is None:
        return ()
    hand = state.hand
    if state.questions:
        question, _ = state.questions[0]
        if question == "early_surrender":
            return ("surrender", "decline")
        return ("insure", "decline") if hand.bet >= 2 else ("decline",)

    may_hit = rules.hit_split_aces or not _is_split_ace(hand)
    fresh = may_hit and len(hand.cards) == 2
    may_double = fresh and (rules.double_after_split or not hand.from_split)
    may_surrender = fresh and (rules.surrender_after_split or not hand.from_split)
    allowed = {
        "hit": may_hit,
        "stand": True,
        "double": may_double and hand.total in DOUBLING_TOTALS[rules.double_on],
        "split": can_split(rules, state),
        "surrender": may_surrender and rules.surrender != "none",
    }
    return tuple(move for move in allowed if allowed[move])


def settle_hand(rules: Rules, hand: Hand, dealer: tuple[Card, ...]) -> Result:
    """Return the result of a finished hand under these rules."""
    if hand.surrendered:
        in_time = rules.surrender == "early" and not hand.from_split
        if is_blackjack(names(dealer)) and not in_time:
            return Result(hand.seat, "lose", hand.bet, 0)
        return Result(hand.seat, "surrender", hand.bet, hand.bet // 2)

    if hand.from_split and hand.total == 21:
        ending = _outcome_of_ordinary_21(names(dealer))
        return Result(hand.seat, ending, hand.bet, payout(ending, hand.bet, rules.rake_percent))
    result = judge(hand, dealer, rules.rake_percent)
    if result.outcome == "blackjack" and rules.blackjack_pays != (3, 2):  # Kata 05 pays 3:2.
        wins, for_every = rules.blackjack_pays
        return replace(result, paid=hand.bet + _less_rake(rules, hand.bet * wins // for_every))
    return result


def _outcome_of_ordinary_21(dealer: list[str]) -> str:
    """Return how a 21 that is no blackjack ends. Kata 05 would take two cards for a blackjack."""
    if is_blackjack(dealer):
        return "lose"
    if is_bust(dealer):
        return "dealer_bust"
    total, _ = hand_value(dealer)
    return "push" if total == 21 else "win"


def _less_rake(rules: Rules, winnings: int) -> int:
    """Return what is left of the winnings after the table has taken its rake."""
    return winnings - winnings * rules.rake_percent // 100


def settle_insurance(rules: Rules, seat: int, stake: int, dealer: tuple[Card, ...]) -> Result:
    """Return the result of a seat's side bet that the dealer has a blackjack."""
    if is_blackjack(names(dealer)):
        return Result(seat, "insurance", stake, stake + _less_rake(rules, 2 * stake))
    return Result(seat, "insurance", stake, 0)


def questions(rules: Rules, state: Round) -> tuple[tuple[str, int], ...]:
    """Return each (question, seat) to be asked before the peek, for a round just laid out."""
    up = state.dealer[0]
    asked = []
    if up.value >= 10 and rules.surrender == "early" and rules.peek:
        asked.append("early_surrender")
    if up.rank == Rank.ACE and rules.insurance:
        asked.append("insurance")
    seats = [hand.seat for hand in state.hands if not hand.is_natural]
    return tuple((question, seat) for question in asked for seat in seats)


def choose_option(state: Round, move: str) -> Round:
    """Return the state after "surrender", "insure" or "decline", with the turn left where it is."""
    hand = state.hand
    if move == "surrender":
        others = tuple((question, seat) for question, seat in state.questions if seat != hand.seat)
        state = state.with_hand(replace(hand, surrendered=True, done=True))
        return replace(state, questions=others)
    if move == "insure":
        state = replace(state, insurance=(*state.insurance, (hand.seat, hand.bet // 2)))
    return replace(state, questions=state.questions[1:])


def play_on(rules: Rules, state: Round) -> Round:
    """Do everything that needs no choice from a player."""
    if state.questions:
        _, seat = state.questions[0]
        return replace(state, turn=seat)
    if rules.peek and is_blackjack(names(state.dealer)):
        return finish(rules, state)
    while True:
        state = next_turn(state)
        if state.turn is None:
            return finish(rules, state)
        if len(state.hand.cards) == 1:
            state = play(state, "hit")
        elif legal_moves(rules, state) == ("stand",):
            state = play(state, "stand")
        else:
            return state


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
    if move not in legal_moves(rules, state):
        raise IllegalMoveError(f"{move!r} is not allowed now")
    if move == "split":
        after = split(state)
    elif move in ("surrender", "insure", "decline"):
        after = choose_option(state, move)
    else:
        after = play(state, move)
    after = play_on(rules, after)
    return after, after.shown[len(state.shown) :] + after.results
