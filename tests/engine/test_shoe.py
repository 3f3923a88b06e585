import hashlib
from collections import Counter
from itertools import permutations
from random import Random

import pytest

from reference_engine import Rules, Shoe, apply, deal, deal_cards, replay
from reference_engine.cards import DECK
from reference_engine.errors import CardError, OutOfCardsError, ShoeError
from reference_engine.events import DiscardsReshuffled, Shuffled
from reference_engine.shoe import _fisher_yates
from tests.engine.playing import play, play_like_the_dealer, text


@pytest.mark.parametrize("decks", range(1, 9))
def test_a_shoe_holds_each_card_once_for_each_deck(decks):
    assert Counter(Shoe.shuffled(decks, seed=1).cards) == dict.fromkeys(DECK, decks)


@pytest.mark.parametrize("decks", [0, 9, -1, 1.5, True, "6"])
def test_a_shoe_holds_one_to_eight_decks(decks):
    with pytest.raises(ShoeError, match="1 to 8"):
        Shoe.shuffled(decks, seed=1)


@pytest.mark.parametrize("seed", [None, "seven", 1.5, 10**100])
def test_a_seed_is_a_whole_number(seed):
    with pytest.raises(ShoeError, match="seed"):
        Shoe.shuffled(6, seed)


def test_a_seed_gives_the_same_order_on_every_python():
    """Saves name a seed in place of their cards, so these orders may never change."""
    assert text(Shoe.shuffled(1, seed=7).cards[:8]) == "5S QC 6H 2H 4D 10C 10H QD"
    assert text(Shoe.shuffled(None, seed=7).cards[:8]) == "JD 7D 7S 9C 9S 7H 7D 10H"
    assert text(Shoe.shuffled(1, seed=7).after(50).upcoming(6)) == "6D JD KS 9S 7C 4H"
    later = text(Shoe.shuffled(8, seed=-3).reshuffled().cards)
    assert hashlib.sha256(later.encode()).hexdigest()[:16] == "5c90dc198d3e3adb"


def test_other_seeds_and_later_shuffles_give_other_orders():
    shoes = [Shoe.shuffled(1, seed) for seed in (-1, 0, 1, 2)]
    assert len({shoe.cards for shoe in shoes + [shoe.reshuffled() for shoe in shoes]}) == 8


def test_every_order_is_equally_likely():
    random = Random(1)
    seen = Counter(_fisher_yates("abc", random) for _ in range(30_000))
    # Swapping with any card, the classic mistake, would put these at 4,444 and 5,556.
    assert all(4750 < seen[order] < 5250 for order in permutations("abc"))


def test_drawing_moves_the_count_and_leaves_the_old_shoe_alone():
    shoe = Shoe.shuffled(2, seed=1)
    cards, rest = shoe.draw(26)
    assert cards == shoe.cards[:26]
    assert (rest.cards_left, rest.penetration) == (78, 0.25)
    assert (shoe.cards_left, shoe.penetration) == (104, 0)


def test_a_move_does_not_copy_the_shoe():
    shoe = Shoe.stacked("2 9 3 7 4 5")
    state, _ = deal(Rules(), [10], shoe)
    state, _ = apply(state, "hit")
    assert state.shoe.cards is shoe.cards


@pytest.mark.parametrize(("dealt", "shuffled"), [(233, False), (234, True)])
def test_the_shoe_is_shuffled_once_the_cut_card_at_75_percent_is_out(dealt, shuffled):
    _, shoe = Shoe.shuffled(6, seed=1).draw(dealt)
    state, events = deal(Rules(), [10], shoe)
    assert (Shuffled() in events) == shuffled
    assert state.opening_shoe.cards_left == (312 if shuffled else 79)


def test_a_stacked_shoe_is_never_shuffled():
    first = play("10 9 10 8 A 5 K 5", "stand", fresh_shoe=True)
    second, events = deal(first.rules, [10], first.shoe)
    assert text(second.hands[0].cards) == "A K"
    assert Shuffled() not in events
    with pytest.raises(ShoeError):
        first.shoe.reshuffled()


def test_a_shoe_that_runs_out_goes_on_with_the_reshuffled_discards():
    rules = Rules(decks=1, cut_card="100%")
    discards, shoe = Shoe.shuffled(1, seed=3).draw(49)
    state = play_like_the_dealer(rules, shoe, bets=[10] * 7)
    on_table = [*state.dealer, *(card for hand in state.hands for card in hand.cards)]
    assert len(set(on_table)) == len(on_table) > 16
    assert set(on_table) >= set(shoe.cards[49:])
    assert state.opening_shoe.upcoming(10)[3:] != discards[:7]
    assert replay(rules, state.bets, shoe, state.moves)[1].count(DiscardsReshuffled()) == 1
    assert deal(rules, [10], state.shoe)[0].opening_shoe.cards_left == 52


def test_cards_on_the_table_are_never_reshuffled():
    _, shoe = Shoe.shuffled(1, seed=3).draw(10)
    assert set(shoe.upcoming(52)) == set(DECK)
    with pytest.raises(OutOfCardsError):
        shoe.upcoming(53)


@pytest.mark.parametrize(
    ("shoe", "moves"), [("10 9 6", ""), ("10 9 6 7", "hit"), ("10 2 10 3 4", "stand")]
)
def test_a_stacked_shoe_that_runs_out_raises_so_the_dealer_never_stops_short(shoe, moves):
    with pytest.raises(OutOfCardsError, match="Stack more cards"):
        play(shoe, moves)


def test_an_infinite_deck_never_runs_out_and_has_no_memory():
    cards, shoe = Shoe.shuffled(None, seed=1).draw(5200)
    counts = Counter(cards)
    assert (shoe.cards_left, shoe.penetration) == (None, 0)
    assert set(counts) == set(DECK)
    assert 60 < min(counts.values()) < 95 < 105 < max(counts.values()) < 140


def test_the_shoe_must_be_the_one_that_the_rules_name():
    with pytest.raises(ShoeError, match="decks = 6 but the shoe has 1"):
        deal(Rules(), [10], Shoe.shuffled(1, seed=1))


def test_a_stacked_shoe_takes_cards_or_their_names_up_to_a_limit():
    assert Shoe.stacked([DECK[0], "king"]) == Shoe.stacked("AS K")
    with pytest.raises(CardError):
        Shoe.stacked(["joker"])
    with pytest.raises(ShoeError, match="at most"):
        Shoe.stacked(DECK * 200)


def test_a_shoe_does_not_pass_its_own_fields_off_as_cards():
    shoe = Shoe.shuffled(1, seed=1)
    with pytest.raises(TypeError):
        len(shoe)
    with pytest.raises(TypeError):
        deal_cards(shoe, players=2, cards_each=2)
