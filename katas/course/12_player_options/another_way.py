"""Kata 12: splits, surrender and insurance, under any table's rules.

The tasks are in tasks/12_player_options.md.
"""

from dataclasses import dataclass, replace

from cards import Card, Rank, names
from hand_values import is_blackjack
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


def is_split_ace(hand: Hand) -> bool:
    """Return whether the hand began as one of a pair of aces."""
    return hand.from_split and hand.cards[0].rank == Rank.ACE


def with_winnings(rules: Rules, stake: int, winnings: int) -> int:
    """Return what comes back: the stake, and the winnings less the rake."""
    return stake + winnings - winnings * rules.rake_percent // 100


def can_split(rules: Rules, state: Round) -> bool:
    """Return whether the hand whose turn it is may be split."""
    hand = state.hand
    kinds = {card.rank if rules.split_by == "rank" else card.value for card in hand.cards}
    seats = [other.seat for other in state.hands]
    return (
        len(hand.cards) == 2
        and len(kinds) == 1
        and seats.count(hand.seat) < rules.max_hands
        and (rules.resplit_aces or not is_split_ace(hand))
    )


def split(state: Round) -> Round:
    """Return the state with the hand whose turn it is made into two hands of one card."""
    hand = state.hand
    return state.with_hand(*[replace(hand, cards=(card,), from_split=True) for card in hand.cards])


def legal_moves(rules: Rules, state: Round) -> tuple[str, ...]:
    """Return the moves that `apply` will accept."""
    if state.turn is None:
        return ()
    if state.questions:
        question, seat = state.questions[0]
        if question == "early_surrender":
            return ("surrender", "decline")
        return ("insure", "decline") if state.hands[seat].bet > 1 else ("decline",)

    # Start from every move, and let each rule strike out what it forbids.
    hand = state.hand
    bans = [
        (is_split_ace(hand) and not rules.hit_split_aces, ["hit", "double", "surrender"]),
        (len(hand.cards) != 2, ["double", "surrender"]),
        (hand.total not in DOUBLING_TOTALS[rules.double_on], ["double"]),
        (hand.from_split and not rules.double_after_split, ["double"]),
        (not can_split(rules, state), ["split"]),
        (rules.surrender == "none", ["surrender"]),
        (hand.from_split and not rules.surrender_after_split, ["surrender"]),
    ]
    banned = {move for applies, moves in bans if applies for move in moves}
    every_move = ("hit", "stand", "double", "split", "surrender")
    return tuple(move for move in every_move if move not in banned)


def settle_hand(rules: Rules, hand: Hand, dealer: tuple[Card, ...]) -> Result:
    """Return the result of a finished hand under these rules."""
    if hand.surrendered:
        in_time = rules.surrender == "early" and not hand.from_split
        if in_time or not is_blackjack(names(dealer)):
            return Result(hand.seat, "surrender", hand.bet, hand.bet // 2)
        return Result(hand.seat, "lose", hand.bet, 0)
    if hand.from_split and hand.total == 21:
        # Any ordinary 21 fares the same, so judge one that cannot be taken for a blackjack.
        hand = replace(hand, cards=(Card(Rank.SEVEN),) * 3)
    result = judge(hand, dealer, rules.rake_percent)
    if result.outcome != "blackjack":
        return result
    wins, for_every = rules.blackjack_pays
    return replace(result, paid=with_winnings(rules, hand.bet, hand.bet * wins // for_every))


def settle_insurance(rules: Rules, seat: int, stake: int, dealer: tuple[Card, ...]) -> Result:
    """Return the result of a seat's side bet that the dealer has a blackjack."""
    paid = with_winnings(rules, stake, 2 * stake) if is_blackjack(names(dealer)) else 0
    return Result(seat, "insurance", stake, paid)


def questions(rules: Rules, state: Round) -> tuple[tuple[str, int], ...]:
    """Return each (question, seat) to be asked before the peek, for a round just laid out."""
    up = state.dealer[0]
    asked = {
        "early_surrender": up.value >= 10 and rules.surrender == "early" and rules.peek,
        "insurance": up.rank == Rank.ACE and rules.insurance,
    }
    seats = [hand.seat for hand in state.hands if not hand.is_natural]
    return tuple((question, seat) for question in asked if asked[question] for seat in seats)


def choose_option(state: Round, move: str) -> Round:
    """Return the state after "surrender", "insure" or "decline", with the turn left where it is."""
    hand = state.hand
    if move == "surrender":
        others = tuple((question, seat) for question, seat in state.questions if seat != hand.seat)
        state = state.with_hand(replace(hand, surrendered=True, done=True))
        return replace(state, questions=others)
    bought = ((hand.seat, hand.bet // 2),) if move == "insure" else ()
    return replace(state, questions=state.questions[1:], insurance=state.insurance + bought)


def play_on(rules: Rules, state: Round) -> Round:
    """Do everything that needs no choice from a player."""
    if state.questions:
        _, seat = state.questions[0]
        return replace(state, turn=seat)
    if rules.peek and is_blackjack(names(state.dealer)):
        return finish(rules, state)
    state = next_turn(state)
    if state.turn is None:
        return finish(rules, state)
    if len(state.hand.cards) == 1:
        return play_on(rules, play(state, "hit"))
    if legal_moves(rules, state) == ("stand",):
        return play_on(rules, play(state, "stand"))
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
        raise IllegalMoveError(f"cannot {move} now")
    match move:
        case "split":
            after = split(state)
        case "surrender" | "insure" | "decline":
            after = choose_option(state, move)
        case _:
            after = play(state, move)
    after = play_on(rules, after)
    return after, after.shown[len(state.shown) :] + after.results
