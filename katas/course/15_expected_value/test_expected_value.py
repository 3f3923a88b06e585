"""The rules of kata 15. Values come from the reference engine's infinite deck."""

from collections import Counter
from functools import cache
from itertools import cycle, product

from katas.suite import About, function, rule, script
from katas.suite.hands import CARDS, real
from reference_engine import Rules, hand_value
from reference_engine.advice import Situation
from reference_engine.advice import dealer_odds as odds_before_the_peek
from reference_engine.advice.infinite import InfiniteDeck

REMEMBER = (
    "Here the likely cause is working out the same totals again and again. Memoising is this "
    "kata's lesson: put `@cache` above {}."
)
THE_DEALER = REMEMBER.format("`dealer_odds`, and above the function that calls itself")
THE_PLAYER = REMEMBER.format("`hit_value`, `dealer_odds` and any function that calls itself")

next_totals = function("next_totals")
totals_reached = script("""
    from expected_value import next_totals
    sorted(next_totals($total, $soft))
""")
finals = script("""
    from expected_value import dealer_odds
    sorted(dealer_odds($up, False))
""").when_slow(THE_DEALER)
dealer_odds = function("dealer_odds").when_slow(THE_DEALER)
chance_of = script("""
    from expected_value import dealer_odds
    round(dealer_odds($up, $hits_soft_17)[$final], 11)
""").when_slow(THE_DEALER)
one_table_and_another = script("""
    from expected_value import dealer_odds
    dealer_odds("six", False)[17], dealer_odds("six", True)[17]
""").when_slow(THE_DEALER)
stand_value = function("stand_value").when_slow(THE_DEALER)
double_value = function("double_value").when_slow(THE_DEALER)
hit_value = function("hit_value").when_slow(THE_PLAYER)
rough_hit_value = script("""
    from expected_value import hit_value
    round(hit_value($total, False, "two", False), 1)
""").when_slow(THE_PLAYER)
split_value = script(
    """
    from player_options import Rules
    from expected_value import split_value
    split_value($card, $up, Rules(**$rules))
""",
    rules={},
).when_slow(THE_PLAYER)
VALUES = """
    from player_options import Rules
    from expected_value import move_values
    values = move_values($cards, $up, $legal, Rules(**$rules))
"""
moves_valued = script(VALUES + "    list(values)", rules={}).when_slow(THE_PLAYER)
move_values = script(VALUES + "    values", rules={}).when_slow(THE_PLAYER)

EVERY_MOVE = ("hit", "stand", "double", "split", "surrender")


@rule(task=1)
def test_each_of_the_thirteen_ranks_is_equally_likely():
    assert totals_reached(2, False) == [*((total, False) for total in range(4, 13)), (13, True)]
    assert next_totals(10, False) == (
        {(total, False): About(1 / 13) for total in range(12, 20)}
        | {(20, False): About(4 / 13), (21, True): About(1 / 13)}
    )


@rule(task=1)
def test_every_bust_total_counts_as_22():
    assert totals_reached(21, False) == [(22, False)]
    assert next_totals(20, False) == {(21, False): About(1 / 13), (22, False): About(12 / 13)}


@rule(task=1, points=2)
def test_an_ace_drops_to_1_when_it_must():
    assert totals_reached(21, True) == [(total, False) for total in range(12, 22)]
    assert next_totals.agrees_with(every_next_card())


@rule(task=2, points=2)
def test_the_dealer_ends_on_17_to_21_or_is_bust():
    assert finals("nine") == [17, 18, 19, 20, 21, 22]
    assert chance_of("nine", False, 19) == About(odds("nine", False)[19])
    assert dealer_odds.agrees_with(every_dealer(CARDS[7::-1], False))


@rule(task=2, points=2)
def test_the_peek_has_ruled_out_a_blackjack():
    assert chance_of("ace", False, 21) == About(odds("ace", False)[21])
    assert chance_of("ten", False, 21) == About(odds("ten", False)[21])
    assert dealer_odds.agrees_with(every_dealer(CARDS[8:], False))


@rule(task=2)
def test_the_odds_depend_on_whether_the_dealer_hits_soft_17():
    assert one_table_and_another() == (About(odds("six", False)[17]), About(odds("six", True)[17]))
    assert dealer_odds.agrees_with(every_dealer(CARDS, True))


@rule(task=3, points=2)
def test_standing_is_worth_the_chance_of_winning_less_that_of_losing():
    assert stand_value(16, "six", False) == value("stand", 16, False, "six")
    assert stand_value(17, "seven", False) == value("stand", 17, False, "seven")
    assert stand_value(20, "ace", False) == value("stand", 20, False, "ace")
    assert stand_value(21, "ten", False) == value("stand", 21, False, "ten")
    assert stand_value.agrees_with(every_stand())


@rule(task=3)
def test_a_bust_hand_loses_whatever_the_dealer_does():
    for total in [22, 23, 30]:
        assert stand_value(total, "six", False) == About(-1)


@rule(task=3, points=2)
def test_a_double_takes_one_card_for_twice_the_bet():
    assert double_value(21, False, "six", False) == About(-2)
    assert double_value(11, False, "six", False) == value("double", 11, False, "six")
    assert double_value(20, False, "six", False) == value("double", 20, False, "six")
    assert double_value(18, True, "four", False) == value("double", 18, True, "four")
    assert double_value.agrees_with(every_hand("double"))


@rule(task=4)
def test_a_hit_that_busts_loses_the_bet():
    assert hit_value(21, False, "six", False) == About(-1)
    assert hit_value(20, False, "six", False) == value("hit", 20, False, "six")


@rule(task=4, points=2)
def test_after_a_hit_the_hand_stands_or_hits_again_as_is_best():
    assert hit_value(15, False, "ten", False) == value("hit", 15, False, "ten")
    assert hit_value(12, False, "seven", False) == value("hit", 12, False, "seven")
    assert hit_value(18, True, "ace", False) == value("hit", 18, True, "ace")


@rule(task=4)
def test_even_the_lowest_totals_are_valued_quickly():
    assert rough_hit_value(2) == -0.1
    assert rough_hit_value(3) == -0.1


@rule(task=4)
def test_any_hand_hits_again_if_that_is_worth_more_even_a_soft_17():
    assert hit_value(16, True, "ten", False) == value("hit", 16, True, "ten")
    assert hit_value(2, False, "two", False) == About(-0.0758843583)
    assert hit_value(3, False, "two", False) == About(-0.1005225044)
    assert hit_value(11, True, "two", False) == About(0.3696374242)
    assert hit_value(21, True, "two", False) == About(0.2383507495)
    assert hit_value.agrees_with(every_hand("hit"))


@rule(task=5)
def test_split_aces_take_one_card_each_and_their_21_is_ordinary():
    assert split_value("ace", "six") == split("ace", "six")
    assert split_value("ace", "ten") == split("ace", "ten")
    rules = {"hit_split_aces": True, "resplit_aces": True, "rake_percent": 5, "max_hands": 1}
    assert split_value("ace", "ten", rules) == split("ace", "ten")


@rule(task=5, points=2)
def test_any_other_split_hand_is_played_as_well_as_the_rules_allow():
    assert split_value("king", "six") == split("king", "six")
    assert split_value("eight", "six") == split("eight", "six")
    rules = {"double_after_split": False}
    assert split_value("eight", "six", rules) == split("eight", "six", **rules)
    rules = {"double_on": "10-11", "surrender_after_split": True, "blackjack_pays": (2, 1)}
    assert split_value("seven", "six", rules) == split("seven", "six")
    assert split_value("seven", "ten", rules) == split("seven", "ten")
    assert split_value.agrees_with(some_splits())


@rule(task=5)
def test_only_the_legal_moves_are_valued_and_in_their_order():
    assert moves_valued(["ten", "six"], "ten", ("hit", "stand")) == ["hit", "stand"]
    assert moves_valued(["ten", "six"], "ten", ("surrender", "hit")) == ["surrender", "hit"]
    assert moves_valued(["eight", "eight"], "ten", EVERY_MOVE) == list(EVERY_MOVE)
    # `legal` alone says what is allowed, whatever the rules and the cards suggest.
    strict = {"surrender": "none", "double_on": "10-11", "max_hands": 1}
    assert moves_valued(["eight", "eight"], "ten", EVERY_MOVE, strict) == list(EVERY_MOVE)
    assert moves_valued(["two", "four", "five"], "ten", ("double",)) == ["double"]


@rule(task=5, points=2)
def test_each_legal_move_has_its_own_value():
    assert move_values(["ten", "six"], "ten", ("surrender",)) == {"surrender": About(-0.5)}
    assert move_values(["ace", "two", "five"], "nine", ("hit",)) == (
        {"hit": value("hit", 18, True, "nine")}
    )
    assert move_values(["ace", "two", "three", "king"], "nine", ("hit",)) == (
        {"hit": value("hit", 16, False, "nine")}
    )
    assert move_values.agrees_with(some_pairs())


# The answers, and the tables that the rules above sweep.

UPS = [*CARDS[:8], "queen", "ace"]
HANDS = {  # Cards for each total that has a choice of move, highest first.
    **{(total, False): ["ten", CARDS[total - 12]] for total in range(20, 11, -1)},
    **{(total, True): ["ace", CARDS[total - 13]] for total in range(20, 11, -1)},
    **{(total, False): ["two", CARDS[total - 4]] for total in range(11, 3, -1)},
}
TWENTY_ONE = ["seven", "seven", "seven"]
TABLES = [("two", False), ("seven", False), ("queen", False), ("six", True), ("ace", True)]


@cache
def deck(**rules):
    return InfiniteDeck(Rules(insurance=False, surrender="none", **rules))


@cache
def odds(up, hits_soft_17):
    chances = odds_before_the_peek(*real([up]), Rules(decks=None, hits_soft_17=hits_soft_17))
    rest = 1 - chances.pop("blackjack")
    return {22 if end == "bust" else end: chance / rest for end, chance in chances.items()}


def value(move, total, soft, up, hits_soft_17=False):
    return About(values(total, soft, up, hits_soft_17)[move])


@cache
def values(total, soft, up, hits_soft_17):
    cards = HANDS.get((total, soft), TWENTY_ONE)
    situation = Situation(cards=tuple(real(cards)), up=real([up])[0])
    return deck(hits_soft_17=hits_soft_17, max_hands=1).values(situation)


@cache
def split(card, up, **rules):
    situation = Situation(cards=tuple(real([card, card])), up=real([up])[0])
    return About(deck(max_hands=2, **rules).values(situation)["split"])


@cache
def every_next_card():
    hands = HANDS | {(21, False): TWENTY_ONE, (21, True): ["ace", "ten"], (11, True): ["ace"]}
    table = []
    for start, cards in (hands | {(3, False): ["three"], (2, False): ["two"]}).items():
        reached = [hand_value(real([*cards, card])) for card in CARDS]
        ways = Counter((22, False) if total > 21 else (total, soft) for total, soft in reached)
        table.append((start, {after: About(count / 13) for after, count in ways.items()}))
    return table


def every_dealer(ups, hits_soft_17):
    return [
        ((up, hits_soft_17), {end: About(p) for end, p in odds(up, hits_soft_17).items()})
        for up in ups
    ]


@cache
def every_stand():
    return [
        ((total, *table), value("stand", total, False, *table))
        for table in TABLES
        for total in range(21, 3, -1)
    ]


@cache
def every_hand(move):
    return [((*hand, *table), value(move, *hand, *table)) for table in TABLES for hand in HANDS]


@cache
def some_splits():
    kinds = [{}, {"double_after_split": False}, {"hits_soft_17": True}]
    cases = zip(product(UPS, ["six", "ace"]), cycle(kinds), strict=False)
    return [((card, up, rules), split(card, up, **rules)) for (card, up), rules in cases]


@cache
def some_pairs():
    table = []
    for cards in [["eight", "eight"], ["ace", "ace"], ["king", "ten"]]:
        for rules in [{}, {"hits_soft_17": True, "double_after_split": False}]:
            hand = (*hand_value(real(cards)), "six", bool(rules))
            expected = {move: value(move, *hand) for move in ["hit", "stand", "double"]}
            expected |= {"split": split(cards[0], "six", **rules), "surrender": About(-0.5)}
            table.append(((cards, "six", EVERY_MOVE, rules), expected))
    return table
