"""The rules of kata 16. Most of them hand your code a pretend valuer, whose answers are known."""

from functools import cache
from itertools import product

from katas.suite import About, Raises, rule, script
from reference_engine import Rules
from reference_engine.advice import Situation
from reference_engine.advice.infinite import InfiniteDeck

best_move = script("""
    from cash_out import best_move
    best_move($values)
""")
expected_return = script("""
    from cash_out import expected_return
    expected_return($values)
""")
values_afterwards = script("""
    from cash_out import best_move, expected_return
    values = $values
    best_move(values), expected_return(values)
    list(values.items())
""")
takes_offer = script("""
    from cash_out import takes_offer
    takes_offer($values, $bet, $offer)
""")
values_after_an_offer = script("""
    from cash_out import takes_offer
    values = $values
    takes_offer(values, 100, 60)
    values
""")

exact_values = script("""
    from player_options import Rules
    from cash_out import exact_valuer
    valuer = exact_valuer(Rules(**$rules))
    valuer($cards, $up, $legal)
""")
two_exact_valuers = script("""
    from player_options import Rules
    from cash_out import exact_valuer
    s17, h17 = exact_valuer(Rules()), exact_valuer(Rules(hits_soft_17=True))
    [valuer(["ten", "seven"], "six", ("stand",)) for valuer in (s17, h17)]
""")
one_exact_valuer = script("""
    from player_options import Rules
    from cash_out import exact_valuer
    valuer = exact_valuer(Rules())
    [valuer(*$first), valuer(*$second)]
""")
charts_values = script(
    """
    from strategy_chart import BASIC_STRATEGY, load_chart
    from cash_out import by_the_chart
    values = {"hit": 0.1, "stand": 0.2, "double": 0.3, "split": 0.0}
    chart = load_chart(BASIC_STRATEGY) | $cells
    valuer = by_the_chart(chart, lambda cards, up, legal: values)
    valuer($cards, $up, $legal), len(values)
""",
    cells={},
)
one_chart_valuer = script("""
    from strategy_chart import BASIC_STRATEGY, load_chart
    from cash_out import by_the_chart
    pretend = lambda cards, up, legal: {move: 0.1 for move in legal}
    valuer = by_the_chart(load_chart(BASIC_STRATEGY), pretend)
    [valuer(*$first), valuer(*$second)]
""")
two_chart_valuers = script("""
    from strategy_chart import BASIC_STRATEGY, load_chart
    from cash_out import by_the_chart
    chart = load_chart(BASIC_STRATEGY)
    usual = by_the_chart(chart, lambda *asked: {"hit": 0.1, "stand": 0.2})
    chart = chart | {("hard", 20, 6): "H"}
    bold = by_the_chart(chart, lambda *asked: {"hit": 0.3, "stand": 0.4})
    [valuer(["ten", "ten"], "six", ("hit", "stand")) for valuer in (usual, bold)]
""")
chart_asks = script("""
    from strategy_chart import BASIC_STRATEGY, load_chart
    from cash_out import by_the_chart
    def pretend(cards, up, legal):
        asked.append((cards, up, legal))
        return {"hit": 0.1, "stand": 0.2}
    asked = []  # `pretend` is a valuer that adds its arguments to this list.
    valuer = by_the_chart(load_chart(BASIC_STRATEGY), pretend)
    valuer($cards, $up, ("hit", "stand"))
    asked[-1:]
""")

advice = script(
    """
    from cards import read_cards
    from round_engine import Round, lay_out
    from cash_out import advise
    state = lay_out([100, 10], read_cards("10 9 K 6 2 7"))
    state = Round(state.hands, state.dealer, state.shoe, state.shown, **$changes)
    values = $values
    advice = advise(lambda cards, up, legal: values, state, tuple(values), $offer)
    advice.move, advice.expected_return, advice.recommendation
""",
    changes={},
)
advice_asks = script(
    """
    from cards import read_cards
    from round_engine import Hand, Round
    from cash_out import advise
    def pretend(cards, up, legal):
        asked.append((cards, up, legal))
        return {"stand": 0.2}
    asked = []  # `pretend` is a valuer that adds its arguments to this list.
    hands = tuple(Hand(0, 10, tuple(read_cards(text))) for text in $hands)
    state = Round(hands, tuple(read_cards($dealer)), (), (), $turn)
    advise(pretend, state, $legal, 5)
    asked[-1:]
""",
    legal=("hit", "stand"),
)
advice_after_a_split = script("""
    from cards import read_cards
    from round_engine import Hand, Round
    from cash_out import advise
    cards = tuple(read_cards("8 K"))
    hands = (Hand(0, 100, cards), Hand(0, 100, cards), Hand(1, 10, cards))
    state = Round(hands, tuple(read_cards("9")), (), (), turn=$turn)
    advice = advise(lambda *asked: {"stand": -0.5}, state, ("stand",), $offer)
    advice.recommendation
""")
exact_advice = script("""
    from cards import read_cards
    from player_options import Rules
    from round_engine import lay_out
    from cash_out import Advice, advise, exact_valuer
    state = lay_out([100], read_cards($shoe))
    advice = advise(exact_valuer(Rules()), state, $legal, $offer)
    isinstance(advice, Advice), advice.move, advice.recommendation
""")
changing_advice = script("""
    from cards import read_cards
    from round_engine import lay_out
    from cash_out import advise
    state = lay_out([100], read_cards("10 K 6 7"))
    advice = advise(lambda cards, up, legal: {"stand": -0.5}, state, ("stand",), 5)
    advice.move = "hit"
    advice.move
""")

PLAIN = ("hit", "stand")
EVERY_MOVE = ("hit", "stand", "double", "split")


@rule(task=1, points=2)
def test_the_best_move_has_the_highest_value():
    assert best_move({"stand": 0.5}) == "stand"
    assert best_move({"hit": 0.3, "stand": 0.1}) == "hit"
    assert best_move({"hit": 0.1, "stand": 0.2, "double": 0.4}) == "double"
    assert best_move({"hit": -0.54, "stand": -0.58, "surrender": -0.5}) == "surrender"
    assert best_move({"hit": 0.0, "stand": -0.1}) == "hit"
    assert best_move({"double": -2.0}) == "double"
    assert best_move({"hit": 0.1, "stand": 0.1000000001}) == "stand"


@rule(task=1)
def test_of_equal_moves_the_first_is_best():
    assert best_move({"hit": 0.2, "stand": 0.2}) == "hit"
    assert best_move({"stand": 0.2, "hit": 0.2}) == "stand"
    assert best_move({"hit": 0.1, "stand": 0.2, "double": 0.2, "split": 0.2}) == "stand"


@rule(task=1, points=2)
def test_the_expected_return_includes_the_stake():
    assert expected_return({"stand": 0.25}) == About(1.25)
    assert expected_return({"hit": -0.54, "surrender": -0.5, "stand": -0.58}) == About(0.5)
    assert expected_return({"hit": 0.1, "double": 0.1234567}) == About(1.1234567)
    assert expected_return({"double": -1.5}) == About(-0.5)
    assert values_afterwards({"hit": 0.1, "stand": 0.2}) == [("hit", 0.1), ("stand", 0.2)]


@rule(task=2, points=2)
def test_an_offer_is_taken_only_if_it_beats_playing_on():
    assert takes_offer.agrees_with(
        [
            (({"stand": -0.5}, 100, 51), True),
            (({"stand": -0.5}, 100, 49), False),
            (({"stand": -0.5}, 10, 6), True),
            (({"stand": -0.5}, 1000, 60), False),
            (({"stand": -0.5}, 1, 1), True),
            (({"stand": -0.5}, 1, 0), False),
            (({"double": -1.5}, 10, 0), True),
            (({"stand": 0.5}, 100, 120), False),
            (({"stand": -0.184}, 100, 82), True),
            (({"hit": -0.2, "stand": -0.6}, 100, 60), False),
            (({"hit": -0.6, "stand": -0.2}, 100, 60), False),
        ]
    )
    assert values_after_an_offer({"hit": 0.1, "stand": 0.2}) == {"hit": 0.1, "stand": 0.2}


@rule(task=2)
def test_a_tie_plays_on_even_if_floats_blur_it():
    ties = [(({"stand": (offer - 100) / 100}, 100, offer), False) for offer in range(50, 201)]
    assert takes_offer.agrees_with(ties)


@rule(task=2)
def test_the_offer_must_be_ahead_by_more_than_rounding_for_each_chip():
    assert takes_offer.agrees_with(
        [
            (({"stand": -0.5000000009}, 100, 50), False),
            (({"stand": -0.5000000011}, 100, 50), True),
            (({"stand": -0.5000000009}, 2, 1), False),
            (({"stand": -1.0}, 1_000_000_000, 1), False),
        ]
    )


@rule(task=2)
def test_an_impossible_bet_or_offer_is_refused():
    assert takes_offer({"stand": -0.5}, 0, 5) == Raises(ValueError)
    assert takes_offer({"stand": -0.5}, -10, 5) == Raises(ValueError)
    assert takes_offer({"stand": -0.5}, 10, -1) == Raises(ValueError)


@rule(task=3, points=2)
def test_an_exact_valuer_gives_the_values_of_kata_15_under_its_own_rules():
    assert exact_values({}, ["ten", "six"], "ten", ("surrender",)) == {"surrender": About(-0.5)}
    s17, h17 = values("10 7", "6", ("stand",)), values("10 7", "6", ("stand",), hits_soft_17=True)
    assert two_exact_valuers() == [s17, h17]
    for rules in [{}, {"double_after_split": False}]:
        expected = values("8 8", "6", EVERY_MOVE, **rules)
        assert exact_values(rules, ["eight", "eight"], "six", EVERY_MOVE) == expected


@rule(task=3, points=2)
def test_a_chart_valuer_keeps_only_the_move_of_its_chart():
    assert charts_values(["ten", "two"], "two", PLAIN) == ({"hit": 0.1}, 4)
    assert charts_values(["ten", "two"], "six", PLAIN) == ({"stand": 0.2}, 4)
    assert charts_values(["five", "five"], "six", EVERY_MOVE) == ({"double": 0.3}, 4)
    assert charts_values(["five", "five"], "six", PLAIN) == ({"hit": 0.1}, 4)
    assert charts_values(["nine", "nine"], "six", EVERY_MOVE) == ({"split": 0.0}, 4)
    cells = {("hard", 20, 6): "H"}
    assert charts_values(["ten", "ten"], "six", PLAIN, cells) == ({"hit": 0.1}, 4)


@rule(task=3)
def test_a_chart_valuer_passes_on_the_same_three_arguments():
    assert chart_asks(["ten", "two"], "six") == [(["ten", "two"], "six", PLAIN)]


@rule(task=3)
def test_a_valuer_answers_each_question_afresh():
    eighteen = (["ten", "eight"], "six", ("stand",))
    for cards, up, legal, expected in [
        (["ten", "eight"], "six", ("surrender",), {"surrender": About(-0.5)}),
        (["ten", "eight"], "ten", ("stand",), values("10 8", "10", ("stand",))),
        (["ten", "seven"], "six", ("stand",), values("10 7", "6", ("stand",))),
    ]:
        answers = [values("10 8", "6", ("stand",)), expected]
        assert one_exact_valuer(eighteen, (cards, up, legal)) == answers
    fives = (["five", "five"], "six", EVERY_MOVE)
    for second, move in [
        ((["five", "five"], "six", PLAIN), "hit"),
        ((["five", "five"], "ten", EVERY_MOVE), "hit"),
        ((["ten", "ten"], "six", EVERY_MOVE), "stand"),
    ]:
        assert one_chart_valuer(fives, second) == [{"double": 0.1}, {move: 0.1}]
    assert two_chart_valuers() == [{"stand": 0.2}, {"hit": 0.3}]


@rule(task=4, points=2)
def test_the_valuer_is_asked_about_the_hand_in_play_and_the_up_card():
    assert advice_asks(["10 6"], "K 7", 0) == [(["ten", "six"], "king", PLAIN)]
    assert advice_asks(["2 3 A"], "9", 0) == [(["two", "three", "ace"], "nine", PLAIN)]
    assert advice_asks(["8 K", "8 3", "8"], "9", 1) == [(["eight", "three"], "nine", PLAIN)]
    assert advice_asks(["A 5"], "9", 0, ("stand",)) == [(["ace", "five"], "nine", ("stand",))]


@rule(task=4, points=2)
def test_advice_weighs_the_offer_against_the_bet_on_that_hand():
    losing = {"hit": -0.75, "stand": -0.5}
    assert advice(losing, 51) == ("stand", About(0.5), "cash_out")
    assert advice(losing, 50) == ("stand", About(0.5), "continue")
    assert advice({"hit": 0.25, "stand": -0.5}, 0) == ("hit", About(1.25), "continue")
    assert advice({"stand": -0.5000000009}, 50) == ("stand", About(0.4999999991), "continue")
    assert advice(losing, 6, {"turn": 1}) == ("stand", About(0.5), "cash_out")
    assert advice(losing, 5, {"turn": 1}) == ("stand", About(0.5), "continue")
    assert advice(losing, 51, {"insurance": ((0, 50),)}) == ("stand", About(0.5), "cash_out")
    assert advice_after_a_split(2, 6) == "cash_out"
    assert advice_after_a_split(1, 50) == "continue"
    assert advice_after_a_split(1, 51) == "cash_out"


@rule(task=4)
def test_there_is_no_advice_without_a_hand_to_play_and_a_real_offer():
    assert advice({"stand": -0.5}, 50, {"turn": None}) == Raises(ValueError)
    for question in ["insurance", "early_surrender"]:
        assert advice({"stand": -0.5}, 50, {"questions": ((question, 0),)}) == Raises(ValueError)
    assert advice({"stand": -0.5}, -1) == Raises(ValueError)


@rule(task=4)
def test_the_parts_together_price_a_real_hand():
    assert exact_advice.agrees_with(real_hands())


@rule(task=4)
def test_advice_cannot_be_changed_afterwards():
    assert changing_advice() == Raises(AttributeError)


# The answers come from the reference engine.


@cache
def deck(**rules):
    return InfiniteDeck(Rules(max_hands=2, **rules))


@cache
def values(cards, up, legal, **rules):
    found = deck(**rules).values(Situation.of(cards, up=up))
    return {move: About(found[move]) for move in legal}


@cache
def real_hands():
    table, legal = [], ("hit", "stand", "double", "surrender")
    for (first, second), up in product([("10", "6"), ("A", "7"), ("6", "5")], ["6", "K"]):
        found = deck().values(Situation.of(f"{first} {second}", up=up))
        too_low = int(100 * found.expected_return)
        for offer, verdict in [(too_low, "continue"), (too_low + 1, "cash_out")]:
            expected = (True, found.best_move.value, verdict)
            table.append(((f"{first} {up} {second} 7", legal, offer), expected))
    return table
