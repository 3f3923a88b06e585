"""From the learner's reports to the states and events that the reference console draws.

A report is a picture of one moment. What happened in between, such as which hand was doubled or
which card is new, is worked out from the picture before it and the move.
"""

from collections.abc import Iterator

from katas.playing.answers import Report
from katas.playing.rounds import card
from reference_engine import Move, Outcome, Question, Round, Rules, Shoe
from reference_engine import events as ev
from reference_engine.seats import Hand, HandResult, InsuranceResult


def empty_round(rules: Rules, bets: list[int]) -> Round:
    """The bets are down, and no card is dealt. The shoe is kept elsewhere."""
    return Round(rules, tuple(bets), Shoe(()), 0, (), (), None, None, (), (), (), ())


def state_from(report: Report, before: Round, move: Move | None) -> Round:
    """The state that a report describes. With no move, it is the report of the deal."""
    hands, over = tuple(_hands(report, before, move)), report["turn"] is None
    settled = report["results"] if over else []
    main = [result for result in settled if result["outcome"] != "insurance"]
    side = [result for result in settled if result["outcome"] == "insurance"]
    # A report does not say what the rake came to, so a result shows only what was paid.
    return before._replace(
        hands=hands,
        dealer=tuple(map(card, report["dealer"])),
        turn=report["turn"],
        question=report["question"] and Question(report["question"]),
        insured=(*before.insured, before.hand.seat) if move is Move.INSURE else before.insured,
        moves=(*before.moves, move) if move else (),
        results=tuple(
            HandResult(hand._replace(bet=r["stake"]), Outcome(r["outcome"]), r["paid"], rake=0)
            for hand, r in zip(hands, main, strict=False)
        ),
        insurance_results=tuple(
            InsuranceResult(r["seat"], r["stake"], r["paid"], rake=0) for r in side
        ),
    )


def events_between(before: Round, after: Round, report: Report) -> Iterator[ev.Event]:
    questions_done = (not after.moves or before.question) and not after.question
    if questions_done and after.rules.peek and after.up_card.value >= 10:
        natural = len(after.dealer) == 2 and report["dealer_total"] == 21
        yield ev.DealerPeeked(after.is_over and natural)
    held = [len(hand.cards) for hand in before.hands]
    if before.turn is not None and len(after.hands) > len(before.hands):
        held[before.turn : before.turn + 1] = [1, 1]
    for hand, count in zip(after.hands, held, strict=False):
        yield from (ev.CardDealt(hand.seat, hand.number, new) for new in hand.cards[count:])
    if after.is_over:
        yield from map(ev.HoleCardTurned, after.dealer[1:2])
        yield from map(ev.DealerDrew, after.dealer[2:])


def _hands(report: Report, before: Round, move: Move | None) -> Iterator[Hand]:
    # A split renumbers only hands that have yet to play, so these marks stay with their hands.
    doubled = {(hand.seat, hand.number) for hand in before.hands if hand.doubled}
    surrendered = {(hand.seat, hand.number) for hand in before.hands if hand.surrendered}
    if move in (Move.DOUBLE, Move.SURRENDER):
        marked = doubled if move is Move.DOUBLE else surrendered
        marked.add((before.hand.seat, before.hand.number))
    seats = [hand["seat"] for hand in report["hands"]]
    for position, hand in enumerate(report["hands"]):
        seat = hand["seat"]
        number = seats[:position].count(seat)
        yield Hand(
            seat,
            number,
            hand["bet"],
            tuple(map(card, hand["cards"])),
            hand["total"],
            hand["soft"],
            from_split=seats.count(seat) > 1,
            doubled=(seat, number) in doubled,
            surrendered=(seat, number) in surrendered,
        )
