"""The rules of kata 11. A shoe is written top card first: each seat, up card, each seat, hole."""

from functools import cache

from katas.suite import Raises, rule, script
from katas.suite.cards import cards, events
from katas.suite.rounds import played_rounds
from reference_engine import Rules

FIELDS = ["dealer", "hands", "insurance", "questions", "results", "shoe", "shown", "turn"]
QUESTIONS = {"questions": (("insurance", 0), ("insurance", 1))}
INSURANCE = {"insurance": ((0, 5), (1, 2))}
MARKS = ["done", "from_split", "surrendered"]


def after_moves(imports, last_lines):
    """A script that deals from a stacked shoe and makes some moves, before these lines."""
    lines = [
        "from cards import read_cards",
        "from round_engine import apply, deal",
        *imports,
        "state, events = deal($bets, read_cards($shoe))",
        "for move in $moves:",
        "    state, events = apply(state, move)",
        *last_lines,
    ]
    return script("\n".join(lines), bets=[10])


VIEW = ["from replay import view"]
dealer_seen = after_moves(VIEW, ["view(state).dealer"])
shoe_seen = after_moves(VIEW, ["view(state).shoe"])
dealer_seen_with = script("""
    from cards import read_cards
    from round_engine import Round, deal
    from replay import view
    state, events = deal([10], read_cards("10 9 8 K"))
    dealer = tuple(read_cards($dealer))
    state = Round(state.hands, dealer, state.shoe, state.shown, turn=$turn)
    view(state).dealer
""")
rest_of_the_view = script("""
    from dataclasses import replace
    from cards import read_cards
    from round_engine import deal
    from replay import view
    state, events = deal([10, 5], read_cards($shoe))
    state = replace(state, **$fields)
    seen = view(state)
    put_back = replace(seen, dealer=state.dealer, shoe=state.shoe)
    put_back == state, len(seen.dealer), seen.shoe
""")

SAVE = ["from json import loads", "from replay import to_json"]
saved_keys = after_moves(SAVE, ["sorted(loads(to_json(state)))"])
saved = after_moves(SAVE, ["loads(to_json(state)).get($key)"])
saved_with = script("""
    from json import loads
    from cards import read_cards
    from round_engine import Round, deal
    from replay import to_json
    state, events = deal([10, 5], read_cards("10 8 A 6 8 7"))
    state = Round(state.hands, state.dealer, state.shoe, state.shown, **$fields)
    data = loads(to_json(state))
    data.get("questions"), data.get("insurance")
""")
saved_marks = script("""
    from json import loads
    from cards import read_cards
    from round_engine import Hand, deal
    from replay import to_json
    state, events = deal([10], read_cards("8 9 8 7"))
    state = state.with_hand(Hand(0, 10, state.hand.cards, **$marks))
    [hand] = loads(to_json(state))["hands"]
    hand.get("done"), hand.get("from_split"), hand.get("surrendered")
""")
TWO_EQUAL_HANDS = """
    from cards import read_cards
    from round_engine import Round, apply, deal
    from replay import {}
    state, events = deal([10], read_cards("10 9 8 K"))
    state, events = apply(state, "stand")
    hands, results = state.hands * 2, state.results * 2
    state = Round(hands, state.dealer, state.shoe, state.shown, None, results)
"""
seats_saved = script(
    "\n    from json import loads"
    + TWO_EQUAL_HANDS.format("to_json")
    + "    data = loads(to_json(state))\n"
    + '    [each["seat"] for each in data["hands"] + data["results"]]'
)
round_after_saving = script("""
    from cards import read_cards
    from round_engine import deal
    from replay import to_json
    state, events = deal([10], read_cards("10 9 8 K 5"))
    text = to_json(state)
    state.hands[0].cards, state.dealer, "version" in dir(state)
""")

LOAD = ["from replay import from_json, to_json"]
loaded = after_moves(LOAD, ["back = from_json(to_json(state))", "getattr(back, $field)"])
loaded_cards = after_moves(LOAD, ["from_json(to_json(state)).hands[0].cards"])
comes_back_equal = after_moves(LOAD, ["from_json(to_json(state)) == state"])
loaded_with = script("""
    from cards import read_cards
    from round_engine import Round, deal
    from replay import from_json, to_json
    state, events = deal([10, 5], read_cards("10 8 A 6 8 7"))
    state = Round(state.hands, state.dealer, state.shoe, state.shown, **$fields)
    back = from_json(to_json(state))
    back.questions, back.insurance
""")
loaded_marks = script("""
    from cards import read_cards
    from round_engine import Hand, deal
    from replay import from_json, to_json
    state, events = deal([10], read_cards("8 9 8 7"))
    state = state.with_hand(Hand(0, 10, state.hand.cards, **$marks))
    hand = from_json(to_json(state)).hand
    hand.done, hand.from_split, hand.surrendered
""")
seats_loaded = script(
    TWO_EQUAL_HANDS.format("from_json, to_json")
    + "    back = from_json(to_json(state))\n"
    + "    [each.seat for each in back.hands + back.results]"
)
loads_in_any_order = after_moves(
    ["from json import dumps, loads", *LOAD],
    ["text = dumps(loads(to_json(state)), indent=2, sort_keys=True)", "from_json(text) == state"],
)
from_text = script("""
    from replay import from_json
    from_json($text)
""")
DAMAGED = """
    from json import dumps, loads
    from cards import read_cards
    from round_engine import deal
    from replay import from_json, to_json
    state, events = deal([10], read_cards("10 9 8 K 5"))
    data = loads(to_json(state))
    {}
    from_json(dumps(data))
"""
with_changed = script(DAMAGED.format("data[$key] = $value"))
without = script(DAMAGED.format("del data[$key]"))
with_card_in_hand = script(DAMAGED.format('data["hands"][0]["cards"][1] = $text'))

# A seed's cards depend on whose shoe it is, so these never expect any card in particular.
kinds_replayed = script("""
    from round_engine import Round
    from replay import replay
    states = replay($seed, 1, [10], [])
    isinstance(states, list), len(states), isinstance(states[0], Round)
""")
table_replayed = script("""
    from replay import replay
    state = replay(1, $decks, $bets, [])[0]
    [hand.bet for hand in state.hands], len(state.shoe)
""")
same_twice = script("""
    from replay import replay
    seed = $seed
    replay(seed, 1, [10], []) == replay(seed, 1, [10], [])
""")
same_as_dealt = script("""
    from random import Random
    from round_engine import deal
    from shoe import Shoe
    from replay import replay
    seed, decks = $seed, $decks
    state, events = deal([10], Shoe(decks, Random(seed)).remaining())
    replay(seed, decks, [10], [])[0] == state
""")
LOW_HAND = """
    from random import Random
    from round_engine import apply, deal
    from shoe import Shoe
    from replay import replay
    for seed in range(500):  # Find a seed whose hand is safe to hit.
        state, events = deal([10], Shoe(1, Random(seed)).remaining())
        if state.turn == 0 and state.hand.total < 10:
            break
    assert replay(seed, 1, [10], [])[0] == state  # A hand of less than 10.
"""
cards_and_turns = script(
    LOW_HAND.replace("apply, ", "")
    + "    states = replay(seed, 1, [10], $moves)\n"
    + "    [(len(state.hands[0].cards), state.turn) for state in states]"
)
same_as_played = script(
    LOW_HAND + "    move = $move\n    replay(seed, 1, [10], [move])[-1] == apply(state, move)[0]"
)
states_when_over_at_the_deal = script("""
    from random import Random
    from round_engine import deal
    from shoe import Shoe
    from replay import replay
    for seed in range(500):  # Find a seed whose round ends at the deal.
        state, events = deal([10], Shoe(1, Random(seed)).remaining())
        if state.turn is None:
            break
    assert replay(seed, 1, [10], [])[0] == state  # A round that is over.
    len(replay(seed, 1, [10], $moves))
""")


@rule(task=1, points=2)
def test_a_player_sees_only_the_up_card_while_the_round_goes_on():
    assert dealer_seen("10 9 8 K", []) == cards("9")
    assert dealer_seen("2 9 3 K 4", ["hit"]) == cards("9")
    assert dealer_seen("10 10 5 8 7 K", ["stand"], [10, 5]) == cards("5")
    assert dealer_seen_with("9 2 5", 0) == cards("9")
    assert dealer_seen_with("9", 0) == cards("9")


@rule(task=1)
def test_a_player_sees_all_the_dealer_cards_at_the_end():
    assert dealer_seen("10 9 8 K", ["stand"]) == cards("9 K")
    assert dealer_seen("10 2 8 3 4 K 5", ["stand"]) == cards("2 3 4 K")
    assert dealer_seen("A 9 K 7", []) == cards("9 7")
    assert dealer_seen_with("9 K", None) == cards("9 K")


@rule(task=1)
def test_a_player_never_sees_the_shoe():
    assert shoe_seen("10 9 8 K 5 6", []) == ()
    assert shoe_seen("10 9 8 K 5 6", ["stand"]) == ()


@rule(task=1)
def test_a_view_changes_nothing_else():
    for fields in [{}, {"turn": 1}, QUESTIONS, INSURANCE]:
        assert rest_of_the_view("10 8 A 6 8 7 5", fields) == (True, 1, ())
    for fields in [{}, INSURANCE]:
        assert rest_of_the_view("10 8 A 6 8 K 5", fields) == (True, 2, ())
    assert rest_of_the_view("10 8 A 6 8 7 5", {"turn": None}) == (True, 2, ())


@rule(task=2)
def test_a_save_is_a_json_object_with_a_version_and_every_field():
    assert saved_keys("10 9 8 K", []) == [*FIELDS, "version"]
    assert saved_keys("10 9 8 K", ["stand"]) == [*FIELDS, "version"]
    assert saved("10 9 8 K", [], "version") == 1
    assert saved("10 9 8 K", [], "turn") == 0
    assert saved.agrees_with([(("10 9 8 K", ["stand"], "turn"), None)])
    assert saved("10 10 5 8 7 K", ["stand"], "turn", [10, 5]) == 1


@rule(task=2)
def test_every_card_is_saved_as_its_text():
    assert saved("10 9 8 K", [], "dealer") == ["9", "K"]
    assert saved("10 9s 8 Kd", [], "dealer") == ["9S", "KD"]
    assert saved("10 9 8 K 10h A 2c", [], "shoe") == ["10H", "A", "2C"]
    assert saved("10 9 8 K", [], "shoe") == []


@rule(task=2, points=2)
def test_hands_and_events_are_saved_as_objects():
    hand = {"seat": 0, "bet": 10, "cards": ["10H", "8"]} | dict.fromkeys(MARKS, False)
    assert saved("10h 9 8 K", [], "hands") == [hand]
    shown = [{"seat": 0, "card": "10H"}, {"seat": None, "card": "9"}, {"seat": 0, "card": "8"}]
    assert saved("10h 9 8 K", [], "shown") == shown
    assert saved("10 9 8 K", [], "results") == []
    result = {"seat": 0, "outcome": "blackjack", "stake": 10, "paid": 25}
    assert saved("A 9 K 7", [], "results") == [result]
    assert saved.agrees_with(saved_results())


@rule(task=2)
def test_the_fields_for_kata_12_are_saved_too():
    assert saved_with(QUESTIONS) == ([["insurance", 0], ["insurance", 1]], [])
    assert saved_with(INSURANCE) == ([], [[0, 5], [1, 2]])
    for mark in MARKS:
        assert saved_marks({mark: True}) == tuple(each == mark for each in MARKS)
    assert seats_saved() == [0, 0, 0, 0]


@rule(task=2)
def test_saving_leaves_the_round_as_it_was():
    assert round_after_saving() == (cards("10 8"), cards("9 K"), False)


@rule(task=3)
def test_loaded_cards_are_cards_in_tuples():
    assert loaded("10 9s 8 K", [], "dealer") == cards("9S K")
    assert loaded("10 9 8 K 10h A", [], "shoe") == cards("10H A")
    assert loaded("10 9 8 K", [], "shoe") == ()
    assert loaded_cards("10h 9 8 K", []) == cards("10H 8")


@rule(task=3, points=2)
def test_a_loaded_round_equals_the_one_that_was_saved():
    assert loaded("2 3 4 5", [], "shown") == events("2 3 4")
    assert loaded("A 9 K 7", [], "results") == events("blackjack")
    assert loaded("10 9 8 K", [], "turn") == 0
    assert loaded.agrees_with([(("10 9 8 K", ["stand"], "turn"), None)])
    assert comes_back_equal("10 9 8 K", []) == True
    assert comes_back_equal.agrees_with(rounds_part_way())
    assert loads_in_any_order("10 9 8 K 5", ["stand"]) == True


@rule(task=3)
def test_the_fields_for_kata_12_are_loaded_too():
    assert loaded_with(QUESTIONS) == (QUESTIONS["questions"], ())
    assert loaded_with(INSURANCE) == ((), INSURANCE["insurance"])
    for mark in MARKS:
        assert loaded_marks({mark: True}) == tuple(each == mark for each in MARKS)
    assert seats_loaded() == [0, 0, 0, 0]


@rule(task=3)
def test_only_a_json_object_of_version_1_is_loaded():
    for text in ["", "hello", '{"version": 1', "[]", "1", "null", '"version"', '["version"]']:
        assert from_text(text) == Raises(ValueError)
    for version in [2, 0, "1", None]:
        assert with_changed("version", version) == Raises(ValueError)


@rule(task=3)
def test_a_damaged_save_is_refused():
    for key in [*FIELDS, "version"]:
        assert without(key) == Raises(ValueError)
    assert with_changed("dealer", ["9", "joker"]) == Raises(ValueError)
    assert with_changed("shoe", ["1"]) == Raises(ValueError)
    assert with_changed("shown", [{"seat": 0, "card": "11H"}]) == Raises(ValueError)
    assert with_card_in_hand("joker") == Raises(ValueError)
    assert with_card_in_hand("") == Raises(ValueError)
    assert with_card_in_hand("8 8") == Raises(ValueError)


@rule(task=4)
def test_a_replay_starts_with_the_state_after_the_deal():
    assert kinds_replayed(1) == (True, 1, True)
    assert table_replayed(1, [10]) == ([10], 48)
    assert table_replayed(2, [25, 5]) == ([25, 5], 98)
    assert table_replayed(6, [1]) == ([1], 308)


@rule(task=4, points=2)
def test_the_seed_decides_every_card():
    assert same_twice(1) == True
    assert same_twice(0) == True
    for seed, decks in [(1, 1), (2, 1), (0, 1), (12345, 2)]:
        assert same_as_dealt(seed, decks) == True


@rule(task=4, points=2)
def test_a_replay_has_one_more_state_for_each_move():
    assert cards_and_turns(["stand"]) == [(2, 0), (2, None)]
    assert cards_and_turns(["hit"]) == [(2, 0), (3, 0)]
    assert cards_and_turns(["hit", "stand"]) == [(2, 0), (3, 0), (3, None)]
    assert same_as_played("hit") == True
    assert same_as_played("double") == True


@rule(task=4)
def test_an_illegal_or_left_over_move_is_refused():
    assert cards_and_turns(["split"]) == Raises("IllegalMoveError")
    assert cards_and_turns(["hit", "double"]) == Raises("IllegalMoveError")
    assert cards_and_turns(["stand", "hit"]) == Raises("IllegalMoveError")
    assert states_when_over_at_the_deal(["stand"]) == Raises("IllegalMoveError")


# The tables that the rules above sweep. The reference engine plays the rounds.


@cache
def rounds():
    rules = Rules(max_hands=1, surrender="none", insurance=False)
    pack = "AS A 2C 3 4D 5H 6 7S 8 9C 10H J QD KS"
    return played_rounds(rules, 20, seats=(1, 2), bets=(1, 10, 25), pack=pack)


@cache
def saved_results():
    table = []
    for shoe, bets, moves, states in rounds()[::2]:
        results = [
            {"seat": r.seat, "outcome": r.outcome.value, "stake": r.hand.bet, "paid": r.payout}
            for r in states[-1].results
        ]
        table.append(((shoe, moves, "results", bets), results))
    return table


@cache
def rounds_part_way():
    return [
        ((shoe, moves[:made], bets), True)
        for shoe, bets, moves, _ in rounds()
        for made in sorted({len(moves) // 2, len(moves)})
    ]
