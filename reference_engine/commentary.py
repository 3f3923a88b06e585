"""A round in plain words, for any screen: the console's or a browser's. `names` go by seat."""

from collections.abc import Callable, Sequence

from reference_engine import events as ev
from reference_engine.cards import SUIT_SYMBOLS, Card
from reference_engine.hands import hand_value, is_natural
from reference_engine.moves import Move
from reference_engine.seats import Hand, HandResult, InsuranceResult
from reference_engine.settlement import Outcome
from reference_engine.state import View

_VERBS = {move: f"{move}s" for move in Move} | {Move.INSURE: "takes insurance"}
_OUTCOMES = {
    Outcome.BLACKJACK: "blackjack",
    Outcome.WIN: "beats the dealer",
    Outcome.DEALER_BUST: "the dealer is bust",
    Outcome.PUSH: "a push",
    Outcome.LOSE: "the dealer wins",
    Outcome.BUST: "bust",
    Outcome.SURRENDER: "surrendered",
}


def spell(card: Card) -> str:
    """A card with its suit's symbol, such as Q♦."""
    return card.rank + SUIT_SYMBOLS[card.suit][0] if card.suit else str(card)


def tell_event(
    event: ev.Event, view: View, names: Sequence[str], spell: Callable[[Card], str] = spell
) -> str | None:
    """Say what happened, given the view just after it. None means that the picture says it."""
    match event:
        case ev.Shuffled():
            return "The shoe is shuffled."
        case ev.DiscardsReshuffled():
            return "The shoe ran out, so the discards are shuffled."
        case ev.DealerPeeked(natural=True):
            return "The dealer peeks, and has blackjack."
        case ev.DealerPeeked():
            lost = " Insurance loses." if view.insured else ""
            return f"The dealer peeks: no blackjack.{lost}"
        case ev.MoveMade(seat, _, move):
            return f"{names[seat]} {_VERBS[move]}."
        case ev.CardDealt(seat, number, card):
            hand = next(hand for hand in view.hands if (hand.seat, hand.number) == (seat, number))
            return f"{hand_label(names, hand)}: {spell(card)} makes {describe_hand(hand)}."
        case ev.HoleCardTurned(card):
            return f"The dealer turns over {spell(card)}."
        case ev.DealerDrew(card):
            return f"The dealer draws {spell(card)}."
    return None


def tell_outcome(result: HandResult | InsuranceResult, names: Sequence[str]) -> str:
    """How a bet ended, leaving out the money."""
    if isinstance(result, HandResult):
        return f"{hand_label(names, result.hand)}: {_OUTCOMES[result.outcome]}"
    return f"{names[result.seat]}: insurance {'pays' if result.payout else 'loses'}"


def hand_label(names: Sequence[str], hand: Hand) -> str:
    """Whose hand this is, and which of theirs if they have split."""
    return f"{names[hand.seat]}, hand {hand.number + 1}" if hand.from_split else names[hand.seat]


def describe_hand(hand: Hand) -> str:
    return "blackjack" if hand.is_natural else describe_total(hand.total, hand.soft)


def describe_dealer(cards: Sequence[Card]) -> str:
    return "blackjack" if is_natural(cards) else describe_total(*hand_value(cards))


def describe_total(total: int, soft: bool) -> str:
    if total > 21:
        return f"{total}, bust"
    return f"soft {total}" if soft and total < 21 else str(total)


def hand_status(view: View, hand: Hand) -> str:
    """A hand's total, and what rides on it."""
    parts = [describe_hand(hand) if len(hand.cards) > 1 else "waiting"]
    parts.append(f"doubled to {hand.bet}" if hand.doubled else f"bet {hand.bet}")
    if hand.surrendered:
        parts.append("surrendered")
    if hand.seat in view.insured and hand.number == 0:
        parts.append("insured")
    return ", ".join(parts)
