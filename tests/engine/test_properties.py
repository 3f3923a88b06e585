"""What must hold under any rules, for any number of seats, however the hands are played."""

from collections import Counter
from dataclasses import fields, is_dataclass
from fractions import Fraction

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from reference_engine import (
    Card,
    Ledger,
    Move,
    Rules,
    Shoe,
    Table,
    apply,
    deal,
    hand_value,
    parse_hand,
    replay,
    round_from_json,
    round_to_json,
    table_from_json,
    table_to_json,
)
from reference_engine.cards import DECK
from reference_engine.errors import IllegalMoveError, OutOfCardsError

any_rules = st.builds(
    Rules,
    decks=st.sampled_from([1, 2, 6, 8, None]),
    blackjack_pays=st.sampled_from(["3:2", "6:5", "7:5", "2:1"]),
    double_on=st.sampled_from(["any", "9-11", "10-11"]),
    split_by=st.sampled_from(["value", "rank"]),
    max_hands=st.sampled_from([4, 1, 2, 3, 8]),
    surrender=st.sampled_from(["none", "late", "early"]),
    rake=st.sampled_from([0, "5%", Fraction(1, 3)]),
    cut_card=st.sampled_from(["75%", "100%", "10%"]),
    **{field.name: st.booleans() for field in fields(Rules) if field.type is bool},
)
any_bets = st.lists(st.integers(1, 101), min_size=1, max_size=7)
any_random = st.randoms(use_true_random=True)  # A plain generator, which Hypothesis seeds.
seeded = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    phases=[Phase.generate, Phase.shrink],
)


def any_shoe(rules, random):
    """Half the time, a shoe so full of aces and pairs that the rare rules come up often."""
    if random.random() < 0.5:
        return Shoe.shuffled(rules.decks, seed=random.randrange(10**9))
    return Shoe.stacked(random.choices(parse_hand("A A 8 8 K Q 3"), k=700))


def steps(rules, bets, random, rounds=4):
    """Every state of some rounds of random legal play, with its round's events so far."""
    shoe = any_shoe(rules, random)
    for _ in range(rounds):
        state, events = deal(rules, bets, shoe)
        yield state, events
        while not state.is_over:
            state, more = apply(state, random.choice(state.legal_moves))
            events += more
            yield state, events
        shoe = state.shoe


def parts_of(value):
    """Everything that can be reached from a value."""
    yield value
    if is_dataclass(value):
        value = tuple(getattr(value, field.name) for field in fields(value))
    if isinstance(value, tuple):
        for item in value:
            yield from parts_of(item)


@seeded
@given(any_rules, any_bets, any_random)
def test_cards_are_conserved(rules, bets, random):
    for state, _ in steps(rules, bets, random):
        on_table = Counter(state.dealer + sum((hand.cards for hand in state.hands), ()))
        before, after = state.opening_shoe, state.shoe
        assert on_table == Counter(after.cards[before.position : after.position])
        if before.decks:
            reshuffled = len(after.cards) > len(before.cards)
            discards = () if reshuffled else before.cards[: before.position]
            elsewhere = Counter(discards + after.cards[after.position :])
            assert on_table + elsewhere == Counter(DECK * before.decks)


@seeded
@given(any_rules, any_bets, any_random)
def test_a_move_is_accepted_exactly_when_it_is_legal_and_never_changes_the_old_state(
    rules, bets, random
):
    for state, _ in steps(rules, bets, random, rounds=2):
        before = hash(state)  # Only a value that is frozen all the way down has a hash.
        for move in Move:
            if move in state.legal_moves:
                assert apply(state, move)[0].moves == (*state.moves, move)
            else:
                with pytest.raises(IllegalMoveError):
                    apply(state, move)
        assert hash(state) == before


@seeded
@given(any_rules, any_bets, any_random)
def test_a_round_is_either_waiting_on_a_player_or_fully_settled(rules, bets, random):
    for state, _ in steps(rules, bets, random):
        assert all((hand.total, hand.soft) == hand_value(hand.cards) for hand in state.hands)
        assert max(Counter(hand.seat for hand in state.hands).values()) <= rules.max_hands
        assert bool(state.legal_moves) != state.is_over
        if state.is_over:
            assert tuple(result.hand for result in state.results) == state.hands
            if any(hand.is_live for hand in state.hands):
                assert hand_value(state.dealer).total >= 17
            else:
                assert len(state.dealer) == 2


@pytest.mark.slow
@seeded
@given(any_rules, any_bets, any_random)
def test_a_saved_round_resumes_identically_and_replays_exactly(rules, bets, random):
    for state, events in steps(rules, bets, random, rounds=3):
        if state.is_over or random.random() < 0.2:
            loaded = round_from_json(round_to_json(state))
            assert loaded == state
            assert all(apply(loaded, move) == apply(state, move) for move in state.legal_moves)
            assert replay(rules, bets, state.opening_shoe, state.moves) == (state, events)


@seeded
@given(any_rules, any_bets, any_random)
def test_no_view_or_event_holds_a_hidden_card_the_shoe_or_the_seed(rules, bets, random):
    for state, events in steps(rules, bets, random, rounds=2):
        face_up = {*state.dealer[: None if state.is_over else 1]}
        face_up.update(card for hand in state.hands for card in hand.cards)
        for part in parts_of((state.view(), events)):
            assert not isinstance(part, Shoe)
            assert not isinstance(part, Card) or part in face_up
            assert not (isinstance(part, int) and part == state.shoe.seed)


@seeded
@given(any_rules, any_bets, any_random)
def test_until_it_is_turned_another_hole_card_would_look_just_the_same(rules, bets, random):
    hole = 2 * len(bets) + 1
    for state, events in steps(rules, bets, random, rounds=1):
        if not state.is_over:
            cards = list(state.shoe.cards[: state.cards_drawn])
            cards[hole] = random.choice(parse_hand("2 4 5 6 7 9"))
            other, other_events = replay(rules, bets, Shoe.stacked(cards), state.moves)
            assert other.view() == state.view()
            assert other_events == events[-len(other_events) :]  # All but `Shuffled`.


def table_steps(rules, bets, random, store=None):
    """A table after each bet, deal and move, with players who are often short of chips."""
    table = Table(rules, any_shoe(rules, random), store)
    for number, bet in enumerate(bets):
        table.join(f"Player {number}", 3 * bet)
    for _ in range(4):
        table.remove_broke_players()
        for player in table.players:
            table.bet(player, random.randint(1, table.balance(player)))
            yield table
        if table.players:
            table.deal()
            yield table
        while table.in_round:
            try:
                table.play(table.to_play, random.choice(table.legal_moves))
            except OutOfCardsError:
                table.call_off()
            yield table


@seeded
@given(any_rules, any_bets, any_random)
def test_chips_are_conserved(rules, bets, random):
    ledger, won, settled = Ledger(), 0, set()
    for table in table_steps(rules, bets, random, ledger):
        state, staked = table.round, sum(table.bets.values())
        if table.in_round:
            staked += sum(hand.bet for hand in state.hands)
            staked += sum(state.bets[seat] // 2 for seat in state.insured)
        elif state is not None and table.round_number not in settled:
            settled.add(table.round_number)
            won += state.net
        held = sum(table.balance(player) for player in table.statistics)
        assert held + staked == 3 * sum(bets) + won
        assert held == sum(transfer.chips for transfer in ledger.transfers)
        assert won == sum(totals.net for totals in table.statistics.values())


@pytest.mark.slow
@seeded
@given(any_rules, any_bets, any_random)
def test_an_illegal_move_at_the_table_changes_nothing(rules, bets, random):
    for table in table_steps(rules, bets, random):
        if random.random() < 0.3:
            before = table_to_json(table)
            for move in set(Move) - set(table.legal_moves):
                with pytest.raises(IllegalMoveError):
                    table.play(table.to_play, move)
            assert table_to_json(table) == before


@pytest.mark.slow
@seeded
@given(any_rules, any_bets, any_random)
def test_a_saved_table_resumes_identically(rules, bets, random):
    for table in table_steps(rules, bets, random):
        if random.random() < 0.1:
            loaded = table_from_json(table_to_json(table))
            for name in ("seats", "bets", "statistics", "round_number", "round", "playing"):
                assert getattr(loaded, name) == getattr(table, name)
            assert all(loaded.balance(name) == table.balance(name) for name in table.statistics)
            assert loaded.shoe.ready_for(rules) == table.shoe.ready_for(rules)
