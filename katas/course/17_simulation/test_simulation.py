"""The rules of kata 17. A shoe is written top card first: player, up card, player, hole card.

Which cards a seed gives depends on your kata 07. So a rule stacks the shoe, or compares two runs,
or asks for something that luck would spoil less than once in a billion tries.

Your modules are imported inside the rules, so that the tables are built once and not on each save.
"""

import statistics
from functools import cache
from itertools import combinations_with_replacement
from random import Random

from katas.suite import About, Raises, Such, rule, script
from katas.suite.sampling import chance
from reference_engine import parse_hand

ONE_AT_A_TIME = (
    "`rounds` never ends, so it must `yield` each round, and its caller must take only as many as "
    "it needs, with `islice`."
)

SEEN = """
    from cards import read_cards
    from round_engine import Hand, Round
"""
friends_move = script(
    SEEN
    + """\
    from simulation import friend
    hand = Hand(0, 10, tuple(read_cards($cards)))
    seen = Round((hand,), dealer=tuple(read_cards($up)), shoe=(), shown=())
    friend(seen, $legal)
""",
    legal=("hit", "stand", "double", "split", "surrender"),
)
charts_move = script(
    SEEN
    + """\
    from strategy_chart import BASIC_STRATEGY, load_chart
    from simulation import chart_player
    strategy = chart_player(load_chart(BASIC_STRATEGY) | $cells)
    hand = Hand(0, 10, tuple(read_cards($cards)))
    seen = Round((hand,), dealer=tuple(read_cards($up)), shoe=(), shown=())
    strategy(seen, $legal)
""",
    cells={},
)
one_chart_player = script(
    SEEN
    + """\
    from strategy_chart import BASIC_STRATEGY, load_chart
    from simulation import chart_player
    strategy = chart_player(load_chart(BASIC_STRATEGY))
    hand = Hand(0, 10, tuple(read_cards("6 5")))
    seen = Round((hand,), dealer=tuple(read_cards("4")), shoe=(), shown=())
    strategy(seen, ("hit", "stand", "double")), strategy(seen, ("hit", "stand"))
"""
)
two_chart_players = script(
    SEEN
    + """\
    from strategy_chart import BASIC_STRATEGY, load_chart
    from simulation import chart_player
    chart = load_chart(BASIC_STRATEGY)
    usual = chart_player(chart)
    bold = chart_player(chart | {("hard", 20, 6): "H"})
    hand = Hand(0, 10, tuple(read_cards("K Q")))
    seen = Round((hand,), dealer=tuple(read_cards("6")), shoe=(), shown=())
    usual(seen, ("hit", "stand")), bold(seen, ("hit", "stand"))
"""
)
both_play_the_second_hand = script(
    SEEN
    + """\
    from strategy_chart import BASIC_STRATEGY, load_chart
    from simulation import chart_player, friend
    held = [tuple(read_cards(text)) for text in $hands]
    hands = tuple(Hand(0, 10, cards, from_split=True) for cards in held)
    seen = Round(hands, tuple(read_cards($up)), (), (), turn=1)
    by_the_chart = chart_player(load_chart(BASIC_STRATEGY))
    friend(seen, ("hit", "stand")), by_the_chart(seen, ("hit", "stand"))
"""
)
count_of = script("""
    from cards import read_cards
    from simulation import hi_lo
    cards = read_cards($cards)
    hi_lo(cards), len(cards)
""")

TABLE = """
    from random import Random
    from cards import read_cards
    from player_options import Rules
    from shoe import Shoe
"""
nets = script(
    TABLE
    + """\
    from simulation import friend, rounds
    shoe = Shoe(1, Random(1))
    shoe.stack(read_cards($cards))
    played = rounds(Rules(**$rules), shoe, friend, lambda count: 10)
    kept = [next(played) for _ in range($how_many)]
    [state.net for state in kept]
""",
    rules={},
).when_slow(ONE_AT_A_TIME)
cards_left = script(
    TABLE
    + """\
    from simulation import friend, rounds
    shoe = Shoe(1, Random(1))
    shoe.stack(read_cards("10 9 10 9   10 9 10 9   10 9 10 9"))
    played = rounds(Rules(), shoe, friend, lambda count: 10)
    cards_before_any_round = len(shoe)
    next(played)
    cards_before_any_round, len(shoe)
"""
).when_slow(ONE_AT_A_TIME)
bets_in_turn = script(
    TABLE
    + """\
    from simulation import friend, rounds
    shoe = Shoe(1, Random(1), cut_percent=$cut)
    shoe.stack(read_cards($cards))
    bets = iter(range(10, 1000, 10))  # Each call of bet_for takes the next.
    played = rounds(Rules(), shoe, friend, lambda count: next(bets))
    [next(played).hands[0].bet for _ in range(3)]
""",
    cut=75,
).when_slow(ONE_AT_A_TIME)
COUNTING = """\
    shoe.stack(read_cards($cards))
    played = rounds(Rules(), shoe, friend, lambda count: 100 + count)
    [next(played).hands[0].bet for _ in range($how_many)]
"""
bets_by_the_count = script(
    TABLE
    + """\
    from simulation import friend, rounds
    shoe = Shoe(1, Random(1), cut_percent=$cut)
"""
    + COUNTING,
    cut=75,
).when_slow(ONE_AT_A_TIME)
bets_from_a_short_shoe = script(
    TABLE
    + """\
    from simulation import friend, rounds
    shoe = Shoe(1, Random(1), cut_percent=100)
    emptied = [shoe.draw() for _ in range(52)]
"""
    + COUNTING
).when_slow(ONE_AT_A_TIME)
bets_at_two_tables = script(
    TABLE
    + """\
    from simulation import friend, rounds
    shoe, other_shoe = Shoe(1, Random(1)), Shoe(1, Random(1))
    shoe.stack(read_cards("10 4 7 6 6 5   8 8 9 9"))
    other_shoe.stack(read_cards("K Q J 10   8 8 9 9"))
    one = rounds(Rules(), shoe, friend, lambda count: 100 + count)
    other = rounds(Rules(), other_shoe, friend, lambda count: 100 + count)
    [next(played).hands[0].bet for played in [one, other, one, other]]
"""
).when_slow(ONE_AT_A_TIME)
# A whole deck counts 0, so the cards that are left give the count away.
wrong_bets_over_many_shoes = script("""
    from random import Random
    from player_options import Rules
    from shoe import Shoe
    def right_count(shoe): return 0 if shoe.needs_shuffle() else -hi_lo(shoe.remaining())
    from simulation import friend, hi_lo, rounds
    shoe, wrong_bets = Shoe(1, Random(1), cut_percent=50), 0
    played = rounds(Rules(), shoe, friend, lambda count: 100 + count)
    for _ in range(30):
        right_bet = 100 + right_count(shoe)
        wrong_bets += next(played).hands[0].bet != right_bet
    wrong_bets
""").when_slow(ONE_AT_A_TIME)

estimate = script("""
    from simulation import estimate
    found = estimate($samples)
    found.mean, found.error
""")
estimate_of_a_generator = script("""
    from simulation import Estimate, estimate
    found = estimate(sample for sample in $samples)
    found.mean, found.error, isinstance(found, Estimate)
""")
changing_an_estimate = script("""
    from simulation import estimate
    found = estimate([1, -1])
    found.mean = 1.0
    found.mean
""")

surrender_is_offered = script("""
    from player_options import Rules
    from simulation import friend, simulate
    offered = set()
    def strategy(seen, legal):
        offered.update(legal)
        return friend(seen, legal)
    simulate(Rules(surrender="none"), strategy, 10, 1)
    "surrender" in offered
""").when_slow(ONE_AT_A_TIME)
bets_simulated = script("""
    from player_options import Rules
    from simulation import simulate
    bets = set()
    def always_stand(seen, legal):
        bets.add(seen.hand.bet)
        return "stand"
    simulate(Rules(insurance=False), always_stand, 12, 1)
    bets
""").when_slow(ONE_AT_A_TIME)
same_cards = script("""
    from player_options import Rules
    first_hands, second_hands = [], []
    def noting_in(hands): return lambda seen, legal: hands.append(seen.hand) or "stand"
    from simulation import simulate
    # Each strategy always stands, and notes the hands that it was dealt.
    simulate(Rules(insurance=False), noting_in(first_hands), 12, $seed)
    simulate(Rules(insurance=False), noting_in(second_hands), 12, $other)
    first_hands == second_hands
""").when_slow(ONE_AT_A_TIME)
SIX_DECKS = """
    from random import Random
    from player_options import Rules
    from shoe import Shoe
"""
simulated_and_played = script(
    SIX_DECKS
    + """\
    from simulation import estimate, friend, rounds, simulate
    rules, how_many, seed = Rules(**$rules), $how_many, $seed
    played = rounds(rules, Shoe(6, Random(seed)), friend, lambda count: 100)
    samples = [next(played).net / 100 for _ in range(how_many)]
    [simulate(rules, friend, how_many, seed), estimate(samples)]
"""
).when_slow(ONE_AT_A_TIME)
always_doubling = script(
    SIX_DECKS
    + """\
    from simulation import estimate, rounds, simulate
    def doubler(seen, legal):
        return "double" if "double" in legal else "decline"
    played = rounds(Rules(), Shoe(6, Random(1)), doubler, lambda count: 100)
    samples = [next(played).net / 100 for _ in range(25)]
    [simulate(Rules(), doubler, 25, 1), estimate(samples)]
"""
).when_slow(ONE_AT_A_TIME)
splitting_and_insuring = script(
    SIX_DECKS
    + """\
    from simulation import estimate, rounds, simulate
    def keen(seen, legal):  # It insures and splits whenever it may.
        return [move for move in ["insure", "split", "stand"] if move in legal][0]
    played = rounds(Rules(), Shoe(6, Random(1)), keen, lambda count: 100)
    samples = [next(played).net / 100 for _ in range(100)]
    [simulate(Rules(), keen, 100, 1), estimate(samples)]
"""
).when_slow(ONE_AT_A_TIME)
always_surrendering = script("""
    from player_options import Rules
    from simulation import simulate
    def quitter(seen, legal):
        return "surrender" if "surrender" in legal else "decline"
    found = simulate(Rules(), quitter, 100, 1)
    found.mean, found.error
""").when_slow(ONE_AT_A_TIME)
difference = script("""
    from simulation import Estimate, difference
    found = difference(Estimate(*$first), Estimate(*$second))
    found.mean, found.error
""")

PLAIN = ("hit", "stand")
FRESH = ("hit", "stand", "double", "surrender")


@rule(task=1, points=2)
def test_the_friend_plays_two_cards_as_in_kata_02():
    assert friends_move("5 6", "6", FRESH) == "hit"
    assert friends_move("10 2", "6", FRESH) == "stand"
    assert friends_move("10 2", "7", FRESH) == "hit"
    assert friends_move("A 6", "9", FRESH) == "stand"
    assert friends_move("A A", "6") == "split"
    assert friends_move("A A", "K", ("stand", "split")) == "split"
    assert friends_move.agrees_with(first_turns())


@rule(task=1)
def test_after_that_the_friend_copies_a_dealer_who_stands_on_soft_17():
    assert friends_move("10 2 4", "6", PLAIN) == "hit"
    assert friends_move("2 3 Q 2", "K", PLAIN) == "stand"
    assert friends_move("A 2 4", "9", PLAIN) == "stand"
    assert friends_move("A 2 3", "2", PLAIN) == "hit"
    assert friends_move("A 5 K", "2", PLAIN) == "hit"
    assert friends_move("A A 6", "9", PLAIN) == "stand"
    assert friends_move("A A", "6", PLAIN) == "hit"


@rule(task=1)
def test_the_friend_declines_every_question():
    assert friends_move("10 9", "A", ("insure", "decline")) == "decline"
    assert friends_move("10 6", "K", ("surrender", "decline")) == "decline"
    assert friends_move("2 3", "A", ("decline",)) == "decline"


@rule(task=2, points=2)
def test_a_chart_player_follows_the_chart_that_it_was_given():
    assert charts_move("10 2", "2", FRESH) == "hit"
    assert charts_move("10 2", "4", FRESH) == "stand"
    assert charts_move("A 7", "4", FRESH) == "double"
    assert charts_move("A 7", "4", PLAIN) == "stand"
    assert charts_move("2 3 K", "4", PLAIN) == "stand"
    assert charts_move("8 8", "K", ("hit", "stand", "split")) == "split"
    assert charts_move("10 6", "A", ("insure", "decline")) == "decline"
    assert charts_move("10 10", "6", PLAIN, {("hard", 20, 6): "H"}) == "hit"
    assert one_chart_player() == ("double", "hit")
    assert two_chart_players() == ("stand", "hit")


@rule(task=2)
def test_both_play_the_hand_whose_turn_it_is():
    assert both_play_the_second_hand(["8 K", "8 3", "9 K"], "9") == ("hit", "hit")
    assert both_play_the_second_hand(["8 3", "8 K", "8 2"], "9") == ("stand", "stand")
    assert both_play_the_second_hand(["8 2", "8 5"], "6") == ("stand", "stand")


@rule(task=2)
def test_low_cards_count_up_and_high_cards_count_down():
    worth = {1: "2 3 4 5 6", 0: "7 8 9", -1: "10 J Q K A"}
    assert count_of.agrees_with([((c,), (n, 1)) for n in worth for c in worth[n].split()])


@rule(task=2)
def test_the_count_adds_up_over_all_the_cards():
    assert count_of("") == (0, 0)
    assert count_of("5 6 4") == (3, 3)
    assert count_of("5 5 5 5H") == (4, 4)
    assert count_of("A K 7 2") == (-1, 4)
    assert count_of("AS KH QD JC 10S 9H") == (-5, 6)


@rule(task=3, points=2)
def test_each_finished_round_is_yielded_in_turn():
    assert nets("10 9 10 9", 1) == [10]
    assert nets("10 9 10 9   10 9 7 9   A 9 K 9   10 9 2 9 2 4", 4) == [10, -10, 15, 0]
    assert nets("A 6 A 10 9 8 K   10 A 9 K", 2) == [20, -10]
    assert nets("A 9 K 9", 1, {"blackjack_pays": (6, 5)}) == [12]


@rule(task=3)
def test_a_round_is_played_only_when_it_is_asked_for():
    assert cards_left() == (64, 60)


@rule(task=3, points=2)
def test_the_strategy_is_shown_a_view_and_the_legal_moves():
    from simulation import PLENTY

    calls = calls_of_the_strategy("10 9H 2 KH 4", ["hit", "stand"])
    assert len(calls) == 2, "A player who hits and then stands is asked for two moves."
    for (seen, legal), moves in zip(calls, [FRESH, PLAIN], strict=True):
        assert repr(seen.dealer) == "(9H,)", "A strategy sees only the dealer's up card."
        assert len(seen.shoe) == 0, "A strategy must not see the cards in the shoe."
        assert legal == moves, "A strategy is given the moves that are legal at that moment."

    calls = calls_of_the_strategy("10 5 9 K 4", ["stand"])
    assert len(calls) == 1, "A player who stands at once is asked for one move."

    calls = calls_of_the_strategy("A 9 K 9", [])
    assert len(calls) == 0, "A player with a blackjack is asked for no move."

    for bet, moves, why in [
        (PLENTY // 1000, FRESH, "The player has `PLENTY` of chips, and can double a large bet."),
        (PLENTY, ("hit", "stand", "surrender"), "After a bet of `PLENTY`, no chips are left."),
    ]:
        seen, legal = calls_of_the_strategy("10 5 9 K 4", ["stand"], bet)[0]
        assert legal == moves, why


@rule(task=3)
def test_each_round_has_one_bet_of_its_own():
    assert bets_in_turn("10 9 10 9   A 9 K 9   10 9 10 9") == [10, 20, 30]
    assert bets_in_turn("10 9 10 9", 0) == [10, 20, 30]


@rule(task=3, points=2)
def test_a_bet_is_sized_on_the_cards_of_earlier_rounds():
    assert bets_by_the_count("5 4 6 10 9 3", 1) == [100]
    assert bets_by_the_count("10 4 7 6 6 5   8 8 9 9", 2) == [100, 103]
    assert bets_by_the_count("10 4 7 6 6 5   K Q J 10   A 9 K 9   8 8 9 9", 4) == [100, 103, 99, 97]
    assert bets_by_the_count("A 6 A 10 5 9 K   8 8 9 9", 2) == [100, 98]
    assert bets_at_two_tables() == [100, 100, 103, 96]


@rule(task=3, points=2)
def test_the_count_starts_again_with_each_shuffle():
    assert bets_by_the_count("10 4 7 6 6 5", 2, 0) == [100, 100]
    assert bets_from_a_short_shoe("K Q J 10   K Q J 10   7 7 7 7 7 7 7", 2) == [100, 100]
    assert bets_from_a_short_shoe("K Q J 10   K Q J 10   7 7 7 7 7 7 7 7", 3) == [100, 96, 100]
    assert wrong_bets_over_many_shoes() == Such("0", lambda count: count == 0)


@rule(task=3)
def test_a_round_that_runs_out_of_cards_is_left_out():
    assert bets_from_a_short_shoe("K Q J 10   2 2 2 2 2 2 2 2 2 2 2 2", 2) == [100, 100]


@rule(task=4, points=2)
def test_an_estimate_is_the_mean_and_its_standard_error():
    assert estimate([1, -1, 1, 1]) == (About(0.5), About(0.5))
    assert estimate([0, 10]) == (About(5), About(5))
    assert estimate([-1.5, -1.5, -1.5]) == (About(-1.5), About(0))
    assert estimate([2, 2]) == (About(2), About(0))
    assert estimate.agrees_with(seeded_samples())


@rule(task=4)
def test_equal_samples_have_no_error_even_if_floats_blur_them():
    assert estimate([2.7] * 3) == (About(2.7), About(0))


@rule(task=4)
def test_the_samples_may_come_from_a_generator():
    assert estimate_of_a_generator([1, -1, 1, 1]) == (About(0.5), About(0.5), True)


@rule(task=4)
def test_an_estimate_cannot_be_changed_afterwards():
    assert changing_an_estimate() == Raises(AttributeError)


@rule(task=4)
def test_an_estimate_needs_two_samples():
    assert estimate([1]) == Raises(ValueError)
    assert estimate([]) == Raises(ValueError)
    assert estimate_of_a_generator([1]) == Raises(ValueError)


@rule(task=5)
def test_a_simulation_is_played_under_the_rules_that_it_was_given():
    assert surrender_is_offered() == False


@rule(task=5)
def test_a_simulation_always_bets_100():
    assert bets_simulated() == {100}


@rule(task=5)
def test_the_seed_decides_the_cards():
    assert same_cards.agrees_with([((0, 0), True), ((1, 2), False)])


@rule(task=5)
def test_always_surrendering_loses_a_little_under_half_of_each_chip():
    # A mean of 0 would take 25 blackjacks in 100 rounds, where about 5 are usual.
    mean = Such("a mean from -0.75 to 0", lambda mean: -0.75 < mean < 0, size)
    error = Such("an error under 0.13", lambda error: 0 <= error < 0.13, size)
    assert always_surrendering() == (mean, error)


@rule(task=5, points=2)
def test_a_simulation_is_the_estimate_of_that_many_rounds_from_six_decks():
    assert simulated_and_played({}, 10, 1) == THE_SAME_TWICE
    assert simulated_and_played({"rake_percent": 7}, 25, 2) == THE_SAME_TWICE
    assert always_doubling() == THE_SAME_TWICE


@rule(task=5)
def test_split_hands_and_insurance_count_towards_a_simulation():
    # However it shuffles, only about one shoe in 2,000 offers no insurance in 100 rounds.
    assert splitting_and_insuring() == THE_SAME_TWICE


@rule(task=5)
def test_a_difference_is_less_certain_than_either_estimate():
    assert difference((1.0, 3.0), (-9.0, 4.0)) == (About(10), About(5))
    assert difference((-0.5, 0.05), (0.25, 0.12)) == (About(-0.75), About(0.13))
    assert difference((2.0, 0.0), (2.0, 0.0)) == (About(0), About(0))


# What the rules above compare with.

# The friend's move on each total of two cards, against a 2, 6, 7, king and ace.
FIRST_TURNS = {range(4, 12): "HHHHH", range(12, 17): "SSHHH", range(17, 21): "SSSSS"}


def calls_of_the_strategy(stacked, moves, bet=10):
    """Play one round with these moves. Return the two arguments of each call of the strategy."""
    from cards import read_cards
    from player_options import Rules
    from shoe import Shoe
    from simulation import rounds

    calls = []

    def strategy(seen, legal):
        calls.append((seen, legal))
        return moves.pop(0) if moves else "stand"

    shoe = Shoe(1, Random(1))
    shoe.stack(read_cards(stacked))
    next(rounds(Rules(), shoe, strategy, lambda count: bet))
    return calls


def size(number):
    return "far too large" if abs(number) > 1 else "wrong"


def are_the_same(estimates):
    found, wanted = estimates
    return abs(found.mean - wanted.mean) < 1e-9 and abs(found.error - wanted.error) < 1e-9


THE_SAME_TWICE = Such("the same estimate twice", are_the_same)


@cache
def first_turns():
    table = []
    for first, second in combinations_with_replacement(parse_hand("2 3 4 5 6 7 8 9 Q A"), 2):
        legal = ("hit", "stand", "double", "split") if first == second else FRESH
        for totals, letters in FIRST_TURNS.items():
            if first.value + second.value in totals:
                for up, letter in zip("267KA", letters, strict=True):
                    move = "hit" if letter == "H" else "stand"
                    table.append(((f"{first} {second}", up, legal), move))
    return table


@cache
def seeded_samples():
    luck, table = chance(17), []
    for count in [2, 3, 3, 5, 8, 13, 40]:
        samples = luck.choices([-2, -1, -0.5, 0, 1, 1.5, 2], k=count)
        error = statistics.stdev(samples) / count**0.5
        table.append(((samples,), (About(statistics.fmean(samples)), About(error))))
    return table
