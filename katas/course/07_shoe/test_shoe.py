"""The rules of kata 07. None expects a seed to give a particular order.

Fairness is judged by counting what comes out of many seeded shuffles. Each count is allowed so
much room that a fair shuffle, however it uses `rng`, has less than one chance in ten million of
failing any of them.
"""

from functools import cache
from itertools import permutations
from math import sqrt

from katas.suite import Raises, Such, rule, script
from katas.suite.cards import cards
from katas.suite.expectations import fits

ONE_PASS = (
    "This rule shuffles many times. One random choice for each card is enough for a fair shuffle."
)

sorted_again = script("""
    from random import Random
    from shoe import shuffled
    sorted(shuffled($cards, Random(1)))
""")
shuffled_decks = script("""
    from random import Random
    from cards import new_deck
    from shoe import shuffled
    cards = shuffled(new_deck() * $decks, Random(1))
    different_cards = len(set(cards))
    isinstance(cards, list), len(cards), different_cards
""")
is_the_same_list = script("""
    from random import Random
    from shoe import shuffled
    cards = $cards
    shuffled(cards, Random(1)) is cards
""")
same_order = script("""
    from random import Random
    from cards import new_deck
    from shoe import shuffled
    first = shuffled(new_deck(), Random($seed))
    second = shuffled(new_deck(), Random($other_seed))
    first == second
""")
same_order_twice = script("""
    from random import Random
    from cards import new_deck
    from shoe import shuffled
    rng = Random(1)
    shuffled(new_deck(), rng) == shuffled(new_deck(), rng)
""")
orders_seen = script("""
    from random import Random
    from shoe import shuffled
    rng, cards = Random(1), $cards
    orders_seen = set()
    for _ in range(200):
        orders_seen.add(tuple(shuffled(list(cards), rng)))
    sorted(orders_seen)
""").when_slow(ONE_PASS)
different_orders = script("""
    from random import Random
    from shoe import shuffled
    rng = Random(1)
    different_orders = set()
    for _ in range(300):
        different_orders.add(tuple(shuffled(list(range(24)), rng)))
    len(different_orders)
""").when_slow(ONE_PASS)
# A deck has over 2**225 orders, so 128 bits of luck that two generators share cannot settle it.
RIGGED = """
    from random import Random
    def rigged(seed):
        rng = Random(seed)
        rng.setstate((3, (1, 2, 3, 4, *rng.getstate()[1][4:-1], 0), None))
        return rng
    from shoe import {}
    # These two generators start with the same four numbers, and then differ.
    one_rng, other_rng = rigged(1), rigged(2)
"""
same_order_from_a_shared_start = script(
    RIGGED.format("shuffled")
    + """\
    first = shuffled(list(range(52)), one_rng)
    second = shuffled(list(range(52)), other_rng)
    first == second
"""
)
times_each_order_is_seen = script("""
    from collections import Counter
    from random import Random
    from shoe import shuffled
    rng, times_seen = Random(1), Counter()  # How often each order came up.
    for _ in range(6000):
        order = shuffled([1, 2, 3, 4], rng)
        times_seen[tuple(order)] += 1
    sorted(times_seen.values())
""").when_slow(ONE_PASS)

# An order lists the old place of each card. A verdict folds away all that is above the last import.
MOVES = """
    from random import Random
    def cards_not_moved(orders): return sum(n == o[n] for o in orders for n in range(len(o)))
    def cards_moved_down(orders): return sum(n > o[n] for o in orders for n in range(len(o)))
"""
PAIRS = """\
    def pairs_in_order(orders): return sum(a < b for o in orders for a, b in zip(o, o[1:]))
"""
PLACES = """\
    from cards import new_deck
    old_place = {card: n for n, card in enumerate(new_deck())}
"""
traces_in_a_list = script(
    MOVES
    + PAIRS
    + """\
    from shoe import shuffled
    rng = Random(1)
    orders = []
    for _ in range($times):
        orders.append(shuffled(list(range($size)), rng))
    cards_not_moved(orders), cards_moved_down(orders), pairs_in_order(orders)
"""
).when_slow(ONE_PASS)
pairs_still_in_order = script("""
    from random import Random
    def pairs_in_order(order): return sum(order.index(n) < order.index(n + 1) for n in range(51))
    from shoe import shuffled
    rng = Random(1)
    orders = [shuffled(list(range(52)), rng) for _ in range(100)]
    # How often 0 is still somewhere above 1, and 1 above 2, and so on.
    sum(pairs_in_order(order) for order in orders)
""").when_slow(ONE_PASS)

SHOE = """
    from random import Random
    from shoe import Shoe
"""
SHOE_AND_CARDS = """
    from random import Random
    from cards import read_cards
    from shoe import Shoe
"""
size = script(SHOE + "    len(Shoe($decks, Random(1)))")
cards_in_a_new_shoe = script(
    SHOE
    + """\
    cards = Shoe($decks, Random(1)).remaining()
    isinstance(cards, list), len(cards)
"""
)
copies_of = script(
    SHOE_AND_CARDS
    + """\
    [card] = read_cards($card)
    Shoe($decks, Random(1)).remaining().count(card)
"""
)
same_shoe = script(
    SHOE
    + """\
    first, second = Shoe(2, Random($seed)), Shoe(2, Random($other_seed))
    first.remaining() == second.remaining()
"""
)
same_shoe_twice = script(
    SHOE
    + """\
    rng = Random(1)
    Shoe(1, rng).remaining() == Shoe(1, rng).remaining()
"""
)
same_shoe_from_a_shared_start = script(
    RIGGED.format("Shoe")
    + """\
    first, second = Shoe(1, one_rng), Shoe(1, other_rng)
    first.remaining() == second.remaining()
"""
)
different_cards_on_top = script(
    SHOE
    + """\
    cards = Shoe(2, Random(1)).remaining()
    different_cards_in_the_top_half = len(set(cards[:52]))
    len(cards), different_cards_in_the_top_half
"""
)
traces_in_new_shoes = script(
    MOVES
    + PAIRS
    + PLACES
    + """\
    from shoe import Shoe
    rng = Random(1)
    shoes = [Shoe(1, rng) for _ in range(200)]
    orders = [[old_place[card] for card in shoe.remaining()] for shoe in shoes]
    cards_not_moved(orders), cards_moved_down(orders), pairs_in_order(orders)
"""
).when_slow(ONE_PASS)
size_after_clearing_the_list = script(
    SHOE
    + """\
    shoe = Shoe(1, Random(1))
    shoe.remaining().clear()
    len(shoe), len(shoe.remaining())
"""
)
two_shoes = script(
    SHOE
    + """\
    first = Shoe(1, Random(1))
    before = list(first.remaining())
    second = Shoe($decks, Random(2))
    len(first), len(second), first.remaining() == before
"""
)

first_draw = script(
    SHOE
    + """\
    shoe = Shoe(1, Random(1))
    top_card = shoe.remaining()[0]
    drawn = shoe.draw()
    len(shoe), drawn == top_card
"""
)
drawn_from_the_top = script(
    SHOE
    + """\
    shoe = Shoe($decks, Random(1))
    before = list(shoe.remaining())
    drawn = [shoe.draw() for _ in range($draws)]
    the_order_is_kept = drawn + shoe.remaining() == before
    len(shoe), the_order_is_kept
"""
)
draw_from_an_empty_shoe = script(
    SHOE
    + """\
    shoe = Shoe(1, Random(1))
    drawn = [shoe.draw() for _ in range(52)]
    shoe.draw()
"""
)
size_after_a_refused_draw = script("""
    from contextlib import suppress
    from random import Random
    from shoe import OutOfCardsError, Shoe
    shoe = Shoe(1, Random(1))
    with suppress(OutOfCardsError):
        drawn = [shoe.draw() for _ in range(53)]
    len(shoe)
""")
stacked = script(
    SHOE_AND_CARDS
    + """\
    shoe = Shoe(1, Random(1))
    shoe.stack(read_cards($cards))
    above_the_52 = shoe.remaining()[:-52]
    len(shoe), above_the_52
"""
)
rest_is_kept = script(
    SHOE_AND_CARDS
    + """\
    shoe = Shoe(1, Random(1))
    before = list(shoe.remaining())
    shoe.stack(read_cards($cards))
    shoe.remaining()[-52:] == before
"""
)
drawn_after_stacking = script(
    SHOE_AND_CARDS
    + """\
    shoe = Shoe(1, Random(1))
    drawn = [shoe.draw() for _ in range($draws)]
    shoe.stack(read_cards("2C 3C"))
    shoe.stack(read_cards("AS KH"))
    next_four = [shoe.draw() for _ in range(4)]
    next_four, len(shoe)
"""
)
list_after_stacking = script(
    SHOE_AND_CARDS
    + """\
    shoe = Shoe(1, Random(1))
    drawn = [shoe.draw() for _ in range($draws)]
    extra = read_cards("AS KH")
    shoe.stack(extra)
    shoe.draw()
    extra
"""
)

size_with_a_cut = script(SHOE + "    len(Shoe(1, Random(1), cut_percent=$cut_percent))")
needs_shuffle = script(
    SHOE
    + """\
    shoe = Shoe($decks, Random(1), $cut_percent)
    drawn = [shoe.draw() for _ in range($draws)]
    shoe.needs_shuffle()
"""
)
needs_shuffle_by_default = script(
    SHOE
    + """\
    shoe = Shoe(2, Random(1))
    drawn = [shoe.draw() for _ in range($draws)]
    shoe.needs_shuffle()
"""
)
needs_shuffle_after_stacking = script(
    SHOE_AND_CARDS
    + """\
    shoe = Shoe(1, Random(1), $cut_percent)
    shoe.stack(read_cards("AS KH"))
    drawn = [shoe.draw() for _ in range($draws)]
    shoe.needs_shuffle()
"""
)
stacked_at_the_cut_card = script(
    SHOE_AND_CARDS
    + """\
    shoe = Shoe(1, Random(1), 50)
    drawn = [shoe.draw() for _ in range(26)]
    before = shoe.needs_shuffle()
    shoe.stack(read_cards("AS"))
    before, shoe.needs_shuffle()
"""
)
past_the_cut_card = script(
    SHOE
    + """\
    shoe = Shoe(1, Random(1), 50)
    drawn = [shoe.draw() for _ in range(30)]
    shoe.needs_shuffle()
    shoe.draw()
    len(shoe)
"""
)
full_again = script(
    SHOE
    + """\
    shoe = Shoe($decks, Random(1))
    cards_at_first = sorted(shoe.remaining(), key=str)
    drawn = [shoe.draw() for _ in range($draws)]
    shoe.shuffle()
    len(shoe), sorted(shoe.remaining(), key=str) == cards_at_first
"""
)
full_again_after_stacking = script(
    SHOE_AND_CARDS
    + """\
    shoe = Shoe(1, Random(1))
    cards_at_first = sorted(shoe.remaining(), key=str)
    shoe.stack(read_cards("AS AS"))
    drawn = [shoe.draw() for _ in range($draws)]
    shoe.shuffle()
    len(shoe), sorted(shoe.remaining(), key=str) == cards_at_first
"""
)
swapped_then_shuffled = script(
    SHOE
    + """\
    shoe = Shoe(1, Random(1))
    shoe.draw()
    shoe.stack([shoe.remaining()[0]])
    shoe.shuffle()
    different_cards = len(set(shoe.remaining()))
    len(shoe), different_cards
"""
)
beside_another_shoe = script(
    SHOE
    + """\
    first = Shoe(1, Random(1), 50)
    second = Shoe(2, Random(2), 0)
    first_needed_a_shuffle = first.needs_shuffle()
    first.shuffle()
    first_needed_a_shuffle, len(first), len(second)
"""
)
cut_card_after_shuffling = script(
    SHOE
    + """\
    shoe = Shoe(1, Random(1), 25)
    for _ in range(3):  # The cut card is 25% deep, after 13 cards.
        drawn = [shoe.draw() for _ in range(13)]
        shoe.shuffle()
    drawn = [shoe.draw() for _ in range($draws)]
    len(shoe), shoe.needs_shuffle()
"""
)
same_after_shuffling = script(
    SHOE
    + """\
    first, second = Shoe(2, Random($seed)), Shoe(2, Random($other_seed))
    first.shuffle()
    second.shuffle()
    first.remaining() == second.remaining()
"""
)
same_as_before_shuffling = script(
    SHOE
    + """\
    shoe = Shoe(1, Random(1))
    before = list(shoe.remaining())
    shoe.shuffle()
    shoe.remaining() == before
"""
)
on_top_after_shuffling = script(
    SHOE
    + """\
    shoe = Shoe(2, Random(1))
    shoe.shuffle()
    different_cards_in_the_top_half = len(set(shoe.remaining()[:52]))
    len(shoe), different_cards_in_the_top_half
"""
)
traces_after_shuffling = script(
    MOVES
    + PLACES
    + """\
    from shoe import Shoe
    shoe, orders = Shoe(1, Random(2)), []
    for _ in range(200):
        shoe.shuffle()
        orders.append([old_place[card] for card in shoe.remaining()])
    cards_not_moved(orders), cards_moved_down(orders)
"""
).when_slow(ONE_PASS)


@rule(task=1)
def test_a_shuffle_keeps_every_card_and_leaves_its_list_alone():
    assert sorted_again([1, 2, 3, 4, 5, 6, 7, 8]) == [1, 2, 3, 4, 5, 6, 7, 8]
    assert sorted_again([7, 7, 0, 7]) == [0, 7, 7, 7]
    assert sorted_again([5]) == [5]
    assert sorted_again([]) == []
    assert shuffled_decks(1) == (True, 52, 52)
    assert shuffled_decks(2) == (True, 104, 52)
    assert is_the_same_list([5]) == False
    assert is_the_same_list([]) == False


@rule(task=1)
def test_the_order_depends_on_the_seed_and_on_nothing_else():
    assert same_order(1, 1) == True
    assert same_order(1, 2) == False
    assert same_order_twice() == False


@rule(task=1)
def test_every_order_can_come_up():
    assert orders_seen([1, 2]) == [(1, 2), (2, 1)]
    assert orders_seen([1, 2, 3]) == list(permutations([1, 2, 3]))
    assert holds(orders_seen, ([1, 1, 2],), [(1, 1, 2), (1, 2, 1), (2, 1, 1)])
    assert same_order_from_a_shared_start() == False
    assert holds(different_orders, (), 300)


@rule(task=1, points=2)
def test_every_order_is_equally_likely():
    assert times_each_order_is_seen() == Such("24 counts, all close to 250", are_even)


@rule(task=1)
def test_a_long_list_keeps_no_trace_of_its_old_order():
    assert holds(traces_in_a_list, (100, 52), by_chance(52, 100, "stayed", "sank", "rising"))
    assert holds(traces_in_a_list, (10, 416), by_chance(416, 10, "stayed", "sank", "rising"))
    assert holds(pairs_still_in_order, (), chance_allows(52, 100, "rising"))


@rule(task=2)
def test_a_shoe_holds_that_many_full_decks():
    for decks in [1, 2, 6, 9]:
        assert size(decks) == 52 * decks
    assert cards_in_a_new_shoe(1) == (True, 52)
    assert cards_in_a_new_shoe(2) == (True, 104)
    deck = [rank + suit for suit in "SHDC" for rank in [*"A23456789JQK", "10"]]
    assert copies_of.agrees_with([((card, decks), decks) for decks in [1, 2] for card in deck])


@rule(task=2)
def test_a_shoe_needs_at_least_one_deck():
    assert size(0) == Raises(ValueError)
    assert size(-1) == Raises(ValueError)


@rule(task=2, points=2)
def test_the_decks_are_fairly_shuffled_together_by_the_seed():
    assert same_shoe(1, 1) == True
    assert same_shoe(1, 2) == False
    assert same_shoe_twice() == False
    assert same_shoe_from_a_shared_start() == False
    assert different_cards_on_top() == (104, WELL_MIXED)
    assert holds(traces_in_new_shoes, (), by_chance(52, 200, "stayed", "sank", "rising"))


@rule(task=2)
def test_a_shoe_shares_its_cards_with_nobody():
    assert size_after_clearing_the_list() == (52, 52)
    assert two_shoes(1) == (52, 52, True)
    assert two_shoes(2) == (52, 104, True)


@rule(task=3, points=2)
def test_drawing_takes_the_top_card_out():
    assert first_draw() == (51, True)
    assert drawn_from_the_top(1, 1) == (51, True)
    assert drawn_from_the_top(1, 5) == (47, True)
    assert drawn_from_the_top(1, 52) == (0, True)
    assert drawn_from_the_top(2, 100) == (4, True)


@rule(task=3)
def test_an_empty_shoe_gives_no_card():
    assert draw_from_an_empty_shoe() == Raises("OutOfCardsError")
    assert size_after_a_refused_draw() == 0


@rule(task=3)
def test_stacked_cards_go_on_top_in_their_own_order():
    for extra, count in [("AS", 53), ("AS KH 2", 55), ("8 8 8", 55), ("", 52)]:
        assert stacked(extra) == (count, these(extra))
        assert rest_is_kept(extra) == True
    assert drawn_after_stacking(3) == (these("AS KH 2C 3C"), 49)
    assert drawn_after_stacking(52) == (these("AS KH 2C 3C"), 0)
    assert list_after_stacking(0) == these("AS KH")
    assert list_after_stacking(52) == these("AS KH")


@rule(task=4)
def test_the_cut_card_goes_from_0_to_100_percent_deep():
    assert size_with_a_cut(-1) == Raises(ValueError)
    assert size_with_a_cut(101) == Raises(ValueError)
    assert size_with_a_cut(0) == 52
    assert size_with_a_cut(100) == 52


@rule(task=4, points=2)
def test_a_shuffle_is_needed_once_the_cut_card_is_reached():
    assert needs_shuffle(1, 50, 25) == False
    assert needs_shuffle(1, 50, 26) == True
    assert needs_shuffle(1, 50, 40) == True
    assert needs_shuffle_by_default(77) == False
    assert needs_shuffle_by_default(78) == True
    assert needs_shuffle.agrees_with(either_side_of_the_cut())
    assert needs_shuffle_after_stacking(50, 27) == False
    assert needs_shuffle_after_stacking(50, 28) == True
    assert needs_shuffle_after_stacking(0, 1) == False
    assert needs_shuffle_after_stacking(0, 2) == True
    assert stacked_at_the_cut_card() == (True, False)
    assert past_the_cut_card() == 21


@rule(task=4)
def test_shuffling_goes_back_to_exactly_the_full_decks():
    assert full_again(1, 10) == (52, True)
    assert full_again(2, 104) == (104, True)
    assert full_again_after_stacking(0) == (52, True)
    assert full_again_after_stacking(5) == (52, True)
    assert swapped_then_shuffled() == (52, 52)
    assert cut_card_after_shuffling(12) == (40, False)
    assert cut_card_after_shuffling(13) == (39, True)


@rule(task=4)
def test_each_shoe_keeps_its_own_settings():
    assert beside_another_shoe() == (False, 52, 104)


@rule(task=4)
def test_shuffling_gives_a_fair_new_order_from_the_same_rng():
    assert same_after_shuffling(1, 1) == True
    assert same_after_shuffling(1, 2) == False
    assert same_as_before_shuffling() == False
    assert on_top_after_shuffling() == (104, WELL_MIXED)
    assert holds(traces_after_shuffling, (), by_chance(52, 200, "stayed", "sank"))


# How far luck may go, and the table that the rules above sweep.

# The top half of two decks has about 39 different cards, and has all 52 if they were not mixed.
WELL_MIXED = Such("27 to 51", lambda count: 27 <= count <= 51, gist=lambda count: count)


def holds(subject, arguments, expected):
    """Try a case that a slightly unfair shuffle may pass or fail by luck.

    Two programs with the same mistake could differ on it. A table with `patience` is left out
    when programs are compared to name a mistake, and its first row is always tried.
    """
    return subject.agrees_with([(arguments, expected)], patience=0)


def are_even(counts):
    """Pearson's chi-squared test. By luck, the sum passes 90 about once in a billion tries."""
    return len(counts) == 24 and sum((count - 250) ** 2 / 250 for count in counts) <= 90


def chance_allows(size, times, trace):
    """Any amount of a trace that this many fair shuffles may leave, all told.

    A fair shuffle leaves one card in place on average, with a variance of 1. The cards that sink,
    and the pairs that rise, have a mean of (size - 1) / 2 and a variance of (size + 1) / 12.
    """
    if trace == "stayed":
        mean, room = times, 6 * sqrt(times) + 8  # Small counts have a longer tail.
    else:
        mean, room = times * (size - 1) / 2, 6 * sqrt(times * (size + 1) / 12)
    low, high = max(round(mean - room), 0), round(mean + room)
    return Such(f"{low} to {high}, as fair shuffles give", lambda count: low <= count <= high)


def by_chance(size, times, *traces):
    return tuple(chance_allows(size, times, trace) for trace in traces)


def these(text):
    """A list of these cards. Which cards come in their place depends on whose shuffle it is."""
    wanted = list(cards(text))
    return Such(str(wanted), lambda found: fits(found, wanted))


@cache
def either_side_of_the_cut():
    # The decks, the cut, and how many draws reach it. The last four can trip floats up.
    cuts = [(1, 25, 13), (1, 10, 6), (1, 30, 16), (1, 1, 1), (1, 2, 2), (1, 99, 52), (1, 100, 52)]
    cuts += [(2, 51, 54), (6, 80, 250), (5, 10, 26), (5, 55, 143), (15, 55, 429), (25, 29, 377)]
    table = [((1, 0, 0), True)]
    for decks, cut, draws in cuts:
        table += [((decks, cut, draws - 1), False), ((decks, cut, draws), True)]
    return table
