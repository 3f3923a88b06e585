"""The rules of kata 05. Each test gives examples first, and then tries many more cases."""

from fractions import Fraction
from functools import cache
from itertools import product

from katas.suite import function, rule, script
from katas.suite.hands import ACE, bust_hands, fresh, live_hands, real, short_hands
from reference_engine import Outcome, hand_value, is_natural, settlement

BLACKJACK_PAYS = Fraction(3, 2)

outcome = function("outcome")
payout = function("payout")
payout_with_the_rake_named = script("""
    from settlement import payout
    payout("win", 100, rake_percent=5)
""")


@rule(task=1)
def test_the_higher_total_wins():
    assert outcome(["king", "nine"], ["king", "eight"]) == "win"
    assert outcome(["king", "seven"], ["king", "eight"]) == "lose"
    assert outcome(["ace", "nine"], ["ten", "four", "five"]) == "win"
    assert outcome.agrees_with(showdowns("win", "lose"))


@rule(task=1)
def test_equal_totals_push():
    assert outcome(["king", "eight"], ["king", "eight"]) == "push"
    assert outcome(["king", "eight"], ["ace", "seven"]) == "push"
    assert outcome.agrees_with(showdowns("push"))


@rule(task=2)
def test_a_bust_player_has_lost_whatever_the_dealer_has():
    assert outcome(["king", "six", "nine"], ["king", "eight"]) == "bust"
    assert outcome(["king", "six", "nine"], ["king", "six", "seven"]) == "bust"
    assert outcome.agrees_with(showdowns("bust"))


@rule(task=2)
def test_a_bust_dealer_loses_to_any_player_left():
    assert outcome(["king", "two"], ["king", "six", "seven"]) == "dealer_bust"
    assert outcome.agrees_with(showdowns("dealer_bust"))


@rule(task=3)
def test_a_blackjack_beats_every_other_hand():
    assert outcome(["ace", "king"], ["ten", "nine"]) == "blackjack"
    assert outcome(["ace", "king"], ["seven", "seven", "seven"]) == "blackjack"
    assert outcome(["ace", "king"], ["king", "six", "seven"]) == "blackjack"
    assert outcome.agrees_with(showdowns("blackjack", with_a_blackjack=True))


@rule(task=3)
def test_a_dealer_with_a_blackjack_beats_every_other_hand():
    assert outcome(["ten", "nine"], ["ace", "king"]) == "lose"
    assert outcome(["seven", "seven", "seven"], ["ace", "king"]) == "lose"
    assert outcome(["king", "six", "nine"], ["ace", "king"]) == "bust"
    assert outcome.agrees_with(showdowns("lose", "bust", with_a_blackjack=True))


@rule(task=3)
def test_two_blackjacks_push():
    assert outcome(["ace", "king"], ["ten", "ace"]) == "push"
    assert outcome.agrees_with(showdowns("push", with_a_blackjack=True))


@rule(task=4)
def test_a_loss_returns_nothing_and_a_push_the_stake():
    assert payout("lose", 10) == 0
    assert payout("bust", 10) == 0
    assert payout("push", 10) == 10
    assert payout.agrees_with(payouts("lose", "bust", "push"))


@rule(task=4)
def test_a_win_returns_the_stake_and_as_much_again():
    assert payout("win", 10) == 20
    assert payout("dealer_bust", 10) == 20
    assert payout.agrees_with(payouts("win", "dealer_bust"))


@rule(task=4)
def test_a_blackjack_wins_3_to_2_rounded_down():
    assert payout("blackjack", 10) == 25
    assert payout("blackjack", 5) == 12
    assert payout("blackjack", 7) == 17
    assert payout.agrees_with(payouts("blackjack"))


@rule(task=5, points=2)
def test_the_rake_comes_off_the_winnings_and_is_rounded_down():
    assert payout("win", 100, 5) == 195
    assert payout_with_the_rake_named() == 195
    assert payout("blackjack", 40, 10) == 94
    assert payout("win", 10, 5) == 20
    assert payout("dealer_bust", 30, 5) == 59
    assert payout.agrees_with(raked_payouts("win", "dealer_bust", "blackjack"))


@rule(task=5)
def test_with_no_winnings_there_is_no_rake():
    assert payout("push", 100, 5) == 100
    assert payout("lose", 100, 5) == 0
    assert payout.agrees_with(raked_payouts("push", "lose", "bust"))


# The tables that the rules above sweep. The reference engine gives the answers.

HUGE_BETS = [1_000_001, 10**18 + 1, 10**18 + 67, 10**40 + 67]


def kinds_of_hand():
    """A hand for each total, soft and hard, short and long; and every blackjack."""
    kinds = {}
    for hand in short_hands(2) + live_hands() + bust_hands():
        if len(hand) in (2, 3, 5, 7):
            value = hand_value(real(hand))
            if value.total <= 22 or len(hand) == 3:
                kinds.setdefault((value, len(hand), value.total >= 21 and ACE in hand), hand)
    blackjacks = [hand for hand in short_hands(2) if is_natural(real(hand))]
    return [*kinds.values(), *blackjacks[1:]]


@cache
def every_showdown():
    """Each kind of hand against each total, and against each kind where the two are close."""
    hands = [(hand, real(hand)) for hand in kinds_of_hand()]
    shortest = {hand_value(cards): hand for hand, cards in reversed(hands)}.values()
    pairs = sorted(product(hands, repeat=2), key=lambda pair: len(pair[0][0]) + len(pair[1][0]))
    return [
        ((player, dealer), settlement.outcome(p, d).value, is_natural(p) or is_natural(d))
        for (player, p), (dealer, d) in pairs
        if player in shortest or dealer in shortest or is_close(p, d)
    ]


def is_close(player, dealer):
    """Whether anything but the plain totals could seem to decide it."""
    low, high = sorted([hand_value(player).total, hand_value(dealer).total])
    return high - low <= 1 or high >= 21


@cache
def showdowns(*outcomes, with_a_blackjack=False):
    rows = every_showdown()
    return [(hands, end) for hands, end, has in rows if end in outcomes and has == with_a_blackjack]


def paid(end, bet, rake_percent=0):
    return settlement.payout(Outcome(end), bet, BLACKJACK_PAYS, Fraction(rake_percent, 100))


@cache
def payouts(*outcomes):
    bets = [*range(1, 202), *HUGE_BETS]
    return [((fresh(end), bet), paid(end, bet)) for bet in bets for end in outcomes]


@cache
def raked_payouts(*outcomes):
    usual = product(range(1, 202), [5, 10])
    every_rake = product([1, 7, 15, 50, 99, 100, 180], range(101))
    return [
        ((fresh(end), bet, rake), paid(end, bet, rake))
        for bet, rake in [*usual, *every_rake, *product(HUGE_BETS, [0, 7])]
        for end in outcomes
    ]
