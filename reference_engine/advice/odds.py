"""How likely the dealer is to end on each total."""

from functools import cache

from reference_engine.advice.situation import Cards, read_cards
from reference_engine.advice.totals import NO_CARDS, add_card, dealer_stands
from reference_engine.advice.unseen import Unseen, running_out
from reference_engine.cards import Card
from reference_engine.hands import HandValue
from reference_engine.rules import Rules
from reference_engine.settlement import Outcome

Odds = dict[int | Outcome, float]

ENDS: tuple[int | Outcome, ...] = (17, 18, 19, 20, 21, Outcome.BLACKJACK, Outcome.BUST)


def dealer_odds(up: Card | str, rules: Rules, seen: Cards = ()) -> Odds:
    """The chance of each total from 17 to 21, of "blackjack" and of "bust", before any peek.

    >>> round(dealer_odds("6", Rules(decks="inf"))["bust"], 4)
    0.4232
    """
    gone = read_cards([up]) + read_cards(seen)
    unseen = Unseen(rules, gone)
    unseen.check()

    @cache
    def play_on(hand: HandValue, missing: tuple[int, ...], has_hole_card: bool) -> Odds:
        """`missing` are the cards that the dealer has drawn, unless the deck is infinite."""
        if dealer_stands(hand, rules.hits_soft_17):
            return {Outcome.BUST if hand.total > 21 else hand.total: 1.0}
        left = {card: count - missing.count(card) for card, count in unseen.counts.items()}
        if not any(left.values()):
            raise running_out()
        odds = dict.fromkeys(ENDS, 0.0)
        for card in filter(left.get, left):
            after, chance = add_card(hand, card), left[card] / sum(left.values())
            if after.total == 21 and not has_hole_card:
                odds[Outcome.BLACKJACK] += chance
                continue
            then_missing = () if rules.decks is None else tuple(sorted((*missing, card)))
            for end, then in play_on(after, then_missing, has_hole_card=True).items():
                odds[end] += chance * then
        return odds

    return play_on(add_card(NO_CARDS, gone[0].value), (), has_hole_card=False)
